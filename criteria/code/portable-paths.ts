import type { Criterion } from "../../core/criterion.ts";

export const portablePaths: Criterion = {
  id: "portable-paths",
  topic: "Code and Environment",
  subtopic: "Reproducibility & Infrastructure",
  scope: "artifact",
  question: "Is the workflow free of locations that exist only on the authors' machines?",
  additional_information: "An absolute path into an author's home folder or drive fails on every other machine.",
  input_needed: "String literals, directory changes and settings in the workflow's active code and configuration.",
  detection_strategy:
    "Find home folders, drive letters and lab mounts outside comments, and excuse a single root setting that the " +
    "docs say to edit.",
  success_failure_conditions: {
    applies: "Not applicable when there is no code.",
    pass: "Code and configuration use relative paths, arguments, environment variables, standard system or container " +
      "locations, or one root setting that the docs say to edit.",
    fail: "An active line hard-codes a home directory, drive letter, lab mount or private host, including through " +
      "setwd, cd or an argument default. Ignore comments, logs and saved outputs.",
  },
  sources: ["eurosys", "ssde"],
};
