import { type ArtifactCriterion, type Conclusion, NO_CODE, pass } from "../detector.ts";
import { statusOf } from "../facts/dry-run/report.ts";
import type { Facts } from "../facts/facts.ts";
import { counted, listOf } from "../facts/words.ts";
import { failWith, runProblemsOf } from "../run-problems.ts";

export const stepsRun: ArtifactCriterion = {
  id: "steps-run",
  topic: "Code and Environment",
  subtopic: "Automatization",
  scope: "artifact",
  question:
    "Does the documented code parse, resolve its names, accept the documented arguments, and come in an order that works?",
  additional_information:
    "Code that ran for its authors can fail for anyone else: it was edited afterwards, or relied on a folder, a " +
    "variable or an earlier step that only their machine had.",
  input_needed: "The documented steps in their order, and the code that each of them reaches.",
  detection_strategy:
    "Follow each step through its code without running it, over a model of the files that exist at that point.",
  success_failure_conditions: {
    applies: "Not applicable when there is no code.",
    pass: "Nothing in the code that the docs offer is seen to stop a run.",
    fail: "Code that does not parse; an undefined name, option or target; a command that its own parser refuses; a " +
      "call that the declared version has removed; a step left out or out of order; an absent output folder. Missing " +
      "scripts, datasets and packages belong to their own criteria.",
  },
  sources: ["acm", "eurosys", "ssde", "joss"],
  rests_on: ["docs", "code"],
  exhaustive: true,
  stops_runs: true,
  run_problems: ["*"],
  fixed_by: "paths",
  detect,
  advise: ({ docs }) => `Follow ${docs.readmeName} in a fresh copy of the package, and correct what fails.`,
};

function detect(facts: Facts): Conclusion {
  const { study, dryRun, docs } = facts;
  if (!study.hasCode) return NO_CODE;
  const problems = runProblemsOf(stepsRun.id, facts).map((problem) => {
    const { certain, step, absent, kind, run } = problem;
    // A document that the README does not lead to is often a library's.
    const minor = problem.minor || (run.step?.purpose === "aside" && !run.step.isSure);
    // What is only likely fails the criterion if it is in a step's code, and not if a file or folder may be there after all.
    // An image, or a folder that the docs leave open, may put a module on the path.
    const mayBeOnPath = kind === "module-not-on-path" &&
      (!run.step?.isSure || run.step.isInImage || run.step.folderIs !== "stated");
    return {
      ...problem,
      minor: minor || (!certain && (!step || absent !== undefined || mayBeOnPath === true)),
    };
  });
  const failing = problems.filter(({ minor }) => !minor);
  if (failing.length > 0) {
    return failWith(problems, {
      reason: `A run would fail at ${counted(failing.length, "place")}, in ${
        listOf(failing.map(({ place }) => place.entry.path), 3)
      }.`,
    });
  }
  const runs = dryRun.runs.filter(({ step }) => step?.number && step.kind === "run");
  const followed = runs.filter((run) => statusOf(run, dryRun) !== "unknown");
  return pass({
    problems,
    doubts: [
      runs.length === 0 && "the docs give no step to follow",
      followed.length < runs.length && "some steps could not be followed to their end",
      problems.some(({ certain, step }) => step && !certain) && "a step may fail, but that is not certain",
    ],
    headline: runs.length > 0
      ? "starts the steps, in whose code no fault was found"
      : "gives no step, and no fault was found in the code",
    reason: runs.length > 0
      ? `Followed ${followed.length} of ${counted(runs.length, "step")} to the end, and found no fault in the code.`
      : "Followed each script by itself, and found no fault in the code.",
    places: runs.length > 0 ? runs.slice(0, 4).map(({ step }) => step!) : docs.searched(),
  });
}
