/** One model of text, for docs and papers. Detectors ask it questions, and it answers by words or by what a jury said. */
import type { Answer, OpenQuestion, Passage, Prose } from "../../../core/model/question.ts";
import { mask } from "../../../core/sensitive/masking.ts";
import { type QuestionId, QUESTIONS } from "../../questions/questions.ts";
import { cached } from "../lookups.ts";
import { shorten, uniqueBy } from "../words.ts";
import { phrases } from "./word-lists.ts";

/** A sentence, a heading, a table's row or a line of a code block. Each source's own kind can be cited as it is. */
export interface Sentence {
  readonly kind: "heading" | "prose" | "row" | "code";
  readonly text: string;
  readonly path: string;
  readonly line: number;
  /** Its offset in its paragraph, which tells it from others on its line. */
  readonly start: number;
  readonly heading: string;
  /** Its table's header, what introduces it, or the sentence that its first word refers to. */
  readonly context: string;
}

/** One sentence's answer to one question. */
export interface Reading<Said extends Sentence = Sentence> {
  sentence: Said;
  yes: boolean;
  /** For a yes by words, only where no reader could take the sentence otherwise. */
  sure?: boolean;
  /** Default: the rules. */
  by?: "rules" | "jury";
  /** The words that answer. */
  phrase?: string;
  /** For a near miss, a clause that reads on from "which": "gives no duration". */
  lacks?: string;
}

