import assert from "node:assert/strict";
import { finished, workplace } from "../../support/command-line.ts";
import { ANSWER, EMPTY_TASK, sandboxTest, TASK } from "../../support/harness.ts";
import { isRunning, sleeper } from "../../support/sleeper.ts";

const task = (task_id, base = EMPTY_TASK) => JSON.stringify({ ...base, task_id });
const words = (line: string) => line.split(" ");

Deno.test("a new user runs init, both starter agents, summarize, leaderboard and verify", async () => {
  using place = workplace();
  assert.equal((await place.run("init", ".")).code, 0);
  for (const agent of ["python3 agent.py", "deno run agent.ts"]) {
    const run = await place.run(...words(`run tasks/hello-reprojudge.json --output runs -- ${agent}`));
    assert.equal(run.code, 0, run.stderr);
    assert.match(
      run.stdout,
      /^hello-reprojudge: passed -> .*runs\/hello-reprojudge\/[0-9a-f]{12}\n\{\n {2}"total": 1,/,
    );
  }
  const [summary, board, page, verified, again] = await Promise.all([
    place.run("summarize", "runs"),
    place.json("leaderboard", "runs"),
    place.run(...words("leaderboard runs --format html --output board.html")),
    place.run("evidence", "verify", "last"),
    place.run("init", "."),
  ]);
  assert.match(summary.stdout, /- Runs: 2\n- Passed: 2\n- Failed: 0\n- Pass rate: 100.0%/);
  assert.deepEqual(board.map(({ agent, passed }) => [agent, passed]), [["starter-deno", 1], ["starter-python", 1]]);
  assert.deepEqual([page.code, verified.code, again.code], [0, 0, 2]);
  assert.match(Deno.readTextFileSync(place.path("board.html")), /starter-deno/);
  assert.match(again.stderr, /not empty/);
});

Deno.test("validate, registry and fingerprint agree, and doctor tries a task", async () => {
  using place = workplace({ "tasks/a.json": task("a") });
  const lines = [
    "validate tasks/a.json",
    "registry tasks",
    "fingerprint tasks/a.json",
    "fingerprint tasks --source-tree",
    "doctor --strict",
  ];
  const [valid, registry, fingerprint, tree, doctor] =
    (await Promise.all(lines.map((line) => place.run(...words(line))))).map(({ stdout }) => stdout);
  const sha256 = fingerprint.trim();
  assert.deepEqual(JSON.parse(valid), {
    valid: true,
    schema_version: 1,
    task_id: "a",
    domain: "test",
    task_sha256: sha256,
  });
  assert.deepEqual(JSON.parse(registry), { valid: true, count: 1, tasks: [{ task_id: "a", sha256 }] });
  assert.match(tree, /^[0-9a-f]{64}\n$/);
  assert.deepEqual([JSON.parse(doctor).ok, JSON.parse(doctor).checks.child_process_boundary], [true, true]);
  const bare = await finished(
    place.spawn(words("doctor --require-docker --require-sandbox"), { env: { PATH: place.root } }),
  );
  assert.deepEqual([bare.code, JSON.parse(bare.stdout).checks], [1, {
    cwd_writable: true,
    bubblewrap: false,
    docker_cli: false,
  }]);
});

Deno.test("a malformed task exits 2 and names its field, and a suite keeps its other results", async () => {
  using place = workplace({
    "tasks/a.json": task("a"),
    "tasks/b.json": task("b", { ...TASK, timeout_seconds: -1 }),
    "tasks/c.json": task("c"),
  });
  const lines = ["validate tasks/b.json", "run tasks/b.json -- true", "registry tasks", "suite tasks -- true"];
  for (const { code, stderr } of await Promise.all(lines.map((line) => place.run(...words(line))))) {
    assert.equal(code, 2);
    assert.match(stderr, /b\.json: timeout_seconds must be/);
  }
  place.write(".reprojudge/runs/d/0123456789ab/result.json", '{"task_id": "d", "status": "failed", "passed": true}');
  const { code, stdout, stderr } = await place.run(...words("summarize .reprojudge/runs --format json"));
  assert.deepEqual([code, JSON.parse(stdout).tasks.map(({ task_id }) => task_id)], [2, ["a", "c"]]);
  assert.match(stderr, /result\.json: passed must be false/);
});

Deno.test("a failed run exits 1 and says why, unless --vote is given and the majority is right", async () => {
  const agent =
    `[ -e turn/taken ] && v=${ANSWER}; touch turn/taken; echo "{\\"value\\": \\"$v\\"}" > "$REPROJUDGE_OUTPUT_DIR/answer.json"`;
  using place = workplace({
    "a.json": task("a", TASK),
    "agent.sh": agent,
    "turn/.keep": "",
    "grants.json": '{"write": ["turn"]}',
  });
  const plain = await place.run(...words("run a.json --runs 3 --grants grants.json -- sh agent.sh"));
  assert.equal(plain.code, 1);
  assert.match(plain.stderr, /json_equals:answer.json: observed=""/);
  const voted = await place.run(...words("run a.json --runs 3 --resume --vote --allow-write turn -- sh agent.sh"));
  const { total, flaky_tasks, vote } = JSON.parse(voted.stdout);
  assert.deepEqual([voted.code, total, flaky_tasks, vote.passed], [0, 3, ["a"], 1]);
});

sandboxTest("a denial names the flag to add", async () => {
  using place = workplace({ "work/a.json": task("a"), "data.csv": "" });
  const { code, stderr } = await place.run(...words("run work/a.json --cwd work -- cat ../data.csv"));
  assert.equal(code, 1);
  assert.ok(stderr.includes(`add --allow-read ${place.path("data.csv")}`), stderr);
});

for (const [flag, test] of [["--require-sandbox", sandboxTest], ["--no-sandbox", Deno.test]]) {
  test(`${flag}: Ctrl-C ends the agent's whole tree, and the suite resumes`, async () => {
    using place = workplace({ "tasks/a.json": task("a"), "tasks/b.json": task("b"), "stall": "" });
    const { script, marker, started } = sleeper();
    const command = [
      ...words(`suite tasks --resume ${flag} -- sh -c`),
      `if [ $REPROJUDGE_TASK_ID = b -a -e stall ]; then ${script}; fi`,
    ];
    const child = place.spawn(command);
    await started();
    child.kill("SIGINT");
    const interrupted = await finished(child);
    assert.deepEqual([interrupted.code, await isRunning(marker)], [130, false]);
    Deno.removeSync(place.path("stall"));
    const resumed = await place.run(...command);
    assert.match(resumed.stdout, /^b: passed -> .*\n\{\n {2}"total": 2,\n {2}"passed": 2,/);
  });
}

sandboxTest("killing reprojury outright ends a confined agent too", async () => {
  using place = workplace({ "a.json": task("a") });
  const { script, marker, started } = sleeper();
  const child = place.spawn([...words("run a.json -- sh -c"), script]);
  await started();
  child.kill("SIGKILL");
  await finished(child);
  for (let attempt = 0; await isRunning(marker); attempt++) assert.ok(attempt < 200, "the agent lives on");
});

Deno.test("a grant flag without a value does not swallow the --", async () => {
  using place = workplace({ "a.json": task("a") });
  const [whole, read] = await Promise.all([
    place.run(...words("run a.json --allow-env --allow-net -- sh -c true")),
    place.run(...words("run a.json --allow-read -- true")),
  ]);
  const { grants, command } = JSON.parse(Deno.readTextFileSync(`${/-> (.*)/.exec(whole.stdout)[1]}/result.json`));
  assert.deepEqual([grants.net, grants.env, command], [["*"], ["*"], ["sh", "-c", "true"]]);
  assert.equal(read.code, 2);
  assert.match(read.stderr, /--allow-read.*Name what is granted/);
});

Deno.test("a crash shows its error without a granted value, and a quoted command is explained", async () => {
  using place = workplace({
    "a.json": task("a"),
    "crash.ts": `throw new Error("bad key " + Deno.env.get("LAB_KEY"));`,
  });
  const env = { LAB_KEY: "plain words" };
  const [crash, quoted] = await Promise.all([
    finished(place.spawn(words("run a.json --allow-env LAB_KEY -- deno run crash.ts"), { env })),
    place.run("run", "a.json", "--", "python3 agent.py"),
  ]);
  assert.match(crash.stderr, /^ {2}> error: Uncaught.*bad key \[masked\]$/m);
  assert.match(quoted.stderr, /without quotes/);
});
