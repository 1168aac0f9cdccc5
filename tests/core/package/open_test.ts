import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { InputError } from "../../../core/system/errors.ts";
import { sha256Hex } from "../../../core/system/hash.ts";
import { openPackage } from "../../../core/package/open.ts";
import { memoryPackage } from "../../support/memory-package.ts";
import { concat, fileAt, folderOf, paths, textAt, warningCodes } from "./fixtures.ts";

const inputError = (pattern) => (error) => error instanceof InputError && pattern.test(error.message);

Deno.test("a folder is listed in order, hashed, and without litter", async () => {
  using folder = folderOf({
    "src/b.py": "b\n",
    "README.md": "# A\n",
    ".git/HEAD": "ref",
    "src/.DS_Store": "x",
    "~$ADME.docx": "x",
    "submodule/": "",
    "results/.DS_Store": "x",
  });
  const pkg = await openPackage(folder.root);
  assert.deepEqual(pkg.files, [
    { path: "README.md", size: 4, sha256: sha256Hex("# A\n"), form: "text" },
    { path: "src/b.py", size: 2, sha256: sha256Hex("b\n"), form: "text" },
  ]);
  assert.deepEqual(pkg.emptyFolders, ["results", "submodule"]);
  assert.equal(
    pkg.digest,
    "sha256:" + sha256Hex(`${sha256Hex("# A\n")} f README.md\0${sha256Hex("b\n")} f src/b.py\0`),
  );
});

Deno.test("the digest tells apart names, contents, and a link from a file", async () => {
  const variants = [{ a: "x" }, { b: "x" }, { a: "y" }, { a: { symlink: "x" } }, { a: "x", b: "" }];
  const digests = await Promise.all(variants.map(async (files) => (await memoryPackage(files)).digest));
  assert.equal(new Set(digests).size, variants.length);
});

Deno.test("a missing path and a folder without files are input errors", async () => {
  using folder = folderOf({ "empty/inner/": "", "empty/.DS_Store": "x", "file": "x", "dangling": { symlink: "gone" } });
  for (const path of ["nothing", "file/below", "dangling"]) {
    await assert.rejects(openPackage(folder.at(path)), inputError(/does not exist/));
  }
  await assert.rejects(openPackage(folder.at("empty")), inputError(/is empty/));
  await assert.rejects(openPackage(folder.root, { limits: { files: 1 } }), inputError(/more than 1 files/));
});

Deno.test("a single file is a package of one", async () => {
  using folder = folderOf({ "analysis.R": "x <- 1\n", "other.R": "" });
  const pkg = await openPackage(folder.at("analysis.R"));
  assert.deepEqual(paths(pkg), ["analysis.R"]);
  assert.deepEqual(textAt(pkg, "analysis.R").lines, ["x <- 1"]);
});

Deno.test("links are listed and never followed, and a pipe is never opened", async () => {
  using folder = folderOf({
    "private/notes.txt": "outside\n",
    "pkg/file": { symlink: "../private/notes.txt" },
    "pkg/folder": { symlink: "../private" },
    "pkg/loop": { symlink: "." },
  });
  assert.ok(new Deno.Command("mkfifo", { args: [folder.at("pkg/pipe")] }).outputSync().success);
  const pkg = await openPackage(folder.at("pkg"));
  assert.deepEqual(paths(pkg), ["file", "folder", "loop"]);
  for (const file of pkg.files) {
    assert.deepEqual([file.form, file.sha256], ["symlink", sha256Hex(file.linkTarget)]);
    assert.deepEqual([pkg.text(file), pkg.head(file).length], [undefined, 0]);
  }
  assert.deepEqual(warningCodes(pkg), ["special-file"]);
  await assert.rejects(openPackage(folder.at("pkg/pipe")), inputError(/pipe, socket or device/));
});

