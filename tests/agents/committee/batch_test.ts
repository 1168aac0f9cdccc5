import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import { prepareBatch, runBatch } from "../../../agents/committee/batch.ts";
import { scratch } from "../../support/scratch.ts";

async function roundOf(folder) {
  const batch = await prepareBatch({
    list: folder.path("subs"),
    output: folder.path("out"),
    terms: { rulesOnly: true, only: ["licence"] },
    permissions: { store: folder.path("store.db") },
    packageSeconds: 600,
  });
  return (await runBatch(batch, { signal: new AbortController().signal, onNotice() {}, onRow() {} })).report;
}

Deno.test("an earlier check or round that was altered costs only the comparison with it", async () => {
  using folder = scratch({ "subs/a/README.md": "# Snails\n" });
  const alter = (kind) => {
    using database = new DatabaseSync(folder.path("store.db"));
    database.prepare("UPDATE bundles SET manifest = manifest || ' ' WHERE kind = ?").run(kind);
  };
  const first = await roundOf(folder);
  alter("check");
  const { last_round, rows: [row] } = await roundOf(folder);
  assert.deepEqual([last_round, row.reused, row.check.since_last_round], [first.created_at, false, null]);
  alter("batch");
  const third = await roundOf(folder);
  assert.deepEqual([third.last_round, third.rows[0].reused], [null, true]);
});

Deno.test("the authors are told that their archive is corrupt, without a path of this machine", async () => {
  using folder = scratch({ "subs/a.zip": "PK\x03\x04 cut short" });
  const { rows: [{ status, to_authors }] } = await roundOf(folder);
  assert.deepEqual([status, to_authors], ["failed", ["The archive is corrupt."]]);
});
