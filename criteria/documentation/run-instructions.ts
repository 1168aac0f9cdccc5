import type { Criterion } from "../../core/criterion.ts";

export const runInstructions: Criterion = {
  id: "run-instructions",
  topic: "Documentation",
  subtopic: "Experimental & Methodological",
  scope: "artifact",
  question: "Do the docs tell a newcomer exactly what to run?",
  additional_information: "A newcomer should not have to read the code to learn where to start.",
  input_needed: "Commands in the docs, and sentences that tell the reader to run, open or knit a named file.",
  detection_strategy:
    "Parse the documented commands, set installation aside, and keep those that start the authors' code with " +
    "their arguments filled in.",
  success_failure_conditions: {
    applies: "Not applicable when there is no code.",
    pass: "Literal commands or named files to execute, in order, with any build step and values or examples for " +
      'required arguments. "Open analysis.Rmd and knit" counts.',
    fail:
      'Installation steps only; "run the scripts"; file descriptions without an order; unexplained placeholders. A ' +
      "named script that is absent belongs to no-broken-references.",
  },
  sources: ["sigsoft-ae", "eurosys", "ssde", "neurips", "joss"],
};
