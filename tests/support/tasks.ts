import { TASK } from "./harness.ts";

const checked = (check: object) => ({ checks: [{ artifact: "answer.json", ...check }] });

/** Changes that make `TASK` malformed in a way that its JSON Schema can tell too, each with the field to be named. */
export const MALFORMED_TASKS: [task: object, field: string][] = [
  [{ schema_version: "1" }, "schema_version"],
  [{ schema_version: 3 }, "schema_version"],
  [{ task_id: undefined }, "task_id"],
  [{ task_id: "../up" }, "task_id"],
  [{ task_id: "a".repeat(201) }, "task_id"],
  [{ domain: " " }, "domain"],
  [{ paper: 5 }, "paper"],
  [{ title: "a\0" }, "title"],
  [{ instructions: "a".repeat(20_001) }, "instructions"],
  [{ tags: ["a", ""] }, "tags[1]"],
  [{ tags: Array(65).fill("a") }, "tags"],
  [{ timeout_seconds: 0 }, "timeout_seconds"],
  [{ timeout_seconds: 86_401 }, "timeout_seconds"],
  [{ timeout_seconds: "30" }, "timeout_seconds"],
  [{ metadata: [] }, "metadata"],
  [{ metadata: { "": 1 } }, "metadata"],
  [{ check: [] }, "check"],
  [{ expected_artifacts: undefined }, "expected_artifacts"],
  ...["../a", "/a", "a/", "a//b", "./a", "a\\..\\b", "C:a", "~a", " a", "", "answer.json"]
    .map((path) => [{ expected_artifacts: ["answer.json", path] }, "expected_artifacts[1]"]),
  [{ checks: null }, "checks"],
  [{ checks: ["a"] }, "checks[0]"],
  [checked({ type: "json_close" }), "checks[0].type"],
  [checked({ type: "artifact_exists", contains: "a" }), "checks[0].contains"],
  [checked({ type: "json_equals", json_path: "a" }), "checks[0].expected"],
  [checked({ type: "json_equals", expected: 1 }), "checks[0].json_path"],
  [checked({ type: "json_numeric", json_path: "a", target: true }), "checks[0].target"],
  [checked({ type: "json_numeric", json_path: "a", target: 1, abs_tol: -1 }), "checks[0].abs_tol"],
  [checked({ type: "text_contains", contains: "" }), "checks[0].contains"],
  [checked({ type: "file_sha256", sha256: "A".repeat(64) }), "checks[0].sha256"],
].map(([change, field]) => [JSON.parse(JSON.stringify({ ...TASK, ...change })), field]);
