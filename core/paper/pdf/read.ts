import { pdfPages } from "../../package/documents/pdf-pages.ts";
import { CAPTION, headingName, isReferencesHeading, isUsualHeading, levelOf, numberingOf } from "../headings.ts";
import { PAPER_LIMITS } from "../limits.ts";
import type { Draft } from "../types.ts";
import { carriesAddress, Joiner } from "./joining.ts";
import { RAISED_END, RAISED_START, type Row, rowsOf } from "./page.ts";
import {
  type BodyStyle,
  bodyStyleOf,
  endsSentence,
  follows,
  footnoteIn,
  isHeading,
  isProse,
  titleRows,
  withoutFurniture,
} from "./roles.ts";
import { withUnderscores } from "./underscores.ts";

export interface PdfDrafts {
  drafts: Draft[];
  pages: number;
  pagesRead: number;
  /** Those of which some prose or links were left out. */
  cutPages: number[];
}

interface Group extends Omit<Draft, "text" | "marks"> {
  rows: Row[];
}

const RAISED = new RegExp(`${RAISED_START}([^${RAISED_START}${RAISED_END}]*)${RAISED_END}`, "g");
const REFERENCE_LABEL = /^(?:\[([\w+]{1,12})\]|(\d{1,3})\.) +(?=\S)/;
const SUPPLEMENT = /^(?:supplement(?:al|ary)|supporting) (?:materials?|information|methods)/i;
/** How many floats and footnotes may stand between two parts of a paragraph. */
const MAX_INTERRUPTION_LENGTH = 400;

export async function readPdf(bytes: Uint8Array): Promise<PdfDrafts> {
  const rows: Row[] = [];
  const cutPages: number[] = [];
  let [characters, pages, pagesRead] = [0, 0, 0];
  for await (const page of pdfPages(bytes, PAPER_LIMITS.seconds)) {
    let [displays, complete] = [0, page.complete];
    for (const row of rowsOf(await withUnderscores(page))) {
      if (!isProse(row.text) && row.links.length === 0 && ++displays > PAPER_LIMITS.displaysPerPage) continue;
      rows.push({ ...row, text: row.text.slice(0, PAPER_LIMITS.blockLength) });
      characters += row.text.length;
      complete &&= row.text.length <= PAPER_LIMITS.blockLength;
    }
    if (!complete) cutPages.push(page.number);
    [pages, pagesRead] = [page.count, page.number];
    if (pagesRead >= PAPER_LIMITS.pages || characters >= PAPER_LIMITS.characters) break;
  }
  return { drafts: draftsOf(withoutFurniture(rows)), pages, pagesRead, cutPages };
}

function draftsOf(rows: Row[]): Draft[] {
  const groups = new Grouping(rows).groups;
  const joiner = new Joiner(rows);
  const notes = groups.filter(({ kind }) => kind === "footnote");
  const called = new Set(notes.map(({ label, rows }) => `${rows[0]!.page} ${label}`));
  // A number that calls no footnote on its page is a power or a citation.
  const marked = (row: Row): Row => ({
    ...row,
    text: row.text.replace(RAISED, (_, mark: string) => called.has(`${row.page} ${mark}`) ? `[^${mark}]` : `^${mark}`),
  });
  return groups.map(({ rows, ...group }) => ({ ...group, ...joiner.join(rows.map(marked)) }));
}

/** Gathers rows into blocks. A paragraph goes on after the footnotes and floats that interrupt it. */
class Grouping {
  readonly groups: Group[] = [];
  #body: BodyStyle;
  #inReferences = false;
  /** Nothing but the title and the authors has been seen. */
  #inFront = true;

