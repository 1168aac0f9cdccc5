import type { PaperPlace } from "../../../core/paper/excerpt.ts";
import { sentenceSpans } from "../../../core/paper/sentences.ts";
import type { Block, Paper } from "../../../core/paper/types.ts";
import { type Reading, refersBack, type Sentence as AnySentence } from "../text/sentences.ts";
import { denies, phraseIn } from "../text/stance.ts";
import { cites, FIRST_PERSON, type Voice, voiceOf } from "./voice.ts";

/** At most 900 characters, which bounds the work of every pattern that is tried on it. It can be cited as it is. */
export interface Sentence extends AnySentence, PaperPlace {
  readonly block: Block;
  readonly start: number;
  readonly end: number;
  /** In `PaperText.sentences`. */
  readonly index: number;
  readonly voice: Voice;
  /** It says "we", "our" or "this paper". */
  readonly firstPerson: boolean;
  readonly cites: boolean;
}

/** What the authors wrote: a paper's sentences, without its references and its venue's checklist. */
export class PaperText {
  readonly sentences: readonly Sentence[];
  readonly name: string;
  readonly #own: readonly Sentence[];

  constructor(paper: Paper) {
    this.name = paper.files[0]!.path;
    this.sentences = paper.blocks.filter(({ kind, part }) => kind !== "reference" && part !== "checklist")
      .flatMap((block) => sentenceSpans(block.text).map((span) => ({ block, ...span })))
      .map((span, index, spans) => {
        // PDFs write "ﬁ" as one letter and "𝑝" for "p", and pad the columns of tables.
        const text = span.block.text.slice(span.start, span.end).replace(
          /[ﬀ-ﬄ𝐀-𝟿]/gu,
          (joined) => joined.normalize("NFKC"),
        )
          .replace(/\s{3,}/g, "  ").trim();
        const voice = voiceOf(text, span.block);
        const { kind, line, section } = span.block;
        return {
          ...span,
          kind: kind === "heading" || kind === "title" ? "heading" : kind === "display" ? "row" : "prose",
          path: this.name,
          line,
          heading: section.split(" / ").at(-1)!,
          context: span.start > 0 && refersBack(text) ? span.block.text.slice(spans[index - 1]!.start, span.start) : "",
          index,
          text,
          voice,
          firstPerson: FIRST_PERSON.test(text),
          cites: cites(text),
        };
      });
    this.#own = this.sentences.filter(({ voice }) => voice === "own");
  }

  /** The sentences that fit every one of the patterns. */
  find(...patterns: RegExp[]): Sentence[] {
    return fitting(this.sentences, patterns);
  }

  /** The same, of the sentences that tell what the authors did: no related work, plans or imprint. */
  own(...patterns: RegExp[]): Sentence[] {
    return fitting(this.#own, patterns);
  }

  /** Those of them that have the phrase, and do not deny it. */
  asserting(phrase: RegExp, ...patterns: RegExp[]): Sentence[] {
    return this.own(phrase, ...patterns).filter((sentence) => !isDenied(phrase, sentence));
  }

  /** The sentences under a heading that fits, at any depth. */
  under(heading: RegExp): Sentence[] {
    return this.sentences.filter(({ block }) => block.kind !== "heading" && heading.test(block.section));
  }

  /** A sentence with its neighbours in the same section. */
  around({ index, block }: Sentence, before = 1, after = before): Sentence[] {
    return this.sentences.slice(Math.max(0, index - before), index + after + 1)
      .filter((other) => other.block.section === block.section);
  }

  /** Whether the sentence, or one within `reach` of it, fits. */
  near(sentence: Sentence, pattern: RegExp, reach = 1): boolean {
    return this.around(sentence, reach).some(({ text }) => pattern.test(text));
  }

  /** Those that fit most of the patterns first, and prose before a table's rows: the order in which to cite them. */
  ranked(sentences: readonly Sentence[], ...patterns: RegExp[]): Sentence[] {
    const weigh = ({ text, block, firstPerson }: Sentence): number =>
      2 * patterns.filter((pattern) => pattern.test(text)).length + Number(firstPerson) -
      (block.kind === "display" || block.kind === "heading" ? 2 : 0);
    return [...new Set(sentences)].map((sentence) => ({ sentence, weight: weigh(sentence) }))
      .sort((a, b) => b.weight - a.weight).map(({ sentence }) => sentence);
  }

  /** What a failure by absence cites: the start of the section where the answer would stand, or else the paper. */
  searched(heading: RegExp): PaperPlace[] {
    return [this.under(heading).find(({ kind, text }) => kind === "prose" && /\p{L} \p{L}/u.test(text)) ?? {}];
  }
}

/** "We ran no test" denies one. "The test found no difference (p = 0.4)" has a figure, and does not. */
export function isDenied(phrase: RegExp, { text }: Sentence): boolean {
  const match = phrase.exec(text);
  return match !== null && !/\.\d/.test(text) &&
    denies(phraseIn(text, { start: match.index, end: match.index + match[0].length }));
}

/** Sentences as answers to a question: yes, unless they lack something, in words that read on from "which". */
export function readingsOf(sentences: readonly Sentence[], lacks?: string): Reading<Sentence>[] {
  return sentences.map((sentence) => ({ sentence, yes: lacks === undefined, lacks }));
}

function fitting(sentences: readonly Sentence[], patterns: readonly RegExp[]): Sentence[] {
  return sentences.filter(({ text }) => patterns.every((pattern) => pattern.test(text)));
}
