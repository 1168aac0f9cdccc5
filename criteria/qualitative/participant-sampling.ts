import type { Criterion } from "../../core/criterion.ts";

export const participantSampling: Criterion = {
  id: "participant-sampling",
  pack: "qualitative",
  topic: "Qualitative Research",
  subtopic: "Qualitative Research",
  scope: "paper",
  question: "Does the paper explain how participants or cases were selected?",
  additional_information: "Who could take part, and how they were reached, bounds what the findings can stand for.",
  input_needed: "The method section's account of recruitment and selection.",
  detection_strategy: "Look for a criterion or strategy of selection, and for a channel of recruitment.",
  success_failure_conditions: {
    applies: "Not applicable when the study has neither participants nor cases.",
    pass:
      "It gives the selection criteria or sampling strategy, and the recruitment channel or route of access. Convenience sampling counts when declared.",
    fail: 'Only a head count or demographics; "we recruited practitioners" with no account of how.',
  },
  sources: ["sigsoft-es", "dcas", "acl"],
};
