import { fitsPattern, foldersUpFrom, isAbsolute, isAddress, isInside, UNKNOWN } from "../paths.ts";
import type { Entry } from "../tree.ts";
import { isSpecific } from "../locate.ts";
import { launch } from "./launch.ts";
import { isMachinePath, isPlaceholderPath } from "./machine-paths.ts";
import { type Defect, type FileUse, type Machine, type Reach, type ReadKind, ROOT, type Site } from "./machine.ts";
import { Shell } from "./shell.ts";
import { isInPackage, knownTail, resolvePath } from "./shipped.ts";
import type { Action, FileEvent, Run } from "./trace.ts";
import type { World } from "./world.ts";

/** What a process inherits from the one that starts it. */
export interface Context {
  /** A resolved path. */
  folder: string;
  isFolderAssumed: boolean;
  environment: Map<string, string>;
  /** How sure it is that the process is started at all. */
  reach: Reach;
  unreached?: boolean;
  /** Where the command that started it stands. */
  command?: Site;
  /** The scripts that are running, outermost first. */
  scripts: readonly Entry[];
  /** It runs in a container, where an absolute path is nobody's own. */
  isContained?: boolean;
}

/** Longer text is a message or data that was taken for a path. */
const MAX_PATH = 400;
const MAX_SETUPS = 200;

export function weakest(a: Reach, b: Reach): Reach {
  return a === "always" || b === "guarded" ? b : a;
}

/** One running program's view of the machine. It records what the program does in its run. */
export class Process implements Machine {
  readonly world: World;
  readonly run: Run;
  readonly context: Context;

  constructor(world: World, run: Run, context: Context) {
    this.world = world;
    this.run = run;
    this.context = context;
  }

  get folder(): string {
    return absolute(this.context.folder);
  }

  child(site: Site, changes: Partial<Context> = {}): Process {
    const { environment, reach } = this.context;
    const inherited = {
      ...this.context,
      environment: new Map(environment),
      reach: weakest(reach, site.reach),
      unreached: site.unreached || this.context.unreached,
    };
    return new Process(this.world, this.run, { ...inherited, ...changes });
  }

  changeFolder(use: FileUse): void {
    const { path, isShipped, isMachinePath, spelled } = this.#record("enter", use);
    const { context } = this;
    if (use.unreached) return;
    // The reader will put the package's place for the authors', or for what a prompt or a setting is to tell.
    const isEdited = !context.isContained && (isMachinePath || (isAbsolute(path) && isPlaceholderPath(path)));
    if (isEdited || path === UNKNOWN) {
      if (isShipped && isInPackage(path)) context.folder = path;
      if (isEdited || context.scripts.at(-1)?.ending !== "sh") context.isFolderAssumed = true;
      else context.folder = UNKNOWN;
      return;
    }
    if (use.reach !== "always" && context.folder !== path) context.isFolderAssumed = true;
    else if (spelled.startsWith(ROOT) && path !== context.folder) context.isFolderAssumed = false;
    context.folder = path;
  }

  read(use: FileUse, kind: ReadKind = "data", endings: readonly string[] = []): Entry | undefined {
    const ending = this.exists(use.path) && this.find(use.path)
      ? ""
      : endings.find((ending) => this.exists(use.path + ending)) ??
        (/\.\w+$|\*$/.test(use.path) ? "" : endings[0] ?? "");
    const { file } = this.#record("read", { ...use, path: use.path + ending }, { kind });
    if (file && kind === "code") this.load(file, use);
    return file;
  }

