import assert from "node:assert/strict";
import { assertAccessible, testInBrowser } from "../../support/browser.ts";
import { workplace } from "../../support/command-line.ts";
import { passageAsked, VAGUE_PACKAGE } from "../../support/jury.ts";
import { realOllama, testWithOllama } from "../../support/real-ollama.ts";
import { scriptedOllama } from "../../support/scripted-ollama.ts";
import { serve } from "../../support/web.ts";

const real = realOllama();

/** Every answer is the real server's. The stand-in only passes requests on, and holds one back. */
async function watchRealJury(page) {
  page.setDefaultTimeout(240_000);
  const [reached, released] = [Promise.withResolvers(), Promise.withResolvers()];
  const asked = [];
  await using gate = scriptedOllama({
    async intercept(request, path) {
      const body = request.method === "POST" ? await request.text() : undefined;
      const isBallot = path === "/api/chat" && !passageAsked(JSON.parse(body)).key;
      if (isBallot && asked.push(body) === 2) return reached.resolve(), released.promise;
      return await fetch(`http://${real.host}${path}`, { method: request.method, body });
    },
  });
  try {
    using user = workplace(VAGUE_PACKAGE, gate);
    const env = { REPROJURY_TOKEN: "a-token-for-the-test" };
    await using first = await serve(user, [user.root], env);
    await page.goto(first.link);
    await page.getByLabel("Or give a source").fill("pkg");
    await page.getByText("Subtopics and packs").click();
    await page.evaluate((model) => {
      const kept = ["Reproducibility Support", "Experimental & Methodological", `${model}:latest`];
      for (const box of document.querySelectorAll("[name=subtopic], [name=model]")) {
        box.checked = kept.includes(box.value);
      }
    }, real.model);
    await page.getByText("Voting", { exact: true }).click();
    // With five seats the rules and the classifier make no majority, so the reader is asked whatever they say.
    await page.getByLabel("Ballots in each vote").fill("5");
    await page.getByRole("button", { name: "Check", exact: true }).click();

    const ballots = page.locator(".feed li", { hasText: real.model });
    await ballots.first().waitFor();
    await reached.promise;
    const shown = await ballots.first().innerText();
    assert.match(shown, /README\.md:\d+, [\w-]+\? .*\(rules (?:yes|no), /);
    await assertAccessible(page);

    await first.stop();
    await page.getByText("The server is not answering").waitFor();
    await using second = await serve(user, ["--port", new URL(first.origin).port], env);
    await page.getByRole("heading", { name: "To do" }).waitFor();
    assert.equal(asked[2], asked[1], "it goes on at the very ballot that was cut off");
    assert.equal(new Set(asked).size, asked.length - 1, "and asks no other twice");
    assert.ok(await page.locator(".votes li", { hasText: real.model }).count() >= 2);
    assert.equal((await user.json("evidence", "replay", "last")).equal, true);
    assert.equal(await second.stop("SIGTERM"), 0);
  } finally {
    released.resolve(new Response(null, { status: 503 }));
  }
}

const NAME = "a real jury is watched live, through a restart between its ballots";
if (real) testInBrowser(NAME, watchRealJury);
else testWithOllama(NAME, watchRealJury);
