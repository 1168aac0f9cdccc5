import assert from "node:assert/strict";
import { zipOf } from "../core/package/fixtures.ts";
import { workplace } from "../support/command-line.ts";

Deno.test("each refusal names the limit to raise, and --limit changes it", async () => {
  const inner = await zipOf({ "deep.zip": await zipOf({ "LICENSE": "MIT License\n" }) });
  using user = workplace({
    "pkg/README.md": "# Snails\n",
    "pkg/inner.zip": inner,
    "zeros.zip": await zipOf({ "zeros": new Uint8Array(2e6) }),
  });
  const refusals = [
    [["pkg", "--limit", "files=1"], /more than 1 files.*--limit files/],
    [["zeros.zip", "--limit", "size=1MB", "--limit", "ratio=10"], /passes the limit.*--limit size/],
    [["pkg", "--limit", "memory=4MB"], /limit on memory.*--limit memory/],
    [["pkg", "--limit", "seconds=0"], /not read within 0 s.*--limit seconds/],
    [["pkg", "--limit", "depth=1"], /one of files, size/],
    [["pkg", "--limit", "files=many"], /whole number/],
  ];
  for (const [args, says] of refusals) {
    const { code, stderr } = await user.run("check", ...args, "--rules-only");
    assert.equal(code, 2, stderr);
    assert.match(stderr, says);
  }
  const warnings = async (...more) =>
    (await user.json("check", "pkg", "--rules-only", ...more)).warnings.map(({ code }) => code);
  assert.deepEqual([await warnings(), await warnings("--limit", "nesting=1")], [[], ["archive-over-limit"]]);
});
