import type { Criterion } from "../../core/criterion.ts";

export const persistentIdentifier: Criterion = {
  id: "persistent-identifier",
  topic: "Data and Artifact Availability",
  subtopic: "Archiving & Accessibility",
  scope: "artifact",
  question: "Does the package name a permanent archived copy of itself?",
  additional_information:
    "Code hosts let repositories change and vanish; preserving archives such as Zenodo do not. A DOI is usually " +
    "minted at the final deposit.",
  input_needed: "DOIs and archive addresses in the docs and citation metadata, with the words around them.",
  detection_strategy:
    "Collect identifiers of preserving archives, and tell from their context whether each names this package or " +
    "something that it uses.",
  success_failure_conditions: {
    applies: "Always.",
    pass: "Docs give, for this package, a DOI, Handle, ARK, Software Heritage identifier, or record address at a " +
      "preserving archive (Zenodo, Figshare, OSF, Dryad, Dataverse, openICPSR). A badge counts.",
    fail: "Only the paper's DOI or arXiv number; a third-party dataset's DOI; code-hosting, cloud-drive or personal " +
      "links; a placeholder DOI.",
  },
  sources: ["acm", "sigsoft-ae", "sigsoft-osp", "fair4rs", "eurosys"],
  at_deposit: true,
};
