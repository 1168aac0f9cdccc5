import type { Criterion } from "../../core/criterion.ts";

export const dataDictionary: Criterion = {
  id: "data-dictionary",
  topic: "Documentation",
  subtopic: "Data",
  scope: "artifact",
  question: "Is the meaning of the data's fields explained?",
  additional_information:
    "A codebook gives each column or variable a meaning, with units and codes. A header row only gives it a name.",
  input_needed:
    "The fields of shipped tables and records; codebooks, README tables, schemas, help pages and embedded " +
    "variable labels.",
  detection_strategy:
    "Read the field names of each main dataset, and count those that a document, a codebook table or an embedded " +
    "label explains in words.",
  success_failure_conditions: {
    applies: "Not applicable when no tabular or record-structured data are shipped.",
    pass: "Every main dataset (those the docs name, otherwise all) has explanations for at least 80% of its fields: " +
      "codebook, README table, described schema, embedded variable labels or linked provider codebook. One entry " +
      "may cover a family of columns.",
    fail: "Header rows only; names and types without meanings; descriptions of files but not fields.",
  },
  sources: ["dcas", "ssde"],
};
