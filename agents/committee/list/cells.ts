/** What a table's cell names. */

import { isNamedAsArchive } from "../../../core/package/names.ts";
import { addressesIn, addressKey, placeKindOf } from "../../../core/paper/links/addresses.ts";
import { infoOf } from "../../../core/sandbox/paths.ts";
import { isSourceAddress } from "../../../core/sources/address.ts";
import { uniqueBy } from "../../../criteria/facts/words.ts";
import { isPlainlyInside, pathOf, unquoted } from "./locations.ts";
import { isNamedAsPaper } from "./names.ts";
import { shown } from "./notices.ts";

export interface Cell {
  addresses: string[];
  /** Addresses in running text that seem to lead to no package. */
  stray: string[];
  /** Those that exist. */
  paths: string[];
  /** Paths, as typed, that do not. */
  missing: string[];
  /** Why the cell may not be followed. */
  refusal?: string;
}

export interface CellOptions {
  /** Where paths start from. The table's own folder is the first. */
  folders: readonly string[];
  /** Authors filled the column in. */
  byAuthors: boolean;
}

const MAX_CELL_LENGTH = 20_000;
const BLANK = /^(?:[-–—?./]|#?n\/?a|none|null|no|tb[ad]|)$/i;
const SHARES_FILES = /drive\.google|dropbox|1drv\.ms|sharepoint|box\.com|cloud|bit\.ly|tinyurl/i;
const STEPS_UP = /[/\\]\.\.(?:[/\\]|$)/;

export function isBlank(text: string): boolean {
  return BLANK.test(text);
}

export function holdsAddress(text: string): boolean {
  return addressesOf(text).all.length > 0;
}

/** Whether `text` is spelled as the path of a package or a paper, which need not exist. */
export function looksLikePath(text: string): boolean {
  if (text.length > 1000 || isBlank(text) || holdsAddress(text)) return false;
  return /^(?:[~.]{0,2}[/\\]|[a-z]:[/\\]|file:|\.\.$|[\d._-]*[a-z][\w.-]*[/\\]\S*$)/i.test(text) ||
    isNamedAsArchive(text) || isNamedAsPaper(text);
}

export function readCell(text: string, { folders, byAuthors }: CellOptions): Cell {
  const cell: Cell = { addresses: [], stray: [], paths: [], missing: [] };
  if (isBlank(text)) return cell;
  const exists = (typed: string): boolean => infoOf(pathOf(typed, folders)) !== undefined;
  const pieces = !holdsAddress(text) && exists(unquoted(text)) ? [text] : text.split(/\n|; /);
  const typedPaths = pieces.map((piece) => unquoted(piece.trim())).filter((piece) =>
    // Authors also write "see the paper" or "on request".
    looksLikePath(piece) || (!isBlank(piece) && !holdsAddress(piece) && (exists(piece) || !byAuthors))
  );
  const { all, wanted } = addressesOf(text);
  for (const typed of typedPaths) {
    const path = pathOf(typed, folders);
    if (byAuthors && !folders.some((folder) => isPlainlyInside(path, folder))) {
      // Beside an address, it is a path in the package or on the authors' machine.
      if (all.length > 0) continue;
      const next = "Ask the authors for an address, or put the package in the table's folder.";
      return refused(`${shown(typed)} is no plain path within the table's folder, and was not read. ${next}`);
    }
    if (infoOf(path)) cell.paths.push(path);
    else if (all.length === 0) cell.missing.push(typed);
  }
  // A file wins over an address that is spelled the same, and with `..` any file can be spelled as an address.
  if (wanted.some((address) => STEPS_UP.test(address))) {
    return refused("Its address holds /../, and was not followed. Ask the authors for the plain address.");
  }
  return { ...cell, addresses: wanted, stray: all.filter((address) => !wanted.includes(address)) };
}

function refused(refusal: string): Cell {
  return { addresses: [], stray: [], paths: [], missing: [], refusal };
}

/** In a mere list of addresses all are wanted. Running text also links to papers, tools and home pages. */
function addressesOf(text: string): { all: string[]; wanted: string[] } {
  const words = text.slice(0, MAX_CELL_LENGTH).replace(/\b(doi|arxiv):? (?=\d)/gi, "$1:")
    .split(/[\s|]+|[,;](?=https?:|doi:|10\.\d)/).filter((word) => !/^(?:[-*•,;&+]|and|\d\d?[.)]|)$/.test(word));
  const found = words.map(addressesInWord);
  const all = uniqueBy(found.flat(), addressKey);
  if (found.every((addresses) => addresses.length > 0)) return { all, wanted: all };
  const likely = all.filter((address) =>
    /^(?:deposit|forge)$/.test(placeKindOf(address)) || isNamedAsArchive(address) || SHARES_FILES.test(address) ||
    !/^https?:/.test(address)
  );
  const sites = all.filter((address) => placeKindOf(address) === "site");
  return { all, wanted: [likely, sites].find((addresses) => addresses.length > 0) ?? all };
}

function addressesInWord(word: string): string[] {
  // An address on the web has a dot or a colon. Most words have neither, and are dropped quickly.
  if (!/[.:]./.test(word) || /^\W?(?:\w+\+)?file:/i.test(word)) return [];
  const found = addressesIn(word);
  const bare = word.replace(/^[("'<]|[)"'>.,;]{1,3}$/g, "");
  // A bare arXiv id would also fit a date or a price.
  const isOtherForm = isSourceAddress(bare) && !/^[\d.]+$/.test(bare) &&
    (found.length === 0 || /^(?:git\+|ssh:)/.test(bare));
  return isOtherForm ? [bare] : found.map(({ url }) => url);
}
