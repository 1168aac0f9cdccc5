import assert from "node:assert/strict";
import { loadResults } from "../../../agents/harness/results.ts";
import { runSuite } from "../../../agents/harness/suite.ts";
import { sha256Hex } from "../../../core/system/hash.ts";
import { ANSWER, bench, EMPTY_TASK, sandboxTest, TASK } from "../../support/harness.ts";
import { isRunning, sleeper } from "../../support/sleeper.ts";

const OUT = `cd "$REPROJUDGE_OUTPUT_DIR";`;
const RIGHT = `${OUT} echo '{"value": "${ANSWER}"}' > answer.json;`;

Deno.test("a run leaves its folder, and a bundle that verifies", async () => {
  using place = bench();
  const telemetry =
    `echo '{"agent_name": " a "}' > "$REPROJUDGE_TELEMETRY_PATH.new"; mv "$REPROJUDGE_TELEMETRY_PATH.new" "$REPROJUDGE_TELEMETRY_PATH"`;
  const run = await place.shell(`${RIGHT} echo "$REPROJUDGE_TASK_ID $REPROJUDGE_RUN_ID"; ${telemetry}`);
  assert.equal(run.status, "passed");
  assert.equal(run.folder, place.path("work/runs/t", run.run_id));
  assert.equal(run.stdout, `t ${run.run_id}\n`);
  assert.deepEqual(
    [...Deno.readDirSync(run.folder)].map(({ name }) => name).sort(),
    ["agent-telemetry.json", "artifacts", "request.json", "result.json", "stderr.log", "stdout.log"],
  );
  const content = Deno.readFileSync(`${run.folder}/artifacts/answer.json`);
  assert.deepEqual(run.artifacts, [{ path: "answer.json", size_bytes: content.length, sha256: sha256Hex(content) }]);
  assert.deepEqual(run.telemetry, { agent_name: "a", interventions: [] });
  assert.deepEqual(JSON.parse(Deno.readTextFileSync(`${run.folder}/result.json`)), run.result);
  const { bundle: { id, digest }, ...stored } = run.result;
  assert.deepEqual(place.store.verify(digest), []);
  assert.equal(place.store.load(id).listing.kind, "task-run");
  assert.deepEqual(place.store.load(id).json("result.json"), stored);
  assert.deepEqual(place.store.load(id).bytes("artifacts/answer.json"), content);
});

Deno.test("neither a granted value nor a secret reaches the store, and the result has no granted value", async () => {
  using place = bench();
  const token = ["ghp", "k3Jd9sLq0PzX7vBn2MwRt5YhUc8AeGf1oKiD"].join("_");
  const value = "plain words";
  const script =
    `${OUT} echo "$LAB_KEY ${token}" | tee /dev/stderr; echo "{\\"value\\": \\"$LAB_KEY\\"}" > answer.json`;
  const run = await place.shell(script, { caller: { LAB_KEY: value }, grants: { env: ["LAB_KEY"] } });
  assert.equal(run.stdout, `${value} ${token}\n`);
  assert.ok(!JSON.stringify(run.result).includes(value));
  const bundle = place.store.load(run.bundle.id);
  const stored = bundle.entries.map(({ name }) => new TextDecoder().decode(bundle.bytes(name))).join();
  assert.deepEqual([value, token, "[masked] [masked]"].map((text) => stored.includes(text)), [false, false, true]);
});

for (const [sandbox, test] of [["on", sandboxTest], ["off", Deno.test]]) {
  test(`sandbox ${sandbox}: a time-out ends a grandchild that ignores SIGTERM in a session of its own`, async () => {
    using place = bench({}, EMPTY_TASK);
    const { script, marker, started } = sleeper();
    const running = place.shell(`${script} & wait`, { sandbox, limits: { timeout_seconds: 1.5 } });
    await started();
    const run = await running;
    assert.deepEqual([run.status, run.timed_out, run.failure_taxonomy], ["timeout", true, ["timeout"]]);
    assert.equal(await isRunning(marker), false);
  });

  test(`sandbox ${sandbox}: what an agent leaves running ends with it`, async () => {
    using place = bench({}, EMPTY_TASK);
    const { marker } = sleeper();
    const run = await place.shell(`sh -c 'sleep ${marker}; :' & sleep 0.1; kill -0 $!`, { sandbox });
    assert.equal(run.status, "passed");
    assert.equal(await isRunning(marker), false);
  });

  test(`sandbox ${sandbox}: a result that the agent writes never counts`, async () => {
    using place = bench();
    const forged = JSON.stringify({ task_id: "t", status: "passed", passed: true });
    const script =
      `${OUT} echo '{"value": 1}' > answer.json; mkdir a; echo '${forged}' | tee result.json a/result.json ../result.json; true`;
    assert.equal((await place.shell(script, { sandbox })).status, "failed");
    assert.deepEqual(loadResults(place.path("work/runs")).records.map(({ status }) => status), ["failed"]);
  });
}

