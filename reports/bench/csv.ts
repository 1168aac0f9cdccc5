import { type BenchRun, identityOf, type Table } from "../../core/model/bench/result.ts";
import { csvTable, type CsvValue } from "../escape.ts";

const HEADER = ["run_id", "result", "table", "row", "measure", "value", "unit", "low", "high"];

/** Every number of the runs in long form, one to a row. The headline figures are in the table `figures`. */
export function benchCsv(runs: BenchRun[]): string {
  const results = runs.flatMap(({ run_id, results }) => results.map((result) => ({ run_id, ...result })));
  const rows = results.flatMap(({ run_id, key: result, figures, tables }): CsvValue[][] => [
    ...figures.map(({ key, value, unit, interval }) => [
      ...[run_id, result, "figures", "", key],
      ...[value, unit, interval?.low, interval?.high],
    ]),
    ...tables.flatMap((table) =>
      table.rows.flatMap((row) =>
        Object.entries(row).filter(([, value]) => typeof value === "number").map(([key, value]) => [
          ...[run_id, result, table.key, identityOf(table, row), key],
          ...[value, table.columns.find((column) => column.key === key)?.unit, null, null],
        ])
      )
    ),
  ]);
  return csvTable([HEADER, ...rows]);
}

/** One table as it is, with all that its rows hold. */
export function tableCsv({ columns, rows }: Table): string {
  const keys = [...new Set([...columns.map(({ key }) => key), ...rows.flatMap(Object.keys)])];
  return csvTable([keys, ...rows.map((row) => keys.map((key) => row[key]))]);
}
