import { openingOf } from "../data/data.ts";
import type { Row, Table } from "../data/tables.ts";
import type { Facts } from "../facts.ts";
import { TABLE_ENDINGS } from "../roles.ts";
import type { Entry, Place, Tree } from "../tree.ts";
import { spacedWords } from "../../../core/package/names.ts";
import { listOf } from "../words.ts";
import { filesNamed } from "./named.ts";

export const CODE_FIELD =
  /\b(?:(?:sub ?)?(?:codes?|themes?|categor(?:y|ies))|cod(?:ings?|ed)|labels?|tags?|concepts?|topics?|classification)\d?\b/;
/** `code` alone is a folder of programs. */
const CODING_NAME =
  /\b(?:code ?(?:books?|system)|cod(?:es|ing|ed)|themes?|thematic|taxonomy|categor\w+|qualitative|label(?:s|l?ed|l?ing)|annotat\w+|classification|quot\w+|excerpts|fragments|glossary|definitions)\b/;

const LONGEST_FIELD = 100;

/** The documents, data and pictures that are named for codes or themes. */
export function codingFiles({ tree }: Facts): Entry[] {
  const hint = /cod(?:e|ing)|them|taxon|categ|qualit|label|annot|classif|quot|excerpt|fragment|glossary|defin/i;
  return filesNamed(tree, hint, CODING_NAME).filter(({ role }) => role !== "code" && role !== "settings");
}

/** The shipped tables, and those inside documents. */
export function allTables({ data, docs }: Facts): Table[] {
  const inDocs = docs.all.flatMap(({ entry, passages }) => {
    const tables: (Table & { rows: Row[] })[] = [];
    for (const [index, { kind, text, line }] of passages.entries()) {
      if (kind !== "row" || !text.includes("|")) continue;
      const cells = text.replace(/^\||\|$/g, "").split("|").map((cell) => cell.replaceAll("*", "").trim());
      if (passages[index - 1]?.kind === "row" && tables.length > 0) {
        tables.at(-1)!.rowCount = tables.at(-1)!.rows.push({ cells, line });
      } else tables.push({ entry, fields: cells, headerLine: line, rows: [], rowCount: 0 });
    }
    return tables;
  });
  return [...data.codebooks, ...data.tables, ...inDocs];
}

/** The positions of the short headers that fit. */
export function columnsLike({ fields }: Table, name: RegExp): number[] {
  return fields.flatMap((field, column) => field.length <= 50 && name.test(spacedWords(field)) ? [column] : []);
}

export function cellsOf({ rows }: Table, column: number): string[] {
  return rows.map(({ cells }) => cells[column] ?? "");
}

/** A table's header, unless that could show what someone said: a document's next row, or a row that was taken for it. */
export function headerOf(table: Table): Place {
  const { entry, fields } = table;
  const isRow = fields.some(({ length }) => length > LONGEST_FIELD);
  if (!isRow && TABLE_ENDINGS.has(entry.ending)) return openingOf(table);
  const note = isRow || fields.length === 0 ? undefined : `has the fields ${listOf(fields, 8)}`;
  return { entry, line: table.headerLine, private: true, note };
}

/** What a table is called, as lower-case words: its file's name, and in a workbook its sheet's. */
export function titleOf(tree: Tree, { entry, headerLine = 0 }: Table): string {
  const sheets = entry.file.form === "workbook" ? tree.text(entry)?.regions : undefined;
  const sheet = sheets?.find(({ startLine, endLine }) => startLine <= headerLine && headerLine <= endLine);
  return spacedWords(`${entry.name} ${sheet?.name ?? ""}`);
}

export function isOnCoding(tree: Tree, table: Table): boolean {
  return CODING_NAME.test(`${spacedWords(table.entry.folder)} ${titleOf(tree, table)}`);
}
