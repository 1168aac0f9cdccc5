import type { Criterion } from "../../core/criterion.ts";

export const oneCommandDriver: Criterion = {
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
};
