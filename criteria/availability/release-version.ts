import type { Criterion } from "../../core/criterion.ts";

export const releaseVersion: Criterion = {
  id: "release-version",
  topic: "Data and Artifact Availability",
  subtopic: "Archiving & Accessibility",
  scope: "artifact",
  question: "Do the files identify which release of the package this is?",
  additional_information: "A version lets a reader tell whether they hold the files that the paper used.",
  input_needed: "Citation metadata, build manifests, changelogs, and version statements in the docs.",
  detection_strategy:
    "Read the version of the package itself from metadata or prose, and ignore those of its dependencies.",
  success_failure_conditions: {
    applies: "Always.",
    pass: "A version number, tag, commit hash or release date for the package itself appears in the docs, citation " +
      "metadata, build manifest or a changelog entry.",
    fail:
      'Only dependency versions, a copyright year or the paper\'s date; "latest"; a branch name; 0.0.0 or SNAPSHOT ' +
      "versions; a DOI alone.",
  },
  sources: ["fair4rs", "joss", "eurosys"],
  at_deposit: true,
};
