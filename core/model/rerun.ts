/** A check in the light of a real run of the same files. The check's own bundle never changes. */
import { fitsPattern } from "../package/names.ts";
import type { Finding } from "./finding.ts";
import type { ReportedResult } from "./inventory.ts";
import { type FoundProblem, problemIds } from "./problem.ts";
import type { CheckRun, ReportedVerdict } from "./report.ts";
import type { OutputStatus } from "./outputs.ts";
import type { ReproductionReport, RunStep } from "./reproduction.ts";
import { withVerdicts } from "./review.ts";
import type { ReportedStep } from "./step.ts";

/** `reproduction` in `check --format json`. */
export interface Rerun
  extends
    Pick<ReproductionReport, "run_id" | "started_at" | "seconds" | "outcome" | "as_documented" | "summary" | "paper"> {
  /** Outputs and the paper's numbers, together. */
  compared: { agree: number; differ: number; unclear: number };
}

/** Of a result's files, the first of these that any has is the result's. */
const WORST_FIRST: readonly OutputStatus[] = [
  "differs",
  "not-regenerated",
  "needs-a-look",
  "within-noise",
  "equivalent",
  "identical",
  "new",
];
/** A run that gets past these does not refute them: the library is still undeclared, and the path still the authors'. */
const STILL_TRUE = /^(?:dependency-list|environment-installs|portable-paths)$/;
const ON_RESULTS = "expected-outputs";
const CRITERION_BY_KIND = new Map([
  ["missing-package", "dependency-list"],
  ["dated-versions", "environment-installs"],
  ["machine-path", "portable-paths"],
  ["missing-input", "data-available"],
]);

interface Stop extends Pick<FoundProblem, "kind" | "subject" | "path" | "line" | "step" | "message" | "fix"> {
  criterion: string;
}

