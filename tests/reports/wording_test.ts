import assert from "node:assert/strict";
import * as words from "../../reports/wording.ts";
import { finding, HASH, sampleCheck } from "../support/sample-check.ts";

Deno.test("counts and durations read as a person would say them", () => {
  assert.deepEqual([1, 999, 1234567].map((count) => words.plural(count, "file")), [
    "1 file",
    "999 files",
    "1,234,567 files",
  ]);
  assert.deepEqual([0, 9.96, 89, 600, 7260].map(words.duration), ["0.1 s", "10 s", "89 s", "10 min", "2 h 1 min"]);
  assert.equal(words.oneLine("Add:  \r\n\n  a  b"), "Add: a  b");
});

Deno.test("a source is pinned by its revision, else by its one file, else by its day", () => {
  const source = { status: "retrieved", address: "A", revision: null, retrieved_at: "2026-01-02T03:04" };
  const file = { sha256: HASH };
  const lines = [{ revision: "c".repeat(40) }, { revision: "v2" }, { files: [file] }, { files: [file, file] }, {
    status: "failed",
  }];
  assert.deepEqual(lines.map((fields) => words.sourceLine({ ...source, ...fields })), [
    "A at cccccccccccc",
    "A at v2",
    "A at sha256:abababababab",
    "A at 2026-01-02",
    "A, which could not be retrieved",
  ]);
});

Deno.test("a package's line names each trait, and a score leaves out what does not apply", () => {
  const { report } = sampleCheck([finding("container", { lean: "not-applicable" })]);
  const study = { ...report.study, trains_model: true, prompts_language_model: true, is_qualitative: true };
  assert.equal(
    words.packageLine({ ...report, study }),
    "24 files, Python, ships data, trains a model, prompts a language model, qualitative.",
  );
  assert.equal(words.scoreLine(report), "None of these criteria applies.");
});

Deno.test("what changed since the last check is told apart from which files did", () => {
  const one = [{ criterion: "licence" }];
  const since = (fields) => words.sinceLine({ same_files: false, fixed: [], broken: [], changed: [], ...fields });
  assert.deepEqual([{}, { same_files: true, changed: one }, { broken: one, changed: one }].map(since), [
    "Since your last check: nothing fixed, nothing new.",
    "Since your last check: the same files, but 1 verdict changed.",
    "Since your last check: 1 new problem (licence), 1 verdict changed for other reasons.",
  ]);
});
