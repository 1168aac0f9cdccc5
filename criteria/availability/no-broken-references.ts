import type { Criterion } from "../../core/criterion.ts";

export const noBrokenReferences: Criterion = {
  id: "no-broken-references",
  topic: "Data and Artifact Availability",
  subtopic: "Data Integrity & Privacy",
  scope: "artifact",
  question: "Do the files that the docs and workflow refer to exist?",
  additional_information:
    "A renamed script stops a reviewer at the first command. Letter case matters on Linux even where it did not " +
    "on the author's machine.",
  input_needed:
    "Relative links, documented commands, file names in the docs, local imports and includes, symlinks and " +
    "submodules.",
  detection_strategy:
    "Resolve each reference from its working folder, and excuse those that a step produces or that the docs " +
    "declare external.",
  success_failure_conditions: {
    applies: "Not applicable when nothing refers to a local file.",
    pass:
      "Every literally named local script, module, configuration, document or relative link resolves, is produced " +
      "by a step, or is declared external or omitted.",
    fail:
      "A renamed or missing script; wrong letter case; an empty submodule; a dangling symlink. Ignore placeholders " +
      "and comments. Missing datasets, weights and absolute paths belong to their own criteria.",
  },
  sources: ["acm", "eurosys", "dcas"],
};
