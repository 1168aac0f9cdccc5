/** The words that say what a number is, in a form in which a paper's and a program's can meet. */
import { wordSet } from "../../../../core/package/names.ts";

const MAX_WORDS = 80;
const EMPTY_WORDS = wordSet(`a an the of in on at to for by with from and or is are was were be been has have had as
  that this these those it its we our ours their which all per value values result results x v1 csv tsv txt json tex md
  output outputs out dtype float64 int64 unnamed`);
const SYNONYMS: [RegExp, string][] = [
  [/\b(?:standard deviations?|std dev|stdev|stddev|std|s d)\b(?! err)/g, "sd"],
  [/\b(?:standard errors?|std err(?:or)?|stderr|sem|s e)\b/g, "se"],
  [/\b(?:averages?|avg|averaged)\b/g, "mean"],
  [/\b(?:num(?:ber)? of|number|num|counts?|obs|observations|nobs|freq|frequency)\b/g, "n"],
  [/\b(?:percentages?|percent|pct|perc|proportion|share|fraction)\b/g, "%"],
  [/\b(?:coef|coeff|coefficients?|estimates?|beta)\b/g, "estimate"],
  [/\b(?:pval|pvalue|pr t|pr z)\b/g, "p"],
  [/\b(?:r squared|rsquared|r 2)\b/g, "r2"],
  [/\bf1 score\b/g, "f1"],
];

export type Label = readonly string[];

export function labelOf(text: string): Label {
  let plain = text.slice(0, 1000).normalize("NFKC").replace(/(?<=\p{Ll}{2})(?=\p{Lu}\p{Ll})/gu, " ").toLowerCase()
    .replace(/%/g, " % ").replace(/#/g, " n ").replace(/[^\p{L}\d%.]+|\.(?!\d)|(?<!\d)\./gu, " ").replace(/ +/g, " ");
  for (const [pattern, word] of SYNONYMS) plain = plain.replace(pattern, word);
  const all = plain.split(" ").filter(Boolean);
  // In "model A" and "group X", the letter is the name.
  const words = all.filter((word, at) =>
    !EMPTY_WORDS.has(word) || word.length === 1 && at > 0 && at === all.length - 1
  );
  return [...new Set(words.map((word) => word.replace(/(?<=\p{L}{3})(?:ies|y|(?<!s)s)$/u, "")))].slice(0, MAX_WORDS);
}

/** Under which a word and its short forms are looked up. */
export function keyOf(word: string): string {
  return word.slice(0, 3);
}

/** The initials of each two to four words in a row. */
export function initialsIn(label: Label): string[] {
  return label.flatMap((_, at) =>
    [2, 3, 4].filter((length) => at + length <= label.length).map((length) =>
      label.slice(at, at + length).map((word) => word[0]).join("")
    )
  );
}

/** `acc` stands for accuracy, but `inter` not for interaction, nor `model1` for `model10`. */
function isSameWord(a: string, b: string): boolean {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  if (!long.startsWith(short)) return false;
  return short === long ||
    short.length >= 3 && !/\d/.test(long) && (short.length <= 4 || long.length - short.length <= 3);
}

/** The share of `label`'s words that `words` has. Initials count only between short labels, where chance is small. */
export function shareIn(label: Label, words: Label): number {
  if (label.length === 0) return 0;
  const spellings = (one: Label): string[] => one.length > 1 ? [one.join(""), one.map((word) => word[0]).join("")] : [];
  if (spellings(label).some((spelling, at) => (at === 0 || words.length <= 3) && words.includes(spelling))) return 1;
  const others = words.length <= 4 ? [...initialsIn(words), words.join("")] : [];
  return label.filter((word) => words.some((other) => isSameWord(word, other)) || others.includes(word)).length /
    label.length;
}
