import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { measureFixes } from "../../../benchmarks/fixes/suite.ts";
import { loadCorpus } from "../../../benchmarks/loading/corpus.ts";
import { Session } from "../../../benchmarks/running/session.ts";
import { scratch } from "../../support/scratch.ts";

async function measure(source) {
  using session = new Session({ suite: "fixes", storePath: ":memory:" });
  return await measureFixes(loadCorpus({ sources: [source] }), session);
}

Deno.test({
  name: "a patch's mends are counted, and no draft is written through a link",
  ignore: Deno.build.os === "windows",
}, async () => {
  using folder = scratch({
    "pkg/README.md": "# Counts\n",
    "pkg/requirements.txt": "numpy\n",
    "pkg/fit.py": "import seaborn\n",
  });
  Deno.symlinkSync(folder.path("outside"), folder.path("pkg/CITATION.cff"));
  const { tables: [{ rows }] } = await measure(folder.path("pkg"));
  assert.partialDeepStrictEqual(rows, [{ criterion: "dependency-list", failures: 1, mended: 1, hidden: 0 }]);
  assert.equal(existsSync(folder.path("outside")), false);
});

Deno.test("what is no folder is refused", async () => {
  using folder = scratch({ "pkg.zip": "" });
  await assert.rejects(measure(folder.path("pkg.zip")), { name: "InputError", message: /Unpack it first/ });
  await assert.rejects(measure(folder.path("absent")), { name: "InputError", message: /does not exist/ });
});
