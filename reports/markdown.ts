import type { Reading } from "../core/model/reading.ts";
import type { Edit, Evidence } from "../core/model/finding.ts";
import type { Excuse } from "../core/model/plan.ts";
import {
  type CheckReport,
  type CheckRun,
  inDoubt,
  type ReportedBallot,
  type ReportedVerdict,
} from "../core/model/report.ts";
import { doubtOf, type Route, routeOf, type RouteStep, stateWord } from "../core/model/route.ts";
import { markdownBlock, markdownCode, markdownText, splitAtCode } from "./escape.ts";
import { datasetTable, resultTable } from "./inventory.ts";
import { itemOf, type Line } from "./items.ts";
import {
  bracketed,
  gistPhrase,
  itemsNamed,
  type Phrase,
  plainText,
  sentences,
  type Table,
  titleOf,
  titlesOf,
} from "./phrases.ts";
import { leftOpen, methodNote, sendable, subjectOf, toDoOf } from "./sendable.ts";
import { answersOf, badgeTable, needsOf } from "./summary.ts";
import { folded, foldLine, sourceOf } from "./route.ts";
import { byKind, itemNumbers, type Judged, judged, type Task, triage, unreadByReason } from "./triage.ts";
import * as words from "./wording.ts";

/** More than this would push the to-do list out of sight, so the rest follow it. */
const UNREAD_AT_TOP = 10;
const SHOWN_STEPS = 10;
const MAX_COMMAND_LENGTH = 120;
const GROUP_TITLES: Record<string, string> = {
  blockers: "Blockers",
  required: "Required",
  suggested: "Suggested",
  deposit: "Can wait for the deposit",
};

/** A report to send as it is. `details` adds what is for whoever ran the check: evidence, votes, ids and warnings. */
export function markdownReport(whole: CheckRun, details: boolean): string {
  const run = details ? whole : sendable(whole);
  const { report } = run;
  const { waived, excused, unjudged } = triage(report);
  const { groups, note } = toDoOf(report, details);
  let number = 0;
  const toDo = groups.flatMap(([name, some]) =>
    some[0]
      ? [`### ${GROUP_TITLES[name]}`, ...byKind(some).map((kind) => kindItem(kind, `${++number}. `, details))]
      : []
  );
  if (note) toDo.unshift(note);
  const unread = unreadByReason(report).flat().map(({ path, reason }) => `- ${markdownCode(path)} ${prose(reason)}`);
  const moreUnread = unread.splice(UNREAD_AT_TOP);
  if (moreUnread.length > 0) unread.push(`- ${moreUnread.length} more are listed after the to-do list.`);
  const excuses = (some: readonly Excuse[]): string[] =>
    words.byReason(some).map(([reason, ids]) => `- ${prose(reason)} (${markdownText(titlesOf(ids))})`);
  const named = ([name, value]: [string, Phrase]): string => `- **${markdownText(name)}:** ${phrase(value)}`;
  const route = routeOf(report);
  return [
    `# Reproducibility report: ${markdownText(report.package.name)}`,
    subjectOf(report).map(([name, value]) => `- **${name}:** ${markdownText(value)}`).join("\n"),
    ...report.error ? [`**Error:** ${prose(report.error.message)}`] : [],
    "## Summary",
    ...report.reviewer_summaries.flatMap(({ summary, reviewer, created_at }) => [
      ...summary.split("\n\n").map(ownParagraph),
      `*${markdownText(`${reviewer ?? "The reviewer"}, ${created_at.slice(0, 10)}`)}*`,
    ]),
    ...answersOf(run).map(({ question, verdict, reason }) => `**${question} ${verdict}.** ${phrase(reason)}`.trimEnd()),
    `**To do:** ${words.toDoLine(report, { byItem: true })} ${words.scoreLine(report)}`.trimEnd(),
    ...report.since_last ? [markdownText(words.sinceLine(report.since_last))] : [],
    ...section("Badges", table(badgeTable(report))),
    ...section("What a reviewer will need", needsOf(report).map(named), "\n"),
    ...section("Steps", route?.steps[0] ? table(stepTable(route, itemNumbers(report), details)) : []),
    ...section("Tables and figures", table(resultTable(report))),
    ...section("Data", table(datasetTable(report))),
    ...section(words.UNREAD_TITLE, unread[0] ? [words.UNREAD_NOTE, unread.join("\n")] : []),
    ...section("To do", toDo),
    ...section("To confirm", leftOpen(report, details).map((verdict) => `- ${headline(verdict)}`), "\n"),
    ...section(
      "Reviewers' decisions",
      report.reviews.map((review) => named([titleOf(review.criterion), [words.reviewLine(review)]])),
      "\n",
    ),
    ...section(
      "Waived",
      [
        ...waived.map((task) =>
          `- ${titled(task.criterion)} ${lineText({ ...itemOf([task]).lines[0], inDoubt: false }, details)}. ${
            markdownText(words.waiverLine(task)!)
          }`
        ),
        ...excused.map((verdict) => `- ${headline(verdict)}. ${markdownText(words.waiverLine(verdict)!)}`),
      ],
      "\n",
    ),
    ...section("Skipped", excuses(report.plan.skipped), "\n"),
    ...section("Not judged", excuses(unjudged), "\n"),
    ...section(`Also ${words.UNREAD_TITLE.toLowerCase()}`, moreUnread, "\n"),
    ...section("Notes", words.warningsOf(report).map((warning) => `- ${prose(words.warningLine(warning))}`), "\n"),
    ...details ? [...section("Plan", planOf(report)), ...topics(run)] : section("Checklist", checklist(run)),
    "---",
    `${markdownText(methodNote(report))} Package ${markdownCode(report.package.digest)}. ` +
    `Evidence ${markdownCode(report.bundle.digest)}${report.bundle.stored ? "" : " (not stored)"}.` +
    (details ? ` Criteria ${markdownCode(report.criteria_version)}. Trace ${markdownCode(report.trace_id)}.` : ""),
  ].join("\n\n") + "\n";
}

