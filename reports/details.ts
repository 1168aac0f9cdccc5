import type { Evidence, Outcome } from "../core/model/finding.ts";
import { type CheckRun, inDoubt, type ReportedBallot } from "../core/model/report.ts";
import { addEdit, addTask } from "./first-screen.ts";
import { type Page, type Style, styled } from "./layout.ts";
import { type Judged, judged } from "./triage.ts";
import {
  basisOf,
  OUTCOME_WORDS,
  packLine,
  placeOf,
  planLine,
  readingLine,
  readingsShown,
  summaryOf,
  waiverLine,
  weightOf,
} from "./wording.ts";

const OUTCOME_STYLES: Record<Outcome, Style> = {
  "pass": "green",
  "fail": "red",
  "not-applicable": "dim",
  "undecided": "yellow",
};
const INDENT = "    ";

/** Every verdict by topic and subtopic, with its evidence, votes and guidelines. */
export function addDetails(page: Page, run: CheckRun): Page {
  const { report } = run;
  if (report.paper?.summary) page.gap().add(styled("bold", "THE PAPER")).add(report.paper.summary);
  page.gap().add(styled("bold", "PLAN")).add(
    `${report.plan.study_type}. ${planLine(report.plan, report.profile.name)}`,
  );
  for (const pack of report.plan.packs) page.add(packLine(pack));
  for (const said of report.plan.feedback) page.add(`"${said}"`, { lead: "Feedback: " });
  for (const [topic, inTopic] of Map.groupBy(judged(run), ({ criterion }) => criterion.topic)) {
    page.gap().add(styled("bold", topic.toUpperCase())).add(summaryOf(report, topic));
    for (const [subtopic, inSubtopic] of Map.groupBy(inTopic, ({ criterion }) => criterion.subtopic)) {
      if (subtopic !== topic) page.gap().add(styled("cyan", subtopic)).add(summaryOf(report, topic, subtopic));
      for (const item of inSubtopic) {
        addVerdict(page.gap(), run, item, { context: false });
        if (item.criterion.sources.length === 0) continue;
        page.add(styled("dim", item.criterion.sources.join(", ")), { lead: styled("dim", `${INDENT}Asked for by: `) });
      }
    }
  }
  page.gap().add(styled("bold", "GUIDELINES"));
  for (const key of Object.keys(run.guidelines)) addGuideline(page, run, key, "  ");
  return page;
}

/** One verdict in full, with the text around each excerpt as the jurors read it. */
export function addCriterionDetails(page: Page, run: CheckRun, item: Judged): Page {
  addVerdict(page, run, item, { context: true });
  for (const problem of run.report.problems.filter(({ id, criterion }) => id !== criterion)) {
    addTask(page.gap(), problem, ["  - "], problem.id);
    if (problem.waiver) page.add(styled("yellow", waiverLine(problem)!), { lead: INDENT });
  }
  const { pass, fail } = item.criterion.success_failure_conditions;
  page.gap().add(pass, { lead: `${INDENT}Passes: ` }).add(fail, { lead: `${INDENT}Fails:  ` });
  page.gap().add("Asked for by:", { lead: INDENT });
  for (const key of item.criterion.sources) addGuideline(page, run, key, `${INDENT}  `);
  return page;
}

function addVerdict(page: Page, run: CheckRun, { criterion, verdict }: Judged, show: { context: boolean }): void {
  const outcome = OUTCOME_WORDS[verdict.outcome].toUpperCase() +
    (inDoubt(verdict) && verdict.outcome !== "undecided" ? "?" : "");
  page.add([styled(OUTCOME_STYLES[verdict.outcome], outcome), " ", styled("bold", criterion.id)], {
    lead: "  ",
    tag: styled("dim", weightOf(verdict)),
  });
  page.add(styled("dim", criterion.question), { lead: INDENT });
  addLines(page, verdict.reason, INDENT);
  if (verdict.waiver) page.add(styled("yellow", waiverLine(verdict)!), { lead: INDENT });
  const excerpts = run.findings.find((finding) => finding.criterion === criterion.id)?.excerpts ?? [];
  for (const evidence of verdict.evidence) {
    const place = placeOf(evidence, { range: true });
    const context = excerpts.find((excerpt) => placeOf(excerpt, { range: true }) === place)?.context;
    addEvidence(page, evidence, show.context ? context : undefined);
  }
  if (verdict.suggestion) addLines(page, verdict.suggestion, `${INDENT}Fix: `);
  if (verdict.edit) addEdit(page, verdict.edit, `${INDENT}  `);
  page.add(styled("dim", basisOf(verdict)), { lead: styled("dim", `${INDENT}Basis: `) });
  for (const ballot of verdict.ballots) addBallot(page, ballot);
  for (const reading of readingsShown(verdict)) {
    const { path, line, text } = reading.passage;
    page.add([styled("cyan", `${path}:${line}`), "  ", readingLine(reading)], { lead: `${INDENT}  ` });
    page.add(text, { lead: styled("dim", `${INDENT}  > `), maxLines: 2 });
  }
}

function addLines(page: Page, text: string, lead: string): void {
  text.split("\n").forEach((line, index) => page.add(line, { lead: index === 0 ? lead : " ".repeat(lead.length) }));
}

function addEvidence(page: Page, evidence: Evidence, context: string | undefined): void {
  page.add([styled("cyan", placeOf(evidence, { range: true })), "  ", evidence.note ?? ""], { lead: `${INDENT}  ` });
  const quote = evidence.quote?.trim();
  if (quote && !context) page.add(quote, { lead: styled("dim", `${INDENT}  > `), maxLines: 2 });
  for (const line of context ? context.split("\n") : []) {
    const quoted = quote && line.includes(quote);
    page.add(styled(quoted ? undefined : "dim", line), { lead: styled("dim", `${INDENT}  ${quoted ? ">" : "|"} `) });
  }
}

function addBallot(page: Page, ballot: ReportedBallot): void {
  const { vote, model, seed, counted, reason, cited, searches } = ballot;
  const parts = [
    `${model}, seed ${seed}${counted ? "" : ", advisory"}.`,
    searches.length > 0 && `Searched for ${searches.map((query) => `"${query}"`).join(", ")}.`,
    cited.length > 0 && `Cites ${[...new Set(cited.map((evidence) => placeOf(evidence)))].join(", ")}.`,
    reason && `Says: ${reason}`,
  ];
  const style = vote === "unreadable" ? "yellow" : OUTCOME_STYLES[vote];
  const word = vote === "unreadable" ? vote : OUTCOME_WORDS[vote];
  page.add(parts.filter(Boolean).join(" "), { lead: [`${INDENT}  `, styled(style, word.padEnd(4)), "  "] });
}

function addGuideline(page: Page, { guidelines }: CheckRun, key: string, indent: string): void {
  const guideline = guidelines[key];
  if (!guideline) return;
  page.add([styled("bold", key), `  ${guideline.title}`], { lead: indent });
  page.addWhole([`${indent}  `, styled("dim", guideline.url)]);
}
