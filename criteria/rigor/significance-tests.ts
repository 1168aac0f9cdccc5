import type { Criterion } from "../../core/criterion.ts";

export const significanceTests: Criterion = {
  id: "significance-tests",
  topic: "Experimental Rigor",
  subtopic: "Reliability & Statistical Reporting",
  scope: "paper",
  question: "Are claimed differences or associations backed by statistical inference?",
  additional_information: "Inference separates an effect from noise.",
  input_needed: "The main comparisons, and the statistical methods.",
  detection_strategy: "For each claimed difference or association, look for a named test or model with its result.",
  success_failure_conditions: {
    applies: "Not applicable when no comparison or association is claimed from noisy or sampled data.",
    pass: "The main claims name a test or model and report its p-value, an interval for the effect, or a posterior " +
      "summary.",
    fail: '"Significantly better" with no test; p-values from an unnamed test; bold type as the only support.',
  },
  sources: ["aaai", "neurips", "sigsoft-es"],
};
