import type { Criterion } from "../../core/criterion.ts";

export const smokeTest: Criterion = {
  id: "smoke-test",
  topic: "Data and Artifact Availability",
  subtopic: "Reproducibility Support",
  scope: "artifact",
  question: "Is there a quick way to check that the setup works?",
  additional_information: "A quick check separates a broken setup from a failed reproduction.",
  input_needed: "Documented tests, demos and reduced modes, test suites, and the stated run time.",
  detection_strategy:
    "Look for a documented quick check, for real tests that a standard runner finds, or for a whole run of at " +
    "most ten minutes.",
  success_failure_conditions: {
    applies: "Not applicable when there is no code.",
    pass:
      "Docs name a test command, demo, minimal example with supplied input, or reduced-size mode; or a test suite " +
      "is wired to a standard runner; or the whole run is documented as taking at most ten minutes.",
    fail: "Only the full experiment; an example needing the reader's own data; empty template tests; test-set " +
      "evaluation scripts.",
  },
  sources: ["eurosys", "joss"],
};
