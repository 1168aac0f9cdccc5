/** Which columns of a table hold the id, the title, the package and the paper. */

import { InputError } from "../../../core/system/errors.ts";
import { infoOf } from "../../../core/sandbox/paths.ts";
import { listOf } from "../../../criteria/facts/words.ts";
import type { ListOptions } from "../submission.ts";
import { holdsAddress, isBlank, looksLikePath } from "./cells.ts";
import { columnRoleOf, letterOf, plainHeading, type Role } from "./headings.ts";
import { idIn } from "./ids.ts";
import { pathOf } from "./locations.ts";
import { isNamedAsPaper } from "./names.ts";
import { shown } from "./notices.ts";
import type { Sheet } from "./sheets.ts";

export interface Column {
  index: number;
  heading: string;
  /** For messages: `"Artifact URL"`, or `column C`. */
  name: string;
  role: Role | undefined;
  /** Its cells that are not blank. */
  values: string[];
  /** How many of them name a package or a paper. */
  leads: number;
  /** It holds mostly addresses, or its heading asks for them. */
  byAuthors: boolean;
}

export interface Columns {
  id?: Column;
  title?: Column;
  sources: Column[];
  paper?: Column;
  /** Those that may mark a row as withdrawn. */
  marks: Column[];
}

export interface TableOptions extends ListOptions {
  /** Of the table, as the user typed it. */
  path: string;
  /** The table's own folder. */
  folder: string;
}

export function columnsOf(sheet: Sheet, options: TableOptions): Columns {
  const width = sheet.rows.reduce((most, { cells }) => Math.max(most, cells.length), sheet.headings.length);
  const all = Array.from({ length: width }, (_, index) => columnAt(index, sheet, options.folder));
  const headed = `Its columns are ${listOf(all.filter(({ values }) => values.length > 0).map(({ name }) => name), 20)}`;
  const named = (heading: string | undefined, flag: string): Column | undefined => {
    if (heading === undefined) return undefined;
    const column = all.find((column) => column.heading && plainHeading(column.heading) === plainHeading(heading)) ??
      all.find(({ index }) => letterOf(index) === heading);
    if (column) return column;
    throw new InputError(`${options.path} has no column "${heading}". ${headed}. Give ${flag} one of them.`);
  };
  const source = named(options.sourceColumn, "--source-column");
  const id = named(options.idColumn, "--id-column") ?? idAmong(all.filter((column) => column !== source));
  const others = all.filter((column) => column !== id && column !== source);
  const paper = paperAmong(others);
  const sources = source ? [source] : sourcesAmong(others.filter((column) => column !== paper));
  if (sheet.rows.length > 0 && sources.length === 0 && !paper && !options.papers) {
    throw new InputError(
      `${options.path} has no column of addresses or paths. ${headed}. ` +
        "Name one with --source-column, or give the papers with --papers, so that their links are followed.",
    );
  }
  return {
    id,
    title: all.find(({ role }) => role === "title"),
    sources,
    paper,
    marks: all.filter(({ role }) => role === "withdrawn" || role === "status"),
  };
}

function columnAt(index: number, { headings, rows }: Sheet, folder: string): Column {
  const heading = headings[index] ?? "";
  const role = columnRoleOf(heading);
  const values = rows.map(({ cells }) => cells[index] ?? "").filter((cell) => !isBlank(cell));
  const addresses = values.filter(holdsAddress).length;
  const paths = values.filter((value) => looksLikePath(value) || infoOf(pathOf(value, [folder]))).length;
  return {
    index,
    heading,
    name: heading ? `"${shown(heading)}"` : `column ${letterOf(index)}`,
    role,
    values,
    leads: addresses + paths,
    byAuthors: addresses > 0 ? addresses >= paths : /\b(?:url|link|doi)s?\b/.test(plainHeading(heading)) && paths < 2,
  };
}

function mostly({ values }: Column, fits: (value: string) => boolean): boolean {
  return 2 * values.filter(fits).length > values.length;
}

function idAmong(columns: readonly Column[]): Column | undefined {
  const headed = columns.filter(({ role, values }) => role === "id" && values.length > 0);
  const isNumbered = (column: Column): boolean =>
    mostly(column, (value) => /^[#a-z_-]{0,12}\d[\d_-]*$/i.test(idIn(value)));
  const [first] = columns.filter(({ values }) => values.length > 0);
  // Beside "Paper ID", a "No." only counts the rows.
  return headed.find(({ heading }) => /paper|submission|manuscript/i.test(heading)) ??
    headed.find(({ heading }) => /id/i.test(heading)) ?? headed[0] ??
    columns.find((column) => column.role === "paper" && isNumbered(column)) ??
    (first && !first.role && isNumbered(first) && new Set(first.values).size === first.values.length &&
        (first.leads === 0 || columns.some((column) => column !== first && column.leads > 0))
      ? first
      : undefined);
}

function paperAmong(columns: readonly Column[]): Column | undefined {
  const holdsPapers = (column: Column): boolean => mostly(column, isNamedAsPaper);
  const headed = columns.filter(({ role }) => role === "paper");
  return headed.find(holdsPapers) ??
    columns.find((column) => (!column.role || column.role === "source") && holdsPapers(column)) ??
    // "Submission" may head the packages too.
    headed.find((column) => mostly(column, holdsAddress) && !/submission/i.test(column.heading));
}

/** A form may ask for the code and the data apart, so every column that is headed and filled as a source is taken. */
function sourcesAmong(columns: readonly Column[]): Column[] {
  const open = columns.filter(({ role }) => role === undefined || role === "source" || role === "paper");
  const headed = open.filter(({ role }) => role === "source");
  const sure = headed.filter(({ leads, values }) => leads > 0 && 2 * leads >= values.length);
  if (sure.length > 0) return sure;
  const fullest = (among: Column[]): Column[] =>
    among.filter(({ leads }) => leads > 0).sort((a, b) => b.leads - a.leads).slice(0, 1);
  const plainlyHeaded = headed.filter(({ heading }) =>
    /\b(?:url|link|doi|path|source|folder)s?$/.test(plainHeading(heading))
  );
  return [...fullest(headed), ...fullest(open), ...plainlyHeaded].slice(0, 1);
}
