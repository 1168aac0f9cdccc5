import assert from "node:assert/strict";
import { prepareBatch, runBatch } from "../../../agents/committee/batch.ts";
import { loadReviewed } from "../../../agents/committee/decisions.ts";
import { appendReview, appendSummary, decideWaiver, reviewQueue } from "../../../agents/committee/review.ts";
import { checkedOf } from "../../../agents/committee/rows.ts";
import { exportForReviewer, exportRuns } from "../../../agents/evidence/export.ts";
import { mergedBy } from "../../../agents/evidence/merge.ts";
import { importFiles } from "../../../agents/evidence/verify.ts";
import { prepareOutput, writeReport } from "../../../cli/batch/output.ts";
import { handOut } from "../../../cli/evidence/hand-out.ts";
import { importCommand } from "../../../cli/evidence/manage.ts";
import { runNamed } from "../../../cli/evidence/names.ts";
import { REVIEW, REVIEW_ENTRY, sealBundle } from "../../../core/store/bundle.ts";
import { openStore } from "../../../core/store/store.ts";
import { changeCell, decisionLine, messageLines } from "../../../reports/committee/cells.ts";
import { LICENCE, SNAILS, under, verdictOn, WAGES } from "../../support/rounds.ts";
import { scratch } from "../../support/scratch.ts";

