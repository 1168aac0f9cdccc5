import type { Criterion } from "../../core/criterion.ts";

export const noSecrets: Criterion = {
  id: "no-secrets",
  topic: "Data and Artifact Availability",
  subtopic: "Data Integrity & Privacy",
  scope: "artifact",
  question: "Is the package free of real credentials?",
  additional_information:
    "A published credential is compromised at once, and stays in the history after it is deleted.",
  input_needed: "All text in the package, with hidden files, logs and notebook outputs.",
  detection_strategy:
    "Match vendors' token formats, private keys, connection strings and generated-looking values assigned to " +
    "secret names; excuse placeholders.",
  success_failure_conditions: {
    applies: "Always.",
    pass:
      "No literal API key, token, private key or remote-service password appears, including in hidden files, logs " +
      "and notebook outputs. Placeholders, environment lookups, labelled test keys and default passwords for local " +
      "services are fine.",
    fail: "A realistic token, even commented out or said to be revoked; a filled-in environment file; a remote " +
      "connection string containing a password.",
  },
  sources: ["poldrack"],
};
