import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { MIGRATIONS } from "../core/store/schema.ts";
import { workplace } from "./support/command-line.ts";

/** Never edit or remove a file here: each stands for what users have stored. */
const FIXTURES = join(import.meta.dirname, "fixtures");
const names = readdirSync(FIXTURES).filter((name) => /^(?:store|evidence)-/.test(name));

Deno.test("the current format of the store has a fixture", () => {
  assert.ok(names.includes(`store-${MIGRATIONS.length}.db`));
});

for (const name of names) {
  Deno.test(`${name} opens whole, and takes new work`, async () => {
    using user = workplace({ [name.endsWith(".db") ? "store.db" : name]: Deno.readFileSync(join(FIXTURES, name)) });
    if (!name.endsWith(".db")) await user.json("evidence", "import", name);
    assert.equal((await user.json("evidence", "verify")).ok, true);
    const { id } = (await user.json("evidence", "list", "--kind", "check")).at(-1);
    const { verdicts } = await user.json("evidence", "show", id);
    const { outcome, evidence: [{ path, start_line }] } = verdicts.find(({ criterion }) =>
      criterion === "portable-paths"
    );
    assert.deepEqual([verdicts.length, outcome, path, start_line], [31, "fail", "src/load.py", 6]);
    assert.equal((await user.json("evidence", "replay", id)).equal, true);
    await user.json("review", id, "licence", "--confirm");
    for (const format of ["text", "html"]) {
      assert.match((await user.run("evidence", "show", id, "--format", format)).stdout, /Confirmed as pass/);
    }
  });
}

Deno.test("a committee's store of format 3 keeps its ballots, decisions, notes and tables", async () => {
  using user = workplace({ "store.db": Deno.readFileSync(join(FIXTURES, "store-3-committee.db")) });
  const runs = await user.json("evidence", "list");
  assert.deepEqual(runs.map(({ kind }) => kind), ["batch", "review", "review", "batch", "check", "plan", "check"]);
  const { verdicts } = await user.json("evidence", "show", runs[4].id, "--private-notes");
  const { outcome, ballots, review } = verdicts.find(({ criterion }) => criterion === "licence");
  assert.deepEqual([outcome, ballots.length, review.reason], ["pass", 2, "A frank remark on the jury"]);
  const database = new DatabaseSync(user.store);
  assert.deepEqual(
    { ...database.prepare("SELECT count(*) AS kept, count(sha256) AS reusable FROM jury_memory").get() },
    { kept: 4, reusable: 4 },
  );
  database.close();
  for (const args of [["show", runs[4].id], ["export", ...runs.map(({ id }) => id)]]) {
    const { code, stdout } = await user.run("evidence", ...args);
    assert.deepEqual([code, stdout.includes("frank remark")], [0, false]);
  }
  await user.json("evidence", "delete", runs[4].id);
  assert.deepEqual([user.holds("frank remark"), user.holds("# Snails"), (await user.json("evidence", "verify")).ok], [
    false,
    false,
    true,
  ]);
});
