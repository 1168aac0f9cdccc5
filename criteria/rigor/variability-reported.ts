import type { Criterion } from "../../core/criterion.ts";

export const variabilityReported: Criterion = {
  id: "variability-reported",
  topic: "Experimental Rigor",
  subtopic: "Reliability & Statistical Reporting",
  scope: "paper",
  question: "Do the main quantitative results show their uncertainty?",
  additional_information: "A difference between means cannot be judged without their spread.",
  input_needed: "Result tables and figures, with their captions.",
  detection_strategy: "Look for the number of runs or observations, and for a spread that is named.",
  success_failure_conditions: {
    applies: "Not applicable when results are qualitative, or deterministic and not drawn from a sample.",
    pass: "Main results state the number of runs or observations and a named spread: standard deviation, standard " +
      "error, interval, quartiles or a distribution plot.",
    fail: "A single run; means only; best of several runs; error bars or plus-minus values that are never defined.",
  },
  sources: ["neurips", "aaai", "acl", "sigsoft-es"],
};
