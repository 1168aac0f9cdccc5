/** Makes the committee's rows from stored checks, and compares them with the last round. */
import type { BatchReport, BatchRow, Checked } from "../../core/batch.ts";
import { compareChecks, contentOf } from "../../core/comparison.ts";
import { InputError } from "../../core/errors.ts";
import { type CheckReport, failuresAt, inDoubt, SEVERITIES } from "../../core/report.ts";
import { AlteredEvidence } from "../../core/store/bundle.ts";
import type { Store } from "../../core/store/store.ts";
import { loadReviewed } from "./review.ts";
import { BATCH, BATCH_ENTRY } from "./identity.ts";

const GAPS = /^(?:not-retrieved|no-jury|jury-fault|jury-interrupted|(?:corrupt|encrypted|unsupported)-archive)$/;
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
  const { verdicts, profile } = report;
  const required = verdicts.filter(({ criterion, outcome }) =>
    profile.required.includes(criterion) && outcome !== "not-applicable"
  );
  return {
    run_id: report.run_id,
    content: contentOf(report.package.digest, report.paper),
    mode: report.mode,
    gaps: report.error ? [] : report.warnings.filter(({ code }) => GAPS.test(code)).map(({ message }) => message),
    study_type: report.plan.study_type,
    required: { passed: required.filter(({ outcome }) => outcome === "pass").length, applicable: required.length },
    fixes: failuresAt("suggested", verdicts).sort((a, b) =>
      SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity)
    )
      .map((verdict) => {
        const { criterion, severity, evidence: [evidence], headline, suggestion } = verdict;
        return { criterion, severity, in_doubt: inDoubt(verdict), evidence, headline, suggestion };
      }),
    waived: [
      ...report.plan.waivers.map(({ criterion }) => criterion),
      ...report.plan.waived_paths?.map(({ path }) => `./${path}`) ?? [],
    ],
    to_confirm: verdicts.filter(inDoubt).length,
    needs: report.needs,
    since_last_round: null,
  };
}

/** The finished rounds that a batch can be compared with, newest first: its own, and then others of the same list. */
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

export function roundIn(store: Store, digest: string): BatchReport | undefined {
  return ifIntact(() => store.load(digest).json(BATCH_ENTRY) as BatchReport);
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
    const differs = [...checksIn(round?.rows ?? [])].some(([id, { content }]) =>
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
      return { ...row, check: { ...check, since_last_round: ifIntact(() => changes(store, earlier, check)) ?? null } };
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
function ifIntact<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError || error instanceof AlteredEvidence)) throw error;
  }
}
