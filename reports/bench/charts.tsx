import type { Chart, Column, Row, Table, Unit } from "../../core/model/bench/result.ts";
import type { View } from "../web/parts.tsx";
import { cellText, quantity } from "./numbers.ts";

/** As many as the page's style has colours for. */
const COLOURS = 6;
const LINES = { width: 640, height: 280, left: 70, right: 30, top: 14, bottom: 30 };
/** More labels than this would overlap along the horizontal axis. */
const MAX_LABELS = 10;

interface Scale {
  ticks: number[];
  /** From 0 at the first tick to 1 at the last. */
  place(value: number): number;
}

interface Series {
  column: Column;
  colour: string;
  valueOf(row: Row): number | undefined;
  intervalOf(row: Row): [low: number, high: number] | undefined;
}

interface Plot {
  rows: Row[];
  labelOf(row: Row): string;
  series: Series[];
  scale: Scale;
  unit: Unit;
}

/** Null where the table has nothing to draw. */
export function chartView(chart: Chart, tables: Table[]): View | null {
  const table = tables.find(({ key }) => key === chart.table);
  if (!table) return null;
  const series = seriesOf(chart, table);
  const values = table.rows.flatMap((row) =>
    series.flatMap((one) => [one.valueOf(row) ?? [], one.intervalOf(row) ?? []])
  )
    .flat();
  if (values.length === 0) return null;
  const unit = series[0]!.column.unit ?? "score";
  const scale = chart.logarithmic && values.every((value) => value > 0) ? logScale(values) : linearScale(values, unit);
  const labelColumn = table.columns.find(({ key }) => key === chart.label) ?? { key: chart.label, label: "" };
  const plot = {
    rows: table.rows,
    labelOf: (row: Row) => cellText(row[chart.label], labelColumn),
    series,
    scale,
    unit,
  };
  const hasIntervals = table.rows.some((row) => series.some((one) => one.intervalOf(row)));
  return (
    <figure>
      <figcaption>{chart.title}</figcaption>
      <p class="legend">
        {series.map(({ column, colour }) => <span class={`key ${colour}`}>{column.label}</span>)}
        {hasIntervals && <span class="soft">Lines are 95% intervals.</span>}
      </p>
      {chart.kind === "bars" ? bars(plot) : lines(plot, chart.title)}
    </figure>
  );
}

function seriesOf(chart: Chart, table: Table): Series[] {
  const numberAt = (row: Row, key: string | undefined): number | undefined => {
    const cell = key === undefined ? undefined : row[key];
    return typeof cell === "number" && Number.isFinite(cell) ? cell : undefined;
  };
  return chart.series.map(({ column: key, low, high }, index) => ({
    column: table.columns.find((column) => column.key === key) ?? { key, label: key },
    colour: `c${index % COLOURS}`,
    valueOf: (row) => numberAt(row, key),
    intervalOf(row) {
      const [from, to] = [numberAt(row, low), numberAt(row, high)];
      return from === undefined || to === undefined ? undefined : [from, to];
    },
  }));
}

/** It always includes zero, so that lengths can be compared. */
function linearScale(values: number[], unit: Unit): Scale {
  const lowest = Math.min(0, ...values);
  const highest = Math.max(unit === "rate" ? 1 : 0, ...values);
  const rough = (highest - lowest || 1) / 5;
  const magnitude = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].map((factor) => factor * magnitude).find((step) => step >= rough * 0.999)!;
  const first = Math.floor(lowest / step);
  const last = Math.max(first + 1, Math.ceil(highest / step - 1e-9));
  return {
    ticks: Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step),
    place: (value) => (value / step - first) / (last - first),
  };
}

function logScale(values: number[]): Scale {
  const first = Math.floor(Math.log10(Math.min(...values)));
  const last = Math.max(first + 1, Math.ceil(Math.log10(Math.max(...values))));
  return {
    ticks: Array.from({ length: last - first + 1 }, (_, index) => 10 ** (first + index)),
    place: (value) => (Math.log10(value) - first) / (last - first),
  };
}

function tickText(tick: number, unit: Unit): string {
  return quantity(tick, unit).replace(/\.0+(?!\d)|(?<=\.\d?[1-9])0+(?!\d)/, "").replace(" points", "");
}

/** Plain elements rather than SVG, so that long labels wrap and the text keeps its size on a phone. */
function bars({ rows, labelOf, series, scale, unit }: Plot): View {
  const percent = (share: number): string => `${(share * 100).toFixed(2)}%`;
  const span = (kind: string, ends: number[]): View => {
    const [from, to] = ends.map(scale.place).sort((a, b) => a - b) as [number, number];
    return <i class={kind} style={`left:${percent(from)};width:${percent(to - from)}`} />;
  };
  const origin = Math.max(0, scale.ticks[0]!);
  const track = (row: Row, { colour, valueOf, intervalOf }: Series): View => {
    const [value, interval] = [valueOf(row), intervalOf(row)];
    return (
      <div class="track">
        {value !== undefined && span(`bar ${colour}`, [origin, value])}
        {interval && span("whisker", interval)}
        <b>{quantity(value ?? null, unit)}</b>
      </div>
    );
  };
  return (
    <div class="bars" style={`--tick:${percent(1 / (scale.ticks.length - 1))}`}>
      {rows.map((row) => [
        <div class="name">{labelOf(row)}</div>,
        <div class="tracks">{series.map((one) => track(row, one))}</div>,
      ])}
      <div />
      <div class="axis">
        {scale.ticks.map((tick) => <span style={`left:${percent(scale.place(tick))}`}>{tickText(tick, unit)}</span>)}
      </div>
    </div>
  );
}

function lines({ rows, labelOf, series, scale, unit }: Plot, title: string): View {
  const { width, height, left, right, top, bottom } = LINES;
  const x = (index: number): string => (left + (width - left - right) * (index + 0.5) / rows.length).toFixed(1);
  const y = (value: number): string => (height - bottom - (height - top - bottom) * scale.place(value)).toFixed(1);
  const grid = scale.ticks.map((tick) => [
    <line class="rule" x1={left} x2={width - right} y1={y(tick)} y2={y(tick)} />,
    <text x={left - 8} y={y(tick)} dy="4" text-anchor="end">{tickText(tick, unit)}</text>,
  ]);
  const labels = rows.map((row, index) =>
    index % Math.ceil(rows.length / MAX_LABELS) === 0 &&
    <text x={x(index)} y={height - 8} text-anchor="middle">{labelOf(row)}</text>
  );
  const drawn = series.map(({ column, colour, valueOf, intervalOf }) => {
    const points = rows.flatMap((row, index) => {
      const value = valueOf(row);
      return value === undefined ? [] : [{ at: x(index), value, interval: intervalOf(row) }];
    });
    return (
      <g class={colour}>
        <polyline points={points.map(({ at, value }) => `${at},${y(value)}`).join(" ")} />
        {points.map(({ at, value, interval }) => [
          interval && <line x1={at} x2={at} y1={y(interval[0])} y2={y(interval[1])} />,
          <circle cx={at} cy={y(value)} r="4">
            <title>{column.label}: {quantity(value, unit)}</title>
          </circle>,
        ])}
      </g>
    );
  });
  return <svg viewBox={`0 0 ${width} ${height}`} role="img" aria-label={title}>{[grid, labels, drawn]}</svg>;
}
