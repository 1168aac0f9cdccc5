import type { Criterion } from "../../core/criterion.ts";

export const container: Criterion = {
  id: "container",
  topic: "Code and Environment",
  subtopic: "Reproducibility & Infrastructure",
  scope: "artifact",
  question: "Is a complete system environment supplied?",
  additional_information:
    "A container or virtual machine also fixes the system libraries and tools that a language's own environment " +
    "leaves out.",
  input_needed: "Container and machine definitions such as a Dockerfile, and links to images.",
  detection_strategy:
    "Look for a definition with a base image, or for a named image or virtual machine built for the package.",
  success_failure_conditions: {
    applies: "Not applicable when there is no code, or it runs only in a commercial host such as Stata, SAS or MATLAB.",
    pass: "A Dockerfile, Apptainer, Vagrant, Nix, Guix, dev-container or Binder definition for the workflow, or a " +
      "shipped or specifically linked image or VM built for it.",
    fail: "Only a language-level environment (conda, venv, renv); a CI file; a Compose file that only starts a " +
      "database; Docker merely mentioned.",
  },
  sources: ["sysart", "sigsoft-ae", "eurosys", "pwc"],
};
