import type { Criterion } from "../../core/criterion.ts";

export const datasetStatistics: Criterion = {
  id: "dataset-statistics",
  topic: "Documentation",
  subtopic: "Data",
  scope: "paper",
  question: "Does the paper report the size and make-up of its data?",
  additional_information: "Size and make-up decide how far results carry over to other data.",
  input_needed: "The data section and its summary tables.",
  detection_strategy: "For each dataset, look for a count of the units analysed and one further descriptor.",
  success_failure_conditions: {
    applies: "Not applicable when the study uses no data.",
    pass:
      "Each dataset or sample has a count of its units and one further descriptor, such as class balance, period, " +
      "language or demographics.",
    fail: 'Benchmarks are only named; "thousands of projects"; only the size before filtering is given.',
  },
  sources: ["pineau", "acl", "naacl"],
};
