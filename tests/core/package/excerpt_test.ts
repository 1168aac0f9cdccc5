import * as fc from "fast-check";
import assert from "node:assert/strict";
import { sha256Hex } from "../../../core/system/hash.ts";
import { mask } from "../../../core/sensitive/masking.ts";
import { excerptOf } from "../../../core/package/excerpt.ts";
import { memoryPackage } from "../../support/memory-package.ts";
import { scrambled } from "./fixtures.ts";

const TOKEN = "ghp_" + scrambled(36);

async function cite(path, content, place) {
  const pkg = await memoryPackage({ [path]: content });
  return excerptOf(pkg, pkg.files[0], place);
}

Deno.test("without a line, or without text, the whole file is cited", async () => {
  assert.deepEqual(await cite("a.py", "x\n", { note: "n" }), { path: "a.py", sha256: sha256Hex("x\n"), note: "n" });
  assert.deepEqual(await cite("a.py", "", { line: 1 }), { path: "a.py", sha256: sha256Hex("") });
});

Deno.test("a range is quoted by its first line with text, and shown with its neighbours", async () => {
  const content = "1\n2\n3\n\n   five  \n6\n7\n8\n9\n";
  assert.deepEqual(await cite("a.py", content, { line: 4, endLine: 6 }), {
    path: "a.py",
    start_line: 4,
    end_line: 6,
    sha256: sha256Hex(content),
    quote: "five",
    context: "3\n\n   five\n6\n7\n8",
  });
});

Deno.test("a quote stops before a secret, and is left out if nothing comes before it", async () => {
  const { quote, context } = await cite("a.py", `auth("${TOKEN}", 1)\n`, { line: 1 });
  assert.deepEqual([quote, context], ['auth("', 'auth("[masked]", 1)']);
  assert.equal("quote" in await cite("a.txt", `  ${TOKEN} x\n`, { line: 1 }), false);
  assert.equal((await cite("a.txt", "was [masked] here\n", { line: 1 })).quote, "was");
});

Deno.test("a line in the middle of a private key is masked, in a file as in a notebook", async () => {
  const body = scrambled(64 * 40).match(/.{64}/g);
  const key = ["-----BEGIN RSA PRIVATE" + " KEY-----", ...body, "-----END RSA PRIVATE KEY-----"].join("\n");
  const notebook = JSON.stringify({ cells: [{ cell_type: "code", source: key }] });
  for (const [path, content] of [["id_rsa", key], ["n.ipynb", notebook]]) {
    for (const line of [1, 2, 20, 41, 42]) {
      const shown = JSON.stringify(await cite(path, content, { line }));
      assert.ok(body.every((row) => !shown.includes(row.slice(0, 8))), shown);
    }
  }
});

Deno.test("a private excerpt keeps lines and no text, and a header comes without rows", async () => {
  const table = "name;age\nAda Quill;31\n";
  const expected = { path: "p.csv", start_line: 2, end_line: 2, sha256: sha256Hex(table) };
  assert.deepEqual(await cite("p.csv", table, { line: 2, private: true }), expected);
  for (const path of ["p.csv", "p.txt"]) assert.equal((await cite(path, table, { line: 1 })).context, "name;age");
});

Deno.test("wherever a secret stands, no part of it is kept, and the quote is literal and bounded", async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(1200), fc.nat(4), fc.nat(4), fc.boolean(), async (padding, above, span, isNotebook) => {
      const source = "before\n".repeat(above) + '"é\t'.repeat(padding).slice(0, padding) + ` ${TOKEN} x\nafter\n`;
      const raw = isNotebook ? JSON.stringify({ cells: [{ cell_type: "code", source }] }, null, 1) : source;
      const excerpt = await cite(isNotebook ? "n.ipynb" : "a.py", raw, {
        line: Math.max(1, above),
        endLine: above + span,
      });
      const { quote = "", context, start_line } = excerpt;
      assert.ok(!JSON.stringify(excerpt).includes("ghp_"));
      assert.ok(raw.split("\n")[start_line - 1].includes(quote) && mask(quote) === quote);
      assert.ok(quote.length <= 200 && context.length <= 900);
    }),
    { seed: 6, numRuns: 200 },
  );
});
