import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { chair } from "../support/batch.ts";
import { alter, holders, LICENCE, README, SNAILS, standing, under, verdictOn, WAGES } from "../support/rounds.ts";
import { scriptedOllama } from "../support/scripted-ollama.ts";

const RULES = ["--rules-only", "--only", "licence,portable-paths,run-time,no-secrets"];
const JURY = ["--only", "licence", "--model", "juror", "--trust-jury", "--jury", "all", "--votes", "1"];
const decide = (user, run, criterion, outcome, ...more) =>
  user.json("review", run, criterion, "--outcome", outcome, "--reason", "FRANK-NOTE", ...more);

Deno.test("review, resubmit, batch, delete: decisions follow their submission, and go with their check", async () => {
  using user = chair({ ...under("subs/a", SNAILS), ...under("subs/b", SNAILS) });
  const batch = async (...more) => (await user.batch("subs", ...RULES, "-o", "out", ...more)).rows[0].check.run_id;
  const first = await batch();
  await decide(user, first, "licence", "fail", "--severity", "blocker", "--message", "TOLD: it is not yours to give");
  await decide(user, first, "portable-paths", "pass");
  await decide(user, first, "run-time", "pass");
  await decide(user, first, "no-secrets", "fail");
  const states = (folder = "out", id = "a") =>
    ["licence", "portable-paths", "run-time", "no-secrets"].map((name) =>
      standing(user.report(folder, id), name).join(" ")
    );

  await batch("--fresh");
  assert.deepEqual(states(), ["fail kept", "pass kept", "pass kept", "fail kept"]);
  assert.deepEqual(states("out", "b"), ["pass none", "fail none", "fail none", "pass none"], "its twin has none");
  const [{ blockers, message }] = user.table("out");
  assert.deepEqual([blockers, /A reviewer writes: TOLD/.test(message), /Optional/.test(message)], ["2", true, false]);

  user.write("subs/a/LICENSE", `${LICENCE}\n`);
  user.write("subs/a/fit.py", `# Fits the model.\n${SNAILS["fit.py"]}`);
  await batch();
  assert.deepEqual(states().slice(1), ["pass kept", "pass kept", "fail again"]);
  assert.match(states()[0], /^fail (kept|again)$/);
  assert.doesNotMatch(user.table("out")[0].since_last_round, /fixed/);

  user.write("subs/a/fit.py", 'open("/home/ada/other.csv")\n');
  user.write("subs/a/README.md", `${README}\nSee the paper.\n`);
  const last = await batch("-o", "next");
  assert.deepEqual(states("next").slice(1, 3), ["fail again", "fail again"]);
  assert.match(user.table("next")[0].review_again, /portable-paths/);
  const { queue } = await user.json("review", last);
  assert.match(queue.find(({ criterion }) => criterion === "portable-paths").earlier_review.carried.changed, /fit.py/);
  await user.json("review", last, "portable-paths", "--outcome", "pass");
  assert.deepEqual([...holders(user.path("out"), "FRANK-NOTE"), ...holders(user.path("next"), "FRANK-NOTE")], []);

  const { lost_decisions } = await user.json("evidence", "delete", first);
  assert.equal(lost_decisions.length, 3);
  assert.deepEqual([holders(user.root, "FRANK-NOTE"), holders(user.root, "TOLD:")], [[], []]);
  assert.deepEqual(states("next"), ["pass none", "pass kept", "fail none", "pass none"]);
  await user.json("evidence", "delete", last);
  assert.deepEqual(holders(user.root, "other.csv"), ["fit.py"]);
  assert.deepEqual(user.table("next").map(({ status }) => status), ["deleted", "checked"]);
  assert.equal(existsSync(user.path("next/reports/a.html")), false);
  assert.equal((await user.json("evidence", "verify")).ok, true);
});

