/** Each address in a paper, with the words that introduce it, wherever those stand. */
import { PAPER_LIMITS } from "../limits.ts";
import { markAt } from "../marks.ts";
import { sentenceSpans } from "../sentences.ts";
import type { Block } from "../types.ts";
import { type Address, addressesIn } from "./addresses.ts";

export interface Mention extends Address {
  block: Block;
  /** Its own sentence up to the address, from the address before it if there is one. */
  lead: string;
  /** Its whole sentence, without addresses. */
  sentence: string;
  /** The sentence before that one. */
  before: string;
  /** The places that call the footnote, or cite the reference, in which it stands. */
  callers: Caller[];
}

export interface Caller {
  block: Block;
  /** The sentence up to the mark. */
  lead: string;
  sentence: string;
}

const MAX_CALLERS = 12;
const CALL =
  /\[\^([^\]\s]{1,40})\]|\[([^[\]]{1,200})\]|\^(\d[\d,]{0,20})|(\p{Lu}[\p{L}-]{1,30})(?: et al\.?| (?:and|&) \p{Lu}[\p{L}-]{1,30})?,? \(?((?:19|20)\d\d[a-z]?)/gu;

export function mentionsIn(blocks: readonly Block[]): Mention[] {
  const calls = callsIn(blocks);
  return blocks.values().flatMap((block) => {
    const addresses = addressesIn(block.text);
    const spans = addresses.length > 0 ? sentenceSpans(block.text) : [];
    return addresses.map((address, turn): Mention => {
      let at = spans.findLastIndex(({ start }) => start <= address.start);
      // "…is public. https://…" belongs to the sentence before.
      if (at > 0 && address.start - spans[at]!.start < 6) at--;
      const { start } = spans[at]!;
      const isWhole = block.kind === "reference";
      const { end } = spans.find(({ end }) => end >= address.end)!;
      return {
        ...address,
        block,
        lead: block.text.slice(Math.max(start, addresses[turn - 1]?.end ?? 0), address.start),
        sentence: withoutAddresses(isWhole ? block.text : block.text.slice(start, end)),
        before: withoutAddresses(block.text.slice(spans[at - 1]?.start ?? start, start)),
        callers: callersOf(block, calls),
      };
    });
  }).take(PAPER_LIMITS.links).toArray();
}

/** By what they call: `^3 7` for a footnote on page 7, `3` for a reference, `Smith 2020` for one without a number. */
function callsIn(blocks: readonly Block[]): Map<string, Caller[]> {
  const calls = new Map<string, Caller[]>();
  for (const block of blocks.filter(({ kind }) => kind !== "reference")) {
    for (const { start, end } of sentenceSpans(block.text)) {
      const sentence = block.text.slice(start, end);
      for (const { 1: note, 2: cited, 3: raised, 4: author, 5: year, index } of sentence.matchAll(CALL)) {
        const named = note ? noteKey(note, block, start + index) : author && `${author} ${year}`;
        for (const key of named ? [named] : (cited ?? raised)!.split(/[\s,;@]+/)) {
          const callers = calls.get(key) ?? [];
          if (callers.length < MAX_CALLERS) {
            calls.set(key, [...callers, { block, lead: sentence.slice(0, index), sentence }]);
          }
        }
      }
    }
  }
  return calls;
}

function noteKey(label: string, { marks }: Block, offset: number): string {
  return `^${label} ${markAt(marks, offset)?.page}`;
}

function callersOf(block: Block, calls: ReadonlyMap<string, Caller[]>): Caller[] {
  const { kind, label, text } = block;
  let callers: Caller[] | undefined;
  if (kind === "footnote") callers = calls.get(noteKey(label!, block, 0));
  else if (kind === "reference" && label) callers = calls.get(label);
  else if (kind === "reference") {
    const year = /\b(?:19|20)\d\d[a-z]?\b/.exec(text)?.[0];
    const firstAuthor = text.slice(0, 100).split(/,| and |\. \(?\d/)[0]!.split(/[\s.]+/);
    callers = firstAuthor.flatMap((name) => calls.get(`${name} ${year}`) ?? []);
  }
  // "Our compendium [7] is at ADDRESS" offers that address, and cites something else.
  const offersAnother = ({ lead, sentence }: Caller): boolean =>
    kind === "reference" && addressesIn(sentence.slice(lead.length)).length > 0;
  return (callers ?? []).slice(0, MAX_CALLERS).filter((caller) => !offersAnother(caller))
    .map(({ block, lead, sentence }) => ({
      block,
      lead: withoutAddresses(lead),
      sentence: withoutAddresses(sentence),
    }));
}

function withoutAddresses(text: string): string {
  return addressesIn(text).reduceRight((rest, { start, end }) => rest.slice(0, start) + rest.slice(end), text);
}