Deno.test("a linked, special or oversized artifact is refused, and a link's target is not read", async () => {
  const task = { ...TASK, expected_artifacts: ["a/b.json"], checks: [{ ...TASK.checks[0], artifact: "a/b.json" }] };
  using place = bench({ "gold/b.json": JSON.stringify({ value: ANSWER }) }, task);
  for (
    const [script, failure] of [
      [`ln -s ${place.path("gold")} a`, "artifact_path_violation"],
      [`mkdir a; ln -s ${place.path("gold/b.json")} a/b.json`, "artifact_path_violation"],
      ["mkdir a; mkfifo a/b.json", "expected_artifact_missing"],
      ["mkdir -p a/b.json", "expected_artifact_missing"],
      ["touch a", "expected_artifact_missing"],
      ["mkdir a; head -c 101 /dev/zero > a/b.json", "artifact_evidence_unrecordable"],
    ]
  ) {
    const run = await place.shell(OUT + script, { limits: { artifact_bytes: 100 } });
    assert.deepEqual([run.status, run.failure_taxonomy, run.artifacts], ["failed", [failure], []], script);
  }
});

Deno.test("an artifact too large to check is still hashed in full", async () => {
  using place = bench({}, { ...EMPTY_TASK, expected_artifacts: ["big"] });
  const size = 17 * 1024 * 1024 + 3;
  const run = await place.shell(`${OUT} head -c ${size} /dev/zero > big`);
  assert.deepEqual(run.artifacts, [{ path: "big", size_bytes: size, sha256: sha256Hex(new Uint8Array(size)) }]);
});

Deno.test("logs are cut at their limit without blocking the agent", async () => {
  using place = bench({}, EMPTY_TASK);
  const run = await place.shell("yes | head -c 3000000; printf 0123456789 >&2", { limits: { log_bytes: 10 } });
  assert.deepEqual([run.status, run.stdout, run.stdout_truncated], ["passed", "y\n".repeat(5), true]);
  assert.deepEqual([run.stderr, run.stderr_truncated], ["0123456789", false]);
});

Deno.test("bad telemetry fails a run that would have passed, and names the fault", async () => {
  using place = bench({}, EMPTY_TASK);
  for (
    const [write, message] of [
      [`echo '{"passed": true}' >`, /passed is not a known field/],
      [`echo '{"model": null}' >`, /model must be a string/],
      [`echo '{"token_usage": 1.5}' >`, /token_usage must be a whole number/],
      [`printf %s '{"agent_name": "a\\u001bb"}' >`, /control characters/],
      ["echo { >", /not valid JSON/],
      ["printf {}%70000s >", /limit is 65536/],
      ["ln -s /dev/null", /symlink/],
    ]
  ) {
    const run = await place.shell(`${write} "$REPROJUDGE_TELEMETRY_PATH"`);
    assert.deepEqual([run.status, run.failure_taxonomy, run.telemetry], [
      "telemetry_error",
      ["invalid_telemetry"],
      null,
    ]);
    assert.match(run.error, message);
  }
});

Deno.test("a program that cannot start is a launch error, and a bad command is refused", async () => {
  using place = bench({ "work/plain.py": "" }, EMPTY_TASK);
  place.program("work/orphan", "#!/no/such/interpreter\n");
  for (const program of ["no-such-program", "./plain.py", "./orphan"]) {
    const run = await place.run([program]);
    assert.deepEqual(
      [run.status, run.exit_code, run.failure_taxonomy],
      ["launch_error", null, ["launch_error"]],
      program,
    );
  }
  await assert.rejects(place.run([]), /No agent was given/);
  await assert.rejects(place.run(["sh", ""]), /each word 1 to 16384/);
  await assert.rejects(place.shell(":", { folder: place.path("absent") }), /--cwd/);
});

