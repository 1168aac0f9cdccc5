import type { Criterion } from "../../core/criterion.ts";

export const pinnedVersions: Criterion = {
  id: "pinned-versions",
  topic: "Code and Environment",
  subtopic: "Code Availability & Management",
  scope: "artifact",
  question: "Are exact versions recorded for the declared dependencies?",
  additional_information: "Packages change, so the same list installs different software a year later.",
  input_needed: "Lockfiles, versions in manifests and docs, session information and prebuilt images.",
  detection_strategy: "Count the declared packages that have an exact version or that a lockfile covers.",
  success_failure_conditions: {
    applies: "Not applicable when no dependencies or language are declared.",
    pass: "A lockfile, dated repository snapshot, sessionInfo output or fixed prebuilt image; or at least 90% of " +
      "declared packages have an exact version, commit, date or vendored copy. With no packages, the language or " +
      "compiler version suffices.",
    fail:
      'Bare names; lower bounds or ranges without a lockfile; "latest"; only the interpreter pinned while packages ' +
      "float.",
  },
  sources: ["ssde", "aaai", "sysart", "eurosys"],
};
