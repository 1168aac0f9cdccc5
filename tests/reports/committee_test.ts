import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { committeePage } from "../../reports/committee/page.tsx";
import { assertAccessible, testInBrowser } from "../support/browser.ts";
import { scratch } from "../support/scratch.ts";

const WRAPPER = "artifact-main/";
const PATH = `${WRAPPER}${"a_very_long_folder_name/".repeat(8)}${"x".repeat(120)}.py`;

function rowOf(number) {
  const id = String(number);
  const blocker = (criterion, in_doubt) => ({
    criterion,
    severity: "blocker",
    in_doubt,
    headline: "",
    suggestion: null,
    problems: [{ path: PATH, line: 3, message: "reads <b>a file</b> that is absent", fix: "Ship it." }],
  });
  const views = [{ reviewer: "Bo", choice: "pass" }, { reviewer: "Ada", choice: "fail" }];
  const check = {
    ...{ run_id: id, gaps: [], waived: [], review_again: [], waiver_requests: [], remarks: [], to_confirm: 2 },
    required: { passed: number % 15, applicable: 14 },
    wrappers: [WRAPPER],
    fixes: number % 50 === 7 ? [blocker("data-available", false), blocker("steps-run", true)] : [],
    needs: { hardware: [], run_time: [], paid_software: [], restricted_data: [] },
    decisions: number === 120 ? [{ on: "licence", views, disputed: true, look_again: false, overruled: [] }] : [],
    since_last_round: null,
  };
  const row = { id, title: `Study ${"y".repeat(number % 90)}`, error: null, to_authors: [], reused: false };
  return number === 3 ? { ...row, status: "failed", error: PATH, check: null } : { ...row, status: "checked", check };
}

testInBrowser("the committee's table of 200 sorts, filters, fits, and copies a message", async (page) => {
  const rows = Array.from({ length: 200 }, (_, at) => rowOf(at + 1));
  const batch = { created_at: "2026-05-02", last_round: "2026-05-01", profile: "default", mode: "rules-only", rows };
  const pageOf = (rows) =>
    committeePage({ batch: { ...batch, rows }, reportOf: () => "r.html", reproductionOf: () => "" });
  using folder = scratch({ "all.html": pageOf(rows), "few.html": pageOf([rows[2], rows[6], rows[119]]) });
  await page.goto(pathToFileURL(folder.path("all.html")).href);
  const shown = () =>
    page.$$eval("tbody tr:not([hidden]) th", (cells) => cells.map((cell) => Number(cell.dataset.sort)));
  const sortBy = (name) => page.locator("thead button", { hasText: name }).click();

  for (const width of [360, 1280]) {
    await page.setViewportSize({ width, height: 800 });
    const fit = await page.evaluate(() => {
      scrollTo(0, 5000);
      return [
        document.documentElement.scrollWidth <= innerWidth,
        document.querySelector("thead").getBoundingClientRect().top,
      ];
    });
    assert.deepEqual(fit, [true, 0], `at ${width}`);
  }
  await sortBy("Blockers");
  assert.deepEqual((await shown()).slice(0, 5), [7, 57, 107, 157, 1]);
  await sortBy("Blockers");
  assert.deepEqual((await shown()).slice(-2), [157, 3]);
  await sortBy("Submission");
  assert.deepEqual((await shown()).slice(8, 11), [9, 10, 11]);

  await page.locator("select").selectOption({ label: "Reviewers disagree (1)" });
  assert.deepEqual(await shown(), [120]);
  assert.match(
    await page.locator("tbody").innerText(),
    /1 decision by Bo, Ada\s+disagree licence \(Bo: pass; Ada: fail\)/,
  );
  await page.locator("select").selectOption("");
  await page.locator("input").fill("STEPS-RUN 157");
  assert.deepEqual([await shown(), await page.locator("output").innerText()], [[157], "1 of 200 shown"]);
  const row = page.locator("tbody tr:not([hidden])");
  assert.deepEqual(await row.locator(".chip").allInnerTexts(), ["data-available", "steps-run, a guess"]);

  await row.locator(".message > [data-copy]").click();
  await row.getByText("Copied").waitFor();
  await page.context().grantPermissions(["clipboard-read"]);
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(copied, /^Dear authors,\n\n.*submission 157[^]*\n1\. a_very_long.*<b>a file<\/b>[^]*Please check: /);

  await page.goto(pathToFileURL(folder.path("few.html")).href);
  await assertAccessible(page);
  await page.setViewportSize({ width: 360, height: 800 });
  await page.getByRole("button", { name: "Message to the authors of 7" }).click();
  const fits = (box) => box.scrollWidth <= box.clientWidth && box.getBoundingClientRect().right <= innerWidth;
  assert.ok(await page.locator(":popover-open").evaluate(fits));
  await assertAccessible(page);
});
