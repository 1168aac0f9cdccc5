/** Text that each format sets in its own way, so that the formats say the same. */
import { listOf } from "../core/system/words.ts";

/** A string is prose. `item` is a number on the to-do list. */
export type Part = string | { code: string } | { strong: string } | { item: number };
export type Phrase = Part[];

export interface Table {
  head: string[];
  rows: Phrase[][];
  /** Stands above the table. */
  note?: string;
}

/** "a, b and c" */
export function listed(phrases: readonly Phrase[], last = " and "): Phrase {
  return phrases.flatMap((phrase, at) => [at === 0 ? "" : at === phrases.length - 1 ? last : ", ", ...phrase]);
}

export function sentences(...phrases: (Phrase | string | false | undefined)[]): Phrase {
  const said = phrases.filter((phrase): phrase is Phrase | string => Boolean(phrase && phrase.length > 0));
  return said.flatMap((phrase, at) => [at === 0 ? "" : " ", phrase].flat());
}

/** "items 1 to 3 and 7" */
export function itemsNamed(numbers: Iterable<number | undefined>): Phrase {
  const items = [...new Set(numbers)].filter((item) => item !== undefined).sort((a, b) => a - b);
  const runs = [...Map.groupBy(items, (item, at) => item - at).values()].flatMap((run): Phrase[] =>
    run.length > 2 ? [[{ item: run[0]! }, " to ", { item: run.at(-1)! }]] : run.map((item) => [{ item }])
  );
  return items.length === 0 ? [] : [items.length > 1 ? "items " : "item ", ...listed(runs)];
}

/** A place, and words that read on from it. */
export function gistPhrase({ place, text }: { place?: string; text: string }): Phrase {
  return place ? [{ code: place }, " ", text] : [text];
}

export function bracketed(phrase: Phrase): Phrase {
  return phrase.length > 0 ? [" (", ...phrase, ")"] : [];
}

export function plainText(phrase: Phrase): string {
  return phrase.map((part) => typeof part === "string" ? part : String(Object.values(part)[0])).join("");
}

/** Without the columns that say nothing in any row. */
export function withoutEmptyColumns({ head, rows, note }: Table): Table {
  const isUsed = (_: unknown, column: number): boolean => rows.some((row) => row[column]!.length > 0);
  return { head: head.filter(isUsed), rows: rows.map((row) => row.filter(isUsed)), note };
}

/** Where an id does not read as a subject. */
const TITLES: Record<string, string> = {
  "steps-run": "Running the steps",
  "environment-installs": "Installation",
  "data-available": "Data availability",
  "no-broken-references": "References to files",
  "no-secrets": "Credentials",
  "no-personal-data": "Personal data",
  "hardware-described": "Hardware",
  "readme-overview": "Overview",
  "results-mapping": "List of results",
  "smoke-test": "Quick test",
  "one-command-driver": "Main script",
  "assumptions-stated": "Assumptions",
  "metrics-defined": "Metrics",
  "variability-reported": "Variability",
  "limitations-discussed": "Limitations",
  "third-party-terms": "Third parties' terms",
  "ai-use-disclosed": "Use of AI",
};

/** A criterion's name for a reader who does not know the ids. */
export function titleOf(criterion: string): string {
  const words = criterion.replaceAll("-", " ").replace(/^llm\b/, "LLM");
  return Object.hasOwn(TITLES, criterion) ? TITLES[criterion]! : words.replace(/^./, (first) => first.toUpperCase());
}

/** "run time, hardware and licence" */
export function titlesOf(criteria: readonly string[]): string {
  return listOf(criteria.map((id) => titleOf(id).replace(/^.(?![A-Z])/, (first) => first.toLowerCase())), Infinity);
}
