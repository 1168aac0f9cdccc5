/** A package's own waivers before a committee: each failure counts until a reviewer accepts the request. */
import { MAX_EXCERPTS } from "../../core/model/finding.ts";
import type { Waiver, WaiverRequest } from "../../core/model/plan.ts";
import { criterionOf, type Problem } from "../../core/model/problem.ts";
import type { CheckRun } from "../../core/model/report.ts";
import {
  type AnyReview,
  isDisputed,
  isOnVerdict,
  needsAnotherLook,
  type ReviewedRequest,
  type WaiverDecision,
  type WaiverReview,
  withVerdicts,
} from "../../core/model/review.ts";
import { applyWaivers } from "../../core/model/waivers.ts";
import { citedChange } from "./changes.ts";
import type { Version } from "./version.ts";

const WAIVERS_FILE = /(?<=^|\/)\.?reprojury-waivers\.ya?ml$/i;

/** Gives each request its standing, and applies those that were accepted. */
export function withWaiverDecisions(run: CheckRun, decisions: readonly AnyReview[], version: () => Version): CheckRun {
  const { plan, profile } = run.report;
  if (!plan.waiver_requests) return run;
  const requests = plan.waiver_requests.map((request): ReviewedRequest => {
    const review = decisions.findLast((review): review is WaiverReview =>
      !isOnVerdict(review) && review.waiver === request.name
    );
    const status = !review || needsAnotherLook(review) || isDisputed(review)
      ? "open"
      : review.accepted
      ? "accepted"
      : "refused";
    return {
      ...request,
      status,
      problems: excusedBy(request, run, version()).map(({ id }) => id),
      ...review && { review },
    };
  });
  const waivers = requests.filter(({ status }) => status === "accepted").flatMap(({ name, reason, problems }) =>
    (isPath(name) ? problems : [name]).map((id): Waiver => (
      { criterion: criterionOf(id), reason, by: "package", ...criterionOf(id) !== id && { problem: id } }
    ))
  );
  const verdicts = applyWaivers({ ...run, verdicts: run.report.verdicts, required: profile.required }, waivers);
  const report = {
    ...run.report,
    plan: { ...plan, waivers: [...plan.waivers, ...waivers] },
    waiver_requests: requests,
  };
  return withVerdicts({ ...run, report }, verdicts);
}

/** Why a decision on a request needs another look, or null. Undefined if the authors no longer ask. */
export function changeUnderRequest(
  { waiver, accepted }: WaiverDecision,
  before: Version,
  after: Version,
): string | null | undefined {
  const [was, is] = [before, after].map(({ report }) =>
    report.plan.waiver_requests?.find(({ name }) => name === waiver)
  );
  if (!was || !is) return undefined;
  if (was.reason !== is.reason) return "the authors give another reason";
  if (!accepted) return null;
  const known = new Set(excusedBy(was, before, before).map(({ id }) => id));
  const excused = excusedBy(is, after, after);
  const added = excused.find(({ id }) => !known.has(id));
  if (added) return `it would now also excuse ${added.id}`;
  // A problem keeps its id when one secret is swapped for another, and a failure that lists none has but one id.
  const unsure = excused.filter(({ id, criterion }) =>
    doesHarm(criterion, after) || (isPath(waiver) && id === criterion)
  );
  return unsure.map(({ criterion }) => citedChange(criterion, before, after)).find(Boolean) ?? null;
}

/** A path excuses the problems that lie under it, but no secret or personal detail, and nothing that is absent. */
function excusedBy({ name }: WaiverRequest, run: CheckRun, { files, unwrapped }: Version): Problem[] {
  const { report } = run;
  if (!isPath(name)) return report.problems.filter(({ id, criterion }) => id === name || criterion === name);
  const [root = ""] = [...files.keys()].filter((path) => WAIVERS_FILE.test(path))
    .map((path) => path.replace(WAIVERS_FILE, "")).sort((a, b) => a.length - b.length);
  const asFolder = (path: string): string => `${path.replaceAll("!/", "/")}/`;
  const isUnder = (path: string): boolean => asFolder(unwrapped(path)).startsWith(asFolder(root + name.slice(2)));
  return report.problems.filter(({ id, criterion, path }) => {
    if (path === null || doesHarm(criterion, run)) return false;
    if (id !== criterion) return isUnder(path);
    // With its evidence cut short, such a failure may have places elsewhere too.
    const { evidence } = report.verdicts.find((verdict) => verdict.criterion === criterion)!;
    return evidence.length < MAX_EXCERPTS && evidence.every(({ path, start_line }) => start_line && isUnder(path));
  });
}

function doesHarm(criterion: string, { criteria }: CheckRun): boolean {
  return criteria.find(({ id }) => id === criterion)?.searches_waived_paths ?? false;
}

function isPath(name: string): boolean {
  return name.startsWith("./");
}
