import type { Command } from "commander";
import { BENCH } from "../../benchmarks/running/stored-runs.ts";
import { InputError } from "../../core/errors.ts";
import { IN_MEMORY } from "../../core/store/location.ts";
import { openStore } from "../../core/store/store.ts";
import { Page } from "../../reports/layout.ts";
import { statOf } from "../output.ts";
import { formatOption, type ListOptions, printAs } from "../report-output.ts";
import { addStoreOption, type StoreOption, storePath } from "../store-option.ts";
import { Delivery, namedRun, type OutputOptions } from "./deliver.ts";
import { addOutputOptions } from "./options.ts";

export function register(program: Command): void {
  addStoreOption(program.command("list").description("list the stored benchmark runs").addOption(formatOption()))
    .action(list);
  const command = program.command("show")
    .description("show a stored run again, in any format, or compare it with another")
    .argument("[runs...]", "ids or JSON files (default: last); several make one page");
  addOutputOptions(command).action(show);
}

function list(options: ListOptions): void {
  using store = openStore(readablePath(options));
  const runs = store.list({ kind: BENCH });
  printAs(options, runs, (screen) => {
    if (runs.length === 0) return new Page(screen).add(`${storePath(options)} holds no benchmark run.`);
    const rows = runs.map(({ id, created_at, label, summary }) => [id, created_at.slice(0, 16), label, summary]);
    return new Page(screen).addTable(rows);
  });
}

function show(names: string[], options: OutputOptions): void {
  if (names.length > 1 && (options.compare || options.table)) {
    throw new InputError(`${options.compare ? "--compare" : "--table"} takes one run at a time. Name only one.`);
  }
  using store = openStore(readablePath(options));
  new Delivery(options, store).deliver(...(names.length > 0 ? names : ["last"]).map((name) => namedRun(store, name)));
}

/** Reading must not create a store. */
function readablePath(options: StoreOption): string {
  return statOf(storePath(options)) ? storePath(options) : IN_MEMORY;
}
