/** The numbers in an output, each with its labels. */
import type { Row, Section } from "../content.ts";
import { withoutIncidentals } from "../incidentals.ts";
import { personalColumns } from "../sections.ts";
import { type Label, labelOf } from "./labels.ts";
import { numbersIn, type PrintedNumber } from "./printed-numbers.ts";

/** A longer table is data, in which any number can be found. Of a longer log, the end holds the results. */
const MAX_ROWS = 2000;
const MAX_LINE_LENGTH = 1000;

export interface Value {
  number: PrintedNumber;
  /** The output's path, or the log's name. */
  path: string;
  where: string;
  row: Label;
  column: Label;
  /** The file's name, a title, or a heading above. */
  context: Label;
  /** In its cell, from 0. The second number is usually the first one's error. */
  place: number;
  /** Equal for the values of one table, and of one row of it. */
  table: string;
  line: number;
}

export function valuesIn(path: string, section: Section): Value[] {
  const table = `${path} ${section.name}`;
  const within = (place: string): string => [section.name, place].filter(Boolean).join(", ");
  const context = `${path.split("/").slice(-2).join(" ")} ${/^cell/.test(section.name) ? "" : section.name} ${
    section.title ?? ""
  }`;
  const found = section.header
    ? cellValues(section, labelOf(context))
    : lineValues(section.rows.slice(-MAX_ROWS), context);
  return found.map((value) => ({ ...value, path, table, where: within(value.where) }));
}

type Found = Omit<Value, "path" | "table">;

function cellValues(section: Section, context: Label): Found[] {
  const { header = [], rows } = section;
  if (rows.length > MAX_ROWS || personalColumns(section).size > 0) return [];
  const columns = header.map(labelOf);
  const isValue = (cell: string): boolean => cell.length < 80 && !/\p{L}{2}/u.test(cell) && numbersIn(cell).length > 0;
  let above: string[] = [];
  return rows.flatMap(({ cells, line }, index) => {
    // A first column of numbers, such as years, names its rows where nothing else does.
    let names = cells.filter((cell) =>
      cell !== "" && !isValue(cell) && !/^(?:NA|NaN|true|false|[-–*.]{1,3})$/i.test(cell)
    ).slice(0, 4);
    const isContinued = names.length === 0 && cells[0] === "" && !section.isRecords;
    const isKeyed = names.length === 0 && rows.length > 1 && Boolean(header[0]) && !isContinued;
    if (isKeyed) names = [cells[0]!];
    above = names = isContinued ? above : names;
    const row = labelOf(names.join(" "));
    const name = names.length > 0 ? `row ${names.join(" / ")}` : `line ${line ?? index + 1}`;
    return cells.flatMap((cell, at) =>
      !isValue(cell) || isKeyed && at === 0 ? [] : numbersIn(cell).map((number, place) => ({
        number,
        where: `${name}, column ${header[at] || at + 1}`,
        row,
        column: columns[at] ?? [],
        context,
        place: place + Number(isContinued),
        line: index - Number(isContinued),
      }))
    );
  });
}

function lineValues(rows: Row[], name: string): Found[] {
  /** The last line without a value. It is a title, or the header of a table that is lined up with spaces. */
  let heading = "";
  return rows.flatMap(({ cells: [whole = ""], line = 0 }) => {
    if (whole.length > MAX_LINE_LENGTH) return [];
    // Blanks keep the columns in line. R starts a printed vector with [1].
    let text = whole.replace(/^(?:## )? {0,4}\[\d+\]/, (index) => " ".repeat(index.length));
    for (const [, incidental] of withoutIncidentals(whole, "text").found) {
      text = text.replace(incidental, " ".repeat(incidental.length));
    }
    const numbers = numbersIn(text);
    const gaps = numbers.map(({ start }, at) => text.slice(numbers[at - 1]?.end ?? 0, start));
    if (numbers.length === 0 || /Qu\./.test(text)) {
      if (/\p{L}/u.test(text)) heading = text;
      return [];
    }
    const isLinedUp = /\S {2}| {2}\S/.test(heading) && gaps.every((gap, at) => at <= 1 || !/\p{L}{2}/u.test(gap)) &&
      !/[:=] ?$/.test(gaps.at(-1)!);
    const lead = isLinedUp ? gaps.slice(0, 2).join(" ") : /^.*[:,;|\t](?=.{0,60}\p{L})/u.exec(gaps[0]!)?.[0] ?? "";
    const context = labelOf(`${gaps[0]} ${heading} ${name}`);
    let place = 0;
    let column: Label = [];
    return numbers.map((number, at) => {
      const before = at === 0 && !isLinedUp ? gaps[0]!.slice(lead.length) : gaps[at]!;
      const after = /^ (\p{L}[\p{L} -]{0,40})(?:[.,;)"]|$)/u.exec(text.slice(number.end, numbers[at + 1]?.start))?.[1];
      const isError = at > 0 && /^ ?(?:±|\+\/?-|\() ?$/.test(before);
      place = isError ? place + 1 : 0;
      if (isLinedUp && !isError) {
        const from = numbers[at - 1]?.end ?? gaps[0]!.trimEnd().length;
        const above = heading.matchAll(/\S+/g).filter(({ 0: word, index }) =>
          index + word.length > from + 1 && index < number.end
        );
        column = labelOf(above.map(([word]) => word).toArray().join(" "));
      } else if (!isError) column = labelOf(after && !/[:=] *$/.test(before.slice(-20)) ? after : before);
      return { number, where: `line ${line}`, row: labelOf(lead), column, context, place, line };
    });
  });
}
