import type { Command } from "commander";
import { BENCH } from "../../benchmarks/running/stored-runs.ts";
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
    .argument("[run]", "its id, or a JSON file", "last");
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

function show(name: string, options: OutputOptions): void {
  using store = openStore(readablePath(options));
  const delivery = new Delivery(options, store);
  delivery.deliver(namedRun(store, name));
}

/** Reading must not create a store. */
function readablePath(options: StoreOption): string {
  return statOf(storePath(options)) ? storePath(options) : IN_MEMORY;
}
