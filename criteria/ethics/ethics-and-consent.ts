import type { Criterion } from "../../core/criterion.ts";

export const ethicsAndConsent: Criterion = {
  id: "ethics-and-consent",
  topic: "Ethical and Governance",
  subtopic: "Human-Subject Research",
  scope: "paper",
  question: "Does the paper report ethical oversight and participants' consent?",
  additional_information: "Oversight, such as an IRB or ethics board, and consent are separate duties.",
  input_needed: "The ethics statement and the method section.",
  detection_strategy: "Look for both a statement on review and a statement on consent.",
  success_failure_conditions: {
    applies: "Not applicable when nobody but the authors took part; mining public records is not participation.",
    pass:
      "It reports approval, exemption or why no review was required, and also that consent was obtained or formally " +
      "waived.",
    fail: 'Only one of the two; "we followed ethical guidelines"; anonymity offered in place of consent.',
  },
  sources: ["neurips", "acl", "sigsoft-es", "dcas"],
};
