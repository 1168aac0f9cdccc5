import type { Code } from "../code/code.ts";
import { ROOT } from "../dry-run/machine.ts";
import { isAbsolute, isAddress, joinPath, UNKNOWN as ANY } from "../paths.ts";
import { byDepth, depthOf, type Entry, type Tree } from "../tree.ts";
import type { Evaluator } from "./evaluator.ts";
import type { Program } from "./form.ts";
import type { Value } from "./values.ts";

const MAX_NESTING = 16;
const MAX_DOCS = 30;

export function absolutePath(path: string, folder: string): string {
  if (path.startsWith(ANY) || isAddress(path)) return path;
  const whole = isAbsolute(path) ? path : `${folder}/${path}`;
  return whole.startsWith(ROOT) ? `${ROOT}/${joinPath(whole.slice(ROOT.length))}`.replace(/\/$/, "") : whole;
}

export function absolutePathOf(entry: Entry): string {
  return `${ROOT}/${entry.path}`;
}

/** The text of the guides near the root. Those further down mostly came with a library. */
export function guideText(tree: Tree): string {
  const guides = tree.withRole("doc").filter(({ name }) => /read_?me|install|instruct/i.test(name)).sort(byDepth);
  return guides.filter((entry) => depthOf(entry) <= depthOf(guides[0]!) + 2).slice(0, MAX_DOCS).map((entry) =>
    tree.content(entry)
  ).join("\n");
}

/** The words of the docs. */
export function wordsOfDocs(tree: Tree): Set<string> {
  const docs = tree.withRole("doc").toSorted(byDepth).slice(0, MAX_DOCS);
  return new Set(docs.flatMap((entry) => tree.content(entry).replaceAll("\\_", "_").match(/\w+/g) ?? []));
}

/** The files of one run, in a language where a script runs another among its own variables. */
export class Scripts {
  /** Outermost first. */
  readonly running: Entry[] = [];
  readonly started = new Set<Entry>();

  constructor(
    private readonly code: Code,
    private readonly language: string,
    private readonly followsOthers: boolean,
  ) {}

  /** Runs the file that the command names. */
  start(run: Evaluator, program: Program, scope = run.frame.scope): Value {
    return this.#run(run, run.frame.entry, program, scope);
  }

  /** Runs a file that the code names. Nothing if it cannot be followed, so that it may have defined anything. */
  include(run: Evaluator, entry: Entry | undefined, scope = run.frame.scope): Value | undefined {
    const program = entry && this.programOf(entry);
    if (!program || this.running.includes(entry) || this.running.length >= MAX_NESTING) return undefined;
    return this.#run(run, entry, program, scope);
  }

  programOf(entry: Entry): Program | undefined {
    const source = this.followsOthers ? this.code.of(entry) : undefined;
    return source?.language === this.language ? source.program : undefined;
  }

  /** Reports why the file would be refused, if it would. */
  checkSyntax(run: Evaluator, entry: Entry, { fault }: Program): void {
    if (!fault) return;
    run.report(fault.line, "syntax", {
      kind: "syntax-error",
      message: `${fault.certain ? "is not" : "may not be"} valid ${this.language}: ${fault.message}`,
      fix: fault.fix ?? "Correct the line, and run the file once from its start.",
      certain: fault.certain,
    }, entry);
  }

  #run(run: Evaluator, entry: Entry, program: Program, scope = run.frame.scope): Value {
    this.started.add(entry);
    this.running.push(entry);
    this.checkSyntax(run, entry, program);
    const value = run.enter({ entry, scope, exit: { values: [] } }, () => run.evaluate(program.body));
    this.running.pop();
    return value;
  }
}
