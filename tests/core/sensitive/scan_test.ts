import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { openPackage } from "../../../core/package/open.ts";
import { FileSearch } from "../../../core/sensitive/file-search.ts";
import { searchStrings } from "../../../core/sensitive/formats/strings.ts";
import { searchText } from "../../../core/sensitive/formats/text.ts";
import { scanPackage } from "../../../core/sensitive/scan.ts";
import { memoryPackage } from "../../support/memory-package.ts";
import { testProperty } from "../../support/property.ts";
import { folderOf, scrambled, utf8, zipOf } from "../package/fixtures.ts";
import { PLANTED, plantedInText } from "./planted.ts";

const TOKEN = `ghp_${scrambled(36)}`;
const scan = async (files) => await scanPackage(await memoryPackage(files));
const values = ({ files }) => files.flatMap(({ credentials }) => credentials.map(({ value }) => value));

for (const { name, bytes, tokens } of [...PLANTED, ...await plantedInText()]) {
  Deno.test(`the tokens in ${name} are found, and nothing else`, async () => {
    const scanned = await scan({ [name]: bytes, "a.txt": "" });
    assert.deepEqual([values(scanned).sort(), scanned.unsearched], [tokens.toSorted(), []]);
  });
}

Deno.test("a token is found after 5,000 other files", async () => {
  const others = Array.from({ length: 5000 }, (_, index) => [`${index}.txt`, String(index)]);
  const scanned = await scan({ ...Object.fromEntries(others), "z.txt": TOKEN });
  assert.deepEqual([values(scanned), scanned.searched], [[TOKEN], 5001]);
});

const cutAt = (bytes, cut) => [bytes.subarray(0, cut), bytes.subarray(cut, cut + 7), bytes.subarray(cut + 7)];

testProperty(
  "a token is found once, at its line, wherever chunks and windows are cut",
  [fc.integer({ min: 25_200, max: 26_300 }), fc.integer({ min: 262_100, max: 263_100 }), fc.constantFrom("\n", "\r")],
  async (lines, cut, lineEnd) => {
    const row = `123456 é9${lineEnd}`;
    const search = new FileSearch("run.log");
    await searchText("run.log", cutAt(utf8(row.repeat(lines) + `${TOKEN} ${row.repeat(2000)}`), cut + 26_000), search);
    assert.deepEqual([...search.credentials.values()].map(({ value, line }) => [value, line]), [[TOKEN, lines + 1]]);
  },
  40,
);

testProperty(
  "a token among binary numbers is found in characters of any width, wherever the chunks are cut",
  [fc.constantFrom(1, 2, 4), fc.nat(70), fc.nat(240)],
  async (width, before, cut) => {
    const characters = [...TOKEN].map((character) => character.padEnd(width, "\0")).join("");
    const search = new FileSearch("a.bin");
    await searchStrings(
      cutAt(Buffer.from("\x81".repeat(before) + characters + "\x81".repeat(30), "latin1"), cut),
      search,
    );
    assert.deepEqual([...search.credentials.keys()], [TOKEN]);
  },
);

Deno.test("what cannot be searched is named, and costs no other file", async () => {
  const parquet = PLANTED.find(({ name }) => name === "gzip.parquet").bytes;
  const scanned = await scan({
    "bomb.rds": gzipSync(gzipSync(new Uint8Array(90_000_000))),
    "cut.parquet": parquet.subarray(0, 2000),
    "data.enc": Uint8Array.of(...utf8("Salted__"), 0, 1, 2, 3),
    "fast.fst": new Uint8Array(99),
    "large.csv": `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 9\n`,
    "locked.zip": await zipOf({ "a.txt": TOKEN }, { password: "tide" }),
    "z.txt": TOKEN,
  });
  assert.deepEqual(
    scanned.unsearched.map(({ path }) => path.split("!")[0]).sort(),
    ["bomb.rds", "cut.parquet", "data.enc", "fast.fst", "large.csv", "locked.zip"],
  );
  assert.deepEqual(values(scanned), [TOKEN]);
});

Deno.test("a lone compressed file is searched", async () => {
  using folder = folderOf({ "run.log.gz": gzipSync(TOKEN) });
  assert.deepEqual(values(await scanPackage(await openPackage(folder.at("run.log.gz")))), [TOKEN]);
});

testProperty(
  "a damaged table or document is searched or named, and never ends the scan",
  [
    fc.constantFrom(...PLANTED.filter(({ name }) => !/docx|pptx|font/.test(name))),
    fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 8 }),
  ],
  async ({ name, bytes }, changes) => {
    const damaged = new Uint8Array(bytes);
    // Headers stand at either end.
    for (const [at, byte] of changes) damaged[(at % 1600 - 400 + damaged.length) % damaged.length] = byte;
    assert.ok(values(await scan({ [name]: damaged, "z.txt": TOKEN })).includes(TOKEN));
  },
  120,
);
