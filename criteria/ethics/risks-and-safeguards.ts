import type { Criterion } from "../../core/criterion.ts";

export const risksAndSafeguards: Criterion = {
  id: "risks-and-safeguards",
  topic: "Ethical and Governance",
  subtopic: "Responsible Use of Models & Code",
  scope: "paper",
  question: "Does the paper address harm that its released work could cause?",
  additional_information: "Some released work can be turned against people.",
  input_needed: "The ethics or impact statement, and the release terms.",
  detection_strategy: "Decide whether the release carries a risk, then look for a named harm and an answer to it.",
  success_failure_conditions: {
    applies:
      "Not applicable unless it releases a generative model, attack or exploit, scraped personal content, or a " +
      "system that judges or tracks people.",
    pass:
      "It names a concrete harm or misuse and either a safeguard (gated access, filtering, usage terms, coordinated " +
      "disclosure) or why none is needed.",
    fail: 'Benefits only; "no risks foreseen" without reasons; a risk named and left unanswered.',
  },
  sources: ["neurips", "acl", "sigsoft-es"],
};
