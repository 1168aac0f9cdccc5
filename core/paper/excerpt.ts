import type { Excerpt } from "../model/finding.ts";
import { mask } from "../sensitive/masking.ts";
import { quoteOf } from "../package/excerpt.ts";
import { markAt } from "./marks.ts";
import type { Block, Paper, PaperOutline } from "./types.ts";

/** A stretch of a block's text. Without a block, it stands for the whole paper. */
export interface PaperPlace {
  block?: Block;
  start?: number;
  end?: number;
  note?: string;
  /** It holds a person's name: cite it, but keep none of its text. */
  private?: boolean;
}

const CONTEXT_LENGTH = 700;
const CONTEXT_BEFORE = 160;

/** A text file is cited by its stored lines. A PDF is cited by its page, and like Word by a line of its Markdown. */
export function paperExcerpt(paper: Paper, place: PaperPlace): Excerpt {
  const { block, start = 0, end = block?.text.length ?? 0 } = place;
  const [first, last] = [start, Math.max(start, end - 1)].map((offset) => markAt(block?.marks ?? [], offset));
  const { path, sha256, lines } = paper.files.find(({ path }) => path === first?.path) ?? paper.files[0]!;
  const note = place.note ? { note: mask(place.note) } : {};
  const line = lines ? first?.line : block?.line;
  if (!block || line === undefined) return { path, sha256, ...note };
  const excerpt: Excerpt = {
    path,
    start_line: line,
    end_line: last?.path === first?.path ? Math.max(line, last?.line ?? line) : line,
    ...first?.page !== undefined && { page: first.page },
    sha256,
    ...note,
  };
  if (place.private) return excerpt;
  const cited = block.text.slice(start, end);
  const stored = lines?.[line - 1];
  // A stored line may be a whole paragraph, of which one sentence is meant. Embedded data are not in it.
  const literal = stored?.slice(Math.max(0, stored.indexOf(cited.slice(0, 20)))).split(/data:\w+\//)[0] ?? cited;
  const quote = quoteOf(literal, mask(literal));
  const before = mask(block.text.slice(0, start));
  const lead = before.length > CONTEXT_BEFORE ? `…${before.slice(-CONTEXT_BEFORE).replace(/^\S*/, "")}` : before;
  const context = lead + mask(block.text.slice(start));
  const shown = context.length > CONTEXT_LENGTH ? `${context.slice(0, CONTEXT_LENGTH - 1)}…` : context;
  return { ...excerpt, ...quote && { quote }, context: shown.toWellFormed() };
}

export function outlineOf(paper: Paper): PaperOutline {
  const { files: [main], form, pages, blocks, illegible } = paper;
  return {
    name: main!.path,
    sha256: main!.sha256,
    form,
    pages,
    title: mask(paper.title),
    abstract: mask(paper.abstract),
    summary: mask(paper.summary),
    sections: blocks.filter(({ kind }) => kind === "heading").slice(0, 200)
      .map(({ text, level = 1, marks }) => ({ title: mask(text), level, page: marks[0]?.page ?? null })),
    illegible: illegible?.kind ?? null,
  };
}
