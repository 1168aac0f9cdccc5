import { type Hit, surroundings } from "../docs/docs.ts";
import type { Facts } from "../facts.ts";
import { anyOf } from "../words.ts";
import { after, before, FIRST_HITS, isDenied, isUnticked, type Sign } from "./sign.ts";

/** The hardest to overcome first. */
const RESTRICTIONS: readonly (readonly [string, RegExp])[] = [
  ["confidential", /\bconfidential(?:ity (?:reasons|concerns|restrictions))?\b/],
  ["proprietary", /\b(?:proprietary|commercial(?:ly licensed)? (?:data\w{0,5}|provider|vendor))\b/],
  [
    "under an agreement",
    /\b(?:(?:data[ -](?:use|usage|sharing|access|transfer)|non-?disclosure|confidentiality) agreements?|NDA|DUA|sign(?:ed|ing)? (?:an?|the) (?:\w{1,20} ){0,2}(?:agreement|contract))\b/,
  ],
  [
    "on application",
    /\b(?:appl(?:y|ying|ication) for (?:\w{1,20} ){0,2}(?:access|data)|(?:up)?on application|request(?:ing)? access|access (?:must|can|may) be requested|submit (?:an?|the) (?:\w{1,20} )?(?:application|proposal)|credentialed)\b/,
  ],
  [
    "by purchase or subscription",
    /\b(?:(?:be|to|for|must) purchased?|(?:an?|paid|institutional|with|by|requires?) (?:\w{1,20} )?subscription)\b/,
  ],
  [
    "restricted access",
    /\b(?:(?:restricted|controlled)[ -](?:access|use|data\w{0,4})|access\b[\w ]{0,30} (?:is|are) restricted|data\w{0,4} (?:is|are) restricted(?! to))\b/,
  ],
  ["on request", /\b(?:up)?on (?:reasonable )?request\b/],
  [
    "needs registration",
    /\b(?:(?:must|to|please|first) (?:register|sign up)(?= (?:for|at|with|on|and|to)\b|[.,])|(?:requires?|after|upon|free|following) (?:\w{1,12} ){0,2}registration|registration (?:is )?(?:required|needed)|creat(?:e|ing) an? (?:\w{1,12} )?account)\b/,
  ],
  [
    "not shared",
    /\b(?:not publicly (?:available|accessible)|(?:can ?not|can't|(?:not (?:allowed|permitted|able)|unable) to) (?:be )?(?:publicly )?(?:shared?|(?:re-?)?distributed?|released?|published|publish|made? (?:\w{1,12} ){0,2}(?:public|available))|withheld)\b/,
  ],
  ["withheld for privacy", /\bnot (?:\w{1,12} )?(?:included?|shared?|provided?|released?|publish(?:ed)?)\b/],
];
/** Data are also left out for their size, with a link. */
const FOR_PRIVACY = /\b(?:privacy|anonymity|ethic\w{0,3}|consent|IRB|GDPR|sensitive)\b/i;
const ANY = new RegExp(RESTRICTIONS.map(([, { source }]) => `(${source})`).join("|"), "i");
const OF_DATA = /data|corpus|corpora|transcripts?|responses|recordings|records|interviews|images|videos|traces|survey/i;
const OF_SOMETHING_ELSE = anyOf(
  /^[ ,-]{1,2}(?:software|licen[cs]e|format|file format|models?|LLMs?|tools?|code|solver|drivers?|comput|VMs?|virtual|containers?)/,
);
/** What a consent form promises is no obstacle to a reviewer. */
const PROMISED = /\b(?:kept|remain|treated|stay)s?\b[\w ]{0,16}$/i;

/** Data that were disguised, or lack only their identifiers, are there to be had. */
const DISGUISED = /\b(?:anonymi[sz]ed|pseudonymi[sz]ed|de-?identified|obfuscated)\b/i;
const IDENTIFIERS = /\b(?:identif\w+|names|personal (?:data|information|details)|sensitive (?:data|information))\b/i;
const HELD_BACK = /\b(?:not|cannot|only|unable|request|access|instead)\b/i;

/** What the docs say stands between a reviewer and the data. */
export function restrictedData({ docs }: Facts): Sign[] {
  const signs = docs.find(ANY, FIRST_HITS).filter(isOfData).map((hit) => {
    const rank = hit.match.findIndex((group, index) => index > 0 && group !== undefined) - 1;
    return { text: RESTRICTIONS[rank]![0], place: hit, rank };
  });
  return signs.filter(({ text, place }) => text !== "withheld for privacy" || FOR_PRIVACY.test(place.sentence)).sort((
    a,
    b,
  ) => a.rank - b.rank);
}

function isOfData(hit: Hit): boolean {
  // The sentence before may have named the data: "Researchers can apply for access."
  const earlier = hit.passage.text.slice(Math.max(0, hit.match.index - 150), hit.match.index);
  if (
    !OF_DATA.test(`${earlier} ${surroundings(hit)}`) || OF_SOMETHING_ELSE.test(after(hit)) || PROMISED.test(before(hit))
  ) {
    return false;
  }
  if (/^not\b/i.test(hit.match[0]) && IDENTIFIERS.test(hit.sentence)) return false;
  if (DISGUISED.test(hit.sentence) && !HELD_BACK.test(hit.sentence)) return false;
  // "Not included because they are confidential" denies nothing.
  const explains = /\b(?:because|due to|as|since|owing to|for|under|but|and|without \w+ing)\b[^,;]{0,30}$/i.test(
    before(hit),
  );
  return explains ? !isUnticked(hit) : !isDenied(hit);
}
