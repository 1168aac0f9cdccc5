import { canonicalJson } from "../../system/hash.ts";
import { type BenchRun, type Cell, type Column, type Figure, identityOf } from "./result.ts";
import type { SuiteResult, Table } from "./result.ts";

export interface FigureChange {
  figure: Figure;
  before: number | null;
  /** Undefined where the figure has no better direction, or did not move. */
  direction?: "better" | "worse";
}

export interface CellChange {
  table: string;
  row: string;
  column: Column;
  /** Null where that run has no such row. */
  before: Cell;
  after: Cell;
}

export interface ResultComparison {
  key: string;
  title: string;
  figures: FigureChange[];
  cells: CellChange[];
  /** The names of the digests and settings that differ, and `models` or `seeds` if those do. */
  changed_inputs: string[];
}

export interface RunComparison {
  earlier: { run_id: string; created_at: string };
  same_code: boolean;
  same_machine: boolean;
  /** Of the results that both runs have. */
  results: ResultComparison[];
}

export function compareRuns(earlier: BenchRun, later: BenchRun): RunComparison {
  const hardware = ({ machine }: BenchRun): string => canonicalJson({ ...machine, load: 0 });
  return {
    earlier: { run_id: earlier.run_id, created_at: earlier.created_at },
    same_code: earlier.code_digest === later.code_digest,
    same_machine: hardware(earlier) === hardware(later),
    results: pairs(earlier.results, later.results).map(([before, after]) => ({
      key: after.key,
      title: after.title,
      figures: pairs(before.figures, after.figures).map(([old, figure]) => figureChange(old.value, figure)),
      cells: pairs(before.tables, after.tables).flatMap(([old, table]) => cellChanges(old, table)),
      changed_inputs: changedInputs(before, after),
    })),
  };
}

function pairs<T extends { key: string }>(earlier: T[], later: T[]): [T, T][] {
  return later.flatMap((after) => {
    const before = earlier.find(({ key }) => key === after.key);
    return before ? [[before, after] as [T, T]] : [];
  });
}

function figureChange(before: number | null, figure: Figure): FigureChange {
  const { value, better } = figure;
  if (!better || before === null || value === null || value === before) return { figure, before };
  return { figure, before, direction: value > before === (better === "higher") ? "better" : "worse" };
}

function cellChanges(earlier: Table, later: Table): CellChange[] {
  const [before, after] = [earlier, later].map((table) =>
    new Map(table.rows.map((row) => [identityOf(table, row), row]))
  );
  const watched = later.columns.filter(({ key }) => later.watch?.includes(key));
  return [...new Set([...after!.keys(), ...before!.keys()])].flatMap((row) =>
    watched.map((column) => ({
      table: later.title,
      row,
      column,
      before: before!.get(row)?.[column.key] ?? null,
      after: after!.get(row)?.[column.key] ?? null,
    }))
  ).filter((change) => change.before !== change.after);
}

function changedInputs(earlier: SuiteResult, later: SuiteResult): string[] {
  const [before, after] = [earlier, later].map(({ inputs: { digests, settings, ...others } }) =>
    new Map<string, unknown>(Object.entries({ ...digests, ...settings, ...others }))
  );
  return [...new Set([...before!.keys(), ...after!.keys()])]
    .filter((name) => canonicalJson(before!.get(name)) !== canonicalJson(after!.get(name)));
}
