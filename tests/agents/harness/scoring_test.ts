import assert from "node:assert/strict";
import { parseJson } from "../../../core/schema/json.ts";
import { scoreTask } from "../../../agents/harness/scoring.ts";
import { parseTask } from "../../../agents/harness/task.ts";
import { sha256Hex } from "../../../core/system/hash.ts";

function score(check: string, text: string | Uint8Array) {
  const task =
    `{"task_id": "t", "domain": "d", "paper": "p", "expected_artifacts": ["a"], "checks": [{"artifact": "a", ${check}}]}`;
  const content = typeof text === "string" ? new TextEncoder().encode(text) : text;
  return scoreTask(
    parseTask(parseJson(task)),
    () => ({ state: "present", content, size: content.length, sha256: sha256Hex(content) }),
  );
}
const equals = (path, expected) => `"type": "json_equals", "json_path": "${path}", "expected": ${expected}`;
const numeric = (fields) => `"type": "json_numeric", "json_path": "0", ${fields}`;

Deno.test("each scorer passes the right artifact and fails a near miss", () => {
  for (
    const [check, right, ...wrong] of [
      [
        equals("a.1", '{"x": 1, "y": [null]}'),
        '{"a": [0, {"y": [null], "x": 1.0}]}',
        '{"a": [0, {"x": 1, "y": []}]}',
        '{"a": [0]}',
      ],
      [equals("a", "1"), '\uFEFF{"a": 1e0}', '{"a": true}', '{"a": "1"}', '{"a": 1, "b": NaN}', ""],
      [equals("a", "null"), '{"a": null}', "{}", "null"],
      [equals("a", "9007199254740993"), '{"a": 9007199254740993}', '{"a": 9007199254740992}'],
      [equals("length", "0"), '{"length": 0}', "[]"],
      [numeric('"target": 1, "abs_tol": 0.5'), "[1.5]", "[1.5000001]", "[true]", '["1"]', "[1e999]"],
      [numeric('"target": 90, "rel_tol": 0.1'), "[100]", "[80.9]"],
      [numeric('"target": 0.3'), "[0.3]", "[0.30000000000000004]"],
      ['"type": "text_contains", "contains": "a\\nb"', "a\r\nb", "A\nb", new Uint8Array([97, 10, 98, 255])],
      ['"type": "text_regex", "pattern": "=\\\\d+$"', "seed=7\r\n", "seed=7x"],
      [`"type": "file_sha256", "sha256": "${sha256Hex("a\n")}"`, "a\n", "a\r\n"],
    ]
  ) {
    assert.deepEqual(score(check, right).failures, [], check);
    for (const text of wrong) {
      assert.deepEqual(score(check, text).failures, ["evaluator_check_mismatch"], `${check} ${text}`);
    }
  }
});

Deno.test("a runaway pattern, deep nesting and a long text fail their check with the cause", () => {
  const detail = (check, text) => score(check, text).checks[0].detail;
  assert.match(detail('"type": "text_regex", "pattern": "^(a+)+$"', `${"a".repeat(60)}b`), /took more than 1000 ms/);
  assert.match(detail(equals("0", "1"), "[".repeat(100_000) + "]".repeat(100_000)), /could not be checked/);
  assert.match(detail('"type": "text_contains", "contains": "a"', "a".repeat(2 ** 22 + 1)), /at most 4194304/);
  assert.ok(detail(equals("0", "1"), JSON.stringify(["a".repeat(100_000)])).length < 4096);
});

Deno.test("equal values are one answer, and a value that cannot be read is none", () => {
  const answers = (text) => score(equals("a", "0"), text).answers;
  assert.deepEqual(answers('{"a": {"x": 1, "y": 2}}'), answers('{"a": {"y": 2.0, "x": 1}, "note": 1}'));
  assert.notDeepEqual(answers('{"a": 1}'), answers('{"a": 2}'));
  assert.equal(answers("{}"), null);
});
