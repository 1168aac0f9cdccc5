import type { FileUse, ReadKind } from "../dry-run/machine.ts";
import { foldersUpFrom, isAddress, UNKNOWN as ANY } from "../paths.ts";
import type { Entry, Place } from "../tree.ts";
import type { Evaluator } from "./evaluator.ts";
import { textOf, Thing, Unknown, type Value } from "./values.ts";

const MAX_PATH = 300;

/** A file that is already open, or a stream, whose use was counted when it was opened. */
export class Handle extends Thing {
  constructor(readonly entry?: Entry) {
    super();
  }

  override truth(): boolean | undefined {
    return true;
  }
}

/** Whether files exist, where that cannot be told. */
export class Presence extends Unknown {
  /** The files that are absent where it is true, and those that are absent where it is false. */
  constructor(readonly ifTrue: readonly FileUse[], readonly ifFalse: readonly FileUse[]) {
    super();
  }

  get opposite(): Presence {
    return new Presence(this.ifFalse, this.ifTrue);
  }

  /** `a or b` is true if either is absent, and `a and b` false. The other outcome needs all to be absent. */
  with(other: Presence, isOr: boolean): Presence {
    const both = (side: "ifTrue" | "ifFalse"): FileUse[] => [...this[side], ...other[side]].slice(0, 20);
    return isOr ? new Presence(both("ifTrue"), []) : new Presence([], both("ifFalse"));
  }
}

/** Hands a run's uses of files to the machine, each with where its path came from and how surely it is reached. */
export class Files {
  /** The files whose absence has led into the branch in hand. */
  absent: readonly FileUse[] = [];
  /** Counts what may fail for a cause outside the code: a read, a library's import. */
  risks = 0;
  uses = 0;
  #origins = new Map<string, { origin?: Place; option?: string }>();
  #tested = new Set<string>();

  constructor(private readonly run: Evaluator) {}

  noteLiteral(text: string, line: number): void {
    if (text.length > MAX_PATH || text.length < 2 || !/[/\\.]/.test(text)) return;
    // A template is known by its folders.
    const start = /[%{]/.test(text) ? text.slice(0, text.lastIndexOf("/", text.search(/[%{]/)) + 1) : text;
    this.noteOrigin(start, { entry: this.run.frame.entry, line });
  }

  /** Paths that start with this text come from there. */
  noteOrigin(value: Value, origin: Place | undefined, option?: string): void {
    const text = textOf(value);
    if (text !== ANY && text !== "") this.#origins.set(keyOf(text), { origin, option });
  }

  use(value: Value | undefined, line: number): FileUse {
    this.uses++;
    const path = textOf(value);
    const site = this.run.site(line, "file");
    const found = this.#origins.get(startsOf(path).find((start) => this.#origins.has(start))!);
    const isHere = found?.origin?.entry === site.entry && found.origin.line === site.line;
    return { ...site, path, origin: isHere ? undefined : found?.origin, option: found?.option };
  }

  read(value: Value | undefined, line: number, kind?: ReadKind, endings?: readonly string[]): Entry | undefined {
    if (value instanceof Handle) return value.entry;
    if (!this.#names(value)) return undefined;
    const use = this.use(value, line);
    if (isAddress(use.path)) return void this.download(undefined, line, use.path);
    if (this.run.machine.exists(use.path) !== true) this.risks++;
    const isGuarded = use.reach === "perhaps" && this.#isTested(use.path);
    return this.run.machine.read(isGuarded ? { ...use, reach: "guarded" } : use, kind, endings);
  }

  write(value: Value | undefined, line: number, makesFolders = false): void {
    if (this.#changes(value)) this.run.machine.write(this.use(value, line), { makesFolders });
  }

  makeFolder(value: Value | undefined, line: number, needsParent = false): void {
    if (this.#changes(value)) this.run.machine.makeFolder(this.use(value, line), { needsParent });
  }

  /** Without a path, it goes to memory or to a library's own cache. */
  download(value: Value | undefined, line: number, address?: string): void {
    this.risks++;
    if (value === undefined || value === null || this.#changes(value)) {
      this.run.machine.download(this.use(value ?? `~/.cache/${ANY}`, line), address);
    }
  }

  changeFolder(value: Value | undefined, line: number): void {
    if (!this.run.isUnreached && !this.run.flow) this.run.machine.changeFolder(this.use(value, line));
  }

  spawn(command: string | readonly string[], line: number, folder?: string): void {
    this.risks++;
    this.uses++;
    const { machine, isUnreached, flow } = this.run;
    if (!isUnreached && !flow) machine.spawn(command, this.run.site(line, "file"), { folder });
  }

  exists(value: Value | undefined, line: number): Value {
    const use = this.use(value, line);
    if (use.path !== ANY) this.#tested.add(keyOf(use.path));
    if (!use.path.includes(ANY) && this.run.machine.exists(use.path)) return true;
    return new Presence([], use.path === ANY ? [] : [use]);
  }

  /** Code that stops because a file is absent needs that file as much as if it read it. */
  demandAbsent(): boolean {
    for (const use of this.absent) this.run.machine.read(use);
    return this.absent.length > 0;
  }

  /** Whether the code has asked for the file, or for a folder above it. */
  #isTested(path: string): boolean {
    return startsOf(path).some((start) => this.#tested.has(start));
  }

  #names(value: Value | undefined): boolean {
    const isPath = typeof value === "string"
      ? value !== ""
      : value instanceof Thing && (value.isUnknown || value.text() !== ANY);
    return isPath && !this.run.flow && !this.run.isSpent;
  }

  /** Code that does not run must not be taken to have written anything at all. */
  #changes(value: Value | undefined): boolean {
    return this.#names(value) && !(this.run.isUnreached && textOf(value).startsWith(ANY));
  }
}

function keyOf(path: string): string {
  const text = path.replaceAll("\\", "/");
  return text.slice(text.startsWith("./") ? 2 : 0, text.endsWith("/") ? -1 : undefined);
}

/** The path and each folder above it, longest first. */
function startsOf(path: string): string[] {
  return foldersUpFrom(keyOf(path).slice(0, MAX_PATH)).filter(Boolean);
}
