import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import { runBatch } from "../../../agents/committee/batch.ts";
import { readSubmissions } from "../../../agents/committee/list.ts";
import { LocalChecker } from "../../../agents/committee/local.ts";
import { settleBatchTerms } from "../../../agents/committee/terms.ts";
import { openStore } from "../../../core/store/store.ts";
import { scratch } from "../../support/scratch.ts";

async function roundOf(folder) {
  using store = openStore(folder.path("store.db"));
  return await runBatch({
    submissions: (await readSubmissions(folder.path("subs"))).submissions,
    list: folder.path("subs"),
    output: folder.path("out"),
    terms: await settleBatchTerms({ rulesOnly: true, only: ["licence"] }, undefined),
    store,
    checker: new LocalChecker({ store: folder.path("store.db") }),
    jobs: 1,
    patienceSeconds: 600,
    signal: new AbortController().signal,
    onRow() {},
  });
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
