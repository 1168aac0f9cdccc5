import type { ResultComparison, RunComparison } from "../../core/model/bench/comparison.ts";
import { type BenchRun, type Figure, meetsTarget } from "../../core/model/bench/result.ts";
import type { SuiteResult, Table } from "../../core/model/bench/result.ts";
import { Page, type Screen, type Span, styled, textWidth } from "../layout.ts";
import { questionOf, termsIn } from "./glossary.ts";
import { cellText, changeText, intervalText, quantity, targetText } from "./numbers.ts";
import { comparisonSentence, inputsSentence, PARTIAL, recordsOf, runSentence } from "./wording.ts";

export function benchText(run: BenchRun, screen: Screen, comparison?: RunComparison): string {
  const page = new Page(screen);
  for (const result of run.results) addResult(page, result);
  if (comparison) {
    page.gap().add(styled("bold", comparisonSentence(comparison)));
    for (const result of comparison.results) addComparison(page, result);
  }
  return String(page.gap().add(styled("dim", runSentence(run))));
}

function addResult(page: Page, result: SuiteResult): void {
  if (result.caution) page.gap().add(styled("yellow", result.caution));
  page.gap().add(styled("bold", result.title));
  const question = questionOf(result);
  if (question) page.add(question);
  if (result.partial) page.add(styled("yellow", PARTIAL));
  addGrid(page.gap(), result.figures.map(figureRow), [false, true]);
  for (const table of result.tables.filter(({ layout, rows }) => layout !== "data" && rows.length > 0)) {
    page.gap().add(styled("bold", table.title));
    if (table.layout === "records") addRecords(page, table);
    else addTable(page, table);
    if (table.note) page.add(styled("dim", table.note));
  }
  page.gap();
  for (const note of result.notes) page.add(note, { lead: "- " });
  for (const [term, meaning] of termsIn(result)) page.add(styled("dim", `${term}: ${meaning}`), { lead: "- " });
}

function figureRow(figure: Figure): Span[] {
  return [
    figure.label,
    styled("bold", quantity(figure.value, figure.unit)),
    intervalText(figure),
    styled(meetsTarget(figure) ? "green" : "red", targetText(figure)),
    styled("dim", figure.detail ?? ""),
  ];
}

function addTable(page: Page, { columns, rows }: Table): void {
  const head = columns.map(({ label }) => styled("dim", label));
  const body = rows.map((row) => columns.map((column) => cellText(row[column.key], column)));
  addGrid(page, [head, ...body], columns.map(({ unit }) => unit !== undefined));
}

function addRecords(page: Page, table: Table): void {
  for (const { name, fields } of recordsOf(table)) {
    page.gap().add(styled("cyan", name)).addTable(fields.map(([label, text]) => [styled("dim", `  ${label}`), text]));
  }
}

function addComparison(page: Page, result: ResultComparison): void {
  page.gap().add(result.title).add(styled("dim", inputsSentence(result)));
  const figures = result.figures.map(({ figure, before, direction }) => [
    figure.label,
    quantity(before, figure.unit),
    "→",
    quantity(figure.value, figure.unit),
    styled(direction && (direction === "better" ? "green" : "red"), changeText(before, figure)),
    direction ?? "",
  ]);
  addGrid(page, figures, [false, true, false, true, true]);
  for (const [title, changes] of Map.groupBy(result.cells, ({ table }) => table)) {
    const rows = changes.map(({ row, column, before, after }) => [
      row,
      styled("dim", column.label),
      cellText(before, column) || "none",
      "→",
      cellText(after, column) || "none",
    ]);
    addGrid(page.gap().add(`Changed: ${title}`), rows, [false, false, true]);
  }
}

/** Rows are never wrapped, as that would break their columns. Empty columns take no room. */
function addGrid(page: Page, rows: Span[][], alignsRight: boolean[]): void {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => textWidth(row[column]!))));
  for (const row of rows) {
    page.addWhole(row.flatMap((cell, column) => {
      if (widths[column] === 0) return [];
      const padding = " ".repeat(widths[column]! - textWidth(cell));
      return alignsRight[column] ? [padding, cell, "  "] : [cell, padding, "  "];
    }));
  }
}
