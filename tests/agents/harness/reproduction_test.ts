import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ollamaBaseline, reproduceBaseline } from "../../../agents/baselines/baselines.ts";
import { makeTask } from "../../../agents/harness/reproduction/from-package.ts";
import { chooseQuestions, taskText } from "../../../agents/harness/reproduction/task.ts";
import { parseHost } from "../../../core/ollama/host.ts";
import { ownCache } from "../../support/command-line.ts";
import { readme } from "../../support/environments.ts";
import { bench, sandboxTest } from "../../support/harness.ts";
import { reproducer } from "../../support/reproducing.ts";
import { testWith } from "../../support/required.ts";
import { scriptedOllama } from "../../support/scripted-ollama.ts";

const at = (place: string, value: number, digits = 4) => ({ file: "r.csv", place, value, unit: 0.001, digits });
const OPTIONS = { runs: 2, domain: "test", tags: [], store: ":memory:" };

Deno.test("a question's tolerance follows its own noise, and what could be guessed or read off is not asked", () => {
  const runs = [[1.99, 1.1], [2.01, 3.3], [2, 2.2]].map(([noisy, wild], run) => [
    ...[at("stable", 1.234), at("noisy", noisy), at("wild", wild), at("short", 0.5, 1), at("shown", 7.777)],
    ...[at("twice", 4.444), at("twice", 5.555), at(`only in run ${run}`, 6.666)],
  ]);
  assert.deepEqual(
    chooseQuestions(runs, [7.7774, 1.23]).map(({ place, target, tolerance }) => [place, target, tolerance]),
    [
      ["stable", 1.234, 0.00101],
      // 2 × t(0.975, 2) × 0.01 × √(4/3)
      ["noisy", 2, 0.0994],
    ],
  );
});

testWith("uv", "a task made from a package hides its results, and the baseline `reproduce` passes it", async () => {
  await using user = await reproducer();
  using folder = bench();
  const source = user.lay({
    "README.md": `${readme("python fit.py")["README.md"]}\nThe ridge model gets 66.67%.\n`,
    "fit.py": 'open("results/fit.csv", "w").write(f"model,auc\\nridge,{2/3:.4f}\\nforest,{6/7:.4f}\\n")\n',
    "results/fit.csv": "model,auc\nridge,0.6667\nforest,0.8571\n",
    ".git/HEAD": "",
  });
  const made = await makeTask({ ...OPTIONS, source, output: folder.path("made/fit"), caller: user.caller });
  assert.deepEqual(made.questions, [
    { id: "q1", file: "results/fit.csv", place: "row forest, column auc", target: 0.8571, tolerance: 0.000101 },
  ]);
  assert.deepEqual(readdirSync(folder.path("made/fit/package"), { recursive: true }).sort(), [
    "README.md",
    "fit.py",
    "results",
  ]);
  assert(existsSync(join(source, "results/fit.csv")));

  const { command, ...baseline } = reproduceBaseline();
  const run = await folder.run(command, {
    ...baseline,
    tasks: "made",
    caller: { ...user.caller, ...ownCache(user.folder) },
  });
  assert.equal(run.status, "passed", run.stderr);

  const request = { ...OPTIONS, output: folder.path("made/broken"), caller: user.caller };
  const broken = user.lay({ ...readme("python fit.py"), "fit.py": 'open("absent.csv")\n' });
  await assert.rejects(makeTask({ ...request, source: broken }), /does not run to its end.*absent\.csv/);
  await assert.rejects(makeTask({ ...request, source, output: folder.path("made/fit") }), /new or empty folder/);
  assert.deepEqual(readdirSync(folder.path("made")), ["fit"]);
});

sandboxTest("the small agent's loop repairs a package, and answers from what its shell shows", async () => {
  const heading = { task_id: "mean", domain: "test", paper: "none", tags: [], timeout_seconds: 600 };
  using folder = bench({
    "made/task.json": taskText(heading, chooseQuestions([[at("row mean, column value", 2.333)]], [])),
    "made/package/mean.py": 'open("out/r.csv", "w").write(f"mean,{7/3:.3f}")\n',
  });
  // Each call follows from the output before it, so the task is passed only if that reaches the model.
  await using server = scriptedOllama({
    reply({ messages }, turn) {
      const last = messages.at(-1)!.content;
      if (turn === 0) return '{"shell": "cut off';
      if (last.includes("not a whole call")) return { shell: "python3 mean.py" };
      if (last.includes("FileNotFoundError")) return { shell: "mkdir out; python3 mean.py; seq 9999; cat out/r.csv" };
      return { answer: { outcome: "ran", values: { q1: Number(/mean,([\d.]+)/.exec(last)?.[1]) } } };
    },
  });
  const { command, ...baseline } = ollamaBaseline(parseHost(server.host), "juror:latest");
  const options = { ...baseline, tasks: "made", caller: { PATH: "/usr/bin:/bin" } };
  const { status, telemetry, stderr, folder: run } = await folder.run(command, options);
  assert.equal(status, "passed", stderr);
  assert.deepEqual([telemetry.model, telemetry.input_tokens, telemetry.output_tokens], ["juror:latest", 400, 80]);
  assert.equal(readFileSync(join(run, "transcript.jsonl"), "utf8").trim().split("\n").length, 9);
  assert(server.chats.at(-1)!.messages.at(-1)!.content.length < 2100);

  server.models.length = 0;
  assert.equal((await folder.run(command, options)).status, "infrastructure_error");
});
