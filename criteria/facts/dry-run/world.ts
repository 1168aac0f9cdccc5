import type { Code } from "../code/code.ts";
import { folderOf, UNKNOWN } from "../paths.ts";
import type { Entry, Tree } from "../tree.ts";
import { Mounts } from "./containers.ts";
import type { RunProgram } from "./machine.ts";
import { Shipped } from "./shipped.ts";
import type { Run } from "./trace.ts";

/** Each run of a package's scripts may take this many commands, so that loops and recursion cannot run away. */
const MAX_COMMANDS = 20_000;
/** All runs together may take twice that, and this many for each line of shell, so that time grows with the code. */
const COMMANDS_PER_LINE = 20;
/** A sweep starts one script many times, and later starts seldom show anything new. */
const MAX_STARTS = { inOneRun: 6, bySteps: 30, offTheRoute: 4 };

/** What the current run has done so far. */
interface Tally {
  run: Run;
  commands: number;
  seen: Set<string>;
  starts: Map<Entry, number>;
}

/** What all the runs of one dry run share. */
export class World {
  readonly shipped: Shipped;
  readonly code: Code;
  readonly runProgram: RunProgram;
  readonly mounts: Mounts;
  /** The paths that runs have written or made so far. */
  readonly written = new Set<string>();
  /** Where the package lay on its authors' machines. */
  #roots = new Set<string>();
  #starts = new Map<Entry, number>();
  #current?: Tally;
  #allowance: number;
  #order = 0;

  constructor(tree: Tree, code: Code, runProgram: RunProgram) {
    this.shipped = new Shipped(tree);
    this.code = code;
    this.#allowance = code.sources.reduce(
      (sum, { language, lines }) => sum + (language === "shell" ? COMMANDS_PER_LINE * lines.length : 0),
      2 * MAX_COMMANDS,
    );
    this.runProgram = runProgram;
    this.mounts = new Mounts(tree);
  }

  nextOrder(): number {
    return this.#order++;
  }

  /** Counts a command, and tells whether the run may go on. */
  mayGoOn(run: Run): boolean {
    return this.#of(run).commands++ < MAX_COMMANDS && this.#allowance-- > 0;
  }

  startsOf(script: Entry): number {
    return this.#starts.get(script) ?? 0;
  }

  /** Counts a start of the script, and tells whether to follow it. */
  mayStart(script: Entry, run: Run): boolean {
    const { starts } = this.#of(run);
    const inRun = (starts.get(script) ?? 0) + 1;
    starts.set(script, inRun);
    if (inRun > MAX_STARTS.inOneRun) return false;
    this.#starts.set(script, this.startsOf(script) + 1);
    return this.startsOf(script) <= (run.step ? MAX_STARTS.bySteps : MAX_STARTS.offTheRoute);
  }

  /** False if the run has done the same before. */
  isNew(run: Run, deed: string): boolean {
    const { seen } = this.#of(run);
    return seen.size < seen.add(deed).size;
  }

  /**
   * Where a path of the authors' machine seems to lie in the package: its longest tail that is shipped, or that is in
   * a shipped folder. That also shows where the package lay, which places other paths. If nothing does, the start is
   * unknown.
   */
  inPackage(path: string): string {
    const steps = path.split("/");
    for (let at = 1; at <= steps.length; at++) {
      const [root, tail] = [steps.slice(0, at).join("/"), steps.slice(at).join("/")];
      if (this.#roots.has(root)) return tail;
      if (tail === "" || tail.startsWith(UNKNOWN) || at < 2) continue;
      if (!this.shipped.has(tail) && !this.shipped.tree.folders.has(folderOf(tail))) continue;
      if (tail.includes("/")) this.#roots.add(root);
      return tail;
    }
    return `${UNKNOWN}/${steps.at(-1)}`;
  }

  #of(run: Run): Tally {
    if (this.#current?.run !== run) this.#current = { run, commands: 0, seen: new Set(), starts: new Map() };
    return this.#current;
  }
}
