/** A report as a reviewer sends it, from real checks of small packages. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { readVenueFile } from "../../agents/check/planner/venue-file.ts";
import { runCheck } from "../../agents/check/run.ts";
import { loadReviewed } from "../../agents/committee/decisions.ts";
import { appendReview, appendSummary } from "../../agents/committee/review.ts";
import { exportRuns } from "../../agents/evidence/export.ts";
import { badgesOf } from "../../core/model/badges.ts";
import { openStore } from "../../core/store/store.ts";
import { ALL_CRITERIA } from "../../criteria/catalogue.ts";
import { renderCheck } from "../../reports/render.ts";
import { htmlReport } from "../../reports/web/report.tsx";
import { ballot, finding, problem, sampleCheck } from "../support/sample-check.ts";
import { scratch } from "../support/scratch.ts";

const render = (run, format, details = false) =>
  format === "html"
    ? htmlReport(run, { details }).replace(/<style>.*<\/style>/s, "")
    : renderCheck(run, { format, details, screen: { width: 200, colour: false } });
const TO_SEND = ["markdown", "html"];
const PAPER =
  "# Tides\n\n## Abstract\n\nWe count snails in tide pools.\n\n## 1 Introduction\n\nThere are many of them.\n\n" +
  "Figure 1: Snails by depth.\n\nTable 2: Snails by month.\n";

Deno.test("a real check, from its summary to a reviewer's own words", async (t) => {
  using folder = scratch({
    "paper.md": PAPER,
    "pkg/tides-main/README.md": "# Tides\n\nRun `python src/fit.py`, and then `stata -b do src/wages.do`.\n",
    "pkg/tides-main/src/fit.py":
      'import pandas as pd\nBASE = "/home/ada/tides/data"\npd.read_csv(BASE + "/gone.csv")\n' +
      'model.to("cuda")\nplt.savefig("figure1.pdf")\n',
    "pkg/tides-main/src/wages.do": "display 1\n",
    "pkg/tides-main/manuscript.pdf": "%PDF",
    ...Object.fromEntries(
      Array.from({ length: 300 }, (_, at) => [`pkg/tides-main/data/raw/s${at}.csv`, `a,b\n${at},2\n`]),
    ),
  });
  const request = { source: join(folder.root, "pkg"), rulesOnly: true, store: join(folder.root, "s.db") };
  const run = await runCheck({ ...request, profile: "acm-functional" });

  await t.step("it answers a reviewer's questions in order", () => {
    const parts = [
      "Will it run",
      "Does it give",
      "Is it documented",
      "Badges",
      "will need",
      "Steps",
      "Tables and figures",
      "Data",
    ];
    for (const format of TO_SEND) assert.match(render(run, format), new RegExp([...parts, "To do"].join("[^]*")));
    assert.match(
      render(run, "markdown"),
      /Will it run\? Not as it is\.\*\* A reviewer would stop at step 1 of 2\. `src\/fit/,
    );
  });
  await t.step("what a reviewer needs is in every format for people, from the code too", () => {
    for (const format of [...TO_SEND, "text", "csv"]) {
      assert.match(render(run, format), /paid services.{1,20}Stata[^]*Hardware.{1,20}GPU/);
    }
  });
  await t.step("300 files are one row, and JSON has each", () => {
    assert.match(render(run, "markdown"), /^\| 300 files in `data\/raw\/` \| In the package/m);
    assert.equal(run.report.datasets.filter(({ status }) => status === "shipped").length, 300);
  });
  await t.step("people see no wrapper folder, and programs the path from the source", () => {
    for (const format of TO_SEND) assert.doesNotMatch(render(run, format), /tides-main/);
    assert.doesNotMatch(render(run, "text").replace(/--paper .*/, ""), /tides-main/);
    assert.deepEqual([run.report.results[0].file, run.report.problems[0].path.split("/")[0]], [
      "tides-main/figure1.pdf",
      "tides-main",
    ]);
  });
  await t.step("a path on the authors' machine and its missing file are one item", () => {
    const [, toDo] = render(run, "markdown").split(/## To do|## Checklist/);
    assert.deepEqual(toDo.match(/.*gone\.csv.*/g).map((line) => /hard-codes .* lacks data\/gone/.test(line)), [true]);
  });
  await t.step("the paper in the package is offered", () => {
    assert.equal(run.report.held_paper, "tides-main/manuscript.pdf");
    assert(render(run, "text").includes(join(request.source, "tides-main/manuscript.pdf")));
  });
  await t.step("a reviewer's summary opens the report, stays text, and goes with an export", () => {
    using store = openStore(request.store);
    const { run_id } = run.report;
    appendSummary(store, run_id, { summary: "First thoughts.", reviewer: "Ada" });
    appendReview(store, run_id, {
      criterion: "run-time",
      outcome: "pass",
      message: "It takes a minute.",
      reason: "Private",
    });
    appendSummary(store, run_id, { summary: "Good <i>work</i>.\r\n\r\n- Fix the path.", reviewer: "Ada" });
    const reviewed = loadReviewed(store, run_id);
    for (const format of [...TO_SEND, "text"]) {
      assert.match(render(reviewed, format), /Good .*work[^]*- Fix the path\./);
      assert.doesNotMatch(render(reviewed, format), format === "text" ? /First/ : /First thoughts|Private|<i>/);
    }
    for (const format of TO_SEND) {
      assert.match(render(reviewed, format), /decisions[^]*Changed from fail to pass.*It takes a minute/);
    }
    assert.match(exportRuns(store, [store.find(run_id)]), /Fix the path/);
    appendSummary(store, run_id, { summary: " ", reviewer: "Ada" });
    assert.deepEqual(loadReviewed(store, run_id).report.reviewer_summaries, []);
    assert.throws(() => appendSummary(store, run_id, { summary: "", reviewer: "Ada" }), /no earlier one/);
    assert.throws(() => appendSummary(store, run_id, { summary: "x ".repeat(6000) }), /Shorten it/);
  });
  await t.step("with a paper, what nothing makes is listed", async () => {
    const withPaper = await runCheck({ ...request, paper: join(folder.root, "paper.md"), store: ":memory:" });
    assert.equal(withPaper.report.held_paper, null);
    assert.match(
      render(withPaper, "markdown"),
      /No code was found for Table 2\.[^]*\| Table 2: Snails by month\. \| \*\*None found[^]*\| Figure 1: Snails by depth\. \| `src\/fit.py` \(step 1\)/,
    );
  });
});

