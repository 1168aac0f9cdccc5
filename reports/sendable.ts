/** A check as people outside it read it: with nothing that is meant for whoever runs reprojury. */
import type { CheckReport, CheckRun, ReportedVerdict } from "../core/model/report.ts";
import { OTHER_WORDING } from "../core/model/finding.ts";
import type { Problem } from "../core/model/problem.ts";
import type { Warning } from "../core/package/types.ts";
import { type Task, triage } from "./triage.ts";
import { packageLine, paperLine, sourceLine } from "./wording.ts";

/** The warnings without a file that tell of the submission. The others tell of the jury, the store or the options. */
const ON_THE_SUBMISSION =
  /^(?:not-retrieved|links-left|files-\w+|other-revision|stale-copy|pa(?:per|ths)-|waiver-|review-)/;
const FOR_THE_OPERATOR = /(?:^|[ (])--[a-z]|`reprojury /;
/** A headline may end in a reminder to the reviewer, the nearest sentence, or a count of what the to-do list has in full. */
const ASIDE = /; (?:check (?:that|those|the|whether)\b|the nearest is ").*| \(and \d+ more\)$/s;
const LACKS = /^(?:does not|never|\w+ no|there (?:is|are) no) /;

export function sendable(run: CheckRun): CheckRun {
  const { warnings, error, verdicts } = run.report;
  const plain = (warning: Warning): Warning => ({ ...warning, message: withoutAdvice(warning.message) });
  const report = {
    ...run.report,
    error: error && plain(error),
    warnings: warnings.filter(({ code, path }) => path !== undefined || ON_THE_SUBMISSION.test(code)).map(plain)
      .filter(({ message }) => message !== ""),
    verdicts: verdicts.map((verdict) => {
      const headline = verdict.headline.replace(ASIDE, "");
      if (verdict.outcome !== "undecided") return { ...verdict, headline };
      return {
        ...verdict,
        headline,
        reason: withoutAdvice(verdict.reason),
        suggestion: withoutAdvice(verdict.suggestion ?? ""),
      };
    }),
    problems: withOneWeight(run.report.problems).map(plainProblem),
    reviews: verdicts.flatMap(({ review }) => review ?? []),
    since_last: null,
  };
  return { ...run, report };
}

/** Authors make one repair for one cause, so its lesser places are listed with those that are required. */
function withOneWeight(problems: readonly Problem[]): Problem[] {
  const causeOf = ({ kind, subject }: Problem): string =>
    `${kind} ${kind === "machine-path" ? subject.split(/[/\\]+/, 3) : subject}`;
  const required = new Set(
    problems.filter(({ severity, subject, waiver }) => severity === "required" && subject && !waiver).map(causeOf),
  );
  return problems.map((problem) =>
    problem.severity === "suggested" && required.has(causeOf(problem)) ? { ...problem, severity: "required" } : problem
  );
}

/** What a file lacks is at none of its lines, and what the package lacks is in none of its files. */
function plainProblem(problem: Problem): Problem {
  if (problem.id !== problem.criterion) return problem;
  const message = problem.message.replace(ASIDE, "");
  if (!LACKS.test(message)) return { ...problem, message };
  return { ...problem, message, line: null, page: undefined, path: message.startsWith("there ") ? null : problem.path };
}

/** Whether the only doubt is that the docs may say it in other words. One note says so for all such items. */
function isOnlyUnfound({ verdicts }: CheckReport, { id }: Problem): boolean {
  return verdicts.some(({ criterion, doubts, needs_review, unread }) =>
    criterion === id && !needs_review && !unread?.length && doubts?.length === 1 && doubts[0] === OTHER_WORDING
  );
}

/** The tasks as a report to send marks them, and what it says of its marks. */
export function toDoOf(report: CheckReport, details: boolean): { groups: [string, Task[]][]; note: string } {
  const { blockers, required, suggested, deposit } = triage(report);
  const marked = (task: Task): Task => !details && isOnlyUnfound(report, task) ? { ...task, inDoubt: false } : task;
  const all = [...blockers, ...required, ...suggested, ...deposit];
  const note = [
    all.some((task) => task.inDoubt && !marked(task).inDoubt) &&
    "If the docs do give something that is listed as lacking, it was not found: please make it easier to see.",
    all.some((task) => marked(task).inDoubt) && '"To confirm" marks what reading the files could not settle.',
  ];
  const groups = Object.entries({ blockers, required, suggested, deposit });
  return { groups: groups.map(([name, tasks]) => [name, tasks.map(marked)]), note: note.filter(Boolean).join(" ") };
}

function withoutAdvice(message: string): string {
  return message.split(/(?<=\.)\s+(?=[A-Z-])/).filter((sentence) => !FOR_THE_OPERATOR.test(sentence)).join(" ");
}

/** What was checked, when, and against what. */
export function subjectOf(report: CheckReport): [name: string, value: string][] {
  const { paper, held_paper, sources, profile, created_at, only, plan } = report;
  const terms = profile.name === "default"
    ? "what most artifact committees ask for"
    : profile.description.replace(/^The /, "the ");
  return [
    ["Package", packageLine(report).replace(/^./, (first) => first.toUpperCase())],
    ...sources.map((source): [string, string] => ["From", sourceLine(source)]),
    [
      "Paper",
      paper
        ? `${paper.name}, ${paperLine(paper)}`
        : held_paper
        ? `${held_paper} is in the package, and was not assessed.`
        : "",
    ],
    [
      "Checked",
      `${created_at.slice(0, 10)}, against ${terms}${plan.anonymous ? ", for double-blind review" : ""}${
        only ? ", in part only" : ""
      }.`,
    ],
  ].filter((row): row is [string, string] => row[1] !== "");
}

/** How the findings came about, which whoever signs the report should say. */
export function methodNote({ verdicts, reproduction, reprojury_version }: CheckReport): string {
  const helped = verdicts.some(({ decided_by }) => decided_by === "jury")
    ? ", with the help of local language models,"
    : "";
  return `The files were read by reprojury ${reprojury_version}${helped} and ${
    reproduction ? `run on ${reproduction.started_at.slice(0, 10)} (record ${reproduction.run_id})` : "not run"
  }.`;
}

/** Of what the rules are unsure of, the checklist says "probably". These have no answer at all, or a disputed one. */
export function leftOpen(report: CheckReport, details: boolean): ReportedVerdict[] {
  return triage(report).confirm.filter(({ outcome, needs_review }) =>
    details || outcome === "undecided" || needs_review
  );
}
