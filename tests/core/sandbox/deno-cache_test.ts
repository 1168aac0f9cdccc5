import assert from "node:assert/strict";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { separateDenoCache } from "../../../core/sandbox/deno-cache.ts";
import { folderOf } from "../package/fixtures.ts";

const LIBRARIES = Deno.realPathSync(join(separateDenoCache(), "npm"));
const MODULE = new URL("../../../core/sandbox/deno-cache.ts", import.meta.url);
const CONFIG = fileURLToPath(new URL("../../../deno.json", import.meta.url));

function cacheInside(denoDir) {
  Deno.symlinkSync(LIBRARIES, join(denoDir, "npm"), { type: "junction" });
  const code = `console.log(String((await import("${MODULE}")).separateDenoCache()))`;
  const args = ["eval", "--config", CONFIG, code];
  const { stdout } = new Deno.Command(Deno.execPath(), { args, env: { DENO_DIR: denoDir } }).outputSync();
  return new TextDecoder().decode(stdout).trim();
}

Deno.test("the readers' cache lies inside Deno's, and shares its libraries", () => {
  using folder = folderOf();
  const cache = cacheInside(folder.root);
  assert.equal(cache, join(Deno.realPathSync(folder.root), "reprojury"));
  assert.equal(Deno.realPathSync(join(cache, "npm")), LIBRARIES);
});

for (const [fault, path] of [["cannot be made", "reprojury"], ["leads to other libraries", "reprojury/npm/other"]]) {
  Deno.test(`a cache that ${fault} is not used`, () => {
    using folder = folderOf({ [path]: "" });
    assert.equal(cacheInside(folder.root), "undefined");
  });
}
