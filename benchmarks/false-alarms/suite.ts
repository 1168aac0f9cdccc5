/** Counts the blockers that packages get although a committee ran and badged them. */
import type { Figure, SuiteResult, Table } from "../../core/model/bench/result.ts";
import type { Problem } from "../../core/model/problem.ts";
import { counted } from "../../criteria/facts/words.ts";
import { rateOf } from "../accuracy/scores.ts";
import type { Corpus } from "../loading/corpus.ts";
import { countColumn, rateFigure, textColumns } from "../running/figures.ts";
import { problemLine, problemsIn } from "../running/problems.ts";
import type { Session } from "../running/session.ts";
import type { Judgements } from "./judgements.ts";

interface Blocker {
  package: string;
  problem: Problem;
  judged: "true" | "false" | "unjudged";
  reason: string;
}

/** A criterion that a package is known to fail in a way that stops a step. */
interface KnownFailure {
  package: string;
  criterion: string;
  /** The gravest severity among the criterion's problems. */
  found: string;
}

export async function measureFalseAlarms(
  corpus: Corpus,
  judgements: Judgements,
  session: Session,
): Promise<SuiteResult> {
  const blockers: Blocker[] = [];
  const known: KnownFailure[] = [];
  for (const [at, pkg] of corpus.packages.entries()) {
    session.progress(`Checking package ${at + 1} of ${corpus.packages.length}`);
    const problems = await problemsIn(pkg, session);
    for (const problem of problems.filter(({ severity }) => severity === "blocker")) {
      const judgement = judgements.of(pkg.name, problem.id);
      const judged = judgement ? `${judgement.isTrue}` as const : "unjudged";
      blockers.push({ package: pkg.name, problem, judged, reason: judgement?.reason ?? "" });
    }
    for (const criterion of pkg.row?.cells.known_failures?.match(/[\w-]+/g) ?? []) {
      const severities = problems.filter((problem) => problem.criterion === criterion).map(({ severity }) => severity);
      const found = (["blocker", "required"] as const).find((severity) => severities.includes(severity)) ?? "no";
      known.push({ package: pkg.name, criterion, found });
    }
  }
  const packagesWith = (key: string, label: string, ...kinds: Blocker["judged"][]): Figure => {
    const names = new Set(blockers.filter(({ judged }) => kinds.includes(judged)).map((blocker) => blocker.package));
    const rate = rateOf(corpus.packages.map(({ name }) => ({ package: name })), (row) => names.has(row.package));
    return { ...rateFigure(key, label, rate), better: "lower" };
  };
  const read = blockers.filter(({ judged }) => judged !== "unjudged");
  return {
    key: "false-alarms",
    title: `False alarms on ${corpus.name}: ${counted(corpus.packages.length, "package")}`,
    figures: [
      packagesWith("false", "Packages with a false blocker", "false"),
      packagesWith("false_or_unjudged", "With one that is false or unjudged", "false", "unjudged"),
      { ...packagesWith("blocked", "With any blocker", "true", "false", "unjudged"), better: undefined },
      rateFigure("true", "Judged blockers that are true", rateOf(read, ({ judged }) => judged === "true")),
      { ...countColumn("unjudged", "Unjudged blockers"), better: "lower", value: blockers.length - read.length },
      rateFigure("known_failing", "Known failures that fail", rateOf(known, ({ found }) => found !== "no")),
      rateFigure("known_blocking", "Known failures that block", rateOf(known, ({ found }) => found === "blocker")),
    ],
    tables: corpus.totalsOnly ? [] : tablesOf(blockers, known),
    charts: [],
    notes: [
      "A blocker is true if a documented step towards a result fails as written, or harm is done. One that nobody " +
      "has judged never counts as true.",
      "Committees gave the badges. The judgements and known failures that ship here are model-labelled.",
    ],
    inputs: { ...corpus.inputs, digests: { ...corpus.inputs.digests, judgements: judgements.digest } },
  };
}

function tablesOf(blockers: Blocker[], known: KnownFailure[]): Table[] {
  const rows = blockers.map(({ problem, ...rest }) => ({ ...rest, problem: problem.id, says: problemLine(problem) }));
  const form = {
    columns: textColumns({ package: "Package", problem: "Problem", judged: "Judged", reason: "Why", says: "Says" }),
    identity: ["package", "problem"],
  };
  const doubted = rows.filter(({ judged }) => judged !== "true");
  return [
    { ...form, key: "alarms", title: "Blockers that are false or unjudged", layout: "records", rows: doubted },
    { ...form, key: "blockers", title: "All blockers", layout: "data", rows, watch: ["judged"] },
    {
      key: "known",
      title: "Known failures",
      columns: textColumns({ package: "Package", criterion: "Criterion", found: "Found" }),
      rows: known.map((failure) => ({ ...failure })),
      identity: ["package", "criterion"],
      watch: ["found"],
    },
  ];
}
