import type { Criterion } from "../../core/criterion.ts";

export const rawData: Criterion = {
  id: "raw-data",
  topic: "Data and Artifact Availability",
  subtopic: "Data Integrity & Privacy",
  scope: "artifact",
  question: "Are the study's own observations kept at the level they were recorded?",
  additional_information: "Summaries cannot be analysed again in another way; records can.",
  input_needed: "Shipped tables and measurement files, and what the docs say about collecting or withholding them.",
  detection_strategy:
    "Decide whether the study collected data of its own, then look for one record per response, item or run.",
  success_failure_conditions: {
    applies:
      "Not applicable when the package shows no collected or measured data of its own, or the docs explain why they " +
      "are withheld.",
    pass: "Per-response, per-item or per-run records are shipped or directly linked. De-identified records count.",
    fail: "Only averages, summary tables or plots. Workflow inputs that are missing belong to data-available.",
  },
  sources: ["dcas", "sigsoft-osp", "sigsoft-es"],
};
