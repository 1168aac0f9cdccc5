/** The numbers that a paper reports, in its tables, its sentences and its figures. */
import { markAt } from "../../../../core/paper/marks.ts";
import { sentenceSpans } from "../../../../core/paper/sentences.ts";
import type { Block, Paper } from "../../../../core/paper/types.ts";
import { Printed } from "../formats/printed.ts";
import { type Label, labelOf } from "./labels.ts";
import { numbersIn, type PrintedNumber } from "./printed-numbers.ts";

export interface Reported {
  number: PrintedNumber;
  text: string;
  page: number | null;
  /** Its row and column, or its clause. */
  near: Label;
  /** Its caption, or its sentence. */
  far: Label;
  /** In its cell, from 0. */
  place: number;
  /** `line` is equal for the cells of one row. `column` is empty where the header could not be split. */
  cell?: { table: number; line: number; row: Label; column: Label };
  /** In a sentence that states it plainly as a value, the few words that touch it. */
  stated?: Label;
}

export interface PaperFigure {
  name: string;
  page: number | null;
  numbers: PrintedNumber[];
  words: Label;
}

const MAX_REPORTED = 3000;
const CAPTION = /^(?:(tab(?:le|\.))|fig(?:ure|\.)?) ?[A-Z]?[\dIVX]{0,5}/i;
/** Some publishers put no mark after the number. */
const BARE_CAPTION = /^(?:Table|Fig\.) \d{1,3} {1,2}\p{Lu}/u;
/** What precedes a number that points elsewhere, or only bounds a value. */
const NO_VALUE =
  /(?:\b(?:tables?|fig(?:ure)?s?|sec(?:tion)?s?|eq(?:uation)?s?|appendix|chapter|theorem|lemma|algorithm|step|phase|lines?|pages?|pp|version|v|column|panel|footnote|assumption|proposition|definition|listing|python|ubuntu|attribution)\.? ?\(?(?:[\d.]{1,8}(?:,| and|,? or|[-–]) ?){0,4}|[§<>≤≥] ?)$/i;
const CLAUSE_BREAK = /[,;:] |[()]| (?:and|but|while|whereas|versus|vs\.?|than|against|compared|from|to) /g;
/** The number is then not simply the value of what is named beside it, or is someone else's. */
const HEDGE =
  /\b(?:about|around|approximately|roughly|nearly|almost|over|under|above|below|least|most|up to|than|by|between|from|increas\w{1,3}|decreas\w{1,3}|improv\w{1,7}|reduc\w{1,5}|differen\w{1,3}|gain|drop\w{0,3}|higher|lower|respectively|previous\w{0,2}|prior|earlier|et al|if|would|expect\w{0,2}|threshold|set|without|only|when)\b|[~≈∼]|\[[\w, ]{1,60}\]/i;

export function reportedIn(
  { blocks, form }: Pick<Paper, "blocks" | "form">,
): { reported: Reported[]; figures: PaperFigure[] } {
  const own = blocks.filter(({ part, kind }) => !/^(?:references|checklist)$/.test(part) && kind !== "reference");
  const [byBlock, figures] = [new Map<Block, Reported[]>(), [] as PaperFigure[]];
  const addTable = (rows: Block[], caption: string): void => {
    for (const row of rows) byBlock.set(row, []);
    byBlock.set(rows[0]!, (form === "pdf" ? typesetCells : ruledCells)(rows, caption, byBlock.size));
  };
  /** The rows or labels next to the block at `at`, on one side. */
  const beside = (at: number, step: 1 | -1, belongs: (block: Block) => boolean): Block[] => {
    const found: Block[] = [];
    for (let next = at + step; own[next] && !byBlock.has(own[next]!) && belongs(own[next]!); next += step) {
      found.push(own[next]!);
    }
    return step === 1 ? found : found.reverse();
  };
  for (const [at, block] of own.entries()) {
    if (byBlock.has(block)) continue;
    if (form !== "pdf") {
      const isRow = ({ kind, text }: Block): boolean => kind === "display" && text.includes("|");
      if (!isRow(block)) continue;
      const rows = [block, ...beside(at, 1, isRow)];
      addTable(rows, [own[at - 1], own[at + rows.length]].find((one) => one?.kind === "caption")?.text ?? "");
    } else if (block.kind === "caption" || BARE_CAPTION.test(block.text)) {
      const isInFloat = ({ kind, text, marks }: Block): boolean =>
        marks[0]?.page === block.marks[0]?.page &&
        (kind === "display" || kind === "paragraph" && text.length < 130 && !/[\p{Ll}\d%][.:]$/u.test(text));
      const [name = "", isTable] = CAPTION.exec(block.text) ?? [];
      const [above, below] = [beside(at, -1, isInFloat), beside(at, 1, isInFloat)];
      const rows = isTable && below.slice(0, 6).some(({ text }) => typesetRow(text)) ? below : above;
      if (rows.length === 0) continue;
      if (isTable) addTable(rows, block.text);
      else {
        const text = rows.map(({ text }) => text).join("\n");
        figures.push({
          name,
          page: block.marks[0]?.page ?? null,
          numbers: numbersIn(text),
          words: labelOf(text.replace(/[\d.]+/g, "")),
        });
        for (const row of rows) byBlock.set(row, []);
      }
    }
  }
  const isProse = ({ kind, part }: Block): boolean => kind === "paragraph" && (part !== "front" || form !== "pdf");
  const reported = own.flatMap((block) => byBlock.get(block) ?? (isProse(block) ? sentenceNumbers(block) : []));
  return { reported: reported.slice(0, MAX_REPORTED), figures };
}

interface TableRow {
  name: string;
  /** The column's name, and the cell's numbers. */
  cells: [string, PrintedNumber[]][];
}

function cellsOf(rows: TableRow[], caption: string, table: number, page: number | null): Reported[] {
  const [far, title] = [labelOf(caption), CAPTION.exec(caption)?.[0].trim() ?? "Table"];
  let [above, line] = ["", 0];
  return rows.flatMap(({ name, cells }) => {
    // A row with no name holds the errors of the one above.
    const isContinued = name === "" && above !== "";
    if (!isContinued) [above, line] = [name, line + 1];
    const row = labelOf(above);
    return cells.flatMap(([heading, numbers], at) =>
      numbers.map((number, place) => ({
        number,
        text: `${title}, ${above && `row ${above}, `}column ${heading || at + 2}`,
        page,
        near: labelOf(`${above} ${heading}`),
        far,
        place: place + Number(isContinued),
        cell: { table, line, row, column: labelOf(heading) },
      }))
    );
  });
}

/** LaTeX, Markdown and Word keep the cells apart. */
function ruledCells(blocks: Block[], caption: string, table: number): Reported[] {
  const printed = new Printed();
  const rows = blocks.map(({ text }) =>
    (text.startsWith("|") && text.endsWith("|") ? text.slice(1, -1) : text).replace(/[*`^]/g, "").split("|")
  );
  // A heading over several columns has lost its width, so its row cannot be lined up.
  const width = Math.max(...rows.map(({ length }) => length));
  for (const cells of rows) if (cells.length === width) printed.addRow(cells);
  const { header = [], rows: body = [] } = printed.finish()[1] ?? {};
  const isName = (cell: string, at: number): boolean => /\p{L}{2}/u.test(cell) || at === 0;
  const named = body.map(({ cells }): TableRow => ({
    name: cells.filter(isName).join(" ").trim(),
    cells: cells.flatMap((cell, at): TableRow["cells"] =>
      isName(cell, at) || /^[<>≤≥]/.test(cell) ? [] : [[header[at] ?? "", numbersIn(cell)]]
    ),
  }));
  return cellsOf(named, caption, table, null);
}

/** A PDF's row: words, and then the numbers that end it. One after ± or in brackets belongs to the cell before. */
function typesetRow(text: string): { name: string; cells: PrintedNumber[][] } | undefined {
  const plain = text.replace(/\^\S{1,6}|\[\^\w{1,6}\]/g, (mark) => " ".repeat(mark.length));
  const start = /^.*(?:\p{L}(?<!\d[eEx×])\S*|[=<>] ?[\d.]{1,9}(?= {2})|\[\d{1,3}\])/u.exec(plain)?.[0].length ?? 0;
  const cells: PrintedNumber[][] = [];
  const rest = plain.slice(start);
  for (const number of numbersIn(rest)) {
    const last = cells.at(-1);
    const gap = rest.slice(last?.at(-1)?.end, number.start);
    if (last && /^[*∗]{0,3} ?[±(,/] ?$/.test(gap)) last.push(number);
    else cells.push([number]);
  }
  const name = text.slice(0, start).trim();
  if (name === "" && !/^ ?[([]/.test(rest) && cells.length > 1) return { name: cells.shift()![0]!.text, cells };
  return cells.length > 0 && !/^ ?\(1\)/.test(rest) ? { name: name.replace(/ +/g, " "), cells } : undefined;
}

function typesetCells(blocks: Block[], caption: string, table: number): Reported[] {
  const headers: string[] = [];
  const rows = blocks.flatMap(({ text }): TableRow[] => {
    const row = typesetRow(text);
    if (!row) return headers.unshift(text), [];
    // The header may also name the column of labels. Narrow columns are only one space apart.
    const names = headers.slice(0, 3).flatMap((header) => [header.split(/ {2,}/), header.split(/ +/)])
      .find(({ length }) => length === row.cells.length || length === row.cells.length + 1 && length > 2)?.slice(
        -row.cells.length,
      );
    return [{ name: row.name, cells: row.cells.map((numbers, at) => [names?.[at] ?? "", numbers]) }];
  });
  return cellsOf(rows, caption, table, blocks[0]!.marks[0]?.page ?? null);
}

function sentenceNumbers({ text: whole, marks }: Block): Reported[] {
  return sentenceSpans(whole).flatMap(({ start, end }) => {
    const text = whole.slice(start, end);
    const plain = text.replace(
      /\[\^?\d{1,3}(?:[,–-] ?\d{1,3}){0,20}\]|https?:\S+|^\d[\d.]{0,8} (?=\p{Lu})/gu,
      (mark) => " ".repeat(mark.length),
    );
    const numbers = numbersIn(plain).filter(({ text, start, end, value, unit, isPercent }) =>
      !NO_VALUE.test(plain.slice(Math.max(0, start - 50), start)) && !/^(?:19|20)\d\d$/.test(text) &&
      !/^ ?(?:CI\b|confidence|credible|level)|^[-\p{L}]/u.test(plain.slice(end, end + 12)) &&
      (unit < 1 || isPercent || Math.abs(value) >= 10)
    );
    const wordsOf = (from?: number, to?: number): Label =>
      labelOf(plain.slice(from, to).replace(/(?<![\p{L}\d])\d[\d.,]{0,30}%?/gu, " "));
    const breaks = Array.from(plain.matchAll(CLAUSE_BREAK), ({ index }) => index);
    return numbers.map((number, at): Reported => {
      const [previous, next] = [numbers[at - 1], numbers[at + 1]];
      const between = previous ? breaks.filter((index) => index >= previous.end && index < number.start) : [];
      // In "120 plots (45%)", the words before the bracket name both numbers.
      const isAside = previous && /^[^,;]{0,40}[(±] ?$/.test(plain.slice(previous.end, number.start));
      const from = isAside ? Math.max(0, previous.start - 40) : previous ? between[0] ?? previous.end : 0;
      const to = next ? breaks.find((index) => index >= number.end && index < next.start) ?? next.start : undefined;
      const touching = `${plain.slice(from, number.start).trim().split(/\s+/).slice(-4).join(" ")} ${
        plain.slice(number.end, to).trim().split(/\s+/, 2).join(" ")
      }`;
      return {
        number,
        text,
        page: markAt(marks, start + number.start)?.page ?? null,
        near: /respectively/.test(text) ? wordsOf() : wordsOf(from, to),
        far: wordsOf(),
        place: isAside && /± ?$/.test(plain.slice(0, number.start).slice(-2)) ? 1 : 0,
        ...!HEDGE.test(text.replace(/\b(?:test|data|training|validation) set\b/gi, "")) && !isAside &&
          { stated: labelOf(touching) },
      };
    });
  });
}
