import type { Criterion } from "../../core/criterion.ts";

export const theoryCited: Criterion = {
  id: "theory-cited",
  topic: "Documentation",
  subtopic: "Theoretical & Mathematical",
  scope: "paper",
  question: "Are borrowed theoretical results attributed?",
  additional_information: "Borrowed results need a name or a reference so that their conditions can be looked up.",
  input_needed: "Proofs and derivations, with their citations.",
  detection_strategy:
    "Find steps that appeal to an outside result, and check that each has a citation or a textbook name.",
  success_failure_conditions: {
    applies: "Not applicable when no derivation or proof relies on an outside result.",
    pass: "Each borrowed theorem or technique has a citation or a standard textbook name, such as Jensen's inequality.",
    fail: '"It is well known" or "by a standard result" with neither name nor reference.',
  },
  sources: ["aaai", "neurips"],
};
