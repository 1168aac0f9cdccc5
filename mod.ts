/**
 * Checks a research replication package from a Deno program.
 *
 * ```ts
 * import { check } from "./mod.ts";
 *
 * const report = await check("examples/packages/tidepool", { rulesOnly: true, store: ":memory:" });
 * for (const { criterion, outcome, suggestion } of report.verdicts) {
 *   if (outcome === "fail") console.log(criterion, suggestion);
 * }
 * ```
 *
 * @module
 */
import { checkInSubprocess } from "./agents/check/subprocess.ts";
import type { CheckOptions } from "./core/model/check-options.ts";
import type { CheckReport } from "./core/model/report.ts";

export { InputError } from "./core/system/errors.ts";
export type { CheckOptions, CheckReport };
export type { Evidence, Outcome } from "./core/model/finding.ts";
export type { ReportedBallot as Ballot, ReportedVerdict as Verdict } from "./core/model/report.ts";
export type { Severity } from "./core/model/verdict.ts";

/**
 * Judges a folder, an archive, an address or a paper, stores the evidence, and returns what `reprojury check --format json` prints.
 * Throws {@link InputError} for a source or an option that cannot be used. A package that cannot be retrieved is
 * no such case: the report then has an `error`.
 */
export async function check(source: string, options: CheckOptions = {}): Promise<CheckReport> {
  return await checkInSubprocess(source, options);
}