export function markdownCriterion(run: CheckRun, item: Judged): string {
  const problems = run.report.problems.filter(({ id, criterion }) => id !== criterion);
  return [
    ...criterionSection(run, item),
    ...problems.map((problem) =>
      lineItem({ ...itemOf([{ ...problem, inDoubt: false }]).lines[0], fix: problem.fix }, true)
    ),
  ].join("\n\n") + "\n";
}

/** A reviewer's lists stay lists. Nothing else becomes markup, as a summary may come with an imported check. */
function ownParagraph(text: string): string {
  return text.split("\n").map((line) => {
    const marker = /^(?:[-*]|\d{1,2}\.) /.exec(line)?.[0] ?? "";
    return marker + prose(line.slice(marker.length));
  }).join("\n");
}

function stepTable({ steps, inferred }: Route, items: ReadonlyMap<string, number>, details: boolean): Table {
  const [told, doubted] = [new Set<string>(), new Map<string, number>()];
  const statusOf = (step: RouteStep): Phrase => {
    const { state, ran, problems: [gravest] } = step;
    if (!gravest && (state === "ready" || ran)) return [stateWord(step)];
    if (!gravest) {
      const same = doubted.getOrInsert(doubtOf(step), step.number);
      return [same === step.number ? `not known, as it ${doubtOf(step)}` : `not known, as for step ${same}`];
    }
    const see = itemsNamed(step.problems.map(({ id }) => items.get(id)));
    const cause = `${items.get(gravest.id)} ${gravest.kind === "machine-path" || gravest.subject}`;
    const gist = told.has(cause) ? [] : [": ", ...gistPhrase(words.problemGist(gravest))];
    told.add(cause);
    return [{ strong: stateWord(step) }, ...gist, ...bracketed(see)];
  };
  const cellsOf = (step: RouteStep): Phrase[] => {
    const command = [...words.oneLine(step.command)];
    const isCut = !details && command.length > MAX_COMMAND_LENGTH;
    return [
      [String(step.number)],
      [
        { code: isCut ? `${command.slice(0, MAX_COMMAND_LENGTH).join("")}…` : command.join("") },
        ...step.folder === "." ? [] : [" in ", { code: `${step.folder}/` }],
      ],
      [sourceOf(step)],
      statusOf(step),
    ];
  };
  const rows = folded(steps, details ? Infinity : SHOWN_STEPS).flatMap(({ steps, isFolded }) =>
    isFolded ? [[["…"], [foldLine(steps)], [], []]] : steps.map(cellsOf)
  );
  const ready = steps.some((step) => stateWord(step) === "ready") && words.READY_NOTE;
  return { head: ["Step", "Command", "Given in", "Status"], rows, note: plainText(sentences(inferred, ready)) };
}

