/** A check as people outside it read it: with nothing that is meant for whoever runs reprojury. */
import type { CheckReport, CheckRun, ReportedVerdict } from "../core/model/report.ts";
import type { Warning } from "../core/package/types.ts";
import { type Task, triage } from "./triage.ts";
import { packageLine, paperLine, sourceLine } from "./wording.ts";

/** The warnings without a file that tell of the submission. The others tell of the jury, the store or the options. */
const ON_THE_SUBMISSION =
  /^(?:not-retrieved|links-left|files-\w+|other-revision|stale-copy|pa(?:per|ths)-|waiver-|review-)/;
const FOR_THE_OPERATOR = /(?:^|[ (])--[a-z]|`reprojury /;

export function sendable(run: CheckRun): CheckRun {
  const { warnings, error, verdicts } = run.report;
  const plain = (warning: Warning): Warning => ({ ...warning, message: withoutAdvice(warning.message) });
  const report = {
    ...run.report,
    error: error && plain(error),
    warnings: warnings.filter(({ code, path }) => path !== undefined || ON_THE_SUBMISSION.test(code)).map(plain)
      .filter(({ message }) => message !== ""),
    verdicts: verdicts.map((verdict) => {
      // A headline may end in a reminder to the reviewer, or in a count of what the to-do list has in full.
      const headline = verdict.headline.replace(/; check (?:that|those|the|whether)\b.*| \(and \d+ more\)$/, "");
      if (verdict.outcome !== "undecided") return { ...verdict, headline };
      return {
        ...verdict,
        headline,
        reason: withoutAdvice(verdict.reason),
        suggestion: withoutAdvice(verdict.suggestion ?? ""),
      };
    }),
    reviews: verdicts.flatMap(({ review }) => review ?? []),
    since_last: null,
  };
  return { ...run, report };
}

function withoutAdvice(message: string): string {
  return message.split(/(?<=\.)\s+(?=[A-Z-])/).filter((sentence) => !FOR_THE_OPERATOR.test(sentence)).join(" ");
}

/** What was checked, when, and against what. */
export function subjectOf(report: CheckReport): [name: string, value: string][] {
  const { paper, held_paper, sources, profile, created_at, only, plan } = report;
  const terms = profile.name === "default" ? "what most artifact committees ask for" : profile.description;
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

export const DOUBT_NOTE = '"To confirm" marks what reading the files could not settle.';

/** How the findings came about, which whoever signs the report should say. */
export function methodNote({ verdicts, reproduction, reprojury_version }: CheckReport): string {
  const helped = verdicts.some(({ decided_by }) => decided_by === "jury")
    ? ", with the help of local language models,"
    : "";
  return `The files were read by reprojury ${reprojury_version}${helped} and ${
    reproduction ? `run on ${reproduction.started_at.slice(0, 10)} (record ${reproduction.run_id})` : "not run"
  }.`;
}

/** What to print under a list of like problems, and beside each, so that no fix is spelt out twice but for its names. */
export function fixesOf(kind: readonly Task[]): { shared: string; own: string[] } {
  const forms = kind.map(({ fix, subject }) =>
    (subject ? fix.replaceAll(subject, "…") : fix).split(" ").map((word) => /[/.…]\w|…/.test(word) ? "…" : word).join(
      " ",
    )
  );
  const { fix } = kind[0]!;
  if (kind.every((task) => task.fix === fix)) return { shared: fix, own: [] };
  if (forms.every((form) => form === forms[0])) {
    return { shared: `${fix} Do the same for the other${kind[2] ? "s" : ""}.`, own: [] };
  }
  return { shared: "", own: kind.map(({ fix }, at) => fix && forms[at] === forms[at - 1] ? "Likewise." : fix) };
}

/** Of what the rules are unsure of, the checklist says "probably". These have no answer at all, or a disputed one. */
export function leftOpen(report: CheckReport, details: boolean): ReportedVerdict[] {
  return triage(report).confirm.filter(({ outcome, needs_review }) =>
    details || outcome === "undecided" || needs_review
  );
}
