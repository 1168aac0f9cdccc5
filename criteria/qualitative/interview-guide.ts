import type { Criterion } from "../../core/criterion.ts";

export const interviewGuide: Criterion = {
  id: "interview-guide",
  pack: "qualitative",
  topic: "Qualitative Research",
  subtopic: "Qualitative Research",
  scope: "artifact",
  question: "Are the questions put to interviewees included?",
  additional_information: "What people said can only be weighed beside what they were asked.",
  input_needed: "Signs of interviews or focus groups; guides, protocols and scripts.",
  detection_strategy: "Decide whether interviews took place, then look for a document that lists the questions.",
  success_failure_conditions: {
    applies: "Not applicable when the package shows no interviews or focus groups.",
    pass:
      "A guide or protocol gives the main questions as asked; for unstructured interviews, the opening prompt and topic list.",
    fail:
      "Research questions in place of interview questions; a few samples; questions recoverable only from transcripts.",
  },
  sources: ["sigsoft-es", "ssde"],
};
