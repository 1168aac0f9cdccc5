import type { Outcome } from "../../core/model/finding.ts";
import { sum } from "../../core/statistics/descriptive.ts";
import { CHOICES } from "../../core/model/verdict.ts";
import { majorityOf } from "../../core/model/voting.ts";
import type { Condition, Draw } from "./ballot-box.ts";
import type { StudyItem } from "./frozen.ts";
import type { Study } from "./study.ts";

/** How a model's ballots on a dossier are split into runs, which share none. */
export interface Layout {
  runs: number;
  /** Ballots set apart for each run. A smaller jury uses the first of them. */
  votes: number;
}

/** What one jury made of one dossier, run by run. */
export interface Rating {
  package: string;
  item: StudyItem;
  ballots: Draw[][];
  outcomes: Outcome[];
}

export type Count = (ballots: Draw[]) => Outcome;

const byMajority: Count = (ballots) => majorityOf(ballots.map(({ vote }) => vote), ballots.length)!;

/** Each ballot spreads one vote over the outcomes by their probabilities. One without any gives it all to its own. */
export const byProbability: Count = (ballots) => {
  const weights = CHOICES.map((choice) =>
    sum(ballots.map(({ vote, probabilities }) => probabilities?.[choice] ?? Number(vote === choice)))
  );
  const winners = CHOICES.filter((_, index) => weights[index] === Math.max(...weights));
  return winners.length === 1 ? winners[0]! : "undecided";
};

/** Deals `seats` in turn to the panel, as a check does, with every ballot counted. */
export function hear(
  { box, sample }: Study,
  { runs, votes }: Layout,
  { panel, seats, count = byMajority }: { panel: Condition[]; seats: number; count?: Count },
): Rating[] {
  return sample.map((item) => {
    const draws = panel.map((condition) => box.seriesOf(condition, item).draws);
    const ballots = Array.from({ length: runs }, (_, run) =>
      Array.from({ length: seats }, (_, seat) => {
        return draws[seat % panel.length]![run * votes + Math.floor(seat / panel.length)]!;
      }));
    return { package: item.package, item, ballots, outcomes: ballots.map(count) };
  });
}

/** The rules in a jury's place. */
export function leanRatings({ sample }: Study, { runs }: Layout): Rating[] {
  return sample.map((item) => ({
    package: item.package,
    item,
    ballots: Array(runs).fill([]),
    outcomes: Array(runs).fill(item.finding.lean),
  }));
}

/** As a check decides: only the models that qualified count, and only on open findings. */
export function checkRatings(study: Study, layout: Layout, panel: Condition[], seats: number): Rating[] {
  const leans = leanRatings(study, layout);
  const qualified = panel.filter((condition) => study.qualifications.get(condition)?.qualified);
  if (qualified.length === 0) return leans;
  return hear(study, layout, { panel: qualified, seats })
    .map((rating, index) => rating.item.finding.settled ? leans[index]! : rating);
}

/** Each model alone, after all of them together if there are several. */
export function juriesOf(panel: Condition[]): { name: string; panel: Condition[] }[] {
  const alone = panel.map((condition) => ({ name: condition.juror.name, panel: [condition] }));
  return panel.length > 1 ? [{ name: "all models", panel }, ...alone] : alone;
}
