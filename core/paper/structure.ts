/** Finds a paper's parts in the blocks that any format's reader gave. */
import { wholeWords } from "../package/decode.ts";
import { headingName, isReferencesHeading } from "./headings.ts";
import { PAPER_LIMITS } from "./limits.ts";
import { markIndex } from "./marks.ts";
import { sentencesOf, sentenceSpans } from "./sentences.ts";
import type { Block, Draft, Mark, Part } from "./types.ts";

const RUN_IN_ABSTRACT = /^a ?bstract\b[\s.:—–-]*/i;
const AFTER_ABSTRACT = /^(?:index terms|key ?words|ccs concepts|acm reference format|additional key words|jel )/i;
const ABSTRACT_LABEL =
  /^(?:background|context|motivation|summary|(?:aim|objective|method|result|finding|conclusion)s?|purpose|availability.*|contact|supplementary information)[.:]?$/i;
const CONTRIBUTION =
  /\b(?:we (?:\w+ )?(?:propose|present|introduce|develop|study|investigate|conduct|examine|analy[sz]e|describe|report|use|provide)|this (?:paper|work|study|article))\b/i;
const RESULT =
  /\b(?:we (?:\w+ )?(?:show|find|found|demonstrate|observe)|(?:results?|findings|experiments?|evaluation) \w*\s?(?:show|indicate|suggest|reveal|demonstrate))/i;
/** Each block carries those above it. */
const MAX_SECTION_NAME_LENGTH = 300;
const MAX_ABSTRACT_LENGTH = 3000;
/** Shorter paragraphs above the first heading are names and addresses. */
const SHORTEST_ABSTRACT = 300;

/** Sets each block's part, section and line. */
export function placeBlocks(drafts: readonly Draft[]): Block[] {
  const headings: { level: number; text: string }[] = [];
  let part: Part = "front";
  let [line, page, section] = [-1, 0, ""];
  const blocks = drafts.flatMap(inPieces).filter(({ text }) => /[^\s\p{Cc}]/u.test(text)).map((draft): Block => {
    const spaced = draft.text.replace(/[\s\p{Cc}]/gu, " ");
    const text = draft.kind === "display" ? spaced : spaced.replace(/ {2,}/g, " ").trim();
    // A structured abstract has headings of its own.
    const isInAbstract = part === "abstract" && ABSTRACT_LABEL.test(text) &&
      (text.endsWith(":") || (draft.level ?? 1) > (headings.at(-1)?.level ?? 1));
    if (draft.kind === "heading" && !isInAbstract) {
      const level = draft.level ?? 1;
      while ((headings.at(-1)?.level ?? 0) >= level || /^(?:abstract|references)$/i.test(headings.at(-1)?.text ?? "")) {
        headings.pop();
      }
      headings.push({ level, text: wholeWords(headingName(text), MAX_SECTION_NAME_LENGTH) });
      section = headings.map(({ text }) => text).join(" / ");
      part = partFrom(headingName(text), level, part);
    } else if (part === "front" && RUN_IN_ABSTRACT.test(text)) part = "abstract";
    else if (part === "abstract" && AFTER_ABSTRACT.test(text)) part = "front";
    const turnsPage = (draft.marks[0]?.page ?? 0) > page;
    if (turnsPage) page = draft.marks[0]!.page!;
    line += turnsPage ? 4 : 2;
    const kind = draft.kind === "paragraph" && part === "references" ? "reference" : draft.kind;
    const marks = draft.kind === "display" ? draft.marks : afterTrimming(draft.marks, spaced);
    return { ...draft, kind, text, marks, part, section, line };
  });
  return withoutLongFront(blocks);
}

/** Where the marks of `text` stand once it has no leading or double spaces. */
function afterTrimming(marks: readonly Mark[], text: string): Mark[] {
  let [at, offset] = [0, 0];
  return marks.map((mark) => {
    for (; at < Math.min(mark.offset, text.length); at++) {
      if (text[at] !== " " || (text[at - 1] ?? " ") !== " ") offset++;
    }
    return { ...mark, offset };
  });
}

