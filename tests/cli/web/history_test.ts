/** The views of what is stored. Each must explain itself, and axe must find nothing serious on it. */
import assert from "node:assert/strict";
import { BENCHMARK_STAMP } from "../../../agents/check/request.ts";
import { runCheck } from "../../../agents/check/run.ts";
import { appendReview } from "../../../agents/committee/review.ts";
import { sealBundle } from "../../../core/store/bundle.ts";
import { openStore } from "../../../core/store/store.ts";
import { assertAccessible, testInBrowser } from "../../support/browser.ts";
import { finished, PROJECT, TIDEPOOL, workplace } from "../../support/command-line.ts";
import { LICENCE, SNAILS, under, WAGES } from "../../support/rounds.ts";
import { scriptedOllama } from "../../support/scripted-ollama.ts";
import { SEALED_REPRODUCTION } from "../../support/stored-reproduction.ts";
import { serve } from "../../support/web.ts";

const STUDY = ["--model", "juror", "--runs", "3", "--votes", "1", "--trust-jury", "--no-judge"];
const TRANSCRIPT = `echo '{"role": "user", "content": "<img src=x onerror=alert(1)>"}' > "$REPROJUDGE_TRANSCRIPT_PATH"`;

testInBrowser("history, comparisons, benchmarks and agents", async (page, t) => {
  await using ollama = scriptedOllama({ reply: ["pass", "fail", "fail"] });
  const { LICENSE: _, ...unlicensed } = SNAILS;
  using user = workplace({ ...under("subs/7", unlicensed), ...under("Löhne", WAGES) }, ollama);
  const batch = async () => (await user.json("batch", "subs", "-o", "out", "--rules-only")).rows[0].check.run_id;
  const check = async (more) =>
    (await runCheck({ source: user.path("Löhne"), rulesOnly: true, store: user.store, ...more })).report.run_id;
  const round1 = await batch();
  user.write("subs/7/LICENSE", LICENCE);
  const round2 = await batch();
  const [wages, example] = [await check(), await check({ stamp: BENCHMARK_STAMP })];
  const task = `${PROJECT}/benchmarks/suites/reference/tasks/no-artifacts.json`;
  await Promise.all([
    finished(user.start(Deno.execPath(), ["run", "-qA", `${PROJECT}/cli/bench.ts`, "consistency", TIDEPOOL, ...STUDY])),
    user.run("run", task, "--output", "runs", "--", "sh", "-c", TRANSCRIPT),
  ]);
  using store = openStore(user.store);
  store.add(SEALED_REPRODUCTION);
  appendReview(store, round2, { criterion: "licence", reviewer: "Ada" });

  await using server = await serve(user);
  await page.goto(server.link);
  const open = (name) => Promise.all([page.waitForEvent("load"), page.getByRole("link", { name }).first().click()]);
  const press = (name) => Promise.all([page.waitForEvent("load"), page.getByRole("button", { name }).click()]);
  const tick = (id) => page.getByLabel(`Compare run ${id}`);
  const row = (id) => page.locator("tr", { has: tick(id) }).innerText();
  const text = () => page.locator("main").innerText();
  const step = (name, test) => t.step(name, () => page.goto(`${server.origin}/history`).then(test));

  await step("it shows rounds and reviews, and no check that a benchmark made", async () => {
    assert.match(await row(round1), /Batch out, round 1.*not reviewed/s);
    assert.match(await row(round2), /Batch out, round 2.*1 decision by Ada/s);
    assert.equal(await tick(example).count(), 0);
    await assertAccessible(page);
    await press("Compare");
    assert.match(await page.getByRole("alert").innerText(), /Tick at least two/);
  });
  await step("two versions show what was fixed", async () => {
    for (const id of [round1, round2]) await tick(id).check();
    await press("Compare");
    await page.getByText("Licence fail to pass").waitFor();
  });
  await step("a search keeps the ticks, and two packages are only set side by side", async () => {
    await tick(round1).check();
    await page.getByLabel("Search").fill("lohne");
    await press("Search");
    assert.equal(await tick(round2).count(), 0);
    await tick(wages).check();
    await press("Compare");
    assert.match(await text(), /do not seem to be versions of one package.*Each row is a criterion/s);
    assert.doesNotMatch(await text(), /Fixed/);
    assert.deepEqual(await page.locator(".heat thead a").allInnerTexts(), ["7", "Löhne"]);
    assert.match(await page.locator(".heat tbody").innerText(), /^Licence\s+✕\s+✓\s+50%/m);
    await assertAccessible(page);
  });
  await step("a batch and a reproduction are listed", async () => {
    await open(/^out$/);
    await page.getByRole("heading", { name: "Committee table" }).waitFor();
    await assertAccessible(page);
    await open("History");
    await open("moss");
    await page.getByText("Step 2 failed.").first().waitFor();
    await assertAccessible(page);
  });
  await step("a benchmark says what it measures", async () => {
    await open("Benchmarks");
    await page.getByText("A benchmark measures reprojury itself").waitFor();
    await assertAccessible(page);
    await open(/^consistency/);
    assert.match(await page.locator(".heat tbody tr").first().innerText(), /✓\s+✕\s+✕\s+67%/);
    assert.match(await text(), /when it is asked again\?.*What the words mean.*Run 1/s);
    assert.ok(await page.locator(".embedded .bar").count() > 0);
    await assertAccessible(page);
  });
  await step("agents have a leaderboard, and each run a page", async () => {
    await open("Agents");
    await page.getByRole("rowheader", { name: "no-artifacts" }).waitFor();
    await assertAccessible(page);
    await open(/^\d of 1$/);
    await page.locator("section pre").getByText("<img src=x onerror=alert(1)>").waitFor();
    await assertAccessible(page);
    await page.goto(`${server.origin}/agents/runs`);
    await assertAccessible(page);
  });
  await t.step("a page that is gone offers a way on", async () => {
    await page.goto(`${server.origin}/runs/abcdef`);
    await assertAccessible(page);
    await open("See the history");
  });
  await t.step("ticks are kept from page to page", async () => {
    const bundle = store.load(wages);
    const entries = Object.fromEntries(bundle.entries.map(({ name }) => [name, bundle.bytes(name)]));
    store.transaction(() => {
      for (let at = 0; at < 50; at++) store.add(sealBundle({ kind: "check", label: `/${at}`, summary: "", entries }));
    });
    await page.goto(`${server.origin}/history`);
    await page.getByRole("checkbox").first().check();
    await press("Older checks");
    await tick(wages).check();
    await press("Compare");
    await page.getByRole("heading", { name: "What changed" }).waitFor();
  });
  assert.equal(await server.stop("SIGINT"), 0);
});
