import assert from "node:assert/strict";
import { zipOf } from "../core/package/fixtures.ts";
import { chair } from "../support/batch.ts";
import { assertAccessible, testInBrowser } from "../support/browser.ts";
import { finished } from "../support/command-line.ts";
import { README, under } from "../support/rounds.ts";
import { serve } from "../support/web.ts";

const KEY = `TOKEN = "${["ghp", "Zq7Rk2Vx9Lm4Tb8Nc3Hd6Wf1Jy5Gp0Sa2Ue7"].join("_")}"\n`;
const FILES = {
  "README.md": `${README}\nThen run \`python old/plot.py\`.\n`,
  "fit.py": "print(1)\n",
  "old/plot.py": `open("/home/ada/counts.csv")\n${KEY}`,
};
const WAIVERS = "no-secrets: It is revoked\nlicence: Our lawyers are slow\nold/: Not part of the study\n";
const ARGS = ["subs", "-o", "out", "--rules-only", "--only", "licence,no-secrets,portable-paths"];
const failing = ({ check }) => check.fixes.map(({ criterion }) => criterion).sort();

Deno.test("in a batch a package's waivers are requests, and its failures count until a reviewer accepts", async () => {
  using user = chair(under("subs/a", FILES));
  const batch = async () => (await user.batch(...ARGS)).rows[0];
  await batch();
  user.write("subs/a/reprojury-waivers.yaml", WAIVERS);
  const asked = await batch();
  assert.deepEqual([failing(asked), asked.check.waived], [["licence", "no-secrets", "portable-paths"], []]);
  assert.doesNotMatch(user.table("out")[0].since_last_round, /fixed/);
  assert.match(user.table("out")[0].waiver_requests, /no-secrets: It is revoked.*old: Not part/);
  await assert.rejects(user.batch(...ARGS, "--fail-on", "blocker"), /exited 1/);

  const run = asked.check.run_id;
  assert.match((await user.run("review", run, "--accept-waiver", "data")).stderr, /It asks for: .*\.\/old/);
  await user.json("review", run, "--accept-waiver", "old/");
  await user.json("review", run, "--refuse-waiver", "licence", "--message", "We need one", "--reason", "FRANK");
  assert.deepEqual(failing(await batch()), ["licence", "no-secrets"], "a path excuses no secret");
  assert.match(user.table("out")[0].message, /waiver of licence was refused: We need one/);
  const child = user.spawn(["review", run, "-i"], { stdin: "piped" });
  const skips = "s\n".repeat((await user.json("review", run)).queue.length);
  await ReadableStream.from([new TextEncoder().encode(`${skips}a\n`)]).pipeTo(child.stdin);
  assert.match((await finished(child)).stdout, /Added 1 decision/);
  await user.batch(...ARGS, "--fail-on", "blocker");
  const graded = await user.run("review", run, "no-secrets", "--outcome", "fail", "--severity", "blocker");
  assert.match(graded.stderr, /is waived.*refuse the waiver/s);

  user.write("subs/a/fit.py", "print(2)\n");
  assert.deepEqual(failing(await batch()), ["licence"], "the decisions follow the submission");
  assert.doesNotMatch(user.table("out")[0].since_last_round + JSON.stringify(user.report("out", "a")), /fixed:|FRANK/);
  user.write("subs/a/old/plot.py", `${FILES["old/plot.py"].replace("Zq7", "Yr8")}open("/home/ada/more.csv")\n`);
  assert.deepEqual(failing(await batch()), ["licence", "no-secrets", "portable-paths"], "but excuse nothing new");
});

testInBrowser("a reviewer accepts the waiver of a single problem in an upload", async (page) => {
  using user = chair(under("pkg", FILES));
  const { problems } = await user.json("check", "pkg", "--rules-only");
  const { id } = problems.find(({ criterion }) => criterion === "no-secrets");
  user.write("a.zip", await zipOf(under("a", { ...FILES, "reprojury-waivers.yaml": `${id}: It is revoked\n` })));
  const waiver = async () => (await user.json("evidence", "show")).problems.find((problem) => problem.id === id).waiver;
  await using server = await serve(user);
  await page.goto(server.link);
  await page.getByLabel("Choose files").setInputFiles(user.path("a.zip"));
  await page.getByRole("button", { name: "Check", exact: true }).click();
  await page.getByRole("link", { name: "Review the verdicts" }).click();
  assert.equal(await waiver(), undefined);
  await assertAccessible(page);
  await page.getByLabel("Accept").check();
  await page.getByRole("button", { name: "Record" }).first().click();
  await page.getByText("Accepted by a reviewer").waitFor();
  assert.deepEqual(await waiver(), { reason: "It is revoked", by: "package" });
  assert.equal(await server.stop("SIGINT"), 0);
});