Deno.test("a later check of the same source shows the decisions, and its gate goes by them", async () => {
  using user = chair({ ...under("subs/a", SNAILS), ...under("copy", SNAILS) });
  await decide(user, (await user.batch("subs", ...RULES, "-o", "out")).rows[0].check.run_id, "licence", "fail");
  const check = (source) => user.json("check", source, ...RULES);
  await decide(user, (await check("subs/a")).run_id, "portable-paths", "pass");
  user.write("subs/a/LICENSE", `${LICENCE}\n`);
  const report = await check("subs/a");
  assert.deepEqual([standing(report, "licence")[0], standing(report, "portable-paths")], ["fail", ["pass", "kept"]]);
  assert.equal((await user.run("check", "subs/a", ...RULES, "--fail-on", "blocker")).code, 0);
  assert.deepEqual((await check("copy")).reviews, []);
});

Deno.test("a decision on a jury's verdict outlasts the jury's change of mind", async () => {
  let vote = "fail";
  await using ollama = scriptedOllama({
    models: ["juror:latest", "other:latest"],
    reply: () => ({ reason: "A-JURORS-WORDS", citations: [1], vote }),
  });
  using user = chair(under("subs/a", SNAILS), ollama);
  const batch = async (model) => (await user.batch("subs", "-o", "out", ...JURY.with(3, model))).rows[0].check.run_id;
  const first = await batch("juror");
  assert.equal(verdictOn(user.report("out", "a"), "licence").decided_by, "jury");
  await user.json("review", first, "licence", "--confirm", "--reason", "FRANK-NOTE");
  vote = "pass";
  user.write("subs/a/fit.py", "print(1)\n");
  const second = await batch("other");
  assert.deepEqual(standing(user.report("out", "a"), "licence"), ["fail", "kept"]);
  assert.doesNotMatch(user.table("out")[0].since_last_round, /fixed/);
  await user.json("evidence", "delete", first, second);
  assert.deepEqual(["A-JURORS-WORDS", "FRANK-NOTE", "MIT"].flatMap((text) => holders(user.root, text)), ["LICENSE"]);
});

Deno.test("another package under the same id or path gets neither decisions nor notes", async () => {
  using user = chair({ ...under("one/7", SNAILS), ...under("two/7", WAGES), ...under("three/7", SNAILS) });
  const batch = async (list, output) => (await user.batch(list, ...RULES, "-o", output)).rows[0].check;
  await decide(user, (await batch("one", "a")).run_id, "licence", "fail");
  const other = await batch("two", "b");
  assert.deepEqual([other.reviewed, other.review_again, other.gaps], [0, [], []]);
  assert.equal((await batch("three", "c")).reviewed, 1, "the same files under the same id are the same submission");

  Deno.renameSync(user.path("one/7"), user.path("gone"));
  for (const [name, text] of Object.entries({ "wages.R": "print(2)\n", "notes.md": "Taxes\n" })) {
    user.write(`one/7/${name}`, text);
  }
  const { run_id, gaps } = await batch("one", "a");
  assert.match(gaps.join(), /not applied, as it seems to be another package/);
  assert.doesNotMatch((await user.run("review", run_id, "--all", "--format", "json")).stdout, /FRANK/);
});

Deno.test("a private note is in no report or export unless it is asked for, and decisions travel without it", async () => {
  using user = chair(under("subs/a", SNAILS));
  const batch = async (...more) => (await user.batch("subs", ...RULES, "-o", "out", ...more)).rows[0].check.run_id;
  await decide(user, await batch(), "licence", "fail");
  const run = await batch("--fresh");
  await decide(user, run, "run-time", "pass");
  await user.json("review", run, "portable-paths", "--confirm");
  const commands = [
    ...["text", "json", "markdown", "html", "sarif", "csv"].map((format) => ["show", run, "--format", format]),
    ["export", run],
    ["labels"],
  ];
  for (const command of commands) {
    const { code, stdout } = await user.run("evidence", ...command);
    assert.deepEqual([code, stdout.includes("FRANK")], [0, false], command.join(" "));
  }
  for (const command of [commands[0], ...commands.slice(-2)]) {
    assert.match((await user.run("evidence", ...command, "--private-notes")).stdout, /FRANK-NOTE/);
  }
  const decided = async (...more) =>
    (await user.json("evidence", "show", run, ...more)).verdicts.map((
      { outcome, review },
    ) => [outcome, review?.digest]);
  const before = await decided();
  await user.run("evidence", "export", run, "-o", "run.json");
  for (const store of ["other/store.db", "store.db"]) {
    await user.json("evidence", "import", "run.json", "--store", store);
    assert.deepEqual(await decided("--store", store), before);
    await user.json("review", run, "no-secrets", "--confirm", "--store", store);
    assert.equal((await user.json("evidence", "verify", "--store", store)).ok, true);
  }
  assert.deepEqual(holders(user.path("other"), "FRANK"), []);
});

