/** The stages that the reader carries out. A check and a plan share them. */
import { contentOf } from "../../core/model/comparison.ts";
import type { Fixes } from "../../core/model/fixes.ts";
import type { Warning } from "../../core/package/types.ts";
import { unlessAborted } from "../../core/system/timeouts.ts";
import { failuresAt, type ReportedVerdict } from "../../core/model/report.ts";
import type { Trace } from "../../core/system/trace.ts";
import { allowsWaivedPaths, type FullPlan } from "./planner/planning.ts";
import type { Venue } from "./planner/terms.ts";
import type { Judgement, Reader, Survey } from "./reader/client.ts";
import type { Gathered } from "./gather.ts";
import type { CheckRequest } from "./request.ts";

export interface Surveyed extends Survey {
  /** The entry document that the user named. */
  readme?: string;
}

/** It only hashes the files, which costs far less than a survey. */
export async function isUnchanged(
  reader: Reader,
  { error, paper, retrievals }: Gathered,
  earlier: string,
  signal?: AbortSignal,
): Promise<boolean> {
  if (error) return false;
  const { digest } = await unlessAborted(signal, () => reader.call("index", null));
  return earlier === contentOf(digest, paper?.outline, retrievals);
}

/** Has the facts gathered. It asks for the entry document if there is none, and someone to ask. */
export async function survey(
  reader: Reader,
  gathered: Gathered,
  venue: Venue,
  { readme, only, ask, signal }: Pick<CheckRequest, "readme" | "only" | "ask" | "signal">,
  trace: Trace,
): Promise<Surveyed> {
  const { missing, leftOut, paper } = gathered;
  const briefing = { paper: paper?.paper, missing, leftOut, readme, only, waivesPaths: allowsWaivedPaths(venue) };
  const { timings, maskedPaper, ...surveyed } = await unlessAborted(signal, () => reader.call("survey", briefing));
  if (paper) Object.assign(paper, maskedPaper);
  for (const { name, ...timed } of timings) trace.record(name, { kind: "step", ...timed });
  const chosen = ask && chooseReadme(surveyed.readmeCandidates ?? [], ask);
  return chosen
    ? await survey(reader, gathered, venue, { readme: chosen, only, signal }, trace)
    : { ...surveyed, readme };
}

function chooseReadme(candidates: string[], ask: (question: string) => string): string | undefined {
  if (candidates.length === 0) return undefined;
  const listed = candidates.map((path, at) => `\n  ${at + 1}  ${path}`).join("");
  const answer = ask(
    `The package has no README at its root. It has these documents:${listed}\nThe one to start from, by number or path (Enter for none):`,
  ).trim();
  return candidates[Number(answer) - 1] ?? answer;
}

export async function judge(reader: Reader, plan: FullPlan, trace: Trace, signal?: AbortSignal): Promise<Judgement> {
  const { criteria, anonymous } = plan;
  const { timings, ...judgement } = await unlessAborted(signal, () => reader.call("judge", { criteria, anonymous }));
  for (const { name, ...timed } of timings) trace.record(name, { kind: "step", ...timed });
  return judgement;
}

/** A patch and drafts for what fails and is not waived. */
export function fixesFor(reader: Reader, verdicts: readonly ReportedVerdict[]): Promise<Fixes> {
  return reader.call("fixes", {
    failed: failuresAt("suggested", verdicts).map(({ criterion }) => criterion),
    waived: verdicts.flatMap(({ waived_problems = {} }) => Object.keys(waived_problems)),
  });
}

export function warningsOf(gathered: Gathered, surveyed: Surveyed, plan: FullPlan): Warning[] {
  const [candidate] = surveyed.readmeCandidates ?? [];
  const message =
    `The package has no README at its root. If another document stands in for one, name it, as in --readme ${candidate}`;
  return [
    ...gathered.error ? [gathered.error] : [],
    ...plan.warnings,
    ...gathered.warnings,
    ...surveyed.index.warnings,
    ...surveyed.warnings,
    ...candidate === undefined ? [] : [{ code: "no-readme", message }],
  ];
}
