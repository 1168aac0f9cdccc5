import * as fc from "fast-check";
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { looksLikeText, plainText } from "../../../core/package/decode.ts";
import { concat } from "./fixtures.ts";

const ENCODERS = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with a mark": (text) => Buffer.from("\ufeff" + text),
  "UTF-16LE": (text) => Buffer.from(text, "utf16le"),
  "UTF-16LE with a mark": (text) => Buffer.from("\ufeff" + text, "utf16le"),
  "UTF-16BE": (text) => Buffer.from(text, "utf16le").swap16(),
  "UTF-16BE with a mark": (text) => Buffer.from("\ufeff" + text, "utf16le").swap16(),
  "Latin-1": (text) => Buffer.from(text, "latin1"),
};

for (const [name, encode] of Object.entries(ENCODERS)) {
  Deno.test(`${name} gives the same lines with any line ending`, async () => {
    const line = fc.array(fc.constantFrom("numpy==1.26.4", "café", "\t", " # größe", "x"), { maxLength: 5 });
    await fc.assert(
      fc.property(
        fc.array(line.map((parts) => parts.join(""))),
        fc.constantFrom("\n", "\r\n", "\r"),
        (rest, ending) => {
          const lines = ["first line", ...rest];
          const bytes = encode(lines.join(ending) + ending);
          assert.ok(looksLikeText(bytes));
          assert.deepEqual(plainText(bytes, true).lines, lines);
        },
      ),
      { seed: 1 },
    );
  });
}

Deno.test("Windows-1252 has its own quotes, and one stray byte does not spoil UTF-8", () => {
  assert.deepEqual(plainText(concat([0x93], "5 ", [0x80, 0x94]), true).lines, ["“5 €”"]);
  assert.deepEqual(plainText(concat("éé ", [0xff]), true).lines, ["éé \ufffd"]);
});

Deno.test("UTF-16 with a mark may be in any script", () => {
  const bytes = Buffer.from("\ufeff使用说明\r\n", "utf16le");
  assert.ok(looksLikeText(bytes));
  assert.deepEqual(plainText(bytes, true).lines, ["使用说明"]);
});

Deno.test("a sample that ends inside a character is still UTF-8", () => {
  assert.deepEqual(plainText(concat("aé").subarray(0, 2), false).lines, ["a"]);
});

Deno.test("arrays of small numbers are not UTF-16", () => {
  assert.equal(looksLikeText(new Uint8Array(Uint16Array.from({ length: 200 }, (_, index) => index).buffer)), false);
  assert.equal(looksLikeText(new Uint8Array(100)), false);
});
