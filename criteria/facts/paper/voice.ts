/** Tells what the authors did from what they report of others, and from what they only plan. */
import type { Block } from "../../../core/paper/types.ts";
import { phrases, PROMISE } from "../text/word-lists.ts";
import { anyOf } from "../words.ts";

/** `imprint` is the publisher's and the title page's: affiliations, keywords, the paper's own licence. */
export type Voice = "own" | "others" | "planned" | "imprint";

export const FIRST_PERSON: RegExp =
  /\b(?:[Ww]e|[Oo]urs?|us|[Mm]y|I (?=[a-z]{2})|[Tt]h(?:is|e present|e current) (?:paper|work|study|article|manuscript|research|letter|note|thesis)|[Tt]he proposed)\b/;

const CITATION =
  /\[[1-9]\d{0,2}(?:\]|[,;–-][^[\]]{0,60}\])|\[[A-Za-z][^[\]]{0,80}\d\d[a-z]{0,20}\]|\[@|\bet al\b|\b[A-Z][\p{L}-]{1,30},? [([]?(?:19|20)\d\d[a-z]?[)\];,]|[a-z]{3}[.,]?\^\d/u;
const SURVEYING_SECTION =
  /\b(?:related|prior|previous|existing|earlier) (?:works?|literature|research|studies|approaches|art)\b|\bliterature review\b|\bstate of the art\b|\bbackground\b/i;
const OPENING_SECTION = /^(?:introduction|motivation|discussion|$)/i;
const TOLD_OF_OTHERS = anyOf(
  /^(?:[^,]{0,40}, )?(?:[\w’'-]{2,30} ){1,3}(?:et al\.?|and colleagues)(?:,? ?[[(][^\])]{0,40}[\])])? (?!\(|\[)/,
  /^(?:[^,]{0,40}, )?(?:\w+ (?:and|&) )?\w+ \((?:19|20)\d\d[a-z]?\) [a-z]/,
  /^(?:[^,]{0,40}, )?(?:(?:many|most|some|several|a few|much|a) )?(?:prior|previous|earlier|existing|recent|other|past|related) (?:\w+ )?(?:works?|stud(?:y|ies)|research(?:ers)?|approaches|methods|papers|authors|efforts)\b/,
  /^(?:[^,]{0,40}, )?(?:the authors (?:of|in) |in \[\d|their (?:study|work|approach|method|results|paper)\b|researchers have\b|they (?:\w+ly )?(?:use|report|propose|show|find|found|achieve)d?\b)/,
);
const PLANNED = phrases(`
  future work*, future research, future stud*, future direction*, future version*, in the future, in the near future,
  we plan to, we also plan to, we plan on, we intend to, we hope to, it would be interesting, it would be useful,
  it would be worth*, remains to be done`);
const IMPRINT =
  /©|\bpermission to make digital|\ball rights reserved|\bcopyright (?:holder|held|\d{4})|\bthis (?:work|article|paper|preprint) is (?:an open.access|licen[sc]ed|distributed|made available)|\bopen.access article|\blicen[sc]e to display|\bit is made available under|\bauthorized licensed use/i;

export function cites(sentence: string): boolean {
  return CITATION.test(sentence);
}

export function voiceOf(sentence: string, { section, part, kind }: Block): Voice {
  if (IMPRINT.test(sentence) || (part === "front" && kind !== "title" && !FIRST_PERSON.test(sentence))) {
    return "imprint";
  }
  if (PLANNED.test(sentence) || PROMISE.test(sentence)) return "planned";
  if (FIRST_PERSON.test(sentence) || kind === "caption") return "own";
  const isOthers = SURVEYING_SECTION.test(section) || TOLD_OF_OTHERS.test(sentence) ||
    (OPENING_SECTION.test(section) && cites(sentence));
  return isOthers ? "others" : "own";
}