export function withRerun(run: CheckRun, reproduction: ReproductionReport): CheckRun {
  const { report } = run;
  const matched = matchSteps(report.steps, reproduction.steps);
  const { first_stop, repairs } = reproduction;
  // From the first repair on, what ran was no longer the package as it is documented.
  const repaired = Math.min(...repairs.map(({ step }) => step ?? 0));
  // Nor was it after a step that a steps file adds.
  const added = reproduction.steps.findIndex((step) => step.source === "file" && !matched.includes(step)) + 1;
  const hasRun = (index: number): boolean => {
    const step = matched[index];
    return step?.status === "ok" && reproduction.steps.indexOf(step) + 1 < Math.min(repaired, added || Infinity);
  };
  const meeting = (id: string): number[] =>
    report.steps.flatMap(({ problems }, at) => problems.includes(id) ? [at] : []);
  const isPassed = ({ id }: FoundProblem): boolean => meeting(id).length > 0 && meeting(id).every(hasRun);

  const placed = (path: string | null): string | null => path && (report.wrappers[0] ?? "") + path;
  const diagnoses = [
    ...first_stop ? [first_stop] : [],
    ...reproduction.steps.map(({ diagnosis }, at) => ({ step: at + 1, diagnosis })),
  ];
  const isDocumented = (step: number | null): boolean => step === null || step < (added || Infinity);
  const stops = [
    ...repairs,
    ...diagnoses.flatMap(({ step, diagnosis }) => {
      const isRepaired = repairs.some((repair) => repair.step === step) && diagnosis === first_stop?.diagnosis;
      return diagnosis?.fault === "package" && !isRepaired ? [{ ...diagnosis, step }] : [];
    }),
  ].filter(({ step }) => isDocumented(step)).map(({ kind, subject, path, line, step, message, fix }): Stop => {
    const index = step === null ? -1 : matched.indexOf(reproduction.steps[step - 1]);
    const given = report.steps[index];
    const wanted = CRITERION_BY_KIND.get(kind) ?? (step === null ? "environment-installs" : "steps-run");
    return {
      criterion: report.verdicts.some(({ criterion }) => criterion === wanted) ? wanted : "steps-run",
      kind,
      subject: subject ?? "",
      path: placed(path) ?? given?.path ?? report.package.main_file,
      line: path ? line : given?.line ?? null,
      step: given ? index + 1 : null,
      message: `stopped a real run: ${
        message.replace(/^(?:It|The|A)\b/, (word) => word.toLowerCase()).replace(/\.$/, "")
      }`,
      fix: fix ?? "",
    };
  }).filter((stop, at, all) => all.findIndex((other) => JSON.stringify(other) === JSON.stringify(stop)) === at);

  // What the user's own steps wrote, or a step that broke off, says nothing against the package.
  const unsound = new Set(
    reproduction.steps.flatMap(({ status, wrote }, at) => status === "ok" && isDocumented(at + 1) ? [] : wrote),
  );
  const sound = {
    outputs: reproduction.outputs.filter(({ path, regenerated_as = path }) => !unsound.has(regenerated_as)),
    claims: added ? [] : reproduction.claims.filter(({ path }) => !unsound.has(path!)),
  };
  const stopsRuns = new Set(run.criteria.filter(({ stops_runs }) => stops_runs).map(({ id }) => id));
  const guesses = run.findings.flatMap(({ criterion, problems = [] }) => stopsRuns.has(criterion) ? problems : []);
  const foreseen = new Map(stops.flatMap((stop) => {
    const guess = guesses.find((guess) => isSame(guess, stop));
    return guess ? [[guess, stop]] : [];
  }));
  const findings = run.findings.map((finding): Finding => {
    const { criterion, problems = [] } = finding;
    if (criterion === ON_RESULTS) return withDifferences(finding, sound, placed);
    if (!stopsRuns.has(criterion)) return finding;
    const kept = problems.flatMap((problem): FoundProblem[] => {
      const stop = foreseen.get(problem);
      if (stop) return [{ ...problem, certain: true, blocks: true, minor: false, step: stop.step ?? problem.step }];
      if (!isPassed(problem)) return [problem];
      return STILL_TRUE.test(criterion) ? [{ ...problem, blocks: false, step: null }] : [];
    });
    const unforeseen = stops.filter((stop) =>
      stop.criterion === criterion && !guesses.some((guess) => isSame(guess, stop))
    );
    const ids = problemIds(criterion, unforeseen.map((stop) => ({ ...stop, path: stop.path!, line: stop.line ?? 0 })));
    const real = unforeseen.map(({ criterion: _, ...stop }, at) => (
      { ...stop, id: ids[at]!, certain: true, blocks: true, minor: false }
    ));
    const isChanged = real.length > 0 || problems.some((problem, at) => problem !== kept[at]);
    return isChanged ? concluded(finding, [...real, ...kept]) : finding;
  });

  const standing = findings.flatMap(({ problems = [] }) => problems);
  const stopped = new Set([...foreseen.keys()].map(({ id }) => id));
  const steps = report.steps.map((step, at): ReportedStep => {
    const { doubt: _, ...rest } = step;
    if (hasRun(at)) return { ...rest, status: "ready", problems: [], ran: "as-documented" };
    const own = standing.filter(({ id, step }) =>
      step === at + 1 && (stopped.has(id) || !guesses.some((guess) => guess.id === id))
    );
    const problems = [...new Set([...own.map(({ id }) => id), ...step.problems])];
    return { ...step, problems, ...matched[at]?.status === "ok" && { ran: "after-repairs" } };
  });
  const verdicts = report.verdicts.map((verdict) => {
    const at = findings.findIndex(({ criterion }) => criterion === verdict.criterion);
    return findings[at] === run.findings[at] ? verdict : redecided(verdict, findings[at]!, report.profile.required);
  });
  const results = report.results.map((result) => ({
    ...result,
    reproduced: statusOf(result, reproduction, report.wrappers),
  }));
  return withVerdicts({
    ...run,
    findings,
    report: { ...report, steps, results, reproduction: outlineOf(reproduction) },
  }, verdicts);
}

/** The run's step for each of the check's. A command that is given twice is matched in turn. */
function matchSteps(steps: readonly ReportedStep[], ran: readonly RunStep[]): (RunStep | undefined)[] {
  const left = new Set(ran);
  return steps.map(({ command, folder, line }) => {
    const found = left.values().find((step) =>
      step.command === command &&
      (step.source === "file" ? step.folder === "." || `/${folder}`.endsWith(`/${step.folder}`) : step.line === line)
    );
    left.delete(found!);
    return found;
  });
}

function isSame(guess: FoundProblem, stop: Stop): boolean {
  return (stop.subject !== "" && guess.subject === stop.subject) ||
    (guess.path === stop.path && guess.line !== null && guess.line === stop.line);
}

