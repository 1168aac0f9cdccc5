import assert from "node:assert/strict";
import * as fc from "fast-check";
import { spssFields } from "../../../core/sensitive/formats/spss.ts";
import { stataFields } from "../../../core/sensitive/formats/stata.ts";
import { tablesIn } from "../../../criteria/facts/data/tables.ts";
import { Tree } from "../../../criteria/facts/tree.ts";
import { memoryPackage } from "../../support/memory-package.ts";
import { soupOf, testProperty } from "../../support/property.ts";

const names = fc.uniqueArray(fc.stringMatching(/^[a-d][a-z_]{2,7}$/), { minLength: 2, maxLength: 6 });
const fields = names.map((all) => all.map((name) => ({ name, label: `Count of ${name}` })));
const padded = (text, width) => text.padEnd(width, "\0");
const bytesOf = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));
const int32 = (value) => String.fromCharCode(...new Uint8Array(Int32Array.of(value).buffer));

testProperty(
  "a table's header is found whatever its delimiter, quotes and title rows",
  [names, fc.constantFrom(",", ";", "\t"), fc.constantFrom("", '"'), fc.boolean()],
  async (header, delimiter, quote, titled) => {
    const row = (cells) => cells.map((cell) => quote + cell + quote).join(delimiter);
    const body = Array.from({ length: 9 }, (_, index) => row(header.map(() => index)));
    const lines = [...(titled ? ["Snail counts", ""] : []), row(header), ...body];
    const tree = new Tree(await memoryPackage({ "counts.csv": lines.join("\r\n") }));
    const [table] = tablesIn(tree, tree.at("counts.csv"));
    assert.deepEqual([table.fields, table.headerLine, table.rowCount], [header, titled ? 3 : 1, 9]);
  },
  60,
);

testProperty("Stata's labels are read in formats 114 and 118", [fields], (all) => {
  const column = (key, width) => all.map((field) => padded(field[key], width)).join("");
  const count = all.length;
  const old = padded(`r\x02\x01\0${String.fromCharCode(count)}`, 109 + count) + column("name", 33) +
    padded("", (count + 1) * 2 + count * (49 + 33)) + column("label", 81);
  const tagged = `<stata_dta><release>118</release><varnames>${column("name", 129)}</varnames>` +
    `<variable_labels>${column("label", 321)}</variable_labels>`;
  assert.deepEqual(stataFields(bytesOf(old)), all);
  assert.deepEqual(stataFields(bytesOf(tagged)), all);
}, 30);

testProperty("SPSS's labels are read", [fields], (all) => {
  const records = all.map(({ name, label }) =>
    [2, 0, 1, 0, 0, 0].map(int32).join("") + name.padEnd(8) + int32(label.length) +
    label.padEnd(Math.ceil(label.length / 4) * 4)
  );
  assert.deepEqual(spssFields(bytesOf(padded(padded("$FL2", 64) + int32(2), 176) + records.join(""))), all);
}, 30);

testProperty(
  "a damaged file gives no more fields than it has room for",
  [fc.constantFrom("r\x02", "<stata_dta><variable_labels>", "$FL2"), fc.uint8Array({ maxLength: 600, size: "max" })],
  (opening, rest) => {
    const bytes = Uint8Array.of(...bytesOf(opening), ...rest);
    assert.ok(stataFields(bytes).length + spssFields(bytes).length <= bytes.length / 32);
  },
);

testProperty(
  "whatever a data file holds, its rows lie below its header",
  [
    soupOf("a", "1", "2.5", ",", ";", "\t", " ", '"', "\n", "\n", "#", '"k": ', '"m": "v"'),
    fc.constantFrom("data/a.csv", "data/a.txt", "data/a.json"),
  ],
  async (text, path) => {
    const tree = new Tree(await memoryPackage({ [path]: text }));
    for (const { headerLine = 0, rows, rowCount } of tablesIn(tree, tree.entries[0])) {
      assert.ok(rowCount >= rows.length);
      for (const { line } of rows) {
        assert.ok(line === undefined || (headerLine < line && line <= text.split("\n").length));
      }
    }
  },
);
