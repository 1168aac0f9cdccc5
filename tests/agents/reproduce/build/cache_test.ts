import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { DAY_MS, downloadsLock, pruneCache } from "../../../../agents/reproduce/build/cache.ts";
import { scratch } from "../../../support/scratch.ts";

Deno.test("the cache sheds what is old or over its bounds, and nothing that may be in use", () => {
  using cache = scratch({ "layers/downloads/uv/wheel": "x".repeat(100) });
  const ages = { today: 0, yesterday: 1, recent: 3, older: 9, stale: 40 };
  for (const [key, days] of Object.entries(ages)) {
    cache.write(`layers/${key}/file`, "x");
    cache.write(`records/${key}.lock`, "");
    cache.write(`records/${key}.json`, '{"bytes": 10}');
    const used = new Date(Date.now() - days * DAY_MS);
    Deno.utimeSync(cache.path(`records/${key}.json`), used, used);
  }
  const left = (layers: number) => {
    pruneCache(cache.root, { layers, downloads: 50 });
    return [...Object.keys(ages), "downloads/uv"].filter((key) => existsSync(cache.path(`layers/${key}`))).join(" ");
  };
  {
    using installing = downloadsLock(cache.root);
    installing.lockSync(false);
    assert.equal(left(100), "today yesterday recent older downloads/uv");
    assert.equal(left(30), "today yesterday recent downloads/uv");
    installing.unlockSync();
  }
  assert.equal(left(0), "today yesterday");
});
