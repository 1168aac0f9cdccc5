import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { layOut, leftOutOf, SIZE_LIMIT } from "../../../benchmarks/loading/lay-out.ts";
import { commitAll, git } from "../../support/bench.ts";
import { scratch } from "../../support/scratch.ts";

const LAID_OUT = [".gitattributes", "README.md", "data", "data/just under.bin", "link", "module"];

/** A repository in a mirror, whose head has moved on from the commit that `origin` names. */
function mirrored() {
  const folder = scratch({
    "mirror/lab+net/repo/README.md": "one\ntwo\n",
    "mirror/lab+net/repo/.gitattributes": "*.md text eol=crlf export-ignore\n",
    "mirror/lab+net/repo/data/just under.bin": new Uint8Array(SIZE_LIMIT - 1),
    "mirror/lab+net/repo/data/large.bin": new Uint8Array(SIZE_LIMIT),
  });
  const repo = folder.path("mirror/lab+net/repo");
  Deno.symlinkSync("../elsewhere", join(repo, "link"));
  commitAll(repo);
  git(repo, "update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},module`);
  git(repo, "commit", "--quiet", "--message", "Add a submodule");
  const origin = { url: repo, slug: "lab+net", commit: git(repo, "rev-parse", "HEAD") };
  folder.write("mirror/lab+net/repo/later.txt", "later");
  commitAll(repo);
  return { ...folder, repo, origin, cache: folder.path("cache") };
}

function assertLaidOut(path) {
  assert.deepEqual(readdirSync(path, { recursive: true }).sort(), LAID_OUT);
  assert.equal(Deno.readTextFileSync(join(path, "README.md")), "one\ntwo\n");
  assert.equal(Deno.readLinkSync(join(path, "link")), "../elsewhere");
  assert.equal(Deno.statSync(join(path, "data/just under.bin")).size, SIZE_LIMIT - 1);
  assert.deepEqual(leftOutOf(path), [{ path: "data/large.bin", reason: "too-large" }]);
}

Deno.test("a commit is laid out from a mirror, bare or not, without large files and submodules", async () => {
  using place = mirrored();
  git(place.root, "clone", "--quiet", "--bare", place.repo, "bare/lab+net/repo");
  for (const mirror of ["mirror", "bare"]) {
    assertLaidOut(await layOut(place.origin, { mirror: place.path(mirror), cache: place.path(`cache-${mirror}`) }));
  }
});

Deno.test("a commit is cloned on demand, whether or not the host filters, and then kept", async () => {
  using place = mirrored();
  assertLaidOut(await layOut(place.origin, { cache: place.path("unfiltered") }));
  git(place.repo, "config", "uploadpack.allowFilter", "true");
  assertLaidOut(await layOut(place.origin, { cache: place.cache }));
  Deno.removeSync(place.repo, { recursive: true });
  assertLaidOut(await layOut(place.origin, { cache: place.cache }));
});

Deno.test("a missing repository or commit is named, and leaves no half package", async () => {
  using place = mirrored();
  const { origin, cache } = place;
  const unknown = { ...origin, commit: "2".repeat(40) };
  const refused = (attempt, message) => assert.rejects(attempt, { name: "InputError", message });
  await refused(layOut(origin, { cache, mirror: place.path("nowhere") }), /The mirror has no .*lab\+net/);
  await refused(layOut(unknown, { cache, mirror: place.path("mirror") }), /Cannot read the files of commit 2222/);
  await refused(layOut({ ...origin, url: place.path("gone") }, { cache }), /Cannot fetch .*--mirror/);
  assert.deepEqual(readdirSync(cache, { recursive: true }).filter((name) => !/^[0-9a-f]{40}$/.test(name)), []);
});
