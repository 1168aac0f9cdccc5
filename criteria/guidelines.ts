import type { Guideline } from "../core/model/criterion.ts";

const PUBLISHED: readonly Guideline[] = [
  {
    key: "acm",
    title: "ACM Artifact Review and Badging v1.1",
    url: "https://www.acm.org/publications/policies/artifact-review-and-badging-current",
  },
  {
    key: "sigsoft-es",
    title: "ACM SIGSOFT Empirical Standards",
    url: "https://github.com/acmsigsoft/EmpiricalStandards",
  },
  {
    key: "sigsoft-osp",
    title: "ACM SIGSOFT Open Science Policies",
    url: "https://github.com/acmsigsoft/open-science-policies",
  },
  {
    key: "sigsoft-ae",
    title: "SIGSOFT Artifact Evaluation Working Group",
    url: "https://github.com/acmsigsoft/artifact-evaluation",
  },
  { key: "neurips", title: "NeurIPS Paper Checklist", url: "https://neurips.cc/public/guides/PaperChecklist" },
  {
    key: "pineau",
    title: "Machine Learning Reproducibility Checklist v2.0",
    url: "https://www.cs.mcgill.ca/~jpineau/ReproducibilityChecklist-v2.0.pdf",
  },
  {
    key: "pwc",
    title: "Papers with Code: research code guidelines and ML Code Completeness Checklist",
    url: "https://github.com/paperswithcode/releasing-research-code",
  },
  {
    key: "aaai",
    title: "AAAI Reproducibility Checklist",
    url: "https://aaai.org/conference/aaai/aaai-25/aaai-25-reproducibility-checklist/",
  },
  {
    key: "acl",
    title: "ACL Rolling Review Responsible NLP Research checklist",
    url: "https://github.com/acl-org/aclrollingreview",
  },
  {
    key: "naacl",
    title: "NAACL 2021 Reproducibility Checklist",
    url: "https://2021.naacl.org/calls/reproducibility-checklist/",
  },
  {
    key: "ssde",
    title: "Social Science Data Editors' template README",
    url: "https://github.com/social-science-data-editors/template_README",
  },
  {
    key: "dcas",
    title: "Data and Code Availability Standard v1.0",
    url: "https://github.com/social-science-data-editors/DCAS",
  },
  { key: "fair4rs", title: "FAIR Principles for Research Software v1.0", url: "https://doi.org/10.15497/RDA00068" },
  { key: "joss", title: "JOSS review checklist", url: "https://github.com/openjournals/joss" },
  {
    key: "eurosys",
    title: "EuroSys 2025 and 2026 badge checklists; 2025 artifact appendix template",
    url: "https://sysartifacts.github.io/eurosys2026/badges",
  },
  {
    key: "sysart",
    title: "Systems Research Artifacts packaging guide",
    url: "https://github.com/sysartifacts/sysartifacts.github.io",
  },
  {
    key: "llm-se",
    title: "Guidelines for Empirical Studies in Software Engineering involving LLMs",
    url: "https://llm-guidelines.org/checklist/",
  },
  { key: "guide-llm", title: "GUIDE-LLM reporting checklist", url: "https://llm-checklist.com/checklist" },
  {
    key: "poldrack",
    title: "Poldrack Lab guide: code management and sharing",
    url: "https://poldracklab.org/labguide/research/code_management.html",
  },
];

/** By the key that a criterion's `sources` use. */
export const GUIDELINES: Record<string, Guideline> = Object.fromEntries(PUBLISHED.map((entry) => [entry.key, entry]));
