import { type ArtifactCriterion, type Conclusion, NO_CODE, notApplicable, pass } from "../detector.ts";
import type { Facts } from "../facts/facts.ts";
import { counted, listOf, uniqueBy } from "../facts/words.ts";
import { failWith, type PlacedDefect } from "../run-problems.ts";

export const environmentInstalls: ArtifactCriterion = {
  id: "environment-installs",
  topic: "Code and Environment",
  subtopic: "Reproducibility & Infrastructure",
  scope: "artifact",
  question: "Can the declared environment be installed on another machine?",
  additional_information:
    "Installing is a reviewer's first step. A list that was exported from a working machine often names things " +
    "that only that machine has, and one bad line makes pip install nothing.",
  input_needed: "Manifests, lockfiles, Dockerfiles, and the commands that install or build from them.",
  detection_strategy:
    "Read each as its tool would, and compare names and pins with what is well known. No registry is asked.",
  success_failure_conditions: {
    applies: "Not applicable when there is no code, or nothing to install from.",
    pass: "Nothing that the docs offer to install is seen to fail. Whether it is complete or pinned is not judged.",
    fail: "A line that its tool cannot read; a path on the authors' disk; a name that cannot be installed; pins that " +
      "conflict with each other or with the stated Python; an export for one system, unless the docs ask for that " +
      "one; a Dockerfile that copies what is absent, or whose base has left the mirrors; docs, lockfile and " +
      "container that give different versions of the language.",
  },
  sources: ["acm", "eurosys", "ssde", "joss"],
  rests_on: ["docs", "settings", "files"],
  exhaustive: true,
  stops_runs: true,
  detect,
  advise: ({ docs }) =>
    `Install the environment on a clean machine as ${docs.readmeName} says, and correct what fails.`,
};

function detect(facts: Facts): Conclusion {
  const { study, environment: { declared } } = facts;
  if (!study.hasCode) return NO_CODE;
  const problems = [...facts.environment.problems, ...absentLists(facts)]
    .sort((a, b) => Number(a.minor) - Number(b.minor));
  const failing = problems.filter(({ minor }) => !minor);
  if (failing.length > 0) {
    const files = listOf(failing.map(({ place }) => place.entry.path), 3);
    return failWith(problems, { reason: `An install would meet ${counted(failing.length, "obstacle")}, in ${files}.` });
  }
  if (declared.length === 0) return notApplicable("The package has no manifest or install command that is judged.");
  return pass({
    problems,
    headline: "has nothing that was found to stop an install",
    reason: `Read ${listOf(declared.map(({ entry }) => entry.path))} as the installers would. No registry was asked.`,
    places: uniqueBy(declared, ({ entry }) => entry).slice(0, 4),
  });
}

/** The broken reference is what blocks. Here it only keeps an environment that cannot be had from passing. */
function absentLists({ dryRun }: Facts): PlacedDefect[] {
  const broken = dryRun.problems.filter(({ kind, certain, step, place, run }) =>
    kind === "missing-file" && certain && step &&
    run.setups.some(({ entry, line }) => entry === place.entry && line === place.line)
  );
  return uniqueBy(broken, ({ subject }) => subject).map(({ subject, place, step, absent }) => ({
    ...{ kind: "missing-manifest", subject, place, step, absent, certain: true, minor: false },
    message: `installs from ${subject}, so there is no environment to be had without that file`,
    fix: "Ship the list that the command names, or name the one that is shipped.",
  }));
}
