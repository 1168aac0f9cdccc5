import assert from "node:assert/strict";
import * as fc from "fast-check";
import { formatJson, parseJson } from "../../../core/schema/json.ts";
import { loadRegistry } from "../../../agents/harness/registry.ts";
import { sourceTreeFingerprint } from "../../../agents/harness/source-tree.ts";
import { loadTask, parseTask } from "../../../agents/harness/task.ts";
import { sha256Hex } from "../../../core/system/hash.ts";
import { python, TASK } from "../../support/harness.ts";
import { scratch } from "../../support/scratch.ts";
import { MALFORMED_TASKS } from "../../support/tasks.ts";

const parse = (task) => parseTask(parseJson(typeof task === "string" ? task : JSON.stringify(task)));

Deno.test("a malformed task names its field", () => {
  const withMetadata = (json) => JSON.stringify({ ...TASK, metadata: { a: 0 } }).replace('"a":0', `"a":${json}`);
  for (
    const [task, field] of [
      ...MALFORMED_TASKS,
      [{ ...TASK, expected_artifacts: [] }, "checks[0].artifact"],
      [{ ...TASK, checks: [{ type: "text_regex", artifact: "answer.json", pattern: "(" }] }, "checks[0].pattern"],
      [{ ...TASK, checks: [{ ...TASK.checks[0], expected: "a".repeat(65_536) }] }, "checks[0].expected"],
      ...["1e999", '"\\ud800"', "[".repeat(300) + "]".repeat(300)].map((json) => [withMetadata(json), "metadata"]),
    ]
  ) {
    assert.throws(
      () => parse(task),
      (error) => error.name === "InputError" && error.message.includes(`${field} `),
      field,
    );
  }
});

Deno.test("any JSON in any field is a task or an input error", async () => {
  const fields = fc.constantFrom(...Object.keys(parse(TASK)), "__proto__");
  await fc.assert(
    fc.property(fields, fc.jsonValue(), fc.boolean(), (field, value, inCheck) => {
      try {
        parse(
          inCheck ? { ...TASK, checks: [{ ...TASK.checks[0], expected: value }, value] } : { ...TASK, [field]: value },
        );
      } catch (error) {
        assert.equal(error.name, "InputError");
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("the fingerprint is over the task with its defaults, however the file was saved", () => {
  const text =
    '{"task_id": "a", "domain": " é ", "paper": "p", "expected_artifacts": ["x\\\\y"], "metadata": {"n": 1, "f": 1.0}}';
  const canonical =
    '{"checks":[],"domain":"é","expected_artifacts":["x/y"],"instructions":"","metadata":{"f":1.0,"n":1},' +
    '"paper":"p","schema_version":1,"tags":[],"task_id":"a","timeout_seconds":300.0,"title":""}';
  using folder = scratch({
    plain: text,
    windows: `\uFEFF${text.replaceAll(", ", ",\r\n")}`,
    utf16: new Uint8Array(Uint16Array.from([...`\uFEFF${text}`], (character) => character.charCodeAt(0)).buffer),
  });
  for (const name of ["plain", "windows", "utf16"]) {
    assert.equal(loadTask(folder.path(name)).sha256, sha256Hex(canonical));
  }
});

Deno.test("canonical JSON is Python's", async () => {
  const floats = await fc.sample(fc.double({ noNaN: true, noDefaultInfinity: true }), { seed: 1, numRuns: 300 });
  const texts = [
    ...await fc.sample(fc.json({ stringUnit: "binary" }), { seed: 1, numRuns: 300 }),
    ...floats.map((float) => float.toExponential()),
    '[1e15, 1e16, 0.0001, 0.00001, -0.0, -0, 12345678901234567890123, {"😀": 1, "\uFFFF": 2, "10": 3, "9": 4, "__proto__": 5}]',
  ];
  const script = `import json, sys
print(json.dumps([json.dumps(json.loads(text), sort_keys=True, separators=(",", ":"), ensure_ascii=False)
                  for text in json.loads(sys.stdin.buffer.read())]))`;
  assert.deepEqual(texts.map((text) => formatJson(parseJson(text))), await python(script, texts));
});

Deno.test("a registry keeps its good tasks, in the order of their ids, and lists the others", () => {
  const task = (task_id) => JSON.stringify({ ...TASK, task_id });
  using folder = scratch({
    "1.json": task("b"),
    "deep/2.JSON": task("a"),
    "twin.json": task("b"),
    "broken.json": "{",
    "huge.json": " ".repeat(2 ** 20 + 1),
    "._1.json": "\0",
    "runs/b/0123456789ab/request.json": "{}",
    "runs/b/0123456789ab/artifacts/answer.json": "{}",
  });
  Deno.symlinkSync("1.json", folder.path("link.json"));
  const { tasks, problems } = loadRegistry(folder.root);
  assert.deepEqual(tasks.map(({ task }) => task.task_id), ["a", "b"]);
  assert.match(
    problems.join("\n"),
    /^.*broken.*not valid JSON.*Write plain JSON.*\n.*huge.*limit.*\n.*link.*symbolic link.*\n.*twin.*already that of.*$/,
  );
});

Deno.test("what is no folder of tasks is refused with the next step", () => {
  using folder = scratch({ "notes/a.txt": "" });
  const causes = { "gone": /not exist\. Name a folder/, "notes/a.txt": /use `run`/, "notes": /`reprojury init`/ };
  for (const [name, message] of Object.entries(causes)) {
    assert.throws(() => loadRegistry(folder.path(name)), { name: "InputError", message });
  }
});

Deno.test("a tree's fingerprint covers paths, modes and bytes, and not generated files", () => {
  using folder = scratch({ "a/b": "xy", ".git/HEAD": "", "build/x": "", "a/__pycache__/x": "", "a/.DS_Store": "" });
  const expected = (mode) => sha256Hex(`\0\0\0\x03a/b${mode}\0\0\0\0\0\0\0\x02xy`);
  assert.equal(sourceTreeFingerprint(folder.root), expected("100644"));
  Deno.chmodSync(folder.path("a/b"), 0o755);
  assert.equal(sourceTreeFingerprint(folder.root), expected("100755"));
  folder.write("a/build/x", "");
  assert.notEqual(sourceTreeFingerprint(folder.root), expected("100755"));
  Deno.symlinkSync("b", folder.path("a/link"));
  assert.throws(() => sourceTreeFingerprint(folder.root), /link is a symbolic link/);
});
