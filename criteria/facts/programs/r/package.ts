import type { Code } from "../../code/code.ts";
import { parseSettings } from "../../dependencies/manifests.ts";
import { cached } from "../../lookups.ts";
import { foldersUpFrom, joinPath } from "../../paths.ts";
import type { Entry, Tree } from "../../tree.ts";
import type { Node } from "../form.ts";
import { guideText } from "../scripts.ts";
import { attachedWith, isFamiliar } from "./exports.ts";
import type { RProgram } from "./lower.ts";

const ROOT_MARK = /^(?:\.here|DESCRIPTION|_quarto\.yml|renv\.lock|.*\.Rproj)$/;

/** An R package that is part of the replication package. */
export interface OwnPackage {
  name: string;
  folder: string;
  imports: string[];
  files: Entry[];
}

/** What all runs of a package's R share. */
export class RPackage {
  readonly own: OwnPackage[];
  /** What any script attaches, or the docs tell the reader to. */
  readonly attached = new Set<string>();
  /** What a start-up file or the docs attach, and so any script may count on. */
  readonly preloaded = new Set<string>();
  /** The scripts that attach a package whose names are not listed. */
  readonly unfamiliarIn: Entry[] = [];
  /** Some script defines names that it does not spell. */
  readonly definesUnseen: boolean;
  /** Some R code was not parsed, and may define anything. */
  readonly hasUnreadCode: boolean;
  /** It asks for versions whose exports may differ from those that are listed. */
  readonly holdsVersions: boolean;
  readonly profile: Entry | undefined;
  #definers = new Map<string, Entry[]>();
  #settings = new Map<string, { value: Node; text: string; entry: Entry }[]>();
  #roots: ReadonlySet<string>;
  #docs: string;

  constructor(readonly tree: Tree, readonly code: Code) {
    const sources = code.sources.filter(({ language }) => language === "R");
    const byFolder = Map.groupBy(sources.map(({ entry }) => entry), ({ folder }) => folder);
    this.own = tree.named("DESCRIPTION").slice(0, 20).map((entry) => {
      const text = tree.content(entry);
      const needs = text.split(/\n(?=\S)/).filter((field) => /^(?:Depends|Imports):/.test(field)).join(",");
      return {
        name: /^Package: *(\S+)/m.exec(text)?.[1] ?? "",
        folder: entry.folder,
        imports: needs.split(/[,:]/).flatMap((need) => /^\s*(?!Depends|Imports|R\b)([\w.]+)/.exec(need)?.[1] ?? []),
        files: byFolder.get(joinPath(entry.folder, "R")) ?? [],
      };
    });
    this.#roots = new Set(tree.entries.flatMap(({ name, folder }) => ROOT_MARK.test(name) ? [folder] : []));
    this.profile = tree.named(".Rprofile")[0];

    this.#docs = `${guideText(tree)}\n${this.profile ? tree.content(this.profile) : ""}`;
    for (const [, name] of this.#docs.matchAll(/(?:library|require)\(["']?([\w.]+)/g)) {
      attachedWith(name!, this.preloaded);
    }
    for (const { entry, program, strings } of sources) {
      const { globals, attaches = [], settings = [] } = (program ?? {}) as Partial<RProgram>;
      for (const name of globals?.keys() ?? []) this.#definers.getOrInsert(name, []).push(entry);
      for (const [name, all] of settings) {
        for (const each of all) this.#settings.getOrInsert(name, []).push({ ...each, entry });
      }
      for (const name of attaches) attachedWith(name, this.attached);
      if ([...attaches].some((name) => !isFamiliar(name))) this.unfamiliarIn.push(entry);
      if (!(program as RProgram | undefined)?.attaches.has("*")) continue;
      for (const { text } of strings) if (isFamiliar(text)) attachedWith(text, this.attached);
    }

    this.definesUnseen = this.#definers.has("*") || tree.named(".RData").length > 0;
    this.hasUnreadCode = tree.referable.withEnding("r").some((entry) => !code.of(entry)?.program) ||
      tree.entries.some(({ file, traits }) => file.form === "archive" && file.unreadable && !traits.data);
    this.holdsVersions = tree.named("renv.lock").length + tree.named("packrat.lock").length > 0 ||
      /install_(?:github|version)|groundhog|checkpoint/.test(this.#docs) ||
      sources.some(({ calls }) =>
        calls.some(({ method }) => /^(?:install_github|install_version|checkpoint)$/.test(method))
      );
  }

  definersOf(name: string): readonly Entry[] {
    return this.#definers.get(name) ?? [];
  }

  /** The text that the package's scripts give a name, if they agree. */
  settingOf: (name: string) => { value: Node; entry: Entry } | undefined = cached((name: string) => {
    const all = this.#settings.get(name) ?? [];
    return all.every(({ text }) => text !== "" && text === all[0]!.text) ? all[0] : undefined;
  });

  /** Whether the docs or any script name the file. */
  isNamed: (entry: Entry) => boolean = cached(({ name }: Entry) =>
    this.#docs.includes(name) || this.#namedInCode().has(name)
  );

  /** The project's folder, as `here` finds it from a working folder. */
  rootAbove(folder: string): string | undefined {
    return foldersUpFrom(folder).find((each) => this.#roots.has(each));
  }

  ownerOf({ folder }: Entry): OwnPackage | undefined {
    return this.own.find((each) =>
      /^\/?(?:R|tests|vignettes|man|inst|data-raw)(?:\/|$)/.test(folder.slice(each.folder.length)) &&
      folder.startsWith(each.folder)
    );
  }

  /** The version that the lockfile gives a package, or R itself. */
  lockedVersion(name: string): { version: string; entry: Entry } | undefined {
    const [entry] = this.tree.named("renv.lock");
    const lock = entry && this.#lock(entry);
    const version = Object(name === "R" ? lock?.R : Object(lock?.Packages)[name]).Version;
    return entry && typeof version === "string" ? { version, entry } : undefined;
  }

  #lock = cached((entry: Entry) => parseSettings(".json", this.tree.content(entry)));
  #names: Set<string> | undefined;

  #namedInCode(): ReadonlySet<string> {
    return this.#names ??= new Set(
      this.code.sources.flatMap(({ strings }) => strings.map(({ text }) => text.slice(text.lastIndexOf("/") + 1))),
    );
  }
}
