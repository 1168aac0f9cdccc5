/** An author's way through the workbench, with the mistakes that authors make. The steps share one server. */
import assert from "node:assert/strict";
import { zipOf } from "../../core/package/fixtures.ts";
import { assertAccessible, testInBrowser } from "../../support/browser.ts";
import { workplace } from "../../support/command-line.ts";
import { paperEndingWith } from "../../support/linked-paper.ts";
import { LICENCE, README, SNAILS, under, WAGES } from "../../support/rounds.ts";
import { serve } from "../../support/web.ts";

testInBrowser("uploading, planning and reviewing", async (page, t) => {
  const paper = await paperEndingWith("On request.");
  const whole = await zipOf(under("v1", SNAILS));
  const encrypted = whole.slice();
  for (let at = 0; at < whole.length; at++) {
    const flags = { "80,75,3,4": 6, "80,75,1,2": 8 }[whole.subarray(at, at + 4).join()];
    if (flags) encrypted[at + flags] |= 1;
  }
  using user = workplace({
    "paper.pdf": paper,
    "slides.pptx": "PK",
    "empty.zip": await zipOf({}),
    "cut.zip": whole.slice(0, 40),
    "locked.zip": encrypted,
    "1/snails.zip": whole,
    "2/snails.zip": await zipOf(under("v2", { ...SNAILS, "fit.py": "print(1)\n", "manuscript.pdf": paper })),
    ...under("wages", { ...WAGES, "src/.Rprofile": "", ".git/objects/ab/cd": "history" }),
    ...under("loose", { "NOTES.md": README, "LICENSE": LICENCE, "mussels.jl": "print(3)\n" }),
  });
  await using first = await serve(user);
  let server = first;
  await page.goto(server.link);
  const session = await page.context().newCDPSession(page);
  const drop = async (...names) => {
    const data = { items: [], files: names.map((name) => user.path(name)), dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
    }
    await button(`Remove ${names.at(-1).split("/").at(-1)}`).waitFor();
  };
  const button = (name) => page.getByRole("button", { name, exact: true });
  const link = (name) => page.getByRole("link", { name, exact: true });
  const choose = (label, name) => page.getByLabel(label).setInputFiles(user.path(name));
  const chosen = () => page.locator(".chosen span").allInnerTexts();
  /** The text of a page, which names no flag and no folder of the server's own. */
  const text = async () => {
    await page.waitForLoadState();
    const shown = await page.locator("main").textContent();
    assert.doesNotMatch(shown, /(?<![\w-])--[a-z]|-uploads/);
    return shown;
  };
  const reported = async () => {
    await page.getByRole("heading", { name: "To do" }).waitFor();
    await text();
    return JSON.parse((await server.request(`${new URL(page.url()).pathname}/export/json`)).text);
  };
  /** The page's scripts have then run, too. */
  const loaded = (locator) => locator.waitFor().then(() => page.waitForLoadState());
  const refusal = (words) => loaded(page.getByRole("alert").filter({ hasText: words }));
  const step = (name, test) => t.step(name, () => page.goto(server.origin).then(test));

  await step("a paper without links can be given its package, or be judged alone", async () => {
    await drop("paper.pdf");
    await button("Check").click();
    await refusal(/no link .* Add the package, or judge the paper alone/);
    await text();
    assert.deepEqual(await chosen(), ["paper.pdf"]);
    await button("Judge the paper alone").click();
    const { error, package: { files } } = await reported();
    assert.deepEqual([error, files], [null, 0]);
    assert.doesNotMatch(await text(), /\b0 of \d+ required|to confirm \d/i);
    const undecided = await page.locator("details.verdict summary .chip", { hasText: /^undecided$/ }).count();
    assert.ok(await page.locator("section:has(h2:text-is('To confirm')) li").count() >= undecided);
    assert.equal((await server.request("/history")).text.match(/>paper\.pdf</g).length, 1, "the failure is replaced");
  });

  await step("a bad archive can be replaced, and all else is kept", async () => {
    await choose("Choose the paper", "slides.pptx");
    await choose("Choose files", "empty.zip");
    await page.getByLabel("Profile").selectOption("acm-functional");
    await page.getByLabel("Double-blind").check();
    await button("Check").click();
    await refusal("slides.pptx is no PDF");
    await button("Remove slides.pptx").click();
    assert.deepEqual(await chosen(), ["empty.zip"]);
    await choose("Choose the paper", "paper.pdf");
    for (
      const [words, next] of [
        [/empty.zip is empty.*Choose the archive/, "cut.zip"],
        [/cut.zip is corrupt.*pack it again/, "locked.zip"],
        [/locked.zip is encrypted.*with its password/, "1/snails.zip"],
      ]
    ) {
      await button("Check").click();
      await refusal(words);
      await text();
      await choose("Choose files", next);
    }
    assert.deepEqual(await chosen(), ["snails.zip", "paper.pdf"]);
    await assertAccessible(page);
    await button("See the plan first").click();
    await loaded(page.getByText(/^Paper: /));
  });

  await t.step("words typed on the plan are never dropped", async () => {
    const say = page.getByLabel("Say what to change");
    await say.fill("skip seeds; we use a private cluster to train the models");
    await button("Accept and check").click();
    await loaded(page.getByText("Not understood"));
    assert.equal(await say.inputValue(), "we use a private cluster to train the models");
    await say.fill("reset; waive run-time because it depends on the cluster");
    await page.reload();
    await button("Accept and check").click();
    const { profile, plan, paper } = await reported();
    assert.deepEqual(
      [profile.name, plan.anonymous, paper.name, plan.skipped, plan.waivers.map(({ criterion }) => criterion)],
      ["acm-functional", true, "paper.pdf", [], ["run-time"]],
    );
  });

  await step("a double click makes one check, which is compared with the last of that package", async () => {
    await drop("2/snails.zip");
    await button("Check").dblclick();
    const { since_last } = await reported();
    assert.ok(since_last.fixed.some(({ criterion }) => criterion === "portable-paths"));
    assert.equal((await server.request("/history")).text.match(/>snails\.zip</g).length, 2);
    await link("What changed").click();
    await loaded(page.getByRole("heading", { name: "What changed" }));
    assert.match(await text(), /modified fit\.py/);
    await assertAccessible(page);
    await page.goBack();
  });

  await t.step("a paper in the package is offered, and paths lack the folder around them", async () => {
    assert.match(await text(), /seems to hold its paper, manuscript\.pdf/);
    assert.doesNotMatch(await text(), /v2\//);
    await button("Judge the paper too").click();
    await page.getByText("Paper: manuscript.pdf, ").waitFor();
    const { verdicts, package: { name } } = await reported();
    const limitations = verdicts.find(({ criterion }) => criterion === "limitations-discussed");
    assert.deepEqual([name, limitations.outcome, await button("Judge the paper too").count()], [
      "snails.zip",
      "pass",
      0,
    ]);
  });

  await t.step("a reviewer confirms by mouse, and the summary opens what is sent", async () => {
    await link("Write your summary").click();
    await loaded(page.getByLabel("Your summary"));
    await page.getByLabel("Your summary").fill("I ran it.\n\nTable 1 is as printed.");
    const card = page.locator("#portable-paths");
    await card.getByRole("button", { name: "Confirm" }).click();
    await card.getByText("Saved.").waitFor();
    assert.ok((await page.getByRole("status").filter({ hasText: "Saved: " }).boundingBox()).width > 50);
    const legends = await page.locator(".decide legend").allInnerTexts();
    assert.equal(new Set(legends).size, legends.length, "no two bars are alike");
    await button("Save the summary").click();
    await loaded(page.locator(".signed"));
    for (const name of ["Markdown", "HTML"]) {
      const sent = (await server.request(await link(name).getAttribute("href"))).text;
      assert.match(sent, /I ran it\..*Table 1 is as printed/s);
      assert.doesNotMatch(sent, /Ollama|Since your last check/);
    }
  });

  await step("a restart keeps a dropped folder, and says what to do", async () => {
    await drop("wages");
    assert.deepEqual(await chosen(), ["wages/ (4 files)"]);
    await server.stop("SIGINT");
    await button("Check").click();
    await refusal("The server is not answering");
  });
  await using second = await serve(user, ["--port", new URL(first.origin).port]);
  server = second;
  await t.step("it goes on once the new address was opened", async () => {
    await button("Check").click();
    await refusal("with a new token");
    const other = await page.context().newPage();
    await other.goto(server.link);
    await other.close();
    await button("Check").click();
    const { package: { name, form, files }, since_last } = await reported();
    assert.deepEqual([name, form, files, since_last], ["wages", "folder", 4, null]);
  });

  await step("several files are one package, and each can be removed", async () => {
    await drop("loose/NOTES.md", "loose/LICENSE", "loose/mussels.jl", "slides.pptx", "paper.pdf");
    await choose("Choose a folder", "wages");
    await button("Remove slides.pptx").click();
    assert.deepEqual(await chosen(), ["NOTES.md", "LICENSE", "mussels.jl", "wages/ (4 files)", "paper.pdf"]);
    await button("Remove wages").click();
    await button("Check").click();
    const { package: { name, files }, paper } = await reported();
    assert.deepEqual([name, files, paper.name], ["LICENSE and 2 more", 3, "paper.pdf"]);
  });
  assert.equal(await server.stop("SIGINT"), 0);
});
