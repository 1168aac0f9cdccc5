import type { Code } from "../code/code.ts";
import type { RunProgram } from "../dry-run/machine.ts";
import { UNKNOWN } from "../paths.ts";
import type { Tree } from "../tree.ts";
import { Evaluator } from "./evaluator.ts";
import type { Node } from "./form.ts";
import { FRONT_ENDS } from "./front-end.ts";

/** A step takes about a microsecond, and a usual run some thousands of them. */
const MAX_STEPS_FOR_RUN = 400_000;
/** The package's allowance, so that many runs over the same modules take time in step with the code. */
const BASE_STEPS = 1_000_000;
const STEPS_PER_LINE = 60;
/** What a run may still spend on each line of its own file once that is gone. */
const LAST_STEPS_PER_LINE = 100;
/** Inline code is laid at its line of the docs, which costs as much as that line is far down. */
const MAX_INLINE_LINE = 20_000;

/**
 * Gives the function that walks one run of any of the package's programs. A program that trips the evaluator up counts
 * as one that is not evaluated, and does not end the check, unless `isStrict`.
 */
export async function loadPrograms(tree: Tree, code: Code, { isStrict = false } = {}): Promise<{ run: RunProgram }> {
  const languages = await Promise.all(
    code.languages.flatMap((name) => FRONT_ENDS[name] ? [name] : []).map(async (name) => {
      const frontEnd = await FRONT_ENDS[name]!();
      return { name, interpreters: frontEnd.interpreters, loaded: await frontEnd.load(tree, code) };
    }),
  );
  const visited = new WeakSet<Node>();
  let allowance = BASE_STEPS +
    STEPS_PER_LINE * code.sources.reduce((sum, { lines, program }) => sum + (program ? lines.length : 0), 0);

  const run: RunProgram = (invocation, machine) => {
    const { file, inline, interpreter = "" } = invocation;
    const source = inline ? undefined : code.of(file);
    const language = languages.find(({ name, interpreters }) =>
      inline ? interpreters.test(interpreter) : name === source?.language
    );
    const program = inline
      ? language?.loaded.inline("\n".repeat(Math.min(inline.line, MAX_INLINE_LINE) - 1) + inline.code)
      : source?.program;
    if (!language || !program) return false;
    const semantics = language.loaded.begin(invocation, allowance > 0);
    const steps = allowance > 0
      ? MAX_STEPS_FOR_RUN
      : Math.min(MAX_STEPS_FOR_RUN, LAST_STEPS_PER_LINE * (source?.lines.length ?? 10));
    const evaluator = new Evaluator(machine, semantics, file, { steps, visited });
    try {
      evaluator.start(() => semantics.start(evaluator, program));
    } catch (error) {
      if (isStrict) throw error;
      return false;
    }
    // What its imports would have done is not known.
    if (allowance <= 0 && invocation.args) machine.spawn(UNKNOWN, { entry: file, line: 1, reach: "perhaps" });
    allowance -= evaluator.steps;
    return true;
  };
  return { run };
}
