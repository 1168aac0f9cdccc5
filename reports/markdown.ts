import type { Evidence } from "../core/finding.ts";
import type { Excuse } from "../core/plan.ts";
import { type CheckReport, type CheckRun, inDoubt, type ReportedBallot, type ReportedVerdict } from "../core/report.ts";
import { markdownBlock, markdownCode, markdownText } from "./escape.ts";
import { type Judged, judged, triage } from "./triage.ts";
import * as words from "./wording.ts";

const SHOWN_WARNINGS = 10;

/** A review to paste: the to-do list, then a table of all verdicts or, with `details`, their evidence and votes. */
export function markdownReport(run: CheckRun, details: boolean): string {
  const { report } = run;
  const { blockers, required, suggested, deposit, confirm, unsure, waived, unjudged } = triage(report.verdicts);
  const numbered = [...blockers, ...required, ...suggested, ...deposit];
  const tasks = (verdicts: ReportedVerdict[]): string[] =>
    verdicts.map((verdict) => task(verdict, `${numbered.indexOf(verdict) + 1}. `));
  const excuses = (some: readonly Excuse[]): string[] =>
    words.byReason(some).map(([reason, ids]) => `- ${prose(reason)} (${markdownText(ids.join(", "))})`);
  const warnings = words.warningsOf(report).map((warning) => `- ${prose(words.warningLine(warning))}`);
  const hidden = details ? 0 : warnings.splice(SHOWN_WARNINGS).length;
  if (hidden > 0) warnings.push(`- And ${hidden} more.`);
  return [
    `# Replication package check: ${markdownText(report.package.name)}`,
    `**${words.toDoLine(report)}** ${words.scoreLine(report)}`,
    markdownText(`${words.packageLine(report)} ${words.methodLine(report)}`),
    ...report.error ? [`**Error:** ${prose(report.error.message)}`] : [],
    ...subjectOf(report),
    ...[...numbered, ...confirm, ...unsure].some(inDoubt) ? [`*To confirm* marks ${words.doubtLine(report)}.`] : [],
    ...section("Blockers", tasks(blockers)),
    ...section(`Required by the ${markdownText(report.profile.name)} profile`, tasks(required)),
    ...section("Suggested", tasks(suggested)),
    ...section("Can wait for the deposit", tasks(deposit)),
    ...section("To confirm", confirm.map((verdict) => `- ${headline(verdict)}`), "\n"),
    ...section(
      "Waived",
      waived.map((verdict) => `- ${headline(verdict)}. ${markdownText(words.waiverLine(verdict)!)}`),
      "\n",
    ),
    ...section("Skipped", excuses(report.plan.skipped), "\n"),
    ...section("Not judged", excuses(unjudged), "\n"),
    ...section("Plan", planOf(report)),
    ...section("Warnings", warnings, "\n"),
    ...details ? topics(run) : section("All verdicts", verdictTable(run), "\n"),
    "---",
    `reprojury ${markdownText(report.reprojury_version)}, criteria ${markdownCode(report.criteria_version)}, ` +
    `${markdownText(report.created_at.slice(0, 10))}. Package ${markdownCode(report.package.digest)}. ` +
    `Evidence bundle ${markdownCode(report.bundle.digest)}${report.bundle.stored ? "" : " (not stored)"}. ` +
    `Trace ${markdownCode(report.trace_id)}.`,
  ].join("\n\n") + "\n";
}

export function markdownCriterion(run: CheckRun, item: Judged): string {
  return criterionSection(run, item).join("\n\n") + "\n";
}

function subjectOf({ paper, sources }: CheckReport): string[] {
  return [
    ...paper ? [`**Paper:** ${markdownText(`${paper.name}, ${words.paperLine(paper)}. ${paper.summary}`)}`] : [],
    ...sources.map((source) => `**From:** ${markdownText(words.sourceLine(source))}`),
  ];
}

function planOf({ plan, profile, summaries }: CheckReport): string[] {
  const packs = plan.packs.map((pack) => ` ${words.packLine(pack)}`).join("");
  const feedback = plan.feedback.length > 0 ? ` Feedback: "${plan.feedback.join("; ")}".` : "";
  return [
    markdownText(`${plan.study_type}. ${words.planLine(plan, profile.name)}${packs}${feedback}`),
    summaries.map(({ name, summary }) => `- **${markdownText(name)}:** ${markdownText(summary)}`).join("\n"),
  ].filter(Boolean);
}

function section(title: string, items: string[], separator = "\n\n"): string[] {
  return items.length > 0 ? [`## ${title}`, items.join(separator)] : [];
}

