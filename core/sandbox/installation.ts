import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { entriesOf, findProgram, infoOf, isWithin, textStartOf, traceLinks, upwardsFrom } from "./paths.ts";

/** Where an agent starts. */
export interface Surroundings {
  folder: string;
  home: string | undefined;
  searchPath: string | undefined;
  /** The value of PYENV_VERSION. */
  pyenvVersion?: string;
}

/** What the operating system installs. Every confined agent can read it. */
export const SYSTEM_FOLDERS: readonly string[] = [
  ..."/usr /bin /sbin /lib /lib32 /lib64 /libx32 /etc /nix/store /gnu/store".split(" "),
  // Numerical libraries count cores and caches here.
  "/sys/devices/system/cpu",
];

/** The parts of those that people fill themselves. The rest is the system's package manager's. */
export const LOCAL_SYSTEM_FOLDERS: readonly string[] =
  "/etc /usr/src /usr/local/etc /usr/local/lib /usr/local/share /usr/local/src".split(" ");

/** What marks the folder above `bin` as one product's own, and so as safe to show in full. */
const PREFIX_MARKS = ["conda-meta", "lib/node_modules/npm", "lib/R", "lib/julia", "lib/ruby", "lib/jvm.cfg"];
const VENV_PARTS = ["bin", "lib", "lib64", "share", "pyvenv.cfg"];
/** Where pyenv, asdf and their kin look up which version to start. */
const VERSION_FILES = [".python-version", ".tool-versions", ".node-version", ".ruby-version"];

/** The programs that an agent needs, and the files that they need in turn. */
export class Installations {
  readonly paths = new Set<string>();
  /** The projects that are installed in editable mode. Unlike libraries, they may hold tasks. */
  readonly projects = new Set<string>();
  /** Large parts of `paths` that the program does not need, and that would have to be searched if they were shown. */
  readonly unused = new Set<string>();
  #seen = new Set<string>();

  constructor(readonly surroundings: Surroundings) {}

  /** Adds a program, wherever it is installed, and the interpreter that it names in its first line. */
  add(program: string | undefined): void {
    if (!program || this.#seen.has(program)) return;
    this.#seen.add(program);
    this.paths.add(program);
    const { real, links } = traceLinks(program);
    for (const hop of new Set([program, ...links.map(({ path }) => path), real])) this.#addAround(hop);
    for (const word of shebangOf(real).filter((word) => !/^-|=/.test(word)).slice(0, 2)) this.addNamed(word);
    if (/^(?:python|pypy)/.test(basename(program))) this.#addUserPackages();
  }

  addNamed(name: string): void {
    this.add(findProgram(name, this.surroundings.folder, this.surroundings.searchPath));
  }

  #addAround(program: string): void {
    if (SYSTEM_FOLDERS.some((folder) => isWithin(program, folder))) return;
    const packages = program.indexOf(`${sep}node_modules${sep}`);
    if (packages >= 0) this.paths.add(join(program.slice(0, packages), "node_modules"));
    // Homebrew's programs load libraries from all over its prefix.
    const cellar = program.indexOf(`${sep}Cellar${sep}`);
    if (cellar >= 0) this.#addPrefix(program.slice(0, cellar));
    const prefix = dirname(dirname(program));
    if (basename(dirname(program)) === "shims") return this.#addVersionManager(prefix, program);
    if (!/^(?:bin|libexec)$/.test(basename(dirname(program)))) return;
    if (infoOf(join(prefix, "pyvenv.cfg"))) return this.#addVirtualEnvironment(prefix);
    const holdsPython = pythonLibraries(prefix).some((library) => infoOf(join(library, "os.py")));
    if (holdsPython || PREFIX_MARKS.some((mark) => infoOf(join(prefix, mark)))) this.#addPrefix(prefix);
    if (!infoOf(join(prefix, "conda-meta"))) return;
    this.unused.add(join(prefix, "pkgs")).add(join(prefix, "envs"));
    if (/conda|mamba/.test(basename(program))) this.paths.add(join(prefix, "envs"));
  }

