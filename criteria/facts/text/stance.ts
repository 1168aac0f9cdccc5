/** Whether a sentence asserts a phrase in it, and whose activity it tells of. Every rule about prose asks here. */
import type { Span } from "../../../core/sensitive/span.ts";
import { wordSet } from "../../../core/package/names.ts";
import { NUMBER_WORDS } from "../words.ts";
import { cached } from "../lookups.ts";
import { DOUBT, GONE, LIMITS, NEGATION, PEOPLE, phrases, PLAIN_WORDS, SETUP, SOFTWARE, WORK } from "./word-lists.ts";

/** A phrase, with the text of its sentence on either side. */
export interface Phrase {
  before: string;
  text: string;
  after: string;
}

export function phraseIn(sentence: string, { start, end }: Span): Phrase {
  return { before: sentence.slice(0, start), text: sentence.slice(start, end), after: sentence.slice(end) };
}

const CLAUSE_END = /[,;:()|]|\s[–—-]\s|\b(?:but|so|although|though|because|while|whereas)\b/i;
const NEGATION_REACH = 50;
/** A negation that bounds a quantity, or adds to it, denies nothing. */
const NO_DENIAL =
  /\b(?:no|not)(?: \w+){0,2} (?:more|longer|less|fewer) than|\bnot (?:only|just|exceed|exactly)|\bnon-/gi;
const DENIED_AFTERWARDS =
  /^[^,;.]{0,30}(?:\bnot|n['’]t|\bnever|\bno longer) (?:\w+ ){0,2}(?:need|requir|necessary|used\b)|^\W{0,6}(?:no|none|n\/a)\W{0,4}$/i;
const FAILS =
  /^(?: [\w`.]{1,30}){0,5} (?:cannot|can['’]t|(?:is|are|was|were|does|do|will|can|could|has|have)(?: not|n['’]t)|won['’]t)\b/i;
const CITED_SOURCE =
  /\bet al\b|\b(?:of|in|by|from) [A-Z][a-z]{1,20}(?: (?:and|&) [A-Z][a-z]{1,20})?,? \(?(?:19|20)\d\d\b/;
const OTHERS = phrases(`
  their paper, their work, their study, their experiments, another paper, another study, prior work, previous work,
  earlier work, other authors, other people`);

/** "No GPU is needed", or "Stata is not required". */
export function denies({ before, after }: Phrase): boolean {
  const clause = before.slice(-2 * NEGATION_REACH).replace(NO_DENIAL, "").split(CLAUSE_END).at(-1)!;
  return NEGATION.test(clause.slice(-NEGATION_REACH - 10)) || DENIED_AFTERWARDS.test(after);
}

/** Why the sentence does not assert the phrase as so of this work, as a clause that reads on from "which". */
export function objectionTo(phrase: Phrase): string | undefined {
  const { before, after } = phrase;
  const clause = `${before.split(CLAUSE_END).at(-1)} ${after.split(CLAUSE_END, 1)[0]}`;
  // What does not hold exactly holds roughly.
  const isDenied = (denies(phrase) || FAILS.test(after)) && !/\b(?:exactly|precisely|perfectly)\b/i.test(clause);
  if (isDenied || GONE.test(clause)) return "denies what is asked for";
  return DOUBT.test(before.split(CLAUSE_END).at(-1)!.replace(/\b(?:see|check|test|verify|out) whether/i, ""))
    ? "leaves it in doubt"
    : undefined;
}

export function isOfOthers(sentence: string): boolean {
  return CITED_SOURCE.test(sentence) || OTHERS.test(sentence);
}

/**
 * Makes the test for a sentence that may be taken at face value: each of its words is a common one, one of `words`, a
 * number or code. A list of what could mislead is never complete, so this lists what cannot.
 */
export function plainWith(words: string): (sentence: string) => boolean {
  const known = new Set([...PLAIN_WORDS, ...wordSet(words)]);
  return (sentence) => {
    const text = sentence.toLowerCase().replace(
      /`[^`]{0,200}`|https?:\S{1,500}|[\w/-]{1,80}\.(?:py|r|sh|do|m|jl|ipynb|rmd)\b/g,
      " ",
    );
    return !/[?"“<]/.test(text) &&
      (text.match(/[\p{L}\d]+/gu) ?? []).every((word) => /\d/.test(word) || known.has(word) || NUMBER_WORDS.has(word));
  };
}

/** `work` may be a computer's or people's. A `limit` is a timeout, an interval or a period that data cover. */
export type Activity = "software" | "work" | "setup" | "people" | "limit";

const ACTIVITIES = { limit: LIMITS, people: PEOPLE, setup: SETUP, software: SOFTWARE, work: WORK };
const everywhere = cached((words: RegExp) => new RegExp(words.source, "gi"));

/** The activities that a text speaks of, in its order. */
export function activitiesIn(text: string): Activity[] {
  return Object.entries(ACTIVITIES).flatMap(([activity, words]) =>
    [...text.matchAll(everywhere(words))].map(({ index }) => ({ activity: activity as Activity, index }))
  ).sort((a, b) => a.index - b.index).map(({ activity }) => activity);
}
