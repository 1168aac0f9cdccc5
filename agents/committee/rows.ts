/** Makes the committee's rows from stored checks. */
import type { BatchRow, Checked, Decided, Fix } from "../../core/model/batch.ts";
import { contentOf } from "../../core/model/comparison.ts";
import {
  type CheckReport,
  failuresAt,
  inDoubt,
  isAtLeast,
  type ReportedVerdict,
  SEVERITIES,
} from "../../core/model/report.ts";
import { type AnyReview, isDisputed, needsAnotherLook } from "../../core/model/review.ts";
import { subjectOf, viewOf, viewsOf } from "../../core/model/review-chain.ts";
import { routeOf } from "../../core/model/route.ts";
import type { Severity } from "../../core/model/verdict.ts";
import type { Unread } from "../../core/package/unread.ts";

/** The warnings that say that a check is not whole. */
const GAPS = [
  "not-retrieved",
  "files-left-out",
  "corrupt-archive",
  "encrypted-archive",
  "unsupported-archive",
  "no-jury",
  "jury-fault",
  "jury-interrupted",
  "reviews-altered",
  "reviews-not-carried",
];
const AUTHORS_CAUSES = /^(?:not-found|restricted|private-address|checksum)$/;

export function authorsFaultsIn({ sources, error }: CheckReport): string[] {
  const dead = sources.flatMap((source) =>
    source.status === "failed" && (AUTHORS_CAUSES.test(source.cause) || (error && source.cause === "unsupported"))
      ? [`We could not retrieve ${source.address}: ${source.message}`]
      : []
  );
  return error?.code === "no-artifact-link" ? ["We found no link to your package in the paper."] : dead;
}

export function checkedOf(report: CheckReport): Checked {
  const { verdicts, profile, waiver_requests: requests = [] } = report;
  const required = verdicts.filter(({ criterion, outcome }) =>
    profile.required.includes(criterion) && outcome !== "not-applicable"
  );
  const route = routeOf(report);
  const unread = unreadFilesIn(report).map(({ path, reason }) => `${path} ${reason}.`);
  const differences = report.problems.filter(({ kind, waiver }) => /^(?:output|claim)-differs$/.test(kind) && !waiver)
    .map(({ path, line, message }) => ({ path, line, message }));
  return {
    run_id: report.run_id,
    content: contentOf(report.package.digest, report.paper),
    mode: report.mode,
    gaps: report.error ? [] : gapsIn(report, required),
    ...unread.length > 0 && { unread },
    study_type: report.plan.study_type,
    required: { passed: required.filter(({ outcome }) => outcome === "pass").length, applicable: required.length },
    ...route && { route: { state: route.state, brief: route.brief } },
    fixes: failuresAt("suggested", verdicts).sort((a, b) =>
      SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity)
    )
      .map((verdict) => fixOf(verdict, report)),
    waived: [
      ...report.plan.waivers.filter(({ by }) => by === "user" || requests.length === 0)
        .map(({ criterion, problem }) => problem ?? criterion),
      ...requests.filter(({ status }) => status === "accepted").map(({ name }) => name),
      ...report.plan.waived_paths?.map(({ path }) => `./${path}`) ?? [],
    ],
    to_confirm: verdicts.filter(inDoubt).length,
    reviewed: verdicts.filter(({ review }) => review).length,
    review_again: verdicts.filter(({ earlier_review }) => earlier_review).map(({ criterion }) => criterion),
    waiver_requests: requests.filter(({ status }) => status === "open").map(({ name, reason }) => ({ name, reason })),
    remarks: [
      ...verdicts.flatMap(({ criterion, outcome, review }) =>
        outcome !== "fail" && review && messagesOf(review) ? [`${criterion}: ${messagesOf(review)}`] : []
      ),
      ...requests.filter(({ status }) => status !== "open").map(({ name, status, review }) =>
        `Your waiver of ${name} was ${status}${review!.message ? `: ${review!.message}` : "."}`
      ),
    ],
    needs: report.needs,
    since_last_round: null,
    decisions: [
      ...verdicts.map(({ review, earlier_review }) => review ?? earlier_review),
      ...requests.map(({ review }) => review),
    ]
      .flatMap((review) => review ? decidedBy(review, report) : []),
    summaries_by: report.reviewer_summaries.map(({ reviewer }) => reviewer),
    ...report.reproduction && { reproduction: { ...report.reproduction, differences } },
    ...report.wrappers.length > 0 && { wrappers: report.wrappers },
  };
}

function decidedBy(review: AnyReview, { reviews }: CheckReport): Decided {
  const [on, views] = [subjectOf(review), viewsOf(review)];
  const lastViews = new Map(
    reviews.filter(({ criterion }) => criterion === on).map((each) => [each.reviewer, viewOf(each)]),
  );
  return {
    on,
    views,
    disputed: isDisputed(review),
    look_again: needsAnotherLook(review),
    overruled: [...lastViews.values()].filter(({ reviewer, choice }) =>
      !views.some((view) => view.reviewer === reviewer || view.choice === choice)
    ),
  };
}

/** From all who decided alike. */
function messagesOf(review: AnyReview): string {
  const { choice } = viewOf(review);
  return [...new Set(viewsOf(review).flatMap((view) => view.choice === choice && view.message || []))].join(" ");
}

/** A file counts where a required criterion could not be judged without it, as an unreadable README does. */
function gapsIn(report: CheckReport, required: readonly ReportedVerdict[]): string[] {
  const warnings = report.warnings.filter(({ code }) => GAPS.includes(code));
  const needed = required.flatMap(({ outcome, unread = [] }) => outcome === "undecided" ? unread : []);
  const files = unreadFilesIn(report).filter(({ path }) =>
    needed.includes(path) && !warnings.some(({ message }) => message.includes(path))
  );
  return [...warnings.map(({ message }) => message), ...files.map(({ path, reason }) => `${path} ${reason}.`)];
}

/** What was not fetched is told by its address, and is seldom the authors' fault. */
function unreadFilesIn({ unread, sources }: CheckReport): Unread[] {
  const elsewhere = new Set(
    sources.flatMap((source) => source.status === "failed" ? source.address : source.left_out?.map(({ path }) => path)),
  );
  return unread.filter(({ path, read }) => read === "none" && !elsewhere.has(path));
}

export function missesGate({ status, check, run_error }: BatchRow, gate: Severity): boolean {
  if (status === "failed" || run_error) return true;
  return check !== null && (check.gaps.length > 0 || check.fixes.some(({ severity }) => isAtLeast(gate, severity)));
}

function fixOf(verdict: ReportedVerdict, report: CheckReport): Fix {
  const { criterion, severity, evidence, headline, suggestion } = verdict;
  const review = verdict.decided_by === "reviewer" ? verdict.review ?? verdict.earlier_review : undefined;
  const problems = report.problems.filter((problem) =>
    problem.criterion === criterion && problem.id !== criterion && !problem.waiver &&
    (severity === "suggested" || problem.severity !== "suggested")
  ).map(({ path, line, message, fix }) => ({ path, line, message, fix }));
  return {
    criterion,
    severity,
    in_doubt: inDoubt(verdict),
    // A reviewer's own words do not read on from the place that the check cited.
    evidence: review && verdict.lean !== "fail" && review.checked !== "fail" ? undefined : evidence[0],
    headline,
    suggestion,
    ...problems.length > 0 && { problems },
    ...review && { reviewer_says: messagesOf(review) },
  };
}