  write(use: FileUse, { makesFolders = false } = {}): void {
    this.world.written.add(this.#record("write", use, { makesFolders }).path);
  }

  makeFolder(use: FileUse, { needsParent = false } = {}): void {
    this.world.written.add(this.#record("make-folder", use, { needsParent }).path);
  }

  download(use: FileUse, address?: string): void {
    this.#record("download", use, { address });
  }

  /** Never false, as the reader may have put a file there by hand. */
  exists(path: string): boolean | undefined {
    const found = this.#locate(path);
    return (!found.path.includes(UNKNOWN) && (found.isShipped || this.world.written.has(found.path))) || undefined;
  }

  find(path: string): Entry | undefined {
    return this.#pathsOf(path).map((each) => this.world.shipped.tree.at(each)).find(Boolean);
  }

  list(pattern: string): string[] {
    const { shipped, written } = this.world;
    const deep = pattern.includes("**");
    for (const path of this.#pathsOf(pattern.replace("**/", ""))) {
      // A pattern that starts with `*` is a glob here, and no unknown folder.
      const glob = pattern.startsWith(UNKNOWN) ? resolvePath(this.context.folder, `./${path}`) : path;
      const made = written.values().take(2000).filter((each) => fitsPattern(each, glob) && !each.includes(UNKNOWN));
      const found = new Set([...shipped.glob(glob, { deep }), ...made]);
      if (found.size > 0) return [...found].map(absolute);
    }
    return [];
  }

  load(loaded: Entry, site: Site): void {
    this.run.loads.push({ ...this.#siteOf(site), loaded });
  }

  spawn(command: string | readonly string[], site: Site, { folder }: { folder?: string } = {}): void {
    const child = this.child(site);
    if (folder !== undefined) child.changeFolder({ ...site, reach: "always", path: folder });
    if (typeof command === "string") new Shell(child).runText(command, site);
    else launch(command, child, site);
  }

  report(defect: Defect): void {
    const { command } = this.context;
    // A driver's branch that may not be the one for these arguments may well lack some.
    const certain = defect.certain && (defect.kind !== "missing-argument" || this.context.reach === "always");
    this.run.defects.push({
      ...defect,
      certain,
      ...this.#siteOf({ ...defect.inCommand && command || defect, reach: defect.reach, unreached: defect.unreached }),
    });
  }

  /** A program runs that is not followed. It may read or write the paths among its arguments. */
  skip(program: string, args: readonly string[], site: Site): void {
    this.run.gaps.push({ ...this.#siteOf(site), program, order: this.world.nextOrder() });
    this.name(args, site);
  }

  setUp(program: string, args: readonly string[], site: Site): void {
    if (this.run.setups.length >= MAX_SETUPS) return;
    // This process may change its folder later.
    const frozen = this.child(site);
    const find = (path: string): Entry | undefined => frozen.find(path);
    const order = this.world.nextOrder();
    this.run.setups.push({ ...this.#siteOf(site), program, args, context: frozen.context, order, find });
  }

  name(args: readonly string[], site: Site): void {
    for (const word of args.slice(0, 40)) {
      const path = word.replace(/^[\w.-]+=/, "");
      if (/^[^-\s]\S*$/.test(path) && /[a-z]/i.test(path) && !isAddress(path)) this.#record("name", { ...site, path });
    }
  }

  #siteOf({ entry, line, reach, unreached }: Site): Site {
    return { entry, line, reach: weakest(this.context.reach, reach), unreached: unreached || this.context.unreached };
  }

  /** Where a path may lead: from the working folder, and if that is only assumed, from the folders above it too. */
  #pathsOf(spelled: string): string[] {
    const { folder, isFolderAssumed } = this.context;
    const path = this.world.mounts.unmounted(resolvePath(folder, spelled));
    if (!isFolderAssumed || !isInPackage(folder)) return [path];
    const relative = spelled.startsWith(`${this.folder}/`) ? `.${spelled.slice(this.folder.length)}` : spelled;
    const home = this.context.scripts.at(-1)?.folder ?? folder;
    const bases = [...foldersUpFrom(folder), ...foldersUpFrom(home)];
    return [...new Set([path, ...bases.map((base) => this.world.mounts.unmounted(resolvePath(base, relative)))])];
  }

  #locate(spelled: string): Pick<FileEvent, "path" | "paths" | "isShipped" | "isMachinePath" | "file"> {
    const { shipped, mounts } = this.world;
    if (isAddress(spelled)) return { path: spelled, paths: [spelled], isShipped: false, isMachinePath: false };
    let paths = this.#pathsOf(spelled);
    const isForeign = isAbsolute(paths[0]!);
    const isOwn = isForeign && !this.context.isContained && isMachinePath(paths[0]!) && !mounts.isInImage(paths[0]!);
    if (isOwn || (isForeign && isPlaceholderPath(paths[0]!))) paths = [this.world.inPackage(paths[0]!)];
    let path = paths.find((each) => isInPackage(each) && shipped.has(each));
    if (path === undefined && !isAbsolute(paths[0]!) && isSpecific(paths[0]!)) {
      // Where the start is open, any file whose path ends alike may be meant.
      const isOpen = paths[0]!.startsWith(UNKNOWN) ||
        (this.context.isFolderAssumed && !isAbsolute(spelled) && !this.#isNotebookAtHome());
      const tail = knownTail(isOpen && !isForeign ? resolvePath("", spelled) : paths[0]!);
      const fitting = shipped.endingWith(tail).filter(({ file }) => isOpen || this.#mayBeUnpackedAnywhere(file.path));
      const near = this.context.scripts.at(-1)?.folder ?? "";
      path = (fitting.find((entry) => isInside(entry.path, near)) ?? fitting[0])?.path;
    }
    return {
      path: path ?? paths[0]!,
      paths: path === undefined || paths.includes(path) ? paths : [path, ...paths],
      isShipped: path !== undefined,
      isMachinePath: isOwn,
      file: path === undefined ? undefined : shipped.tree.at(path),
    };
  }

  /** Jupyter starts a notebook in its own folder, and editors in one above it. None starts it in a folder beside it. */
  #isNotebookAtHome(): boolean {
    const [script] = this.context.scripts;
    return script?.ending === "ipynb" && !this.run.events.some(({ action }) => action === "enter");
  }

  /** True of an archive's member, unless the docs that give the step lie in that archive too. */
  #mayBeUnpackedAnywhere(path: string): boolean {
    const end = path.lastIndexOf("!/");
    return end >= 0 && !this.run.step?.entry.file.path.startsWith(path.slice(0, end + 2));
  }

  #record(action: Action, use: FileUse, details: Partial<FileEvent> = {}): FileEvent {
    const spelled = use.path.length > MAX_PATH || use.path.includes("\n") ? UNKNOWN : use.path;
    const { folder, isFolderAssumed, scripts } = this.context;
    const event: FileEvent = {
      ...use,
      ...this.#siteOf(use),
      ...this.#locate(spelled),
      action,
      spelled,
      folder,
      isFolderAssumed,
      kind: "data",
      script: scripts.at(-1),
      run: this.run,
      order: this.world.nextOrder(),
      ...details,
    };
    if (this.world.isNew(this.run, `${action} ${event.reach} ${use.line} ${use.entry.path}\n${event.path}`)) {
      this.run.events.push(event);
    }
    return event;
  }
}

function absolute(path: string): string {
  return isAbsolute(path) || path.startsWith(UNKNOWN) ? path : path === "" ? ROOT : `${ROOT}/${path}`;
}
