/** The opening of a report: the three questions that a reviewer asks, what a run takes, and the badges. */
import type { Criterion } from "../core/model/criterion.ts";
import type { Need } from "../core/model/needs.ts";
import type { Problem } from "../core/model/problem.ts";
import type { CheckReport, CheckRun, ReportedVerdict } from "../core/model/report.ts";
import { routeOf } from "../core/model/route.ts";
import { listOf } from "../core/system/words.ts";
import { bracketed, itemsNamed, listed, type Phrase, sentences, type Table, titlesOf } from "./phrases.ts";
import { itemNumbers, judged, type Task, triage } from "./triage.ts";
import { duration, placeOf, plural, problemGist } from "./wording.ts";

export interface Answer {
  question: string;
  /** A word or two. */
  verdict: string;
  tone: "pass" | "fail" | "undecided" | "open";
  reason: Phrase;
}

const MAX_NAMED = 6;

/** Each is left out where the check has nothing to say on it. */
export function answersOf(run: CheckRun): Answer[] {
  const { report } = run;
  const items = itemNumbers(report);
  const owed = report.problems.filter(({ waiver, severity }) => !waiver && severity !== "suggested");
  const itemsOn = (criteria: readonly string[], among = report.problems): Phrase =>
    itemsNamed(among.filter(({ criterion }) => criteria.includes(criterion)).map(({ id }) => items.get(id)));
  const decided = (test: (criterion: Criterion) => unknown): ReportedVerdict[] =>
    judged(run).filter(({ criterion, verdict: { outcome } }) => test(criterion) && /^(?:pass|fail)$/.test(outcome))
      .map(({ verdict }) => verdict);
  const score = (question: string, verdicts: ReportedVerdict[]): Answer | undefined => {
    const failing = verdicts.filter(({ outcome, waiver }) => outcome === "fail" && !waiver);
    const [musts, mays] = [false, true].map((isOptional) =>
      failing.filter(({ severity }) => (severity === "suggested") === isOptional).map(({ criterion }) => criterion)
    ) as [string[], string[]];
    const met = verdicts.filter(({ outcome }) => outcome === "pass").length;
    if (verdicts.length === 0 || report.only) return undefined;
    const [verdict, tone]: [string, Answer["tone"]] = met * 2 < verdicts.length
      ? ["Not enough", "fail"]
      : musts[0]
      ? ["In part", "undecided"]
      : [mays[0] ? "Mostly" : "Yes", "pass"];
    const reason = sentences(
      `It meets ${met} of ${plural(verdicts.length, "point")}.`,
      musts[0] && [`Must be added or improved: ${titlesOf(musts)}`, ...bracketed(itemsOn(musts, owed)), "."],
      mays[0] && `Would help: ${titlesOf(mays)}.`,
    );
    return { question, verdict, tone, reason };
  };
  const harmful = decided(({ harmful }) => harmful).filter(({ outcome, waiver }) => outcome === "fail" && !waiver);
  const ids = harmful.map(({ criterion }) => criterion);
  const isHarmful = harmful.some(({ severity }) => severity === "blocker");
  const differing = new Set(owed.filter(({ kind }) => kind.endsWith("-differs")).map(({ criterion }) => criterion));
  const onRuns = run.criteria.filter(({ stops_runs }) => stops_runs).map(({ id }) => id);
  return [
    willItRun(report, items, owed.filter(({ criterion }) => onRuns.includes(criterion))),
    givesResults(report),
    score(
      "Is it documented?",
      decided(({ id, scope, stops_runs, harmful }) =>
        scope !== "paper" && !stops_runs && !harmful && !differing.has(id)
      ),
    ),
    score("Does the paper say enough to repeat the study?", decided(({ scope }) => scope === "paper")),
    ids[0] && {
      question: "Can it be published as it is?",
      verdict: isHarmful ? "No" : "Perhaps not",
      tone: isHarmful ? "fail" : "undecided",
      reason: [`It ${isHarmful ? "holds" : "may hold"} ${titlesOf(ids)}`, ...bracketed(itemsOn(ids)), "."],
    } satisfies Answer,
  ].flatMap((answer) => answer || []);
}

