/** What the classifier sees of a passage: an embedding for its topic, and words for what embeddings blur, such as "not". */
import { type Passage, passageText } from "../../../../core/model/question.ts";
import { isOfOthers } from "../../../../criteria/facts/text/stance.ts";
import * as lists from "../../../../criteria/facts/text/word-lists.ts";
import { cached } from "../../../../criteria/facts/lookups.ts";
import { QUESTIONS } from "../../../../criteria/questions/questions.ts";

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

/** Kinds of words and of tokens. Each is a feature, and so is each pair, such as a duration together with people. */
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
};

const STEM_LETTERS = 6;
/** How much the words count beside the embedding, whose length is 1. */
const SCALES = { words: 0.25, around: 0.2, kind: 0.24, pair: 0.06 };

type Shared = { text: string; around: string; kinds: string[]; features: [string, number][] };
const shared = new WeakMap<Wording, Shared>();
const cuesOf = cached((question: string) => lists.phrases(QUESTIONS.get(question)!.cues));

/** The value of each feature that the passage has, by name. */
export function wordFeatures(question: string, passage: Wording): [name: string, value: number][] {
  const { text, around, kinds, features } = sharedFeatures(passage);
  const cues = [...cuesOf(question).test(text) ? ["cue"] : [], ...cuesOf(question).test(around) ? ["cue-above"] : []];
  return [...features, ...kindFeatures(cues, kinds)];
}

/** Every question is asked of every passage, so what they share is worked out once. */
function sharedFeatures(passage: Wording): Shared {
  return shared.getOrInsertComputed(passage, () => {
    const [text, around] = [plain(passage.text), plain(`${passage.heading} ${passage.context}`)];
    const stems = stemsOf(text);
    const kinds = Object.keys(KINDS).filter((kind) => KINDS[kind]!.test(text));
    if (stems.length < MIN_WORDS_ALONE / 2) kinds.push("short");
    const words = [...stems, ...stems.map((stem, at) => `${stems[at - 1] ?? "^"} ${stem}`)];
    const above = stemsOf(around).map((stem) => `#${stem}`);
    const features = [
      ...valued(words, SCALES.words / words.length ** 0.25),
      ...valued(above, SCALES.around / above.length ** 0.25),
      ...kindFeatures(kinds, []),
    ];
    return { text, around, kinds, features };
  });
}

function kindFeatures(kinds: string[], earlier: string[]): [string, number][] {
  const pairs = kinds.flatMap((kind, at) => [...earlier, ...kinds.slice(0, at)].map((other) => `=${other}+${kind}`));
  return [...valued(kinds.map((kind) => `=${kind}`), SCALES.kind), ...valued(pairs, SCALES.pair)];
}

function valued(names: string[], value: number): [string, number][] {
  return [...new Set(names)].map((name) => [name, value]);
}

function stemsOf(text: string): string[] {
  const words = text.toLowerCase().replace(/\d+/g, "0").match(/[\p{sc=Han}%]|[\p{sc=Latin}\p{sc=Cyrillic}0]+/gu) ?? [];
  return words.map((word) => word.slice(0, STEM_LETTERS));
}
