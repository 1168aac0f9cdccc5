import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { copyHeldPaper } from "../../../agents/committee/held-paper.ts";
import { zipOf } from "../../core/package/fixtures.ts";
import { scratch } from "../../support/scratch.ts";

Deno.test("a LaTeX paper is copied out of an inner archive, with what it may include", async () => {
  const inner = { "paper/main.tex": "\\input{parts/end}\n", "paper/parts/end.tex": "End.\n", "paper/data.csv": "a\n" };
  using folder = scratch({ "pkg/README.md": "# Snails\n", "pkg/text.zip": await zipOf(inner) });
  const copy = (path) => copyHeldPaper({ source: folder.path("pkg") }, path, folder.path("copy"));
  assert.equal(Deno.readTextFileSync(await copy("text.zip!/paper/main.tex")), inner["paper/main.tex"]);
  assert.deepEqual(readdirSync(folder.path("copy"), { recursive: true }).sort(), [
    "main.tex",
    "parts",
    join("parts", "end.tex"),
  ]);
  await assert.rejects(copy("gone.pdf"), /gone.pdf is no longer in the package/);
});
