import { UnreadableContent } from "../bytes.ts";
import { KIB, MIB } from "../limits.ts";
import type { FileText } from "../types.ts";
import { FULL_SHEETS, MAX_COLUMNS, MAX_SHEETS, Sheets } from "./sheets.ts";
import { Parts, visitXml } from "./xml.ts";

// Workbook libraries read every cell before they return any. Only the start of each sheet is parsed here.
const SHEET_BYTES = 384 * KIB;
/** A brief sample is this many times shorter. */
const BRIEF = 6;
const STRINGS_BYTES = 8 * MIB;
/** Searched for formulas, which often stand below the data. */
const SEARCHED_BYTES = 4 * MIB;
const BUILT_IN_DATE_FORMATS = new Set([14, 15, 16, 17, 22]);
const DAY = 86_400_000;

interface Workbook {
  strings: string[];
  /** For each cell style, whether it shows a date. */
  isDate: boolean[];
  /** The time of day 0. */
  epoch: number;
}

async function openWorkbook(bytes: Uint8Array, stringsBytes: number) {
  const parts = await Parts.of(bytes);
  if (!parts.has("xl/workbook.xml")) throw new UnreadableContent("corrupt", "it holds no workbook");
  const read = async (name: string, maxBytes = MIB): Promise<string> => (await parts.read(name, maxBytes)).xml;
  const strings = await parts.read("xl/sharedStrings.xml", stringsBytes);
  const workbook: Workbook = {
    strings: sharedStrings(strings.xml),
    isDate: dateStyles(await read("xl/styles.xml")),
    epoch: Date.UTC(1899, 11, 30),
  };
  const targets = new Map<string | undefined, string>();
  visitXml(await read("xl/_rels/workbook.xml.rels"), {
    open(name, attribute): void {
      if (name === "Relationship") {
        targets.set(attribute("Id"), attribute("Target")?.replace(/^\/?(?:xl\/)?/, "xl/") ?? "");
      }
    },
  });
  const listed: { name: string; part: string }[] = [];
  visitXml(await read("xl/workbook.xml"), {
    open(name, attribute): void {
      if (name === "sheet") listed.push({ name: attribute("name") ?? "", part: targets.get(attribute("id")) ?? "" });
      if (name === "workbookPr" && /1|true/.test(attribute("date1904") ?? "")) workbook.epoch = Date.UTC(1904, 0, 1);
    },
  });
  return { parts, workbook, listed, hasAllStrings: strings.complete };
}

/** Every row of every sheet. Throws `UnreadableContent` if the workbook unpacks to more than `maxBytes`. */
export async function xlsxSheets(bytes: Uint8Array, maxBytes: number): Promise<{ name: string; rows: string[][] }[]> {
  const { parts, workbook, listed, hasAllStrings } = await openWorkbook(bytes, maxBytes);
  const sheets = [];
  for (const { name, part } of listed) {
    const { xml, complete } = await parts.read(part, maxBytes);
    maxBytes -= xml.length;
    const rows: string[][] = [];
    const sheet = {
      complete,
      addRow: (row: (string | undefined)[]) => rows.push(Array.from(row, (cell) => cell ?? "")),
    };
    readRows(xml, workbook, sheet);
    if (!sheet.complete || !hasAllStrings) throw new UnreadableContent("too-large", "it is too large a workbook");
    sheets.push({ name, rows });
  }
  return sheets;
}

/** `isBrief` takes a shorter sample, for a package that has many workbooks. */
export async function xlsxText(bytes: Uint8Array, isBrief: boolean): Promise<FileText> {
  const { parts, workbook, listed, hasAllStrings } = await openWorkbook(bytes, isBrief ? MIB : STRINGS_BYTES);
  const sheets = new Sheets();
  sheets.complete = hasAllStrings && listed.length <= MAX_SHEETS;
  for (const [index, { name, part }] of listed.slice(0, MAX_SHEETS).entries()) {
    const divisor = isBrief || index >= FULL_SHEETS ? BRIEF : 1;
    const { xml, complete } = await parts.read(part, Math.floor(SEARCHED_BYTES / divisor));
    sheets.hasFormulas ||= /<(?:\w+:)?f[ >]/.test(xml);
    if (!complete || xml.length > SHEET_BYTES / divisor) sheets.complete = false;
    readRows(xml.slice(0, SHEET_BYTES / divisor), workbook, sheets);
    sheets.endSheet(name);
  }
  return sheets.finish();
}

