/** Tells the files that reprojury wrote from a user's, by what each kind always holds near its start. */

/** How much of a file's start `isOwnOutput` may need. */
export const SIGNATURE_BYTES = 32 * 1024;

export const PATCH_HEADING = "Changes that reprojury derived. Read them before you apply them.";

export const CODECHECK_HEADING = "# Written by reprojury. Add the paper, and the person who vouches for this check.";
export const STEPS_HEADING = "# Edit this, then give it to `reprojury reproduce --steps`.";

/** For each kind, a list for each of its formats: how the file starts, then what else it holds. */
const SIGNATURES = {
  report: [
    ["{", '"reprojury_version": "', '"criteria_version": "'],
    ["{", '"version": "2.1.0"', '"name": "reprojury"'],
    ["# Reproducibility report: ", "\n- **Checked:** "],
    ["<!doctype html>", ": reproducibility report</title>"],
    // As version 0.1.0 wrote them.
    ["# Replication package check: ", "Files read, nothing run."],
    ["<!doctype html>", ": replication package check</title>"],
    ["Run ", "Read one: reprojury evidence show "],
    ["{", '"digest": "sha256:', '"created_at": "', '"entries": ['],
    ["{", '"run_id": "', '"started_at": "', '"as_documented": "'],
    ["Reproduction of ", "As documented: "],
    ["# Reproduction of ", "As documented: "],
    ["<!doctype html>", ": reproduction</title>"],
    [CODECHECK_HEADING],
    ["{", '"@id": "#reprojury"'],
    ["criterion,outcome,severity,decided_by,settled,"],
  ],
  plan: [
    ["# Edit this, then give it to `reprojury check`"],
    ["{", '"plan_id": ', '"not_understood": '],
  ],
  steps: [[STEPS_HEADING]],
  export: [["{", '"format": "reprojury-evidence"']],
  labels: [["package,path,repo,commit,criterion,label,evidence,reason,reviewer"]],
  patch: [[PATCH_HEADING]],
  summary: [["# reprojury summary"], ["{", '"mean_duration_seconds": ', '"total_model_cost_usd": ']],
  leaderboard: [
    ["| Agent | Version | Runs | Passed |"],
    ["agent,version,runs,passed,pass_rate,"],
    ["[", '"agent": ', '"mean_duration_seconds": ', '"token_usage": '],
    ["<!doctype html>", "<title>Agent leaderboard</title>"],
  ],
  benchmark: [
    ["{", '"code_digest": '],
    ["[", '"code_digest": '],
    ["run_id,result,table,row,measure,"],
    ["<!doctype html>", "<title>reprojury benchmark"],
  ],
} satisfies Record<string, [start: string, ...holds: string[]][]>;

export type OutputKind = keyof typeof SIGNATURES;

/** The text report starts with the package's name. These words follow it, though a line may end at any space. */
const TEXT_REPORT = /^[^\n]{1,300}: [^]{1,600}?\d\s(?:s|min)\.\sFiles\sread,\snothing\srun\./;

/** `text` is a file's start. */
export function isOwnOutput(kind: OutputKind, text: string): boolean {
  return (kind === "report" && TEXT_REPORT.test(text)) ||
    SIGNATURES[kind].some(([start, ...marks]) => text.startsWith(start) && marks.every((mark) => text.includes(mark)));
}
