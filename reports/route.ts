/** Shortens the list of steps, alike for every format. */
import { type RouteStep, STATES, stateWord } from "../core/model/route.ts";
import { placeOf } from "./wording.ts";

/** Steps that follow one another, and are either all shown or all folded. */
export interface Stretch {
  steps: RouteStep[];
  isFolded: boolean;
}

/** Where the docs give it. */
export function sourceOf({ source, path, line }: RouteStep): string {
  return source === "inferred" ? "inferred" : placeOf({ path, start_line: line });
}

/** Shows about `most` steps: the first in each state but `ready`, then the other stops, then the first of all. */
export function folded(steps: readonly RouteStep[], most: number): Stretch[] {
  const [stops = [], risks = [], open = []] = STATES.map((wanted) => steps.filter(({ state }) => state === wanted));
  const wanted = [stops[0], risks[0], open[0], steps[0], ...stops, ...risks, ...steps].filter(Boolean);
  const shown = new Set([...new Set(wanted)].slice(0, most));
  const stretches: Stretch[] = [];
  for (const step of steps) {
    const isFolded = !shown.has(step);
    if (stretches.at(-1)?.isFolded === isFolded) stretches.at(-1)!.steps.push(step);
    else stretches.push({ steps: [step], isFolded });
  }
  // Folding one step saves nothing.
  return stretches.map(({ steps, isFolded }) => ({ steps, isFolded: isFolded && steps.length > 1 }));
}

/** "Steps 4 to 20: 2 stop, 15 ready" */
export function foldLine(steps: readonly RouteStep[]): string {
  const counts = [...STATES, "ran after repairs", "ran"].flatMap((wanted) => {
    const count = steps.filter((step) => stateWord(step) === wanted).length;
    return count === 0 ? [] : `${count} ${wanted === "stops" && count > 1 ? "stop" : wanted}`;
  });
  return `Steps ${steps[0]!.number} to ${steps.at(-1)!.number}: ${counts.join(", ")}`;
}
