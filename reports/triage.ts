import type { Criterion } from "../core/model/criterion.ts";
import { nameOfUnread, type Unread } from "../core/package/unread.ts";
import type { Problem } from "../core/model/problem.ts";
import { type CheckReport, type CheckRun, inDoubt, type ReportedVerdict, SEVERITIES } from "../core/model/report.ts";
import { listOf } from "../core/system/words.ts";

/** A problem on the to-do list. */
export interface Task extends Problem {
  /** A person should confirm it. */
  inDoubt: boolean;
  /** For a path on the authors' machine: the files that are read there, and are not in the package. */
  lacks?: string[];
}

/** What a report asks of its reader. Problems keep their ranked order, and nothing is in two groups. */
export interface Triage {
  blockers: Task[];
  required: Task[];
  suggested: Task[];
  /** What can wait for the deposit. */
  deposit: Task[];
  waived: Task[];
  /** Verdicts that are waived and have no problem. A reviewer must still see each waiver. */
  excused: ReportedVerdict[];
  /** Not failed, but undecided, disputed, or required and in doubt. */
  confirm: ReportedVerdict[];
  /** Not failed and in doubt, where little hangs on it. */
  unsure: ReportedVerdict[];
  /** What they are judged on could not be read or reached. */
  unjudged: ReportedVerdict[];
}

export function triage({ verdicts, problems }: Pick<CheckReport, "verdicts" | "problems">): Triage {
  const groups: Triage = {
    blockers: [],
    required: [],
    suggested: [],
    deposit: [],
    waived: [],
    excused: [],
    confirm: [],
    unsure: [],
    unjudged: [],
  };
  const verdictOn = new Map(verdicts.map((verdict) => [verdict.criterion, verdict]));
  for (const problem of merged(problems)) {
    const verdict = verdictOn.get(problem.criterion)!;
    const { id, criterion, severity, waiver, certain } = problem;
    const group = waiver ? "waived" : severity === "blocker" ? "blockers" : verdict.can_wait ? "deposit" : severity;
    // A jury votes on a criterion, and not on each of its problems.
    groups[group].push({ ...problem, inDoubt: id === criterion ? inDoubt(verdict) : verdict.needs_review || !certain });
  }
  for (const verdict of verdicts) {
    const { criterion, outcome, severity, needs_review } = verdict;
    if (verdict.waiver) {
      if (!groups.waived.some((task) => task.criterion === criterion)) groups.excused.push(verdict);
    } else if (isUnjudged(verdict)) groups.unjudged.push(verdict);
    else if (outcome !== "fail" && inDoubt(verdict)) {
      // The doubt about a pass is most often its minor problems, which are listed already.
      if (outcome === "pass" && !needs_review && problems.some((each) => each.criterion === criterion)) continue;
      groups[outcome === "undecided" || needs_review || severity === "required" ? "confirm" : "unsure"].push(verdict);
    }
  }
  return groups;
}

/** A path on the authors' machine, and the files that are not found there, are one thing to fix. */
function merged(problems: readonly Problem[]): Omit<Task, "inDoubt">[] {
  const ids = new Set(problems.map(({ id }) => id));
  const wholes = Map.groupBy(problems, ({ id, part_of }) => part_of && ids.has(part_of) ? part_of : id);
  return [...wholes].map(([id, all]) => {
    const whole = all.find((problem) => problem.id === id)!;
    const files = [...new Set(all.flatMap((part) => part === whole ? [] : [part.subject]))];
    if (files.length === 0) return whole;
    const it = files[1] ? "them" : "it";
    return {
      ...whole,
      lacks: files,
      severity: SEVERITIES.find((grave) => all.some(({ severity }) => severity === grave))!,
      message: `${whole.message}, and the package lacks ${
        listOf(files.map((file) => file === whole.subject ? "the file" : file), Infinity)
      }`,
      fix: `${whole.fix} Add the file${
        files[1] ? "s" : ""
      }, or say in the README where to get ${it} and where to put ${it}.`,
    };
  });
}

/** Problems of one kind, together where the first of them is ranked. */
export function byKind(tasks: readonly Task[]): [Task, ...Task[]][] {
  const keyOf = ({ criterion, kind, waiver }: Task): string => `${criterion} ${kind} ${waiver?.reason}`;
  return [...Map.groupBy(tasks, keyOf).values()] as [Task, ...Task[]][];
}

/** Each problem's number on the to-do list, by its id. A kind shares one, unless `eachAlone`. */
export function itemNumbers(report: CheckReport, eachAlone = false): Map<string, number> {
  const { blockers, required, suggested, deposit } = triage(report);
  const items = [blockers, required, suggested, deposit].flatMap((tasks) =>
    eachAlone ? tasks.map((task) => [task]) : byKind(tasks)
  );
  const numbers = new Map(items.flatMap((tasks, index) => tasks.map(({ id }) => [id, index + 1])));
  for (const { id, part_of } of report.problems) if (numbers.has(part_of!)) numbers.set(id, numbers.get(part_of!)!);
  return numbers;
}

/** What was not read, by its reason. A lone archive comes before the hundreds of files that one limit cut off. */
export function unreadByReason({ unread }: Pick<CheckReport, "unread">): [Unread, ...Unread[]][] {
  const named = unread.map((file) => ({ ...file, path: nameOfUnread(file.path) }));
  const groups = [...Map.groupBy(named, ({ reason }) => reason).values()] as [Unread, ...Unread[]][];
  return groups.sort((a, b) => a.length - b.length);
}

/** Older bundles call these settled, and list no doubts. */
function isUnjudged({ outcome, settled, doubts, evidence }: ReportedVerdict): boolean {
  return outcome === "undecided" && (doubts ? doubts.length === 0 : settled && evidence.length === 0);
}

export interface Judged {
  criterion: Criterion;
  verdict: ReportedVerdict;
}

export function judged({ report, criteria }: CheckRun): Judged[] {
  return report.verdicts.flatMap((verdict) => {
    const criterion = criteria.find(({ id }) => id === verdict.criterion);
    return criterion ? [{ criterion, verdict }] : [];
  });
}

/** The run with one criterion alone, or all of it. */
export function narrowedTo(only: string | undefined, run: CheckRun): CheckRun {
  const isKept = ({ criterion }: { criterion: string }): boolean => criterion === (only ?? criterion);
  const { verdicts, problems } = run.report;
  return { ...run, report: { ...run.report, verdicts: verdicts.filter(isKept), problems: problems.filter(isKept) } };
}
