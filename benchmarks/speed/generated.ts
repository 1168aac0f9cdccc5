import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { sha256Hex } from "../../core/system/hash.ts";

/** The same seed gives the same packages on every machine. */
export const SEED = 20_260_101;

const FILES_PER_FOLDER = 500;
const FUNCTIONS_PER_SCRIPT = 18;

export interface Shape {
  name: string;
  /** Python files of about 6 KB, all called from one driver. Every tenth comes with a page of docs. */
  scripts: number;
  tables: number;
  tableBytes: number;
  /** A log of prose, to be searched to its end. */
  log?: { bytes: number; form: "lines" | "one line" | "gzip" };
}

/** Close to the median development package in its numbers of files, bytes and lines of code. */
export function usualTimes(factor: number): Shape {
  return { name: `${factor}×`, scripts: 20 * factor, tables: 50 * factor, tableBytes: 44_000 };
}

export const EXTREMES: readonly Shape[] = [
  { name: "100,000 small files", scripts: 1, tables: 100_000, tableBytes: 100 },
  { name: "100,000 files, 1 GB", scripts: 1, tables: 100_000, tableBytes: 10_000 },
  { name: "1,000 files, 1 GB", scripts: 1, tables: 1000, tableBytes: 1_000_000 },
  { name: "one file, 1 GB", scripts: 1, tables: 1, tableBytes: 1_000_000_000 },
];

/** Each form at two sizes, to show how the time grows. */
export const LOGS: readonly Shape[] = (["lines", "one line", "gzip"] as const).flatMap((form) =>
  [["100 MB", 1e8] as const, ["1 GB", 1e9] as const].map(([size, bytes]) => (
    { name: `a log of ${size}, ${form}`, scripts: 1, tables: 1, tableBytes: 100, log: { bytes, form } }
  ))
);

/** Writes a package in which no two files are alike. */
export function generatePackage(root: string, { scripts, tables, tableBytes, log }: Shape): void {
  const write = (path: string, text: string): void => {
    Deno.mkdirSync(dirname(join(root, path)), { recursive: true });
    Deno.writeTextFileSync(join(root, path), text);
  };
  const steps = Array.from({ length: scripts }, (_, index) => index);
  write("README.md", "# Generated\n\nRun `bash run.sh`. The data are in `data/`, and the code is in `src/`.\n");
  write("requirements.txt", "numpy==2.1.3\npandas==2.2.3\n");
  write("run.sh", steps.map((step) => `python src/step_${step}.py\n`).join(""));
  for (const step of steps) {
    write(`src/step_${step}.py`, script(step, tablePath(step % tables)));
    if (step % 10 === 0) write(`docs/step_${step}.md`, page(step));
  }
  const rows = randomRows();
  if (log) writeLog(root, log, rows);
  for (let index = 0; index < tables; index++) {
    if (index % FILES_PER_FOLDER === 0) Deno.mkdirSync(dirname(join(root, tablePath(index))), { recursive: true });
    using file = Deno.createSync(join(root, tablePath(index)));
    let written = file.writeSync(new TextEncoder().encode(`trial,site,depth,count\n${index},0,0,0\n`));
    while (written < tableBytes) written += file.writeSync(rows.subarray(0, tableBytes - written));
  }
}

/** It ends with a made-up token. Members of a gzip file may follow one another. */
function writeLog(root: string, { bytes, form }: NonNullable<Shape["log"]>, rows: Uint8Array): void {
  const lines = new TextDecoder().decode(rows).split("\n", 10_000).map((row) =>
    `INFO trainer: the batch ${row} passed in time, and its tokens were written to the cache of this run.`
  );
  const pack = (text: string): Uint8Array => form === "gzip" ? gzipSync(text) : new TextEncoder().encode(text);
  const text = lines.join(form === "one line" ? " " : "\n") + " ";
  const packed = pack(text);
  using file = Deno.createSync(join(root, form === "gzip" ? "run.log.gz" : "run.log"));
  for (let written = 0; written < bytes; written += text.length) file.writeSync(packed);
  file.writeSync(pack(`ghp_${sha256Hex(String(SEED)).slice(0, 36)}\n`));
}

function tablePath(index: number): string {
  return `data/${Math.floor(index / FILES_PER_FOLDER)}/${index}.csv`;
}

function script(step: number, table: string): string {
  const functions = Array.from({ length: FUNCTIONS_PER_SCRIPT }, (_, index) => `
def measure_${index}(table, rng, depth=${step + index}):
    """Resamples the counts below one depth."""
    deep = table[table["depth"] > depth].groupby("site")["count"].sum()
    if len(deep) < 2:
        return float("nan")
    draws = [rng.choice(deep.values, len(deep)).mean() for _ in range(${100 + index})]
    return float(np.quantile(draws, 0.95))
`);
  return `"""Step ${step} of the analysis."""\nimport numpy as np\nimport pandas as pd\n\n${functions.join("\n")}

print(measure_0(pd.read_csv("${table}"), np.random.default_rng(${step})))\n`;
}

function page(step: number): string {
  const section = (index: number): string =>
    `## Measure ${index}\n\nIn \`src/step_${step}.py\`, it resamples the counts of each site below one depth, and gives ` +
    "the upper end of their range. Sites with a single visit are left out.\n";
  return `# Step ${step}\n\n${Array.from({ length: FUNCTIONS_PER_SCRIPT }, (_, index) => section(index)).join("\n")}`;
}

/** About a megabyte of rows, from Park and Miller's generator. */
function randomRows(): Uint8Array {
  let state = SEED;
  const next = (): number => (state = state * 48_271 % 2_147_483_647) % 65_536;
  return new TextEncoder().encode(
    Array.from({ length: 50_000 }, () => `${next()},${next()},${next()},${next()}\n`).join(""),
  );
}
