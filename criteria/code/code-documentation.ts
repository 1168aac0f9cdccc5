import type { Criterion } from "../../core/criterion.ts";

export const codeDocumentation: Criterion = {
  id: "code-documentation",
  topic: "Code and Environment",
  subtopic: "Integration & Documentation",
  scope: "artifact",
  question: "Is the code explained well enough to be changed by someone else?",
  additional_information: "Reuse starts with knowing what each file is for.",
  input_needed: "Comments, docstrings and notebook text of each code file, and descriptions of files in the docs.",
  detection_strategy:
    "For each file of more than 30 lines, look for explanatory prose, leaving out licence headers and " +
    "commented-out code.",
  success_failure_conditions: {
    applies: "Not applicable when there is no code.",
    pass:
      "At least half of the code files longer than 30 lines (all files, if none is) have their purpose explained by " +
      "a header comment, docstrings, section comments, notebook text, an API reference or a per-file description.",
    fail:
      "Only licence headers, generated comments or commented-out code; descriptions of folders only; run commands " +
      "only.",
  },
  sources: ["eurosys", "joss", "aaai", "ssde"],
};