function table({ head, rows, note }: Table): string[] {
  const lines = [head, head.map(() => "---"), ...rows.map((row) => row.map((cell) => phrase(cell, { inTable: true })))];
  return rows[0] ? [...note ? [note] : [], lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")] : [];
}

function phrase(parts: Phrase, options: { inTable?: boolean } = {}): string {
  return parts.map((part) => {
    if (typeof part === "string") {
      return part.trim() === "" ? part : part.replace(/\S(?:.*\S)?/s, (text) => prose(text, options));
    }
    if ("code" in part) return markdownCode(part.code, options);
    return "strong" in part ? `**${markdownText(part.strong)}**` : part.item;
  }).join("");
}

function planOf(report: CheckReport): string[] {
  const { plan, profile, summaries } = report;
  const packs = plan.packs.map((pack) => ` ${words.packLine(pack)}`).join("");
  const feedback = plan.feedback.length > 0 ? ` Feedback: "${plan.feedback.join("; ")}".` : "";
  return [
    markdownText(`${plan.study_type}. ${words.planLine(plan, profile.name)}${packs}${feedback}`),
    markdownText(words.methodLine(report)),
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

function titled(criterion: string): string {
  return `**${markdownText(titleOf(criterion))}:**`;
}

function headline(verdict: ReportedVerdict): string {
  return `${titled(verdict.criterion)} ${standing(verdict)}. ${phrase(gistPhrase(words.gistOf(verdict)))}`;
}

function outcomeWord({ outcome }: ReportedVerdict): string {
  return words.OUTCOME_WORDS[outcome];
}

function standing(verdict: ReportedVerdict): string {
  const { outcome, waiver } = verdict;
  const word =
    { "pass": "met", "fail": "not met", "not-applicable": "not applicable", "undecided": "undecided" }[outcome];
  return waiver ? `${word}, but waived` : inDoubt(verdict) && outcome !== "undecided" ? `probably ${word}` : word;
}

/** Several problems of one kind are one item. A fix that they share is given once. */
function kindItem(kind: [Task, ...Task[]], marker: string, details: boolean): string {
  const title = titled(kind[0].criterion);
  const { lines: [first, ...others], fix } = itemOf(kind, details);
  if (!others[0]) return listItem(marker, `${title} ${lineText(first, details)}.`, [...editBlock(first), prose(fix)]);
  const list = [first, ...others].map((line) => lineItem(line, details)).join("\n");
  return listItem(marker, `${title} ${kind.length} problems.`, [list, prose(fix)]);
}

function lineItem(line: Line, withId: boolean): string {
  return listItem("- ", `${lineText(line, withId)}. ${prose(line.fix)}`.trimEnd(), editBlock(line));
}

function lineText({ text, inDoubt, id }: Line, withId: boolean): string {
  const marks = [inDoubt && "*to confirm*", withId && id && markdownCode(id)].filter(Boolean);
  return phrase(text) + (marks.length > 0 ? ` (${marks.join(", ")})` : "");
}

function listItem(marker: string, line: string, blocks: string[]): string {
  return [marker + line, ...blocks.filter(Boolean).map((block) => block.replace(/^(?=.)/gm, " ".repeat(marker.length)))]
    .join("\n\n");
}

function editBlock({ edit }: { edit?: Edit }): string[] {
  const marked = (sign: string, text: string): string => text.trim().replace(/^/gm, `${sign} `);
  return edit ? [markdownBlock(`${marked("-", edit.before)}\n${marked("+", edit.after)}`, "diff")] : [];
}

function checklist(run: CheckRun): string[] {
  const [{ unjudged }, items] = [triage(run.report), itemNumbers(run.report)];
  const itemsOn = (verdict: ReportedVerdict): Phrase =>
    itemsNamed(
      run.report.problems.filter(({ criterion }) => criterion === verdict.criterion).map(({ id }) => items.get(id)),
    );
  const { inapplicable = [], judging = [] } = Object.groupBy(
    judged(run).map(({ verdict }) => verdict).filter((verdict) => !unjudged.includes(verdict)),
    ({ outcome }) => outcome === "not-applicable" ? "inapplicable" : "judging",
  );
  const findingOf = (verdict: ReportedVerdict): Phrase => {
    const { outcome } = verdict;
    if (outcome === "fail" && itemsOn(verdict)[0]) return ["See ", ...itemsOn(verdict)];
    const gist = words.gistOf(verdict);
    // A signer does not vouch for the rules' guess at what a passage means.
    return outcome === "pass" && inDoubt(verdict) && gist.place ? ["See ", { code: gist.place }] : gistPhrase(gist);
  };
  const rows = judging.map((verdict): Phrase[] => [
    [titleOf(verdict.criterion)],
    [verdict.outcome === "fail" ? { strong: standing(verdict) } : standing(verdict)],
    findingOf(verdict),
  ]);
  const others = titlesOf(inapplicable.map(({ criterion }) => criterion));
  return [
    ...table({ head: ["Point", "Outcome", "Finding"], rows }),
    ...inapplicable[0] ? [`Not seen to apply: ${markdownText(others)}.`] : [],
  ];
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
