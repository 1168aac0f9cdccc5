import assert from "node:assert/strict";
import { parse } from "csv-parse/sync";
import { join } from "node:path";
import { PROJECT, TIDEPOOL, workplace } from "../support/command-line.ts";
import { tidepoolFiles } from "../support/linked-paper.ts";
import { scriptedOllama } from "../support/scripted-ollama.ts";

const WORKSHOP = join(PROJECT, "examples", "venues", "workshop.yaml");
const verdictOn = (report, id) => report.verdicts.find(({ criterion }) => criterion === id);
const tidepoolWith = (files) =>
  Object.fromEntries(
    Object.entries({ ...tidepoolFiles(), ...files }).map(([path, content]) => [`pkg/${path}`, content]),
  );

Deno.test("a chair's file sets what is required, adds criteria, and keeps every model out", async () => {
  await using ollama = scriptedOllama();
  using user = workplace(tidepoolWith({ "STATUS.md": "We apply for Functional.\n" }), ollama);
  const report = await user.json("check", "pkg", "--profile", WORKSHOP, "--waive", "licence: we forgot");
  const standing = (id) => [verdictOn(report, id)?.outcome, verdictOn(report, id)?.severity];
  assert.deepEqual(["field-permit", "status-file", "run-time", "container"].map(standing), [
    ["fail", "required"],
    ["pass", "suggested"],
    ["fail", "suggested"],
    [undefined, undefined],
  ]);
  assert.deepEqual([ollama.paths, report.warnings.map(({ code }) => code), report.plan.waivers], [[], [
    "waiver-refused",
  ], []]);
  assert.match(
    (await user.run("evidence", "show", "last", "field-permit")).stdout,
    /name the permit and who issued it/,
  );
  const asking = await user.run("check", "pkg", "--profile", WORKSHOP, "--model", "juror");
  assert.deepEqual([asking.code, ollama.paths], [2, []]);
  assert.match(asking.stderr, /Shore Ecology Workshop forbids models/);
});

Deno.test("a venue's criterion without a rule goes to the jury with what a search finds", async () => {
  await using ollama = scriptedOllama();
  const venue =
    "name: V\ncriteria:\n  - id: snails\n    question: Do the docs say which snails were counted?\n    pass: They do.\n";
  using user = workplace({ "venue.yml": venue }, ollama);
  const args = ["check", TIDEPOOL, "--profile", "venue.yml", "--only", "snails"];
  assert.equal((await user.json(...args, "--rules-only")).verdicts[0].outcome, "undecided");
  const [{ outcome, decided_by, evidence }] = (await user.json(...args, "--model", "juror", "--trust-jury")).verdicts;
  assert.deepEqual([outcome, decided_by, evidence[0].path], ["pass", "jury", "README.md"]);
});

Deno.test("a waiver keeps the outcome, passes the gate, and shows in every format", async () => {
  const waivers = "run-time: It depends on the <b>tide</b>\ncontainer:\nno-such-thing: why not\n";
  using user = workplace(tidepoolWith({ "reprojury-waivers.yaml": waivers }));
  const args = ["check", "pkg", "--rules-only", "--only", "run-time,container", "--fail-on", "required"];
  const report = await user.json(...args);
  const { outcome, waiver } = verdictOn(report, "run-time");
  assert.deepEqual([outcome, waiver], ["fail", { reason: "It depends on the <b>tide</b>", by: "package" }]);
  assert.equal(verdictOn(report, "container").waiver, undefined);
  assert.deepEqual(report.warnings.map(({ code }) => code), ["bad-waiver", "bad-waiver"]);
  const shown = async (format) => (await user.run("evidence", "show", "last", "--format", format)).stdout;
  assert.match(await shown("text"), /1 waived.*WAIVED\n.*run-time\n +Waived by the authors: "It depends/s);
  assert.match(await shown("markdown"), /## Waived\n\n.*depends on the \\<b\\>tide/);
  assert.match(await shown("csv"), /^run-time,fail,.*,It depends on the <b>tide<\/b>,1,/m);
  const [{ results, invocations }] = JSON.parse(await shown("sarif")).runs;
  assert.deepEqual(results.map(({ ruleId }) => ruleId), ["container"]);
  assert(invocations[0].toolExecutionNotifications.at(-1).message.text.includes(waiver.reason));
  assert.equal((await user.json("evidence", "replay")).equal, true);
  assert.match((await user.run("check", "pkg", "--waive", "run-time")).stderr, /needs its reason/);
});

Deno.test("a waived folder counts for nothing but what must not be published, unless the venue refuses", async () => {
  using user = workplace({
    "pkg/README.md": "# Snails\n\nRun `python fit.py`, and then `python subjects/a/load.py`.\n",
    "pkg/fit.py": "print(1)\n",
    "pkg/subjects/a/load.py": `open("/home/aquill/counts.csv")\nKEY = "${"AKIA" + "Q7RT2MZX6WLB4KDN"}"\n`,
    "pkg/reprojury-waivers.yaml": "subjects/: Programs by other people\n",
    "strict.yaml": "name: Strict\nwaivers: [run-time]\n",
    "list.txt": "pkg\n",
  });
  const only = ["portable-paths", "no-broken-references", "no-secrets"];
  const args = ["check", "pkg", "--rules-only", "--only", only.join()];
  const outcomes = (report) => only.map((id) => verdictOn(report, id).outcome);
  const waived = await user.json(...args);
  assert.deepEqual(outcomes(waived), ["pass", "pass", "fail"]);
  assert.deepEqual(waived.plan.waived_paths, [{ path: "subjects", reason: "Programs by other people" }]);
  for (const format of ["text", "markdown", "html", "sarif"]) {
    const { stdout } = await user.run("evidence", "show", "last", "--format", format);
    assert.match(stdout, /Waived by the authors.*subjects.*Programs\s+by\s+other\s+people/s, format);
  }
  const refused = await user.json(...args, "--profile", "strict.yaml");
  assert.equal(verdictOn(refused, "portable-paths").outcome, "fail");
  assert.deepEqual([refused.plan.waived_paths, refused.warnings[0].code], [undefined, "waiver-refused"]);
  await user.run("batch", "list.txt", "--rules-only", "--output", "out");
  const [row] = parse(Deno.readTextFileSync(user.path("out", "committee.csv")), { columns: true, bom: true });
  assert.equal(row.waived, "");
  assert.match(row.waiver_requests, /subjects/);
});

Deno.test("--anonymous owes no citation or DOI, and lists what gives the authors away", async () => {
  using user = workplace({
    "pkg/README.md": "# Snails\n\nAuthors: Ada Quill\n\nContact: ada.quill@uni-tidewater.edu\n",
    "pkg/fit.py": 'open("/home/aquill/counts.csv")\n',
  });
  const report = await user.json("check", "pkg", "--rules-only", "--anonymous");
  assert.deepEqual(["citation", "persistent-identifier"].map((id) => verdictOn(report, id).outcome), [
    "not-applicable",
    "not-applicable",
  ]);
  const { severity, evidence } = verdictOn(report, "anonymity");
  const places = evidence.map(({ path, start_line }) => `${path}:${start_line}`);
  assert.deepEqual([severity, places.toSorted()], ["blocker", ["README.md:3", "README.md:5", "fit.py:1"]]);
  const { stdout } = await user.run("check", "pkg", "--rules-only", "--anonymous", "--only", "anonymity");
  assert.deepEqual(places.filter((place) => !stdout.includes(place)), []);
  assert.equal(user.holds("ada.quill@"), false);
});
