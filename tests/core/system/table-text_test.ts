import * as fc from "fast-check";
import assert from "node:assert/strict";
import { InputError } from "../../../core/system/errors.ts";
import { DELIMITERS, parseRecords, readBytes } from "../../../core/system/table-text.ts";
import { soupOf, testProperty } from "../../support/property.ts";
import { scratch } from "../../support/scratch.ts";

const cellsOf = (text, delimiter) => parseRecords("list.csv", text, delimiter).map(({ record }) => record);

Deno.test("quotation marks enclose a spreadsheet's cells, and are characters where a person typed them", () => {
  assert.deepEqual(cellsOf('"a,\nb",c\nd', ","), [["a,\nb", "c"], ["d"]]);
  assert.deepEqual(cellsOf('a "b",c', ","), [['a "b"', "c"]]);
  assert.deepEqual(cellsOf('"a\tb', "\t"), [['"a', "b"]]);
});

Deno.test("a file that is missing is named, without the system's number for it", () => {
  using folder = scratch();
  assert.throws(() => readBytes(folder.path("a.csv")), {
    name: "InputError",
    message: /^Cannot read .*a\.csv: [^(]+\.$/,
  });
});

testProperty(
  "any text is a table, or is refused with a next step",
  [soupOf(...DELIMITERS, '"', "a", "\n", "\r", "\0", "\ufeff", " "), fc.constantFrom(...DELIMITERS)],
  (text, delimiter) => {
    try {
      assert(cellsOf(text, delimiter).flat().join("").length <= text.length);
    } catch (error) {
      assert(error instanceof InputError, error);
      assert.match(error.message, /^list\.csv cannot be read .*Check its quotation marks\.$/s);
    }
  },
);
