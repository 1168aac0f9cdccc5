import { openingQuestion } from "../../agents/check/jury/deliberate.ts";
import { median, ratio, sum } from "../../core/statistics/descriptive.ts";
import { majorityOf } from "../../core/model/voting.ts";
import type { Condition, Draw } from "./ballot-box.ts";
import type { Study } from "./study.ts";

const SEATS = 5;

/**
 * The time of a dossier's first five ballots over that of its first, as the median of the dossiers, which leaves out
 * the loading of the model. `stopped` ends the vote once it is decided, as a check does.
 */
export function costOfFive({ box, sample }: Study, condition: Condition): Record<"all" | "stopped", number | null> {
  const series = sample.map((item) => box.seriesOf(condition, item).draws.slice(0, SEATS))
    .filter((draws) => draws.length === SEATS);
  const cost = (cast: (draws: Draw[]) => Draw[]): number | null =>
    median(series.flatMap((draws) => ratio(sum(cast(draws).map(({ seconds }) => seconds)), draws[0]!.seconds) ?? []));
  const untilDecided = (draws: Draw[]): Draw[] =>
    draws.filter((_, seat) => majorityOf(draws.slice(0, seat).map(({ vote }) => vote), SEATS) === undefined);
  return { all: cost((draws) => draws), stopped: cost(untilDecided) };
}

export interface PromptSize {
  package: string;
  /** Characters of docs and code. */
  text: number;
  /** Characters of the prompts on all its open findings. */
  prompts: number;
  dossiers: number;
}

/** For each package with an open finding, whether or not that is in the sample. No model is asked. */
export function promptSizes({ frozen }: Study, condition: Condition): PromptSize[] {
  return frozen.packages.map(({ name, characters }) => {
    const open = frozen.matters.filter((item) => item.package === name && !item.finding.settled);
    const messages = open.flatMap((dossier) => openingQuestion({ ...condition, dossier, seed: 0 }).messages);
    const prompts = sum(messages.map(({ content }) => content.length));
    return { package: name, text: characters, prompts, dossiers: open.length };
  }).filter(({ dossiers }) => dossiers > 0);
}
