import type { ResultComparison, RunComparison } from "../../core/model/bench/comparison.ts";
import { type BenchRun, type Figure, meetsTarget } from "../../core/model/bench/result.ts";
import type { Column, Row, SuiteResult, Table } from "../../core/model/bench/result.ts";
import { offlinePage, Prose, type View } from "../web/parts.tsx";
import { chartView } from "./charts.tsx";
import { questionOf, termsIn } from "./glossary.ts";
import { cellText, changeText, intervalText, quantity, targetText } from "./numbers.ts";
import style from "./page.css" with { type: "text" };
import { comparisonSentence, inputRows, inputsSentence, PARTIAL, recordsOf, runSentence } from "./wording.ts";

export const BENCH_STYLE: string = style;

export function benchPage(runs: BenchRun[], comparison?: RunComparison): string {
  const title = runs.length === 1 ? `reprojury benchmark: ${runs[0]!.suite}` : "reprojury benchmarks";
  return offlinePage(
    title,
    <>
      <h1>{title}</h1>
      {benchBody(runs, comparison)}
    </>,
    { style },
  );
}

export function benchBody(runs: BenchRun[], comparison?: RunComparison): View {
  const parts = runs.flatMap((run) => run.results.map((result) => ({ run, result })));
  return (
    <>
      {[...new Set(parts.flatMap(({ result }) => result.caution ?? []))].map((caution) => (
        <p class="warning">
          <Prose text={caution} />
        </p>
      ))}
      <p class="soft">{runs.map((run, index) => [index > 0 && <br />, runSentence(run)])}</p>
      {comparison && <p>{comparisonSentence(comparison)}</p>}
      {parts.length > 1 && (
        <nav>{parts.map(({ result }, index) => <a href={`#result-${index + 1}`}>{result.title}</a>)}</nav>
      )}
      {parts.map(({ run, result }, index) => (
        <section id={`result-${index + 1}`}>
          {resultView(result, comparison?.results.find(({ key }) => key === result.key))}
          {provenance(run, result)}
        </section>
      ))}
    </>
  );
}

function resultView(result: SuiteResult, comparison: ResultComparison | undefined): View {
  const tables = result.tables.filter(({ layout, rows }) => layout !== "data" && rows.length > 0).map((table) => {
    const charts = result.charts.flatMap((chart) => chartView(chart, [table]) ?? []);
    const body = [
      table.layout === "records" ? records(table) : grid(table.title, table.columns, table.rows),
      table.note && (
        <p class="soft">
          <Prose text={table.note} />
        </p>
      ),
    ];
    // Where a chart tells the story, its numbers are one click away.
    return charts.length > 0
      ? [
        charts,
        <details>
          <summary>{table.title}: the table</summary>
          {body}
        </details>,
      ]
      : [<h3>{table.title}</h3>, body];
  });
  const unshown = result.tables.filter(({ layout }) => layout === "data");
  return (
    <>
      <h2>{result.title}</h2>
      {questionOf(result) && <p>{questionOf(result)}</p>}
      {result.partial && <p class="warning">{PARTIAL}</p>}
      <div class="figures">{result.figures.map((figure) => card(figure, comparison))}</div>
      {termsIn(result).length > 0 && (
        <details open>
          <summary>What the words mean</summary>
          {pairs(termsIn(result))}
        </details>
      )}
      <ul>
        {result.notes.map((note) => (
          <li>
            <Prose text={note} />
          </li>
        ))}
      </ul>
      {comparison && changes(comparison)}
      {tables}
      {result.charts.map((chart) => chartView(chart, unshown))}
    </>
  );
}

function card(figure: Figure, comparison: ResultComparison | undefined): View {
  const change = comparison?.figures.find((change) => change.figure.key === figure.key);
  const line = (text: string, kind?: string): View | "" => text && <small class={kind}>{text}</small>;
  const was = change && [`was ${quantity(change.before, figure.unit)}`, changeText(change.before, figure)];
  return (
    <div>
      {figure.label}
      <strong>{quantity(figure.value, figure.unit)}</strong>
      {line([intervalText(figure), figure.detail].filter(Boolean).join(" · "))}
      {line(targetText(figure), meetsTarget(figure) ? "better" : "worse")}
      {was && line(was.filter(Boolean).join(": "), change.direction)}
    </div>
  );
}

function changes(comparison: ResultComparison): View {
  const columns = ["Row", "Measure", "Before", "Now"].map((label) => ({ key: label, label }));
  const tables = [...Map.groupBy(comparison.cells, ({ table }) => table)].map(([title, cells]) => {
    const rows = cells.map(({ row, column, before, after }) => ({
      Row: row,
      Measure: column.label,
      Before: cellText(before, column) || "none",
      Now: cellText(after, column) || "none",
    }));
    return [<h3>Changed: {title}</h3>, grid(title, columns, rows)];
  });
  return (
    <>
      <p class="soft">{inputsSentence(comparison)}</p>
      {tables}
    </>
  );
}

function grid(title: string, columns: Column[], rows: Row[]): View {
  const kind = ({ unit }: Column): string | undefined => unit && "number";
  return (
    <div class="scroll" role="region" aria-label={title} tabindex={0}>
      <table>
        <thead>
          <tr>{columns.map((column) => <th scope="col" class={kind(column)}>{column.label}</th>)}</tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr>{columns.map((column) => <td class={kind(column)}>{cellText(row[column.key], column)}</td>)}</tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function records(table: Table): View {
  return <>{recordsOf(table).map(({ name, fields }) => [<h4>{name}</h4>, pairs(fields)])}</>;
}

function provenance(run: BenchRun, { inputs }: SuiteResult): View {
  const rows: [string, string][] = [
    ["run", `${run.run_id}, ${run.created_at}`],
    [`reprojury ${run.reprojury_version}`, run.code_digest],
    ...inputRows(inputs),
  ];
  return (
    <details>
      <summary>What it ran on</summary>
      {pairs(rows)}
    </details>
  );
}

function pairs(rows: (readonly [string, string])[]): View {
  return <dl>{rows.map(([name, value]) => [<dt>{name}</dt>, <dd>{value}</dd>])}</dl>;
}
