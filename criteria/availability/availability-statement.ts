import type { Criterion } from "../../core/criterion.ts";

export const availabilityStatement: Criterion = {
  id: "availability-statement",
  topic: "Data and Artifact Availability",
  subtopic: "Archiving & Accessibility",
  scope: "paper",
  question: "Does the paper tell readers where its materials are, or why they are withheld?",
  additional_information: "Readers find the package through the paper.",
  input_needed: "The data availability section, footnotes and links.",
  detection_strategy:
    "Look for a link or identifier of the authors' own materials, or a specific reason for withholding them.",
  success_failure_conditions: {
    applies: "Not applicable when the work involves neither code nor data.",
    pass:
      "A section, sentence or footnote gives a link or identifier for the study's materials, or a specific reason " +
      "they cannot be shared.",
    fail: '"Will be released"; "on request" with no reason; links only to other people\'s software or data.',
  },
  sources: ["sigsoft-osp", "sigsoft-es", "dcas"],
};
