import type { Edit } from "../core/model/finding.ts";
import type { Problem } from "../core/model/problem.ts";
import { type CheckReport, inDoubt, type ReportedVerdict } from "../core/model/report.ts";
import { routeOf } from "../core/model/route.ts";
import { Page, type Screen, shortenStart, type Span, type Style, styled, textWidth } from "./layout.ts";
import { addBadges, addInventory, addNeeds } from "./overview.ts";
import { plainText } from "./phrases.ts";
import { givesResults } from "./summary.ts";
import { addSteps, STATE_STYLES } from "./steps.ts";
import { byKind, itemNumbers, type Task, triage, unreadByReason } from "./triage.ts";
import * as words from "./wording.ts";

const SHOWN_WARNINGS = 3;
const SHOWN_UNREAD = 4;
/** How many problems of one kind are shown. */
const SHOWN_OF_A_KIND = { blocker: 5, required: 3, suggested: 1 };
const MAX_NAMED = 8;
const INDENT = "    ";

interface Options {
  /** The jury has yet to vote. */
  provisional?: boolean;
  /** Every problem in full, with its id. */
  whole?: boolean;
}

/** The steps, and the to-do list: what blocks, what is required, what is suggested, and what a person should confirm. */
export function firstScreen(report: CheckReport, screen: Screen, { provisional, whole = false }: Options = {}): Page {
  const page = addHeading(new Page(screen), report);
  const [route, items] = [routeOf(report), itemNumbers(report, whole)];
  addNeeds(page, report, whole);
  if (route) addSteps(page, route, items, whole);
  if (whole) addInventory(page, report);
  addUnread(page, report, whole);
  const { blockers, required, suggested, deposit, confirm, unsure, waived, excused, unjudged } = triage(report);
  const tasks = [...blockers, ...required, ...suggested, ...deposit];
  const section = (title: string, style: Style, items: readonly unknown[]): void => {
    if (items.length > 0) page.gap().add(styled(style, title));
  };
  let number = 0;
  const addSection = (title: string, style: Style, some: Task[], add = addKind): void => {
    section(title, style, some);
    for (const kind of whole ? some.map((task): [Task] => [task]) : byKind(some)) {
      const lead = [styled(style, String(++number).padStart(2)), doubtMark(kind[0])];
      if (whole) addTask(page, kind[0], lead, kind[0].id);
      else add(page, kind, lead);
    }
  };

  addSection("BLOCKERS", "red", blockers);
  addSection(`REQUIRED${report.profile.name === "default" ? "" : ` by ${report.profile.name}`}`, "yellow", required);
  // With few items there is room to say how to fix each.
  addSection("SUGGESTED", "cyan", suggested, tasks.length - deposit.length <= 3 ? addKind : addKindBriefly);
  if (whole) addSection("CAN WAIT FOR THE DEPOSIT", "cyan", deposit);
  else if (deposit.length > 0) {
    if (suggested.length === 0) page.gap();
    const ids = [...new Set(deposit.map((task) => task.criterion + (task.inDoubt ? "?" : "")))].join(", ");
    page.add(["Can wait until you deposit the package: ", styled("dim", ids)], { lead: suggested[0] ? INDENT : "" });
  }

  section("TO CONFIRM", "bold", [...confirm, ...unsure]);
  for (const verdict of confirm) addVerdict(page, verdict, [styled("yellow", "  ? ")]);
  if (unsure.length > 0) {
    const ids = unsure.map(({ criterion }) => criterion).join(", ");
    page.add([`${confirm[0] ? "Also probably" : "Probably"} fine: `, styled("dim", ids)], {
      lead: styled("yellow", "  ? "),
    });
  }
  section("WAIVED", "bold", [...waived, ...excused]);
  for (const kind of byKind(waived)) {
    if (whole) { for (const task of kind) addBrief(page, words.problemGist(task), ["  - "], task.id, Infinity); }
    else addKindBriefly(page, kind, ["  - "]);
    page.add(words.waiverLine(kind[0])!, { lead: INDENT });
  }
  for (const verdict of excused) {
    addVerdict(page, verdict, ["  - "]);
    page.add(words.waiverLine(verdict)!, { lead: INDENT });
  }
  for (const [title, excuses] of [["SKIPPED", report.plan.skipped], ["NOT JUDGED", unjudged]] as const) {
    if (excuses.length > 0) page.gap().add(styled("bold", title));
    for (const [reason, ids] of words.byReason(excuses)) {
      page.add([
        reason.replace(/\.?$/, ": "),
        styled("dim", ids.length > MAX_NAMED ? `${ids.length} criteria` : ids.join(", ")),
      ], { lead: "  - " });
    }
  }
  const doubt = provisional ? "what the rules leave to the jury" : words.doubtLine(report);
  if (tasks.some((task) => task.inDoubt) || [...confirm, ...unsure].some(inDoubt)) {
    page.gap().add(styled("dim", `? marks ${doubt}.`));
  }
  addBadges(page, report, items);
  return page;
}

