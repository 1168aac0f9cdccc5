import { InputError } from "../../core/system/errors.ts";
import { compareText, sha256Hex } from "../../core/system/hash.ts";
import { NAME_COLUMNS, nameOf } from "../loading/manifest.ts";
import { readTableFile } from "../loading/table-file.ts";
import { type FrozenDossiers, nameOfItem, type StudyItem } from "./frozen.ts";

/** The dossiers that a table of packages and criteria names, whether or not the rules still leave them open. */
export function readSample(path: string, frozen: FrozenDossiers): StudyItem[] {
  const { columns, rows } = readTableFile(path, NAME_COLUMNS);
  if (!columns.includes("criterion")) throw new InputError(`${path} needs a criterion column, beside the package.`);
  const matters = new Map(frozen.matters.map((item) => [nameOfItem(item), item]));
  const named = rows.map((row) => {
    const name = `${nameOf(row)} ${row.cells.criterion!.toLowerCase()}`;
    const item = matters.get(name);
    if (item) return item;
    throw new InputError(`${row.place}: ${frozen.subject} has no finding "${name}". Check the row, or --corpus.`);
  });
  return [...new Set(named)];
}

/** Evenly spaced picks from a list sorted by label, lean, topic and criterion, so each keeps about its share. */
export function stratified(matters: readonly StudyItem[], size: number): StudyItem[] {
  if (size >= matters.length) return [...matters];
  const sorted = sortedBy(matters, (item) => {
    const { label = "", finding, criterion } = item;
    return [label, finding.lean, criterion.topic, criterion.id, hashOf(item)].join("\t");
  });
  return Array.from({ length: size }, (_, pick) => sorted[Math.floor((pick + 0.5) * sorted.length / size)]!);
}

/** A fixed order that looks random, so that a study cut short has still heard a fair part of its sample. */
export function mixed(matters: readonly StudyItem[]): StudyItem[] {
  return sortedBy(matters, hashOf);
}

function hashOf(item: StudyItem): string {
  return sha256Hex(nameOfItem(item));
}

function sortedBy(matters: readonly StudyItem[], keyOf: (item: StudyItem) => string): StudyItem[] {
  return matters.map((item) => ({ item, key: keyOf(item) }))
    .sort((a, b) => compareText(a.key, b.key))
    .map(({ item }) => item);
}
