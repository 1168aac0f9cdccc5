import type { Criterion } from "../../core/criterion.ts";

export const thirdPartyTerms: Criterion = {
  id: "third-party-terms",
  topic: "Ethical and Governance",
  subtopic: "Responsible Use of Models & Code",
  scope: "paper",
  question: "Does the paper credit the assets it reuses and state their terms?",
  additional_information: "Reused data, models and code come with terms that bind the study and its readers.",
  input_needed: "Mentions of reused assets, with their citations and licences.",
  detection_strategy: "For each reused asset, look for a citation and for its terms.",
  success_failure_conditions: {
    applies: "Not applicable when no outside dataset, model or research code is used; general-purpose libraries are " +
      "ignored.",
    pass: "Each has a citation or link, plus its licence, terms of use, or a note that none could be found. One " +
      "statement may cover several.",
    fail:
      'Citations without terms; "publicly available" offered as a licence; scraped data with no word on the site\'s ' +
      "terms.",
  },
  sources: ["neurips", "acl"],
};
