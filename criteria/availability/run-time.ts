import { type ArtifactCriterion, type Conclusion, NO_CODE, pass } from "../detector.ts";
import { readRunTimes } from "../facts/docs/durations.ts";
import type { Facts } from "../facts/facts.ts";
import { shorten } from "../facts/words.ts";
import { unsaid } from "../unsaid.ts";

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

function detect({ docs, study, sentences }: Facts): Conclusion {
  if (!study.hasCode) return NO_CODE;
  const times = sentences.ask("run-time", readRunTimes(docs));
  const [first] = times.yes;
  if (!first) {
    return unsaid(times, {
      headline: "gives no duration",
      searched: `${docs.scope} for a duration with a unit that is said of the workflow or its main experiment`,
      lacks: "does not say how long a run takes",
      places: docs.searched(),
    });
  }
  const { sentence, phrase = sentence.text } = first;
  return pass({
    doubts: [
      !times.isSure && "the duration may not be of a run",
      times.yes.length === 1 && sentence.entry !== docs.readme && "the duration may be of one step only",
    ],
    headline: `gives a duration: ${shorten(phrase)}`,
    reason: `${sentence.path} says how long a run takes ("${shorten(phrase)}").`,
    places: times.places.slice(0, 3),
  });
}
