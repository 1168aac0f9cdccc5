/** Times one batch on one core and on several, and watches its memory as it goes. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Figure, SuiteResult } from "../../core/model/bench/result.ts";
import { InputError } from "../../core/system/errors.ts";
import { mean, sum } from "../../core/statistics/descriptive.ts";
import type { Corpus } from "../loading/corpus.ts";
import { countColumn } from "../running/figures.ts";
import { REPROJURY } from "../running/programs.ts";
import { scratchFolder } from "../running/scratch.ts";
import type { Session } from "../running/session.ts";
import { childrenOf, timeCommand } from "./timing.ts";

const TARGET_FOR_TWO_CORES = 1.7;
const SAMPLE_MS = 250;
const LIMIT_SECONDS = 86_400;

interface Measured {
  seconds: number;
  /** In each quarter of the time: the peak of all processes together, and the supervisor's mean. */
  peaks: number[];
  supervisor: number[];
}

/** The corpus's packages are repeated, under ids of their own, until there are `size`. */
export async function speedOfBatch(
  corpus: Corpus,
  { size, cores }: { size: number; cores: number },
  session: Session,
): Promise<SuiteResult> {
  if (!existsSync("/proc/self/status")) throw new InputError("This benchmark needs Linux, to pin a batch to cores.");
  const allowed = allowedCores();
  if (allowed.length < cores) throw new InputError(`This process may use only ${allowed.length} cores. Lower --cores.`);
  const paths = await Array.fromAsync(corpus.packages, (pkg) => pkg.locate());
  const table = [
    "id,path",
    ...Array.from({ length: size }, (_, at) => `${at + 1},"${paths[at % paths.length]!.replaceAll('"', '""')}"`),
  ].join("\n");
  const runs: Measured[] = [];
  for (const count of [1, cores]) {
    session.progress(`A batch of ${size} on ${count} of the cores`);
    runs.push(
      await session.step(["batch", session.codeDigest, table, count], () => timeBatch(table, allowed.slice(0, count))),
    );
  }
  const [one, many] = runs as [Measured, Measured];
  const figures: Figure[] = [
    {
      key: "speedup",
      label: `${cores} cores against 1`,
      unit: "ratio",
      better: "higher",
      value: one.seconds / many.seconds,
      target: cores === 2 ? TARGET_FOR_TWO_CORES : undefined,
    },
    { key: "seconds_one", label: "On 1 core", unit: "seconds", better: "lower", value: one.seconds },
    { key: "seconds_many", label: `On ${cores} cores`, unit: "seconds", better: "lower", value: many.seconds },
    { key: "peak", label: "Peak memory", unit: "megabytes", better: "lower", value: Math.max(...many.peaks) },
  ];
  const megabytes = (key: string, label: string) => ({ key, label, unit: "megabytes" as const });
  return {
    key: "batch",
    title: `A batch of ${size} from ${corpus.name}, rules only`,
    figures,
    tables: [{
      key: "memory",
      title: `Memory on ${cores} cores`,
      columns: [
        countColumn("quarter", "Quarter of the time"),
        megabytes("peak", "Peak of all processes"),
        megabytes("supervisor", "Supervisor's mean"),
      ],
      rows: many.peaks.map((peak, at) => ({ quarter: at + 1, peak, supervisor: many.supervisor[at]! })),
    }],
    charts: [],
    notes: [
      "Each is one run of the whole command, pinned with `taskset`, into a new store. Memory is resident, sampled 4 times a second.",
    ],
    inputs: { ...corpus.inputs, settings: { ...corpus.inputs.settings, size, cores } },
  };
}

function allowedCores(): number[] {
  const list = /Cpus_allowed_list:\s*(\S+)/.exec(Deno.readTextFileSync("/proc/self/status"))![1]!;
  return list.split(",").map((range) => range.split("-").map(Number))
    .flatMap(([first, last = first]) => Array.from({ length: last! - first! + 1 }, (_, at) => first! + at));
}

async function timeBatch(table: string, cores: number[]): Promise<Measured> {
  using scratch = scratchFolder("batch");
  const [list, output] = [join(scratch.path, "list.csv"), join(scratch.path, "out")];
  const samples: number[][] = [];
  const sampling = setInterval(() => samples.push(childrenOf(Deno.pid).flatMap(residentUnder)), SAMPLE_MS);
  try {
    Deno.writeTextFileSync(list, table);
    const batch = ["batch", list, "--rules-only", "--output", output, "--store", join(scratch.path, "store.db")];
    const pinned = ["taskset", "-c", cores.join(","), ...REPROJURY, ...batch];
    const { seconds, code, errorOutput } = await timeCommand(pinned, LIMIT_SECONDS);
    if (code !== 0) throw new InputError(`The batch failed, so it cannot be timed. ${errorOutput}`);
    const failed = /^(\d+),[^,\n]*,failed,/m.exec(Deno.readTextFileSync(join(output, "committee.csv")))?.[1];
    if (failed) {
      throw new InputError(`Package ${failed} could not be checked, so the batch cannot be timed. Check it alone.`);
    }
    const quarters = [...Map.groupBy(samples, (_, at) => Math.floor(4 * at / samples.length)).values()];
    return {
      seconds,
      peaks: quarters.map((some) => Math.max(...some.map(sum))),
      supervisor: quarters.map((some) => mean(some.map(([own = 0]) => own))!),
    };
  } finally {
    clearInterval(sampling);
  }
}

/** In megabytes: the process's own, and then its descendants'. */
function residentUnder(pid: number): number[] {
  try {
    const kibibytes = Number(/VmRSS:\s*(\d+)/.exec(Deno.readTextFileSync(`/proc/${pid}/status`))?.[1] ?? 0);
    return [kibibytes * 1024 / 1e6, ...childrenOf(pid).flatMap(residentUnder)];
  } catch {
    // The process has just ended.
    return [];
  }
}