function willItRun(report: CheckReport, items: ReadonlyMap<string, number>, owed: Problem[]): Answer | undefined {
  const question = "Will it run?";
  const route = routeOf(report);
  if (!route) {
    const isEmpty = report.package.files > 0 && !report.study.has_code;
    return isEmpty ? { question, verdict: "There is no code to run", tone: "open", reason: [] } : undefined;
  }
  const first = route.steps.find(({ state }) => state === route.state)?.problems[0];
  const { blockers, required, suggested } = triage(report);
  const task = first && [...blockers, ...required, ...suggested].find(({ id }) => id === (first.part_of ?? first.id));
  const causeOf = (task: Task): Phrase => {
    const { place, text } = problemGist(task);
    return [...place ? [{ code: place }, " "] : ["There, "], text, ...bracketed(itemsNamed([items.get(task.id)])), "."];
  };
  const ran = report.reproduction?.outcome === "not-attempted" ? undefined : report.reproduction;
  const lacks = (wanted: string): boolean => !ran && report.datasets.some(({ status }) => status === wanted);
  const others = itemsNamed(owed.map(({ id }) => items.get(id)).filter((item) => item !== items.get(task?.id ?? "")));
  const hasMore = others.length > 0;
  const [verdict, tone]: [string, Answer["tone"]] = route.state === "stops"
    ? [ran && ran.outcome !== "stopped" ? "Only after repairs" : "Not as it is", "fail"]
    : ran && route.state === "ready"
    ? ["Yes", "pass"]
    : route.state === "may stop" || hasMore
    ? ["Perhaps not", "undecided"]
    : route.state === "ready"
    ? ["Probably", "pass"]
    : ["Not known", "open"];
  const reason = sentences(
    route.sentence,
    task && causeOf(task),
    hasMore && [task ? "See also " : route.state === "ready" ? "But see " : "See ", ...others, "."],
    lacks("restricted") || (lacks("missing") && report.needs.restricted_data[0])
      ? "Some of the data that it needs are not public."
      : lacks("linked") && "Data must be downloaded first.",
  );
  return { question, verdict, tone, reason };
}

export function givesResults({ results, reproduction, paper, study }: CheckReport): Answer | undefined {
  const question = "Does it give the paper's results?";
  if (!study.has_code) return undefined;
  const named = (some: typeof results): string => listOf(some.map(({ label }) => label), MAX_NAMED);
  const numbered = results.filter(({ numbered }) => numbered);
  const { made = [], unmade = [] } = Object.groupBy(numbered, ({ script, step }) => script || step ? "made" : "unmade");
  const loose = results.length - numbered.length;
  const all = `${plural(numbered.length, "numbered result")} that the ${paper ? "paper or the " : ""}package names`;
  const found = sentences(
    made[0] && `Code was found for ${unmade[0] ? `${made.length} of ` : ""}the ${all.replace(/^1 /, "one ")}.`,
    unmade[0] && `${loose > 0 ? "Nothing says which code makes" : "No code was found for"} ${named(unmade)}.`,
    loose > 0 &&
      `The code writes ${
        plural(loose, `${made[0] ? "more " : ""}table or figure`, `${made[0] ? "more " : ""}tables and figures`)
      } without saying where ${loose > 1 ? "they are" : "it is"} in the paper.`,
    results.length === 0 && "Nothing was found that ties the code to a table or figure.",
  );
  if (!reproduction || reproduction.outcome === "not-attempted") {
    const why = reproduction ? "A run was tried, but could not be made here." : "The code was not run.";
    return { question, verdict: "Not tested", tone: "open", reason: sentences(why, found) };
  }
  const { outcome, compared: { agree, differ, unclear } } = reproduction;
  const absent = results.filter(({ reproduced }) => reproduced === "not-regenerated");
  const differing = results.filter(({ reproduced }) => reproduced === "differs");
  const [verdict, tone]: [string, Answer["tone"]] = differ > 0
    ? [agree > 0 ? "Not all of them" : "No", "fail"]
    : outcome === "reproduced"
    ? [reproduction.paper ? "Yes, as far as they were compared" : "It gives the results that it ships", "pass"]
    : [agree > 0 ? "In part" : "Not known", "undecided"];
  const counts = [
    `${agree} agreed`,
    differ > 0 && `${differ} differed`,
    unclear > 0 && `${unclear} could not be judged`,
  ];
  const reason = sentences(
    agree + differ + unclear > 0
      ? `Of the outputs and numbers that were compared, ${listOf(counts.flatMap((count) => count || []))}.`
      : "The run gave nothing that could be compared.",
    absent[0] && `${named(absent)} did not come out at all.`,
    differing[0] && `${named(differing)} came out differently.`,
    found,
  );
  return { question, verdict, tone, reason };
}

