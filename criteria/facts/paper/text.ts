import type { PaperPlace } from "../../../core/paper/excerpt.ts";
import { sentenceSpans } from "../../../core/paper/sentences.ts";
import type { Block, Paper } from "../../../core/paper/types.ts";

/** At most 900 characters, which bounds the work of every pattern that is tried on it. It can be cited as it is. */
export interface Sentence extends PaperPlace {
  readonly block: Block;
  readonly start: number;
  readonly end: number;
  readonly text: string;
  /** In `PaperText.sentences`. */
  readonly index: number;
}

/** What the authors wrote: a paper's sentences, without its references and its venue's checklist. */
export class PaperText {
  readonly sentences: readonly Sentence[];
  readonly name: string;

  constructor(paper: Paper) {
    this.name = paper.files[0]!.path;
    this.sentences = paper.blocks.filter(({ kind, part }) => kind !== "reference" && part !== "checklist")
      .flatMap((block) => sentenceSpans(block.text).map((span) => ({ block, ...span })))
      .map((span, index) => ({ ...span, index, text: span.block.text.slice(span.start, span.end).trim() }));
  }

  /** The sentences that fit every one of the patterns. */
  find(...patterns: RegExp[]): Sentence[] {
    return this.sentences.filter(({ text }) => patterns.every((pattern) => pattern.test(text)));
  }

  /** The sentences under a heading that fits, at any depth. */
  under(heading: RegExp): Sentence[] {
    return this.sentences.filter(({ block }) => block.kind !== "heading" && heading.test(block.section));
  }

  /** What a failure by absence cites: the start of the section where the answer would stand, or else the paper. */
  searched(heading: RegExp): PaperPlace[] {
    return [this.under(heading)[0] ?? {}];
  }
}
