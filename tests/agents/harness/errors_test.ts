import assert from "node:assert/strict";
import { loadRegistry } from "../../../agents/harness/registry.ts";
import { rescore } from "../../../agents/harness/rescore.ts";
import { loadResults } from "../../../agents/harness/results.ts";
import { runSuite } from "../../../agents/harness/suite.ts";
import { serverFailureIn } from "../../../core/model/harness/errors.ts";
import { summarize } from "../../../core/model/harness/summary.ts";
import { bench, EMPTY_TASK, PATH, SANDBOX, sandboxTest, TASK } from "../../support/harness.ts";

/** It knows nothing of our errors. */
const AGENT = `import os, sys, urllib.request
answer = urllib.request.urlopen(sys.argv[1] + os.environ["REPROJUDGE_TASK_ID"]).read()
open(os.environ["REPROJUDGE_OUTPUT_DIR"] + "/answer.json", "wb").write(answer)`;
const numeric = (
  abs_tol,
) => [{ type: "json_numeric", artifact: "answer.json", json_path: "value", target: 1, abs_tol }];

sandboxTest(
  "a suite whose server answers 429 at random gives the same figures after a retry of its errors",
  async () => {
    const task = (task_id) => JSON.stringify({ ...TASK, task_id, tags: [task_id], checks: numeric(0) });
    using place = bench({ "work/agent.py": AGENT, "work/tasks/t.json": task("t"), "work/tasks/u.json": task("u") });
    let [seed, limited, answered] = [7, 0, 0];
    await using server = Deno.serve({ port: 0, hostname: "127.0.0.1", onListen() {} }, ({ url }) => {
      seed = seed * 48271 % 2147483647;
      if (seed / 2147483647 < limited) return new Response("", { status: 429 });
      answered++;
      return Response.json({ value: url.endsWith("t") ? 1 : 2 });
    });
    const host = `127.0.0.1:${server.addr.port}`;
    const suite = async (output, options) => {
      const command = ["python3", "agent.py", `http://${host}/`];
      const { agent, tasks } = await place.prepare(command, { output: place.path(output), grants: { net: [host] } });
      await runSuite(tasks, agent, place.store, { runs: 2, jobs: 1, retryPausesMs: [0, 0, 0], ...options });
      const figures = Object.entries(summarize(loadResults(agent.output).records));
      return Object.fromEntries(figures.filter(([name]) => !name.includes("duration")));
    };
    const steady = await suite("steady");
    [limited, answered] = [0.55, 0];
    const spoiled = await suite("limited");
    assert.ok(spoiled.errors > 0 && spoiled.errors < 4, `${spoiled.errors}`);
    assert.deepEqual([spoiled.error_classes, spoiled.passed + spoiled.failed], [
      { rate_limit: spoiled.errors },
      answered,
    ]);
    const mended = await suite("limited", { retryErrors: true, runs: 5 });
    assert.ok(mended.retried_errors >= spoiled.errors);
    assert.deepEqual({ ...mended, retried_errors: 0 }, steady);
    assert.equal(answered, 4, "no scored run was made again");
  },
);

Deno.test("an agent can say that it met an error, which never passes, and retries of it end", async () => {
  using place = bench({}, EMPTY_TASK);
  const said = await place.shell(`echo '{"infrastructure_error": "no GPU"}' > "$REPROJUDGE_TELEMETRY_PATH"`);
  assert.deepEqual([said.status, said.error], ["infrastructure_error", "no GPU"]);
  const { agent, tasks } = await place.prepare(["sh", "-c", "exit 75"]);
  const options = { runs: 1, jobs: 1, retryErrors: true, retryPausesMs: [0] };
  const { errors, retried_errors } = summarize((await runSuite(tasks, agent, place.store, options)).records);
  assert.deepEqual([errors, retried_errors], [1, 2]);
  const changed = await place.prepare(["sh", "-c", "exit 75"], { limits: { timeout_seconds: 99 } });
  await assert.rejects(runSuite(tasks, changed.agent, place.store, options), /Nothing was made again/);
});

sandboxTest("without a granted server, a crash is the agent's whatever it prints", async () => {
  using place = bench({}, EMPTY_TASK);
  assert.equal((await place.shell("echo HTTP Error 429 >&2; exit 1")).status, "agent_error");
});

