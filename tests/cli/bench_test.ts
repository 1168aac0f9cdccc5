import assert from "node:assert/strict";
import { benchPlace, commitAll, figuresOf } from "../support/bench.ts";

const LICENSED = "# Counts\n\nThe code and data are under the MIT licence.\n";
const PEER_SCRIPT = `echo '{"report": {"items": [{"id": "L1"}]}}'; exit 1`;

const OWN = {
  "a/README.md": LICENSED,
  "b/README.md": "# Counts\n",
  "my-packages.tsv": "path\na\nb\n",
  "my-labels.tsv": [
    "path\tcriterion\tlabel\tevidence\treason",
    "a\tlicence\tpass\tREADME.md\t",
    "a\tcontainer\tnot-applicable\t\t",
    "a\tcitation\tskip\t\t",
    "b\tlicence\tpass\tLICENSE\tI think so.",
    "b\tcitation\tfail\t\t",
  ].join("\n"),
  "peer.json": JSON.stringify({
    name: "strict",
    command: ["sh", "-c", PEER_SCRIPT, "{}"],
    findings: "report.items",
    rule: "id",
    criteria: { licence: ["L1"], citation: ["L1"], container: ["C1"] },
  }),
};

Deno.test("with no arguments, bench runs the quick suite and stores it", async () => {
  using place = benchPlace();
  const { code, stdout } = await place.bench("-o", "run.json", "-o", "run.html");
  assert.equal(code, 0);
  assert.match(
    stdout,
    /^\s*These packages are invented[^]*Micro accuracy[^]*Baseline[^]*Breaks that are caught[^]*Median package/,
  );
  const run = JSON.parse(Deno.readTextFileSync(place.path("run.json")));
  assert.deepEqual(run.results.map(({ key }) => key), ["accuracy", "mutation", "speed"]);
  assert.match(run.results[0].inputs.digests["moss-cover"], /^sha256:/);
  assert.match(Deno.readTextFileSync(place.path("run.html")), /class="bar c0"/);
  assert.deepEqual(await place.benchJson("show"), run);
  assert.equal((await place.run("evidence", "verify", run.run_id)).code, 0);
});

Deno.test("a user's own packages are scored beside a peer, and compared with the run before", async () => {
  using place = benchPlace(OWN);
  const first = await place.benchJson(
    "accuracy",
    "--corpus",
    "my-packages.tsv",
    "--disagreements",
    "--peer",
    "peer.json",
  );
  const [ours, versus] = first.results;
  assert.partialDeepStrictEqual(figuresOf(ours), {
    micro_accuracy: 3 / 4,
    fail_precision: 1 / 2,
    evidence_cited: 1 / 2,
  });
  assert.partialDeepStrictEqual(ours.tables.at(-1).rows, [
    { package: "b", criterion: "licence", label_reason: "I think so.", outcome: "fail, settled, by rule" },
  ]);
  assert.partialDeepStrictEqual(figuresOf(versus), { accuracy: 2 / 3, peer_accuracy: 1 / 3, lead: 1 / 3 });

  place.write("b/README.md", LICENSED);
  const { stdout } = await place.bench("accuracy", "--corpus", "my-packages.tsv", "--compare");
  assert.match(stdout, /These inputs differ: b\./);
  assert.match(stdout, /Micro accuracy +75\.0% +→ +100\.0% +\+25\.0 points +better/);
  assert.match(stdout, /b \/ licence .*wrong \(fail\) +→ +right \(pass\)/);
  assert.match((await place.bench("show", first.run_id, "--table", "verdicts")).stdout, /^b,licence,pass,fail,/m);
  assert.match(
    (await place.bench("show", "--table", "absent")).stderr,
    /no table "absent"\. It has accuracy\/outcomes/,
  );
  for (const pass of ["first", "again"]) {
    const args = ["--corpus", "my-packages.tsv", "--table", "verdicts", "--output", "verdicts.csv", "--store", "t.db"];
    assert.equal((await place.bench("accuracy", ...args)).code, 0, pass);
  }
  assert.match((await place.bench("list")).stdout, /^(?:\w+ .*accuracy: my-packages\.tsv +micro_accuracy .*\n){2}$/);
});

Deno.test("a run that stopped goes on, and packages set aside leave no name in the output or the store", async () => {
  using place = benchPlace({ "mirror/lab+heldone/repo/README.md": LICENSED, "late/repo/README.md": "# Counts\n" });
  const commits = ["mirror/lab+heldone/repo", "late/repo"].map((folder) => commitAll(place.path(folder)));
  place.write(
    "c.tsv",
    `repo\tcommit\tsplit\tdependencies\nlab/heldone\t${commits[0]}\taside\t0\nlab/heldtwo\t${commits[1]}\taside\t1\n`,
  );
  const command = ["accuracy", "--labels", "c.tsv", "--mirror", "mirror", "--split", "aside"];
  assert.equal((await place.bench(...command)).code, 2);
  Deno.renameSync(place.path("late"), place.path("mirror/lab+heldtwo"));
  const run = await place.benchJson(...command);
  assert.equal(run.resumed_steps, 1);
  assert.equal(figuresOf(run.results[0]).micro_accuracy, 1 / 2);
  assert.match(run.results[0].notes.join(), /Papers with Code/);
  assert.doesNotMatch(JSON.stringify(run), /held(?:one|two)|dependency-list/);
  assert.equal((await place.json("evidence", "list")).length, 1);
  assert.match((await place.bench(...command, "--disagreements")).stderr, /totals only/);
});

Deno.test("speed times a named command, and gives none for one that fails", async () => {
  using place = benchPlace(OWN);
  const peers = ["--peer", "ls {}", "--peer", "sh -c 'exit 9' {}"];
  const run = await place.benchJson(
    "speed",
    "a",
    "--part",
    "packages,growth",
    "--sizes",
    "1",
    "--rounds",
    "1",
    ...peers,
  );
  const [packages, growth] = run.results;
  const [row] = packages.tables[0].rows;
  assert.equal(figuresOf(packages).peer_ls_speed_up, row.peer_ls_seconds / row.seconds);
  assert.equal(figuresOf(packages).peer_sh_speed_up, null);
  assert.match(packages.notes.join(), /sh failed/);
  assert.equal(growth.tables[0].rows[0].files, 75);
});

Deno.test("bad input exits 2 with its cause", async () => {
  using place = benchPlace({ ...OWN, "other.json": "{}" });
  const cases = [
    [["acuracy"], /no benchmark command "acuracy"/],
    [["accuracy", "--corpus", "deb"], /neither a file nor a corpus.* dev/],
    [["accuracy", "--peer", "ls {}"], /give a peer file/],
    [["accuracy", "--compare", "other.json"], /not a benchmark run/],
    [["accuracy", "-o", "out.pdf"], /No format fits/],
    [["mutation", "--mutation", "unzip"], /No mutation is named/],
    [["accuracy", "--table", "topic", "--format", "json"], /--table picks a table for CSV/],
    [["show", "a", "b", "--compare"], /--compare takes one run at a time/],
    [["show"], /holds no benchmark run/],
  ];
  for (const [args, message] of cases) {
    const { code, stdout, stderr } = await place.bench(...args);
    assert.deepEqual([code, stdout], [2, ""], args.join(" "));
    assert.match(stderr, message);
  }
});
