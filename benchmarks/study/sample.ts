import { InputError } from "../../core/system/errors.ts";
import { compareText, sha256Hex } from "../../core/system/hash.ts";
import { NAME_COLUMNS, nameOf } from "../loading/manifest.ts";
import { readTableFile } from "../loading/table-file.ts";
import { type Docket, type Matter, nameOfMatter } from "./docket.ts";

/** The dossiers that a table of packages and criteria names, whether or not the rules still leave them open. */
export function readSample(path: string, docket: Docket): Matter[] {
  const { columns, rows } = readTableFile(path, NAME_COLUMNS);
  if (!columns.includes("criterion")) throw new InputError(`${path} needs a criterion column, beside the package.`);
  const matters = new Map(docket.matters.map((matter) => [nameOfMatter(matter), matter]));
  const named = rows.map((row) => {
    const name = `${nameOf(row)} ${row.cells.criterion!.toLowerCase()}`;
    const matter = matters.get(name);
    if (matter) return matter;
    throw new InputError(`${row.place}: ${docket.subject} has no finding "${name}". Check the row, or --corpus.`);
  });
  return [...new Set(named)];
}

/** Evenly spaced picks from a list sorted by label, lean, topic and criterion, so each keeps about its share. */
export function stratified(matters: readonly Matter[], size: number): Matter[] {
  if (size >= matters.length) return [...matters];
  const sorted = sortedBy(matters, (matter) => {
    const { label = "", finding, criterion } = matter;
    return [label, finding.lean, criterion.topic, criterion.id, hashOf(matter)].join("\t");
  });
  return Array.from({ length: size }, (_, pick) => sorted[Math.floor((pick + 0.5) * sorted.length / size)]!);
}

/** A fixed order that looks random, so that a study cut short has still heard a fair part of its sample. */
export function mixed(matters: readonly Matter[]): Matter[] {
  return sortedBy(matters, hashOf);
}

function hashOf(matter: Matter): string {
  return sha256Hex(nameOfMatter(matter));
}

function sortedBy(matters: readonly Matter[], keyOf: (matter: Matter) => string): Matter[] {
  return matters.map((matter) => ({ matter, key: keyOf(matter) }))
    .sort((a, b) => compareText(a.key, b.key))
    .map(({ matter }) => matter);
}
