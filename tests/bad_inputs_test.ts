import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { concat, pdfOf, tarOf, zipOf } from "./core/package/fixtures.ts";
import { workplace } from "./support/command-line.ts";

const GOOD = { "README.md": "# Snails\n\nThis study is released under the MIT License.\n" };

const NOISE = Uint8Array.from({ length: 4000 }, (_, at) => (at * at * 7919 >> 3) % 256);
const PRIVATE = "Words that lie outside the package";

const cutShort = (bytes) => bytes.slice(0, Math.floor(bytes.length * 0.6));
const nested = async (depth) => await zipOf(depth === 0 ? GOOD : { "next.zip": await nested(depth - 1) });
const encrypted = () => zipOf(GOOD, { password: "shore", zipCrypto: true });
const noisy = { ...GOOD, "noise.bin": NOISE };

/** A file's name, its content, what the refusal says, and the arguments where the file is not the source. */
const REFUSED = [
  ["empty.zip", "", /empty\.zip/],
  ["cut.zip", cutShort(await zipOf(noisy)), /is corrupt/],
  ["cut.tar.gz", cutShort(gzipSync(await tarOf(noisy))), /is corrupt/],
  ["noise.tar.xz", concat(Uint8Array.of(0xfd), "7zXZ\0", NOISE), /compressed data is damaged/],
  ["noise.tar.bz2", concat("BZh91AY&SY", NOISE), /compressed data is damaged/],
  ["login-page.zip", "<!doctype html><title>Sign in</title>", /login-page\.zip/],
  ["encrypted.zip", await encrypted(), /encrypted|password/],
  ["package.rar", concat("Rar!\x1a\x07\0", NOISE), /package.rar .* is damaged/],
  ["bomb.zip", await zipOf({ zeros: new Uint8Array(3e6) }), /--limit size/, ["bomb.zip", "--limit", "size=1MB"]],
  ["many.zip", await zipOf({ a: "1", b: "2", c: "3" }), /or 2 files.*--limit/, ["many.zip", "--limit", "files=2"]],
  ["cut.pdf", pdfOf([["A paper"]]).slice(0, 60), /cut\.pdf/],
  ["noise.docx", NOISE, /noise\.docx/],
  ["venue.yaml", NOISE, /not valid YAML/, ["pkg", "--profile", "venue.yaml"]],
  ["anchors.yaml", "a: &a [x, x]\nname: [*a, *a]\n", /anchors/, ["pkg", "--profile", "anchors.yaml"]],
  ["deep.yaml", "[".repeat(200_000), /deep\.yaml: /, ["pkg", "--plan", "deep.yaml"]],
  ["long.yaml", "# a remark\n".repeat(100_000), /at most 1 MB/, ["pkg", "--plan", "long.yaml"]],
  ["noise.db", NOISE, /not a reprojury store/, ["pkg", "--store", "noise.db"]],
];

for (const [name, content, says, args = [name]] of REFUSED) {
  Deno.test(`${name} is refused in a few lines that name the cause, and is left as it was`, async () => {
    using user = workplace({ "pkg/README.md": GOOD["README.md"], [name]: content });
    const before = Deno.readFileSync(user.path(name));
    const { code, stdout, stderr } = await user.run("check", "--rules-only", ...args);
    assert.deepEqual([code, stdout], [2, ""], stderr);
    assert.match(stderr, says);
    assert(stderr.length < 500 && !/\n\s+at /.test(stderr), stderr);
    assert.deepEqual(Deno.readFileSync(user.path(name)), before);
  });
}

/** A file inside a good package, its content or what makes it, and the warning that it gets, if any. */
const CONTAINED = [
  ["climbing.zip", await zipOf({ "../../escaped.txt": "out" }), "escaping-path"],
  ["absolute.tar", await tarOf({ "/escaped.txt": "out" }), "escaping-path"],
  ["linking.tar", await tarOf({ "out": { symlink: ".." }, "out/escaped.txt": "out" })],
  ["device.tar", await tarOf({ zero: { type: "character-device" } }), "special-file"],
  ["nested.zip", await nested(6), "archive-over-limit"],
  ["locked.zip", await encrypted(), "encrypted-archive"],
  ["half.zip", cutShort(await zipOf(noisy)), "corrupt-archive"],
  ["one-line.md", "word ".repeat(2_000_000)],
  ["one-line.py", `x = ${"[".repeat(900_000)}`],
  ["one-line.csv", "a,".repeat(4_000_000)],
  ["deep.ipynb", `{"nbformat": 4, "cells": ${"[".repeat(500_000)}`, "unreadable-notebook"],
  ["guide.pdf", concat("%PDF-1.7\n", NOISE), "unreadable-document"],
  ["codebook.xlsx", cutShort(await zipOf(noisy)), "unreadable-document"],
  ["noise.xlsx", NOISE, "unreadable-document"],
  ["NOTES.md", (path) => Deno.symlinkSync("../private.md", path)],
  ["loop", (path) => Deno.symlinkSync(".", path)],
  ["endless.txt", (path) => Deno.symlinkSync("/dev/zero", path)],
  ["pipe.csv", (path) => new Deno.Command("mkfifo", { args: [path] }).outputSync(), "special-file"],
];

Deno.test({
  name: `${CONTAINED.length} damaged or hostile files in a package cost only themselves`,
  ignore: Deno.build.os === "windows",
  async fn() {
    using user = workplace({ "pkg/README.md": GOOD["README.md"], "private.md": PRIVATE });
    for (const [name, content] of CONTAINED) {
      if (typeof content === "function") content(user.path("pkg", name));
      else user.write(`pkg/${name}`, content);
    }
    const { verdicts, warnings } = await user.json("check", "pkg", "--rules-only");
    assert.equal(verdicts.find(({ criterion }) => criterion === "licence").outcome, "pass");
    const warningOn = (name) => warnings.find(({ path }) => path?.split("!/")[0] === name)?.code;
    assert.deepEqual(
      CONTAINED.map(([name]) => [name, warningOn(name)]),
      CONTAINED.map(([name, _, code]) => [name, code]),
    );
    const files = JSON.parse((await user.run("evidence", "show", "last", "--entry", "files.json")).stdout);
    assert.equal(files.find(({ path }) => path === "NOTES.md").size, "../private.md".length);
    assert.deepEqual(
      ["escaped.txt", "../escaped.txt", "/escaped.txt"].filter((path) => existsSync(resolve(user.root, path))),
      [],
    );
  },
});
