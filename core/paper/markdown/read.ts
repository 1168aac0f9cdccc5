/** Reads a paper in Markdown, as written by hand, for Pandoc or Quarto, or as converted from Word. */
import MarkdownIt from "markdown-it";
import { referencesIn, withReferences } from "../bibliography.ts";
import { CAPTION, isUsualHeading, levelOf } from "../headings.ts";
import type { Draft, Includer, Mark, PaperFile } from "../types.ts";
import { frontMatterOf } from "./front-matter.ts";
import { linkTargetsIn, plain } from "./inline.ts";

const FOOTNOTE = /^\[\^([^\]\s]{1,40})\]: */;
const NUMBERED_REFERENCE = /^\[(\d{1,3})\] /;
const LEADING_MARKUP = /^(?:> ?)+|^#{1,6} +|^(?:[-*+]|\d{1,3}[.)]) +/;
/** A longer one was more likely left open. */
const MAX_COMMENT_LENGTH = 5000;
/** As Quarto and R Markdown include a file. */
const INCLUDED =
  /^\{\{< *include +["']?([^"'> ](?:[^"'>]{0,200}[^"'> ])?)["']? *>\}\}$|^\{r\b.{0,200}\bchild *= *["']([^"']+)["']/;

/** `file` is given where the lines are the stored ones, so that evidence can cite them. */
export function readMarkdown(lines: readonly string[], file?: PaperFile, include?: Includer): Draft[] {
  const { drafts: front, start, end, bibliographies } = frontMatterOf(lines, (index) => lineMark(file, index));
  const body = draftsIn(lines.map((line, index) => index >= start && index <= end ? "" : line), file, include);
  const cited = new Set(body.flatMap(({ text }) => text.match(/(?<=@)\w(?:[\w:.-]*\w)?/g) ?? []));
  const references = referencesIn(bibliographies.flatMap((name) => include?.(name) ?? []), cited);
  return withReferences(withTitle([...front, ...body]), references);
}

function draftsIn(lines: readonly string[], file?: PaperFile, include?: Includer): Draft[] {
  const targets = linkTargetsIn(lines);
  const shown = withoutComments(lines.join("\n")).split("\n").map((line) => /^ *:{3}/.test(line) ? "" : line);
  // To the parser, a footnote that is only an address would define a link, and vanish.
  const source = shown.map((line) => line.replace(/^\[\^/, "\\[^")).join("\n");
  // What is indented in a paper is more often a footnote or a quotation than code.
  return new MarkdownIt().disable(["inline", "code"]).parse(source, {}).flatMap(({ type, map, tag, info }): Draft[] => {
    if (!map || !/^(?:(?:heading|paragraph|tr)_open|fence)$/.test(type)) return [];
    const indexes = range(...map);
    const child = INCLUDED.exec(type === "fence" ? info : shown[map[0]]!.trim())?.slice(1).find(Boolean);
    const included = child ? include?.(child) : undefined;
    if (child) return included ? draftsIn(included.lines!, included, include) : [];
    if (type === "fence") {
      // A listing may hold the address to clone. A chunk that is run is not printed.
      const printed = info.startsWith("{") ? [] : indexes.filter((at) => shown[at]!.includes("://"));
      return printed.map((at) => ({ kind: "display", text: shown[at]!.trim(), marks: [lineMark(file, at)] }));
    }
    const starts = indexes.filter((at) =>
      at === map[0] || FOOTNOTE.test(shown[at]!) || NUMBERED_REFERENCE.test(shown[at]!)
    );
    return starts.map((first, turn) => {
      const own = range(first, starts[turn + 1] ?? map[1]).filter((at) => !/^(?:=+|-+)$/.test(shown[at]!.trim()));
      const parts = plain(own.map((at) => shown[at]!.trim().replace(LEADING_MARKUP, "")).join("\n"), targets).split(
        "\n",
      );
      let offset = 0;
      const marks = own.map((at, turn) => lineMark(file, at, offset += turn && (parts[turn - 1]?.length ?? 0) + 1));
      const isListed = [first - 1, first + 1].some((at) => /^\s*(?:[-*+]|\d+[.)]) /.test(shown[at] ?? ""));
      return draftOf({ type, tag, isListed }, parts.join(" ").trimEnd(), marks);
    });
  });
}

/** Their lines stay. */
function withoutComments(text: string): string {
  return text.split(/(?<=-->)/).map((piece) => {
    const start = piece.endsWith("-->") ? piece.indexOf("<!--", piece.length - MAX_COMMENT_LENGTH) : -1;
    return start < 0 ? piece : piece.slice(0, start) + piece.slice(start).replace(/[^\n]/g, "");
  }).join("");
}

function draftOf(
  { type, tag, isListed }: { type: string; tag: string; isListed: boolean },
  text: string,
  marks: Mark[],
): Draft {
  if (type === "heading_open") {
    return { kind: "heading", level: Number(tag[1]), text: text.replace(/(?:\{[^{}]*\}| #+)$/, ""), marks };
  }
  if (type === "tr_open") return { kind: "display", text, marks };
  const [lead, label] = FOOTNOTE.exec(text) ?? [];
  if (lead) {
    const shifted = marks.map((mark) => ({ ...mark, offset: Math.max(0, mark.offset - lead.length) }));
    return { kind: "footnote", label, text: text.slice(lead.length), marks: shifted };
  }
  // Word documents often make their headings by hand, in bold.
  const name = text.replace(/\s+/g, " ");
  const isHeading = isUsualHeading(name) ||
    (/^\d/.test(name) && levelOf(name) && name.length < 60 && !/[.,:;]$/.test(name));
  if (isHeading && !isListed) return { kind: "heading", level: levelOf(name) ?? 1, text, marks };
  return { kind: CAPTION.test(text) ? "caption" : "paragraph", label: NUMBERED_REFERENCE.exec(text)?.[1], text, marks };
}

/** The first block is the title, unless the front matter gave one. The top headings left get level 1. */
function withTitle(drafts: Draft[]): Draft[] {
  const first = drafts.find(({ text }) => text.trim() !== "");
  if (first && !drafts.some(({ kind }) => kind === "title") && first.text.length < 250 && !isUsualHeading(first.text)) {
    first.kind = "title";
  }
  const headings = drafts.filter(({ kind }) => kind === "heading");
  const top = headings.reduce((least, { level }) => Math.min(least, level!), 6);
  for (const heading of headings) heading.level! -= top - 1;
  return drafts;
}

function lineMark(file: PaperFile | undefined, index: number, offset = 0): Mark {
  return { offset, ...file && { path: file.path, line: index + 1 } };
}

function range(from: number, to: number): number[] {
  return Array.from({ length: Math.max(0, to - from) }, (_, at) => from + at);
}
