import assert from "node:assert/strict";
import { JobRunner } from "../../../agents/committee/jobs.ts";
import { openStore } from "../../../core/store/store.ts";
import { scratch } from "../../support/scratch.ts";

function workFolder() {
  const folder = scratch({ "snails/README.md": "# Snails\n" });
  const store = openStore(folder.path("store.db"));
  const book = store.jobs();
  const choices = { profile: "acm-functional", anonymous: false, packs: [], skip: {} };
  return {
    store,
    book,
    runner: new JobRunner(book, { store: folder.path("store.db") }),
    job: (id, source = "snails", more = {}) => ({
      ...{ id, stage: "check", status: "working", owner: Deno.pid, say: null, plan_id: null, run: null, error: null },
      request: { source: folder.path(source), choices, rulesOnly: true, models: [] },
      ...more,
    }),
    [Symbol.dispose]() {
      store[Symbol.dispose]();
      folder[Symbol.dispose]();
    },
  };
}

Deno.test("a plan's job leads to its check, and goes with its events when the check is deleted", async () => {
  using place = workFolder();
  const { runner, book, store } = place;
  runner.start(place.job("a", "snails", { stage: "plan" }));
  await runner.ended("a");
  runner.start({ ...book.get("a"), stage: "check" });
  await runner.ended("a");
  const { status, plan_id, run } = book.get("a");
  assert.deepEqual([status, store.find(plan_id).kind, store.find(run).kind], ["done", "plan", "check"]);
  const notice = { kind: "notice", text: "Reading snails" };
  book.addEvents("a", [notice]);
  assert.deepEqual(book.events("a").at(-1), notice);
  store.delete([run]);
  assert.deepEqual([book.list(), book.events("a")], [[], []]);
});

Deno.test("unfinished jobs are taken up unless their owner lives, and can fail or be cancelled", async () => {
  using place = workFolder();
  const { runner, book } = place;
  [place.job("gone", "gone"), place.job("cancelled"), place.job("theirs", "gone", { owner: Deno.ppid })]
    .forEach((job) => book.save(job));
  runner.resume();
  await Promise.all([runner.cancel("cancelled"), runner.ended("gone"), runner.ended("theirs")]);
  assert.deepEqual(book.list().map(({ status }) => status), ["working", "cancelled", "failed"]);
  assert.match(book.get("gone").error, /does not exist/);
  await runner.cancel("theirs");
  assert.equal(book.get("theirs").status, "cancelled");
});
