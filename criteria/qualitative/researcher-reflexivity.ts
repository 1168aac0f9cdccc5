import type { Criterion } from "../../core/criterion.ts";

export const researcherReflexivity: Criterion = {
  id: "researcher-reflexivity",
  pack: "qualitative",
  topic: "Qualitative Research",
  subtopic: "Qualitative Research",
  scope: "paper",
  question: "Do the researchers consider their own influence on the interpretation?",
  additional_information: "In qualitative work the researcher is the instrument, so readers need to know its leanings.",
  input_needed: "Statements of positionality, and threats to validity.",
  detection_strategy: "Look for a specific trait of the researchers, tied to its effect on the study.",
  success_failure_conditions: {
    applies: "Not applicable when there is no qualitative analysis.",
    pass:
      "The paper names something specific about the researchers' background, beliefs or relation to participants, and how it may have shaped collection or analysis.",
    fail: '"Researcher bias is possible"; biographies alone; an agreement statistic alone.',
  },
  sources: ["sigsoft-es"],
};
