/** The stages that a check and a plan share: read the submission, choose the criteria, and apply the rules. */
import type { Finding } from "../../core/finding.ts";
import type { Warning } from "../../core/package/types.ts";
import type { Trace } from "../../core/trace.ts";
import { allowsWaivedPaths, bySubtopic, type FullPlan, planFor } from "../planner/planning.ts";
import type { Terms } from "../planner/terms.ts";
import type { Read, Reading } from "./reading.ts";
import type { CheckRequest } from "./request.ts";

export interface Examined extends Read {
  plan: FullPlan;
  /** In the plan's order. */
  findings: Finding[];
  warnings: Warning[];
}

/** Asks for the entry document if there is none, and someone to ask. */
export async function readSubmission(reading: Reading, { ask }: CheckRequest): Promise<Read> {
  const read = await reading.read();
  const candidates = read.survey.readmeCandidates;
  if (!candidates?.length || !ask) return read;
  const listed = candidates.map((path, at) => `\n  ${at + 1}  ${path}`).join("");
  const answer = ask(
    `The package has no README at its root. It has these documents:${listed}\nThe one to start from, by number or path (Enter for none):`,
  ).trim();
  if (!answer) return read;
  const briefing = { ...read.briefing, readme: candidates[Number(answer) - 1] ?? answer };
  return { ...read, briefing, survey: await read.reader.call("survey", briefing) };
}

/** Each subtopic is a task of its own, which sees no other's findings. */
export async function examine(asRead: Read, terms: Terms, trace: Trace): Promise<Examined> {
  const read = asRead.survey.waivedPaths.length > 0
    ? { ...asRead, survey: await asRead.reader.call("waivePaths", allowsWaivedPaths(terms.venue)) }
    : asRead;
  const { reader, gathered, survey, index } = read;
  const plan = await trace.span("plan", {}, (span) => {
    const plan = planFor(terms, { ...gathered, ...survey });
    span.note({ criteria: plan.criteria.length, skipped: plan.skipped.length });
    return plan;
  });
  const judged = await Promise.all(
    bySubtopic(plan.criteria).map((group) =>
      trace.span(`evaluate ${group[0]!.subtopic}`, { criteria: group.length }, async (span) => {
        const criteria = group.map((criterion) => terms.venue.criteria.includes(criterion) ? criterion : criterion.id);
        const findings = await reader.call("judge", { criteria, anonymous: plan.anonymous });
        span.note({ open: findings.filter(({ settled }) => !settled).length });
        return findings;
      })
    ),
  );
  const byId = new Map(judged.flat().map((finding) => [finding.criterion, finding]));
  const warnings = [
    ...gathered.error ? [gathered.error] : [],
    ...plan.warnings,
    ...gathered.warnings,
    ...index.warnings,
    ...survey.warnings,
    ...onMissingReadme(read),
  ];
  return { ...read, plan, findings: plan.criteria.map(({ id }) => byId.get(id)!), warnings };
}

function onMissingReadme({ survey: { readmeCandidates } }: Read): Warning[] {
  if (!readmeCandidates?.length) return [];
  const advice = `If another document stands in for one, name it, as in --readme ${readmeCandidates[0]}`;
  return [{ code: "no-readme", message: `The package has no README at its root. ${advice}` }];
}
