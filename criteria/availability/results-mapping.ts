import type { Criterion } from "../../core/criterion.ts";

export const resultsMapping: Criterion = {
  id: "results-mapping",
  topic: "Data and Artifact Availability",
  subtopic: "Reproducibility Support",
  scope: "artifact",
  question: "Can a reader tell which code or file backs which reported result?",
  additional_information: "A reviewer checks a paper's claims one by one, and needs to know what to run for each.",
  input_needed:
    "Numbered figures, tables, claims and research questions in the docs, file names, build targets and notebook " +
    "headings.",
  detection_strategy: "Find numbered results, and check that they stand beside a command or a file, or name one.",
  success_failure_conditions: {
    applies: "Not applicable when the package presents only a tool or dataset, with no analysis or experiment.",
    pass:
      "Numbered tables, figures, claims or research questions are tied to commands or files by a list, file names, " +
      "build targets or notebook headings. One driver with outputs so labelled counts.",
    fail:
      '"Reproduces all results" without labels; generic names such as plot2; docs list results that stay unmapped ' +
      "and unexplained.",
  },
  sources: ["ssde", "sigsoft-ae", "pwc", "eurosys"],
};
