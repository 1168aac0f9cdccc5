import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { parse } from "csv-parse/sync";
import MarkdownIt from "markdown-it";
import { chair } from "../support/batch.ts";
import { testInBrowser } from "../support/browser.ts";
import { finished } from "../support/command-line.ts";
import { serve } from "../support/web.ts";

const MARKUP = '"><img src=x onerror=alert(1) class=planted>';
const ESCAPE = "\x1b]0;owned\x07\x1b[2J";
const NAME = `=1+1;@SUM(A1) ${MARKUP}${ESCAPE}\u202E`;
const FILES = {
  [`subs/${NAME}/README.md`]:
    `# ${MARKUP}\n\n=HYPERLINK("x") \`${MARKUP}\` ${ESCAPE} released under the MIT License <script class=planted>alert(2)</script>\n`,
  [`subs/${NAME}/${NAME}.py`]: `open("/home/ada/x.csv") # </pre>${MARKUP}${ESCAPE}\n`,
  [`subs/${NAME}/reprojury-waivers.yaml`]: `run-time: ${JSON.stringify(NAME)}\n`,
};

function assertInert(text, what) {
  // deno-lint-ignore no-control-regex
  assert.doesNotMatch(text, /[\x1b\x07\u202E]/, what);
  assert.match(text, /onerror/, `${what} does show the text`);
}

testInBrowser("markup, escapes and formulas from a package stay text in every output", async (page) => {
  using user = chair(FILES);
  const { rows: [{ check: { run_id } }] } = await user.batch("subs", "-o", "out", "--rules-only");
  await user.json("review", run_id, "licence", "--outcome", "fail", "--reason", NAME, "--reviewer", NAME);
  const printed = (...args) => finished(user.spawn(args)).then(({ stdout, stderr }) => stdout + stderr);
  const outputs = {
    ...Object.fromEntries(
      await Promise.all(
        ["text", "markdown", "json", "sarif", "csv", "html"].map(async (
          format,
        ) => [format, await printed("evidence", "show", run_id, "--format", format)]),
      ),
    ),
    plan: await printed("plan", `subs/${NAME}`),
    review: await printed("review", run_id, "--all"),
    labels: await printed("evidence", "labels"),
    batch: await printed("batch", "subs", "-o", "out", "--rules-only"),
    committee: Deno.readTextFileSync(user.path("out/committee.csv")),
  };
  for (const [what, text] of Object.entries(outputs)) assertInert(text, what);
  assert.doesNotMatch(new MarkdownIt({ html: true }).render(outputs.markdown), /<img|<script/);
  for (const table of [outputs.csv, outputs.labels, outputs.committee]) {
    const cells = parse(table, { bom: true }).flat().flatMap((cell) => cell.split(/[;\n]/));
    assert.deepEqual(cells.filter((cell) => /^\s*[=+\-@]/.test(cell)), []);
  }

  const assertPageIsInert = async () => {
    assert.equal(await page.locator('.planted, img, main script:not([src="/committee.js"])').count(), 0, page.url());
    assertInert(await page.locator("main").textContent(), page.url());
  };
  await page.goto(pathToFileURL(user.path("out/committee.html")).href);
  await assertPageIsInert();
  await page.getByRole("link").click();
  await page.getByRole("heading", { name: "To do" }).waitFor();
  await assertPageIsInert();

  await using server = await serve(user, ["subs"]);
  const { path: job } = await server.post("/jobs", {
    source: NAME,
    stage: "plan",
    subtopic: "Reproducibility Support",
  });
  await page.goto(server.link);
  const other = await user.json("check", `subs/${NAME}`, "--rules-only");
  for (
    const path of [
      `/runs/${run_id}`,
      `/runs/${run_id}/review`,
      "/history",
      "/batches/last",
      job,
      `/compare?run=${run_id}&run=${other.run_id}`,
    ]
  ) {
    await page.goto(server.origin + path);
    await assertPageIsInert();
  }
});
