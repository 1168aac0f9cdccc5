// Times a suite of trivial tasks: the agent alone, under reprojury, and in Inspect AI. The sides take turns, so that a
// busy machine slows them alike.
//
//   deno run --allow-all benchmarks/harness/overhead.ts [--inspect-python VENV/bin/python] [--tasks 200] [--rounds 7]
import { availableParallelism, cpus, loadavg } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { median } from "../../core/statistics/descriptive.ts";
import { REPROJURY } from "../running/programs.ts";

const AGENT = ["/bin/sh", "-c", `echo '{"status": "ok"}' > "$REPROJUDGE_OUTPUT_DIR/answer.json"`];

const { values: flags } = parseArgs({
  options: {
    "inspect-python": { type: "string" },
    tasks: { type: "string", default: "200" },
    rounds: { type: "string", default: "7" },
  },
});
const tasks = Number(flags.tasks);
const rounds = Number(flags.rounds);
const cores = availableParallelism();
const folder = Deno.makeTempDirSync({ prefix: "reprojury-overhead-" });

/** Every side must pass every task, or its time means nothing. */
async function succeed([program, ...args]: string[], env: Record<string, string> = {}): Promise<void> {
  const { success, stderr } = await new Deno.Command(program!, { args, env, cwd: join(folder, "work") }).output();
  if (!success) throw new Error(`${program} failed: ${new TextDecoder().decode(stderr)}`);
}

function reprojury(output: string, ...options: string[]): Promise<void> {
  const places = ["--output", join(output, "runs"), "--store", join(output, "store.db")];
  return succeed([...REPROJURY, "suite", "tasks", ...places, ...options, "--", ...AGENT]);
}

const sides: Record<string, (output: string) => Promise<void>> = {
  async "agent alone"(output) {
    for (let task = 0; task < tasks; task++) await succeed(AGENT, { REPROJUDGE_OUTPUT_DIR: output });
  },
  "reprojury, unconfined, 1 job": (output) => reprojury(output, "--no-sandbox"),
};
for (const jobs of new Set([1, cores])) {
  const suffix = `${jobs} job${jobs > 1 ? "s" : ""}`;
  sides[`reprojury, confined, ${suffix}`] = (output) => reprojury(output, "--require-sandbox", "--jobs", `${jobs}`);
  const python = flags["inspect-python"];
  if (!python) continue;
  const script = join(import.meta.dirname!, "inspect_suite.py");
  sides[`Inspect AI, unconfined, ${suffix}`] = (output) =>
    succeed([resolve(python), script, "tasks", output, `${jobs}`, ...AGENT], { XDG_DATA_HOME: output });
}

try {
  Deno.mkdirSync(join(folder, "work", "tasks"), { recursive: true });
  for (let index = 0; index < tasks; index++) {
    const check = { type: "json_equals", artifact: "answer.json", json_path: "status", expected: "ok" };
    const task = { task_id: `task-${index}`, domain: "overhead", paper: "none", expected_artifacts: ["answer.json"] };
    Deno.writeTextFileSync(
      join(folder, "work", "tasks", `${index}.json`),
      JSON.stringify({ ...task, checks: [check] }),
    );
  }
  const times = new Map(Object.keys(sides).map((name) => [name, [] as number[]]));
  // Round 0 fills the caches, and is not counted.
  for (let round = 0; round <= rounds; round++) {
    for (const [name, run] of Object.entries(sides)) {
      const output = Deno.makeTempDirSync({ dir: folder });
      const started = performance.now();
      await run(output);
      if (round > 0) times.get(name)!.push((performance.now() - started) / 1000);
    }
  }

  const secondsOf = (name: string): number => median(times.get(name)!)!;
  console.log(`${tasks} tasks, median of ${rounds} rounds; ${cores} × ${cpus()[0]?.model}; load ${loadavg()[1]}\n`);
  console.log("| Side | Seconds | Fastest to slowest | Over the agent alone, ms a task |\n|---|---:|---:|---:|");
  for (const [name, seconds] of times) {
    const spread = `${Math.min(...seconds).toFixed(2)} to ${Math.max(...seconds).toFixed(2)}`;
    const overhead = (secondsOf(name) - secondsOf("agent alone")) * 1000 / tasks;
    console.log(`| ${name} | ${secondsOf(name).toFixed(2)} | ${spread} | ${overhead.toFixed(1)} |`);
  }
  for (const name of [...times.keys()].filter((name) => name.startsWith("Inspect"))) {
    const ours = name.replace("Inspect AI, unconfined", "reprojury, confined");
    console.log(`\n${ours}: ${(secondsOf(name) / secondsOf(ours)).toFixed(1)} times as fast as Inspect AI`);
  }
} finally {
  Deno.removeSync(folder, { recursive: true });
}
