import type { Criterion } from "../../core/criterion.ts";

export const dependencyList: Criterion = {
  id: "dependency-list",
  topic: "Code and Environment",
  subtopic: "Code Availability & Management",
  scope: "artifact",
  question: "Is the software that the code needs declared?",
  additional_information: "One undeclared package is enough to stop a run on a clean machine.",
  input_needed: "The workflow's imports; manifests, container recipes, install scripts and lists in the docs.",
  detection_strategy:
    "Compare each third-party import with the declared packages and what they pull in, language by language.",
  success_failure_conditions: {
    applies: "Not applicable when there is no code.",
    pass:
      "A manifest, build file, container recipe, install script or docs list covers every third-party package the " +
      "workflow imports; packages pulled in by listed ones count. With no such packages, naming the language " +
      "suffices. Versions are not judged.",
    fail:
      'Imports or library calls only; a list ending in "etc."; an imported package undeclared; one of two languages ' +
      "uncovered.",
  },
  sources: ["pwc", "ssde", "eurosys", "joss", "fair4rs"],
};
