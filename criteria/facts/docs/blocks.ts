import MarkdownIt from "markdown-it/browser";

/** A run of a document's lines. Indexes count from 0, and `end` is one past the last. */
export interface Block {
  kind: "heading" | "prose" | "row" | "code";
  start: number;
  end: number;
  /** A heading's rank, 1 for the highest. */
  level?: number;
}

const markdown = new MarkdownIt({ html: true });
markdown.core.ruler.enableOnly(["normalize", "block"]);

const UNDERLINE = /^\s*([=\-~^*#+_])\1{2,}\s*$/;
const LIST_MARK = /^\s*(?:[-*+•▪◦]|\(?\d{1,2}[.)]|\\item)\s/;
/** Lines that are laid out by hand, such as file trees and tables, stand alone. */
const LAID_OUT = /\S(?: {3,}|\t+)\S|^\s*[|+│├└]/;

export function markdownBlocks(lines: readonly string[]): Block[] {
  const blocks: Block[] = [];
  for (const token of markdown.parse(lines.join("\n"), {})) {
    if (!token.map) continue;
    const [start, end] = token.map;
    if (token.type === "heading_open") {
      blocks.push({ kind: "heading", start, end: start + 1, level: Number(token.tag[1]) });
    } else if (token.type === "html_block" && /^\s*<pre>(?:<code[^>]{0,80}>)?\s*$/.test(lines[start]!)) {
      blocks.push({ kind: "code", start: start + 1, end: /^\s*<\//.test(lines[end - 1]!) ? end - 1 : end });
    } else if (token.type === "paragraph_open" || token.type === "html_block") {
      blocks.push(...proseBlocks(lines, start, end));
    } else if (token.type === "tr_open") blocks.push({ kind: "row", start, end });
    else if (token.type === "code_block") blocks.push(...indentedBlocks(lines, start, end));
    else if (token.type === "fence") {
      blocks.push({
        kind: "code",
        start: start + 1,
        end: /```|~~~/.test(lines[end - 1] ?? "") && end > start + 1 ? end - 1 : end,
      });
    }
  }
  // The parser consumes link definitions without a token, but their addresses are evidence too.
  const isTaken = new Uint8Array(lines.length);
  for (const { start, end } of blocks) isTaken.fill(1, start, end);
  lines.forEach((line, start) => {
    if (!isTaken[start] && /^ {0,3}\[[^\]]{1,200}\]:\s*\S/.test(line)) {
      blocks.push({ kind: "row", start, end: start + 1 });
    }
  });
  return blocks.sort((a, b) => a.start - b.start);
}

/** Indented text is code to Markdown, but people indent prose too. */
function indentedBlocks(lines: readonly string[], start: number, end: number): Block[] {
  const sentences = lines.slice(start, end).filter((line) => /^\s*(?:[-*] )?[A-Z][a-z]*(?: [a-z,]+){4}/.test(line));
  return sentences.length * 3 >= end - start ? proseBlocks(lines, start, end) : [{ kind: "code", start, end }];
}

function proseBlocks(lines: readonly string[], start: number, end: number): Block[] {
  const blocks: Block[] = [];
  let joins = false;
  for (let index = start; index < end; index++) {
    const line = lines[index]!;
    const laidOut = LAID_OUT.test(line) || /^\s*<t[rd]\b/.test(line);
    if (line.trim() === "") joins = false;
    else if (joins && !laidOut && !LIST_MARK.test(line) && !/^\s*<li\b/.test(line)) blocks.at(-1)!.end = index + 1;
    else {
      blocks.push({ kind: laidOut && !LIST_MARK.test(line) ? "row" : "prose", start: index, end: index + 1 });
      joins = !laidOut;
    }
    // A line that opens with a label, as in "**Version:** 2", says its own thing.
    if (/^\s*\*\*[^*]{2,30}(?::\*\*|\*\*:)/.test(lines[index + 1] ?? "")) joins = false;
  }
  return blocks;
}

/** For reStructuredText, AsciiDoc, Org, plain text and the text of PDFs, which mark structure in much the same ways. */
export function plainBlocks(lines: readonly string[]): Block[] {
  const blocks: Block[] = [];
  const underlines: string[] = [];
  let proseStart = 0;
  const interrupt = (at: number, resume: number, block?: Block): number => {
    blocks.push(...proseBlocks(lines, proseStart, at), ...(block ? [block] : []));
    proseStart = resume;
    return resume - 1;
  };
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index]!;
    const underline = UNDERLINE.exec(lines[index + 1] ?? "")?.[1];
    const marked = /^(#{1,6}|={1,4}) \S|^\\(?:sub)*section|^<h[1-6]/.exec(line);
    if (/^\s*(?:```|#\+begin_src|\\begin\{(?:verbatim|lstlisting))/i.test(line)) {
      let end = index + 1;
      while (end < lines.length && !/^\s*(?:```|#\+end_src|\\end\{)/i.test(lines[end]!)) end++;
      index = interrupt(index, end + 1, { kind: "code", start: index + 1, end });
    } else if (/::\s*$|^\s*\.\. (?:code|sourcecode)[\w-]*::/.test(line)) {
      const indent = line.search(/\S/);
      let end = index + 1;
      while (end < lines.length && (lines[end]!.trim() === "" || lines[end]!.search(/\S/) > indent)) end++;
      index = interrupt(/^\s*(?:\.\. |::)/.test(line) ? index : index + 1, end, {
        kind: "code",
        start: index + 1,
        end,
      });
    } else if (UNDERLINE.test(line)) {
      index = interrupt(index, index + 1);
    } else if (marked || (underline && line.trim() !== "" && line.length < 160) || isBareHeading(lines, index)) {
      if (underline && !underlines.includes(underline)) underlines.push(underline);
      const level = marked?.[1]?.length ?? (underline ? underlines.indexOf(underline) + 1 : 3);
      index = interrupt(index, index + 1, { kind: "heading", start: index, end: index + 1, level });
    }
  }
  interrupt(lines.length, lines.length);
  return blocks;
}

/** "2.1 Hardware requirements" or "DATA SOURCES". */
function isBareHeading(lines: readonly string[], index: number): boolean {
  const line = lines[index]!.trim();
  return /^(?:[A-Z\d](?:\.\d){1,2}\.?|\d) [A-Z][a-z]+(?: [A-Za-z&-]+){0,5}$|^[A-Z]{4,20}(?: [A-Z&]{1,20}){0,5}:?$/.test(
    line,
  );
}
