import assert from "node:assert/strict";
import { reproduce } from "../../mod.ts";
import { finished, ownCache, workplace } from "../support/command-line.ts";
import { readme } from "../support/environments.ts";

const PASSWORD = ["tide", "Gauge", "4471"].join("");

function author() {
  const user = workplace({
    "study/README.md": readme("bash run.sh")["README.md"],
    "study/.env": `DB_PASSWORD=${PASSWORD}\n`,
    "study/run.sh": '. ./.env\necho "using $DB_PASSWORD"\necho 1 > table.csv\n',
    "study/table.csv": "1\n",
  });
  return { ...user, run: (...args: string[]) => finished(user.spawn(args, { env: ownCache(user) })) };
}

Deno.test("it shows the steps, runs only with --yes, and stores masked evidence that the other commands handle", async () => {
  using user = author();
  const unasked = await user.run("reproduce", "study");
  assert.deepEqual([unasked.code, unasked.stdout], [2, ""]);
  assert.match(unasked.stderr, /1\. bash run\.sh +README\.md:6\n[^]*Give --yes/);

  const { code, stdout } = await user.run("reproduce", "study", "--yes", "--format", "json");
  const report = JSON.parse(stdout);
  assert.deepEqual([code, report.outcome], [0, "reproduced"]);
  assert.deepEqual(await user.json("evidence", "show", report.run_id), report);
  assert.equal(
    (await user.run("evidence", "show", report.run_id, "--entry", report.steps[0].log)).stdout,
    "using [masked]\n",
  );
  assert.equal(user.holds(PASSWORD), false);
  assert.equal((await user.run("evidence", "verify", report.run_id, "--package", "study")).code, 0);
  await user.run("evidence", "export", report.run_id, "--output", "run.json");
  assert.equal((await user.run("evidence", "verify", "run.json")).code, 0);
  assert.equal((await user.json("evidence", "delete", report.run_id)).deleted[0].kind, "reproduction");
});

Deno.test("edited steps are run in place of the docs', and any other outcome exits 1", async () => {
  using user = author();
  assert.equal((await user.run("reproduce", "study", "--write-steps", "steps.yml")).code, 0);
  user.write("steps.yml", Deno.readTextFileSync(user.path("steps.yml")).replace("bash run.sh", "echo 2 > table.csv"));
  assert.match((await user.run("reproduce", "study", "--write-steps", "steps.yml")).stderr, /may be your edits/);
  const { code, stdout } = await user.run("reproduce", "study", "--steps", "steps.yml", "--yes");
  assert.equal(code, 1);
  assert.match(stdout, /^Reproduction of study: differs\n[^]*differs +table\.csv/);
});

Deno.test("a program is told of bad input before anything runs", async () => {
  using user = author();
  await assert.rejects(reproduce(user.path("study"), { allowNet: ["https://a/b"], store: ":memory:" }), {
    name: "InputError",
    message: /takes a host/,
  });
});
