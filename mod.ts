/**
 * Checks or reproduces a research replication package from a Deno program.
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
import { inSubprocess } from "./agents/check/subprocess.ts";
import type { CheckOptions } from "./core/model/check-options.ts";
import type { CheckReport } from "./core/model/report.ts";
import type { ReproduceOptions } from "./core/model/reproduce-options.ts";
import type { ReproductionReport } from "./core/model/reproduction.ts";

export { InputError } from "./core/system/errors.ts";
export type { CheckOptions, CheckReport, ReproduceOptions, ReproductionReport };
export type { Evidence, Outcome } from "./core/model/finding.ts";
export type { ReportedBallot as Ballot, ReportedVerdict as Verdict } from "./core/model/report.ts";
export type { Severity } from "./core/model/verdict.ts";

/**
 * Judges a folder, an archive, an address or a paper, stores the evidence, and returns what `reprojury check --format json` prints.
 * Throws {@link InputError} for a source or an option that cannot be used. A package that cannot be retrieved is
 * no such case: the report then has an `error`.
 */
export async function check(source: string, options: CheckOptions = {}): Promise<CheckReport> {
  return await inSubprocess("check", source, options);
}

/**
 * Builds a package's environment, runs its steps in a sandbox, stores the evidence, and returns what
 * `reprojury reproduce --yes --format json` prints. It does not ask first. Throws {@link InputError} for a source or an
 * option that cannot be used, and with the `code` `no-sandbox` where there is none.
 */
export async function reproduce(source: string, options: ReproduceOptions = {}): Promise<ReproductionReport> {
  return await inSubprocess("reproduce", source, options);
}
