import type { Evaluator } from "./evaluator.ts";
import { Presence } from "./files.ts";
import type { Node } from "./form.ts";
import type { Exit } from "./scope.ts";
import { type Items, mergeAll, truthOf, UNKNOWN, type Value } from "./values.ts";

/** Once a loop has cost this much, one turn stands for all that are left. */
const MAX_STEPS_TO_UNROLL = 8000;

/** Runs `turn` for each item. */
export function forEach(run: Evaluator, { known, rest, likely }: Items, turn: (item: Value) => void): void {
  const loop = new Loop(run);
  const start = run.steps;
  let index = 0;
  while (index < known.length && run.steps - start < MAX_STEPS_TO_UNROLL && loop.goesOn) {
    loop.turn(() => turn(known[index++]!));
  }
  if (loop.goesOn && (index < known.length || rest !== undefined)) {
    const item = mergeAll([...known.slice(index), rest]);
    loop.repeat(() => turn(item), known.length === 0 && likely);
  }
  loop.end();
}

export function whileTrue(run: Evaluator, test: Node, body: Node): void {
  const loop = new Loop(run);
  let value = run.evaluate(test);
  // A search up through the folders for a file ends within a few turns.
  for (let turns = 0; value instanceof Presence && value.ifTrue.length > 0 && loop.goesOn && turns < 5; turns++) {
    loop.turn(() => run.visit(body));
    value = run.evaluate(test);
  }
  const goesOn = truthOf(value);
  if (goesOn !== false && loop.goesOn) loop.repeat(() => run.visit(body), goesOn === true);
  loop.end();
  run.passOver(body);
}

class Loop {
  #isOver = false;
  #broken: Exit = { values: [] };
  #doubt: number;

  constructor(private readonly run: Evaluator) {
    this.#doubt = run.doubt;
  }

  get goesOn(): boolean {
    return !this.#isOver && !this.run.flow;
  }

  turn(body: () => void): void {
    const { run } = this;
    const [outer, doubt] = [run.frame, run.doubt];
    const loop: Exit = { values: [] };
    run.frame = { ...outer, loop };
    body();
    run.frame = outer;
    const how = run.flow?.how;
    const isLeftEarly = loop.since !== undefined;
    if (how === "break" || how === "continue") run.flow = undefined;
    else if (how && isLeftEarly) run.soften();
    if (how === "break" && !isLeftEarly) this.#isOver = true;
    if (isLeftEarly) run.state.weaken(loop.since!);
    if (loop.values.includes("break") || (how === "break" && isLeftEarly)) this.#broken.since ??= run.state.mark();
    run.doubt = doubt + Number(Boolean(this.#broken.since || outer.exit.since));
  }

  /** Any number of turns. A second one runs on what the first changed, now unknown, to meet what later turns do. */
  repeat(body: () => void, isSure: boolean): void {
    const { run } = this;
    const mark = run.state.mark();
    const perhaps = (): void => void run.perhaps(() => (this.turn(body), UNKNOWN));
    if (isSure) this.turn(body);
    else perhaps();
    if (!this.goesOn || !run.state.weaken(mark) || run.isRepeating) return;
    run.isRepeating = true;
    perhaps();
    run.isRepeating = false;
  }

  end(): void {
    const { run } = this;
    if (this.#broken.since) run.state.weaken(this.#broken.since);
    run.doubt = this.#doubt + Number(Boolean(run.frame.exit.since));
  }
}
