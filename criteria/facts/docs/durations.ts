import { cached } from "../lookups.ts";
import type { Reading } from "../text/sentences.ts";
import { activitiesIn, type Activity, objectionTo, plainWith } from "../text/stance.ts";
import { phrases } from "../text/word-lists.ts";
import { anyOf, keysByWord, NUMBER_WORDS } from "../words.ts";
import { type Docs, type Hit, surroundings } from "./docs.ts";
import { type DocSentence, phraseOf, readingOf, sentenceOf } from "./sentences.ts";

/** A duration in the docs. */
export interface Duration extends Hit {
  minutes: number;
  /** `minor`: installing, downloading or a quick check. `other`: anything that is no running time. */
  about: "run" | "minor" | "other";
  reading: Reading<DocSentence>;
}

/** For "many hours" and "takes days". */
const VAGUE_COUNT = 15;
/** By how a unit, or a phrase without a number, begins. */
const MINUTES_IN = keysByWord(`
  0.017: s instan immedia straight in
  15: coffee lunch
  1: m
  60: h
  300: afternoon morning evening
  600: night overnight
  1440: d
  2880: weekend
  10080: w
  43200: mo`);
const DURATION = new RegExp(
  "(?<![\\w.=/-])(?<!\\w, )(?:(?:\\d{1,9}(?:\\.\\d{1,20})? ?(?:[a-z]{1,4} ?)?(?:-|–|to) ?)?" +
    `(?<count>\\d{1,9}(?:[.,]\\d{1,20})?|half an?|${[...NUMBER_WORDS.keys()].join("|")}` +
    "|many|multiple|some|tens|matter|mere|takes?|took|within the|within|in)(?: of| and a half)?\\+?[ *_-]{0,3}(?:(?:human|compute|machine|[CGT]PU|[AHV]100|core|node|more|full|whole)[ -])?" +
    "(?<unit>sec(?:ond)?s?|min(?:ute)?s?|h(?:ou)?rs?|days?|weeks?|weekend|months?|night|afternoon|morning|evening" +
    "|(?<=\\d ?)h(?= ?\\d|\\b)|(?<=\\d)m(?= ?\\d\\d?s)|(?<=\\d\\.\\d{1,20} ?|\\d)s)(?![a-z]|[-=/][a-z])" +
    "|(?<idiom>overnight|instant(?:aneous)?ly|instantaneous|in no time|(?:coffee|lunch) break|(?<=(?:finishes|returns|ends|completes|done) (?:almost )?)immediately|straight away)\\b" +
    "|(?<hours>\\d{1,3}):(?<rest>[0-5]\\d):[0-5]\\d\\b)",
  "i",
);
const TAKES_TIME = anyOf(
  phrases(`
    take, takes, took, taking, taken, requir*, need, needs, needed, last, lasts, finish*, complete, completes, completed,
    completion, done, ends, expect*, estimated, elapsed, wait, allow, budget, plan for, count on, set aside, spend*, spent,
    cost, costs, duration, how long, runtime*, run time*, running time*, execution time*, computation time*,
    computational time*, computing time*, compute time*, training time*, total time, wall clock, wall time, run in, runs in,
    ran in, run for, runs for, ran for, running for, job, gpu hours, cpu hours, core hours, gpu days, be ready, consum*, is over, is through, are through, are over, wraps up, converge*, matter of, instantaneous, in all,
    in total, altogether`),
  /\b(?:execut|reproduc|replicat|train|run|leave|script|everything)\w*\b.{0,100}\b(?:overnight|(?:in|within)[ *_]+(?:under|about|around|less than|no more than|approximately|roughly|just|only|an? |half|seconds|minutes|~|\d))/,
);
const OF_RUNNING = /\btime\b|approx|about|around|[~≈]/i;
const OPENS_ASIDE = /[(~≈]\s*(?:(?:approx\S{0,13}|about|ca\.)\s*)?(?:[<~≈]\s*)?$/;
/** "30 days of data" measures something else. */
const OF_SOMETHING_ELSE =
  /^ (?:of (?!(?:\w+ )?(?:comput|cpu|gpu|run|train|wall|time|process|exec|machine))|(?:before|after|prior)\b)/i;
const isPlain = plainWith(`
  take takes took finish finishes finished completes completed expect expected estimated allow time runtime wall clock
  computation computing depending hardware step python rscript bash make seconds minutes hours days`);
/** What took longer may have been the writing of the code. */
const MAX_SURE_MINUTES = 7 * 1440;
const VAGUE = phrases(`
  a while, a long while, long time, some time, lot of time, time consuming, computationally intensive,
  computationally expensive, computationally heavy, very slow`);
const LACKS: Partial<Record<Activity, string>> = {
  people: "tells of people's time, not of a run",
  limit: "gives a limit or an interval, not how long a run takes",
  setup: "times only the setup or a quick check",
};

const allIn = cached((docs: Docs) => docs.find(DURATION, { code: true }).flatMap(durationAt), new WeakMap());

/** Those of running something. */
export function durationsIn(docs: Docs): Duration[] {
  return allIn(docs).filter(({ about }) => about !== "other");
}

export function readRunTimes(docs: Docs): Reading<DocSentence>[] {
  return [
    ...allIn(docs).map(({ reading }) => reading),
    ...docs.find(VAGUE).map((hit) => readingOf(hit, "gives no duration")),
  ];
}

function durationAt(hit: Hit): Duration[] {
  const { count = "1", unit, idiom, hours, rest } = hit.match.groups!;
  const [sentence, phrase] = [sentenceOf(hit), phraseOf(hit)];
  const { kind, text, context } = sentence;
  // Timings inside code blocks are pasted logs, unless they stand in a comment.
  if (kind === "code" && !hit.passage.text.slice(0, hit.match.index).includes("#")) return [];
  if (/^\d{4}s|^in (?![a-z]{1,9}s$)/i.test(phrase.text) || OF_SOMETHING_ELSE.test(phrase.after)) {
    return [];
  }
  if (/^an? sec/i.test(phrase.text) && !/^(?: or (?:two|so|less)| each| per| on| to|[^\w ]|$)/.test(phrase.after)) {
    return [];
  }
  // "The length in seconds" names a unit.
  if (
    /^in /i.test(phrase.text) && !/\b(?:runs?|finish\w{0,3}|complete[sd]?|done|ends?|over|ready) $/i.test(phrase.before)
  ) return [];
  const around = `${surroundings(hit)} ${context}`;
  const isStated = TAKES_TIME.test(text) || TAKES_TIME.test(hit.passage.section) ||
    TAKES_TIME.test(kind === "prose" ? context : around) ||
    (/^within/i.test(phrase.text) && /\bresults?\b/i.test(text));
  const isImplied = OPENS_ASIDE.test(phrase.before.slice(-20))
    ? OF_RUNNING.test(around) || activitiesIn(around).length > 0
    : kind === "row" && /\btime\b/i.test(around);
  if (!isStated && !isImplied) return [];
  const [ahead, behind] = [activitiesIn(phrase.before), activitiesIn(phrase.after)];
  const activity = activityOf(hit, ahead, behind);
  const lacks = LACKS[activity] ?? objectionTo(phrase);
  const minutes = hours ? 60 * Number(hours) + Number(rest) : numberOf(count) * minutesIn(unit ?? idiom!);
  const sure = !lacks && minutes <= MAX_SURE_MINUTES && TAKES_TIME.test(`${text} ${context}`) &&
    isPlain(`${context} ${phrase.before} ${phrase.after}`) &&
    [...ahead, ...behind, ...activitiesIn(context)].includes("software");
  const about = !lacks ? "run" : lacks === LACKS.setup ? "minor" : "other";
  return [{ ...hit, minutes, about, reading: { sentence, phrase: phrase.text, yes: !lacks, sure, lacks } }];
}

/** What takes the time: what is named last before the duration, or else first after it, or else above it. */
function activityOf(hit: Hit, ahead: readonly Activity[], behind: readonly Activity[]): Activity {
  const { before, after } = phraseOf(hit);
  if (/\b(?:every|each) $/i.test(before) || /^[ -](?:old|ago|apart)\b/i.test(after)) return "limit";
  if (activitiesIn(`${before.slice(-45)} ${after.slice(0, 25)}`).includes("limit")) return "limit";
  if (/^\W*(?:writing|developing|reviewing|reading)\b/i.test(before)) return "people";
  const { context, heading } = sentenceOf(hit);
  const named = [...ahead.toReversed(), ...behind].filter((activity) => activity !== "limit");
  if (named[0] === "people" && !named.includes("software")) return "people";
  // Scripts install things too, so only the study's own work outweighs the setup.
  if (/\b(?:experiments?|reproduc|replicat|train|analys|figures?|all\b|full\b|entire|whole)/i.test(before + after)) {
    return "work";
  }
  const above = activitiesIn(`${heading} ${context}`);
  if ([...named, ...above].includes("setup")) return "setup";
  return named.length === 0 && above.includes("people") && !above.includes("software") ? "people" : "work";
}

function minutesIn(unit: string): number {
  const [start] = [...MINUTES_IN.keys()].filter((each) => unit.toLowerCase().startsWith(each))
    .sort((a, b) => b.length - a.length);
  return Number(MINUTES_IN.get(start!));
}

/** A comma parts thousands in "1,200", and is a decimal mark in "1,5". */
function numberOf(count: string): number {
  if (/^\d/.test(count)) return Number(count.replace(",", /^[1-9]\d{0,2},\d{3}$/.test(count) ? "" : "."));
  return /^half/i.test(count) ? 0.5 : NUMBER_WORDS.get(count.toLowerCase()) ?? VAGUE_COUNT;
}
