import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { MIGRATIONS } from "../../../core/store/schema.ts";
import { finished, PROJECT, TIDEPOOL, workplace } from "../../support/command-line.ts";
import { testWith } from "../../support/required.ts";

const fixture = (name) => Deno.readFileSync(join(PROJECT, "tests", "fixtures", name));

testWith("bwrap", "a store on a read-only disk is listed, shown and verified, whatever its format", async (bwrap) => {
  using user = workplace({
    "disk/old.db": fixture("store-3.db"),
    "disk/new #1.db": fixture(`store-${MIGRATIONS.length}.db`),
    "tmp/": "",
  });
  const mounts = ["--dev-bind", "/", "/", "--ro-bind", user.path("disk"), user.path("disk")];
  for (const store of ["disk/old.db", "disk/new #1.db"]) {
    const run = (...args) =>
      finished(
        user.start(bwrap, [...mounts, ...user.command, ...args, "--store", store], {
          env: { TMPDIR: user.path("tmp") },
        }),
      );
    const [{ id }] = JSON.parse((await run("evidence", "list", "--kind", "check", "--format", "json")).stdout);
    assert.match((await run("evidence", "show", id)).stdout, /People reviewed/);
    assert.equal((await run("evidence", "verify")).code, 0);
    const { code, stderr } = await run("review", id, "licence", "--outcome", "not-applicable", "--reason", "None");
    assert.deepEqual([code, /can only be read/.test(stderr)], [2, true], stderr);
  }
  assert.deepEqual(readdirSync(user.path("tmp")), []);
});

testWith("bwrap", "a full disk says so, and costs no report", async (bwrap) => {
  using user = workplace({ "disk/": "", "whole.db": fixture("store-3.db") });
  const script = 'cp whole.db disk/store.db; cat /dev/zero > disk/filler 2> /dev/null; exec "$@" --store disk/store.db';
  const mounts = ["--dev-bind", "/", "/", "--size", "1000000", "--tmpfs", user.path("disk")];
  const run = (...args) => finished(user.start(bwrap, [...mounts, "sh", "-c", script, "sh", ...user.command, ...args]));
  assert.match((await run("review", "last", "licence", "--confirm")).stderr, /disk that holds the store .* is full/);
  const { verdicts, warnings } = JSON.parse((await run("check", TIDEPOOL, "--rules-only", "--format", "json")).stdout);
  assert.deepEqual([verdicts.length > 0, /is full/.test(warnings.at(-1).message)], [true, true]);
});