const MAX_CANDIDATES = 8;
const MAX_TEXT = 400;
const MAX_CONTEXT = 200;
/** Shorter lines are labels, rules and numbers. */
const HAS_WORDS = /[^\s\d!-@[-`{-~]{2}/;
const COMMENT = /(?:^|\s)(?:#|\/\/|%) ?\S{2,40} \S/;

const cuesOf = cached((question: string) => new RegExp(phrases(QUESTIONS.get(question)!.cues).source, "gi"));

const withWords = cached(
  (read: () => readonly Sentence[]) =>
    read().filter(({ kind, text }) =>
      kind === "code" ? COMMENT.test(text) : kind !== "heading" && HAS_WORDS.test(text)
    ),
  new WeakMap(),
);

export class Sentences<Said extends Sentence> {
  /** What detectors have asked of this view. */
  readonly asked: Readings<Said>[] = [];

  constructor(
    readonly prose: Prose,
    /** Without promises and unfilled templates. It is called only when they are needed. */
    private readonly read: () => readonly Said[],
    private readonly answers: readonly Answer[] = [],
  ) {}

  /** A view of the same sentences for one detector, in which a jury's sure answers overrule the words. */
  with(answers: readonly Answer[]): Sentences<Said> {
    return new Sentences(this.prose, this.read, answers);
  }

  /** Those that may answer a question in words: no titles, and no code but for its comments. */
  get all(): readonly Said[] {
    return withWords(this.read) as Said[];
  }

  /** `byWords` is what the detector's own rule makes of the sentences that it recognises, the most telling first. */
  ask(question: QuestionId, byWords: readonly Reading<Said>[]): Readings<Said> {
    const rank = ({ yes, sure }: Reading): number => yes ? sure ? 0 : 1 : 2;
    const rules = uniqueBy(byWords.toSorted((a, b) => rank(a) - rank(b)), ({ sentence }) => sentence);
    const readings = new Readings(question, this, rules, this.#byJury(question, rules));
    this.asked.push(readings);
    return readings;
  }

  #byJury(question: string, rules: readonly Reading<Said>[]): Reading<Said>[] {
    const answers = this.answers.filter((answer) => answer.question === question);
    if (answers.length === 0) return [];
    const ruled = new Map(rules.map((reading) => [reading.sentence, reading]));
    const byId = new Map([...this.read(), ...ruled.keys()].map((sentence) => [idOf(sentence), sentence]));
    return answers.flatMap(({ passage, yes, sure }): Reading<Said>[] => {
      const sentence = byId.get(passage);
      if (!sentence) return [];
      const reading = ruled.get(sentence);
      if (reading?.yes === yes) return [{ ...reading, sure: sure || reading.sure, by: "jury" }];
      return sure ? [{ sentence, yes, sure, by: "jury" }] : [];
    });
  }
}

/** What the sentences say to one question. */
export class Readings<Said extends Sentence> {
  /** The sure ones first. */
  readonly yes: readonly Reading<Said>[];
  #no: readonly Reading<Said>[];
  #cued?: Reading<Said>[];

  constructor(
    readonly question: QuestionId,
    private readonly sentences: Sentences<Said>,
    private readonly rules: readonly Reading<Said>[],
    private readonly jury: readonly Reading<Said>[],
  ) {
    const all = uniqueBy([...jury, ...rules], ({ sentence }) => sentence);
    this.yes = all.filter(({ yes }) => yes).sort((a, b) => Number(b.sure ?? false) - Number(a.sure ?? false));
    this.#no = all.filter(({ yes }) => !yes).sort((a, b) => Number(!a.lacks) - Number(!b.lacks));
  }

  get isSure(): boolean {
    return this.yes[0]?.sure ?? false;
  }

  /** The sentences that say yes, to be cited. */
  get places(): Said[] {
    return this.yes.map(({ sentence }) => sentence);
  }

  /** Those that come nearest to a yes: the rule's near misses, and then what has the question's cues. */
  get near(): Reading<Said>[] {
    const said = new Set(this.places);
    return uniqueBy([...this.#no, ...this.#withCues()], ({ sentence }) => sentence)
      .filter(({ sentence }) => !said.has(sentence));
  }

  /** No list of words is complete, so any prose might say it. */
  get mayBeSaid(): boolean {
    return this.rules.length > 0 || this.sentences.all.length > 0;
  }

  /** Whether a jury's answer was used. */
  get isHeard(): boolean {
    return this.jury.length > 0;
  }

  get open(): OpenQuestion {
    const { yes = [], no = [] } = Object.groupBy(this.rules, ({ yes }) => yes ? "yes" : "no");
    const candidates = uniqueBy(
      [...yes.slice(0, MAX_CANDIDATES / 2), ...no.slice(0, MAX_CANDIDATES / 2), ...yes, ...this.#withCues()],
      ({ sentence }) => sentence,
    ).slice(0, MAX_CANDIDATES);
    const said = new Set(yes.map(({ sentence }) => sentence));
    return {
      question: this.question,
      prose: this.sentences.prose,
      candidates: candidates.map(({ sentence }) => ({ ...passageOf(sentence), byWords: said.has(sentence) })),
    };
  }

  #withCues(): Reading<Said>[] {
    const cues = cuesOf(this.question);
    const count = (text: string): number => new Set(text.toLowerCase().match(cues)).size;
    return this.#cued ??= this.sentences.all
      .map((sentence) => ({ sentence, weight: 2 * Math.min(count(sentence.text), 3) + count(sentence.heading) }))
      .filter(({ weight }) => weight > 0).sort((a, b) => b.weight - a.weight).slice(0, MAX_CANDIDATES)
      .map(({ sentence }) => ({ sentence, yes: false }));
  }
}

function idOf({ path, line, start }: Sentence): string {
  return `${mask(path)}:${line}:${start}`;
}

export function passageOf(sentence: Sentence): Passage {
  const { path, line, heading, context, text } = sentence;
  return {
    id: idOf(sentence),
    path: mask(path),
    line,
    heading: mask(shorten(heading, 100)),
    context: mask(shorten(context, MAX_CONTEXT)),
    text: mask(shorten(text, MAX_TEXT)),
  };
}

/** A sentence that opens so needs the one before it. */
export function refersBack(sentence: string): boolean {
  return /^\W{0,4}(?:it|its|they|their|this|these|that|those|both|each|there)\b/i.test(sentence);
}
