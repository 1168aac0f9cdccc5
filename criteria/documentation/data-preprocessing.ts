import type { Criterion } from "../../core/criterion.ts";

export const dataPreprocessing: Criterion = {
  id: "data-preprocessing",
  topic: "Documentation",
  subtopic: "Data",
  scope: "artifact",
  question: "Can the path from raw data to analysis data be retraced?",
  additional_information: "Derived data are those cleaned, filtered, merged or recoded from other data.",
  input_needed:
    "Names of shipped datasets, the files that the code writes, transformations in code, and written steps.",
  detection_strategy:
    "Find datasets whose names or descriptions mark them as derived, and look for the code that writes each or " +
    "the steps that describe it.",
  success_failure_conditions: {
    applies: "Not applicable when nothing indicates cleaned, filtered, merged or otherwise derived data.",
    pass:
      "Each derived dataset has code that produces it (inline in the analysis counts), or written steps giving the " +
      "filters and transformations applied.",
    fail: 'A "cleaned" or "final" file that nothing writes or explains; "outliers were removed" with no rule. Absent ' +
      "raw inputs belong to raw-data.",
  },
  sources: ["dcas", "aaai", "pineau", "eurosys"],
};
