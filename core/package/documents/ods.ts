import { MIB } from "../limits.ts";
import type { FileText } from "../types.ts";
import { MAX_COLUMNS, Sheets } from "./sheets.ts";
import { Parts, visitXml } from "./xml.ts";

const XML_BYTES = 4 * MIB;
/** A sheet's unused rows are stored as one row, repeated a million times. */
const MAX_REPEATED_ROWS = 100;

export async function odsText(bytes: Uint8Array): Promise<FileText> {
  const { xml, complete } = await (await Parts.of(bytes)).read("content.xml", XML_BYTES);
  const sheets = new Sheets();
  sheets.complete = complete;
  let sheet = "";
  let row = { cells: [] as string[], column: 0, repeats: 1 };
  let cell: { text: string; value?: string; repeats: number } | undefined;
  let isInComment = false;
  visitXml(xml, {
    open(name, attribute): void {
      if (name === "table") sheet = attribute("name") ?? "";
      else if (name === "table-row") {
        row = { cells: [], column: 0, repeats: countIn(attribute("number-rows-repeated")) };
      } else if (name.endsWith("table-cell")) {
        const value = attribute("date-value") ?? attribute("value");
        cell = { text: "", value, repeats: countIn(attribute("number-columns-repeated")) };
        sheets.hasFormulas ||= attribute("formula") !== undefined;
      } else if (name === "annotation") isInComment = true;
      else if (cell && !isInComment && (name === "s" || name === "p")) cell.text += " ";
    },
    text(text): void {
      if (cell && !isInComment) cell.text += text;
    },
    close(name): void {
      if (name === "annotation") isInComment = false;
      else if (cell && name.endsWith("table-cell")) {
        const value = cell.value ?? cell.text.trim();
        const end = Math.min(row.column + cell.repeats, MAX_COLUMNS);
        for (let column = row.column; value && column < end; column++) row.cells[column] = value;
        if (value && row.column + cell.repeats > end) sheets.complete = false;
        row.column = end;
        cell = undefined;
      } else if (name === "table-row") {
        if (row.repeats > MAX_REPEATED_ROWS && row.cells.length > 0) sheets.complete = false;
        for (let count = 0; count < Math.min(row.repeats, MAX_REPEATED_ROWS); count++) sheets.addRow(row.cells);
      } else if (name === "table") sheets.endSheet(sheet);
    },
  });
  // The sheet at which the sample stopped was never closed.
  if (!complete) sheets.endSheet(sheet);
  return sheets.finish();
}

function countIn(attribute: string | undefined): number {
  return Math.max(1, Math.floor(Number(attribute)) || 1);
}
