import { inputsOfRun } from "../../agents/check/inputs.ts";
import { CHECK } from "../../agents/check/record.ts";
import { reviewedLabels } from "../../benchmarks/loading/reviewed-labels.ts";
import type { Scope } from "../../core/model/criterion.ts";
import { InputError } from "../../core/system/errors.ts";
import { writeOutput } from "../../core/system/output-file.ts";
import { csvTable, forExcel } from "../../reports/escape.ts";
import { plural } from "../../reports/wording.ts";
import { print, printNote } from "../output/print.ts";
import { outputFile } from "../output/report.ts";
import type { StoreOption } from "../options/store.ts";
import { existingStore } from "./existing-store.ts";
import { runNamed } from "./names.ts";

export function labels(
  given: string[],
  options: StoreOption & { scope: Scope; output?: string; privateNotes?: boolean },
): void {
  using store = existingStore(options);
  const names = given.map((name) => runNamed(store, name, CHECK).digest);
  const runs = names.length > 0 ? names : store.reviewed();
  const path = outputFile(options, { kind: "labels", reads: runs.flatMap((name) => inputsOfRun(store.load(name))) });
  const { table, unplaced } = reviewedLabels(store, names, options);
  if (table.length === 1) {
    throw new InputError(`No ${options.scope} criterion has been reviewed. Start with \`reprojury review\`.`);
  }
  for (const name of unplaced) {
    printNote(`Warning: ${name} is not on this machine in one piece. Fill in its path.`);
  }
  if (!path) return print(csvTable(table));
  writeOutput(path, forExcel(csvTable(table)));
  printNote(`Wrote ${plural(table.length - 1, "label")} to ${path}`);
}