Deno.test("only the error that an agent died of can be a server's", () => {
  const kinds = {
    rate_limit: [
      "openai.RateLimitError: Error code: 429 - {}",
      "requests.exceptions.HTTPError: 429 Client Error: Too Many Requests for url: http://localhost/",
      "httpx.HTTPStatusError: Client error '429 Too Many Requests' for url 'x'\nFor more information check: x",
      "curl: (22) The requested URL returned error: 429",
      "error: Uncaught (in promise) Error: status 429\nthrow x;\n^\n    at file:///a.ts:1:1",
    ],
    server_refused: [
      "openai.AuthenticationError: Error code: 401 - bad key",
      "ollama._types.ResponseError: model 'qwen3:4b' not found (status code: 404)",
    ],
    server_unavailable: [
      "ollama._types.ResponseError: model runner has stopped (status code: 500)",
      "requests.exceptions.HTTPError: 500 Server Error: Internal Server Error for url: http://localhost/",
      "http.client.RemoteDisconnected: Remote end closed connection without response",
      "openai.APIConnectionError: Connection error.",
    ],
    undefined: [
      "ERROR: HTTP Error 429, trying again\nTraceback:\nZeroDivisionError: division by zero",
      "ERROR: HTTP Error 429, trying again\nI give up",
      "KeyError: 'rate_limit'",
      "ValueError: 500 is not in list",
      "RuntimeError: 429 rows are missing",
      "urllib.error.HTTPError: HTTP Error 400: Bad Request",
      "",
    ],
  };
  for (const [kind, outputs] of Object.entries(kinds)) {
    for (const output of outputs) assert.equal(`${serverFailureIn(output)?.kind}`, kind, output);
  }
});

Deno.test("telemetry takes tokens, own fields and a transcript, which outlives a crash and is stored masked", async () => {
  using place = bench({}, EMPTY_TASK);
  const options = { grants: { env: ["LAB_KEY"] }, caller: { LAB_KEY: "plain words" } };
  const telemetry = {
    input_tokens: 3,
    output_tokens: 4,
    extra: { steps: 2, key: ["plain words"] },
    transcript: [{ n: 1 }],
  };
  const told = await place.shell(`echo '${JSON.stringify(telemetry)}' > "$REPROJUDGE_TELEMETRY_PATH"`, options);
  assert.deepEqual(told.telemetry.extra, { steps: 2, key: ["[masked]"] });
  assert.equal(Deno.readTextFileSync(`${told.folder}/transcript.jsonl`), '{"n":1}\n');
  assert.equal(summarize(loadResults(told.folder).records).total_tokens, 7);
  const crashed = await place.shell('echo "$LAB_KEY!" >> "$REPROJUDGE_TRANSCRIPT_PATH"; exit 1', options);
  assert.equal(new TextDecoder().decode(place.store.load(crashed.bundle.id).bytes("transcript.jsonl")), "[masked]!\n");
});

Deno.test("rescoring keeps both results, lets no crash pass, and refuses altered artifacts and other inputs", async () => {
  const task = { ...TASK, schema_version: 2, inputs: ["in.txt"], checks: numeric(0) };
  using place = bench({ "work/tasks/in.txt": "1" }, task);
  const answer = `echo '{"value": 1.05}' > "$REPROJUDGE_OUTPUT_DIR/answer.json"`;
  const { folder } = await place.shell(answer);
  await place.shell(`${answer}; exit 1`);
  const first = Deno.readTextFileSync(`${folder}/result.json`);
  const again = (checks) => {
    place.write("work/tasks/t.json", JSON.stringify({ ...task, checks }));
    const options = { store: place.store, caller: { PATH }, sandbox: SANDBOX };
    return rescore(place.path("work/runs"), loadRegistry(place.path("work/tasks")), options);
  };
  const statuses = (options) => summarize(loadResults(place.path("work/runs"), options).records).statuses;
  assert.deepEqual(await again(numeric(0.1)), { rescored: 2, changed: 1, current: 0, warnings: [], problems: [] });
  assert.deepEqual([statuses(), statuses({ original: true })], [{ agent_error: 1, passed: 1 }, {
    agent_error: 1,
    failed: 1,
  }]);
  assert.equal(Deno.readTextFileSync(`${folder}/result.json`), first);
  assert.equal((await again(numeric(0.1))).current, 2);
  assert.equal((await again([{ type: "script", command: ["false"] }])).changed, 1);
  Deno.writeTextFileSync(`${folder}/artifacts/answer.json`, '{"value": 1}');
  assert.match((await again(numeric(0))).problems.join(), /answer.json was changed/);
  place.write("work/tasks/in.txt", "2");
  assert.match((await again(numeric(0))).problems.join(), /inputs have changed/);
});

Deno.test("a result with only ReproJudge's fields can be rescored", async () => {
  const result = {
    task_id: "t",
    run_id: "0123456789ab",
    status: "failed",
    telemetry: { agent_name: "a", model: null },
  };
  using place = bench({
    "old/t/0123456789ab/result.json": JSON.stringify(result),
    "old/t/0123456789ab/artifacts/answer.json": '{"value": 1}',
  }, { ...TASK, checks: numeric(0) });
  const options = { store: place.store, caller: { PATH }, sandbox: SANDBOX };
  assert.deepEqual((await rescore(place.path("old"), loadRegistry(place.path("work/tasks")), options)).problems, []);
  assert.deepEqual(loadResults(place.path("old")).records.map(({ name, status }) => [name, status]), [["a", "passed"]]);
});
