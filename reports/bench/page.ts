import type { ResultComparison, RunComparison } from "../../core/bench/comparison.ts";
import { type BenchRun, type Figure, meetsTarget } from "../../core/bench/result.ts";
import type { Column, Row, SuiteResult, Table } from "../../core/bench/result.ts";
import { htmlText } from "../escape.ts";
import { staticPage } from "../static-page.ts";
import { chartHtml } from "./charts.ts";
import { cellText, changeText, intervalText, quantity, targetText } from "./numbers.ts";
import { PAGE_STYLE } from "./page-style.ts";
import { comparisonSentence, inputRows, inputsSentence, PARTIAL, recordsOf, runSentence } from "./wording.ts";

export function benchPage(runs: BenchRun[], comparison?: RunComparison): string {
  const title = runs.length === 1 ? `reprojury benchmark: ${runs[0]!.suite}` : "reprojury benchmarks";
  return staticPage(title, PAGE_STYLE, benchBody(runs, comparison));
}

export function benchBody(runs: BenchRun[], comparison?: RunComparison): string {
  const parts = runs.flatMap((run) => run.results.map((result) => ({ run, result })));

  const links = parts.map(({ result }, index) => `<a href="#result-${index + 1}">${htmlText(result.title)}</a>`);
  const sections = parts.map(({ run, result }, index) =>
    `<section id="result-${index + 1}">
${resultHtml(result, comparison?.results.find(({ key }) => key === result.key))}
${provenance(run, result)}
</section>`
  );
  return `<p class="soft">${runs.map((run) => htmlText(runSentence(run))).join("<br>\n")}</p>
${comparison ? `<p>${htmlText(comparisonSentence(comparison))}</p>` : ""}
${links.length > 1 ? `<nav>${links.join("\n")}</nav>` : ""}
${sections.join("\n")}`;
}

function resultHtml(result: SuiteResult, comparison: ResultComparison | undefined): string {
  const tables = result.tables.filter(({ layout, rows }) => layout !== "data" && rows.length > 0).map((table) => {
    const charts = result.charts.filter((chart) => chart.table === table.key).map((chart) => chartHtml(chart, [table]));
    const body = (table.layout === "records" ? records(table) : grid(table.title, table.columns, table.rows)) +
      (table.note ? `<p class="soft">${prose(table.note)}</p>` : "");
    // Where a chart tells the story, its numbers are one click away.
    return charts.some(Boolean)
      ? `${charts.join("\n")}\n<details><summary>${htmlText(table.title)}: the table</summary>${body}</details>`
      : `<h3>${htmlText(table.title)}</h3>\n${body}`;
  });
  const unshown = result.tables.filter(({ layout }) => layout === "data");
  return [
    `<h2>${htmlText(result.title)}</h2>`,
    result.partial ? `<p class="warning">${PARTIAL}</p>` : "",
    `<div class="figures">\n${result.figures.map((figure) => card(figure, comparison)).join("\n")}\n</div>`,
    `<ul>${result.notes.map((note) => `<li>${prose(note)}</li>`).join("\n")}</ul>`,
    comparison ? changes(comparison) : "",
    ...tables,
    ...result.charts.map((chart) => chartHtml(chart, unshown)),
  ].filter(Boolean).join("\n");
}

function card(figure: Figure, comparison: ResultComparison | undefined): string {
  const change = comparison?.figures.find((change) => change.figure.key === figure.key);
  const line = (text: string, kind = ""): string => text && `<small class="${kind}">${htmlText(text)}</small>`;
  const was = change && `was ${quantity(change.before, figure.unit)}`;
  return `<div>${htmlText(figure.label)}<strong>${htmlText(quantity(figure.value, figure.unit))}</strong>` +
    line([intervalText(figure), figure.detail].filter(Boolean).join(" · ")) +
    line(targetText(figure), meetsTarget(figure) ? "better" : "worse") +
    (change ? line([was, changeText(change.before, figure)].filter(Boolean).join(": "), change.direction) : "") +
    "</div>";
}

function changes(comparison: ResultComparison): string {
  const columns = ["Row", "Measure", "Before", "Now"].map((label) => ({ key: label, label }));
  const tables = [...Map.groupBy(comparison.cells, ({ table }) => table)].map(([title, cells]) => {
    const rows = cells.map(({ row, column, before, after }) => ({
      Row: row,
      Measure: column.label,
      Before: cellText(before, column) || "none",
      Now: cellText(after, column) || "none",
    }));
    return `<h3>Changed: ${htmlText(title)}</h3>${grid(title, columns, rows)}`;
  });
  return `<p class="soft">${htmlText(inputsSentence(comparison))}</p>${tables.join("\n")}`;
}

function grid(title: string, columns: Column[], rows: Row[]): string {
  const kind = ({ unit }: Column): string => unit ? ' class="number"' : "";
  const head = columns.map((column) => `<th scope="col"${kind(column)}>${htmlText(column.label)}</th>`);
  const body = rows.map((row) =>
    `<tr>${
      columns.map((column) => `<td${kind(column)}>${htmlText(cellText(row[column.key], column))}</td>`).join("")
    }</tr>`
  );
  return `<div class="scroll" role="region" aria-label="${htmlText(title)}" tabindex="0"><table>
<thead><tr>${head.join("")}</tr></thead>
<tbody>
${body.join("\n")}
</tbody></table></div>`;
}

function records(table: Table): string {
  return recordsOf(table).map(({ name, fields }) => `<h4>${htmlText(name)}</h4>${pairs(fields)}`).join("\n");
}

function provenance(run: BenchRun, { inputs }: SuiteResult): string {
  const rows: [string, string][] = [
    ["run", `${run.run_id}, ${run.created_at}`],
    [`reprojury ${run.reprojury_version}`, run.code_digest],
    ...inputRows(inputs),
  ];
  return `<details><summary>What it ran on</summary>${pairs(rows)}</details>`;
}

function pairs(rows: (readonly [string, string])[]): string {
  return `<dl>${rows.map(([name, value]) => `<dt>${htmlText(name)}</dt><dd>${htmlText(value)}</dd>`).join("\n")}</dl>`;
}

/** Notes set commands in backticks. */
function prose(text: string): string {
  return htmlText(text).replace(/`([^`]+)`/g, "<code>$1</code>");
}
