import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import { reviewOrder } from "../../core/model/review.ts";
import { finished, PROJECT, TIDEPOOL, workplace } from "../support/command-line.ts";
import { ballot, finding, sampleCheck } from "../support/sample-check.ts";

const verdictOn = (report, id) => report.verdicts.find(({ criterion }) => criterion === id);

Deno.test("a reviewer's summary opens the report that is sent", async () => {
  using user = workplace({ "p/README.md": "# Tides\n" });
  await user.run("check", "p", "--rules-only", "--only", "licence");
  await user.run("review", "--reviewer", "Ada", "--summary", "Tidy work.");
  const { stdout } = await user.run("evidence", "show", "--format", "markdown");
  assert.match(stdout, /## Summary\n\nTidy work\.\n\n\*Ada, /);
  assert.doesNotMatch(stdout, /Trace/);
});

Deno.test("split verdicts come first, then unsettled ones, then failures", () => {
  const open = { settled: false };
  const findings = [
    finding("readme-overview", { lean: "pass" }),
    finding("licence"),
    finding("run-time", open),
    finding("container", open),
  ];
  const polls = [{ criterion: "container", seats: 3, ballots: ["pass", "fail", "pass"].map((vote) => ballot(vote)) }];
  assert.deepEqual(reviewOrder(sampleCheck(findings, { polls }).report.verdicts), [
    "container",
    "run-time",
    "licence",
    "readme-overview",
  ]);
});

Deno.test("decisions are chained to a check, and travel, verify and go with it", async () => {
  using user = workplace();
  const { run_id, bundle } = await user.json("check", TIDEPOOL, "--rules-only");
  assert.match((await user.run("review", "last", "run-time", "--outcome", "pass")).stderr, /Give a reason/);
  const first = await user.json(
    "review",
    "last",
    "portable-paths",
    "--outcome",
    "pass",
    "--reason",
    "A-REVIEWERS-WORDS",
  );
  const second = await user.json(
    "review",
    "last",
    "licence",
    "--outcome",
    "fail",
    "--reason",
    "Not theirs to give",
    "--reviewer",
    "Ada",
  );
  assert.deepEqual([first.run, first.previous, second.previous], [bundle.digest, null, first.digest]);

  const report = await user.json("evidence", "show", "last");
  const standing = (id) => ["outcome", "decided_by", "severity"].map((field) => verdictOn(report, id)[field]);
  assert.deepEqual([report.bundle, standing("portable-paths"), standing("licence")], [bundle, [
    "pass",
    "reviewer",
    "required",
  ], ["fail", "reviewer", "required"]]);
  assert.match((await user.run("evidence", "show", run_id, "licence")).stdout, /Changed from pass to fail by Ada/);
  assert.equal((await user.json("evidence", "replay")).equal, true);

  await user.run("evidence", "export", run_id, "-o", "run.json", "--private-notes");
  await user.json("evidence", "import", "run.json", "--store", "other/store.db");
  assert.deepEqual(await user.json("evidence", "show", run_id, "--store", "other/store.db"), report);
  const other = new DatabaseSync(user.path("other/store.db"));
  other.prepare("DELETE FROM bundles WHERE digest = ?").run(first.digest);
  other.close();
  const verified = await user.run("evidence", "verify", run_id, "--store", "other/store.db");
  assert.deepEqual([verified.code, /which is missing/.test(verified.stdout)], [1, true]);

  Deno.removeSync(user.path("run.json"));
  assert.match((await user.run("evidence", "delete", first.digest)).stderr, /part of a check's history/);
  await user.json("evidence", "delete", run_id);
  assert.deepEqual([await user.json("evidence", "list"), user.holds("A-REVIEWERS-WORDS")], [[], false]);
});

Deno.test("a terminal goes through the doubts, and bench takes the decisions as labels", async () => {
  using user = workplace();
  await user.json("check", TIDEPOOL, "--rules-only");
  const { queue } = await user.json("review");
  assert.ok(queue.length > 3 && queue.every(({ settled }) => !settled));
  const child = user.spawn(["review", "-i"], { stdin: "piped" });
  const keyboard = child.stdin.getWriter();
  const other = queue[2].outcome === "fail" ? "p" : "f";
  await keyboard.write(new TextEncoder().encode(`c\ns\nno idea\n${other}\n\n${other}\n=Nothing, really\n`));
  await keyboard.close();
  assert.match((await finished(child)).stdout, /Added 2 decisions/);
  assert.deepEqual((await user.json("review")).queue, [queue[1], ...queue.slice(3)]);

  await user.run("evidence", "labels", "-o", "labels.csv");
  const scored = await finished(
    user.start(Deno.execPath(), [
      "run",
      "-qA",
      `${PROJECT}/cli/bench.ts`,
      "accuracy",
      "--labels",
      "labels.csv",
      "--format",
      "json",
    ]),
  );
  assert.equal(
    JSON.parse(scored.stdout).results[0].figures[0].detail,
    "1 of 2",
    "the decisions must not reach the check that they measure",
  );
});
