import * as fc from "fast-check";
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { decodeText, looksLikeText, plainText } from "../../../core/package/decode.ts";
import { rtfText } from "../../../core/package/documents/rtf.ts";
import { concat, encoded } from "./fixtures.ts";

const ENCODERS = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with a mark": (text) => Buffer.from("\ufeff" + text),
  "UTF-16LE": (text) => Buffer.from(text, "utf16le"),
  "UTF-16LE with a mark": (text) => Buffer.from("\ufeff" + text, "utf16le"),
  "UTF-16BE": (text) => Buffer.from(text, "utf16le").swap16(),
  "UTF-16BE with a mark": (text) => Buffer.from("\ufeff" + text, "utf16le").swap16(),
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

/** A comment, and the name of a file. */
const LEGACY = {
  "shift_jis": ["調査データを読み込み、表と図を作成します。", "調査結果"],
  "euc-jp": ["調査データを読み込み、表と図を作成します。", "調査結果"],
  "gbk": ["这个脚本读取调查数据，并且生成论文中的表格。", "调查结果"],
  "big5": ["這個程式讀取調查資料，並且產生論文中的表格。", "調查結果"],
  "euc-kr": ["이 스크립트는 조사 자료를 읽고 표를 만듭니다.", "조사결과"],
  "windows-1251": ["Этот скрипт читает данные опроса и строит таблицы.", "данные"],
  "koi8-r": ["Этот скрипт читает данные опроса и строит таблицы.", "данные"],
  "windows-1252": ["Lit les données de l’enquête, à “5 €” par réponse.", "Größe"],
};
const CODE = "model <- lm(y ~ x, data = d)\n# fit the model and print the table\n";

for (const [encoding, [comment, name]] of Object.entries(LEGACY)) {
  Deno.test(`a script in ${encoding} is read, however much plain code comes first`, () => {
    for (const repeats of [0, 20, 5000]) {
      const text = `${CODE.repeat(repeats)}# ${comment}\nd <- read.csv("${name}.csv")\n${CODE}`;
      assert.equal(decodeText(encoded(text, encoding)), text);
    }
  });
}

Deno.test("any UTF-8 is read as it is", async () => {
  await fc.assert(
    fc.property(fc.string({ unit: "grapheme" }), (text) => assert.equal(decodeText(Buffer.from(text)), text)),
    { seed: 1 },
  );
});

Deno.test("no bytes make decoding throw", async () => {
  await fc.assert(fc.property(fc.uint8Array(), (bytes) => typeof decodeText(bytes) === "string"), { seed: 1 });
  assert.equal(typeof decodeText(Uint8Array.of(0xff, 0xfe, 0, 0, 97, 0, 0, 0)), "string");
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

Deno.test("an RTF file is read in the code page that it names", () => {
  const lines = (page, body) => rtfText(Buffer.from(`{\\rtf1\\ansi\\ansicpg${page} ${body}}`)).lines;
  assert.deepEqual(lines(1251, String.raw`\'e4\'e0 \u233\'3f`), ["да é"]);
  assert.deepEqual(lines(932, String.raw`\'83f\'81[\'83^.csv`), ["データ.csv"]);
  assert.deepEqual(lines(1252, String.raw`\'93caf\'e9\'94`), ["“café”"]);
});
