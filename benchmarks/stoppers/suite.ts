/** Looks for the defects that stopped real readers among the first problems of a check. */
import { join } from "node:path";
import type { Row, SuiteResult, Table } from "../../core/model/bench/result.ts";
import { InputError } from "../../core/system/errors.ts";
import { decodeText } from "../../core/package/decode.ts";
import type { Problem } from "../../core/model/problem.ts";
import { infoOf } from "../../core/sandbox/paths.ts";
import { counted } from "../../criteria/facts/words.ts";
import { rateOf } from "../accuracy/scores.ts";
import type { Corpus, CorpusPackage } from "../loading/corpus.ts";
import { countColumn, rateFigure, textColumns } from "../running/figures.ts";
import { problemLine, problemsIn } from "../running/problems.ts";
import type { Session } from "../running/session.ts";
import { isReported, MAX_LINES_APART, type Report, reportOf } from "./reports.ts";

const FIRST_PROBLEMS = 10;

interface Trial extends Report {
  package: string;
  /** The reported line. */
  text: string;
  problems: Problem[];
  /** Of the first problem that is the reported defect, from 1. */
  rank: number | null;
  /** Null if it was not found, or no commit fixes it. */
  isGone: boolean | null;
}

const isFirst = ({ rank }: Trial): boolean => rank !== null && rank <= FIRST_PROBLEMS;
const isMet = (trial: Trial): boolean => isFirst(trial) && trial.isGone !== false;

export async function measureStoppers(corpus: Corpus, session: Session): Promise<SuiteResult> {
  const reports = corpus.packages.map(reportOf);
  const trials: Trial[] = [];
  for (const [at, pkg] of corpus.packages.entries()) {
    session.progress(`Checking package ${at + 1} of ${corpus.packages.length}`);
    trials.push(await trialOf(pkg, reports[at]!, session));
  }
  const pairs = trials.flatMap((trial) => trials.filter((other) => other !== trial).map((other) => ({ trial, other })));
  const byChance = pairs.filter(({ trial, other }) =>
    other.problems.slice(0, FIRST_PROBLEMS).some((problem) => isReported(problem, trial, trial.text))
  );
  const retested = trials.filter(({ isGone }) => isGone !== null);
  return {
    key: "stoppers",
    title: `Stoppers in ${corpus.name}: ${counted(trials.length, "reported defect")}`,
    figures: [
      rateFigure("met", "Among the first ten, and gone once fixed", rateOf(trials, isMet)),
      rateFigure("first_ten", "Among the first ten problems", rateOf(trials, isFirst)),
      rateFigure("anywhere", "Among all problems", rateOf(trials, ({ rank }) => rank !== null)),
      rateFigure("gone", "Gone at the fixing commit", rateOf(retested, ({ isGone }) => isGone!)),
      {
        ...countColumn("by_chance", "Matched by another package's problems"),
        value: byChance.length,
        detail: `of ${pairs.length} pairs`,
      },
    ],
    tables: corpus.totalsOnly ? [] : [groupedBy("kind", trials), groupedBy("language", trials), ...listed(trials)],
    charts: [],
    notes: [
      "A problem is the reported defect if its kind has the right advice, and it either lies within " +
      `${MAX_LINES_APART} lines of the reported one or is about a name on that line. For a defect of a whole file, ` +
      "the file is enough.",
      "People reported the defects. A model found each line and commit.",
    ],
    inputs: corpus.inputs,
  };
}

async function trialOf(pkg: CorpusPackage, report: Report, session: Session): Promise<Trial> {
  const path = join(await pkg.locate(), report.file);
  if (!infoOf(path)?.isFile) throw new InputError(`${pkg.row!.place}: the package has no such file. Check the row.`);
  const text = decodeText(Deno.readFileSync(path)).split(/\r\n|\r|\n/)[report.line - 1] ?? "";
  const problems = await problemsIn(pkg, session);
  const at = problems.findIndex((problem) => isReported(problem, report, text));
  const later = at >= 0 && report.fixed ? await problemsIn(pkg, session, report.fixed) : undefined;
  const isSame = ({ kind, subject, path }: Problem): boolean =>
    kind === problems[at]!.kind && subject === problems[at]!.subject && path === problems[at]!.path;
  const isGone = later ? !later.some(isSame) : null;
  return { ...report, package: pkg.name, text, problems, rank: at < 0 ? null : at + 1, isGone };
}

function groupedBy(key: "kind" | "language", trials: Trial[]): Table {
  return {
    key,
    title: `By ${key}`,
    columns: [{ key, label: "" }, countColumn("reports", "Reports"), countColumn("met", "Found")],
    rows: [...Map.groupBy(trials, (trial) => trial[key])].map(([name, some]) => (
      { [key]: name, reports: some.length, met: some.filter(isMet).length }
    )),
  };
}

function listed(trials: Trial[]): Table[] {
  const rowOf = ({ package: name, kind, file, line, what, problems, rank, isGone }: Trial): Row => ({
    package: name,
    reported: `${kind} at ${file}:${line}. ${what}`,
    rank,
    gone: isGone,
    problem: rank === null ? "" : problemLine(problems[rank - 1]!),
    outcome: rank === null ? "not found" : `problem ${rank}${isGone === false ? ", and still there once fixed" : ""}`,
  });
  const columns = textColumns({ package: "Package", reported: "Reported", outcome: "Outcome", problem: "Problem" });
  const misses = trials.filter((trial) => !isMet(trial));
  return [
    { key: "misses", title: "Misses", layout: "records", columns, rows: misses.map(rowOf) },
    { key: "reports", title: "All reports", layout: "data", columns, rows: trials.map(rowOf), watch: ["outcome"] },
  ];
}
