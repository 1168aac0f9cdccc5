import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { chair } from "../support/batch.ts";
import { finished } from "../support/command-line.ts";
import { gitServer } from "../support/git-server.ts";
import { rawServer } from "../support/retrieval.ts";
import { running, until } from "../support/running.ts";
import { scriptedOllama } from "../support/scripted-ollama.ts";

const LICENSED = "# Snails\n\nThis study is released under the MIT License.\n";
const DEMANDING = {
  "subs/2/README.md": "# Wages\n\nRun `main.do` in Stata 17. It needs 64 GB of RAM, and takes about 9 hours.\n\n" +
    "The tax records are confidential, and available on application.\n",
  "subs/2/main.do": 'use "/Users/ada/wages.dta"\nregress wage age\n',
};
const column = (rows, name) => rows.map((row) => row[name]);

Deno.test("a folder gives reports and a table for the chair, and a bad package costs only its row", async () => {
  using user = chair({ ...DEMANDING, "subs/10/README.md": LICENSED, "subs/3.zip": "not a zip" });
  await user.batch("subs", "--output", "out");
  const rows = user.table("out");
  assert.deepEqual([column(rows, "id"), column(rows, "status")], [["2", "3", "10"], ["checked", "failed", "checked"]]);
  const [{ hardware, run_time, paid_software, restricted_data, blocker_details, message, report }, bad] = rows;
  assert.match([hardware, run_time, paid_software, restricted_data].join("\n"), /64 GB.*\n.*9 hours.*\n.*Stata.*\n.+/);
  assert.match(blocker_details, /portable-paths: main.do:1/);
  assert.match(message, /^Dear authors,\n\n.*submission 2 .*\n\n1\. /);
  assert.deepEqual([bad.blockers, /corrupt/.test(bad.error), column(rows, "message").join().includes(user.root)], [
    "",
    true,
    false,
  ]);
  assert.deepEqual([readdirSync(user.path("out")).sort(), existsSync(user.path("out", report))], [[
    "committee.csv",
    "committee.html",
    "reports",
  ], true]);
  assert.deepEqual(user.report("out", "2").verdicts, (await user.json("check", "subs/2", "--rules-only")).verdicts);
  assert.equal((await finished(user.spawn(["batch", "subs", "-o", "out", "--fail-on", "blocker"]))).code, 1);
  assert.match((await user.run("batch", "subs", "-o", "out", "--profile", "acm")).stderr, /No profile is named/);
  assert.match((await user.run("batch", "subs", "-o", "subs/2/out")).stderr, /inside submission 2/);
});

Deno.test("a new round checks only what changed, says what did, and shows reviews", async () => {
  using user = chair({ "subs/a/README.md": "# Snails\n", "subs/b/README.md": LICENSED, "subs/c/README.md": LICENSED });
  const batch = (...more) => user.batch("subs", "--rules-only", "--only", "licence", "-o", "out", ...more);
  await batch();
  assert.deepEqual(column(user.table("out"), "since_last_round"), ["", "", ""]);
  user.write("subs/a/README.md", LICENSED);
  user.write("subs/b/README.md", LICENSED);
  user.write("subs/d/README.md", LICENSED);
  const second = await batch();
  const changes = ["fixed: licence", "unchanged", "unchanged", "new"];
  assert.deepEqual([column(second.rows, "reused"), column(user.table("out"), "since_last_round")], [[
    false,
    true,
    true,
    false,
  ], changes]);

  await user.json(
    "review",
    second.rows[3].check.run_id,
    "licence",
    "--outcome",
    "fail",
    "--message",
    "It is not theirs to give",
  );
  assert.deepEqual(column((await batch()).rows, "reused"), [true, true, true, true]);
  assert.deepEqual(column(user.table("out"), "since_last_round"), changes, "running it again hides nothing");
  assert.match(user.table("out")[3].message, /It is not theirs to give/);
  assert.deepEqual(column((await batch("--profile", "joss")).rows, "reused"), [false, false, false, false]);

  user.write("subs/c/README.md", "# Snails\n");
  for (const since of [[], [], ["--since", "out"]]) {
    await batch("-o", "out#2", ...since);
    assert.equal(user.table("out#2")[2].since_last_round, "newly failing: licence");
  }
  await user.batch("-o", "out", "--purge");
  assert.deepEqual(column((await batch("-o", "out#2")).rows, "reused"), [true, true, true, true]);
});

