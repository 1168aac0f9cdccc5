import type { Import, Source } from "./source.ts";
import { baseName } from "../../../core/package/names.ts";
import { folderOf, foldersUpFrom, joinPath, stemOf } from "../paths.ts";
import { isLibrary } from "../programs/python/absent-modules.ts";
import type { Entry, Tree } from "../tree.ts";
import { locate, namesakesOf } from "../locate.ts";

/** An import is `local` with its files, `missing` when it must be local but is not there, or a library's. */
export type Origin = { kind: "local"; files: readonly Entry[] } | { kind: "missing" } | { kind: "library" };

const LIBRARY: Origin = { kind: "library" };
const SCRIPT_ENDINGS = [
  "",
  ...".js .ts .tsx .jsx .mjs .json .vue .d.ts /index.js /index.ts /index.tsx /index.jsx".split(" "),
];
const PACKAGE_FILES = ["__init__.py", "__main__.py"];
/** How many folders off the search path are tried for one import. */
const MAX_HOLDERS = 50;

/** Tells the package's own modules from libraries, in each language's way. */
export class Modules {
  #tree: Tree;
  #origins = new Map<Import, Origin>();
  #pythonFolders: ReadonlySet<string>;
  #foldersByName: Map<string, string[]>;
  #dottedImports?: ReadonlySet<string>;
  #foldersInUse = new Map<string, boolean>();

  constructor(tree: Tree) {
    this.#tree = tree;
    this.#pythonFolders = new Set(tree.withEnding("py").map(({ folder }) => folder));
    this.#foldersByName = Map.groupBy(tree.folders, baseName);
  }

  originOf(source: Source, imported: Import): Origin {
    return this.#origins.getOrInsertComputed(imported, () => this.#resolve(source, imported));
  }

  #resolve(source: Source, imported: Import): Origin {
    const { module, local } = imported;
    const { folder, name } = source.entry;
    switch (source.language) {
      case "Python":
        return this.python(module, folder, imported.names);
      case "JavaScript": {
        if (!module.startsWith(".")) return LIBRARY;
        const path = joinPath(folder, module);
        return this.#firstOf(SCRIPT_ENDINGS.flatMap((ending) => [path + ending, path.replace(/\.js$/, "") + ending]));
      }
      case "C/C++": {
        const headers = namesakesOf(this.#tree, baseName(module));
        if (headers.length === 0 || (!local && locate(this.#tree, module, folder).match !== "exact")) return LIBRARY;
        return {
          kind: "local",
          files: [
            ...headers,
            ...["c", "cc", "cpp", "cu"].flatMap((ending) => namesakesOf(this.#tree, `${stemOf(module)}.${ending}`)),
          ],
        };
      }
      case "Rust":
        if (!local) return LIBRARY;
        return this.#firstOf(
          [folder, joinPath(folder, stemOf(name))].flatMap((
            base,
          ) => [joinPath(base, `${module}.rs`), joinPath(base, module, "mod.rs")]),
        );
      case "Java": {
        const path = module.replace(/\.\*$/, "").replaceAll(".", "/");
        const owner = /^(.*?\/[A-Z]\w*)/.exec(path)?.[1];
        const { match, files } = locate(this.#tree, owner ? `${owner}.java` : `${path}/*.java`, folder);
        return match === "exact" ? { kind: "local", files } : LIBRARY;
      }
      case "Julia": {
        const files = namesakesOf(this.#tree, `${module.replace(/^\.+/, "").split(".", 1)[0]}.jl`);
        return module.startsWith(".") || files.some((file) => baseName(file.folder) === "src")
          ? { kind: "local", files }
          : LIBRARY;
      }
      default:
        return LIBRARY;
    }
  }

  python(module: string, folder: string, names: readonly string[] = []): Origin {
    const dots = module.length - module.replace(/^\.+/, "").length;
    const path = module.slice(dots).replaceAll(".", "/");
    const from = (base: string): Origin | undefined => {
      const stem = joinPath(base, path);
      const files = [stem, ...names.map((name) => joinPath(stem, name))]
        .flatMap((
          each,
        ) => [`${each}.py`, `${each}.pyx`, ...PACKAGE_FILES.map((name) => each ? `${each}/${name}` : name)])
        .flatMap((each) => this.#tree.at(each) ?? []);
      return files.length > 0 ? { kind: "local", files } : undefined;
    };
    const withoutFiles = (base: string): Origin =>
      this.#tree.has(joinPath(base, path)) || this.#mayBeBuilt(path)
        ? { kind: "local", files: [] }
        : { kind: "missing" };
    if (dots > 0) {
      const base = foldersUpFrom(folder)[dots - 1] ?? "";
      return from(base) ?? withoutFiles(base);
    }
    const top = path.split("/", 1)[0]!;
    // Scripts often add folders to the search path, so any file or folder of that name may be the one meant.
    const holders = [
      ...namesakesOf(this.#tree, `${top}.py`).slice(0, MAX_HOLDERS).map((entry) => entry.folder),
      ...this.#foldersByName.get(top)?.slice(0, MAX_HOLDERS).map(folderOf) ?? [],
    ];
    const holds = (base: string): boolean => [top, `${top}.py`].some((name) => this.#tree.has(joinPath(base, name)));
    for (const base of [...foldersUpFrom(folder).filter(holds), ...holders]) {
      const origin = from(base);
      if (origin) return origin;
    }
    // A folder without __init__.py gives way to a library of its name, unless the code takes other modules from it.
    const ownPackage = holders.find((base) =>
      this.#tree.at(joinPath(base, top, "__init__.py")) ||
      (this.#pythonFolders.has(joinPath(base, top)) && path !== top &&
        (!isLibrary(top, this.#tree) || this.#isImportedFrom(joinPath(base, top))))
    );
    if (ownPackage !== undefined) return withoutFiles(ownPackage);
    return this.#mayBeBuilt(top) || this.#tree.emptyFolders.has(top) ? { kind: "local", files: [] } : LIBRARY;
  }

  /** Whether any Python file imports one of the folder's modules by the folder's name. */
  #isImportedFrom(folder: string): boolean {
    this.#dottedImports ??= new Set(
      this.#tree.withEnding("py").flatMap((entry) =>
        this.#tree.lines(entry).flatMap((line) => /^\s*(?:from|import) (\w+\.\w+)/.exec(line)?.[1] ?? [])
      ),
    );
    return this.#foldersInUse.getOrInsertComputed(
      folder,
      () =>
        this.#dottedImports!.values().some((module) =>
          module.startsWith(`${baseName(folder)}.`) &&
          this.#tree.has(joinPath(folderOf(folder), `${module.replace(".", "/")}.py`))
        ),
    );
  }

  /** Compiled extensions and generated modules have no `.py` of their own. */
  #mayBeBuilt(path: string): boolean {
    const name = baseName(path);
    return /^_|_pb2|version$/.test(name) ||
      ["pyx", "cpp", "c", "cu", "f90", "so"].some((ending) => namesakesOf(this.#tree, `${name}.${ending}`).length > 0);
  }

  #firstOf(paths: string[]): Origin {
    const entry = paths.map((path) => this.#tree.at(path)).find(Boolean);
    return entry ? { kind: "local", files: [entry] } : { kind: "missing" };
  }
}