Deno.test("a report to send has none of the machinery, which the details keep", () => {
  const warnings = [
    { code: "no-jury", message: "Ollama is not answering." },
    { code: "files-left-out", message: "2 files were left out. Raise --max-download SIZE." },
  ];
  const paths = finding("portable-paths", {
    headline: "has one (and 3 more)",
    problems: [1, 2, 3, 4].map((n) => problem("portable-paths", n)),
  });
  const run = sampleCheck([finding("licence", { settled: false }), paths], {
    polls: [{ criterion: "licence", seats: 1, ballots: [ballot("fail", { model: "granite" })] }],
    report: { warnings, trace_id: "7ace".repeat(8) },
  });
  for (const format of TO_SEND) {
    assert.doesNotMatch(
      render(run, format),
      /ollama|7ace|granite|ballot|vote|\bjury|\blean|--[a-z]|work is needed|and 3 more|\.0000/i,
    );
    assert.match(render(run, format), /fit.py:4[^]*2 files were left out\./);
    assert.match(render(run, format, true), /Ollama[^]*granite[^]*7ace/);
  }
});

Deno.test("criteria that were not judged are not counted as missed", () => {
  const unjudged = (id) =>
    finding(id, { lean: "undecided", doubts: [], excerpts: [], reason: "There is no package to judge." });
  const run = sampleCheck([
    unjudged("licence"),
    unjudged("run-time"),
    finding("container", { lean: "pass" }),
  ]);
  for (const format of [...TO_SEND, "text"]) {
    assert.match(render(run, format), /2 not judged.*1 of 1 criteria pass/);
    assert.doesNotMatch(render(run, format), /0 of|to confirm/i);
  }
});

Deno.test("CSV says what was skipped", () => {
  const run = sampleCheck([finding("licence")]);
  run.report.plan.skipped = [{ criterion: "container", reason: "Stata only" }];
  assert.equal(parse(render(run, "csv"), { columns: true })[0].skipped, "container: Stata only");
});

Deno.test("a venue has its own badges, or those of its base with its own demands", () => {
  using folder = scratch({
    "own.yaml": "name: Ours\nbadges:\n  Open: [licence]\n",
    "based.yaml": "name: Ours\nextends: acm-functional\nrequired: [container]\noptional: [smoke-test]\n",
  });
  const badgesIn = (name) => readVenueFile(join(folder.root, name), ALL_CRITERIA).profile.badges;
  assert.deepEqual(badgesIn("own.yaml"), [{ name: "Open", required: ["licence"] }]);
  const [available, functional] = badgesIn("based.yaml");
  assert(functional.required.includes("container") && !functional.required.includes("smoke-test"));
  assert(!available.required.includes("container"));
});

Deno.test("each badge has what stands in its way, but for what is waived", () => {
  const badges = [{ name: "Open", required: ["licence"] }, {
    name: "Runs",
    required: ["run-time", "steps-run"],
    needs_run: true,
  }];
  const run = sampleCheck([finding("licence"), finding("run-time")], {
    waivers: [{ criterion: "licence", reason: "Soon", by: "user" }],
  });
  run.report.badges = badgesOf({ ...run.report.profile, badges }, run.report.verdicts);
  assert.match(
    render(run, "markdown"),
    /\| Open \| Nothing that was found\. \|\n\| Runs \| To fix: run time \(item 1\)\. Not judged: running the steps\. A rerun must/,
  );
});