/** A result that came out otherwise goes on the to-do list. */
function withDifferences(
  finding: Finding,
  { outputs, claims }: Pick<ReproductionReport, "outputs" | "claims">,
  placed: (path: string | null) => string | null,
): Finding {
  const differences = [
    ...outputs.filter(({ status }) => status === "differs").map(({ path, message }) => ({
      kind: "output-differs",
      subject: path,
      path: placed(path),
      message: `came out differently in a real run${message ? `. ${message.replace(/\.$/, "")}` : ""}`,
      fix:
        "Ship the code and data that made it, or replace it with what the package gives, and correct the paper to match.",
    })),
    ...claims.filter(({ status }) => status === "differs").map(({ text, reported, found, page }) => ({
      kind: "claim-differs",
      subject: `${reported} ${text}`,
      path: null,
      message: `the paper has ${reported}${page ? ` on page ${page}` : ""} ("${text}"), but a real run gave ${found}`,
      fix: "Correct the paper or the package, or say in the README why they differ.",
    })),
  ];
  if (differences.length === 0) return finding;
  const ids = problemIds(ON_RESULTS, differences.map((each) => ({ ...each, path: each.path ?? "", line: 0 })));
  const problems = differences.map((each, at): FoundProblem => (
    { ...each, id: ids[at]!, line: null, step: null, certain: true, blocks: false, minor: false }
  ));
  const { message: headline, fix: suggestion } = problems[0]!;
  const reason = "A real run of these files gave other results.";
  return { ...finding, lean: "fail", settled: true, doubts: [], headline, reason, suggestion, problems };
}

function concluded(finding: Finding, problems: FoundProblem[]): Finding {
  const failing = problems.filter(({ minor }) => !minor);
  const first = failing.find(({ blocks }) => blocks) ?? failing[0];
  const { edit: _, ...rest } = finding;
  if (first) {
    const settled = finding.settled || first.blocks;
    const words = first.blocks ? { headline: first.message, suggestion: first.fix } : {};
    const reason = finding.lean === "fail" ? finding.reason : "A real run of these files stopped.";
    return {
      ...rest,
      ...words,
      lean: "fail",
      settled,
      doubts: settled ? [] : finding.doubts,
      reason,
      blocks: first.blocks,
      problems,
    };
  }
  // A failure that no problem stood for is not the dry run's guess.
  if (!finding.problems!.some(({ minor }) => !minor)) return { ...finding, problems };
  const words = {
    headline: "did not stop a real run",
    reason: "The steps that seemed to be at fault ran as documented.",
  };
  return { ...rest, ...words, lean: "pass", settled: true, doubts: [], suggestion: null, blocks: false, problems };
}

function redecided(verdict: ReportedVerdict, finding: Finding, required: readonly string[]): ReportedVerdict {
  const { lean, settled, doubts, headline, reason, suggestion, blocks } = finding;
  // What the run did not settle stays as the jury left it.
  if (!settled && verdict.decided_by === "jury") return verdict;
  const { edit: _, ...rest } = verdict;
  const severity = blocks && lean === "fail"
    ? "blocker"
    : required.includes(verdict.criterion)
    ? "required"
    : "suggested";
  const stop = finding.problems!.find(({ message }) => message === headline);
  const evidence = stop && verdict.headline !== headline
    ? verdict.evidence.filter(({ path, start_line }) => path === stop.path && start_line === stop.line)
    : verdict.evidence;
  return {
    ...rest,
    outcome: lean,
    decided_by: "rule",
    needs_review: false,
    settled,
    doubts,
    headline,
    reason,
    suggestion,
    severity,
    evidence,
  };
}

function statusOf(
  { files }: ReportedResult,
  { outputs }: ReproductionReport,
  wrappers: readonly string[],
): OutputStatus | null {
  const patterns = files.map((file) => file.slice(wrappers.find((wrapper) => file.startsWith(wrapper))?.length));
  const own = outputs.filter(({ path }) =>
    patterns.some((pattern) => fitsPattern(pattern.startsWith("*/") ? `/${path}` : path, pattern))
  );
  return WORST_FIRST.find((wanted) => own.some(({ status }) => status === wanted)) ?? null;
}

function outlineOf(
  { run_id, started_at, seconds, outcome, as_documented, summary, paper, outputs, claims }: ReproductionReport,
): Rerun {
  const count = (wanted: RegExp): number => [...outputs, ...claims].filter(({ status }) => wanted.test(status)).length;
  const compared = {
    agree: count(/^(?:identical|equivalent|within-noise|matches)$/),
    differ: count(/^differs$/),
    unclear: count(/^needs-a-look$/),
  };
  return { run_id, started_at, seconds, outcome, as_documented, summary, paper, compared };
}
