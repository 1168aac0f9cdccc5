import type { Criterion } from "../../core/criterion.ts";

export const dataProvenance: Criterion = {
  id: "data-provenance",
  topic: "Documentation",
  subtopic: "Data",
  scope: "artifact",
  question: "Do the docs say where each input dataset came from?",
  additional_information: "Provenance lets a reader judge the data and fetch or collect them again.",
  input_needed: "Passages of the docs on where data come from: providers, links, citations, collection methods and " +
    "generators.",
  detection_strategy:
    "Establish that data are shipped or read, then look for passages that join a dataset to a source or to a way " +
    "of collecting it.",
  success_failure_conditions: {
    applies: "Not applicable when the package neither ships nor reads data.",
    pass: "External data: provider or dataset name, plus a citation, link, version or retrieval date. Own data: how, " +
      "and from whom or what, they were collected. Synthetic data: the generator is named.",
    fail: '"Data are in the data folder"; "mined from GitHub" with no selection rule or project list; origin left to ' +
      "the paper.",
  },
  sources: ["ssde", "dcas", "pineau"],
};
