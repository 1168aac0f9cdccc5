import { sentenceSpans } from "../../../core/paper/sentences.ts";
import { lastIndexWhile } from "../../../core/system/sorted.ts";
import { cached } from "../lookups.ts";
import { type Reading, refersBack, type Sentence, Sentences } from "../text/sentences.ts";
import { type Phrase, phraseIn } from "../text/stance.ts";
import { PROMISE } from "../text/word-lists.ts";
import type { Place } from "../tree.ts";
import type { Doc, Hit } from "./docs.ts";
import { type Passage, placeIn } from "./passages.ts";

export interface DocSentence extends Sentence, Place {
  readonly line: number;
  readonly passage: Passage;
  /** Its offset in its passage, as `start` is. */
  readonly end: number;
  /** It tells of what is yet to come. */
  readonly isPromise: boolean;
}

export const sentencesIn: (passage: Passage) => DocSentence[] = cached((passage: Passage) => {
  const { entry, kind, heading } = passage;
  let previous = "";
  const spans = sentenceSpans(passage.text);
  return (spans.length > 0 ? spans : [{ start: 0, end: 0 }]).map(({ start, end }): DocSentence => {
    const text = passage.text.slice(start, end).trimEnd();
    const context = start === 0 || kind === "row" ? introductionOf(passage) : refersBack(text) ? previous : "";
    const [line, endLine] = [start, start + text.length - 1].map((offset) => placeIn(passage, offset).line!);
    previous = text;
    const said = { kind, text, start, end: start + text.length, heading, context, isPromise: PROMISE.test(text) };
    return { ...said, entry, path: entry.path, line: line!, endLine, passage };
  });
}, new WeakMap());

function introductionOf({ kind, header, lead }: Passage): string {
  if (header !== undefined) return header;
  if (lead?.kind !== "prose" || (kind !== "code" && !/:[^\w:]{0,9}$/.test(lead.text))) return "";
  return lead.text.slice(sentenceSpans(lead.text).at(-1)?.start);
}

/** The sentence around `offset`. */
export function sentenceAt(passage: Passage, offset: number): DocSentence {
  const sentences = sentencesIn(passage);
  return sentences[lastIndexWhile(sentences, ({ start }) => start <= offset)] ?? sentences[0]!;
}

export function sentenceOf({ passage, match }: Hit): DocSentence {
  return sentenceAt(passage, match.index);
}

/** The sentence in which a command stands. */
export function sentenceWith({ passage, words }: { passage: Passage; words: readonly string[] }): DocSentence {
  return sentenceAt(passage, Math.max(0, passage.text.indexOf(words.slice(0, 2).join(" "))));
}

/** A match in the docs, as its sentence's answer: yes, unless it lacks something. */
export function readingOf(hit: Hit, lacks?: string): Reading<DocSentence> {
  return { sentence: sentenceOf(hit), phrase: hit.match[0], yes: lacks === undefined, lacks };
}

export function phraseOf(hit: Hit): Phrase {
  const { text, start } = sentenceOf(hit);
  const at = hit.match.index - start;
  return phraseIn(text, { start: at, end: at + hit.match[0].length });
}

export function sentencesOfDocs(guides: readonly Doc[]): Sentences<DocSentence> {
  let all: DocSentence[] | undefined;
  return new Sentences(
    "docs",
    () =>
      all ??= guides.filter(({ entry }) => entry.ending !== "cff").flatMap(({ passages }) => passages)
        .flatMap(sentencesIn).filter(({ isPromise }) => !isPromise),
  );
}
