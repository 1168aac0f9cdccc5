import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { mergeParts } from "../../../core/package/merge.ts";
import { openPackage } from "../../../core/package/open.ts";
import { memoryPackage } from "../../support/memory-package.ts";
import { folderOf, streamed, TAR_XZ, tarOf, XZ_IN_XZ, zipOf } from "./fixtures.ts";

const LONG = "a line of a log\n".repeat(100_000) + "the end\n";
const FILES = {
  "README.md": "# Tides\n",
  "run.log": LONG,
  "data.csv.gz": gzipSync(LONG),
  "node_modules/a/b.zip": await zipOf({ "c.tar": await tarOf({ "d.txt": "deep" }) }),
  "code.tar.xz": TAR_XZ,
  "old.zip": await zipOf({ ".git/config": "inner" }),
  ".git/config": "outer",
  ".git/modules/lib/config": "module",
  ".git/objects/ab/cdef": "history",
};
const DELIVERED = {
  "README.md": "# Tides\n",
  "run.log": LONG,
  "data.csv.gz!/data.csv": LONG,
  "node_modules/a/b.zip!/c.tar!/d.txt": "deep",
  "code.tar.xz!/README.md": "# Tides\n",
  "code.tar.xz!/src/main.R": "print(1)\n",
  "old.zip!/.git/config": "inner",
  ".git/config": "outer",
  ".git/modules/lib/config": "module",
};

Deno.test("every byte that ships is streamed, from a folder, an archive or memory", async () => {
  using folder = folderOf(FILES);
  using packed = folderOf({ "p.zip": await zipOf(FILES), "p.tgz": gzipSync(await tarOf(FILES)) });
  const sources = [folder.root, packed.at("p.zip"), packed.at("p.tgz")];
  for (const pkg of [await memoryPackage(FILES), ...await Promise.all(sources.map((path) => openPackage(path)))]) {
    assert.deepEqual(await streamed(pkg), { files: DELIVERED, unread: [] });
    assert.deepEqual(await streamed(pkg, "whole"), { files: DELIVERED, unread: [] });
    assert.deepEqual(pkg.gitFolders, [".git", "old.zip!/.git"]);
  }
});

Deno.test("what cannot be delivered is named with its cause, and the rest still comes", async () => {
  const pkg = await memoryPackage({
    "cut.txt.gz": gzipSync(LONG).subarray(0, -300),
    "locked.zip": await zipOf({ "a.txt": "a" }, { password: "x" }),
    "z.txt": "z",
  });
  const { files, unread } = await streamed(pkg);
  assert.equal(files["z.txt"], "z");
  assert.deepEqual(unread, [
    { path: "cut.txt.gz!/cut.txt", read: "part", reason: "ends early, as after an interrupted download" },
    { path: "locked.zip!/a.txt", read: "none", reason: "is protected by a password" },
  ]);
});

Deno.test("a merged package streams each part under its folder", async () => {
  const pkg = mergeParts([
    { name: "code", pkg: await memoryPackage({ "README.md": "r", "a.py": "a" }) },
    { name: "data", pkg: await memoryPackage({ "b.csv": "b", ".git/config": "c" }) },
  ]);
  const indexed = (await Array.fromAsync(pkg.streams())).map(({ path, file }) => [path, pkg.files.includes(file)]);
  assert.deepEqual(indexed, [["README.md", true], ["a.py", true], ["@data/b.csv", true], ["@data/.git/config", false]]);
  assert.deepEqual(pkg.gitFolders, ["@data/.git"]);
});

Deno.test("a compressed file inside an archive is streamed even if it is too large to hold", async () => {
  const rows = Array.from({ length: 50_000 }, (_, at) => at).join("\n");
  const files = { "a.csv.gz": gzipSync(rows), "b.zip": await zipOf({ "b.csv": rows }) };
  using folder = folderOf({ "p.tar": await tarOf(files) });
  const { files: found, unread } = await streamed(await openPackage(folder.at("p.tar"), { limits: { heldBytes: 9 } }));
  assert.deepEqual(found, { "a.csv.gz!/a.csv": rows });
  assert.deepEqual(unread.map(({ path, read }) => [path, read]), [["b.zip", "none"]]);
});

Deno.test("an xz file inside another is streamed", async () => {
  using folder = folderOf({ "p.tar.xz": XZ_IN_XZ });
  assert.equal((await streamed(await openPackage(folder.at("p.tar.xz")))).files["rows.csv.xz!/rows.csv"], "a,b\n");
  assert.equal((await streamed(await openPackage(folder.root))).files["p.tar.xz!/rows.csv.xz!/rows.csv"], "a,b\n");
});