/** Findings put commands and names in backticks. Those stay code; nothing else in them becomes markup. */
function prose(text: string, { inTable = false } = {}): string {
  const parts = text.replace(/\s+/g, " ").trim().split(/(?<!`)`([^`]+)`(?!`)/);
  return parts.map((part, index) => {
    if (index % 2 === 1) return markdownCode(part, { inTable });
    return part.trim() === "" ? part : part.replace(/\S(?:.*\S)?/, markdownText);
  }).join("");
}

function headline(verdict: ReportedVerdict): string {
  const doubt = verdict.outcome !== "fail" ? ` (${outcomeWord(verdict)})` : inDoubt(verdict) ? " (*to confirm*)" : "";
  return `**${markdownText(verdict.criterion)}**${doubt}: ${gist(verdict)}`;
}

function gist(verdict: ReportedVerdict, { inTable = false } = {}): string {
  const { place, text } = words.gistOf(verdict);
  return (place ? `${markdownCode(place, { inTable })} ` : "") + prose(text, { inTable });
}

function outcomeWord({ outcome }: ReportedVerdict): string {
  return words.OUTCOME_WORDS[outcome];
}

function task(verdict: ReportedVerdict, marker: string): string {
  const indent = " ".repeat(marker.length);
  const places = verdict.criterion === "anonymity" ? [verdict.evidence.map(evidenceItem).join("\n")] : [];
  const body = [...places, ...editBlock(verdict), ...verdict.suggestion ? [prose(verdict.suggestion)] : []];
  return [marker + headline(verdict), ...body.map((block) => block.replace(/^/gm, indent))].join("\n\n");
}

function editBlock({ edit }: ReportedVerdict): string[] {
  const marked = (sign: string, text: string): string => text.trim().replace(/^/gm, `${sign} `);
  return edit ? [markdownBlock(`${marked("-", edit.before)}\n${marked("+", edit.after)}`, "diff")] : [];
}

function verdictTable(run: CheckRun): string[] {
  const rows = judged(run).map(({ verdict }) => {
    const outcome = verdict.outcome === "fail" ? "**fail**" : outcomeWord(verdict);
    const doubt = verdict.waiver ? " (waived)" : inDoubt(verdict) ? " (*to confirm*)" : "";
    return `| ${markdownText(verdict.criterion)} | ${outcome}${doubt} | ${gist(verdict, { inTable: true })} |`;
  });
  return ["| Criterion | Outcome | Finding |", "| --- | --- | --- |", ...rows];
}

function topics(run: CheckRun): string[] {
  return [...Map.groupBy(judged(run), ({ criterion }) => criterion.topic)].flatMap(([topic, inTopic]) => [
    `## ${markdownText(topic)}`,
    ...[...Map.groupBy(inTopic, ({ criterion }) => criterion.subtopic)].flatMap(([subtopic, items]) => [
      `### ${markdownText(subtopic)}`,
      markdownText(words.summaryOf(run.report, topic, subtopic)),
      ...items.flatMap((item) => criterionSection(run, item)),
    ]),
  ]);
}

function criterionSection({ guidelines }: CheckRun, { criterion, verdict }: Judged): string[] {
  const links = criterion.sources.flatMap((key) => guidelines[key] ?? []).map(({ title, url }) =>
    // An imported bundle brings its own guidelines.
    /^https?:\/\/[^\s<>\\\p{C}]+$/u.test(url) ? `[${markdownText(title)}](<${url}>)` : markdownText(title)
  );
  return [
    `#### ${markdownText(criterion.id)}: ${outcomeWord(verdict)} (${markdownText(words.weightOf(verdict))})`,
    `*${markdownText(criterion.question)}* ${prose(verdict.reason)}`,
    markdownText(words.waiverLine(verdict) ?? ""),
    verdict.evidence.map(evidenceItem).join("\n"),
    verdict.suggestion ? `**Fix:** ${prose(verdict.suggestion)}` : "",
    ...editBlock(verdict),
    `**Basis:** ${markdownText(words.basisOf(verdict))}.`,
    verdict.ballots.map(ballotItem).join("\n"),
    links.length > 0 ? `**Asked for by:** ${links.join("; ")}` : "",
  ].filter(Boolean);
}

function evidenceItem(evidence: Evidence): string {
  const note = evidence.note ? ` ${prose(evidence.note)}` : "";
  const quote = evidence.quote?.trim() ? `: ${markdownCode(evidence.quote.trim())}` : "";
  return `- ${markdownCode(words.placeOf(evidence, { range: true }))}${note}${quote}`;
}

function ballotItem({ vote, model, seed, counted, reason, cited }: ReportedBallot): string {
  const places = [...new Set(cited.map((evidence) => markdownCode(words.placeOf(evidence))))];
  return `- **${markdownText(vote)}** by ${markdownCode(model)}, ${markdownText(`seed ${seed}`)}` +
    `${counted ? "" : ", advisory"}${places.length > 0 ? `, citing ${places.join(", ")}` : ""}.` +
    (reason ? ` The juror says: ${markdownText(reason)}` : "");
}
