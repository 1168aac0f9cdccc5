import type { Criterion } from "../../core/criterion.ts";

export const runTime: Criterion = {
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
};
