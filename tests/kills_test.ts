import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import * as fc from "fast-check";
import { openStore } from "../core/store/store.ts";
import { chair } from "./support/batch.ts";
import { finished, PROJECT, TIDEPOOL } from "./support/command-line.ts";
import { testWith } from "./support/required.ts";
import { running } from "./support/running.ts";
import { scriptedOllama } from "./support/scripted-ollama.ts";

/** For each command. `REPROJURY_KILLS=100` gives the figure in the docs. */
const KILLS = Number(Deno.env.get("REPROJURY_KILLS") ?? 3);
const FILES = {
  ...Object.fromEntries([1, 2, 3].map((id) => [`subs/${id}/README.md`, `# Snails ${id}\n`])),
  "tasks/a.json": Deno.readFileSync(`${PROJECT}/benchmarks/suites/reference/tasks/no-artifacts.json`),
};

/** Each takes a folder for its output, and says how many results it must end with. */
const COMMANDS = {
  check: { kind: "check", count: 1, args: () => ["check", TIDEPOOL, "--model", "juror", "--trust-jury"] },
  suite: {
    kind: "task-run",
    count: 3,
    args: (
      out,
    ) => [
      "suite",
      "tasks",
      "--runs",
      "3",
      "--resume",
      "--output",
      out,
      "--",
      "sh",
      "-c",
      "true",
    ],
  },
  batch: { kind: "check", count: 3, args: (out) => ["batch", "subs", "--rules-only", "--output", out] },
};

function assertIntact(path) {
  using store = openStore(path);
  assert.deepEqual([store.damage(), store.list().flatMap(({ digest }) => store.verify(digest))], [[], []]);
}

for (const [name, { kind, count, args }] of Object.entries(COMMANDS)) {
  Deno.test(`a ${name} that is killed at ${KILLS} random moments leaves a store that verifies, and resumes`, async () => {
    await using ollama = scriptedOllama();
    using user = chair(FILES, ollama);
    const start = (round) => running(user.spawn(args(`out-${round}`), { env: { REPROJURY_STORE: `${round}.db` } }));
    const startedAt = performance.now();
    assert.equal(await start("whole").ended(), 0);
    let span = performance.now() - startedAt;
    const moments = await fc.sample(fc.noBias(fc.integer({ min: 1, max: 1000 })), { seed: 7, numRuns: 20 * KILLS });
    for (let round = 0, kills = 0; kills < KILLS; round++) {
      const doomed = start(round);
      await sleep(span * moments[round] / 1000);
      // One that had already ended is no kill.
      if (await doomed.stop("SIGKILL") === 0) {
        span *= 0.95;
        continue;
      }
      kills++;
      if (existsSync(user.path(`${round}.db`))) assertIntact(user.path(`${round}.db`));
      const again = start(round);
      assert.equal(await again.ended(), 0, again.printed.stderr);
      assertIntact(user.path(`${round}.db`));
      using store = openStore(user.path(`${round}.db`));
      const made = store.list({ kind }).length;
      // A check has nothing to skip, and a task that was stored but not yet written is run again.
      assert.ok(made === count || (name !== "batch" && made === count + 1), `${made} results in round ${round}`);
    }
  });
}

testWith("bwrap", "on a full disk a check still reports, and the store keeps what it had", async (bwrap) => {
  using user = chair({ "small/.keep": "" });
  const script =
    `"$@" check ${TIDEPOOL} --rules-only >/dev/null && { cat /dev/zero >small/filler; "$@" check ${TIDEPOOL} --rules-only --only licence; ` +
    'rm small/filler; "$@" evidence verify; }';
  const mount = ["--dev-bind", "/", "/", "--size", "4000000", "--tmpfs", user.path("small")];
  const { code, stdout } = await finished(
    user.start(bwrap, [...mount, "sh", "-c", script, "sh", ...user.command], {
      env: { REPROJURY_STORE: "small/store.db" },
    }),
  );
  assert.equal(code, 0, stdout);
  assert.match(stdout, /1 of 1 required criteria pass.*The evidence was not stored/s);
});
