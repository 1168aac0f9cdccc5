import { type ArtifactCriterion, type Conclusion, fail, NO_CODE, pass } from "../detector.ts";
import { durationsIn } from "../facts/docs/durations.ts";
import type { Facts } from "../facts/facts.ts";
import { shorten } from "../facts/words.ts";

export const runTime: ArtifactCriterion = {
  id: "run-time",
  topic: "Data and Artifact Availability",
  subtopic: "Reproducibility Support",
  scope: "artifact",
  question: "Do the docs say how long reproduction takes?",
  additional_information: "Reviewers plan their work by how long a run takes.",
  input_needed: "Durations in the docs, with the words around them.",
  detection_strategy:
    "Find durations with a unit, and keep those said of running the workflow and not of installing it or of the " +
    "study's subjects.",
  success_failure_conditions: {
    applies: "Not applicable when there is no code.",
    pass: 'A duration with a time unit, for the whole workflow or its main experiment. Ranges, GPU hours and "a few ' +
      'minutes" count.',
    fail: '"May take a while"; only installation or smoke-test time; a timeout setting; timings that appear only in ' +
      "logs or as measured results.",
  },
  sources: ["ssde", "dcas", "eurosys", "neurips"],
  rests_on: ["docs"],
  fixed_by: "Run time",
  detect,
  advise: ({ docs, commands }) => {
    const run = commands.findLast(({ kind, entry }) => kind === "run" && entry === docs.readme);
    return `In ${docs.readmeName}, ${
      run ? "after the last command to run" : "beside the steps to run"
    }, add "The full run takes <time> on <machine>."`;
  },
};

function detect({ docs, study }: Facts): Conclusion {
  if (!study.hasCode) return NO_CODE;
  const durations = durationsIn(docs);
  const ofRuns = durations.filter(({ about }) => about === "run").sort((a, b) =>
    Number(b.explicit) - Number(a.explicit)
  );
  if (ofRuns[0]) {
    return pass({
      doubts: [
        !ofRuns[0].explicit && "the duration may not be of a run",
        ofRuns.length === 1 && ofRuns[0].entry !== docs.readme && "the duration may be of one step only",
      ],
      headline: `gives a duration: ${shorten(ofRuns[0].match[0])}`,
      reason: `${ofRuns[0].entry.path} says how long a run takes ("${shorten(ofRuns[0].match[0])}").`,
      places: ofRuns.slice(0, 3),
    });
  }
  const vague = docs.find(
    /\b(?:a (?:long )?while|(?:long|some|lot of) time|time.consuming|computationally (?:intensive|expensive|heavy)|very slow)\b/i,
  );
  const [near] = [...durations, ...vague];
  return fail({
    doubts: [durations.length > 0 && "a duration that is given may be of the whole run"],
    byAbsence: true,
    headline: durations[0]
      ? "times only the setup or a quick check"
      : vague[0]
      ? `says "${vague[0].match[0]}", but gives no duration`
      : "gives no duration",
    reason:
      `Searched ${docs.scope} for a duration with a unit that is said of the workflow or its main experiment, and found none.`,
    places: near ? [...durations, ...vague].slice(0, 3) : docs.searched(),
  });
}
