import type { Criterion } from "../../core/criterion.ts";

export const participantMaterials: Criterion = {
  id: "participant-materials",
  topic: "Ethical and Governance",
  subtopic: "Human-Subject Research",
  scope: "artifact",
  question: "Are the questionnaires and task instructions given to participants included?",
  additional_information: "Answers can only be interpreted beside the exact questions and instructions.",
  input_needed:
    "Signs of a survey or experiment with people; questionnaires, instructions, survey exports and interface " +
    "source.",
  detection_strategy: "Decide whether people took part, then look for a file that holds the questions in full.",
  success_failure_conditions: {
    applies:
      "Not applicable when the package shows no survey, human experiment or recruited annotators. Interviews belong " +
      "to interview-guide.",
    pass: "Full wording, with answer options, is shipped for each such activity, as a document, survey export, " +
      "screenshots or interface source. A cited standard instrument counts.",
    fail: "Responses with abbreviated headers only; a topic summary; only a link to a live form.",
  },
  sources: ["dcas", "ssde", "neurips", "acl"],
};
