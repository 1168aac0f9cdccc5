// Times a rules-only check of large generated packages against sha256sum on the same files. Needs Linux with GNU time.
// Usage: deno run --allow-all benchmarks/scale.ts [CASE...]
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const PROJECT = fileURLToPath(new URL("..", import.meta.url));
const ROUNDS = 3;
const TARGET_RATIO = 3;
const TARGET_MEGABYTES = 512;
const FILES_PER_FOLDER = 500;
const POLL_MILLISECONDS = 50;

const CASES: Record<string, { files: number; bytes: number }> = {
  "many-small": { files: 100_000, bytes: 100 },
  "many-large": { files: 100_000, bytes: 10_000 },
  "thousand": { files: 1000, bytes: 1_000_000 },
  "one-file": { files: 1, bytes: 1_000_000_000 },
};

interface Measurement {
  seconds: number;
  cpuSeconds: number;
  megabytes: number;
}

function generate(root: string, { files, bytes }: { files: number; bytes: number }): void {
  Deno.mkdirSync(root);
  Deno.writeTextFileSync(join(root, "README.md"), "# Scale\n\nRun `python analyse.py`. The data are in `data/`.\n");
  Deno.writeTextFileSync(join(root, "analyse.py"), 'import pandas\nprint(pandas.read_csv("data/0/0.csv"))\n');
  const numbers = new Uint16Array(randomBytes(400_000).buffer);
  const rows = new TextEncoder().encode(
    Array.from(numbers, (value, at) => value + (at % 4 === 3 ? "\n" : ",")).join(""),
  );
  for (let index = 0; index < files; index++) {
    const folder = join(root, "data", String(Math.floor(index / FILES_PER_FOLDER)));
    if (index % FILES_PER_FOLDER === 0) Deno.mkdirSync(folder, { recursive: true });
    using file = Deno.createSync(join(folder, `${index}.csv`));
    let written = file.writeSync(new TextEncoder().encode(`trial,site,depth,count\n${index},0,0,0\n`));
    while (written < bytes) written += file.writeSync(rows.subarray(0, bytes - written));
  }
}

/** The sum of each process's own peak, which is at least the peak of their sum. GNU time gives only the largest. */
function notePeaks(pid: string, peaks: Map<string, number>): void {
  try {
    const kibibytes = /VmHWM:\s*(\d+)/.exec(Deno.readTextFileSync(`/proc/${pid}/status`))?.[1];
    if (kibibytes) peaks.set(pid, Number(kibibytes));
    const children = Deno.readTextFileSync(`/proc/${pid}/task/${pid}/children`);
    for (const child of children.match(/\d+/g) ?? []) notePeaks(child, peaks);
  } catch {
    // The process has just ended.
  }
}

async function measure(command: string[]): Promise<Measurement> {
  const args = ["--format=%e %U %S %M", ...command];
  const child = new Deno.Command("/usr/bin/time", { args, stdout: "null", stderr: "piped" }).spawn();
  const peaks = new Map<string, number>();
  const poll = setInterval(() => notePeaks(String(child.pid), peaks), POLL_MILLISECONDS);
  const { success, stderr } = await child.output();
  clearInterval(poll);
  const output = new TextDecoder().decode(stderr).trim();
  if (!success) throw new Error(`${command.join(" ")} failed:\n${output}`);
  const [seconds, user, system, largest] = output.split("\n").at(-1)!.split(" ").map(Number) as [
    number,
    number,
    number,
    number,
  ];
  const polled = [...peaks.values()];
  const kibibytes = polled.reduce((sum, peak) => sum + peak, 0) + Math.max(0, largest - Math.max(0, ...polled));
  return { seconds, cpuSeconds: user + system, megabytes: kibibytes * 1024 / 1e6 };
}

function median(measurements: Measurement[], field: keyof Measurement): number {
  return measurements.map((measurement) => measurement[field]).sort((a, b) => a - b)[measurements.length >> 1]!;
}

/** Prints the case's row, and says whether it met both targets. */
async function runCase(name: string, scratch: string): Promise<boolean> {
  const root = join(scratch, name);
  generate(root, CASES[name]!);
  const hashAll = ["sh", "-c", 'find "$0" -type f -print0 | xargs -0 sha256sum', root];
  const cli = [
    Deno.execPath(),
    "run",
    "--quiet",
    "--allow-all",
    "--config",
    join(PROJECT, "deno.json"),
    join(PROJECT, "cli/main.ts"),
  ];
  // Once unmeasured, so that both find the files in the page cache.
  await measure(hashAll);
  const baselines: Measurement[] = [];
  const checks: Measurement[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    baselines.push(await measure(hashAll));
    checks.push(
      await measure([...cli, "check", root, "--rules-only", "--store", join(scratch, `${name}-${round}.db`)]),
    );
  }
  Deno.removeSync(root, { recursive: true });

  const ratio = (field: keyof Measurement): number => median(checks, field) / median(baselines, field);
  const megabytes = Math.max(...checks.map((check) => check.megabytes));
  const isMet = ratio("seconds") <= TARGET_RATIO && megabytes < TARGET_MEGABYTES;
  const figures = [median(baselines, "seconds"), median(checks, "seconds"), ratio("seconds"), ratio("cpuSeconds")];
  console.log(
    `| ${
      [
        name,
        ...figures.map((figure) => figure.toFixed(2)),
        Math.round(megabytes),
        isMet ? "met" : "MISSED",
      ].join(" | ")
    } |`,
  );
  return isMet;
}

const names = Deno.args.length > 0 ? Deno.args : Object.keys(CASES);
const unknown = names.find((name) => !Object.hasOwn(CASES, name));
if (unknown) {
  console.error(`There is no case "${unknown}". Choose from: ${Object.keys(CASES).join(", ")}.`);
  Deno.exit(2);
}
console.log(
  "| Case | sha256sum (s) | check (s) | Ratio | CPU ratio | Peak (MB) | Targets |\n" + "|---".repeat(7) + "|",
);
const scratch = Deno.makeTempDirSync({ prefix: "reprojury-scale-" });
try {
  for (const name of names) if (!await runCase(name, scratch)) Deno.exitCode = 1;
} finally {
  Deno.removeSync(scratch, { recursive: true });
}