  /** With `--prefix=$HOME` or `~/.local`, the prefix is the user's own folder, so only its program folders are shown. */
  #addPrefix(prefix: string): void {
    const { home } = this.surroundings;
    const isShared = dirname(prefix) === prefix ||
      (home && (isWithin(home, prefix) || prefix === join(home, ".local")));
    for (const part of isShared ? ["bin", "lib", "lib64"] : [""]) this.paths.add(join(prefix, part));
    this.#addEditableProjects(prefix);
  }

  #addVersionManager(root: string, shim: string): void {
    this.#addPrefix(root);
    const { folder, home, pyenvVersion = "" } = this.surroundings;
    const places = [...upwardsFrom(folder), home ?? folder];
    for (const place of places) for (const name of VERSION_FILES) this.paths.add(join(place, name));
    // pyenv takes `3.12` for the latest 3.12.x.
    const chosen = [...places.map((place) => join(place, ".python-version")), join(root, "version")]
      .map((path) => textStartOf(path)).concat(pyenvVersion).join(":").split(/[\s:]/).filter(Boolean);
    const versions = entriesOf(join(root, "versions")).map(({ name }) => name);
    const used = /^\.?pyenv$/.test(basename(root))
      ? versions.filter((name) => chosen.some((start) => `${name}.`.startsWith(`${start}.`)))
      : [];
    if (used.length > 0) this.unused.add(join(root, "versions"));
    for (const name of used.length > 0 ? used : versions) {
      this.paths.add(join(root, "versions", name));
      this.add(findProgram("bin/python", join(root, "versions", name)));
      this.#addEditableProjects(join(root, "versions", name));
    }
    const manager = /^exec "?([^\s"]+)/m.exec(textStartOf(shim, 4096))?.[1];
    if (manager) this.addNamed(manager);
  }

  /** Part by part, as `python -m venv .` makes the project's own folder one. */
  #addVirtualEnvironment(prefix: string): void {
    for (const part of VENV_PARTS) this.paths.add(join(prefix, part));
    this.#addEditableProjects(prefix);
    const base = /^home\s*=(.+)$/m.exec(textStartOf(join(prefix, "pyvenv.cfg")))?.[1];
    if (base) this.#addAround(join(base.trim(), "python"));
  }

  /** What `pip install --user` installed. */
  #addUserPackages(): void {
    if (!this.surroundings.home) return;
    const prefix = join(this.surroundings.home, ".local");
    for (const library of pythonLibraries(prefix)) this.paths.add(library);
    this.#addEditableProjects(prefix);
  }

  #addEditableProjects(prefix: string): void {
    for (const packages of pythonLibraries(prefix).map((library) => join(library, "site-packages"))) {
      for (const { name } of entriesOf(packages).filter(({ name }) => /\.pth$|^__editable__.*\.py$/.test(name))) {
        const text = textStartOf(join(packages, name));
        const mapped = /^MAPPING\b.*/m.exec(text)?.[0].split("'").flatMap((path) => [path, `${path}.py`]);
        for (const path of (mapped ?? text.split(/\r?\n/)).filter(isAbsolute).map((path) => resolve(path))) {
          if (infoOf(path) && !isWithin(this.surroundings.home ?? sep, path)) this.projects.add(path);
        }
      }
    }
  }
}

/** The words of a script's `#!` line. */
export function shebangOf(path: string): string[] {
  return /^#!(.*)/.exec(textStartOf(path, 512))?.[1]?.trim().split(/\s+/) ?? [];
}

function pythonLibraries(prefix: string): string[] {
  return entriesOf(join(prefix, "lib")).filter(({ name }) => /^(?:python|pypy)\d/.test(name))
    .map(({ name }) => join(prefix, "lib", name));
}
