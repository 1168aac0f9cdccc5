/** What the classifier sees of a passage: an embedding for its topic, and words for what embeddings blur, such as "not". */
import { type Passage, passageText } from "../../../../core/model/question.ts";
import { isOfOthers } from "../../../../criteria/facts/text/stance.ts";
import * as lists from "../../../../criteria/facts/text/word-lists.ts";

export type Wording = Pick<Passage, "heading" | "context" | "text">;

/** A text with fewer words, such as a command or a row of numbers, means little without what stands above it. */
const MIN_WORDS_ALONE = 8;
const [MAX_TEXT, MAX_CONTEXT] = [300, 100];

/** What is embedded of a passage. A whole sentence goes alone, as its heading would drown it. */
export function embeddingText({ heading, context, text }: Wording): string {
  const own = plain(text).slice(0, MAX_TEXT).toWellFormed();
  const words = own.split(" ").filter((word) => /^[("]?\p{L}+[.,;:)"]?$/u.test(word));
  if (words.length >= MIN_WORDS_ALONE) return own;
  return passageText({
    heading: plain(heading),
    context: plain(context).slice(-MAX_CONTEXT).toWellFormed(),
    text: own,
  });
}

/** Markup and the paths of addresses cost time, and say nothing. */
function plain(text: string): string {
  return text.replace(/https?:\/\/(?:www\.)?([\w.-]*)[^\s)>"\]]*/g, "https://$1")
    .replace(/<\/?(?:a|b|i|p|br|img|td|tr|th|li|div|span|code|em|strong)\b[^<>]{0,300}>|\*\*|\\(?=\W|_)/g, "")
    .replace(/\s+/g, " ").trim();
}

/** Kinds of words and of tokens. After a change here, or in those lists, run `deno task train`. */
const KINDS: Record<string, { test(text: string): boolean }> = {
  negation: lists.NEGATION,
  doubt: lists.DOUBT,
  gone: lists.GONE,
  promise: lists.PROMISE,
  people: lists.PEOPLE,
  setup: lists.SETUP,
  limit: lists.LIMITS,
  software: lists.SOFTWARE,
  work: lists.WORK,
  data: lists.DATA,
  others: { test: isOfOthers },
  we: lists.phrases("we, our, ours, us, i, my, the authors"),
  future: lists.phrases("will be, soon, later, plan*, intend*, pending, yet, future, to be"),
  should: lists.phrases("should, ought, must, expect*, you will, you'll"),
  blank: /<[\w -]{1,30}>|\[[\w ]{1,30}\](?![(\[])|\?\?|\b[NX]{1,3}\b|\b__|\bN\/A\b/,
  time: /(?:\d ?|\b)(?:s|secs?|seconds|mins?|minutes?|h|hrs?|hours?|days?|weeks?|months?)\b|night\b|\d:\d\d:\d\d/i,
  size: /\d ?[MGT]i?[Bo]?\b|\bgig(?:s|abytes)\b/,
  model: /\b(?:[A-Za-z]{1,3}\d{1,4}[A-Za-z]{0,2}|\d{4}[A-Za-z]{1,2})\b/,
  result: /\b(?:(?:fig|tab|tbl)[a-z]{0,4}|rq|claim|theorem|lemma|exhibit)\W{0,2}(?:[A-Z]?\.?\d|[IVX]{1,4}\b)/i,
  script: /\w\.(?:py|r|rmd|qmd|do|sh|ipynb|m|jl|sas|v|java|jar|cpp|c)\b/i,
  table: /\w\.(?:csv|tsv|jsonl?|xlsx?|dta|txt|rds|zip|pdf|png|tex)\b/i,
  folder: /\w\/(?:\W|$)|\b(?:folder|director)/i,
  command: /(?:^|[`$] ?)(?:python3?|rscript|bash|sh|make|julia|java|docker|cargo|npm|\.\/\w{1,40})\b| --\w/i,
  code: /`/,
  entry: /^\W{0,4}[\w./-]{1,60}\W{0,3} ?[:|=–—-] /,
  link: /https?:|\]\(|\bdoi\b/,
  number: /(?<![\w.])\d/,
  decimal: /(?<![\w.])\d{0,4}\.\d{1,8}(?!\.?\w)|\d ?%/,
  year: /\b(?:19|20)\d\d\b/,
  name: / [A-Z][a-z]{1,20} [A-Z]| [A-Z]{3}/,
  short: { test: (text) => stemsOf(text).length < 4 },
};

const STEM_LETTERS = 6;
/** How much each sort of feature counts. These were chosen by cross-validation. */
const SCALES = { embedding: 30, kindInput: 2, words: 5, above: 4, kind: 4.8, pair: 1.2 };

export interface Features {
  /** For the hidden layer: the embedding, and then each kind. */
  inputs: Float32Array;
  /** For each question's own weights: stems, kinds and pairs of either, and the stems of the heading and context. */
  words: [name: string, value: number][];
}

export function featuresOf(passage: Wording, vector: Float32Array): Features {
  const text = plain(passage.text);
  const has = Object.values(KINDS).map((kind) => kind.test(text));
  const inputs = new Float32Array(vector.length + has.length);
  inputs.set(vector.map((value) => SCALES.embedding * value));
  inputs.set(has.map((it) => it ? SCALES.kindInput : 0), vector.length);
  const kinds = Object.keys(KINDS).filter((_, at) => has[at]);
  const stems = stemsOf(text);
  const words = [...stems, ...stems.map((stem, at) => `${stems[at - 1] ?? "^"} ${stem}`)];
  const above = stemsOf(plain(`${passage.heading} ${passage.context}`)).map((stem) => `#${stem}`);
  return {
    inputs,
    words: [
      ...valued(words, SCALES.words / words.length ** 0.25),
      ...valued(above, SCALES.above / above.length ** 0.25),
      ...valued(kinds.map((kind) => `=${kind}`), SCALES.kind),
      ...valued(kinds.flatMap((kind, at) => kinds.slice(0, at).map((other) => `=${other}+${kind}`)), SCALES.pair),
    ],
  };
}

function valued(names: string[], value: number): [string, number][] {
  return [...new Set(names)].map((name) => [name, value]);
}

function stemsOf(text: string): string[] {
  const words = text.toLowerCase().replace(/\d+/g, "0").match(/[\p{sc=Han}%]|[\p{sc=Latin}\p{sc=Cyrillic}0]+/gu) ?? [];
  return words.map((word) => word.slice(0, STEM_LETTERS));
}
