import type { Edit } from "../core/finding.ts";
import { type CheckReport, inDoubt, type ReportedVerdict } from "../core/report.ts";
import { Page, type Screen, shortenStart, type Span, type Style, styled, textWidth } from "./layout.ts";
import { triage } from "./triage.ts";
import * as words from "./wording.ts";

const SHOWN_WARNINGS = 3;
const SHOWN_GIVEAWAYS = 15;
const MOST_NAMED = 8;
const INDENT = "    ";

/** The to-do list: what blocks, what is required, what is suggested, and what a person should confirm. */
export function firstScreen(report: CheckReport, screen: Screen, { provisional = false } = {}): Page {
  const page = addHeading(new Page(screen), report);
  const { blockers, required, suggested, deposit, confirm, unsure, waived, unjudged } = triage(report.verdicts);
  const numbered = [...blockers, ...required, ...suggested];
  const numberOf = (verdict: ReportedVerdict, style: Style | undefined): Span[] => [
    styled(style, String(numbered.indexOf(verdict) + 1).padStart(2)),
    styled("yellow", inDoubt(verdict) ? "? " : "  "),
  ];
  const section = (title: string, style: Style, verdicts: ReportedVerdict[]): ReportedVerdict[] => {
    if (verdicts.length > 0) page.gap().add(styled(style, title));
    return verdicts;
  };

  for (const verdict of section("BLOCKERS", "red", blockers)) addTask(page, verdict, numberOf(verdict, "red"));
  const venue = report.profile.name === "default" ? "" : ` by ${report.profile.name}`;
  for (const verdict of section(`REQUIRED${venue}`, "yellow", required)) {
    addTask(page, verdict, numberOf(verdict, "yellow"));
  }
  // With few items there is room to say how to mend each.
  const addSuggested = numbered.length <= 3 ? addTask : addBrief;
  for (const verdict of section("SUGGESTED", "cyan", suggested)) addSuggested(page, verdict, numberOf(verdict, "cyan"));
  if (deposit.length > 0) {
    if (suggested.length === 0) page.gap();
    const ids = deposit.map((verdict) => verdict.criterion + (inDoubt(verdict) ? "?" : "")).join(", ");
    page.add(["Can wait until you deposit the package: ", styled("dim", ids)], { lead: suggested[0] ? INDENT : "" });
  }

  section("TO CONFIRM", "bold", [...confirm, ...unsure]);
  for (const verdict of confirm) addBrief(page, verdict, [styled("yellow", "  ? ")], 2);
  if (unsure.length > 0) {
    const ids = unsure.map(({ criterion }) => criterion).join(", ");
    page.add([`${confirm[0] ? "Also probably" : "Probably"} fine: `, styled("dim", ids)], {
      lead: styled("yellow", "  ? "),
    });
  }
  for (const verdict of section("WAIVED", "bold", waived)) {
    addBrief(page, verdict, ["  - "], 2);
    page.add(words.waiverLine(verdict)!, { lead: INDENT });
  }
  for (const [title, excuses] of [["SKIPPED", report.plan.skipped], ["NOT JUDGED", unjudged]] as const) {
    if (excuses.length > 0) page.gap().add(styled("bold", title));
    for (const [reason, ids] of words.byReason(excuses)) {
      page.add([
        reason.replace(/\.?$/, ": "),
        styled("dim", ids.length > MOST_NAMED ? `${ids.length} criteria` : ids.join(", ")),
      ], { lead: "  - " });
    }
  }
  const doubt = provisional ? "what the rules leave to the jury" : words.doubtLine(report);
  if ([...numbered, ...deposit, ...confirm, ...unsure].some(inDoubt)) {
    page.gap().add(styled("dim", `? marks ${doubt}.`));
  }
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
  page.addSentences([styled("bold", words.toDoLine(report)), words.scoreLine(report), ...since]);
  for (const [at, line] of error?.message.split("\n").entries() ?? []) {
    (at === 0 ? page.gap() : page).add(line, { lead: at === 0 ? styled("red", "Error: ") : " ".repeat(7) });
  }
  return page;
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

function addTask(page: Page, verdict: ReportedVerdict, lead: Span[]): void {
  const { place, text } = words.gistOf(verdict);
  page.add(placed(place, text), { lead, tag: styled("dim", verdict.criterion), maxLines: 4 });
  // Each of these must go, so the first alone would mislead.
  const others = verdict.criterion === "anonymity" ? verdict.evidence.slice(1) : [];
  for (const evidence of others.slice(0, SHOWN_GIVEAWAYS)) {
    page.add(placed(words.placeOf(evidence), evidence.note ?? ""), { lead: INDENT, maxLines: 1 });
  }
  if (others.length > SHOWN_GIVEAWAYS) {
    page.add(`--details lists ${others.length - SHOWN_GIVEAWAYS} more.`, { lead: INDENT });
  }
  if (verdict.edit) addEdit(page, verdict.edit, INDENT);
  if (!verdict.suggestion) return;
  page.add(words.oneLine(verdict.suggestion), { lead: [INDENT, styled("green", "Fix: ")], maxLines: 5 });
}

/** Where room is short, the place loses its folders before the headline loses its end. */
function addBrief(page: Page, verdict: ReportedVerdict, lead: Span[], maxLines = 1): void {
  const { place, text } = words.gistOf(verdict);
  const unusual = verdict.outcome === "undecided" || verdict.outcome === "not-applicable" || verdict.waiver;
  const tag = verdict.criterion + (unusual ? ` (${words.OUTCOME_WORDS[verdict.outcome]})` : "");
  const { width } = page.screen;
  const spare = width - textWidth([...lead, `  ${text}  ${tag}`]);
  const fileName = place?.replace(/^.*\//s, "…/") ?? "";
  const shown = place && shortenStart(place, Math.max(spare, Math.min(textWidth(fileName), width * 0.35)));
  page.add(placed(shown, text), { lead, tag: styled("dim", tag), maxLines });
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
