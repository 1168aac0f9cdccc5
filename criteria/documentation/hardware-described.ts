import type { Criterion } from "../../core/criterion.ts";

export const hardwareDescribed: Criterion = {
  id: "hardware-described",
  topic: "Documentation",
  subtopic: "Experimental & Methodological",
  scope: "artifact",
  question: "Do the docs describe the machine used or needed?",
  additional_information: "Reviewers are assigned by the hardware that they have, and timings mean little without it.",
  input_needed: "Passages of the docs on processors, accelerators, memory or cloud instances.",
  detection_strategy:
    "Look in prose, not in logs or scheduler directives, for a concrete hardware fact or a statement that any " +
    "computer will do.",
  success_failure_conditions: {
    applies: "Not applicable when there is no code.",
    pass:
      "At least one concrete hardware fact (processor or GPU model, core count, memory size, cloud instance type), " +
      "or an explicit statement that an ordinary computer suffices.",
    fail: 'Operating system, CUDA version or disk space only; "a GPU" or "our server"; resources visible only in ' +
      "scheduler directives or logs.",
  },
  sources: ["eurosys", "ssde", "dcas", "neurips", "aaai"],
};