/** Cuts a block that is over the limit between its sentences. */
function inPieces(draft: Draft): Draft[] {
  const { text, marks } = draft;
  if (text.length <= PAPER_LIMITS.blockLength) return [draft];
  const starts = [0];
  for (const { start, end } of sentenceSpans(text)) {
    if (end - starts.at(-1)! > PAPER_LIMITS.blockLength) starts.push(start);
  }
  return starts.map((start, turn): Draft => {
    const end = starts[turn + 1] ?? text.length;
    return {
      ...draft,
      kind: turn > 0 && /^(?:title|heading)$/.test(draft.kind) ? "paragraph" : draft.kind,
      text: text.slice(start, end),
      marks: marks.slice(markIndex(marks, start), markIndex(marks, end - 1) + 1)
        .map((mark) => ({ ...mark, offset: Math.max(0, mark.offset - start) })),
    };
  });
}

function partFrom(heading: string, level: number, part: Part): Part {
  if (
    /^abstract[.:]?$/i.test(heading)
      ? part === "front" || part === "body"
      : /^summary$/i.test(heading) && part === "front"
  ) return "abstract";
  if (AFTER_ABSTRACT.test(heading) && (part === "front" || part === "abstract")) return "front";
  if (isReferencesHeading(heading)) return "references";
  if (/^(?:(?:neurips|paper|reproducibility|acl \d+|responsible nlp) )*checklist$/i.test(heading)) return "checklist";
  if (/^appendi|^supplementary (?:materials?|information)$/i.test(heading) && part !== "front") return "appendix";
  if (part === "checklist" && level > 1) return part;
  return part === "front" || part === "abstract" || part === "body" ? "body" : "appendix";
}

/** Many journals give the abstract no heading, and some give the introduction none. */
function withoutLongFront(blocks: Block[]): Block[] {
  const isLong = ({ kind, text }: Block): boolean =>
    kind === "paragraph" && text.length >= SHORTEST_ABSTRACT && sentencesOf(text).length > 1;
  if (!blocks.some(({ part }) => part === "abstract")) {
    const first = blocks.find((block) =>
      block.part === "front" && isLong(block) && / (?:we|this|is|are) /i.test(block.text)
    );
    if (first) first.part = "abstract";
  }
  let length = 0;
  for (const block of blocks.filter(({ part }) => part === "abstract" || part === "front")) {
    const isPast = block.part === "abstract"
      ? length > MAX_ABSTRACT_LENGTH
      : length > 0 && isLong(block) && !AFTER_ABSTRACT.test(block.text);
    if (block.part === "abstract") length += block.text.length;
    if (isPast) block.part = "body";
  }
  return blocks;
}

export function abstractOf(blocks: readonly Block[]): string {
  const paragraphs = blocks.filter(({ part, kind }) => part === "abstract" && kind === "paragraph");
  const isNotice = (text: string): boolean => /permission to make digital|©|all rights reserved|copyright/i.test(text);
  return paragraphs.map(({ text }) => text).filter((text) => !isNotice(text) && text.split(" ").length > 5).join(" ")
    .replace(RUN_IN_ABSTRACT, "").slice(0, MAX_ABSTRACT_LENGTH);
}

/** The sentence that says what was done, and the one that says what was found. No model rewords them. */
export function summaryOf(abstract: string, blocks: readonly Block[]): string {
  const opening = blocks.filter(({ kind, part }) => kind === "paragraph" && part === "body").slice(0, 3);
  const sentences = sentencesOf(abstract || opening.map(({ text }) => text).join(" "));
  const done = Math.max(0, sentences.findIndex((sentence) => CONTRIBUTION.test(sentence)));
  const found = sentences.slice(done + 1).find((sentence) => RESULT.test(sentence)) ?? sentences[done + 1];
  return [sentences[done], found].filter(Boolean).join(" ");
}

/** One line for each block, as `Block.line` counts them, with a comment where each page starts. */
export function markdownOf(blocks: readonly Block[]): string {
  let page = 0;
  return blocks.flatMap(({ kind, text, level = 1, label, marks }) => {
    const lead = {
      title: "# ",
      heading: `${"#".repeat(Math.min(level + 1, 6))} `,
      footnote: `[^${label}]: `,
      display: "    ",
    };
    const turnsPage = (marks[0]?.page ?? 0) > page;
    if (turnsPage) page = marks[0]!.page!;
    return [...turnsPage ? [`<!-- page ${page} -->`] : [], (lead[kind as keyof typeof lead] ?? "") + text];
  }).join("\n\n") + "\n";
}
