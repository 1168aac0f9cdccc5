import type { Reading } from "../core/model/reading.ts";
import type { Edit, Evidence } from "../core/model/finding.ts";
import type { Excuse } from "../core/model/plan.ts";
import type { Problem } from "../core/model/problem.ts";
import {
  type CheckReport,
  type CheckRun,
  inDoubt,
  type ReportedBallot,
  type ReportedVerdict,
} from "../core/model/report.ts";
import { doubtOf, type Route, routeOf, type RouteStep } from "../core/model/route.ts";
import { markdownBlock, markdownCode, markdownText, splitAtCode } from "./escape.ts";
import { folded, foldLine, sourceOf } from "./route.ts";
import { byKind, itemNumbers, type Judged, judged, type Task, triage, unreadByReason } from "./triage.ts";
import * as words from "./wording.ts";

/** More than this would push the to-do list out of sight, so the rest follow it. */
const UNREAD_AT_TOP = 10;
const SHOWN_STEPS = 10;
const MAX_COMMAND_LENGTH = 120;

/** A review to paste: the steps and the to-do list, then a table of all verdicts or, with `details`, their evidence and votes. */
export function markdownReport(run: CheckRun, details: boolean): string {
  const { report } = run;
  const { blockers, required, suggested, deposit, confirm, unsure, waived, excused, unjudged } = triage(report);
  let number = 0;
  const tasks = (some: Task[]): string[] => byKind(some).map((kind) => kindItem(kind, `${++number}. `));
  const unread = unreadByReason(report).flat().map(({ path, reason }) => `- ${markdownCode(path)} ${prose(reason)}`);
  const moreUnread = unread.splice(UNREAD_AT_TOP);
  if (moreUnread.length > 0) unread.push(`- ${moreUnread.length} more are listed after the to-do list.`);
  const isInDoubt = [...blockers, ...required, ...suggested, ...deposit].some((task) => task.inDoubt) ||
    [...confirm, ...unsure].some(inDoubt);
  const excuses = (some: readonly Excuse[]): string[] =>
    words.byReason(some).map(([reason, ids]) => `- ${prose(reason)} (${markdownText(ids.join(", "))})`);
  const warnings = words.warningsOf(report).map((warning) => `- ${prose(words.warningLine(warning))}`);
  const route = routeOf(report);
  return [
    `# Replication package check: ${markdownText(report.package.name)}`,
    ...route ? [`**${markdownText(route.sentence)}**`] : [],
    `**${words.toDoLine(report)}** ${words.scoreLine(report)}`,
    markdownText(`${words.packageLine(report)} ${words.methodLine(report)}`),
    ...report.since_last ? [markdownText(words.sinceLine(report.since_last))] : [],
    ...report.error ? [`**Error:** ${prose(report.error.message)}`] : [],
    ...subjectOf(report),
    ...isInDoubt ? [`*To confirm* marks ${words.doubtLine(report)}.`] : [],
    ...section("Steps", route?.steps[0] ? stepTable(route, itemNumbers(report), details) : []),
    ...section(words.UNREAD_TITLE, unread[0] ? [words.UNREAD_NOTE, unread.join("\n")] : []),
    ...section("Blockers", tasks(blockers)),
    ...section(`Required by the ${markdownText(report.profile.name)} profile`, tasks(required)),
    ...section("Suggested", tasks(suggested)),
    ...section("Can wait for the deposit", tasks(deposit)),
    ...section("To confirm", confirm.map((verdict) => `- ${headline(verdict)}`), "\n"),
    ...section(
      "Waived",
      [
        ...waived.map((task) => `- ${problemLine(task)}. ${markdownText(words.waiverLine(task)!)}`),
        ...excused.map((verdict) => `- ${headline(verdict)}. ${markdownText(words.waiverLine(verdict)!)}`),
      ],
      "\n",
    ),
    ...section("Skipped", excuses(report.plan.skipped), "\n"),
    ...section("Not judged", excuses(unjudged), "\n"),
    ...section(`Also ${words.UNREAD_TITLE.toLowerCase()}`, moreUnread, "\n"),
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
  const problems = run.report.problems.filter(({ id, criterion }) => id !== criterion);
  return [...criterionSection(run, item), ...problems.map((problem) => problemItem(problem, "- "))].join("\n\n") + "\n";
}

function stepTable({ steps, inferred }: Route, items: ReadonlyMap<string, number>, details: boolean): string[] {
  const code = (text: string): string => markdownCode(text, { inTable: true });
  const statusOf = (step: RouteStep): string => {
    const { state, problems: [gravest, ...others] } = step;
    if (!gravest) return state === "ready" ? state : `${state}: ${prose(doubtOf(step), { inTable: true })}`;
    return `**${state}**: ${gist(words.problemGist(gravest), { inTable: true })} (item ${items.get(gravest.id)}${
      others.length > 0 ? `, and ${words.plural(others.length, "more problem")}` : ""
    })`;
  };
  const cellsOf = (step: RouteStep): string[] => {
    const command = [...words.oneLine(step.command)];
    const isCut = !details && command.length > MAX_COMMAND_LENGTH;
    return [
      String(step.number),
      code(isCut ? `${command.slice(0, MAX_COMMAND_LENGTH).join("")}…` : command.join("")),
      code(step.folder),
      markdownText(sourceOf(step)),
      statusOf(step),
    ];
  };
  const rows = folded(steps, details ? Infinity : SHOWN_STEPS).flatMap(({ steps, isFolded }) =>
    isFolded ? [["…", `*${foldLine(steps)}*`, "", "", ""]] : steps.map(cellsOf)
  );
  const table = [["Step", "Command", "Folder", "Given in", "Status"], Array(5).fill("---"), ...rows];
  return [...inferred ? [inferred] : [], table.map((cells) => `| ${cells.join(" | ")} |`).join("\n")];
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

/** Code stays code, and nothing else becomes markup. */
function prose(text: string, { inTable = false } = {}): string {
  const parts = splitAtCode(text.replace(/\s+/g, " ").trim());
  return parts.map((part, index) => {
    if (index % 2 === 1) return markdownCode(part, { inTable });
    return part.trim() === "" ? part : part.replace(/\S(?:.*\S)?/, markdownText);
  }).join("");
}

function headline(verdict: ReportedVerdict): string {
  const doubt = verdict.outcome !== "fail" ? ` (${outcomeWord(verdict)})` : inDoubt(verdict) ? " (*to confirm*)" : "";
  return `**${markdownText(verdict.criterion)}**${doubt}: ${gist(words.gistOf(verdict))}`;
}

function gist({ place, text }: { place?: string; text: string }, { inTable = false } = {}): string {
  return (place ? `${markdownCode(place, { inTable })} ` : "") + prose(text, { inTable });
}

function outcomeWord({ outcome }: ReportedVerdict): string {
  return words.OUTCOME_WORDS[outcome];
}

/** Several problems of one kind are one item, with a list under it. A fix that they share is given once. */
function kindItem([first, ...others]: [Task, ...Task[]], marker: string): string {
  if (others.length === 0) return problemItem(first, marker);
  const isShared = others.every(({ fix }) => fix === first.fix);
  const items = [first, ...others].map((task) => problemItem(isShared ? { ...task, fix: "" } : task, "- ", false));
  const title = `**${markdownText(first.criterion)}**: ${others.length + 1} problems. ${
    isShared ? prose(first.fix) : ""
  }`;
  return listItem(marker, title.trimEnd(), [items.join("\n")]);
}

function problemItem(problem: Problem & { inDoubt?: boolean }, marker: string, isAlone = true): string {
  const fix = problem.fix ? [prose(problem.fix)] : [];
  return isAlone
    ? listItem(marker, problemLine(problem), [...editBlock(problem), ...fix])
    : listItem(marker, [`${problemLine(problem, false)}.`, ...fix].join(" "), editBlock(problem));
}

function problemLine(problem: Problem & { inDoubt?: boolean }, isAlone = true): string {
  const { id, criterion, waiver } = problem;
  const marks = [problem.inDoubt && !waiver && "*to confirm*", id !== criterion && markdownCode(id)].filter(Boolean);
  return (isAlone ? `**${markdownText(criterion)}**: ` : "") + gist(words.problemGist(problem)) +
    (marks.length > 0 ? ` (${marks.join(", ")})` : "");
}

function listItem(marker: string, line: string, blocks: string[]): string {
  return [marker + line, ...blocks.map((block) => block.replace(/^(?=.)/gm, " ".repeat(marker.length)))].join("\n\n");
}

function editBlock({ edit }: { edit?: Edit }): string[] {
  const marked = (sign: string, text: string): string => text.trim().replace(/^/gm, `${sign} `);
  return edit ? [markdownBlock(`${marked("-", edit.before)}\n${marked("+", edit.after)}`, "diff")] : [];
}

function verdictTable(run: CheckRun): string[] {
  const rows = judged(run).map(({ verdict }) => {
    const outcome = verdict.outcome === "fail" ? "**fail**" : outcomeWord(verdict);
    const doubt = verdict.waiver ? " (waived)" : inDoubt(verdict) ? " (*to confirm*)" : "";
    return `| ${markdownText(verdict.criterion)} | ${outcome}${doubt} | ${
      gist(words.gistOf(verdict), { inTable: true })
    } |`;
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
    [...verdict.ballots.map(ballotItem), ...words.readingsShown(verdict).map(readingItem)].join("\n"),
    links.length > 0 ? `**Asked for by:** ${links.join("; ")}` : "",
  ].filter(Boolean);
}

function evidenceItem(evidence: Evidence): string {
  const note = evidence.note ? ` ${prose(evidence.note)}` : "";
  const quote = evidence.quote?.trim() ? `: ${markdownCode(evidence.quote.trim())}` : "";
  return `- ${markdownCode(words.placeOf(evidence, { range: true }))}${note}${quote}`;
}

function readingItem(reading: Reading): string {
  const { path, line, text } = reading.passage;
  return `- ${markdownCode(`${path}:${line}`)} ${markdownText(words.readingLine(reading))}: ${markdownCode(text)}`;
}

function ballotItem({ vote, model, seed, counted, reason, cited }: ReportedBallot): string {
  const places = [...new Set(cited.map((evidence) => markdownCode(words.placeOf(evidence))))];
  return `- **${markdownText(vote)}** by ${markdownCode(model)}, ${markdownText(`seed ${seed}`)}` +
    `${counted ? "" : ", advisory"}${places.length > 0 ? `, citing ${places.join(", ")}` : ""}.` +
    (reason ? ` The juror says: ${markdownText(reason)}` : "");
}
