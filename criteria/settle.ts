/**
 * The one rule for `settled`. A conclusion is settled when its detector has no doubt, and nothing that it rests on went
 * unread. What was seen stands whatever else was missed, but no absence is certain, and none blocks.
 */
import { fitsPattern } from "./facts/paths.ts";
import type { Criterion } from "../core/model/criterion.ts";
import { nameOfUnread } from "../core/package/unread.ts";
import type { Conclusion, Defect } from "./detector.ts";
import type { Gap } from "./facts/gaps.ts";
import { listOf, uniqueBy } from "./facts/words.ts";

export interface Settlement extends Conclusion {
  settled: boolean;
  doubts: string[];
  /** What it rests on, and was not read. */
  gaps: Gap[];
}

export function settle(conclusion: Conclusion, criterion: Criterion, account: readonly Gap[]): Settlement {
  const doubts = (conclusion.doubts ?? []).filter((doubt) => typeof doubt === "string");
  const restsOn = conclusion.restsOn ?? criterion.rests_on ??
    (criterion.scope === "paper" ? ["paper"] : ["docs", "files"]);
  const bearing = uniqueBy([
    ...conclusion.unread?.map((unread): Gap => ({ holds: [], ...unread })) ?? [],
    ...account.filter(({ holds }) => holds.some((material) => restsOn.includes(material))),
  ], ({ path }) => path);
  const problems = conclusion.problems?.map((problem) => ({ problem, gaps: hiding(problem, conclusion, bearing) }));
  const failing = problems?.filter(({ problem }) => !problem.minor) ?? [];
  const gaps = failing.length > 0
    ? failing.some(({ gaps }) => gaps.length === 0) ? [] : [...new Set(failing.flatMap(({ gaps }) => gaps))]
    : couldChange(conclusion, criterion, bearing);
  const weighed = problems?.map(({ problem, gaps }): Defect => {
    const certain = problem.certain && gaps.length === 0;
    return { ...problem, certain, blocks: certain && problem.blocks && !problem.minor };
  });
  const isSure = failing.length === 0 || weighed!.some(({ certain, minor }) => certain && !minor);
  if (!isSure && doubts.length + gaps.length === 0) {
    doubts.push("the rules suspect these problems, but cannot confirm them");
  }
  const blocks = failing.length > 0
    ? weighed!.some(({ blocks }) => blocks)
    : conclusion.blocks && gaps.length + doubts.length === 0;
  const settled = doubts.length === 0 && gaps.length === 0 && conclusion.lean !== "undecided";
  const allowed = allowingFor(gaps, { ...conclusion, problems: weighed });
  return { ...allowed, settled, doubts: allowed.lean === conclusion.lean ? doubts : [], gaps, blocks };
}

function couldChange({ lean, byAbsence }: Conclusion, { exhaustive, rests_on }: Criterion, gaps: Gap[]): Gap[] {
  if (lean === "pass") return exhaustive ? gaps : [];
  if (lean !== "fail" || byAbsence || !exhaustive) return gaps;
  return rests_on?.includes("files") ? gaps.filter(({ hides }) => hides !== undefined) : [];
}

/** The gaps in which what a problem misses may lie. */
function hiding({ absent }: Defect, { byAbsence }: Conclusion, gaps: Gap[]): Gap[] {
  if (absent === undefined) return byAbsence ? gaps : [];
  return gaps.filter(({ hides }) =>
    hides !== undefined &&
    (hides === "" || absent === hides || absent.startsWith(`${hides}/`) || hides.startsWith(`${absent}/`) ||
      hides.startsWith(`${absent}.`) ||
      fitsPattern(hides, absent))
  );
}

function allowingFor(gaps: Gap[], conclusion: Conclusion): Conclusion {
  if (gaps.length === 0) return conclusion;
  const decisive = conclusion.lean === "fail" ? gaps.filter((gap) => gap.decisive) : [];
  const named = decisive.length > 0 ? decisive : gaps;
  const names = listOf(named.map(({ path }) => nameOfUnread(path)), 3);
  const unread = `${names} ${named.length === 1 ? named[0]!.reason : "were not read whole"}`;
  if (decisive.length === 0) {
    return { ...conclusion, reason: `${conclusion.reason} But ${unread}, which could change this.` };
  }
  return {
    lean: "undecided",
    headline: "cannot be judged, as the answer may be in what was not read",
    // The same for every criterion, so that reports say it once.
    reason: `${unread}, and may hold the answer.`,
    suggestion: `Check again once ${names} can be read whole.`,
    places: [...named.flatMap(({ entry }) => entry ? [{ entry }] : []), ...conclusion.places],
  };
}
