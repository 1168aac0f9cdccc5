/** Ways of reading a package's facts that several detectors share. */
import type { Table } from "./facts/data/tables.ts";
import type { Doc, Docs } from "./facts/docs/docs.ts";
import type { Facts } from "./facts/facts.ts";
import { baseName } from "../core/package/names.ts";
import { UNKNOWN } from "./facts/paths.ts";
import type { Place } from "./facts/tree.ts";
import { type Access, maySameFile } from "./facts/code/accesses.ts";

/** Names with a computed part have to be tried one by one. */
const MAX_COMPUTED_NAMES = 1000;

export function rootGuides({ guides, readme }: Docs): Doc[] {
  return guides.filter(({ entry }) => entry.folder === "" || entry === readme);
}

/** The guides at the root, without notebooks. */
export function rootDocuments(docs: Docs): Doc[] {
  return rootGuides(docs).filter(({ entry }) => entry.role === "doc");
}

export function saidOfData(docs: Docs): Place[] {
  return docs.about(/\bdata/i);
}

/** So that a word inside an address does not count as said. */
export function withoutAddresses(text: string): string {
  return text.replace(/https?:\S+/g, "");
}

export function headerRow({ entry, headerLine }: Table): Place {
  return { entry, line: headerLine };
}

/** Where a model is trained, fitted or prompted. */
export function learnersIn({ study }: Facts): Place[] {
  return [...study.trainsNetwork, ...study.fitsPredictor, ...study.promptsModel];
}

/** Each command of the docs and the scripts, on a line of its own. */
export function commandLines({ commands, code }: Facts): string {
  return [
    ...commands.map(({ words }) => words.join(" ")),
    ...code.sources.flatMap((source) => source.commands.map(({ text }) => text)),
  ].join("\n");
}

/** Makes a test of whether a file's name may be one that these accesses touch. */
export function touchedBy(accesses: readonly Access[]): (name: string) => boolean {
  const names = new Set(accesses.map(({ path }) => baseName(path).toLowerCase()));
  const computed = [...names].filter((name) => name.includes(UNKNOWN)).slice(0, MAX_COMPUTED_NAMES);
  return (name) => {
    const candidates = name.includes(UNKNOWN) ? [...names] : names.has(name.toLowerCase()) ? [name] : computed;
    return candidates.some((candidate) => maySameFile(candidate, name));
  };
}
