/**
 * What a benchmark suite measured, in a form that knows nothing of the suite: every renderer, the store's metrics and
 * the comparison of runs work from it alone. It is a stored format: add to it, and change nothing.
 */
import type { Interval } from "../../statistics/intervals.ts";

/**
 * `rate`: 0 to 1, shown as a percentage. `points`: a difference of two rates. `ratio`: "2.5×". `score`: a bare number,
 * such as a kappa.
 */
export type Unit = "rate" | "points" | "count" | "seconds" | "megabytes" | "ratio" | "score";

export interface Measure {
  /** Stays the same from run to run, as runs are compared by it: `micro_accuracy`. */
  key: string;
  label: string;
  unit: Unit;
  /** Which way is an improvement, if either is. */
  better?: "higher" | "lower";
}

/** A headline number. */
export interface Figure extends Measure {
  /** Null where it is undefined, such as a precision with no predictions. */
  value: number | null;
  /** 95%. */
  interval?: Interval | null;
  /** A few words that go beside it: "651 of 723". */
  detail?: string;
  /** The value to reach, or to stay under where lower is better. */
  target?: number;
}

/** A column without a unit holds text. */
export type Column = Measure | { key: string; label: string; unit?: undefined };

export type Cell = string | number | boolean | null;

export type Row = Record<string, Cell>;

export interface Table {
  key: string;
  title: string;
  /** What is shown. A row may hold more, such as the ends of an interval for a chart; JSON and CSV keep it all. */
  columns: Column[];
  rows: Row[];
  /** The columns that name a row, by which two runs are matched. Default: the first. */
  identity?: string[];
  /** `grid` (the default); `records` for long text, one block a row; `data` for what only JSON and CSV carry. */
  layout?: "grid" | "records" | "data";
  /** Columns whose changes a comparison lists, row by row. Default: none. */
  watch?: string[];
  note?: string;
}

/** A view of a table. Its series share the unit of the first. */
export interface Chart {
  title: string;
  /** `bars`: a group for each row. `lines`: the rows in order, evenly spaced, along the horizontal axis. */
  kind: "bars" | "lines";
  /** The key of a table in the same result. */
  table: string;
  /** The column that names each row. */
  label: string;
  /** Columns, each with the row keys of its interval's ends if it has one. */
  series: { column: string; low?: string; high?: string }[];
  logarithmic?: boolean;
}

/** What a result was measured on. */
export interface Inputs {
  /** `sha256:…` by name: manifests, labels, packages, prompts. */
  digests: Record<string, string>;
  models: { name: string; digest: string }[];
  seeds: number[];
  /** The options that bear on the figures. */
  settings: Record<string, Cell | Cell[]>;
}

export interface SuiteResult {
  /** Unique within a run, and what is matched between runs: `accuracy`, `accuracy-vs-peer`. */
  key: string;
  title: string;
  /** What a reader must know before any figure. */
  caution?: string;
  figures: Figure[];
  tables: Table[];
  charts: Chart[];
  /** Whole sentences: method, caveats and credits. */
  notes: string[];
  inputs: Inputs;
  /** It stopped early, as on a time limit. The finished steps are kept, and the same command goes on from them. */
  partial?: boolean;
}

export interface Machine {
  os: string;
  processor: string;
  cores: number;
  memory_megabytes: number;
  /** The one-minute load average as the run began. Above 0.5 or so, other work disturbed the timings. */
  load: number;
  deno: string;
}

/** One run of `deno task bench`, as its bundle holds it. */
export interface BenchRecord {
  schema_version: 1;
  /** The command: `accuracy`, `quick`. */
  suite: string;
  /** What it ran on: `dev (tuning)`. With `suite`, it picks the run that `--compare last` means. */
  subject: string;
  reprojury_version: string;
  /** Of the source files that decide a verdict. */
  code_digest: string;
  machine: Machine;
  seconds: number;
  /** How many steps were taken over from an interrupted run. */
  resumed_steps: number;
  results: SuiteResult[];
}

/** What `--format json` prints. */
export interface BenchRun extends BenchRecord {
  run_id: string;
  created_at: string;
}

export function noInputs(): Inputs {
  return { digests: {}, models: [], seeds: [], settings: {} };
}

/** Undefined for a figure that has no target, or no value. */
export function meetsTarget({ value, target, better }: Figure): boolean | undefined {
  if (target === undefined || value === null) return undefined;
  return better === "lower" ? value <= target : value >= target;
}

export function identityOf(table: Table, row: Row): string {
  return (table.identity ?? [table.columns[0]!.key]).map((key) => row[key]).join(" / ");
}