  constructor(rows: readonly Row[]) {
    this.#body = bodyStyleOf(rows);
    const title = titleRows(rows, this.#body);
    if (title.length > 0) this.groups.push({ kind: "title", rows: title });
    const unheaded = unheadedReferencesIn(rows);
    for (const [index, row] of rows.entries()) {
      if (row === unheaded) this.#startHeading({ ...row, text: "References", links: [] });
      if (!title.includes(row)) this.#add(row, rows[index - 1]);
    }
  }

  #add(row: Row, above: Row | undefined): void {
    const body = this.#body;
    const open = above && this.groups.slice(-MAX_INTERRUPTION_LENGTH).findLast(({ rows }) => rows.at(-1) === above);
    const footnote = this.#inReferences && !row.text.startsWith(RAISED_START) ? undefined : footnoteIn(row, body);
    if (footnote) {
      row.text = footnote.text;
      return this.#start({ kind: "footnote", label: footnote.label }, row);
    }
    if (open?.kind === "heading" && continuesHeading(above!, row) && hasRoom(open)) return void open.rows.push(row);
    const opensSupplement = this.#inReferences && above?.page !== row.page && SUPPLEMENT.test(row.text);
    if (opensSupplement || (isHeading(row, above, body) && this.#mayHead(row))) return this.#startHeading(row);
    if (
      CAPTION.test(row.text) &&
      !(open?.kind === "paragraph" && !endsSentence(above!.text) && follows(above!, row, body))
    ) {
      return this.#start({ kind: "caption" }, row);
    }
    if (/^abstract\b/i.test(row.text) && row.page <= 2) return this.#start({ kind: "paragraph" }, row);
    if (this.#inReferences) return this.#addReference(row, open, above);
    const isSameColumn = above?.page === row.page && above.y > row.y;
    if (open && /^(?:paragraph|caption|footnote)$/.test(open.kind) && (open.kind === "paragraph" || isSameColumn)) {
      if (follows(above!, row, body) && hasRoom(open) && row.text.split("  ").length < 3) {
        return void open.rows.push(row);
      }
    }
    const isBody = Math.abs(row.size - body.size) < 0.05 * body.size;
    const last = isBody ? this.#lastParagraph() : undefined;
    if (last && last.rows.at(-1) !== above && carriesAddress(last.rows.at(-1)!, row)) return void last.rows.push(row);
    if (!isProse(row.text) && !/https?:/.test(row.text)) return this.#start({ kind: "display" }, row);
    if (last && /^[^\p{Lu}•]/u.test(row.text) && !endsSentence(last.rows.at(-1)!.text)) last.rows.push(row);
    else this.#start({ kind: "paragraph" }, row);
  }

  /** The authors' names stand out as headings do, and so may a book's title among the references. */
  #mayHead(row: Row): boolean {
    const name = row.text.replace(/ +/g, " ");
    if (isUsualHeading(name)) return true;
    if (this.#inReferences) {
      return row.size > 1.05 * this.#body.size || /^appendix|^[A-H]\.? {2}/i.test(row.text) || /^A [A-Z]{3}/.test(name);
    }
    return !this.#inFront || row.page > 1 || /^(?:1|I)\.?$/.test(numberingOf(name) ?? "");
  }

  #startHeading(row: Row): void {
    const name = row.text.replace(/ +/g, " ");
    const isTop = isUsualHeading(name) || SUPPLEMENT.test(name) || row.size > 1.15 * this.#body.size ||
      /^appendix/i.test(headingName(name));
    // IEEE numbers its sections I, II and their parts A, B.
    const isLettered = /^[A-H]\.$/.test(numberingOf(name) ?? "") && row.size <= 1.05 * this.#body.size;
    this.#inFront = false;
    this.#inReferences = isReferencesHeading(name);
    this.#start({ kind: "heading", level: isLettered ? 2 : levelOf(name) ?? (isTop ? 1 : 3) }, row);
  }

  #addReference(row: Row, open: Group | undefined, above: Row | undefined): void {
    const label = REFERENCE_LABEL.exec(row.text);
    const last = open?.kind === "reference" ? open : this.groups.findLast(({ kind }) => kind === "reference");
    const isNext = label && (label[1] !== undefined || Number(label[2]) === Number(last?.label ?? 0) + 1);
    if (isNext) return this.#start({ kind: "reference", label: label[1] ?? label[2] }, row);
    if (open?.kind === "footnote" && follows(above!, row, this.#body) && hasRoom(open)) return void open.rows.push(row);
    const previous = last?.rows.at(-1);
    const goesOn = previous && hasRoom(last!) &&
      (last!.label
        ? Math.abs(previous.size - row.size) < 0.6 && last!.rows.length < 12
        : follows(previous, row, this.#body, { hangs: true }));
    if (goesOn) last!.rows.push(row);
    else this.#start({ kind: "reference" }, row);
  }

  /** Of the body text, if it can take more. */
  #lastParagraph(): Group | undefined {
    const last = this.groups.slice(-MAX_INTERRUPTION_LENGTH).findLast(({ kind, rows }) =>
      kind === "heading" ||
      (kind === "paragraph" && Math.abs(rows[0]!.size - this.#body.size) < 0.05 * this.#body.size &&
        rows.some(({ text }) => text.length > 30))
    );
    return last?.kind === "paragraph" && hasRoom(last) ? last : undefined;
  }

  #start(group: Omit<Group, "rows">, row: Row): void {
    this.groups.push({ ...group, rows: [row] });
  }
}

/** The first row of the references, where they have no heading, as in physics journals. */
function unheadedReferencesIn(rows: readonly Row[]): Row | undefined {
  if (rows.some(({ text }) => isReferencesHeading(text.replace(/ +/g, " ")))) return undefined;
  const opens = (number: number, from: number, reach: number): boolean =>
    rows.slice(from, from + reach).some(({ text }) => text.startsWith(`[${number}] `));
  return rows.find((_, at) => opens(1, at, 1) && opens(2, at, 8) && opens(3, at, 16));
}

function continuesHeading(above: Row, row: Row): boolean {
  return row.font === above.font && row.size === above.size && row.isUniform && above.text.length > 25 &&
    above.y - row.y > 0 && above.y - row.y < 1.5 * row.size && !numberingOf(row.text) &&
    row.text.length < above.text.length + 10;
}

/** Leaves room for a last row, and for the addresses behind its links. */
function hasRoom({ rows }: Group): boolean {
  return rows.reduce((length, { text }) => length + text.length, 0) < 0.9 * PAPER_LIMITS.blockLength;
}
