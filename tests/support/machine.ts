import { parseCode } from "../../criteria/facts/code/code.ts";
import { type Defect, type FileUse, type Machine, ROOT, type Site } from "../../criteria/facts/dry-run/machine.ts";
import { fitsPattern, isAbsolute, joinPath } from "../../criteria/facts/paths.ts";
import { loadPrograms } from "../../criteria/facts/programs/programs.ts";
import { type Entry, Tree } from "../../criteria/facts/tree.ts";
import { memoryPackage } from "./memory-package.ts";

/** A machine that only notes what a program does to it, as lines such as `read data/a.csv (perhaps)`. */
export class NotingMachine implements Machine {
  folder = ROOT;
  readonly events: string[] = [];
  readonly reads: FileUse[] = [];
  readonly defects: Defect[] = [];
  readonly loaded = new Set<Entry>();
  #written = new Set<string>();

  constructor(private readonly tree: Tree) {}

  changeFolder(use: FileUse) {
    this.folder = `${ROOT}/${this.#fromRoot(use.path)}`.replace(/\/$/, "");
  }
  read(use: FileUse, kind = "data", endings: readonly string[] = []) {
    this.#note(kind === "listing" ? "list" : "read", use);
    this.reads.push(use);
    return ["", ...endings].map((ending) => this.find(use.path + ending)).find(Boolean);
  }
  write(use: FileUse) {
    this.#written.add(this.#note("write", use));
  }
  makeFolder(use: FileUse) {
    this.#written.add(this.#note("folder", use));
  }
  download(use: FileUse) {
    this.#note("download", use);
  }
  exists(path: string) {
    return this.tree.has(this.#fromRoot(path)) || this.#written.has(this.#fromRoot(path));
  }
  find(path: string) {
    return this.tree.at(this.#fromRoot(path));
  }
  list(pattern: string) {
    return this.tree.entries.flatMap(({ path }) => fitsPattern(path, this.#fromRoot(pattern)) ? `${ROOT}/${path}` : []);
  }
  load(entry: Entry) {
    this.loaded.add(entry);
  }
  spawn(command: string | readonly string[], site: Site) {
    this.events.push(`spawn ${[command].flat().join(" ")}${remarkOn(site)}`);
  }
  report(defect: Defect) {
    this.defects.push(defect);
  }

  #note(action: string, use: FileUse): string {
    const path = this.#fromRoot(use.path);
    this.events.push(`${action} ${path}${remarkOn(use)}`);
    return path;
  }

  #fromRoot(path: string): string {
    const whole = isAbsolute(path) || path.startsWith("*") ? path : `${this.folder}/${path}`;
    return whole.startsWith(ROOT) ? joinPath(whole.slice(ROOT.length)) : whole;
  }
}

function remarkOn({ reach, unreached }: Site): string {
  return unreached ? " (unreached)" : reach === "always" ? "" : ` (${reach})`;
}

/** Walks the first of the files, with the words of `args`. Each event is given once. */
export async function evaluate(files: Record<string, string>, args = "", environment: Record<string, string> = {}) {
  const tree = new Tree(await memoryPackage({ ...files, "LICENSE": "" }));
  const { run } = await loadPrograms(tree, await parseCode(tree, new Set()), { isStrict: true });
  const machine = new NotingMachine(tree);
  const file = tree.at(Object.keys(files)[0]!)!;
  run({ file, args: args.split(" ").filter(Boolean), environment: new Map(Object.entries(environment)) }, machine);
  const defects = machine.defects.map((defect) =>
    `${defect.kind} ${defect.entry.path}:${defect.line}${defect.certain ? "" : "?"}${remarkOn(defect)}`
  );
  return { events: [...new Set(machine.events)], defects, machine };
}
