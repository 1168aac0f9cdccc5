import assert from "node:assert/strict";
import { explainFailure } from "../../../reports/harness/failure.ts";
import { ANSWER, bench, TASK } from "../../support/harness.ts";

Deno.test("the terminal is told which check failed, and never what it expected", async () => {
  for (
    const [check, hidden] of [
      [{ type: "json_equals", json_path: "value", expected: ANSWER }, ANSWER],
      [{ type: "json_numeric", json_path: "value", target: 7431 }, "7431"],
      [{ type: "text_contains", contains: ANSWER }, ANSWER],
      [{ type: "text_regex", pattern: ANSWER }, ANSWER],
      [{ type: "file_sha256", sha256: "7431".repeat(16) }, "74317431"],
    ]
  ) {
    using place = bench({}, { ...TASK, checks: [{ artifact: "answer.json", ...check }] });
    const { result } = await place.shell(`echo '{"value": 1}' > "$REPROJUDGE_OUTPUT_DIR/answer.json"`);
    const told = explainFailure(result, "");
    assert.match(told, new RegExp(`^  ${check.type}:answer.json: (observed=|no match)`));
    assert.deepEqual([result.checks[0].detail.includes(hidden), told.includes(hidden)], [true, false]);
  }
});
