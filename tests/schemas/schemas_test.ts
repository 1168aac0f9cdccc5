import assert from "node:assert/strict";
import { Ajv2020 } from "ajv/dist/2020.js";
import { loadRegistry } from "../../agents/harness/registry.ts";
import { runReferenceSuite } from "../../benchmarks/suites/reference/check.ts";
import { SCHEMA_FILES } from "../../schemas/write.ts";
import { finished, PROJECT, TIDEPOOL, workplace } from "../support/command-line.ts";
import { SANDBOX } from "../support/harness.ts";
import { scratch } from "../support/scratch.ts";
import { MALFORMED_TASKS } from "../support/tasks.ts";

const read = (path) => JSON.parse(Deno.readTextFileSync(path));
const schema = (name, version = 1) =>
  new Ajv2020({ strictTypes: false }).compile(read(`${PROJECT}/schemas/${name}-v${version}.schema.json`));
const assertValid = (validate, value) => assert.ok(validate(value), JSON.stringify(validate.errors));

Deno.test("the files in schemas/ are what `deno task schemas` writes", () => {
  for (const [name, generated] of Object.entries(SCHEMA_FILES)) {
    assert.deepEqual(read(`${PROJECT}/schemas/${name}`), JSON.parse(JSON.stringify(generated)), name);
  }
});

Deno.test("a plain check does not load the schema library", async () => {
  const spy = `addEventListener("unload", () => console.error(Object.keys(globalThis).join().includes("zod")));`;
  using user = workplace({ "spy.js": spy, "venue.yaml": "name: V" });
  const loads = async (...more) => {
    const words = ["--preload", "./spy.js", `${PROJECT}/cli/main.ts`, "check", TIDEPOOL, "--rules-only", ...more];
    return (await finished(user.start(Deno.execPath(), ["run", "-qA", ...words]))).stderr.trim().split("\n").at(-1);
  };
  assert.deepEqual([await loads(), await loads("--profile", "venue.yaml")], ["false", "true"]);
});

Deno.test("the task schema accepts every shipped task, and refuses what the parser refuses", () => {
  const task = schema("task");
  const newer = schema("task", 2);
  for (const { path, files } of loadRegistry(`${PROJECT}/benchmarks/suites`).tasks) {
    assertValid(files ? newer : task, read(path));
  }
  for (const [malformed, field] of MALFORMED_TASKS) assert.equal(task(malformed), false, field);
  assert.deepEqual([{ read: ["data"] }, { reed: [] }].map((grants) => schema("grants")(grants)), [true, false]);
});

Deno.test("the reference suite ends as it should, and its requests, telemetry and results fit their schemas", async () => {
  using folder = scratch();
  const [request, telemetry, result] = ["request", "agent-telemetry", "result"].map((name) => schema(name));
  const cases = await runReferenceSuite(folder.root, SANDBOX);
  assert.equal(cases.length, 15);
  for (const { result: { task_id, run_id }, expected, observed } of cases) {
    assert.equal(observed, expected, task_id);
    const file = (name) => read(folder.path("runs", task_id, run_id, name));
    assertValid(request, file("request.json"));
    assertValid(result, file("result.json"));
    assert.equal(result({ ...file("result.json"), passed: expected !== "passed" }), false);
    if (task_id !== "hang") assert.equal(telemetry(file("agent-telemetry.json")), task_id !== "bad-telemetry");
  }
});
