import assert from "node:assert/strict";
import { inputLeaks } from "../../../agents/harness/input-leaks.ts";
import { loadRegistry, selectTasks } from "../../../agents/harness/registry.ts";
import { runTask } from "../../../agents/harness/run.ts";
import { loadTask } from "../../../agents/harness/task.ts";
import { ANSWER, bench, sandboxTest, TASK } from "../../support/harness.ts";

const script = (...command) => ({ type: "script", command });
const V2 = { ...TASK, schema_version: 2, inputs: ["data/"], checks: [script("sh", "check.sh")] };
const FILES = {
  "work/tasks/data/a.json": "[1]",
  "work/tasks/data/.git/config": "",
  "work/tasks/expected.txt": ANSWER,
  "work/tasks/check.sh": 'cmp expected.txt "$REPROJUDGE_OUTPUT_DIR/answer.json"',
};
const answering = (text) => `printf %s ${text} > "$REPROJUDGE_OUTPUT_DIR/answer.json"`;

sandboxTest("each run starts in a fresh copy of the inputs, and sees nothing else of the task's folder", async () => {
  const agent = `find . -type f; cat data/a.json; echo 2 > data/a.json; cat "$1"
    grep -r . "$REPROJUDGE_AGENT_DIR/tasks"; ${answering("x")}`;
  using place = bench({ ...FILES, "work/agent.sh": agent, "work/prompt.txt": "hello" }, V2);
  for (const grants of [{}, { read: [place.path("work/tasks")] }]) {
    const { status, stdout, folder, score } = await place.run(["sh", "agent.sh", "prompt.txt"], { grants });
    assert.deepEqual([status, score], ["failed", 0]);
    assert.match(stdout, grants.read ? /^\.\/data\/a.json\n\[1\]hello/ : /^\.\/data\/a.json\n\[1\]hello$/);
    assert.doesNotMatch(stdout, /cmp|hidden-answer|task_id/);
    assert.throws(() => Deno.statSync(`${folder}/work`));
  }
});

sandboxTest("an agent that lies beside its task still starts, and cannot read the answers", async () => {
  using place = bench({ ...FILES, "work/tasks/agent.sh": 'ls "$REPROJUDGE_AGENT_DIR"' }, V2);
  assert.equal((await place.run(["sh", "agent.sh"], { folder: place.path("work/tasks") })).stdout, "agent.sh\n");
});

sandboxTest("the answers beside a task that is not being run are hidden too", async () => {
  using place = bench({ ...FILES, "work/more/u.json": JSON.stringify(V2), "work/more/expected.txt": ANSWER }, V2);
  const { status, stdout } = await place.shell('cat "$REPROJUDGE_AGENT_DIR/more/expected.txt"');
  assert.deepEqual([status, stdout], ["agent_error", ""]);
});

sandboxTest("an agent that takes the working folder for its own or its output folder is told so", async () => {
  using place = bench({ ...FILES, "work/prompt.txt": "" }, V2);
  const hintFor = async (script) => {
    const { agent, tasks } = await place.prepare(["sh", "-c", script]);
    return (await runTask(tasks[0], agent, place.store)).hint;
  };
  assert.match(await hintFor("touch answer.json"), /Write it to \$REPROJUDGE_OUTPUT_DIR/);
  assert.match(await hintFor("cat prompt.txt"), /\$REPROJUDGE_AGENT_DIR\/prompt.txt/);
});

