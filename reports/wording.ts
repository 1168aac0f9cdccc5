import type { Comparison } from "../core/model/comparison.ts";
import type { Evidence, Outcome } from "../core/model/finding.ts";
import type { JuryProgress } from "../core/model/jury.ts";
import { overrules, type Reading } from "../core/model/reading.ts";
import type { Warning } from "../core/package/types.ts";
import { nameOfUnread, type Unread } from "../core/package/unread.ts";
import type { PaperOutline } from "../core/paper/types.ts";
import type { Excuse, PlanOutline } from "../core/model/plan.ts";
import { criterionOf, type Problem } from "../core/model/problem.ts";
import type { CheckReport, ReportedBallot, ReportedSource, ReportedVerdict } from "../core/model/report.ts";
import { type AnyReview, hasNote, isOnVerdict } from "../core/model/review.ts";
import { byKind, type Task, triage } from "./triage.ts";

// The sentences that every format shares. They are plain text: each format escapes them in its own way.

export type Warned = Pick<CheckReport, "warnings"> & Partial<Pick<CheckReport, "error">>;

export const OUTCOME_WORDS: Record<Outcome, string> = {
  "pass": "pass",
  "fail": "fail",
  "not-applicable": "n/a",
  "undecided": "undecided",
};

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${String(count).replace(/\B(?=(?:\d{3}){1,5}$)/g, ",")} ${count === 1 ? noun : nouns}`;
}

/** Joins lines, and leaves the spaces inside each as they are. */
export function oneLine(text: string): string {
  return text.replace(/\s+/g, (space) => space.includes("\n") ? " " : space);
}

export function duration(seconds: number): string {
  if (seconds < 9.95) return `${Math.max(0.1, seconds).toFixed(1)} s`;
  if (seconds < 90) return `${Math.round(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** `src/load.py:9`, as editors and terminals follow it. A PDF's place is its page. */
export function placeOf(
  { path, start_line, end_line, page }: Omit<Evidence, "sha256">,
  { range = false } = {},
): string {
  if (page !== undefined) return `${path}, page ${page}`;
  if (start_line === undefined) return path;
  return `${path}:${start_line}${range && end_line !== undefined && end_line > start_line ? `-${end_line}` : ""}`;
}

/** A verdict in one line: a place, and words that read on from it. What does not apply is better told by why. */
export function gistOf(
  { outcome, evidence: [evidence], headline, reason }: ReportedVerdict,
): { place?: string; text: string } {
  return outcome === "not-applicable" ? { text: reason } : { place: evidence && placeOf(evidence), text: headline };
}

/** As `gistOf`, for a problem. */
export function problemGist({ path, line, page, message }: Problem): { place?: string; text: string } {
  return { place: path === null ? undefined : placeOf({ path, start_line: line ?? undefined, page }), text: message };
}

/** "data.7z is encrypted" */
export function unreadLine({ path, reason }: Unread): string {
  return `${nameOfUnread(path)} ${reason}`;
}

export const READY_NOTE = '"Ready" means only that nothing was found to stop a step.';
export const UNREAD_TITLE = "Not read whole";
export const UNREAD_NOTE = "What they hold could change the findings.";

/** "24 files, Python, ships data." */
export function packageLine({ package: { files }, study, paper, error }: CheckReport): string {
  const hasPackage = files > 0 || !(paper || error);
  const traits = [
    hasPackage ? plural(files, "file") : paper ? "the paper alone" : "no package",
    hasPackage && (study.has_code ? study.languages.slice(0, 3).join(", ") : "no code"),
    study.ships_data && "ships data",
    study.trains_model && "trains a model",
    study.has_participants && "has participants",
    study.prompts_language_model && "prompts a language model",
    study.is_qualitative && "qualitative",
  ];
  return `${traits.filter(Boolean).join(", ")}.`;
}

/** '12 pages, "Snails in tide pools"' */
export function paperLine({ pages, form, title, illegible }: PaperOutline): string {
  const kind = { pdf: "PDF", latex: "LaTeX", markdown: "Markdown", word: "Word" }[form];
  return [
    pages === null ? kind : plural(pages, "page"),
    illegible?.replace("not-english", "not in English"),
    title && `"${title}"`,
  ].filter(Boolean).join(", ");
}

/** "https://github.com/ada/tides at 4f1c9ab0e2d3" */
export function sourceLine(source: ReportedSource): string {
  if (source.status === "failed") return `${source.address}, which could not be retrieved`;
  const { address, revision, files, retrieved_at } = source;
  if (revision) return `${address} at ${revision.replace(/^([\da-f]{12})[\da-f]{28,}$/, "$1")}`;
  return `${address} at ${files.length === 1 ? `sha256:${files[0]!.sha256.slice(0, 12)}` : retrieved_at.slice(0, 10)}`;
}

/** "43 criteria in 15 subtopics, by the default profile. 8 do not apply, and 2 are waived." */
export function planLine(
  { subtopics, not_applicable, waivers, skipped, anonymous }: PlanOutline,
  profile: string,
): string {
  const count = subtopics.flatMap(({ criteria }) => criteria).length;
  const rest = [
    not_applicable.length > 0 && `${not_applicable.length} not applicable`,
    waivers.length > 0 && `${waivers.length} waived`,
    skipped.length > 0 && `${skipped.length} more skipped`,
  ].filter(Boolean).join(", ");
  return `${plural(count, "criterion", "criteria")} in ${
    plural(subtopics.length, "subtopic")
  }, by the ${profile} profile` +
    `${anonymous ? ", for double-blind review" : ""}${rest && `: ${rest}`}.`;
}

export function packLine({ name, reason }: PlanOutline["packs"][number]): string {
  return `The ${name} pack is on, as ${reason}.`;
}

export function byReason(excuses: readonly (Excuse & { problem?: string })[]): [reason: string, ids: string[]][] {
  return [...Map.groupBy(excuses, ({ reason }) => reason)].map((
    [reason, some],
  ) => [reason, some.map(({ criterion, problem }) => problem ?? criterion)]);
}

/** 'Waived in the package: "the data are under NDA"' */
export function waiverLine({ waiver }: Pick<ReportedVerdict, "waiver">): string | undefined {
  return waiver && `Waived ${waiver.by === "package" ? "by the authors" : "for this check"}: "${waiver.reason}"`;
}

/** "Rules only, 0.4 s. Files read, nothing run." */
export function methodLine({ mode, models, seconds, verdicts, only, reproduction }: CheckReport): string {
  const counted = models.some((model) => model.counted);
  const narrowed = only ? ` Limited to ${plural(only.length, "criterion", "criteria")}.` : "";
  const reviewed = verdicts.filter(({ review }) => review).length;
  const jury = `Rules and ${counted ? "a" : "an advisory"} jury (${models.map(({ name }) => name).join(", ")})`;
  return `${mode === "jury" ? jury : "Rules only"}, ${duration(seconds)}. Files read${
    reproduction ? "" : ", nothing run"
  }.${narrowed}${reviewed > 0 ? ` People reviewed ${plural(reviewed, "verdict")}.` : ""}`;
}

/** "2 blockers, 2 more required fixes, 5 suggestions." It counts problems, or with `byItem` the list's numbered items. */
export function toDoLine(report: CheckReport, { byItem = false } = {}): string {
  const { verdicts, plan, unread } = report;
  const { waived, excused, unjudged, ...groups } = triage(report);
  const counted = (tasks: Task[]): unknown[] => byItem ? byKind(tasks) : tasks;
  const [blockers, required, suggested] = [
    counted(groups.blockers),
    counted(groups.required),
    counted(groups.suggested),
  ];
  if (unjudged.length > 0 && unjudged.length === verdicts.length) return "Nothing could be judged.";
  const more = blockers.length > 0 ? "more " : "";
  const grave = [
    blockers.length > 0 && plural(blockers.length, "blocker"),
    required.length > 0 && plural(required.length, `${more}required fix`, `${more}required fixes`),
  ].filter(Boolean);
  const others = [
    suggested.length > 0 && plural(suggested.length, "suggestion"),
    waived.length + excused.length > 0 && `${waived.length + excused.length} waived`,
    plan.skipped.length > 0 && `${plan.skipped.length} skipped`,
    unjudged.length > 0 && `${unjudged.length} not judged`,
  ].filter(Boolean);
  const none = `No blockers or required fixes${
    unjudged.length > 0 ? " so far" : unread.length > 0 ? " in what was read" : ""
  }`;
  return `${[...grave.length > 0 ? grave : [none], ...others].join(", ")}.`;
}

/** "8 of 13 required criteria pass, and 15 of 24 in all." What does not apply is not counted. */
export function scoreLine(report: CheckReport): string {
  const [{ profile }, { unjudged }] = [report, triage(report)];
  const verdicts = report.verdicts.filter((verdict) => !unjudged.includes(verdict));
  if (verdicts.length === 0) return "";
  const required = score(verdicts.filter(({ criterion }) => profile.required.includes(criterion)));
  const all = score(verdicts);
  if (all.applicable === 0) return "None of these criteria applies.";
  if (required.applicable === 0) return `${all.text} criteria pass.`;
  const rest = all.applicable > required.applicable ? `, and ${all.text} in all` : "";
  return `${required.text} required criteria pass${rest}.`;
}

export function summaryOf({ summaries }: CheckReport, topic: string, subtopic?: string): string {
  const whole = summaries.find(({ name }) => name === topic);
  return (subtopic === undefined ? whole : whole?.subtopics.find(({ name }) => name === subtopic))?.summary ?? "";
}

function score(verdicts: readonly ReportedVerdict[]): { applicable: number; text: string } {
  const applicable = verdicts.filter(({ outcome }) => outcome !== "not-applicable").length;
  return { applicable, text: `${verdicts.filter(({ outcome }) => outcome === "pass").length} of ${applicable}` };
}

/** "Since your last check: 2 problems fixed, 1 new (licence)." An old check has only its verdicts to count. */
export function sinceLine({ same_files, fixed, broken, changed, problems }: Comparison): string {
  const fixedCount = problems?.fixed ?? fixed.length;
  const added = problems?.new.map(criterionOf) ?? broken.map(({ criterion }) => criterion);
  const changes = [
    fixedCount > 0 && `${plural(fixedCount, "problem")} fixed`,
    added.length > 0 &&
    `${fixedCount > 0 ? `${added.length} new` : plural(added.length, "new problem")} (${
      [...new Set(added)].join(", ")
    })`,
    changed.length > 0 && `${plural(changed.length, "verdict")} changed${same_files ? "" : " for other reasons"}`,
  ].filter(Boolean);
  if (changes.length === 0) {
    return `Since your last check: ${same_files ? "no file changed" : "nothing fixed, nothing new"}.`;
  }
  return `Since your last check: ${same_files ? "the same files, but " : ""}${changes.join(", ")}.`;
}

/** Who decided, and how firmly. */
export function basisOf(
  verdict: ReportedVerdict,
): string {
  const { outcome, decided_by, settled, doubts = [], ballots, readings, needs_review, review, earlier_review } =
    verdict;
  const overruled = readings?.filter(overrules).length;
  const counted = ballots.filter((ballot) => ballot.counted);
  const advisory = ballots.filter((ballot) => !ballot.counted);
  const byJury = outcome === "undecided" ? "the jury reached no majority" : "decided by the jury";
  const byRule = outcome === "undecided"
    ? "the rules could not decide"
    : settled
    ? "settled by rule"
    : `not settled: the rules' best guess${doubts.length > 0 ? `, as ${doubts.join(", and ")}` : ""}`;
  return [
    { rule: byRule, jury: byJury, reviewer: review && reviewLine(review).replace(/\.$/, "") }[decided_by],
    earlier_review && reviewLine(earlier_review).replace(/\.$/, ""),
    overruled && `the jury overruled the rules on ${plural(overruled, "passage")}`,
    counted.length > 0 && `${decided_by === "rule" ? "unfinished vote" : "votes"}: ${tally(counted)}`,
    advisory.length > 0 && `advisory votes: ${tally(advisory)}`,
    needs_review && !earlier_review && "needs a person's look",
  ].filter(Boolean).join("; ");
}

/** "Changed from fail to pass by Ada on 2026-03-02: INSTALL.pdf gives it." */
export function reviewLine(review: AnyReview): string {
  const { reviewer, created_at, carried, message, reason } = review;
  const act = !isOnVerdict(review)
    ? review.accepted ? "Accepted" : "Refused"
    : review.outcome === review.checked
    ? `Confirmed as ${OUTCOME_WORDS[review.outcome]}`
    : `Changed from ${OUTCOME_WORDS[review.checked]} to ${OUTCOME_WORDS[review.outcome]}`;
  const grade = isOnVerdict(review) && review.severity ? ` (${review.severity})` : "";
  const round = carried ? `, in the earlier run ${carried.run_id}` : "";
  return [
    `${act}${grade} by ${reviewer ?? "a reviewer"} on ${created_at.slice(0, 10)}${round}${
      message ? `: ${message}` : ""
    }`,
    hasNote(review) && `Private note: ${reason}`,
    carried?.changed && `It needs another look, as ${carried.changed}`,
  ].flatMap((sentence) => sentence ? [sentence.replace(/(?<![.?!])$/, ".")] : []).join(" ");
}

/** Those that a language model was asked about. The others are in the JSON. */
export function readingsShown({ readings = [] }: ReportedVerdict): Reading[] {
  return readings.filter(({ ballots }) => ballots.some(({ juror }) => juror === "reader"));
}

/** "run-time? yes (rules no, classifier yes, granite yes)" */
export function readingLine({ question, answer, ballots }: Reading): string {
  const votes = ballots.map(({ juror, model, vote, counted }) =>
    `${juror === "reader" ? model : juror} ${vote}${counted ? "" : " as advice"}`
  );
  return `${question}? ${answer ?? "no majority"} (${votes.join(", ")})`;
}

export function tally(ballots: readonly ReportedBallot[]): string {
  return [...Map.groupBy(ballots, ({ vote }) => vote)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([vote, cast]) => `${cast.length} ${vote}`)
    .join(", ");
}

/** What the mark on a doubtful verdict means in this report. */
export function doubtLine({ mode }: CheckReport): string {
  return mode === "jury"
    ? "what neither the facts nor a united jury settled"
    : "the rules' best guess, as the facts do not settle it and no jury sat";
}

/** The error is among the warnings too, and is shown by itself. */
export function warningsOf({ warnings, error }: Warned): Warning[] {
  return warnings.filter(({ message }) => message !== error?.message);
}

export function warningLine({ path, message }: Warning): string {
  return path && !message.includes(path) ? `${path}: ${message}` : message;
}

export function progressLine({ stage, model, criterion, done, total, secondsLeft }: JuryProgress): string {
  const work = stage === "qualifying"
    ? `Qualifying (once per model): ${done} of ${total}`
    : `Voting: ${done} of at most ${total} ballots`;
  const left = secondsLeft === null
    ? ""
    : `, about ${duration(Math.max(1, Math.ceil(secondsLeft))).replace(".0", "")} left`;
  return `${work}${left}. ${model} on ${criterion}`;
}

export function weightOf({ waiver, can_wait, severity }: ReportedVerdict): string {
  return waiver ? "waived" : can_wait ? "can wait for the deposit" : severity;
}
