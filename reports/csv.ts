import type { Problem } from "../core/model/problem.ts";
import type { CheckReport, CheckRun } from "../core/model/report.ts";
import { csvTable, type CsvValue } from "./escape.ts";
import { plainText } from "./phrases.ts";
import { needsOf } from "./summary.ts";
import { type Judged, judged } from "./triage.ts";
import { placeOf, problemGist, tally, unreadLine, waiverLine } from "./wording.ts";

const COLUMNS: Record<string, (item: Judged, report: CheckReport) => CsvValue> = {
  criterion: ({ criterion }) => criterion.id,
  outcome: ({ verdict }) => verdict.outcome,
  severity: ({ verdict }) => verdict.severity,
  decided_by: ({ verdict }) => verdict.decided_by,
  settled: ({ verdict }) => verdict.settled,
  needs_review: ({ verdict }) => verdict.needs_review,
  can_wait: ({ verdict }) => verdict.can_wait,
  topic: ({ criterion }) => criterion.topic,
  subtopic: ({ criterion }) => criterion.subtopic,
  path: ({ verdict }) => verdict.evidence[0]?.path,
  line: ({ verdict }) => verdict.evidence[0]?.start_line,
  quote: ({ verdict }) => verdict.evidence[0]?.quote,
  headline: ({ verdict }) => verdict.headline,
  reason: ({ verdict }) => verdict.reason,
  suggestion: ({ verdict }) => verdict.suggestion,
  evidence: ({ verdict }) => verdict.evidence.map((evidence) => placeOf(evidence)).join(" | "),
  votes: ({ verdict }) => tally(verdict.ballots.filter(({ counted }) => counted)),
  advisory_votes: ({ verdict }) => tally(verdict.ballots.filter(({ counted }) => !counted)),
  package: (_item, report) => report.package.name,
  run_id: (_item, report) => report.run_id,
  page: ({ verdict }) => verdict.evidence[0]?.page,
  waiver: ({ verdict }) => verdict.waiver?.reason,
  problem_count: ({ verdict }, report) => problemsOn(verdict.criterion, report).length,
  problems: ({ verdict }, report) => problemsOn(verdict.criterion, report).map(problemLine),
  unread: firstRow(({ unread }) => unread.map(unreadLine)),
  skipped: firstRow(({ plan }) => plan.skipped.map(({ criterion, reason }) => `${criterion}: ${reason}`)),
  needs: firstRow((report) => needsOf(report, true).map(([name, found]) => `${name}: ${plainText(found)}`)),
  reproduction: firstRow(({ reproduction }) => reproduction?.outcome),
};

/** What is of the whole check can be long, so only the first row has it. */
function firstRow(column: (report: CheckReport) => CsvValue): (item: Judged, report: CheckReport) => CsvValue {
  return ({ verdict }, report) => verdict === report.verdicts[0] ? column(report) : null;
}

function problemsOn(id: string, { problems }: CheckReport): Problem[] {
  return problems.filter(({ criterion }) => criterion === id);
}

function problemLine(problem: Problem): string {
  const { place, text } = problemGist(problem);
  const { severity, id, fix } = problem;
  return [place, `${text}.`, fix, waiverLine(problem), `(${severity}, ${id})`].filter(Boolean).join(" ");
}

/** One row for each verdict. Each names its package and run, so that the tables of many checks can be joined. */
export function csvReport(run: CheckRun): string {
  const rows = judged(run).map((item) => Object.values(COLUMNS).map((column) => column(item, run.report)));
  return csvTable([Object.keys(COLUMNS), ...rows]);
}
