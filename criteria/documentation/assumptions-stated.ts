import type { Criterion } from "../../core/criterion.ts";

export const assumptionsStated: Criterion = {
  id: "assumptions-stated",
  topic: "Documentation",
  subtopic: "Theoretical & Mathematical",
  scope: "paper",
  question: "Are the conditions behind each theoretical result spelled out?",
  additional_information:
    "A guarantee can only be checked or reused when the conditions under which it holds are known.",
  input_needed: "Theorem statements, labelled assumptions and the definition of the setting.",
  detection_strategy:
    "For each formal result, look for conditions in its statement or a reference to them, and compare with what " +
    "its proof uses.",
  success_failure_conditions: {
    applies: "Not applicable when the paper claims no theorem, bound or formal guarantee.",
    pass:
      "Each result lists its conditions, refers to labelled assumptions, or is declared to hold for all inputs of a " +
      "defined setting.",
    fail: '"Under mild conditions" with none listed; a condition first appears inside a proof.',
  },
  sources: ["aaai", "neurips", "pineau"],
};
