import type { Criterion } from "../../core/criterion.ts";

export const citation: Criterion = {
  id: "citation",
  topic: "Data and Artifact Availability",
  subtopic: "Licensing & Citation",
  scope: "artifact",
  question: "Does the package give a usable reference for itself or its paper?",
  additional_information: "People who reuse the work need to know how to credit it.",
  input_needed: "CITATION.cff, CodeMeta, R CITATION files, BibTeX entries and references in prose.",
  detection_strategy:
    "Look for a title, named authors and a year, venue or identifier together, about this work and not another.",
  success_failure_conditions: {
    applies: "Always.",
    pass:
      "Title and authors appear together with a year, venue or identifier, in CITATION.cff, CodeMeta, an R CITATION " +
      "file, BibTeX or plain prose.",
    fail:
      '"Please cite our paper" without details; a title or link alone; anonymous authors; references only to other ' +
      "works.",
  },
  sources: ["eurosys", "fair4rs"],
};
