import type { Command } from "commander";
import { BENCH } from "../../benchmarks/running/stored-runs.ts";
import { InputError } from "../../core/system/errors.ts";
import { Page } from "../../reports/layout.ts";
import { storeOrEmpty } from "../evidence/existing-store.ts";
import { examples } from "../terminal/program.ts";
import { formatOption, type ListOptions, printAs } from "../output/report.ts";
import { addStoreOption, storePath } from "../options/store.ts";
import { Delivery, namedRun, type OutputOptions } from "./deliver.ts";
import { addOutputOptions } from "./options.ts";

export function register(program: Command): void {
  addStoreOption(program.command("list").description("list the stored benchmark runs").addOption(formatOption()))
    .addHelpText("after", examples("deno task bench list")).action(list);
  const command = program.command("show")
    .description("show a stored run again, in any format, or compare it with another")
    .argument("[runs...]", "ids or JSON files (default: last); several make one page");
  addOutputOptions(command).addHelpText("after", examples("deno task bench show last -o results.html")).action(show);
}

function list(options: ListOptions): void {
  using store = storeOrEmpty(options);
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
  using store = storeOrEmpty(options);
  new Delivery(options, store).deliver(...(names.length > 0 ? names : ["last"]).map((name) => namedRun(store, name)));
}