/** With `onlyFound`, what the package does not ask for is left out, and so are the places. */
export function needsOf({ needs, study, datasets, reproduction }: CheckReport, onlyFound = false): [string, Phrase][] {
  const cited = (some: Need[]): Phrase =>
    listed(some.map(({ text, evidence }) => onlyFound ? [text] : [text, " (", { code: placeOf(evidence) }, ")"]), ", ");
  const count = (wanted: string): number => datasets.filter(({ status }) => status === wanted).length;
  const [withheld, linked] = [count("restricted"), count("linked")];
  const rows: [string, Phrase, string?][] = [
    ["Languages", study.has_code && !onlyFound ? [study.languages.slice(0, 6).join(", ")] : []],
    ["Licensed software, paid services", cited(needs.paid_software), "None found"],
    [
      "Restricted data",
      needs.restricted_data[0] || withheld === 0 ? cited(needs.restricted_data) : [plural(withheld, "input")],
      "None found",
    ],
    ["Downloads", linked > 0 && !onlyFound ? ["Yes: see the data below"] : []],
    ["Hardware", cited(needs.hardware), "Not stated"],
    ["Time", cited(needs.run_time), "Not stated"],
    [
      "Time measured",
      reproduction?.outcome.match(/^(?:reproduced|differs|ran)$/) ? [duration(reproduction.seconds)] : [],
    ],
  ];
  return rows.flatMap(([name, found, otherwise]): [string, Phrase][] =>
    found.length > 0 ? [[name, found]] : otherwise && study.has_code && !onlyFound ? [[name, [otherwise]]] : []
  );
}

export function badgeTable(report: CheckReport, items = itemNumbers(report)): Table {
  const { outcome } = report.reproduction ?? {};
  const rows = (report.only ? [] : report.badges).map(({ name, failing: all, undecided, needs_run }, at): Phrase[] => {
    const lower = report.badges[at - 1];
    const buildsOn = lower && lower.failing.length > 2 && lower.failing.every((id) => all.includes(id));
    const failing = buildsOn ? all.filter((id) => !lower.failing.includes(id)) : all;
    const owed = report.problems.filter(({ criterion, waiver }) => failing.includes(criterion) && !waiver);
    const stands = sentences(
      buildsOn && "The same as for the badge above.",
      failing[0] &&
        [
          `${buildsOn ? "Also to" : "To"} fix: ${titlesOf(failing)}`,
          ...bracketed(itemsNamed(owed.map(({ id }) => items.get(id)))),
          ".",
        ],
      undecided[0] &&
        `Not judged: ${undecided.length > MAX_NAMED ? `${undecided.length} points` : titlesOf(undecided)}.`,
      needs_run && outcome === "differs" && "A rerun gave other results.",
      needs_run && outcome !== "differs" && outcome !== "reproduced" && "A rerun must still give the paper's results.",
    );
    return [[name], stands.length > 0 ? stands : ["Nothing that was found."]];
  });
  return { head: ["Badge", "What stands in the way"], rows, note: "Only the committee can award a badge." };
}