// A name that is not UTF-8 cannot be opened even by root, for whom no permission is ever denied.
Deno.test("a file that cannot be opened is a warning", { ignore: Deno.build.os !== "linux" }, async () => {
  using folder = folderOf({ "README.md": "# A\n" });
  new Deno.Command("sh", { args: ["-c", String.raw`echo x > "$(printf 'caf\351')"`], cwd: folder.root }).outputSync();
  const pkg = await openPackage(folder.root);
  assert.deepEqual(pkg.files.map((file) => [file.unreadable, pkg.text(file)?.lines]), [[undefined, ["# A"]], [
    "denied",
    undefined,
  ]]);
  assert.deepEqual(warningCodes(pkg), ["unreadable-file"]);
});

Deno.test("a file that changes or becomes a link after indexing is refused", async () => {
  using folder = folderOf({ "pkg/a.txt": "same\n", "pkg/b.txt": "same\n", "pkg/c.txt": "same\n", "twin": "same\n" });
  const pkg = await openPackage(folder.at("pkg"));
  Deno.writeTextFileSync(folder.at("pkg/a.txt"), "else\n");
  Deno.removeSync(folder.at("pkg/b.txt"));
  Deno.removeSync(folder.at("pkg/c.txt"));
  Deno.symlinkSync(folder.at("twin"), folder.at("pkg/c.txt"));
  for (const file of pkg.files) assert.throws(() => pkg.text(file), inputError(/changed while/));
});

Deno.test("a large file is hashed whole and sampled in whole lines", async () => {
  const content = "é,2345,789\n".repeat(300_000);
  using folder = folderOf({ "big.csv": content, "edge.csv": "123456789012345\n".repeat(65536) });
  for (const pkg of [await openPackage(folder.root), await memoryPackage({ "big.csv": content })]) {
    const big = fileAt(pkg, "big.csv");
    assert.deepEqual([big.size, big.sha256], [3_600_000, sha256Hex(content)]);
    const { lines, complete } = pkg.text(big);
    assert.deepEqual([complete, lines.length, new Set(lines).size], [false, Math.floor(262144 / 12), 1]);
    assert.equal(pkg.head(big).length, 65536);
  }
  assert.equal(textAt(await openPackage(folder.root), "edge.csv").complete, true);
});

Deno.test("many files, hashed on several threads, give the same index as in memory", async () => {
  const files = {
    "big.bin": new Uint8Array(2 << 20),
    "cafe\u0301/x.txt": "x",
    "late.bin": concat("a".repeat(3000), [0]),
  };
  for (let index = 0; index < 5200; index++) {
    files[`d${index % 7}/${index}.csv`] = index % 5 ? `${index}\n` : concat([0, 1]);
  }
  using folder = folderOf(files);
  const pkg = await openPackage(folder.root);
  assert.deepEqual(pkg.files, (await memoryPackage(files)).files);
  assert.deepEqual(textAt(pkg, "café/x.txt").lines, ["x"]);
});

Deno.test("forms are told by content and then by name", async () => {
  const cases = {
    "Makefile": ["all:\n", "text"],
    "README.md": [concat("# Tides\n", Buffer.from("# More\r\n", "utf16le")), "text"],
    "zeros.txt": [new Uint8Array(64), "binary"],
    "empty.csv": ["", "text"],
    "coloured.txt": ["\x1b[31mred\x1b[0m\x1b[1m\n", "text"],
    "image.png": [concat([0x89], "PNG\r\n", [0x1a, 10, 0, 0]), "binary"],
    "survey.dta": ["<stata_dta><header>", "binary"],
    "model.npz": [concat("PK", [3, 4, 0, 0]), "binary"],
    "fit.rds": [concat([0x1f, 0x8b, 8, 0]), "binary"],
    ".RData": [concat([0x1f, 0x8b, 8, 0]), "binary"],
    "data.zip": ["version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n", "lfs-pointer"],
    "script.ipynb": ["import os\n", "text"],
  };
  const pkg = await memoryPackage(
    Object.fromEntries(Object.entries(cases).map(([path, [content]]) => [path, content])),
  );
  for (const file of pkg.files) assert.equal(file.form, cases[file.path][1], file.path);
  assert.deepEqual(pkg.warnings, []);
});
