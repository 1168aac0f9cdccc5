/** The stages that a check and a plan share: read the submission, choose the criteria, and apply the rules. */
import type { Finding } from "../../core/finding.ts";
import type { Warning } from "../../core/package/types.ts";
import type { Trace } from "../../core/trace.ts";
import { bySubtopic, type FullPlan, planFor } from "../planner/planning.ts";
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
export async function examine(read: Read, terms: Terms, trace: Trace): Promise<Examined> {
  const { reader, gathered, survey, index } = read;
  const plan = await trace.span("plan", {}, (span) => {
    const plan = planFor(terms, { ...gathered, study: survey.study, waivers: survey.waivers });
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
  const noReadme = survey.readmeCandidates?.length
    ? [{
      code: "no-readme",
      message: `The package has no README at its root. If another document stands in for one, name it, as in --readme ${
        survey.readmeCandidates[0]
      }`,
    }]
    : [];
  const warnings = [
    ...gathered.error ? [gathered.error] : [],
    ...gathered.warnings,
    ...index.warnings,
    ...survey.warnings,
    ...noReadme,
    ...plan.warnings,
  ];
  return { ...read, plan, findings: plan.criteria.map(({ id }) => byId.get(id)!), warnings };
}
