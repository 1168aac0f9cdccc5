import type { Criterion } from "../../core/criterion.ts";

export const complexityAnalysis: Criterion = {
  id: "complexity-analysis",
  topic: "Documentation",
  subtopic: "Theoretical & Mathematical",
  scope: "paper",
  question: "Does the paper say how the cost of its algorithm grows?",
  additional_information: "Cost at one input size does not tell a reader whether the method suits theirs.",
  input_needed: "Complexity statements, and tables or plots of cost against size.",
  detection_strategy: "Look for a bound in terms of input size, or for measurements at three or more sizes.",
  success_failure_conditions: {
    applies: "Not applicable when the paper proposes no algorithm.",
    pass: "A time, memory or sample bound in terms of input size, or cost measured at three or more input sizes.",
    fail: '"Efficient" or "scalable" without support; timing at a single size.',
  },
  sources: ["pineau", "neurips"],
};
