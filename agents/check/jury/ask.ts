import type { Finding } from "../../../core/model/finding.ts";
import type { Dossier, JuryResult } from "../../../core/model/jury.ts";
import type { Trace } from "../../../core/system/trace.ts";
import type { Plan } from "../planner/planning.ts";
import type { Reader } from "../reader/client.ts";
import type { JuryCache, JuryOptions } from "./put-to-jury.ts";

/** What goes to the vote. What could not be read or reached, no jury can see either. */
export function dossiersOf(
  { criteria }: Plan,
  findings: readonly Finding[],
  scope: "open" | "all" = "open",
): Dossier[] {
  return criteria.map((criterion, at) => ({ criterion, finding: findings[at]! })).filter((
    { finding: { settled, doubts } },
  ) => settled ? scope === "all" : Boolean(doubts?.length));
}

export async function askJury(
  dossiers: Dossier[],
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
    (span) => putToJury(dossiers, reader, cache, options, span),
  );
}
