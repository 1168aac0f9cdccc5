/** Cuts a package and its paper into passages to search. All their text is masked, so a masked value cannot be found. */
import { mask } from "../sensitive/masking.ts";
import { depthOf, extensionOf, isReadme, type Role, roleOf } from "../package/names.ts";
import { headerLines, isTable } from "../package/tables.ts";
import type { FileText, Package, PackageFile } from "../package/types.ts";
import { sentenceSpans } from "../paper/sentences.ts";
import type { Block, Paper } from "../paper/types.ts";
import type { Span } from "../sensitive/span.ts";

export type Passage =
  & { text: string; heading: string }
  & (
    /** Without lines, it stands for the file's name. */
    | { scope: "artifact"; file: PackageFile; role: Role; lines: number[] }
    | { scope: "paper"; block: Block; start: number; end: number }
  );

const PASSAGE_LENGTH = 600;
/** A match further along a line would not show in its excerpt. */
const LINE_LENGTH = 800;
const MAX_FILES = 3000;
const MAX_PASSAGES = 12_000;
const PASSAGES_BY_ROLE: Record<Role, number> = { docs: 300, code: 60, data: 6 };

/** READMEs first, then other docs, code and data. `roles` corrects the role of files by their path. */
export function packagePassages(pkg: Package, roles: Readonly<Record<string, Role>> = {}): Passage[] {
  const priority = (path: string, role: Role): number => isReadme(path) ? 0 : { docs: 1, code: 2, data: 3 }[role];
  const files = pkg.files.filter(({ setAside }) => !setAside)
    .map((file) => ({ file, role: Object.hasOwn(roles, file.path) ? roles[file.path]! : roleOf(file.path) }))
    .map(({ file, role }) => ({ file, role, order: 1000 * priority(file.path, role) + depthOf(file.path) }))
    .sort((a, b) => a.order - b.order).slice(0, MAX_FILES);
  const passages: Passage[] = [];
  for (const { file, role } of files) {
    const text = passages.length < MAX_PASSAGES && file.form !== "binary" ? pkg.text(file) : undefined;
    const cut = text ? cutInto(text.lines, searchedLines(file, role, text), PASSAGES_BY_ROLE[role]) : [];
    const heading = mask(file.path);
    for (const piece of cut.length > 0 ? cut : [{ lines: [], text: "" }]) {
      passages.push({ scope: "artifact", file, role, heading, ...piece });
    }
  }
  return passages;
}

export function paperPassages({ blocks }: Paper): Passage[] {
  return blocks.values().filter(({ kind, part }) => kind !== "heading" && kind !== "reference" && part !== "front")
    .flatMap(passagesOf).take(MAX_PASSAGES).toArray();
}

function passagesOf(block: Block): Passage[] {
  const spans: Span[] = [];
  for (const span of sentenceSpans(block.text)) {
    const last = spans.at(-1);
    if (last && span.end - last.start <= PASSAGE_LENGTH) last.end = span.end;
    else spans.push(span);
  }
  const heading = mask(block.section);
  return spans.map((span) => ({
    scope: "paper",
    block,
    heading,
    text: mask(block.text.slice(span.start, span.end)),
    ...span,
  }));
}

/** A passage ends at a heading, at a blank line once it is half full, or when it is full. */
function cutInto(all: readonly string[], numbers: number[], most: number): { lines: number[]; text: string }[] {
  const pieces: number[][] = [];
  let length = Infinity;
  for (const number of numbers) {
    const line = all[number - 1]!;
    if (line.trim() === "") continue;
    const isBreak = /^#{1,6} /.test(line) || all[number - 2]?.trim() === "";
    if (length + Math.min(line.length, LINE_LENGTH) > PASSAGE_LENGTH || (isBreak && length > PASSAGE_LENGTH / 2)) {
      if (pieces.length === most) break;
      pieces.push([]);
      length = 0;
    }
    pieces.at(-1)!.push(number);
    length += line.length;
  }
  // Masked as a whole, since a line inside a private key is recognised only with the key's first line.
  const masked = mask(all.slice(0, pieces.at(-1)?.at(-1) ?? 0).map((line) => line.slice(0, 4 * LINE_LENGTH)).join("\n"))
    .split("\n");
  return pieces.map((lines) => ({
    lines,
    text: lines.map((number) => masked[number - 1]!.slice(0, LINE_LENGTH)).join("\n"),
  }));
}

/** Leaves out whatever may be a record about a person: a table's rows, a notebook's outputs, JSON and XML data. */
function searchedLines(file: PackageFile, role: Role, text: FileText): number[] {
  if (isTable(file, text)) return headerLines(text);
  const range = (first: number, last: number): number[] =>
    Array.from({ length: last - first + 1 }, (_, at) => first + at);
  if (text.regions) {
    return text.regions.filter(({ kind }) => kind !== "output").flatMap((cell) => range(cell.startLine, cell.endLine));
  }
  const all = range(1, text.lines.length);
  if (role !== "data") return all;
  // Notes are written in sentences, and lists of names are not.
  const isSentence = (line: number): boolean => /(?: [a-z]{1,20}){4}/.test(text.lines[line - 1]!.slice(0, 200));
  return extensionOf(file.path) === "txt" ? all.slice(0, 2000).filter(isSentence) : [];
}