export function addHeading(page: Page, report: CheckReport): Page {
  const since = report.since_last ? [words.sinceLine(report.since_last)] : [];
  const { package: { name }, paper, sources, error } = report;
  page.addSentences([[styled("bold", name), `: ${words.packageLine(report)}`], words.methodLine(report)]);
  if (paper) page.add(`${paper.name}, ${words.paperLine(paper)}`, { lead: "Paper: ", maxLines: 1 });
  for (const source of sources.filter(({ status }) => status === "retrieved")) {
    page.add(words.sourceLine(source), { lead: "From: " });
  }
  const route = routeOf(report);
  if (route) page.add(styled(route.state === "ready" ? "bold" : STATE_STYLES[route.state] ?? "bold", route.sentence));
  const results = (report.results[0] || report.reproduction) && !report.only && givesResults(report);
  if (results) page.add(plainText(results.reason).replace("The code was not run. ", ""), { lead: "Results: " });
  page.addSentences([styled("bold", words.toDoLine(report)), words.scoreLine(report), ...since]);
  for (const { summary, reviewer } of report.reviewer_summaries) {
    page.gap().add(styled("bold", `${reviewer ?? "A reviewer"} writes:`));
    for (const line of summary.split("\n")) page.add(line, { lead: "  " });
  }
  for (const [at, line] of error?.message.split("\n").entries() ?? []) {
    (at === 0 ? page.gap() : page).add(line, { lead: at === 0 ? styled("red", "Error: ") : " ".repeat(7) });
  }
  return page;
}

export function addUnread(page: Page, report: CheckReport, whole = false): Page {
  const groups = unreadByReason(report);
  if (groups[0]) page.gap().add([styled("yellow", words.UNREAD_TITLE.toUpperCase()), `  ${words.UNREAD_NOTE}`]);
  const isShort = whole || report.unread.length <= SHOWN_UNREAD + 1;
  const shown = isShort
    ? groups.flat()
    : groups.flatMap((group) => group.length > SHOWN_UNREAD ? [group[0]] : group).slice(0, SHOWN_UNREAD);
  for (const { path, reason } of shown) page.add(placed(path, reason), { lead: "  - " });
  return isShort ? page : page.add(moreLine(report.unread.length - shown.length), { lead: INDENT });
}

/** Warnings about the run itself, such as a missing jury, are never among those left out. */
export function addWarnings(page: Page, report: words.Warned, limit = SHOWN_WARNINGS): Page {
  const warnings = words.warningsOf(report);
  const onFiles = warnings.filter(({ path }) => path !== undefined);
  const shown = [...onFiles.slice(0, limit), ...warnings.filter(({ path }) => path === undefined)];
  if (shown.length > 0) page.gap();
  for (const warning of shown) page.add(words.warningLine(warning), { lead: styled("yellow", "Warning: ") });
  const hidden = warnings.length - shown.length;
  return hidden > 0 ? page.add(`--details lists ${words.plural(hidden, "more warning")}.`) : page;
}