sandboxTest("a script passes by exit 0, is confined, and is not fooled by a link to its answers", async () => {
  const confined = script("sh", "-c", '! touch x && ! touch "$REPROJUDGE_OUTPUT_DIR/x" && ! cat ../notes.txt');
  const task = { ...V2, expected_artifacts: [], checks: [{ ...V2.checks[0], weight: 3 }, confined] };
  using place = bench({ ...FILES, "work/notes.txt": "" }, task);
  const outcome = async (agent) => {
    const { status, score, failure_taxonomy } = await place.shell(agent);
    return [status, score, ...failure_taxonomy];
  };
  assert.deepEqual(await outcome(answering(ANSWER)), ["passed", 1]);
  assert.deepEqual(await outcome(answering("no")), ["failed", 0.25, "evaluator_check_mismatch"]);
  assert.deepEqual(await outcome(`${answering(ANSWER)}; exit 1`), ["agent_error", 0, "agent_nonzero_exit"]);
  const link = `ln -s ${place.path("work/tasks/expected.txt")} "$REPROJUDGE_OUTPUT_DIR/answer.json"`;
  assert.deepEqual(await outcome(link), ["failed", 0, "artifact_path_violation"]);
});

sandboxTest("a script that cannot start is an error, unless the answer is wrong anyway", async () => {
  for (const check of [script("no-such-program"), script("sh", "-c", "no-such-program")]) {
    using place = bench(FILES, { ...V2, checks: [check] });
    const { status, error } = await place.shell(answering("x"));
    assert.equal(status, "infrastructure_error");
    assert.match(error, /could not start: .*no-such-program/);
    assert.equal((await place.shell(":")).status, "failed");
  }
});

Deno.test("a fingerprint covers the inputs, the script and the files that it names, and no others", () => {
  using place = bench(FILES, V2);
  const fingerprint = () => loadTask(place.path("work/tasks/t.json")).sha256;
  const changes = (name) => {
    const before = fingerprint();
    place.write(`work/tasks/${name}`, `${FILES[`work/tasks/${name}`]} `);
    return fingerprint() !== before;
  };
  for (const name of ["data/a.json", "data/new", "check.sh", "expected.txt"]) assert.ok(changes(name), name);
  for (const name of ["notes.txt", "data/.git/config", "data/.DS_Store"]) assert.ok(!changes(name), name);
});

Deno.test("inputs that are missing, lead out or hold the checks are refused", async () => {
  using place = bench({ ...FILES, "work/tasks/more/copy.txt": JSON.stringify(V2), "work/tasks/links/x": "" });
  Deno.symlinkSync("../expected.txt", place.path("work/tasks/links/up"));
  Deno.symlinkSync(place.path("home"), place.path("work/tasks/home"));
  const load = (fields) => {
    place.write("work/tasks/t.json", JSON.stringify({ ...V2, ...fields }));
    return loadRegistry(place.path("work/tasks"));
  };
  const refusals = {
    "../x": /plain path/,
    "/etc": /plain path/,
    ".": /plain path/,
    none: /does not exist/,
    "t.json": /must not read/,
    "check.sh": /must not read/,
    links: /leads out/,
    home: /leads out/,
    "home/.profile": /behind a link/,
  };
  for (const [input, message] of Object.entries(refusals)) {
    const { problems } = load({ inputs: [input] });
    assert.equal(problems.length, 1, input);
    assert.match(problems[0], message);
  }
  assert.match(load({ checks: [script("python3", "chek.py")] }).problems[0], /chek.py is not in the task's folder/);
  assert.match(load({ schema_version: 1 }).problems.join(), /inputs needs "schema_version": 2/);
  const registry = load({ inputs: ["more"] });
  assert.match([...(await inputLeaks(registry.tasks, registry)).values()].join(), /more\/copy.txt holds a task/);
});

Deno.test("tasks are selected by tag and id, and a name that fits none is an error", () => {
  const tasks = Object.entries({ a1: ["r"], a2: ["python"], b: ["r", "hard"] })
    .map(([task_id, tags]) => ({ task: { task_id, tags } }));
  const select = (tags, ids) => selectTasks(tasks, tags, ids).map(({ task }) => task.task_id).join();
  assert.deepEqual([select(["r"], []), select([], ["a*"]), select(["r"], ["a*"])], ["a1,b", "a1,a2", "a1"]);
  assert.throws(() => select(["R"], []), /The tags are: hard, python, r/);
  assert.throws(() => select([], ["c"]), /No task has the id "c"/);
});
