import type { Draft, PaperFile } from "./types.ts";

const ENTRY = /^\s*@\w+\s*[{(]\s*([^,\s]+)\s*,/;
const FIELD = /\b(author|title|year|howpublished|note|url|doi)\s*=\s*/gi;

/** A section of the cited entries of BibTeX files, with the fields that say who made a work and where it is. */
export function referencesIn(files: readonly PaperFile[], cited: ReadonlySet<string>): Draft[] {
  const entries = files.flatMap((file) => citedEntries(file, cited));
  return entries[0] ? [{ kind: "heading", level: 1, text: "References", marks: entries[0].marks }, ...entries] : [];
}

function citedEntries(file: PaperFile, cited: ReadonlySet<string>): Draft[] {
  const lines = file.lines ?? [];
  const starts = lines.flatMap((line, index) => ENTRY.test(line) ? [index] : []);
  return starts.flatMap((start, turn): Draft[] => {
    const label = ENTRY.exec(lines[start]!)![1]!;
    if (!cited.has(label)) return [];
    const entry = lines.slice(start, starts[turn + 1]).join(" ").slice(0, 20_000);
    const values = [...entry.matchAll(FIELD)].map(({ 0: lead, 1: name, index }) => {
      const value = valueAt(entry, index + lead.length).replace(/\\url|\\href|\\(?=\W|_)/g, "").replaceAll("}{", " ")
        .replace(/[{}]/g, "");
      return name!.toLowerCase() === "doi" && !value.startsWith("http") ? `https://doi.org/${value}` : value;
    });
    const text = `[${label}] ${values.join(". ")}`.replace(/\s+/g, " ");
    return [{ kind: "reference", label, text, marks: [{ offset: 0, path: file.path, line: start + 1 }] }];
  });
}

function valueAt(entry: string, start: number): string {
  if (entry[start] !== "{") return /^"[^"]*|^\w*/.exec(entry.slice(start))![0].replace('"', "");
  let [end, depth] = [start, 0];
  do depth += entry[end] === "{" ? 1 : entry[end] === "}" ? -1 : 0; while (++end < entry.length && depth > 0);
  return entry.slice(start, end);
}
