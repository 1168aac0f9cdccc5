/** Makes the committee's rows from stored checks, and compares them with the last round. */
import type { BatchReport, BatchRow, Checked, Fix } from "../../core/batch.ts";
import { compareChecks, contentOf } from "../../core/comparison.ts";
import { InputError } from "../../core/errors.ts";
import { type CheckReport, failuresAt, inDoubt, type ReportedVerdict, SEVERITIES } from "../../core/report.ts";
import { AlteredEvidence, sealBundle, type SealedBundle } from "../../core/store/bundle.ts";
import { NoSuchRun, type Store } from "../../core/store/store.ts";
import { loadReviewed } from "./decisions.ts";
import { BATCH, BATCH_ENTRY } from "./identity.ts";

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
  return {
    run_id: report.run_id,
    content: contentOf(report.package.digest, report.paper),
    mode: report.mode,
    gaps: report.error ? [] : report.warnings.filter(({ code }) => GAPS.includes(code)).map(({ message }) => message),
    study_type: report.plan.study_type,
    required: { passed: required.filter(({ outcome }) => outcome === "pass").length, applicable: required.length },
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
        outcome !== "fail" && review?.message ? [`${criterion}: ${review.message}`] : []
      ),
      ...requests.filter(({ status }) => status !== "open").map(({ name, status, review }) =>
        `Your waiver of ${name} was ${status}${review!.message ? `: ${review!.message}` : "."}`
      ),
    ],
    needs: report.needs,
    since_last_round: null,
  };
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
    ...review && { reviewer_says: review.message ?? "" },
  };
}

/** The rounds that a batch can be compared with, newest first: its own, and then others of the same list. */
export function earlierRounds(
  store: Store,
  { output, list, since }: { output: string; list: string; since?: string },
): string[] {
  const own = store.list({ kind: BATCH, label: since ?? output });
  if (since !== undefined && own.length === 0) {
    throw new InputError(`No batch was written to ${since}. Give --since an earlier --output.`);
  }
  const others = since === undefined ? store.list({ kind: BATCH, before: own.at(-1)?.digest }) : [];
  return [...own, ...others.filter(({ digest }) => roundIn(store, digest)?.list === list)].map(({ digest }) => digest);
}

/** The output folder of the round before a batch's first, if that had the same submissions. */
export function earlierFolder(store: Store, batch: BatchReport, since: string | undefined): string | undefined {
  const titles = new Map(batch.rows.map(({ id, title }) => [id, title]));
  const round = earlierRounds(store, { ...batch, since }).find((digest) => store.find(digest).label !== batch.output);
  const earlier = round === undefined ? undefined : roundIn(store, round);
  return earlier?.rows.some(({ id, title }) => since || titles.get(id) === title) ? earlier.output : undefined;
}

/** A stored round as it now stands: with the decisions made since, and without what was deleted or altered. */
export function refreshed(store: Store, round: BatchReport): BatchReport {
  const rows = round.rows.map((row): BatchRow => {
    if (!row.check) return row;
    const blank = { ...row, error: null, to_authors: [], reused: false, check: null };
    try {
      const { report } = loadReviewed(store, row.check.run_id);
      return { ...row, check: { ...checkedOf(report), since_last_round: row.check.since_last_round } };
    } catch (error) {
      if (error instanceof NoSuchRun) return { ...blank, title: "", status: "deleted" };
      if (error instanceof AlteredEvidence) return { ...blank, status: "failed", error: error.message };
      throw error;
    }
  });
  return { ...round, rows };
}

export function sealRound(round: BatchReport, at?: Date): SealedBundle {
  const summary = `${round.rows.filter(({ status }) => status === "checked").length} of ${round.rows.length} checked`;
  return sealBundle({ kind: BATCH, label: round.output, summary, entries: { [BATCH_ENTRY]: round } }, at);
}

export function roundIn(store: Store, digest: string): BatchReport | undefined {
  return ifReadable(() => store.load(digest).json(BATCH_ENTRY) as BatchReport);
}

/**
 * The last round is the latest in which some package was different, so that running a batch again, as after a failed
 * download or a review, does not hide what the authors changed.
 */
export function againstLastRound(
  store: Store,
  rounds: string[],
  rows: BatchRow[],
): Pick<BatchReport, "rows" | "last_round"> {
  const now = checksIn(rows);
  let last: BatchReport | undefined;
  for (const digest of rounds) {
    const round = roundIn(store, digest);
    if (!round || round.rows.some(({ status }) => status === "pending")) continue;
    const differs = [...checksIn(round.rows)].some(([id, { content }]) =>
      content !== (now.get(id)?.content ?? content)
    );
    if (differs || !last) last = round;
    if (differs) break;
  }
  const before = checksIn(last?.rows ?? []);
  return {
    last_round: last?.created_at ?? null,
    rows: rows.map((row) => {
      const [earlier, check] = [before.get(row.id), now.get(row.id)];
      if (!earlier || !check) return row;
      return {
        ...row,
        check: { ...check, since_last_round: ifReadable(() => changes(store, earlier, check)) ?? null },
      };
    }),
  };
}

function checksIn(rows: readonly BatchRow[]): Map<string, Checked> {
  return new Map(rows.flatMap(({ id, status, check }) => status === "checked" ? [[id, check!]] : []));
}

function changes(store: Store, earlier: Checked, later: Checked): Checked["since_last_round"] {
  const { report } = loadReviewed(store, later.run_id);
  const before = earlier.run_id === later.run_id ? report : loadReviewed(store, earlier.run_id).report;
  const { run_id: _earlier, ...comparison } = compareChecks(before, report);
  return comparison;
}

/** An earlier run that has been deleted or altered costs only the comparison with it. */
function ifReadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError || error instanceof AlteredEvidence)) throw error;
  }
}
