/** Reads a paper in Markdown, as written by hand, for Pandoc or Quarto, or as converted from Word. */
import { load as parseYaml } from "js-yaml";
import MarkdownIt from "markdown-it";
import { referencesIn } from "./bibliography.ts";
import { CAPTION, isUsualHeading, levelOf } from "./headings.ts";
import { PAPER_LIMITS } from "./limits.ts";
import type { Draft, Includer, Mark, PaperFile } from "./types.ts";

interface FrontMatter {
  drafts: Draft[];
  /** The indexes of its first and last line. */
  start: number;
  end: number;
  bibliographies: string[];
}

const FOOTNOTE = /^\[\^([^\]\s]{1,40})\]: */;
const DEFINITION = /^ {0,3}\[([^\]^]{1,100})\]: *<?([^\s>]+)/;
const NUMBERED_REFERENCE = /^\[(\d{1,3})\] /;

/** `file` is given where the lines are the stored ones, so that evidence can cite them. */
export function readMarkdown(lines: readonly string[], file?: PaperFile, include?: Includer): Draft[] {
  const markAt = (index: number, offset = 0): Mark => ({ offset, ...file && { path: file.path, line: index + 1 } });
  const { drafts, start, end, bibliographies } = frontMatter(lines, markAt);
  const targets = new Map(lines.flatMap((line) => {
    const [, name, url] = DEFINITION.exec(line) ?? [];
    return name ? [[name.toLowerCase(), url!] as const] : [];
  }));
  const body = lines.map((line, index) =>
    index >= start && index <= end ? "" : line.slice(0, PAPER_LIMITS.blockLength)
  );
  // To the parser, a footnote that is only an address would define a link, and vanish.
  const source = body.map((line) => line.replace(/^\[\^/, "\\[^")).join("\n").replace(
    /<!--[^]{0,5000}?-->/g,
    (comment) => comment.replace(/[^\n]/g, ""),
  );
  const shown = source.split("\n").map((line) => line.replace(/^\\\[\^/, "[^"));
  const tokens = new MarkdownIt().disable("inline").parse(source, {});
  for (const { type, map, tag } of tokens) {
    if (!map || !/^(?:heading|paragraph|tr)_open$/.test(type)) continue;
    const starts = [
      map[0],
      ...range(map[0] + 1, map[1]).filter((at) => FOOTNOTE.test(shown[at]!) || NUMBERED_REFERENCE.test(shown[at]!)),
    ];
    for (const [turn, first] of starts.entries()) {
      let text = "";
      const marks = range(first, starts[turn + 1] ?? map[1]).filter((at) => !/^\s*(?:=+|-+)\s*$/.test(shown[at]!)).map(
        (at) => {
          const mark = markAt(at, text.length);
          text += `${plain(shown[at]!, targets)} `;
          return mark;
        },
      );
      drafts.push(draftOf(type, tag, text.trim(), marks));
    }
  }
  const cited = new Set(source.match(/(?<=@)\w[\w:-]*\w/g));
  return [...withTitle(drafts), ...referencesIn(bibliographies.flatMap((name) => include?.(name) ?? []), cited)];
}

function draftOf(type: string, tag: string, text: string, marks: Mark[]): Draft {
  if (type === "heading_open") {
    return { kind: "heading", level: Number(tag[1]), text: text.replace(/ *\{[^{}]*\}$/, ""), marks };
  }
  if (type === "tr_open") return { kind: "display", text, marks };
  const [lead, label] = FOOTNOTE.exec(text) ?? [];
  if (lead) {
    const shifted = marks.map((mark) => ({ ...mark, offset: Math.max(0, mark.offset - lead.length) }));
    return { kind: "footnote", label, text: text.slice(lead.length), marks: shifted };
  }
  // Word documents often make their headings by hand, in bold.
  const isHeading = isUsualHeading(text) ||
    (/^\d/.test(text) && levelOf(text) && text.length < 60 && !/[.,:;]$/.test(text));
  if (isHeading) return { kind: "heading", level: levelOf(text) ?? 1, text, marks };
  return { kind: CAPTION.test(text) ? "caption" : "paragraph", label: NUMBERED_REFERENCE.exec(text)?.[1], text, marks };
}

/** One line without its markup. A link becomes its words and then its address. */
function plain(line: string, targets: ReadonlyMap<string, string>): string {
  return line.trim().replace(/^(?:> ?)+|^#{1,6} +|^(?:[-*+]|\d{1,3}[.)]) +/, "")
    .replace(/!\[([^[\]]{0,500})\]\([^()]{0,500}\)/g, "$1")
    .replace(
      /\[([^[\]]{0,300})\]\(<?([^()\s>]{1,500})>?[^()]{0,200}\)/g,
      (_, words: string, url: string) => url.includes(words) ? url : `${words} (${url})`,
    )
    .replace(/\[([^[\]^]{1,300})\](?:\[([^[\]]{0,100})\])?/g, (whole, words: string, name?: string) => {
      const url = targets.get((name || words).toLowerCase());
      return url ? `${words} (${url})` : whole;
    })
    .replace(/<(https?:[^\s<>]+)>/g, "$1").replace(/\*{1,3}|`/g, "").replace(/\\([_*#[\]<>|-])/g, "$1");
}

function frontMatter(lines: readonly string[], markAt: (index: number) => Mark): FrontMatter {
  const start = lines.findIndex((line, at) =>
    line.trim() === "---" && !lines[at - 1]?.trim() && /^[\w-]+ *:/.test(lines[at + 1] ?? "")
  );
  const end = start < 0 ? -1 : lines.findIndex((line, at) => at > start && /^(?:---|\.\.\.)\s*$/.test(line));
  if (end < 0) return { drafts: [], start, end, bibliographies: [] };
  let fields: Record<string, unknown> = {};
  try {
    fields = { ...parseYaml(lines.slice(start + 1, end).join("\n")) as object };
  } catch {
    // The paper is read without its title and abstract.
  }
  const names = [fields.author ?? fields.authors ?? []].flat().slice(0, 100).map((author) =>
    (author as { name?: unknown })?.name ?? author
  );
  const field = (name: string, kind: Draft["kind"], value: unknown, lead = ""): Draft[] => {
    const marks = [markAt(lines.findIndex((line) => line.startsWith(name)))];
    return typeof value === "string" ? [{ kind, text: lead + value.replace(/\s+/g, " ").trim(), marks }] : [];
  };
  const drafts = [
    ...field("title", "title", fields.title),
    ...names.flatMap((name) => field("author", "paragraph", name)),
    ...field("abstract", "paragraph", fields.abstract, "Abstract. "),
  ];
  const bibliographies = [fields.bibliography].flat().filter((name) => typeof name === "string");
  return { drafts, start, end, bibliographies };
}

/** The first block is the title, unless the front matter gave one. The top headings left get level 1. */
function withTitle(drafts: Draft[]): Draft[] {
  const [first] = drafts;
  if (first && !drafts.some(({ kind }) => kind === "title") && first.text.length < 250 && !isUsualHeading(first.text)) {
    first.kind = "title";
  }
  const headings = drafts.filter(({ kind }) => kind === "heading");
  const top = headings.reduce((least, { level }) => Math.min(least, level!), 6);
  for (const heading of headings) heading.level! -= top - 1;
  return drafts;
}

function range(from: number, to: number): number[] {
  return Array.from({ length: Math.max(0, to - from) }, (_, at) => from + at);
}
