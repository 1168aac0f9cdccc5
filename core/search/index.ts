import { DatabaseSync } from "node:sqlite";
import type { Excerpt } from "../model/finding.ts";
import { MASK } from "../sensitive/masking.ts";
import { excerptOf, type Place } from "../package/excerpt.ts";
import { isReadme, wordSet } from "../package/names.ts";
import type { Package } from "../package/types.ts";
import { paperExcerpt } from "../paper/excerpt.ts";
import type { Paper } from "../paper/types.ts";
import { RANKED } from "./fusion.ts";
import type { Passage } from "./passages.ts";

const QUERY_LENGTH = 300;
const QUERY_WORDS = 24;
export const RESULTS = 4;
const RESULTS_PER_FILE = 2;
const FILLER = wordSet(`a an and any are as at be by can do does each every for from how in is it its of on or that the
  their there they this to what where which with`);
/** BM25's score is multiplied by it: what the docs say counts for more than a word in the code or among the data. */
const WEIGHTS = { readme: 1.6, docs: 1.3, code: 1, data: 0.5 };

/** A full-text index of passages, in memory. */
export class PassageIndex {
  #database = new DatabaseSync(":memory:");

  constructor(readonly passages: readonly Passage[], readonly sources: { pkg?: Package; paper?: Paper }) {
    this.#database.exec(`
      CREATE VIRTUAL TABLE passages USING fts5 (heading, text, weight UNINDEXED, tokenize = 'porter unicode61');
      BEGIN`);
    const add = this.#database.prepare("INSERT INTO passages (rowid, heading, text, weight) VALUES (?, ?, ?, ?)");
    for (const [number, passage] of passages.entries()) {
      const weight = passage.scope === "paper" ? 1 : WEIGHTS[isReadme(passage.file.path) ? "readme" : passage.role];
      const { heading, text } = passage;
      // A file's name is indexed with its first passage alone, or a long file would crowd out all others.
      const isFirst = passage.scope === "paper" || passages[number - 1]?.heading !== heading;
      add.run(number, isFirst ? heading : "", text.replaceAll(MASK, ""), weight);
    }
    this.#database.exec("COMMIT");
  }

  /** The numbers of the passages that fit best. Any text is a valid query: FTS5's operators count as plain words. */
  ranked(query: string): number[] {
    const phrases = phrasesOf(query);
    if (phrases.length === 0) return [];
    return this.#database.prepare(`
      SELECT rowid FROM passages WHERE passages MATCH ? ORDER BY bm25(passages, 2, 1) * weight, rowid LIMIT ${RANKED}
    `).all(phrases.map((phrase) => `"${phrase}"`).join(" OR ")).map(({ rowid }) => rowid as number);
  }

  /** The first few of a ranking, spread over the files, each cited at the line that has most of the query's words. */
  excerpts(ranking: readonly number[], query: string): Excerpt[] {
    const chosen: Passage[] = [];
    for (const passage of ranking.flatMap((number) => this.passages[number] ?? [])) {
      const hasRoom = passage.scope === "paper" ||
        chosen.filter(({ heading }) => heading === passage.heading).length < RESULTS_PER_FILE;
      if (hasRoom && chosen.push(passage) === RESULTS) break;
    }
    const stems = phrasesOf(query).map((phrase) => phrase.slice(0, Math.max(4, phrase.length - 2)));
    return chosen.map((passage) => {
      if (passage.scope === "paper") return paperExcerpt(this.sources.paper!, passage);
      const pkg = this.sources.pkg!;
      return excerptOf(pkg, passage.file, placeOf(pkg, passage, stems));
    });
  }
}

function placeOf(pkg: Package, { file, lines, text, role }: Passage & { scope: "artifact" }, stems: string[]): Place {
  const counts = text.toLowerCase().split("\n").map((line) => stems.filter((stem) => line.includes(stem)).length);
  const most = Math.max(...counts);
  if (most > 0) return { line: lines[counts.indexOf(most)] };
  if (lines.length === 0 || stems.some((stem) => file.path.toLowerCase().includes(stem))) {
    return { note: "its name matches the search" };
  }
  // Lines between a passage's own may have been left out as private.
  const isWhole = lines.at(-1)! - lines[0]! < 2 * lines.length && role !== "data" && !pkg.text(file)?.regions;
  return { line: lines[0], endLine: isWhole ? lines.at(-1) : undefined };
}

/** `set.seed` becomes the phrase "set seed". */
function phrasesOf(query: string): string[] {
  const typed = query.slice(0, QUERY_LENGTH).toLowerCase().split(/[\s,;|]+/);
  const phrases = typed.map((piece) => piece.match(/[\p{L}\p{N}]+/gu)?.join(" ") ?? "");
  return [...new Set(phrases.filter((phrase) => phrase.length > 1 && !FILLER.has(phrase)))].slice(0, QUERY_WORDS);
}