Deno.test("resuming makes only the missing runs, retries no failure, and starts over for a changed agent or task", async () => {
  using place = bench({ "work/agent.sh": "exit 1", "work/tasks/u.json": JSON.stringify({ ...TASK, task_id: "u" }) });
  const resume = async (runs) => {
    const { agent, tasks } = await place.prepare(["sh", "agent.sh"]);
    const { resumed, records } = await runSuite(tasks, agent, place.store, { runs, jobs: 2, resume: true });
    return [resumed, records.length];
  };
  assert.deepEqual(await resume(1), [0, 2]);
  assert.deepEqual(await resume(3), [2, 6]);
  assert.deepEqual(await resume(3), [6, 6]);
  place.write("work/tasks/u.json", JSON.stringify({ ...TASK, task_id: "u", title: "edited" }));
  assert.deepEqual(await resume(3), [3, 6]);
  place.write("work/agent.sh", "exit 2");
  assert.deepEqual(await resume(1), [0, 2]);
});

for (const [sandbox, test] of [["on", sandboxTest], ["off", Deno.test]]) {
  test(`sandbox ${sandbox}: resuming starts over after an edit to anything that the agent runs`, async () => {
    const parts = [
      "work/lib/helper.sh",
      "work/plugins/deep/x.py",
      "work/node_modules/a/index.js",
      "work/agent.yaml",
      "own/common",
    ];
    const files = sandbox === "on" ? [...parts, "work/prompt.txt"] : [...parts, "far/tool.sh", "far/sourced"];
    const script = '. "$(dirname "$0")/common"; [ -d ../far ] && . ../far/sourced && sh ../far/tool.sh; exit 1';
    using place = bench({ "own/agent.sh": script, ...Object.fromEntries(files.map((path) => [path, "# 1"])) });
    const resumed = async (caller = {}) => {
      const options = { sandbox, caller, grants: { env: ["LAB_*"] } };
      const { agent, tasks } = await place.prepare(["sh", place.path("own/agent.sh")], options);
      return (await runSuite(tasks, agent, place.store, { runs: 1, jobs: 1, resume: true })).resumed;
    };
    assert.equal(await resumed(), 0);
    place.write("work/suite.log", "anything");
    place.write("work/summary.md", "# reprojury summary\n");
    place.write(files[0], "# 1");
    assert.equal(await resumed({ LAB_API_KEY: "a new key" }), 1);
    for (const path of files) {
      place.write(path, "# 2");
      assert.equal(await resumed(), 0, path);
    }
    assert.deepEqual([await resumed(), await resumed({ LAB_TEMPERATURE: "1" })], [1, 0]);
  });
}

Deno.test("an agent that ends in time while we are busy has not timed out", async () => {
  using place = bench({}, EMPTY_TASK);
  const { agent, tasks } = await place.prepare(["true"], { limits: { timeout_seconds: 1 } });
  const running = runSuite(tasks, agent, place.store, { runs: 1, jobs: 1, resume: false });
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1200);
  assert.equal((await running).records[0].status, "passed");
});

Deno.test("jobs run at the same time", async () => {
  using place = bench({ "meeting/.keep": "" }, EMPTY_TASK);
  const meeting = place.path("meeting");
  const script = `cd ${meeting}; touch $REPROJUDGE_RUN_ID; until [ $(ls | wc -l) = 3 ]; do sleep 0.02; done`;
  const { agent, tasks } = await place.prepare(["sh", "-c", script], {
    grants: { write: [meeting] },
    limits: { timeout_seconds: 10 },
  });
  const { records } = await runSuite(tasks, agent, place.store, { runs: 3, jobs: 3, resume: false });
  assert.deepEqual(records.map(({ passed }) => passed), [true, true, true]);
});

Deno.test("a run that cannot be carried out costs only itself", async () => {
  using place = bench({ "work/runs/a": "in the way", "work/tasks/a.json": JSON.stringify({ ...TASK, task_id: "a" }) });
  const { agent, tasks } = await place.prepare(["sh", "-c", RIGHT]);
  const { records, problems } = await runSuite(tasks, agent, place.store, { runs: 1, jobs: 1, resume: true });
  assert.deepEqual(records.map(({ task_id, passed }) => [task_id, passed]), [["t", true]]);
  assert.match(problems.join(), /^a: Cannot create/);
});