function readRows(xml: string, workbook: Workbook, sheets: Pick<Sheets, "addRow" | "complete">): void {
  let row: string[] = [];
  let cell = { column: -1, type: "n", style: 0, value: "" };
  let isInValue = false;
  visitXml(xml, {
    open(name, attribute): void {
      isInValue = name === "v" || name === "t";
      if (name !== "c") return;
      const column = columnOf(attribute("r")) ?? cell.column + 1;
      cell = { column, type: attribute("t") ?? "n", style: Number(attribute("s") ?? 0), value: "" };
    },
    text(text): void {
      if (isInValue) cell.value += text;
    },
    close(name): void {
      isInValue = false;
      if (name === "c" && cell.value !== "") {
        if (cell.column < MAX_COLUMNS) row[cell.column] = shown(cell, workbook);
        else sheets.complete = false;
      }
      if (name !== "row") return;
      sheets.addRow(row);
      row = [];
      cell.column = -1;
    },
  });
}

/** From 0: `AB12` is 27. */
function columnOf(reference: string | undefined): number | undefined {
  const letters = /^[A-Z]{1,3}/.exec(reference ?? "")?.[0];
  return letters === undefined ? undefined : [...letters].reduce((sum, c) => 26 * sum + c.charCodeAt(0) - 64, 0) - 1;
}

function shown({ type, style, value }: { type: string; style: number; value: string }, workbook: Workbook): string {
  if (type === "s") return workbook.strings[Number(value)] ?? "";
  if (type === "b") return value === "1" ? "TRUE" : "FALSE";
  if (type !== "n" || !Number.isFinite(Number(value))) return value;
  const date = workbook.isDate[style] &&
    new Date(workbook.epoch + Math.round(Number(value) * DAY / 1000) * 1000).toJSON();
  // Excel stores 17 digits and shows 15.
  return date ? date.replace(/T00:00:00.*|\.000Z/, "") : String(Number(Number(value).toPrecision(15)));
}

function sharedStrings(xml: string): string[] {
  const strings: string[] = [];
  let string = "";
  let isInText = false;
  let isPhonetic = false;
  visitXml(xml, {
    open(name): void {
      isInText = name === "t";
      isPhonetic ||= name === "rPh";
    },
    text(text): void {
      if (isInText && !isPhonetic) string += text;
    },
    close(name): void {
      isInText = false;
      if (name === "rPh") isPhonetic = false;
      if (name !== "si") return;
      strings.push(string.replaceAll("_x000D_", ""));
      string = "";
    },
  });
  return strings;
}

function dateStyles(xml: string): boolean[] {
  const dateFormats = new Set(BUILT_IN_DATE_FORMATS);
  const isDate: boolean[] = [];
  let isInCellStyles = false;
  visitXml(xml, {
    open(name, attribute): void {
      if (name === "cellXfs") isInCellStyles = true;
      else if (name === "xf" && isInCellStyles) isDate.push(dateFormats.has(Number(attribute("numFmtId"))));
      else if (name === "numFmt") {
        const codes = (attribute("formatCode") ?? "").slice(0, 255).replace(/"[^"]*"|\[[^[\]]*\]|\\./g, "");
        if (/[dy]/i.test(codes)) dateFormats.add(Number(attribute("numFmtId")));
      }
    },
    close(name): void {
      if (name === "cellXfs") isInCellStyles = false;
    },
  });
  return isDate;
}
