import { type Conclusion, notApplicable, type PaperCriterion, pass } from "../detector.ts";
import { MAY_APPLY, mayNotCover } from "../doubts.ts";
import type { PaperFacts } from "../facts/paper/paper.ts";
import { anyOf } from "../facts/words.ts";
import { readingsOf } from "../facts/paper/text.ts";
import { unsaid } from "../unsaid.ts";

export const thirdPartyTerms: PaperCriterion = {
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
  detect,
  advise: () =>
    "Beside the citation of each dataset, model and research tool that you reuse, state its licence or terms of use, or that none could be found.",
};

const TERMS = anyOf(
  /\b(?:under|with) (?:[\w.-]+ ){1,6}licen[sc]es?\b|\w-licen[sc]ed\b|\blicen[sc]ed under\b|\b(?:its|their|no|MIT|BSD|Apache(?: 2\.0)?) licen[sc]es?\b|\blicen[sc]e:|\bterms (?:of (?:use|service)|and conditions)\b|\bpublic domain\b/,
  /\bcreative commons\b|\bCC[- ](?:BY|0)|\bCC0\b|\b[AL]?GPL\b|\bdata use agreement\b/,
);
const OWN_RELEASE =
  /\b(?:our|we (?:\w+ )?(?:release|publish|distribute|share|provide|make))\b(?!.{0,60}\b(?:use|compl))|\b(?:figure|image|photo|icon)s?\b|^(?:the )?(?:source )?code\b|^availability|\bavailable (?:at|from) https?:/i;
const ASSET =
  /\b(?:data(?: ?sets?|bases?)?|corp(?:us|ora)|benchmarks?|models?|assets|code|tools?|software|texts|books|sources)\b/i;
const COVERS_ALL = /\b(?:all|each|every|both)\b|\blicen[sc]es\b|\bpublic domain\b/i;

function detect({ text, data, sentences }: PaperFacts): Conclusion {
  const { reused } = data;
  if (reused.length === 0) {
    return notApplicable("The study seems to use no outside dataset, model or research code.", {
      doubts: [MAY_APPLY],
      places: data.used,
    });
  }
  const others = text.own(TERMS).filter(({ text, block }) =>
    !OWN_RELEASE.test(text) && !/availab/i.test(block.section)
  );
  const stated = sentences.ask("reuse-terms", readingsOf(others));
  const terms = stated.places;
  const taken = new Set(reused);
  const beside = terms.filter((sentence) => text.around(sentence, 2).some((near) => taken.has(near)));
  // One licence among many reused assets leaves the others without.
  if (terms.some(({ text }) => COVERS_ALL.test(text) && ASSET.test(text)) || beside.length * 3 > reused.length) {
    return pass({
      doubts: [mayNotCover("reused asset")],
      headline: "states terms; check that they cover each reused asset",
      reason: "The paper reuses the work of others, and states licences or terms of use.",
      places: [...terms.slice(0, 3), ...reused],
    });
  }
  return unsaid(stated, {
    doubts: [reused.length < 4 && "what it reuses may be only general-purpose software"],
    headline: "reuses the work of others without stating its terms",
    searched: `${text.name} for licences or terms of use that cover ${
      terms.length > 0 ? "all" : "any"
    } of the reused data, models and code`,
    lacks: "gives no terms of a reused asset",
    places: [...reused.slice(0, 4), ...terms],
  });
}
