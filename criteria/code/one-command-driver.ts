import { startedByGoals } from "../facts/dry-run/walk.ts";
import { type ArtifactCriterion, type Conclusion, fail, NO_ANALYSIS, NO_CODE, pass } from "../detector.ts";
import type { Source } from "../facts/code/source.ts";
import type { Facts } from "../facts/facts.ts";
import type { Entry } from "../facts/tree.ts";
import { spacedWords } from "../../core/package/names.ts";
import { counted, listOf, shorten, uniqueBy } from "../facts/words.ts";
import { documentedCalls } from "../facts/docs/commands.ts";
import { entryPoints, isScript } from "../facts/dry-run/entry-points.ts";
import { isSetup } from "../facts/code/invocation.ts";
import { PIPELINE_FILE } from "../facts/code/recipes.ts";

export const oneCommandDriver: ArtifactCriterion = {
  id: "one-command-driver",
  topic: "Code and Environment",
  subtopic: "Automatization",
  scope: "artifact",
  question: "After setup, can one command run the workflow through to its results?",
  additional_information: "Each manual step between stages is a chance for the rerun to differ.",
  input_needed: "Entry points, and the scripts that each of them calls.",
  detection_strategy: "Build the call graph of the workflow, and see whether one entry point reaches all its stages.",
  success_failure_conditions: {
    applies: "Not applicable when there is no analysis or experiment code.",
    pass:
      "One entry point chains the stages: shell script, Makefile, Snakemake, targets, master do-file, build task, " +
      "container command, or a single script or notebook doing everything. Starting from shipped measurements " +
      "counts.",
    fail: "Numbered scripts run by hand; a Makefile that only compiles; edits between stages; one command per " +
      "experiment with nothing calling them all.",
  },
  sources: ["ssde", "sysart", "eurosys"],
  rests_on: ["docs", "code", "settings"],
  exhaustive: true,
  detect,
  advise: (facts) => {
    const stages = entryPoints(facts).map(({ entry }) => entry.path);
    return `Add one entry point, such as ${facts.code.languages[0] === "Stata" ? "main.do" : "run_all.sh"}, that runs ${
      stages[1] && !stages[3] ? listOf(stages) : "every stage"
    } in the right order, and name it in ${facts.docs.readmeName}.`;
  },
};

const NAMED_AS_DRIVER =
  /\b(?:master|main|run ?all|all|reproduce|replicate|replication|pipeline|make ?all|driver|runme|targets)\b|^\d* ?run \w+$/;
/** Helpers that a complete run need not include. */
const AUXILIARY =
  /\b(?:download|get data|fetch|clean ?up|demo|examples?|tutorials?|utils?|helpers?|config|old|archive|deprecated|debug|scratch|docs?|templates?|build rs)\b/;

const MAX_GOALS = 30;
const MAX_CANDIDATES = 300;

const GATHERS_DATA = /\b(?:clean|prep|process|merge|extract|convert|filter|collect|scrap|crawl|mine|mining|pars)/;
const PLOTS_OR_TABULATES = /savefig|ggsave|ggplot|^plot$|pyplot\.|seaborn\.|stargazer|xtable|to_latex|saveas/;

function presentsResults({ calls, commands }: Source): boolean {
  return calls.some(({ name }) => PLOTS_OR_TABULATES.test(name)) ||
    commands.some(({ words }) => /^(?:esttab|graph|outreg2)$/.test(words[0] ?? ""));
}

/** A Makefile is one command only as far as one of its goals reaches. */
function reachedByBestGoal(makefile: Entry, { recipes, graph, tree, code }: Facts): Set<Entry> {
  if (!/makefile/i.test(makefile.name)) return graph.reachedFrom([makefile]);
  const goals =
    recipes.find(({ entry }) => entry === makefile)?.definitions.slice(0, MAX_GOALS).map(({ name }) => name) ?? [];
  return startedByGoals(makefile, goals, tree, code).map((started) => graph.reachedFrom(started)).reduce((best, next) =>
    next.size > best.size ? next : best
  );
}

