/** Commands of which the reader takes one, though the docs give them in a row. */
import type { Tree } from "../tree.ts";
import type { Step } from "./steps.ts";

export const CREATES = /^(?:conda|mamba|micromamba) (?:env )?create /;
const OFFERS_CHOICE = /\b(?:one of|either|choose|depending on|whichever)\b/i;

/** A reviewer takes the first way to make an environment. The others become alternatives. */
export function withChoices(steps: readonly Step[], tree: Tree): Step[] {
  let before: Step | undefined;
  return steps.map((step) => {
    const first = before;
    if (step.purpose !== "route") return step;
    if (!CREATES.test(step.command)) {
      before = undefined;
      return step;
    }
    const name = environmentOf(step, tree);
    const isChoice = first?.entry === step.entry &&
      ((name !== undefined && name === environmentOf(first, tree)) ||
        OFFERS_CHOICE.test(first.passage?.lead?.text.slice(-200) ?? ""));
    if (isChoice) return { ...step, purpose: "alternative" };
    before = step;
    return step;
  });
}

export function environmentOf({ command }: Step, tree: Tree): string | undefined {
  const given = / (?:-n|--name)[ =](\S+)/.exec(command)?.[1];
  const list = /([\w.-]{1,200}\.ya?ml)\b/.exec(command)?.[1];
  const files = list ? tree.named(list) : [];
  return given ?? (files.length === 1 ? /^name: *(\S+)/m.exec(tree.content(files[0]!))?.[1] : undefined);
}
