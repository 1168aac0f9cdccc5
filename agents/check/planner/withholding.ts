/**
 * Reads "the data are under NDA" and "we cannot share the code", which ask for a waiver. A waiver excuses a failure, so
 * the whole statement must say that this very thing is withheld: a private cluster, or data that are restricted to one
 * year, ask for none.
 */

/** By the last word of a noun phrase. */
const WITHHOLDABLE: [RegExp, string[]][] = [
  [/^(?:data(?:sets?)?|microdata|transcripts|records|recordings|responses|corpus)$/, ["data-available", "raw-data"]],
  [/^(?:code|source|scripts|implementation)$/, ["source-code"]],
  [/^(?:weights|checkpoints?|models?)$/, ["trained-models"]],
];
/** In a noun phrase, these make it about something else, or about nothing that is so. */
const DIVERTING =
  /^(?:if|whether|when|unless|no|none|that|which|who|for|to|on|in|at|from|with|by|and|we|they|use[sd]?)$/;
const MAX_MODIFIERS = 4;

const SHARING = "(?:made public|(?:re)?distribut|shar|releas|publish|ship|upload|includ|provid)\\w*";
const CANNOT =
  "(?:can(?:no|')t|can not|may not|must not|(?:(?:are|is|am) )?(?:unable|not (?:allowed|permitted|able)) to)";
const SECRET =
  "(?:(?:under|covered by|subject to) (?:an? )?(?:nda|non-disclosure(?: agreement)?|embargo)|confidential|" +
  `proprietary|restricted|embargoed|sensitive|private|classified|closed.source|too (?:large|big|sensitive) to (?:be )?${SHARING})`;
/** What may follow, and leaves the sense as it is. */
const END = "(?: publicly| openly| yet)?(?:$| (?:because|since|due to|owing to|until|so|under|as (?:it|they|we)|" +
  "for \\w+ reasons|by (?:law|contract))\\b|:| \\(| [-–—] )";

const IS_SECRET = new RegExp(
  `^(.+?) (?:is|are|remains?|must (?:stay|remain))( not|n't)?(?: all| still| strictly| highly)? ${SECRET}${END}`,
);
const UNSHARED = [
  new RegExp(`^(.+?) ${CANNOT} be ${SHARING}${END}`),
  new RegExp(`^(?:we |i |the authors )?${CANNOT} ${SHARING} (.+?)${END}`),
];
const REFUSAL = new RegExp(`${CANNOT} (?:be )?${SHARING}`);
const ELSEWHERE =
  /\b(?:they|it|these)(?: are| is|'re|'s| can be)(?: all| now)? (?:on|at|in|available|hosted|downloaded)\b/;

/** Undefined if the statement says nothing of the kind. `isWithheld` is false for "the data are not confidential". */
export function withholdingIn(statement: string): { ids: string[]; isWithheld: boolean } | undefined {
  const said = statement.replace(/\b(is|are)n't\b/, "$1 not");
  const [, things, denial] = [IS_SECRET, ...UNSHARED].map((form) => form.exec(said)).find(Boolean) ?? [];
  const each = things?.split(/,? and |,? or |, /).map(idsOfThing) ?? [];
  return each.length > 0 && each.every((ids) => ids)
    ? { ids: each.flatMap((ids) => ids!).sort(), isWithheld: !denial }
    : undefined;
}

function idsOfThing(phrase: string): string[] | undefined {
  const words = phrase.trim().replace(/ (?:files|sets?)$/, "").split(" ");
  const head = words.pop()!;
  if (words.length > MAX_MODIFIERS || words.some((word) => DIVERTING.test(word))) return undefined;
  return WITHHOLDABLE.find(([noun]) => noun.test(head))?.[1];
}

/** "…so they are on Zenodo": what can be had elsewhere is not withheld. */
export function pointsElsewhere(said: string): boolean {
  return ELSEWHERE.test(said);
}

/** "…and cannot be shared", which only repeats what went before. */
export function repeatsRefusal(statement: string): boolean {
  const rest = statement.replace(REFUSAL, "").replace(/\b(?:so|we|they|them|it|publicly)\b/g, "");
  return REFUSAL.test(statement) && rest.trim() === "";
}

/** The least that words must say before a model's reading of them as a waiver is taken. */
export function mayAskForWaiver(said: string): boolean {
  return !pointsElsewhere(said) &&
    /\b(?:waive|excus|exempt|can(?:no|')t|can not|may not|unable|not (?:allowed|permitted)|forbid|prohibit|won't let|nda\b)/
      .test(said);
}
