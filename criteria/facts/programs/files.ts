import type { FileUse, ReadKind } from "../dry-run/machine.ts";
import { isAddress, UNKNOWN as ANY } from "../paths.ts";
import type { Entry, Place } from "../tree.ts";
import type { Evaluator } from "./evaluator.ts";
import { textOf, Thing, type Value } from "./values.ts";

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

/** The paths whose existence the conditions around the present place have asked for, innermost first. */
interface Tested {
  paths: string[];
  outer?: Tested;
}

/** Hands a run's uses of files to the machine, each with where its path came from and how surely it is reached. */
export class Files {
  tested: Tested | undefined;
  /** Counts what may fail for a cause outside the code: a read, a library's import. */
  risks = 0;
  #origins = new Map<string, { origin?: Place; option?: string }>();
  #asked: string[] | undefined;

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
    if (text !== ANY) this.#origins.set(keyOf(text), { origin, option });
  }

  originOf(value: Value): Place | undefined {
    return this.#origins.get(keyOf(textOf(value)))?.origin;
  }

  use(value: Value | undefined, line: number): FileUse {
    const path = textOf(value);
    const site = this.run.site(line, "file");
    let found: { origin?: Place; option?: string } | undefined;
    for (let start = keyOf(path); start !== "" && !found; start = start.slice(0, Math.max(0, start.lastIndexOf("/")))) {
      found = this.#origins.get(start);
    }
    const isHere = found?.origin?.entry === site.entry && found.origin.line === site.line;
    return { ...site, path, origin: isHere ? undefined : found?.origin, option: found?.option };
  }

  read(value: Value | undefined, line: number, kind?: ReadKind, endings?: readonly string[]): Entry | undefined {
    if (value instanceof Handle) return value.entry;
    if (!this.#names(value)) return undefined;
    const use = this.use(value, line);
    if (isAddress(use.path)) return void this.download(undefined, line, use.path);
    if (this.run.machine.exists(use.path) !== true) this.risks++;
    return this.run.machine.read(this.#isTested(use.path) ? { ...use, reach: "guarded" } : use, kind, endings);
  }

  write(value: Value | undefined, line: number, makesFolders = false): void {
    if (this.#changes(value)) this.run.machine.write(this.use(value, line), { makesFolders });
  }

  makeFolder(value: Value | undefined, line: number): void {
    if (this.#changes(value)) this.run.machine.makeFolder(this.use(value, line));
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
    const { machine, isUnreached, flow } = this.run;
    if (!isUnreached && !flow) machine.spawn(command, this.run.site(line, "file"), { folder });
  }

  exists(value: Value | undefined): boolean | undefined {
    const path = textOf(value);
    this.#asked?.push(path);
    return path.includes(ANY) ? undefined : this.run.machine.exists(path);
  }

  /** Evaluates a condition, and notes the paths that it asks for. The caller puts `tested` back. */
  whileTesting(test: () => Value): Value {
    const outer = this.#asked;
    const paths = this.#asked = [];
    const value = test();
    this.#asked = outer;
    if (paths.length > 0 || this.tested?.paths.length) this.tested = { paths, outer: this.tested };
    return value;
  }

  /** Code that stops because a file is absent needs that file as much as if it read it. */
  demandTested(line: number): boolean {
    const absent = this.tested?.paths.find((path) => !path.includes(ANY) && this.run.machine.exists(path) === false);
    if (absent !== undefined) this.run.machine.read(this.use(absent, line));
    return absent !== undefined;
  }

  #isTested(path: string): boolean {
    for (let tested = this.tested; tested; tested = tested.outer) {
      // Where the file is surely absent and the run still reads it, the test was for the other case.
      const isOpen = (each: string): boolean =>
        this.run.isUnreached || each.includes(ANY) || this.run.machine.exists(each) !== false;
      if (tested.paths.some((each) => (path === each || path.startsWith(`${each}/`)) && isOpen(each))) return true;
    }
    return false;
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
