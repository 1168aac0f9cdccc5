import type { ResultComparison, RunComparison } from "../../core/model/bench/comparison.ts";
import { type BenchRun, identityOf, type Inputs, type Table } from "../../core/model/bench/result.ts";
import { cellText, machineText, quantity } from "./numbers.ts";

const MAX_NAMED = 6;

export const PARTIAL = "Partial: it stopped early. Run the same command again to go on.";

export function runSentence(run: BenchRun): string {
  const resumed = run.resumed_steps > 0 ? `, with ${run.resumed_steps} steps from an unfinished run` : "";
  return `Run ${run.run_id}: ${quantity(run.seconds, "seconds")}${resumed}, on ${machineText(run.machine)}.`;
}

export function headlineOf({ results }: BenchRun): string {
  const { figures: [figure] = [], caution } = results[0] ?? {};
  const measured = figure ? `${figure.label}: ${quantity(figure.value, figure.unit)}.` : "";
  return [caution?.split(/[,.]/)[0]?.concat("."), measured, results.some(({ partial }) => partial) && "Partial."]
    .filter(Boolean).join(" ");
}

export function comparisonSentence({ earlier, same_code, same_machine, results }: RunComparison): string {
  const against = `Against run ${earlier.run_id} of ${earlier.created_at.slice(0, 16).replace("T", " ")} UTC`;
  if (results.length === 0) return `${against}: the two have no result in common.`;
  return `${against}: ${same_code ? "the same" : "other"} code, ${same_machine ? "the same" : "another"} machine.`;
}

export function inputsSentence({ changed_inputs: names }: ResultComparison): string {
  if (names.length === 0) return "The inputs are the same.";
  const more = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : "";
  return `These inputs differ: ${names.slice(0, MAX_NAMED).join(", ")}${more}.`;
}

export function inputRows({ digests, models, seeds, settings }: Inputs): [name: string, value: string][] {
  return [
    ...Object.entries(settings).map(([name, value]): [string, string] => [name, [value].flat().join(", ")]),
    ...models.map(({ name, digest }): [string, string] => [name, digest]),
    ...seeds.length > 0 ? [["seeds", seeds.join(", ")] as [string, string]] : [],
    ...Object.entries(digests),
  ];
}

/** A table's rows as named blocks, without their empty cells. */
export function recordsOf(table: Table): { name: string; fields: [label: string, text: string][] }[] {
  const naming = table.identity ?? [table.columns[0]!.key];
  const others = table.columns.filter(({ key }) => !naming.includes(key));
  return table.rows.map((row) => ({
    name: identityOf(table, row),
    fields: others.map((column): [string, string] => [column.label, cellText(row[column.key], column)])
      .filter(([, text]) => text !== ""),
  }));
}