Deno.test("a dead link beside a good part shows in the row and the message, and costs no review", async () => {
  await using server = gitServer();
  using user = chair({ "pkg/README.md": LICENSED });
  user.write("list.csv", `id,artifact\n1,pkg\n1,${server.origin}/lost.git\n`);
  const args = ["list.csv", "-o", "out", "--rules-only", "--allow-private", "--only", "licence"];
  await user.batch(...args);
  const [{ status, gaps, message }] = user.table("out");
  assert.deepEqual([status, /^Could not retrieve/.test(gaps), /We could not retrieve .*lost/.test(message)], [
    "checked",
    true,
    true,
  ]);
  assert.equal((await user.batch(...args)).rows[0].reused, true);
  await assert.rejects(user.batch(...args, "--fail-on", "blocker"), /exited 1/);
});

Deno.test(
  { name: "Ctrl-C writes the table so far, and the same command goes on", ignore: Deno.build.os === "windows" },
  async () => {
    const stalled = Promise.withResolvers();
    await using ollama = scriptedOllama({ reply: (_chat, index) => index === 1 ? stalled.promise : "pass" });
    using user = chair(
      Object.fromEntries([1, 2, 3].map((id) => [`subs/${id}/README.md`, `${LICENSED}Number ${id}.\n`])),
      ollama,
    );
    const args = [
      "subs",
      "-o",
      "out",
      "--only",
      "licence",
      "--model",
      "juror",
      "--jury",
      "all",
      "--votes",
      "1",
      "--trust-jury",
    ];
    await using first = running(user.spawn(["batch", ...args, "--jobs", "1"]));
    await until(() => ollama.chats.length === 2);
    assert.equal(await first.stop("SIGINT"), 130);
    stalled.resolve("pass");
    assert.deepEqual(column(user.table("out"), "status"), ["checked", "pending", "pending"]);
    assert.deepEqual(column((await user.batch(...args)).rows, "reused"), [true, false, false]);
    assert.deepEqual([ollama.chats.length, user.report("out", "2").verdicts[0].decided_by], [4, "jury"]);
  },
);

Deno.test("a table's links are downloaded within a time limit, and one command purges it all", async () => {
  await using server = gitServer();
  await using silent = rawServer(() => undefined);
  const repository = server.add("snails.git", {
    "README.md": "# Snails\n\nQUOKKA study, released under the MIT License.\n",
  });
  using user = chair({ "kept/README.md": LICENSED, "out/notes.txt": "mine" });
  user.write("hotcrp.csv", `ID,Title,Artifact URL\r\n12,"Snails, counted",See ${repository.url}\r\n`);
  const kept = await user.json("check", "kept", "--rules-only");
  const args = ["hotcrp.csv", "-o", "out", "--rules-only"];
  assert.match((await user.batch(...args)).rows[0].error, /--allow-private/);
  assert.deepEqual(server.requests, []);

  const statuses = async () =>
    (await user.batch(...args, "--allow-private")).rows.map(({ status, reused }) => [status, reused]);
  assert.deepEqual([await statuses(), await statuses()], [[["checked", false]], [["checked", true]]]);
  repository.commit({ "fit.py": "print(1)\n" });
  assert.deepEqual(await statuses(), [["checked", false]]);
  user.write("slow.txt", `${silent.origin}/slow.zip\n`);
  await user.batch("slow.txt", "-o", "slow", "--rules-only", "--package-timeout", "0.5");
  const [{ error, message }] = user.table("slow");
  assert.deepEqual([/--package-timeout/.test(error), message], [true, ""], "that is not the authors' fault");

  assert.ok(
    user.holds("QUOKKA") &&
      readdirSync(user.path("cache"), { recursive: true }).some((path) => path.endsWith("fit.py")),
  );
  assert.deepEqual((await user.batch("--purge", "-o", "out")).ids, ["12"]);
  assert.deepEqual([user.holds("QUOKKA"), readdirSync(user.path("out"))], [false, ["notes.txt"]]);
  assert.deepEqual(readdirSync(user.path("cache"), { recursive: true }).filter((path) => path.endsWith(".py")), []);
  assert.equal((await user.json("evidence", "verify", kept.run_id)).ok, true);
});
