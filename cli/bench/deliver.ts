import { dirname, extname, join } from "node:path";
import { PROJECT } from "../../benchmarks/running/provenance.ts";
import { BENCH, loadRun, previousRun } from "../../benchmarks/running/stored-runs.ts";
import { compareRuns, type RunComparison } from "../../core/model/bench/comparison.ts";
import type { BenchRun, Table } from "../../core/model/bench/result.ts";
import { InputError } from "../../core/system/errors.ts";
import { decodeText } from "../../core/package/decode.ts";
import { infoOf } from "../../core/sandbox/paths.ts";
import type { Store } from "../../core/store/store.ts";
import { type Input, writeOutput } from "../../core/system/output-file.ts";
import { benchCsv, tableCsv } from "../../reports/bench/csv.ts";
import { benchPage } from "../../reports/bench/page.tsx";
import { benchText } from "../../reports/bench/text.ts";
import { forExcel, jsonText } from "../../reports/escape.ts";
import type { Screen } from "../../reports/layout.ts";
import { FILE_SCREEN, print, printNote, screenOf } from "../output/print.ts";
import { callerPath } from "../options/paths.ts";
import { outputPath } from "../output/report.ts";
import type { StoreOption } from "../options/store.ts";

export const FORMATS = ["text", "json", "csv", "html"] as const;

type Format = (typeof FORMATS)[number];

const ENDINGS: Record<string, Format> = { ".txt": "text", ".json": "json", ".csv": "csv", ".html": "html" };

export interface OutputOptions extends StoreOption {
  format?: Format;
  output?: string[];
  table?: string;
  compare?: string | true;
}

/** Where a run's results go. Make it before the work, so that bad options cost no time. */
export class Delivery {
  #options: OutputOptions;
  #store: Store;
  #files: { path: string; format: Format }[];
  #earlier: BenchRun | undefined;

  constructor(options: OutputOptions, store: Store) {
    this.#options = options;
    this.#store = store;
    this.#files = (options.output ?? []).map((output) => {
      const format = options.format ?? ENDINGS[extname(output).toLowerCase()];
      const isOwn = (path: string): boolean => options.table !== undefined && holdsStoredTable(path, store);
      const rules = { kind: "benchmark", reads: inputsOf(options), isOwn } as const;
      if (format) return { path: outputPath(output, options, rules), format };
      throw new InputError(`No format fits ${output}. End it in .txt, .json, .csv or .html, or give --format.`);
    });
    if (options.table && ![this.#printed, ...this.#files.map(({ format }) => format)].includes("csv")) {
      throw new InputError("--table picks a table for CSV. Add --format csv, or an --output that ends in .csv.");
    }
    const { compare } = options;
    if (typeof compare === "string" && compare !== "last") this.#earlier = namedRun(store, compare);
  }

  /** With files to write, the terminal still gets the text. */
  get #printed(): Format {
    const { format, table } = this.#options;
    return this.#files.length > 0 ? "text" : format ?? (table ? "csv" : "text");
  }

  /** Several runs make one page or table. Only a single run can be compared. */
  deliver(...runs: BenchRun[]): void {
    const earlier = this.#earlier ?? (this.#options.compare ? this.#previous(runs[0]!) : undefined);
    const comparison = earlier && compareRuns(earlier, runs[0]!);
    print(this.#render(runs, this.#printed, screenOf(), comparison));
    for (const { path, format } of this.#files) {
      const content = this.#render(runs, format, FILE_SCREEN, comparison);
      writeOutput(path, format === "csv" ? forExcel(content) : content);
      printNote(`Wrote ${path}`);
    }
  }

  #previous(run: BenchRun): BenchRun | undefined {
    const listing = previousRun(this.#store, run);
    if (listing) return loadRun(this.#store, listing.digest);
    printNote(`Nothing to compare with: the store has no earlier ${run.suite} run on ${run.subject}.`);
  }

  #render(runs: BenchRun[], format: Format, screen: Screen, comparison?: RunComparison): string {
    const { table } = this.#options;
    if (format === "json") return jsonText(runs.length > 1 ? runs : { ...runs[0], comparison });
    if (format === "csv") return table ? tableCsv(tableOf(runs[0]!, table)) : benchCsv(runs);
    if (format === "html") return benchPage(runs, comparison);
    return runs.map((run) => benchText(run, screen, comparison)).join("\n");
  }
}

/** Each suite has its own arguments, so any of them may name an input. Labels and packages lie beside a manifest. */
function inputsOf({ output = [], ...options }: OutputOptions & { corpus?: string[] }): Input[] {
  const named = [...Object.values(options).flat(), ...Deno.args.filter((word) => !output.includes(word))]
    .filter((word) => typeof word === "string").map(callerPath);
  const manifests = (options.corpus ?? []).map(callerPath).filter((path) => infoOf(path));
  return [...named, ...manifests.map(dirname), join(PROJECT, "benchmarks"), join(PROJECT, "examples")]
    .map((path) => ({ path, role: "what this benchmark reads", ignoresLinks: true }));
}

/** A table's CSV has no mark of ours, so it is held against those of the stored runs. */
function holdsStoredTable(path: string, store: Store): boolean {
  const text = Deno.readTextFileSync(path).replace(/^\uFEFF/, "");
  return store.list({ kind: BENCH }).some(({ digest }) =>
    loadRun(store, digest).results.some(({ tables }) => tables.some((table) => tableCsv(table) === text))
  );
}

/** A stored run, or a file that `--format json` wrote. */
export function namedRun(store: Store, name: string): BenchRun {
  const path = callerPath(name);
  if (!infoOf(path)?.isFile) return loadRun(store, name);
  try {
    const { comparison: _comparison, ...run } = JSON.parse(decodeText(Deno.readFileSync(path)));
    // Whatever can be compared and shown is a run.
    benchPage([run], compareRuns(run, run));
    if (run.schema_version === 1) return run;
  } catch {
    // Told below.
  }
  throw new InputError(`${name} is not a benchmark run. Give a file that --format json wrote, or a stored run's id.`);
}

/** `key` may be `RESULT/TABLE`, where several results have such a table. */
function tableOf({ results, run_id }: BenchRun, key: string): Table {
  const tables = results.flatMap((result) =>
    result.tables.map((table) => ({ table, path: `${result.key}/${table.key}` }))
  );
  const found = tables.find(({ table, path }) => table.key === key || path === key);
  if (found) return found.table;
  throw new InputError(
    `The run has no table "${key}". It has ${tables.map(({ path }) => path).join(", ") || "none"}. ` +
      `Get one with \`deno task bench show ${run_id} --table KEY\`.`,
  );
}
