import type { Criterion } from "../../core/criterion.ts";

export const expectedOutputs: Criterion = {
  id: "expected-outputs",
  topic: "Data and Artifact Availability",
  subtopic: "Reproducibility Support",
  scope: "artifact",
  question: "Is there a reference against which a rerun's final results can be compared?",
  additional_information: "A rerun proves little unless there is something to compare it with.",
  input_needed: "Shipped figures and tables, saved notebook outputs, and values or paper results named in the docs.",
  detection_strategy:
    "Look for final results among the files and notebook outputs, then for reference values in the docs.",
  success_failure_conditions: {
    applies: "Not applicable when there is no analysis or experiment code.",
    pass:
      "The authors' final tables, figures or numbers are shipped as files, saved notebook outputs or values in the " +
      "docs; or the docs name the paper table or figure the output should match.",
    fail: "Only the output location is given; empty results folders; only unaggregated records or smoke-test output.",
  },
  sources: ["sigsoft-ae", "pwc", "eurosys"],
};
