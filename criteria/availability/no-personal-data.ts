import type { Criterion } from "../../core/criterion.ts";

export const noPersonalData: Criterion = {
  id: "no-personal-data",
  topic: "Data and Artifact Availability",
  subtopic: "Data Integrity & Privacy",
  scope: "artifact",
  question: "Are the shipped data free of direct personal identifiers?",
  additional_information:
    "Survey tools add emails and IP addresses to exports by default, and mined commits carry their authors' " +
    "emails.",
  input_needed: "The columns and values of shipped data, and statements of consent.",
  detection_strategy:
    "Decide whether the data describe people, then look for filled identifying columns and for identifiers in the " +
    "values.",
  success_failure_conditions: {
    applies: "Not applicable when no shipped data describe real people.",
    pass:
      "No participant's or data subject's name, email, phone, address, IP address or government or crowd-worker ID " +
      "appears, unless docs state consent or a legal basis. Pseudonyms, public account handles and authors' or " +
      "cited authors' details are fine.",
    fail: "Survey exports retaining emails or IP addresses; mined commit emails; a key that reverses pseudonyms.",
  },
  sources: ["acl", "sigsoft-es", "sigsoft-osp", "poldrack"],
};
