import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { zipOf } from "../../core/package/fixtures.ts";
import { assertAccessible, testInBrowser } from "../../support/browser.ts";
import { CORE_COUNT } from "../../support/catalogue.ts";
import { TIDEPOOL, workplace } from "../../support/command-line.ts";
import { paperEndingWith, tidepoolFiles } from "../../support/linked-paper.ts";
import { scriptedOllama } from "../../support/scripted-ollama.ts";
import { serve } from "../../support/web.ts";

const focused = (page) => page.evaluate(() => document.activeElement.id);

async function download(page, name) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name, exact: true }).click(),
  ]);
  return Deno.readTextFileSync(await file.path());
}

testInBrowser("from upload, by a plan, to an override and its export", async (page) => {
  using user = workplace({
    "tidepool.zip": await zipOf(tidepoolFiles()),
    "paper.pdf": await paperEndingWith("On request."),
  });
  await using server = await serve(user, ["--reviewer", "Ada"]);
  await page.goto(server.link);
  assert.equal(page.url(), `${server.origin}/`, "the token leaves the address bar");
  await page.getByText("Subtopics and packs").click();
  await assertAccessible(page);
  await page.getByLabel("Choose files").setInputFiles(user.path("tidepool.zip"));
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const dropped = new DataTransfer();
    dropped.items.add(new File([Uint8Array.from(bytes)], "paper.pdf"));
    return dropped;
  }, [...Deno.readFileSync(user.path("paper.pdf"))]);
  await page.dispatchEvent(".drop", "drop", { dataTransfer });
  await page.getByLabel("Profile").selectOption("acm-functional");
  await page.getByLabel("Automatization").uncheck();
  await page.getByRole("button", { name: "See the plan first" }).click();

  await page.getByLabel("Say what to change").fill("the data are under NDA");
  await page.keyboard.press("Enter");
  await page.getByText("Now waived: data-available, raw-data").waitFor();
  await assertAccessible(page);
  await page.getByRole("button", { name: "Accept and check" }).click();

  await page.getByRole("heading", { name: "To do" }).waitFor();
  assert.match(await page.locator("#portable-paths [data-line='6'] mark").innerText(), /\/home\/me\/tidepool/);
  await assertAccessible(page);
  await page.getByRole("link", { name: "Review the verdicts" }).click();

  await page.locator("article:focus").waitFor();
  const order = await page.locator("article").evaluateAll((cards) => cards.map(({ id }) => id));
  assert.match(await page.locator("article h2").first().innerText(), /^probably/);
  await assertAccessible(page);
  for (const key of "jjk") await page.keyboard.press(key);
  assert.equal(await focused(page), order[1]);
  await page.keyboard.press("c");
  await page.locator(`#${order[2]}:focus`).waitFor();
  await page.locator("#run-time").focus();
  await page.keyboard.press("p");
  await page.keyboard.press("Enter");
  await page.getByText("Give a reason for changing run-time from fail to pass").waitFor();
  await page.keyboard.type("no time was given, so I timed it");
  await page.keyboard.press("Tab");
  await page.keyboard.type("Just a fraction of a second, checked");
  await page.keyboard.press("Enter");
  await page.getByText("2 reviewed").waitFor();
  assert.match(
    await download(page, "Export the decisions as labels"),
    /,run-time,pass,,"Just a fraction of a second, checked",Ada/,
  );

  await page.getByRole("link", { name: "Back to the report" }).click();
  const report = JSON.parse(await download(page, "JSON"));
  const { outcome, decided_by } = report.verdicts.find(({ criterion }) => criterion === "run-time");
  assert.deepEqual([outcome, decided_by, report.verdicts.length, report.profile.name], [
    "pass",
    "reviewer",
    CORE_COUNT - 2,
    "acm-functional",
  ]);
  user.write("evidence.json", await download(page, "Evidence"));
  assert.equal((await user.json("evidence", "verify", "evidence.json")).runs.length, 3);
  user.write("report.html", await download(page, "HTML"));

  await page.getByText("Delete…").click();
  await page.getByRole("button", { name: "Delete for good" }).click();
  await page.getByText("Nothing is stored yet").waitFor();
  assert.deepEqual([await user.json("evidence", "list"), [...Deno.readDirSync(`${user.store}-uploads`)]], [[], []]);

  assert.equal(await server.stop("SIGINT"), 0);
  await page.goto(pathToFileURL(user.path("report.html")).href);
  await page.getByText("Changed from fail to pass by Ada").first().waitFor();
  await assertAccessible(page);
  await page.emulateMedia({ media: "print" });
  const prints = (part) => page.locator(`#licence ${part}`).evaluate((element) => element.checkVisibility());
  assert.deepEqual(
    [await prints("summary"), await prints(".question")],
    [true, false],
    "the checklist prints as a list",
  );
});

testInBrowser("a jury is watched live, and a reload, a restart and a cancel lose no ballot", async (page) => {
  const stalled = Promise.withResolvers();
  let answerable = 3;
  await using ollama = scriptedOllama({
    reply: (_chat, index) =>
      answerable-- <= 0
        ? stalled.promise
        : index === 0
        ? { reason: "", citations: [], vote: "search", query: "temperature" }
        : "fail",
  });
  using user = workplace({}, ollama);
  const env = { REPROJURY_TOKEN: "a-token-for-the-test" };
  await using first = await serve(user, [`${TIDEPOOL}/..`], env);
  await page.goto(first.link);
  await page.getByLabel("Or give a source").fill("tidepool");
  await page.getByLabel("juror:latest").check();
  await page.getByText("Voting", { exact: true }).click();
  await page.getByLabel("Count models").check();
  await page.getByRole("button", { name: "Check", exact: true }).click();
  const ballot = (number) => page.getByText("Scripted to vote fail.").nth(number - 1).waitFor();
  await ballot(2);
  await page.reload();
  await page.getByText('"temperature"').waitFor();
  await page.getByText("runs fit.py, which is in src/").waitFor();
  await assertAccessible(page);

  await first.stop();
  await page.getByText("The server is not answering").waitFor();
  const asked = ollama.chats.length;
  answerable = 1;
  await using second = await serve(user, ["--port", new URL(first.origin).port], env);
  await ballot(3);
  assert.deepEqual(ollama.chats[asked], ollama.chats[asked - 1], "it goes on at the very ballot that was cut off");

  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByRole("link", { name: "See the report so far" }).waitFor();
  answerable = Infinity;
  await page.getByRole("button", { name: "Go on" }).click();
  await page.getByRole("heading", { name: "To do" }).waitFor();
  assert.equal(await page.locator("#data-dictionary .votes li").count(), 2);
  stalled.resolve("pass");
  assert.equal(await second.stop("SIGTERM"), 0);
});
