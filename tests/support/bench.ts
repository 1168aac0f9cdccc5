import { join } from "node:path";
import { noInputs } from "../../core/model/bench/result.ts";
import { finished, ownCache, PROJECT, workplace } from "./command-line.ts";

const BENCH = ["run", "--quiet", "--allow-all", join(PROJECT, "cli", "bench.ts")];

/** A workplace in which `bench` runs `deno task bench`. */
export function benchPlace(files = {}) {
  const place = workplace(files);
  const env = ownCache(place);
  const bench = (...args: string[]) => finished(place.start(Deno.execPath(), [...BENCH, ...args], { env }));
  return {
    ...place,
    bench,
    async benchJson(...args: string[]) {
      const { code, stdout, stderr } = await bench(...args, "--format", "json");
      if (code !== 0) throw new Error(`bench ${args.join(" ")} exited ${code}: ${stderr}`);
      return JSON.parse(stdout);
    },
  };
}

export function git(folder: string, ...args: string[]) {
  const settings = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"];
  const { success, stdout, stderr } = new Deno.Command("git", { args: ["-C", folder, ...settings, ...args] })
    .outputSync();
  if (!success) throw new Error(new TextDecoder().decode(stderr));
  return new TextDecoder().decode(stdout).trim();
}

/** Commits all that the folder holds, and returns the commit. */
export function commitAll(folder: string) {
  git(folder, "init", "--quiet");
  git(folder, "add", "--all");
  git(folder, "commit", "--quiet", "--message", "Add files");
  return git(folder, "rev-parse", "HEAD");
}

export const figuresOf = (result) => Object.fromEntries(result.figures.map(({ key, value }) => [key, value]));

export function sampleResult(overrides = {}) {
  return {
    key: "accuracy",
    title: "Accuracy",
    figures: [
      { key: "micro", label: "Micro", unit: "rate", better: "higher", value: 0.8, interval: { low: 0.7, high: 0.9 } },
      { key: "time", label: "Time", unit: "seconds", better: "lower", value: 2, target: 1 },
    ],
    tables: [{
      key: "topic",
      title: "By topic",
      columns: [{ key: "topic", label: "Topic" }, { key: "accuracy", label: "Accuracy", unit: "rate" }],
      rows: [{ topic: "Code", accuracy: 0.75, low: 0.5, high: 0.9 }, { topic: "Data", accuracy: null }],
      watch: ["accuracy"],
    }],
    charts: ["bars", "lines"].map((kind) => (
      {
        title: "Topics",
        kind,
        table: "topic",
        label: "topic",
        series: [{ column: "accuracy", low: "low", high: "high" }],
      }
    )),
    notes: ["A note."],
    inputs: noInputs(),
    ...overrides,
  };
}

export function sampleRun(results = [sampleResult()], overrides = {}) {
  return {
    run_id: "abc123",
    created_at: "2026-01-02T03:04:05.000Z",
    schema_version: 1,
    suite: "accuracy",
    subject: "examples",
    reprojury_version: "0.1.0",
    code_digest: "sha256:00",
    machine: { os: "linux x86_64", processor: "Some CPU", cores: 2, memory_megabytes: 8000, load: 0, deno: "2.9.6" },
    seconds: 1,
    resumed_steps: 0,
    results,
    ...overrides,
  };
}
