import { type Conclusion, notApplicable, type PaperCriterion, pass } from "../detector.ts";
import { BY_WORDING } from "../doubts.ts";
import type { PaperFacts } from "../facts/paper/paper.ts";
import { phrases } from "../facts/text/word-lists.ts";
import { nearestOf, unsaid } from "../unsaid.ts";

export const risksAndSafeguards: PaperCriterion = {
  id: "risks-and-safeguards",
  topic: "Ethical and Governance",
  subtopic: "Responsible Use of Models & Code",
  scope: "paper",
  question: "Does the paper address harm that its released work could cause?",
  additional_information: "Some released work can be turned against people.",
  input_needed: "The ethics or impact statement, and the release terms.",
  detection_strategy: "Decide whether the release carries a risk, then look for a named harm and an answer to it.",
  success_failure_conditions: {
    applies:
      "Not applicable unless it releases a generative model, attack or exploit, scraped personal content, or a " +
      "system that judges or tracks people.",
    pass:
      "It names a concrete harm or misuse and either a safeguard (gated access, filtering, usage terms, coordinated " +
      "disclosure) or why none is needed.",
    fail: 'Benefits only; "no risks foreseen" without reasons; a risk named and left unanswered.',
  },
  sources: ["neurips", "acl", "sigsoft-es"],
  detect,
  advise: () =>
    "Name a concrete harm or misuse that the released work could cause, and the safeguard against it or why none is needed.",
};

const RISKY: [string, RegExp][] = [
  [
    "an attack",
    /\bwe (?:\w+ ){0,2}(?:propose|present|introduce|develop|demonstrate|design|devise|release|implement|mount|simulate|craft)\w* (?:[\w,-]+ ){0,5}(?:attacks?|exploits?|jailbreaks?|backdoors?|malware)\b(?! (?:detect|the|surface))|\bour (?:\w+ )?attacks?\b(?! (?:model|surface|vector|detect))|\bwe (?:\w+ ){0,2}(?:poison|jailbreak|inject (?:\w+ )?(?:malicious|fake))/i,
  ],
  [
    "a generative model",
    /\bwe (?:\w+ ){0,2}(?:release|open.source|publish)\w* (?:[\w,-]+ ){0,5}(?:(?:generative|language|diffusion|text-to-\w+) models?|LLMs?|GANs?|chatbot)\b/i,
  ],
  [
    "personal content",
    /\bwe (?:\w+ ){0,2}(?:release|publish|share)\w* .{0,80}\b(?:tweets|user profiles|(?:reddit|forum|social media) (?:posts|comments)|face images)\b/i,
  ],
  [
    "a system that judges or tracks people",
    /\b(?:we (?:\w+ )?(?:propose|present|release|develop)\w*|our) (?:[\w,-]+ ){0,6}(?:fac(?:e|ial) recognition|person re-?identification|de-?anonymi[sz]\w+|recidivism|credit scoring|r[eé]sum[eé] screening|deepfake)\b/i,
  ],
];
const HARM = phrases(`
  misuse*, abuse*, harm, harms, harmful, malicious*, dual use, bad actor*, toxic, disinformation, misinformation,
  surveillance, discrimination, discriminatory`);
const SAFEGUARD = phrases(`
  safeguard*, mitigat*, countermeasure*, counter measure*, defence*, defense*, responsibl* disclos*, coordinated disclos*,
  disclosed, notified, gated, restrict* access, filter*, usage terms, usage policy, use policy, terms of use, anonymised,
  anonymized, patched`);

function detect({ text, languageModels }: PaperFacts): Conclusion {
  const [risk] = RISKY.map(([what, pattern]) => ({ what, signs: text.own(pattern) })).filter(({ signs }) =>
    signs.length > 0
  );
  if (!risk) {
    const hints = [
      ...text.own(/\b(?:attacks?|generative|surveillance|tweets|misuse|vulnerabilit\w+|generation)\b/i),
      ...languageModels.uses,
    ];
    return notApplicable(
      "The paper seems to release no generative model, attack, personal content or system that judges people.",
      {
        doubts: [hints.length >= 3 && "there are hints of work that could be misused"],
        places: text.ranked(hints),
      },
    );
  }
  const harms = text.ranked(text.own(HARM), SAFEGUARD);
  const answered = [
    ...harms.filter((sentence) => text.near(sentence, SAFEGUARD, 3)),
    ...text.own(/\b(?:responsibl[ey]|coordinated) disclos|\bwe (?:\w+ )?(?:disclosed|notified)\b/i),
  ];
  if (answered.length > 0) {
    return pass({
      doubts: [BY_WORDING],
      headline: "seems to name a harm and a safeguard",
      reason: `The work includes ${risk.what}, and the paper names a harm and an answer to it.`,
      places: [...answered.slice(0, 3), risk.signs[0]!, ...text.own(SAFEGUARD)],
    });
  }
  return unsaid(nearestOf(harms), {
    doubts: ["the work may carry no such risk"],
    headline: harms.length > 0 ? "names a harm, but no safeguard" : `presents ${risk.what} without a word on harm`,
    searched: `${text.name}, which presents ${risk.what}, for a concrete harm with a safeguard`,
    lacks: "has no safeguard beside it",
    places: [...harms.slice(0, 3), ...risk.signs],
  });
}