function addKind(page: Page, [first, ...others]: [Task, ...Task[]], lead: Span[]): void {
  addTask(page, first, lead, first.criterion);
  const room = SHOWN_OF_A_KIND[first.severity] - 1;
  const shown = others.length > room + 1 ? others.slice(0, room) : others;
  for (const task of shown) addBrief(page, words.problemGist(task), ["  ", doubtMark(task, "· ")], undefined, 2);
  if (shown !== others) addRest(page, others.slice(room));
}

function addKindBriefly(page: Page, [first, ...others]: [Task, ...Task[]], lead: Span[]): void {
  addBrief(page, words.problemGist(first), lead, first.criterion, 1);
  if (others.length > 0) addRest(page, others);
}

function addRest(page: Page, rest: Task[]): void {
  const names = [...new Set(rest.flatMap(({ subject, path }) => subject || (path ?? [])))].slice(0, 30);
  page.add(moreLine(rest.length, names), { lead: INDENT, maxLines: 2 });
}

function moreLine(count: number, names: string[] = []): Span {
  return styled("dim", `and ${count} more, which --details lists${names[0] ? `: ${names.join(", ")}` : ""}`);
}

function doubtMark(task: Task, otherwise = "  "): Span {
  return task.inDoubt ? styled("yellow", "? ") : otherwise;
}

export function addTask(page: Page, task: Problem, lead: Span[], tag: string): void {
  const { place, text } = words.problemGist(task);
  page.add(placed(place, text), { lead, tag: styled("dim", tag) });
  if (task.edit) addEdit(page, task.edit, INDENT);
  if (task.fix) page.add(words.oneLine(task.fix), { lead: [INDENT, styled("green", "Fix: ")] });
}

function addVerdict(page: Page, verdict: ReportedVerdict, lead: Span[]): void {
  const isUnusual = verdict.outcome !== "pass" || verdict.waiver;
  const tag = verdict.criterion + (isUnusual ? ` (${words.OUTCOME_WORDS[verdict.outcome]})` : "");
  addBrief(page, words.gistOf(verdict), lead, tag, 2);
}

/** Where room is short, the place loses its folders before the text loses its end. */
function addBrief(
  page: Page,
  { place, text }: { place?: string; text: string },
  lead: Span[],
  tag: string | undefined,
  maxLines: number,
): void {
  const { width } = page.screen;
  const spare = maxLines === Infinity ? Infinity : width - textWidth([...lead, `  ${text}  ${tag ?? ""}`]);
  const fileName = place?.replace(/^.*\//s, "…/") ?? "";
  const shown = place && shortenStart(place, Math.max(spare, Math.min(textWidth(fileName), width * 0.35)));
  page.add(placed(shown, text), { lead, tag: tag && styled("dim", tag), maxLines });
}

function placed(place: string | undefined, text: string): Span[] {
  return place ? [styled("bold", place), "  ", text] : [text];
}

/** Long lines lose the start that they share, so that the change itself stays in view. */
export function addEdit(page: Page, edit: Edit, indent: string): void {
  const [before, after] = [[...edit.before.trim()], [...edit.after.trim()]];
  const room = page.screen.width - indent.length - 2;
  const shared = before.findIndex((character, index) => character !== after[index]);
  const overflow = Math.max(before.length, after.length) - room;
  const skipped = Math.min(overflow > 0 ? overflow + 1 : 0, (shared < 0 ? before.length : shared) - 12);
  const shown = (line: string[]): string => skipped > 1 ? "…" + line.slice(skipped).join("") : line.join("");
  page.add(styled("red", shown(before)), { lead: [indent, styled("red", "- ")], maxLines: 1 });
  page.add(styled("green", shown(after)), { lead: [indent, styled("green", "+ ")], maxLines: 1 });
}
