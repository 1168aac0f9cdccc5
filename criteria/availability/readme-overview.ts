import type { Criterion } from "../../core/criterion.ts";

export const readmeOverview: Criterion = {
  id: "readme-overview",
  topic: "Data and Artifact Availability",
  subtopic: "Archiving & Accessibility",
  scope: "artifact",
  question: "Does an entry document say what the package is and what it holds?",
  additional_information: "The README is the first file that a reviewer opens, and the map for the rest.",
  input_needed: "The entry documents at the root, and the package's files and folders.",
  detection_strategy:
    "Look for a statement of purpose, then count the package's own files and folders that the document names and " +
    "explains.",
  success_failure_conditions: {
    applies: "Always.",
    pass: "A README or equivalent at the root, in any readable format, states the package's purpose and explains at " +
      "least two of its files or folders (or the only one).",
    fail: "Title or abstract only; an unannotated file tree; generator boilerplate; READMEs only in subfolders.",
  },
  sources: ["eurosys", "ssde", "dcas", "sysart"],
};
