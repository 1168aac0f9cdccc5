import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { openStore } from "../../core/store/store.ts";
import { chair } from "../support/batch.ts";
import { readme } from "../support/environments.ts";
import { testWith } from "../support/required.ts";
import { holders, under } from "../support/rounds.ts";
import { running } from "../support/running.ts";
import { valkey } from "../support/valkey.ts";

const study = (id, script) =>
  under(`subs/${id}`, { ...readme("bash run.sh"), "run.sh": script, "table.csv": "mean\n1\n" });
const WRITES = (value) => `printf 'mean\\n${value}\\n' > table.csv\n`;
const FLAGS = ["subs", "-o", "out", "--rules-only", "--only", "steps-run,expected-outputs", "--reproduce"];
const runsOf = ({ rows }) => rows.map(({ check }) => check.reproduction.run_id);

Deno.test("batch --reproduce needs a yes, shows each outcome, runs only what changed, and purges", async () => {
  using user = chair({ ...study("a", WRITES(1)), ...study("b", `${WRITES(2)}echo QUOKKA\n`) });
  await assert.rejects(user.batch(...FLAGS), /exited 2.*The code of 2 submissions will run.*Give --yes/s);
  assert.equal(existsSync(user.path("out")), false);

  const first = runsOf(await user.batch(...FLAGS, "--yes"));
  const [a, b] = user.table("out");
  assert.deepEqual([a.reproduction_outcome, b.reproduction_outcome], ["reproduced", "differs"]);
  assert.match(b.message, /table\.csv came out differently/);
  assert.doesNotMatch(a.message + b.message, /Nothing was run/);
  assert.match(Deno.readTextFileSync(user.path("out/committee.html")), />differs<.*href="reports\/b\.run\.html"/);
  assert.match(Deno.readTextFileSync(user.path("out/reports/b.run.html")), /QUOKKA/);
  assert.match((await user.run("evidence", "show", first[0], "--format", "codecheck")).stdout, /file: table\.csv/);

  user.write("subs/a/run.sh", "exit 3\n");
  const second = await user.batch(...FLAGS, "--yes");
  assert.deepEqual([second.rows[0].check.reproduction.outcome, runsOf(second)[1]], ["stopped", first[1]]);
  await user.batch("-o", "out", "--purge");
  assert.deepEqual(holders(user.root, "QUOKKA"), ["run.sh"]);
});

testWith("valkey-server", "only a worker that was given leave runs code, within its own bounds", async (program) => {
  await using queue = await valkey(program);
  using user = chair(study("a", WRITES(1)));
  const worker = (name, ...flags) =>
    running(user.spawn(["worker", "--queue", queue.url, "--store", `${name}.db`, ...flags]));
  await using plain = worker("plain");
  await using batch = running(
    user.spawn(["batch", ...FLAGS, "--yes", "--queue", queue.url, "--step-timeout", "900", "--max-memory", "1GB"]),
  );
  await batch.says(/No worker that may run code[^]*Run 0 of 1/);
  await using willing = worker("willing", "--reproduce", "--step-timeout", "800");
  assert.equal(await batch.ended(), 0, batch.printed.stderr);
  assert.deepEqual([plain, willing].map(({ printed }) => printed.stderr.match(/Started/g).length), [1, 1]);
  using store = openStore(user.store);
  const { outcome, sandbox } = store.load(user.report("out", "a").reproduction.run_id).json("reproduction.json");
  assert.deepEqual([outcome, sandbox.timeout_seconds, sandbox.max_memory_bytes], ["reproduced", 800, 1e9]);
  assert.deepEqual(await queue.redis.keys("reprojury:*"), []);
});
