import type { Excerpt } from "../finding.ts";
import { excerptOf, maskedLines } from "./excerpt.ts";
import { MIB, WHOLE_TEXT_BYTES } from "./limits.ts";
import { depthOf, extensionOf, isReadme, roleOf, words } from "./names.ts";
import { headerLines, isTable } from "./tables.ts";
import type { FileText, Package, PackageFile } from "./types.ts";

const QUERY_LENGTH = 200;
const QUERY_WORDS = 8;
const RESULTS = 4;
const RESULTS_PER_FILE = 2;
const SEARCHED_FILES = 3000;
const SEARCHED_BYTES = 32 * MIB;
/** A match further along a line would not show in its excerpt. */
const SEARCHED_LINE_LENGTH = 800;
const CHECKED_HITS = 60;
const FILLER = words(
  "a an and any are as at be by do does for from how in is it of on or that the there this to what where which with",
);

interface Hit {
  file: PackageFile;
  /** Absent where the file's name matches. */
  line?: number;
  score: number;
}

/**
 * The few places that hold most of the query's words, taken literally, with docs and code first.
 * Of a table only the header is searched, and a masked value cannot be found.
 */
export function search(pkg: Package, query: string): Excerpt[] {
  const terms = termsOf(query);
  if (terms.length === 0) return [];
  const hits: Hit[] = [];
  let bytes = 0;
  for (const { file, priority } of inSearchOrder(pkg)) {
    const inName = countTerms(file.path, terms);
    if (inName === terms.length) hits.push({ file, score: 10 * inName - 5 });
    if (!isSearchable(file) || (bytes += Math.min(file.size, WHOLE_TEXT_BYTES)) > SEARCHED_BYTES) continue;
    const text = pkg.text(file);
    const found = (text ? searchedLines(file, text) : [])
      .map((line) => ({ line, count: countTerms(text!.lines[line - 1]!, terms) }))
      .filter(({ count }) => count > 0)
      .sort((a, b) => b.count - a.count);
    for (const { line, count } of spreadOut(found)) hits.push({ file, line, score: 10 * count + priority });
  }
  return hits.sort((a, b) => b.score - a.score).slice(0, CHECKED_HITS).values()
    .filter(({ file, line }) => line === undefined || survivesMasking(pkg.text(file)!, line, terms))
    .take(RESULTS)
    .map(({ file, line }) => excerptOf(pkg, file, line ? { line } : { note: "its name matches the search" }))
    .toArray();
}

function termsOf(query: string): string[] {
  const typed = query.slice(0, QUERY_LENGTH).toLowerCase().split(/[\s,;|"'`]+/);
  const terms = typed.map((term) => term.replace(/^[(*]+|[)*?!.:]+$/g, "")).filter((term) => term.length > 1);
  return [...new Set(terms.filter((term) => !FILLER.has(term)))].slice(0, QUERY_WORDS);
}

function countTerms(text: string, terms: string[]): number {
  const searched = text.slice(0, SEARCHED_LINE_LENGTH).toLowerCase();
  return terms.reduce((count, term) => count + Number(searched.includes(term)), 0);
}

function inSearchOrder(pkg: Package): { file: PackageFile; priority: number }[] {
  return pkg.files.filter(({ setAside }) => !setAside)
    .map((file) => {
      const priority = isReadme(file.path) ? 3 : { docs: 2, code: 1, data: -10 }[roleOf(file.path)];
      return { file, priority, depth: depthOf(file.path) };
    })
    .sort((a, b) => b.priority - a.priority || a.depth - b.depth)
    .slice(0, SEARCHED_FILES);
}

function isSearchable({ form }: PackageFile): boolean {
  return form === "text" || form === "notebook" || form === "document" || form === "workbook";
}

/** Leaves out whatever may be a record about a person: a table's rows, a notebook's outputs, JSON and XML data. */
function searchedLines(file: PackageFile, text: FileText): number[] {
  if (isTable(file, text)) return headerLines(text);
  const range = (first: number, last: number): number[] =>
    Array.from({ length: last - first + 1 }, (_, at) => first + at);
  if (text.regions) {
    return text.regions.filter(({ kind }) => kind !== "output").flatMap((cell) => range(cell.startLine, cell.endLine));
  }
  const all = range(1, text.lines.length);
  if (roleOf(file.path) !== "data") return all;
  // Notes are written in sentences, and lists of names are not.
  const isSentence = (line: number): boolean => /(?: [a-z]{1,20}){4}/.test(text.lines[line - 1]!.slice(0, 200));
  return extensionOf(file.path) === "txt" ? all.filter(isSentence) : [];
}

/** The best few of a file's hits whose excerpts do not overlap. */
function spreadOut<Found extends { line: number }>(found: Found[]): Found[] {
  const chosen: Found[] = [];
  for (const hit of found) {
    if (chosen.every(({ line }) => Math.abs(line - hit.line) > 4) && chosen.push(hit) === RESULTS_PER_FILE) break;
  }
  return chosen;
}

function survivesMasking(text: FileText, line: number, terms: string[]): boolean {
  return countTerms(maskedLines(text.lines, line, line)(line), terms) > 0;
}