Deno.test("reviewers work apart", async (t) => {
  using folder = scratch({
    ...under("subs/a", { ...SNAILS, "reprojury-waivers.yaml": "citation: It is anonymous\n" }),
    "subs/b/README.md": WAGES["README.md"],
  });
  const open = (who) => openStore(folder.path(`${who}.db`));
  const round = async () => {
    const batch = await prepareBatch({
      list: folder.path("subs"),
      output: folder.path("out"),
      terms: { rulesOnly: true, only: ["licence", "portable-paths", "citation"] },
      permissions: { store: folder.path("chair.db") },
      packageSeconds: 600,
    });
    return (await runBatch(batch, { signal: new AbortController().signal, onNotice() {}, onRow() {} })).report;
  };
  const run = (await round()).rows[0].check.run_id;
  const take = async (who, ...files) => {
    const { verification, imported } = await importFiles(files.map((file) => folder.path(file)), () => open(who));
    assert.ok(verification.ok);
    using store = open(who);
    return mergedBy(store, imported);
  };
  const send = (store, file, name = run, options = {}) =>
    folder.write(file, exportRuns(store, [store.find(name)], options));
  const lines = (store, name = run) => checkedOf(loadReviewed(store, name).report).decisions.map(decisionLine);
  using chair = open("chair");
  using ada = open("ada");
  using bo = open("bo");

  await t.step("a handed file holds nothing of other submissions or reviewers", async () => {
    appendReview(chair, run, { criterion: "citation", reviewer: "Chair", reason: "CHAIRS-NOTE" });
    const text = exportForReviewer(chair, run);
    assert.match(text, /snails/i);
    assert.doesNotMatch(text, /CHAIRS-NOTE|Chair|Wages|Tax records|#b|subs\/b/);
    folder.write("a.json", text);
    for (const who of ["ada", "bo", "first", "second"]) await take(who, "a.json");
  });

  await t.step("last is one check for every command, and a submission can be named", () => {
    assert.equal(runNamed(chair, "last").digest, runNamed(chair, "last", "check").digest);
    assert.deepEqual([chair, ada].map((store) => runNamed(store, "out#a").id), [run, run]);
    assert.throws(() => runNamed(ada, "out#b"), /No stored check is of out#b/);
  });

  await t.step("a disagreement stands whatever the order of merging, and merging twice adds nothing", async () => {
    appendReview(ada, run, {
      criterion: "licence",
      outcome: "fail",
      reason: "ADAS-NOTE",
      message: "No holder.",
      reviewer: "Ada",
    });
    appendReview(bo, run, { criterion: "licence", outcome: "pass", reviewer: "Bo" });
    for (const [store, reviewer] of [[ada, "Ada"], [bo, "Bo"]]) {
      appendReview(store, run, {
        criterion: "portable-paths",
        outcome: "fail",
        message: `${reviewer} saw it.`,
        reviewer,
      });
      decideWaiver(store, run, { waiver: "citation", accepted: store === bo, reviewer });
      appendSummary(store, run, { summary: `Words of ${reviewer}` });
      send(store, `${reviewer}.json`);
    }
    send(ada, "Ada-notes.json", run, { privateNotes: true });
    await take("first", "Ada.json", "Bo.json");
    await take("second", "Bo.json");
    await take("second", "Ada-notes.json");
    assert.equal((await take("second", "Ada.json", "Bo.json"))[0].added, 0);
    using first = open("first");
    using second = open("second");
    const { report } = loadReviewed(first, run);
    assert.deepEqual(report, loadReviewed(second, run).report);
    const { outcome, needs_review } = verdictOn(report, "licence");
    assert.deepEqual([outcome, needs_review, report.waiver_requests[0].status], ["fail", true, "open"]);
    assert.match(
      report.warnings.find(({ code }) => code === "reviews-disagree").message,
      /licence \(Bo: pass; Ada: fail\)/,
    );
    assert.equal(report.reviewer_summaries.length, 2, "neither unnamed summary replaces the other");
    const check = checkedOf(report);
    assert.deepEqual(check.decisions.filter(({ disputed }) => disputed).map(({ on }) => on), [
      "licence",
      "waiver of citation",
    ]);
    const message = messageLines({ id: "a", title: "", status: "checked", to_authors: [], check }).join("\n");
    for (const words of ["Ada saw it.", "Bo saw it.", "No holder."]) {
      assert.equal(message.split(words).length, 2, words);
    }
  });

  await t.step("handing out spares a file that is not merged yet, and merging updates the table", async () => {
    const options = { store: folder.path("chair.db"), format: "text", output: folder.path("files") };
    const hand = (...ids) => handOut(folder.path("out"), ids, options);
    assert.throws(() => hand("c"), /no checked submission c/);
    hand();
    send(ada, "files/a.json", run, { privateNotes: true });
    assert.throws(() => hand("a"), /would be lost/);
    prepareOutput(folder.path("out"), ["a"], []);
    writeReport(folder.path("out"), "a", loadReviewed(chair, run), chair);
    await importCommand([folder.path("files/a.json"), folder.path("Bo.json")], options);
    const table = Deno.readTextFileSync(folder.path("out/committee.csv"));
    assert.match(table, /licence \(Bo: pass; Ada: fail\)/);
    assert.doesNotMatch(table, /-NOTE/);
  });

  await t.step("the chair's decision settles it, and follows both forks", async () => {
    await take("chair", "Ada-notes.json", "Bo.json");
    assert.equal(reviewQueue(loadReviewed(chair, run), { all: true })[0].criterion, "licence");
    const settled = appendReview(chair, run, {
      criterion: "licence",
      outcome: "pass",
      reason: "It will do",
      reviewer: "Chair",
    });
    assert.equal(settled.also_follows.length, 2);
    await take("chair", "Ada.json", "Bo.json");
    assert.ok(lines(chair).includes("licence (Chair: pass, overruling Ada: fail)"));
    send(chair, "all.json");
    assert.doesNotMatch(Deno.readTextFileSync(folder.path("all.json")), /-NOTE/);
    await take("bo", "all.json");
    assert.deepEqual(lines(bo), lines(chair));
    for (const fork of [settled.previous, ...settled.also_follows]) {
      const file = JSON.parse(exportRuns(chair, [chair.find(run)], { privateNotes: true }));
      folder.write(
        "cut.json",
        JSON.stringify({ ...file, bundles: file.bundles.filter(({ digest }) => digest !== fork) }),
      );
      assert.equal((await importFiles([folder.path("cut.json")], () => open("never"))).verification.ok, false);
    }
  });

  await t.step("a reviewer's slow clock does not undo their change of mind", () => {
    using first = open("first");
    const { digest, created_at: _, ...earlier } = appendReview(first, run, { criterion: "citation", reviewer: "Cy" });
    const entries = { [REVIEW_ENTRY]: { ...earlier, previous: digest, outcome: "not-applicable" } };
    first.add(sealBundle({ kind: REVIEW, label: earlier.run, summary: "", entries }, new Date(0)));
    assert.equal(verdictOn(loadReviewed(first, run).report, "citation").outcome, "not-applicable");
  });

  await t.step("a late decision is not applied to evidence that has changed since", async () => {
    appendReview(ada, run, { criterion: "portable-paths", outcome: "pass", reason: "Harmless", reviewer: "Ada" });
    send(ada, "late.json");
    folder.write("subs/a/fit.py", 'open("/home/ada/other.csv")\n');
    const later = (await round()).rows[0].check.run_id;
    const [{ later_run_id, decisions }] = await take("chair", "late.json");
    assert.equal(later_run_id, later);
    assert.ok(decisions.find(({ on }) => on === "portable-paths").look_again);
    assert.equal(verdictOn(loadReviewed(chair, later).report, "portable-paths").outcome, "fail");

    folder.write("a-2.json", exportForReviewer(chair, later));
    assert.doesNotMatch(Deno.readTextFileSync(folder.path("a-2.json")), /-NOTE|Harmless/);
    await take("cy", "a-2.json");
    using cy = open("cy");
    assert.ok(lines(cy, later).includes("licence (Chair: pass)"));
    send(cy, "cy.json", later);
    assert.equal((await take("chair", "cy.json"))[0].added, 0, "copies that come home are not stored");
  });

  await t.step("a submission's progress stays when another is resubmitted", async () => {
    folder.write("subs/a/fit.py", "print(1)\n");
    await round();
    folder.write("subs/b/LICENSE", LICENCE);
    const report = await round();
    const [a, b] = report.rows.map((row) => changeCell(row, report));
    assert.match(a, /portable-paths/);
    assert.deepEqual([report.rows[0].check.since_last_round.same_files, b], [false, "fixed: licence"]);
  });
});
