import type { Criterion, Material } from "../core/model/criterion.ts";
import type { Edit, Outcome } from "../core/model/finding.ts";
import { mask } from "../core/sensitive/masking.ts";
import type { Unread } from "../core/package/unread.ts";
import type { PaperPlace } from "../core/paper/excerpt.ts";
import { problemIds } from "../core/model/problem.ts";
import { hintsAt } from "./doubts.ts";
import type { Facts } from "./facts/facts.ts";
import type { Gap } from "./facts/gaps.ts";
import type { PaperFacts } from "./facts/paper/paper.ts";
import type { Entry, Place } from "./facts/tree.ts";

/** Whether this check judges a criterion. A detector may leave a fault to another only if so. */
export type IsJudged = (id: string) => boolean;

/** A criterion that rules can judge from a package's files. */
export interface ArtifactCriterion extends Criterion {
  /** Pure: the same facts give the same conclusion. */
  detect(facts: Facts, isJudged?: IsJudged): Conclusion;
  /** What to do about a failure, where the conclusion has nothing more specific. */
  advise(facts: Facts): string;
}

/** A criterion that rules can judge from a paper's text. */
export interface PaperCriterion extends Criterion {
  detect(paper: PaperFacts): Conclusion;
  advise(paper: PaperFacts): string;
}

export interface Conclusion {
  lean: Outcome;

  /** What the facts leave open, each as `condition && "in plain words"`. Any doubt sends the finding to a jury. */
  doubts?: readonly (string | false | undefined)[];
  /** Every defect, the gravest first. A failure without them is one problem, which the headline states. */
  problems?: readonly Defect[];
  /** What this detector itself had to pass over, beyond the package's account of what was read. */
  unread?: readonly (Unread & Partial<Gap>)[];
  /** What this conclusion rests on, where that is not the criterion's `rests_on`. */
  restsOn?: readonly Material[];
  /** Reads on from the first place: "imports seaborn, which requirements.txt lacks". */
  headline: string;
  reason: string;
  /** Most telling first. */
  places: readonly (Place | PaperPlace)[];
  /** For a list that must be whole. Default: the few that a juror can read. */
  maxPlaces?: number;
  suggestion?: string;
  blocks?: boolean;
  edit?: Edit;
  /** A failure that rests on not finding something, so what was not read could change it. */
  byAbsence?: boolean;
}

/** One thing to fix, at one place. */
export interface Defect {
  /** Stable and kebab-case, such as `missing-input`. */
  kind: string;
  /** What it is about, such as a file's or a package's name. It tells problems of one kind in one file apart. */
  subject: string;
  place?: Place | PaperPlace;
  /** Reads on from the place. */
  message: string;
  fix: string;
  certain: boolean;
  /** It stops a step towards a result, or does harm. That makes a blocker only if it is certain. */
  blocks?: boolean;
  /** It is worth fixing, but fails no criterion. A pass may have such problems. */
  minor?: boolean;
  /** The documented step that meets it, from 1. */
  step?: number;
  /** The path from the root of a file that it says is missing. */
  absent?: string;
  /** A proposal for the place's line. It is shown, and patched, only if `criteria/fixes` can prove it. */
  edit?: Edit;
}

export function identified(criterion: string, defects: readonly Defect[]): (Defect & { id: string })[] {
  const ids = problemIds(
    criterion,
    defects.map(({ kind, subject, place }) => {
      const { entry, line = 0 } = place && "entry" in place ? place : {} as Partial<Place>;
      // A hash of a short secret would give it away.
      return { kind, subject: mask(subject), path: entry?.path ?? "", line };
    }),
  );
  return defects.map((defect, index) => ({ ...defect, id: ids[index]! }));
}

/** A path to replace in a line. */
export interface Replacement {
  entry: Entry;
  line: number;
  from: string;
  to: string;
}

/** Lines to add to a file, which is named from the root and need not exist. */
export interface Addition {
  file: string;
  append: string[];
  says: string;
}

export type Repair = Replacement | Addition;

type Details = Omit<Conclusion, "lean">;

export function pass(details: Details): Conclusion {
  return { lean: "pass", ...details };
}

export function fail(details: Details): Conclusion {
  return { lean: "fail", ...details };
}

export function notApplicable(
  reason: string,
  { places = [], ...details }: Partial<Pick<Details, "doubts" | "places" | "restsOn">> = {},
): Conclusion {
  return { lean: "not-applicable", headline: "seems not to apply", reason, places, ...details };
}

export function undecided(headline: string, reason: string, suggestion: string): Conclusion {
  return { lean: "undecided", headline, reason, suggestion, places: [] };
}

export const NO_CODE: Conclusion = notApplicable("The package has no code of its own.", { restsOn: ["code"] });
export const NO_ANALYSIS: Conclusion = notApplicable("The code seems to be a tool, with no analysis or experiment.", {
  doubts: ["the tool may come with experiments that the rules do not recognise"],
});

export function noTheory(
  { theory: { hints }, method }: PaperFacts,
  reason = "The paper claims no theorem, bound or formal guarantee.",
): Conclusion {
  return notApplicable(reason, {
    doubts: [hintsAt("a formal result", hints), method.isMathematical && "the paper is mathematical"],
    places: hints,
  });
}

export function nothingTunable({ tuning: { settings, runsAlgorithm } }: PaperFacts): Conclusion {
  return notApplicable("Nothing in the study seems to be tunable.", {
    doubts: [settings.length > 2 && "the paper speaks of settings", runsAlgorithm && "the study runs an algorithm"],
    places: settings,
  });
}
