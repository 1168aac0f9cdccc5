import type { Criterion } from "../../core/criterion.ts";

export const licence: Criterion = {
  id: "licence",
  topic: "Data and Artifact Availability",
  subtopic: "Licensing & Citation",
  scope: "artifact",
  question: "Does the package state terms that allow others to use it?",
  additional_information:
    "Without a licence, others may read the material but not reuse it. The American spelling is license.",
  input_needed: "Licence files, licence fields of manifests, and licence statements in the docs.",
  detection_strategy:
    "Identify licence texts and names, and check that they cover the authors' material and not only vendored " +
    "code.",
  success_failure_conditions: {
    applies: "Always.",
    pass: "A root licence file, the docs or a manifest names a standard licence, or gives custom terms permitting " +
      "research use, for the authors' material. Non-commercial terms count; one package-wide licence covers code " +
      "and data.",
    fail: 'A copyright notice only; "open source" with no licence named; "see LICENSE" with neither file nor name; ' +
      "licences only for vendored code.",
  },
  sources: ["sigsoft-ae", "sigsoft-osp", "dcas", "joss", "eurosys"],
};
