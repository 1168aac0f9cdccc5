import { reviewedLabels } from "../../benchmarks/loading/reviewed-labels.ts";
import type { Scope } from "../../core/criterion.ts";
import { InputError } from "../../core/errors.ts";
import { csvTable, terminalText } from "../../reports/escape.ts";
import { plural } from "../../reports/wording.ts";
import { print, printError, writeFile } from "../output.ts";
import { outputPath } from "../report-output.ts";
import type { StoreOption } from "../store-option.ts";
import { existingStore } from "./existing-store.ts";

export function labels(names: string[], options: StoreOption & { scope: Scope; output?: string }): void {
  const path = options.output === undefined || options.output === "-" ? undefined : outputPath(options.output, options);
  using store = existingStore(options);
  const { table, unplaced } = reviewedLabels(store, names, options.scope);
  if (table.length === 1) {
    throw new InputError(`No ${options.scope} criterion has been reviewed. Start with \`reprojury review\`.`);
  }
  for (const name of unplaced) {
    printError(`Warning: ${terminalText(name)} is not on this machine in one piece. Fill in its path.\n`);
  }
  if (!path) return print(csvTable(table));
  writeFile(path, csvTable(table));
  printError(`Wrote ${plural(table.length - 1, "label")} to ${terminalText(path)}\n`);
}
