import assert from "node:assert/strict";
import { loadResults } from "../../../agents/harness/results.ts";
import { runTask } from "../../../agents/harness/run.ts";
import { isStale, standBy, standDown } from "../../../agents/harness/standby.ts";
import { runSuite } from "../../../agents/harness/suite.ts";
import { ANSWER, bench, EMPTY_TASK, sandboxTest } from "../../support/harness.ts";

const log = (run, name = "stdout") => Deno.readTextFileSync(`${run.folder}/${name}.log`);

sandboxTest("an agent that was held starts as any other does, and cannot read the checks either", async () => {
  using place = bench();
  const script =
    `cat tasks/t.json; readlink /proc/$$/fd/0; echo "$0|$1|$$"; env | grep -v '^REPROJUDGE_\\|^SHLVL\\|^_=' | sort; exit 7`;
  const { agent, tasks: [file] } = await place.prepare(["sh", "-c", script, "a b", "$HOME"]);
  const plain = await runTask(file, agent, place.store);
  const standby = standBy(file.task, agent);
  const held = await runTask(file, agent, place.store, { standby });
  assert.equal(held.folder, standby.folder);
  assert.match(log(held), /^\/dev\/null\na b\|\$HOME\|2\n/);
  assert.ok(!log(held).includes(ANSWER));
  assert.deepEqual([log(held), log(held, "stderr"), held.result.exit_code], [log(plain), log(plain, "stderr"), 7]);
});

sandboxTest("a held agent that is stood down never starts, and leaves no run", async () => {
  using place = bench({ "marks/.keep": "" }, EMPTY_TASK);
  const marks = place.path("marks");
  const { agent, tasks: [{ task }] } = await place.prepare(["touch", `${marks}/ran`], { grants: { write: [marks] } });
  const standby = standBy(task, agent);
  assert.equal(isStale({ ...standby, since: standby.since - 1000 }), true);
  await standDown(standby);
  assert.deepEqual([...Deno.readDirSync(marks)].map(({ name }) => name), [".keep"]);
  assert.deepEqual(loadResults(place.path("work/runs")), { records: [], problems: [], unfinished: 0 });
});

sandboxTest("no agent is held without a sandbox, or with a variable that a shell would drop", async () => {
  using place = bench({}, EMPTY_TASK);
  for (const options of [{ sandbox: "off" }, { caller: { "lab.setting": "1" }, grants: { env: ["*"] } }]) {
    const { agent, tasks } = await place.prepare(["true"], options);
    assert.equal(standBy(tasks[0].task, agent), undefined);
  }
});

sandboxTest("with one job agents never overlap, also across a slow run or an interruption", async () => {
  using place = bench({ "marks/turns": "" }, EMPTY_TASK);
  const turns = place.path("marks/turns");
  const script = `echo in >> ${turns}; [ $(wc -l < ${turns}) = 5 ] && sleep 0.6; sleep 0.02; echo out >> ${turns}`;
  const { agent, tasks } = await place.prepare(["sh", "-c", script], { grants: { write: [turns] } });
  const controller = new AbortController();
  let finished = 0;
  const onRun = () => ++finished === 6 && controller.abort();
  await runSuite(tasks, agent, place.store, { runs: 10, jobs: 1, resume: false, signal: controller.signal, onRun });
  assert.equal(Deno.readTextFileSync(turns), "in\nout\n".repeat(6));
  const { records, unfinished } = loadResults(place.path("work/runs"));
  assert.deepEqual([records.filter(({ passed }) => passed).length, unfinished], [6, 0]);
});
