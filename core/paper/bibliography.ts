import { isReferencesHeading } from "./headings.ts";
import { withCharacters } from "./latex/characters.ts";
import type { Draft, PaperFile } from "./types.ts";

/** In BibTeX's database, or in the list that biblatex makes of it. */
const ENTRY = /@\w{1,30}\s{0,9}[{(]\s{0,99}([^,\s{}]{1,200})\s{0,9},|\\entry\{([^{}\s]{1,200})\}/g;
const FIELD =
  /\b(author|family|title|year|howpublished|note|url|doi)\s*=\s*|\\field\{(?:title|year|howpublished|note)\}|\\verb\{(url|doi)\} +\\verb +/gi;
const LONGEST_ENTRY = 20_000;

/** The cited entries of bibliographies, with the fields that say who made a work and where it is. */
export function referencesIn(files: readonly PaperFile[], cited: ReadonlySet<string>): Draft[] {
  return files.flatMap((file) => citedEntries(file, cited));
}

/** Puts `references` under the heading that the paper left empty for them, or under a new one at its end. */
export function withReferences(drafts: readonly Draft[], references: readonly Draft[]): Draft[] {
  if (!references[0]) return [...drafts];
  const at = drafts.findLastIndex(({ kind, text }) => kind === "heading" && isReferencesHeading(text.trim()));
  if (at >= 0) return [...drafts.slice(0, at + 1), ...references, ...drafts.slice(at + 1)];
  return [...drafts, { kind: "heading", level: 1, text: "References", marks: references[0].marks }, ...references];
}

function citedEntries(file: PaperFile, cited: ReadonlySet<string>): Draft[] {
  const source = (file.lines ?? []).map((line) => /^\s*%/.test(line) ? "" : line).join("\n");
  const starts = [...source.matchAll(ENTRY)];
  let line = 1;
  return starts.flatMap(({ 1: key, 2: listed, index }, turn): Draft[] => {
    line += source.slice(starts[turn - 1]?.index ?? 0, index).split("\n").length - 1;
    const label = key ?? listed!;
    if (!cited.has(label) && !cited.has("*")) return [];
    const entry = source.slice(index, starts[turn + 1]?.index).slice(0, LONGEST_ENTRY).replace(/\s/g, " ");
    const values = [...entry.matchAll(FIELD)].slice(0, 40).map(({ 0: lead, 1: name, 2: verbatim, index }) => {
      const value = withCharacters(valueAt(entry, index + lead.length)).replace(/\\url|\\href|\\(?=\W|_)/g, "")
        .replaceAll("}{", " ").replace(/[{}]/g, "");
      return /doi/i.test(name ?? verbatim ?? "") && /^10\./.test(value) ? `https://doi.org/${value}` : value;
    });
    const text = `[${label}] ${values.join(". ")}`.replace(/\s+/g, " ");
    return [{ kind: "reference", label, text, marks: [{ offset: 0, path: file.path, line }] }];
  });
}

function valueAt(entry: string, start: number): string {
  if (entry[start] !== "{") return /^"(?:\\"|\{"\}|[^"])*|^[^\s,}]*/.exec(entry.slice(start))![0].replace(/^"/, "");
  let [end, depth] = [start, 0];
  do depth += entry[end] === "{" ? 1 : entry[end] === "}" ? -1 : 0; while (++end < entry.length && depth > 0);
  return entry.slice(start, end);
}
