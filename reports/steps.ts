/** The steps on a terminal. */
import type { Problem } from "../core/model/problem.ts";
import { doubtOf, type Route, type RouteStep, stateWord, type StepState } from "../core/model/route.ts";
import { type Page, shortenStart, type Style, styled, textWidth } from "./layout.ts";
import { folded, foldLine, sourceOf } from "./route.ts";
import { oneLine, problemGist } from "./wording.ts";

const SHOWN_STEPS = 4;
const MAX_ITEMS_NAMED = 3;
/** On a narrower screen, a step's place has a line of its own. */
const MIN_WIDTH_FOR_TAG = 64;

export const STATE_STYLES: Record<StepState, Style | undefined> = {
  "stops": "red",
  "may stop": "yellow",
  "unknown": undefined,
  "ready": "green",
};

/** `items` gives each problem's number on the to-do list, by its id. `whole` folds and shortens nothing. */
export function addSteps(page: Page, route: Route, items: ReadonlyMap<string, number>, whole: boolean): void {
  const { steps, inferred } = route;
  if (steps.length === 0) return;
  const { width } = page.screen;
  const digits = Math.max(2, String(steps.length).length);
  const stateWidth = Math.max(...steps.map((step) => stateWord(step).length));
  const indent = " ".repeat(digits + 2 + (width < MIN_WIDTH_FOR_TAG ? 0 : stateWidth + 2));
  const maxLines = whole ? Infinity : 1;

  const addStep = (step: RouteStep): void => {
    const { number, state, command, folder } = step;
    const lead = [
      `${String(number).padStart(digits)}  `,
      styled(STATE_STYLES[state], stateWord(step).padEnd(stateWidth)),
      "  ",
    ];
    const places = [...folder === "." ? [] : [`${folder}/`], sourceOf(step)];
    const tagOf = ([first, second]: string[]): string => second ? `in ${first}  ${second}` : first!;
    const spare = width - textWidth([...lead, command]) - 2;
    const isTagged = width >= MIN_WIDTH_FOR_TAG && textWidth(tagOf(places)) <= Math.max(spare, width * 0.45);
    page.add(oneLine(command), { lead, tag: isTagged ? styled("dim", tagOf(places)) : undefined, maxLines });
    if (isTagged) return;
    const room = whole ? Infinity : (width - indent.length - 5) / places.length;
    page.add(styled("dim", tagOf(places.map((place) => shortenStart(place, room)))), { lead: indent, maxLines });
  };
  const told = new Set<Problem>();
  const addCause = (step: RouteStep): void => {
    const [gravest] = step.problems;
    if (!gravest) return void page.add(styled("dim", doubtOf(step)), { lead: indent, maxLines });
    const grave = step.problems.filter(({ severity }) => whole || severity === gravest.severity);
    const numbers = [...new Set(grave.flatMap(({ id }) => items.get(id) ?? []))].sort((a, b) => a - b);
    const named = whole ? numbers : numbers.slice(0, MAX_ITEMS_NAMED);
    const see = styled(STATE_STYLES[step.state], `see ${named[1] ? "items" : "item"} ${named.join(", ")}`);
    page.add(told.has(gravest) ? see : [see, `: ${oneLine(problemGist(gravest).text)}`], { lead: indent, maxLines });
    told.add(gravest);
  };

  page.gap().add(styled("bold", "STEPS"));
  if (inferred) page.add(styled("dim", inferred));
  // One doubt is enough for the first screen, and the opening sentence may have given it.
  const open = steps.find(({ state }) => state === "unknown");
  const explained = open && !route.sentence.includes(doubtOf(open)) ? open : undefined;
  for (const stretch of folded(steps, whole ? Infinity : SHOWN_STEPS)) {
    if (stretch.isFolded) page.add(styled("dim", foldLine(stretch.steps)), { lead: `${"…".padStart(digits)}  ` });
    for (const step of stretch.isFolded ? [] : stretch.steps) {
      addStep(step);
      if (step.problems[0] || step === explained || (whole && step.state === "unknown")) addCause(step);
    }
  }
}
