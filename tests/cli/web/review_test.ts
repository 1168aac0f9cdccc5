import assert from "node:assert/strict";
import { zipOf } from "../../core/package/fixtures.ts";
import { chair } from "../../support/batch.ts";
import { assertAccessible, testInBrowser } from "../../support/browser.ts";
import { holders, LICENCE, SNAILS, standing, under, WAGES } from "../../support/rounds.ts";
import { scriptedOllama } from "../../support/scripted-ollama.ts";
import { serve } from "../../support/web.ts";

const WORDS = ["--reason", "FRANK-NOTE", "--message", "All is well"];
const runOf = (page) => /runs\/(\w+)/.exec(page.url())[1];

testInBrowser("review records only what was chosen, and refuses a stale page", async (page) => {
  using user = chair(under("pkg", SNAILS));
  const { run_id } = await user.json("check", "pkg", "--rules-only");
  const recorded = async () =>
    (await user.json("review")).reviews.map(({ criterion, outcome, reason }) => [criterion, outcome, reason]);
  await using server = await serve(user);
  await page.goto(`${server.origin}/runs/${run_id}/review?token=${server.token}`);
  const card = (id) => page.locator(`#${id}`);
  await card("no-secrets").getByLabel("Reason").fill("Typed in another card");

  await card("licence").getByLabel("Fail", { exact: true }).check();
  await card("licence").getByRole("button", { name: "Record" }).click();
  await page.getByText("Give a reason for changing licence").waitFor();
  await page.keyboard.type("The data are not shipped\n");
  await card("licence").locator(".recorded").waitFor();

  await card("run-time").getByLabel("Pass", { exact: true }).check();
  await page.keyboard.type("not needed, profiled it\n");
  await card("run-time").locator(".recorded").waitFor();

  await card("portable-paths").focus();
  await page.evaluate(async () => {
    for (let press = 0; press < 4; press++) {
      document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "c", bubbles: true }));
      await new Promise((resolve) => setTimeout(resolve, 40));
    }
  });
  await card("portable-paths").locator(".recorded").waitFor();
  assert.equal(await card("no-secrets").getByLabel("Reason").inputValue(), "Typed in another card");

  await user.json("review", "last", "no-secrets", "--outcome", "fail", "--reason", "A key", "--reviewer", "Bo");
  await card("no-secrets").getByRole("button", { name: "Confirm" }).click();
  await page.getByText("Nothing was recorded: Bo has decided on no-secrets").waitFor();
  assert.equal(await card("no-secrets").getByLabel("Reason").inputValue(), "Typed in another card");
  assert.deepEqual(await recorded(), [
    ["licence", "fail", "The data are not shipped"],
    ["run-time", "pass", "not needed, profiled it"],
    ["portable-paths", "fail", "Confirmed."],
    ["no-secrets", "fail", "A key"],
  ]);
  await assertAccessible(page);

  const twice = { criterion: "source-code", outcome: "pass", reason: "Sent twice", seen: "" };
  await Promise.all([1, 2].map(() => server.post(`/runs/${run_id}/review`, twice)));
  assert.equal((await recorded()).length, 5);
  await server.stop("SIGINT");
  await card("no-secrets").getByRole("button", { name: "Confirm" }).click();
  await page.getByText("Nothing was recorded. The server is not answering.").waitFor();
});

testInBrowser("a decision follows a new upload, and not another team's of the same name", async (page) => {
  const revised = { ...SNAILS, "fit.py": `# Fits.\n${SNAILS["fit.py"]}` };
  using user = chair({
    "1/artifact.zip": await zipOf(SNAILS),
    "2/artifact.zip": await zipOf({ ...WAGES, "fit.py": SNAILS["fit.py"] }),
    "3/artifact.zip": await zipOf(under("v2", revised)),
    "final.zip": await zipOf({ ...revised, "fit.py": 'open("/home/ada/new.csv")\n' }),
  });
  await using server = await serve(user);
  const upload = async (name) => {
    await page.getByLabel("Choose files").waitFor();
    await page.waitForLoadState();
    await page.getByLabel("Choose files").setInputFiles(user.path(name));
    await page.getByRole("button", { name: "Check", exact: true }).click();
    await page.waitForURL(/runs/);
    return standing(await user.json("evidence", "show", runOf(page)), "portable-paths");
  };
  await page.goto(server.link);
  await upload("1/artifact.zip");
  await user.json("review", runOf(page), "portable-paths", "--outcome", "pass", ...WORDS);
  await page.goto(server.origin);
  assert.deepEqual(await upload("2/artifact.zip"), ["fail", "none"]);
  await page.goto(server.origin);
  assert.deepEqual(await upload("3/artifact.zip"), ["pass", "kept"]);
  await page.getByRole("link", { name: "Check a new version" }).click();
  assert.deepEqual(await upload("final.zip"), ["fail", "again"]);
  assert.doesNotMatch(await page.content(), /FRANK-NOTE/);
  await page.getByRole("link", { name: "Review the verdicts" }).click();
  assert.match(await page.locator("article").first().innerText(), /look again.*FRANK-NOTE.*cited in fit.py changed/s);
  assert.equal(await page.locator("#portable-paths").getByLabel("Tell the authors").inputValue(), "");
  assert.equal(await server.stop("SIGINT"), 0);
});

testInBrowser("review a jury's verdict, resubmit, batch, delete", async (page) => {
  await using ollama = scriptedOllama({ reply: [{ reason: "A-JURORS-WORDS", citations: [1], vote: "pass" }] });
  using user = chair(under("subs/a", SNAILS), ollama);
  const batch = () =>
    user.batch("subs", "-o", "out", "--only", "licence", "--model", "juror", "--trust-jury", "--jury", "all");
  const first = (await batch()).rows[0].check.run_id;
  await using server = await serve(user);
  await page.goto(`${server.origin}/runs/${first}/review?token=${server.token}`);
  await page.locator("article:focus").waitFor();
  await page.keyboard.type("fFRANK-NOTE");
  await page.keyboard.press("Tab");
  await page.keyboard.type("TOLD: the code is your university's");
  await page.getByLabel("How grave").selectOption("blocker");
  await page.getByRole("button", { name: "Record" }).click();
  await page.locator(".recorded").waitFor();

  user.write("subs/a/LICENSE", `${LICENCE}\n`);
  const second = (await batch()).rows[0].check.run_id;
  const openTable = async () => {
    await page.goto(`${server.origin}/history`);
    await page.getByRole("link", { name: "out", exact: true }).click();
    return await page.locator("tbody").textContent();
  };
  const row = await openTable();
  assert.deepEqual([/TOLD/.test(row), /FRANK|fixed/.test(row), user.table("out")[0].blockers], [true, false, "1"]);

  for (const [run, told] of [[first, "no longer has the decisions"], [second, "Batches"]]) {
    await page.goto(`${server.origin}/runs/${run}`);
    await page.getByText("Delete…").click();
    await page.getByRole("button", { name: "Delete for good" }).click();
    await page.getByText(told).waitFor();
  }
  assert.match(await openTable(), /deleted/);
  assert.deepEqual(["FRANK-NOTE", "TOLD:", "A-JURORS-WORDS"].flatMap((text) => holders(user.root, text)), []);
  assert.equal(await server.stop("SIGINT"), 0);
});