function detect(facts: Facts): Conclusion {
  const { study, code, graph, recipes, workflow, commands } = facts;
  if (!study.hasCode) return NO_CODE;
  if (!study.hasAnalysis) return NO_ANALYSIS;
  const isStage = (entry: Entry): boolean => !isSetup(entry.name) && !AUXILIARY.test(spacedWords(entry.path));
  const offered = code.sources.filter((source) =>
    isScript(source) && isStage(source.entry) &&
    (workflow.has(source.entry) || (source.entry.ending === "ipynb" && presentsResults(source)))
  );
  // A run may start from shipped measurements, so the scripts that gathered them need not be part of it.
  const analyses = facts.data.files.length > 0 && offered.some(presentsResults)
    ? offered.filter((source) => presentsResults(source) || !GATHERS_DATA.test(spacedWords(source.entry.name)))
    : offered;
  const scripts = analyses.map(({ entry }) => entry);
  const proofs = recipes.find(({ entry }) => PIPELINE_FILE.test(entry.name));
  if (proofs && study.isProof) {
    return pass({
      doubts: ["the build may leave some proofs out"],
      headline: "checks all the proofs",
      reason: `${proofs.entry.path} builds the whole development.`,
      places: [{ entry: proofs.entry }],
    });
  }
  const pipelines = recipes.map(({ entry }) => entry).filter((entry) =>
    PIPELINE_FILE.test(entry.name) || workflow.starts.includes(entry)
  );
  const setups = workflow.sources.map(({ entry }) => entry).filter((entry) =>
    entry.ending === "sh" && isSetup(entry.name)
  );
  const ranked = [...scripts, ...pipelines, ...setups].slice(0, MAX_CANDIDATES).map((entry) => {
    const reached = PIPELINE_FILE.test(entry.name) ? reachedByBestGoal(entry, facts) : graph.reachedFrom([entry]);
    return {
      entry,
      covered: scripts.filter((script) => reached.has(script)),
      left: scripts.filter((script) => !reached.has(script)),
    };
  }).sort((a, b) =>
    b.covered.length - a.covered.length ||
    Number(workflow.starts.includes(b.entry)) - Number(workflow.starts.includes(a.entry))
  );
  const best = ranked[0];
  const runs = uniqueBy(commands.filter(({ kind }) => kind === "run"), ({ words }) => words.join(" "));
  if (runs.length === 1 && /^(?:cargo|sbt|mvnw?|gradlew?|npm|go|stack|dune|dotnet)$/.test(runs[0]!.program)) {
    return pass({
      doubts: ["the command may not run every experiment"],
      headline: "gives one command to run",
      reason: `The docs run everything with \`${shorten(runs[0]!.words.join(" "))}\`.`,
      places: runs,
    });
  }
  if (!best || best.covered.length === 0) {
    return fail({
      doubts: ["an entry point may start the analysis in a way that the rules do not follow"],
      headline: "no entry point runs the workflow",
      reason: "Found no script, build target or container command that runs the analysis through to its results.",
      places: facts.docs.searched(),
    });
  }
  const { entry, covered, left } = best;
  const calls = graph.from(entry).filter(({ files }) => files.some((file) => covered.includes(file) && file !== entry));
  const byHand = left.filter((script) => graph.callersOf(script).length === 0 || workflow.starts.includes(script));
  const toldToo = byHand.filter((script) => workflow.starts.includes(script));
  const variants = new Set([
    ...runs.filter(({ location }) => location?.files.includes(entry)).map((command) => command.arguments.join(" ")),
    ...documentedCalls(facts.docs, code).map(({ match }) => match[1]!),
  ]);
  const isNamedDriver = NAMED_AS_DRIVER.test(spacedWords(entry.name.replace(/\.\w+$/, ""))) ||
    PIPELINE_FILE.test(entry.name) || workflow.starts.includes(entry);
  const chains = calls.length > 0 && (variants.size <= 2 || /all|master/i.test(entry.name + [...variants].join())) &&
    (left.length === 0 ||
      (isNamedDriver && covered.length >= 2 * byHand.length && toldToo.length === 0));
  if (chains || (left.length === 0 && variants.size <= 1)) {
    return pass({
      doubts: [
        !chains && "the one script may not make every result",
        chains && byHand.length > 0 && "some scripts are left to start by hand",
        chains && (covered.length <= 3 || !isNamedDriver) && "the script may not be meant to run everything",
      ],
      headline: chains
        ? `runs ${covered.length - Number(code.of(entry) !== undefined)} of the workflow's scripts`
        : "is the workflow's only script",
      reason: chains
        ? `${entry.path} chains ${listOf(covered.filter((script) => script !== entry).map(({ path }) => path), 3)}${
          byHand.length > 0 ? `, and leaves out ${listOf(byHand.map(({ path }) => path), 3)}` : ""
        }.`
        : `${entry.path} is the only script to run.`,
      places: chains ? calls.slice(0, 4) : [{ entry }],
    });
  }
  const starts = [entry, ...byHand].sort((a, b) => a.path < b.path ? -1 : 1);
  return fail({
    doubts: [
      (byHand.length < 2 || covered.length > byHand.length) &&
      "what must be started by hand may not be needed for the results",
      scripts.length + setups.length > MAX_CANDIDATES && "there are too many scripts to try each as the driver",
      analyses.filter(presentsResults).length === 1 && "one script seems to make all the results",
      (pipelines.length > 0 || (calls.length > 1 && isNamedDriver)) &&
      "a driver may reach more than the rules can follow",
    ],
    headline: byHand.length > 0
      ? `is one of ${starts.length} scripts that must be started by hand`
      : variants.size > 1
      ? `must be started ${variants.size} times, once for each experiment`
      : "is not seen to run the whole analysis",
    reason: byHand.length > 0
      ? `No entry point reaches all ${
        counted(scripts.length, "script")
      } of the workflow: the most that one reaches is ${covered.length}, from ${entry.path}.`
      : `The docs give one command per experiment for ${entry.path}.`,
    places: starts.slice(0, 5).map((start) => ({ entry: start, note: "must be started by hand" })),
  });
}