Deno.test("a broken chain of reviews is never applied, and verify says so", async () => {
  using user = chair(under("subs/a", SNAILS));
  const batch = async () => (await user.batch("subs", ...RULES, "-o", "out")).rows[0].check;
  const { run_id } = await batch();
  const reviews = [];
  for (const id of ["licence", "no-secrets", "run-time"]) {
    reviews.push((await decide(user, run_id, id, "not-applicable")).digest);
  }
  await user.run("evidence", "export", run_id, "--private-notes", "-o", "run.json");
  for (
    const [sql, at] of [
      ["DELETE FROM bundles WHERE digest = ?", 1],
      ["DELETE FROM bundles WHERE digest = ?", 2],
      ["UPDATE bundles SET label = 'elsewhere' WHERE digest = ?", 2],
      ["UPDATE bundles SET created_at = '2001' WHERE digest = ?", 2],
    ]
  ) {
    await user.json("evidence", "import", "run.json");
    alter(user.store, sql, reviews[at]);
    const [shown, verified] = [
      await user.run("evidence", "show", run_id),
      await user.run("evidence", "verify", run_id),
    ];
    assert.deepEqual([shown.code, shown.stdout, verified.code], [1, "", 1], sql);
  }
  const { reviewed, gaps } = await batch();
  assert.deepEqual([reviewed, /were altered, and are not applied/.test(gaps[0])], [0, true]);

  const file = JSON.parse(Deno.readTextFileSync(user.path("run.json")));
  user.write("cut.json", JSON.stringify({ ...file, bundles: file.bundles.toSpliced(2, 1) }));
  assert.equal((await user.run("evidence", "import", "cut.json", "--store", "other.db")).code, 1);
});

Deno.test("an altered ballot is cast again, and verify says so", async () => {
  await using ollama = scriptedOllama({ reply: ["fail"] });
  using user = chair(under("pkg", SNAILS), ollama);
  const { run_id } = await user.json("check", "pkg", ...JURY);
  alter(user.store, "UPDATE jury_memory SET value = replace(value, 'fail', 'pass')");
  for (const names of [[], [run_id]]) {
    const { code, stdout } = await user.run("evidence", "verify", ...names);
    assert.deepEqual([code, /ballot was altered/.test(stdout)], [1, true]);
  }
  const { verdicts: [{ outcome }] } = await user.json("check", "pkg", ...JURY);
  assert.deepEqual([outcome, ollama.chats.length], ["fail", 2]);
});

Deno.test("a failure that a reviewer confirmed does not go when its file is put out of sight", async () => {
  using user = chair(under("pkg", { ...SNAILS, "plot.py": "print(1)\n" }));
  const check = () => user.json("check", "pkg", "--rules-only", "--only", "portable-paths");
  await decide(user, (await check()).run_id, "portable-paths", "fail");
  Deno.removeSync(user.path("pkg/fit.py"));
  user.write("pkg/code.zip", "PK\x03\x04 cut short");
  const report = await check();
  assert.deepEqual([standing(report, "portable-paths"), report.since_last.fixed], [["fail", "again"], []]);
});
