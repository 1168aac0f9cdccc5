import { isReferencesHeading } from "./headings.ts";
import { withCharacters } from "./latex/characters.ts";
import type { Draft, PaperFile } from "./types.ts";

/** In BibTeX's database, or in the list that biblatex makes of it. */
const ENTRY = /@\w{1,30}\s{0,9}[{(]\s{0,99}([^,\s{}]{1,200})\s{0,9},|\\entry\{([^{}\s]{1,200})\}/g;
const FIELD =
  /\b(author|family|title|year|howpublished|note|url|doi)\s*=\s*|\\field\{(?:title|year|howpublished|note)\}|\\verb\{(url|doi)\} +\\verb +/gi;
const MAX_FIELDS = 40;
const MAX_ENTRY_LENGTH = 20_000;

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
    const entry = source.slice(index, starts[turn + 1]?.index).slice(0, MAX_ENTRY_LENGTH).replace(/\s/g, " ");
    const text = `[${label}] ${valuesIn(entry).take(MAX_FIELDS).toArray().join(". ")}`.replace(/\s+/g, " ");
    return [{ kind: "reference", label, text, marks: [{ offset: 0, path: file.path, line }] }];
  });
}

function* valuesIn(entry: string): Generator<string, undefined> {
  let end = 0;
  for (const { 0: lead, 1: name, 2: verbatim, index } of entry.matchAll(FIELD)) {
    // What looks like a field inside a value, as in an address's query, is none.
    if (index < end) continue;
    const written = valueAt(entry, index + lead.length);
    end = index + lead.length + written.length;
    const value = withCharacters(written).replace(/\\url|\\href|\\(?=\W|_)/g, "").replaceAll("}{", " ").replace(
      /[{}]/g,
      "",
    );
    yield /doi/i.test(name ?? verbatim ?? "") && value.startsWith("10.") ? `https://doi.org/${value}` : value;
  }
}

function valueAt(entry: string, start: number): string {
  if (entry[start] !== "{") return /^"(?:\\"|\{"\}|[^"])*|^[^\s,}]*/.exec(entry.slice(start))![0].replace(/^"/, "");
  let [end, depth] = [start, 0];
  do depth += entry[end] === "{" ? 1 : entry[end] === "}" ? -1 : 0; while (++end < entry.length && depth > 0);
  return entry.slice(start, end);
}
