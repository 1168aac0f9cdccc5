import type { Finding } from "../../../core/model/finding.ts";
import type { Dossier, JuryResult } from "../../../core/model/jury.ts";
import type { Trace } from "../../../core/system/trace.ts";
import type { FullPlan, Plan } from "../planner/planning.ts";
import type { Reader } from "../reader/client.ts";
import type { JuryCache, JuryOptions } from "./put-to-jury.ts";

/** What goes to the vote. What could not be read or reached, no jury can see either. */
export function dossiersOf(
  { criteria }: Plan,
  findings: readonly Finding[],
  scope: "open" | "all" = "open",
): Dossier[] {
  return criteria.map((criterion, at) => ({ criterion, finding: findings[at]! })).filter((
    { finding: { settled, doubts, questions } },
  ) => settled ? scope === "all" : Boolean(doubts?.length || questions?.length));
}

/** With those that were judged again in the place of the first. */
export function findingsAfter(jury: JuryResult | undefined, findings: readonly Finding[]): Finding[] {
  return findings.map((first) => jury?.findings?.find(({ criterion }) => criterion === first.criterion) ?? first);
}

export async function askJury(
  dossiers: Dossier[],
  plan: FullPlan,
  reader: Reader,
  cache: JuryCache,
  options: JuryOptions,
  trace: Trace,
): Promise<JuryResult | undefined> {
  if (dossiers.length === 0) return undefined;
  const { putToJury } = await import("./put-to-jury.ts");
  return await trace.span(
    "jury",
    { dossiers: dossiers.length },
    (span) => putToJury(dossiers, plan, reader, cache, options, span),
  );
}
