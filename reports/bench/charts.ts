import type { Chart, Column, Row, Table, Unit } from "../../core/bench/result.ts";
import { htmlText } from "../escape.ts";
import { cellText, quantity } from "./numbers.ts";

/** As many as the page's style has colours for. */
const COLOURS = 6;
const LINES = { width: 640, height: 280, left: 70, right: 30, top: 14, bottom: 30 };
/** More labels than this would overlap along the horizontal axis. */
const MOST_LABELS = 10;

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

/** Empty where the table has nothing to draw. */
export function chartHtml(chart: Chart, tables: Table[]): string {
  const table = tables.find(({ key }) => key === chart.table);
  if (!table) return "";
  const series = seriesOf(chart, table);
  const values = table.rows.flatMap((row) =>
    series.flatMap((one) => [one.valueOf(row) ?? [], one.intervalOf(row) ?? []])
  )
    .flat();
  if (values.length === 0) return "";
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
  const keys = series.map(({ column, colour }) => `<span class="key ${colour}">${htmlText(column.label)}</span>`);
  const hasIntervals = table.rows.some((row) => series.some((one) => one.intervalOf(row)));
  return `<figure><figcaption>${htmlText(chart.title)}</figcaption>
<p class="legend">${keys.join("")}${hasIntervals ? `<span class="soft">Lines are 95% intervals.</span>` : ""}</p>
${chart.kind === "bars" ? bars(plot) : lines(plot, chart.title)}</figure>`;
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
function bars({ rows, labelOf, series, scale, unit }: Plot): string {
  const percent = (share: number): string => `${(share * 100).toFixed(2)}%`;
  const span = (kind: string, ends: number[]): string => {
    const [from, to] = ends.map(scale.place).sort((a, b) => a - b) as [number, number];
    return `<i class="${kind}" style="left:${percent(from)};width:${percent(to - from)}"></i>`;
  };
  const origin = Math.max(0, scale.ticks[0]!);
  const groups = rows.map((row) => {
    const tracks = series.map(({ colour, valueOf, intervalOf }) => {
      const [value, interval] = [valueOf(row), intervalOf(row)];
      const marks = (value === undefined ? "" : span(`bar ${colour}`, [origin, value])) +
        (interval ? span("whisker", interval) : "");
      return `<div class="track">${marks}<b>${quantity(value ?? null, unit)}</b></div>`;
    });
    return `<div class="name">${htmlText(labelOf(row))}</div><div class="tracks">${tracks.join("")}</div>`;
  });
  const ticks = scale.ticks.map((tick) =>
    `<span style="left:${percent(scale.place(tick))}">${tickText(tick, unit)}</span>`
  );
  return `<div class="bars" style="--tick:${percent(1 / (scale.ticks.length - 1))}">
${groups.join("\n")}
<div></div><div class="axis">${ticks.join("")}</div></div>`;
}

function lines({ rows, labelOf, series, scale, unit }: Plot, title: string): string {
  const { width, height, left, right, top, bottom } = LINES;
  const x = (index: number): string => (left + (width - left - right) * (index + 0.5) / rows.length).toFixed(1);
  const y = (value: number): string => (height - bottom - (height - top - bottom) * scale.place(value)).toFixed(1);
  const grid = scale.ticks.map((tick) =>
    `<line class="rule" x1="${left}" x2="${width - right}" y1="${y(tick)}" y2="${y(tick)}"/>` +
    `<text x="${left - 8}" y="${y(tick)}" dy="4" text-anchor="end">${tickText(tick, unit)}</text>`
  );
  const labels = rows.map((row, index) =>
    index % Math.ceil(rows.length / MOST_LABELS) > 0
      ? ""
      : `<text x="${x(index)}" y="${height - 8}" text-anchor="middle">${htmlText(labelOf(row))}</text>`
  );
  const drawn = series.map(({ column, colour, valueOf, intervalOf }) => {
    const points = rows.flatMap((row, index) => valueOf(row) === undefined ? [] : [{ row, at: x(index) }]);
    const marks = points.map(({ row, at }) => {
      const interval = intervalOf(row);
      return (interval ? `<line x1="${at}" x2="${at}" y1="${y(interval[0])}" y2="${y(interval[1])}"/>` : "") +
        `<circle cx="${at}" cy="${y(valueOf(row)!)}" r="4">` +
        `<title>${htmlText(column.label)}: ${quantity(valueOf(row)!, unit)}</title></circle>`;
    });
    const path = points.map(({ row, at }) => `${at},${y(valueOf(row)!)}`).join(" ");
    return `<g class="${colour}"><polyline points="${path}"/>${marks.join("")}</g>`;
  });
  return `<svg viewBox="0 0 ${width} ${height}" role="img" aria-label="${htmlText(title)}">
${[...grid, ...labels, ...drawn].join("\n")}
</svg>`;
}
