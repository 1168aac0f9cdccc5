import assert from "node:assert/strict";
import * as fc from "fast-check";
import { loadResults } from "../../../agents/harness/results.ts";
import { summarize } from "../../../core/model/harness/summary.ts";
import { testProperty } from "../../support/property.ts";
import { scratch } from "../../support/scratch.ts";

const RESULT = {
  result_schema_version: 1,
  run_id: "0123456789ab",
  task_id: "t",
  task_sha256: "a",
  status: "passed",
  passed: true,
  command: ["agent"],
  duration_seconds: 2,
  failure_taxonomy: [],
  artifacts: [{ sha256: "b" }],
  answers: ["yes", { value: 1.5, abs_tol: 0, rel_tol: 0.1 }],
  telemetry: { agent_name: "ada", model: null, token_usage: 7, model_cost_usd: 0.5 },
  sandbox: { gaps: [] },
};

Deno.test("a copied run counts once, an unfinished one apart, and a faulty one is named", () => {
  const text = (fields) => JSON.stringify({ ...RESULT, ...fields });
  using folder = scratch({
    "a/result.json": text({}),
    "copy/result.json": text({}),
    "b/request.json": "{}",
    "b/artifacts/result.json": text({ run_id: "forged" }),
    "c/result.json": text({ passed: false }),
    "d/result.json": text({ result_schema_version: 2 }),
  });
  const { records, problems, unfinished } = loadResults(folder.root);
  assert.deepEqual(records.map(({ name, tokens, answers, confined }) => [name, tokens, answers, confined]), [
    ["ada", 7, RESULT.answers, true],
  ]);
  assert.equal(unfinished, 1);
  assert.match(problems.join("\n"), /^.*passed must be true when status is passed.*\n.*version must be 1, not 2\.$/);
  assert.throws(() => loadResults(folder.path("gone")), { name: "InputError", message: /--output/ });
});

testProperty("any JSON in any field of a result or its telemetry is summed up, or named as a problem", [
  fc.constantFrom(...Object.keys(RESULT), ...Object.keys(RESULT.telemetry), "interventions"),
  fc.jsonValue({ maxDepth: 2 }),
], (field, value) => {
  const result = structuredClone(RESULT);
  (field in result ? result : result.telemetry)[field] = value;
  using folder = scratch({ "result.json": JSON.stringify(result) });
  const { records, problems } = loadResults(folder.root);
  assert.equal(summarize(records, { vote: true }).total + problems.length, 1);
  for (const problem of problems) assert.match(problem, /result\.json: .* (?:must be|is not a known field)/);
});
