import assert from "node:assert/strict";
import { ARTIFACT_COUNT } from "../support/catalogue.ts";
import { finished, TIDEPOOL, workplace } from "../support/command-line.ts";
import { scriptedOllama } from "../support/scripted-ollama.ts";

const idsOf = (excuses) => excuses.map(({ criterion }) => criterion);
const changesOf = ({ changes }) => changes.map(({ subject, after }) => `${subject}: ${after}`);

Deno.test("a plan fits one screen, asks nothing, and gives steps on request", async () => {
  using user = workplace();
  const { code, stdout } = await user.run("plan", TIDEPOOL);
  assert.equal(code, 0);
  assert.ok(stdout.split("\n").length <= 24, stdout);
  assert.match(stdout, /computational study in Python.*TO JUDGE.*DOES NOT APPLY.*trained-models {2}The code neither/s);
  assert.doesNotMatch(stdout, /Look at:/);
  assert.match(
    (await user.run("plan", TIDEPOOL, "--steps", "licence")).stdout,
    /\nlicence\n {2}1\. Applies.*Look at:/s,
  );
});

Deno.test("feedback shows its difference, persists, and goes into a report only when the plan is named", async () => {
  using user = workplace();
  const first = await user.json("plan", TIDEPOOL, "--say", "the data are under NDA; skip ethics; fly a kite");
  assert.deepEqual(changesOf(first), ["data-available: waived", "raw-data: waived", "participant-materials: skipped"]);
  assert.deepEqual(first.not_understood, ["fly a kite"]);
  const second = await user.json("plan", TIDEPOOL, "--say", "Put back raw data. Use acm-functional");
  assert.deepEqual([second.resumed_from, changesOf(second)], [first.plan_id, [
    "profile: acm-functional",
    "raw-data: judged",
  ]]);

  const report = await user.json("check", TIDEPOOL, "--rules-only", "--plan", "last");
  assert.deepEqual([report.profile.name, report.verdicts.length, idsOf(report.plan.waivers)], [
    "acm-functional",
    ARTIFACT_COUNT - 1,
    [
      "data-available",
    ],
  ]);
  assert.deepEqual(report.plan.feedback, [
    "the data are under NDA",
    "skip ethics",
    "Put back raw data",
    "Use acm-functional",
  ]);
  assert.equal((await user.json("check", TIDEPOOL, "--rules-only")).verdicts.length, ARTIFACT_COUNT);
  assert.deepEqual((await user.json("plan", TIDEPOOL, "--fresh")).waivers, []);
  assert.match((await user.run("check", TIDEPOOL, "--plan", report.run_id)).stderr, /is a check, not a plan/);
});

Deno.test("a plan's file can be edited, as any editor saves it", async () => {
  using user = workplace();
  await user.json("plan", TIDEPOOL, "--say", "skip docker", "-o", "plan.yaml");
  const edited = Deno.readTextFileSync(user.path("plan.yaml")).replace(
    "\nskip:\n",
    "\nskip:\n\tLicensing & Citation: not yet\n",
  );
  user.write("plan.yaml", `\uFEFF${edited.replaceAll("\n", "\r\n")}`);
  const { plan } = await user.json("check", TIDEPOOL, "--rules-only", "--plan", "plan.yaml");
  assert.deepEqual(idsOf(plan.skipped), ["licence", "citation", "container"]);

  await user.json("plan", TIDEPOOL, "-o", "plan.json");
  assert.deepEqual(idsOf((await user.json("check", TIDEPOOL, "--rules-only", "--plan", "plan.json")).plan.skipped), [
    "container",
  ]);
  user.write("plan.yaml", "skip:\n  lisence: not yet\n");
  const { code, stderr } = await user.run("check", TIDEPOOL, "--plan", "plan.yaml");
  assert.equal(code, 2);
  assert.match(stderr, /Did you mean licence/);
});

Deno.test("--interactive asks until the answer is empty", async () => {
  using user = workplace();
  const child = user.spawn(["plan", TIDEPOOL, "-i", "--format", "json"], { stdin: "piped" });
  const keyboard = child.stdin.getWriter();
  await keyboard.write(new TextEncoder().encode("skip the licence\nskip seeds\n\n"));
  await keyboard.close();
  const { stdout, stderr } = await finished(child);
  assert.equal(stderr.match(/What should change\?/g).length, 3);
  assert.match(stderr, /Now skipped: licence\n.*Now skipped: random-seeds\n/s);
  assert.deepEqual(idsOf(JSON.parse(stdout).skipped), ["licence", "random-seeds"]);
});

Deno.test("a model reads only the clauses that the rules cannot, and its answer is held to the catalogue", async () => {
  await using ollama = scriptedOllama({ reply: [{ action: "skip", criteria: ["container", "made-up"] }, "gibberish"] });
  using user = workplace({}, ollama);
  const plan = await user.json(
    "plan",
    TIDEPOOL,
    "--model",
    "juror",
    "--say",
    "skip seeds; nobody here runs whales; hm",
  );
  assert.deepEqual(ollama.chats.map(({ messages }) => messages[1].content), ["nobody here runs whales", "hm"]);
  assert.deepEqual([idsOf(plan.skipped), plan.not_understood], [["container", "random-seeds"], ["hm"]]);
});

Deno.test("a plan that leaves a strict venue waives the authors' paths again", async () => {
  using user = workplace({
    "pkg/README.md": "# Snails\n\nRun `python fit.py`.\n",
    "pkg/fit.py": "print(1)\n",
    "pkg/subjects/a.R": "print(2)\nprint(3)\n",
    "pkg/subjects/sites.csv": "site,height\nA,1\nB,2\n",
    "pkg/reprojury-waivers.yaml": "subjects/: Programs by other people\n",
    "strict.yaml": "name: Strict\nwaivers: false\n",
  });
  const plan = (...args) => user.json("plan", "pkg", "--fresh", "--profile", ...args);
  const [strict, usual] = [await plan("strict.yaml"), await plan("acm-functional")];
  const changed = await plan("strict.yaml", "--say", "use acm-functional");
  assert.notDeepEqual(strict.not_applicable, usual.not_applicable);
  assert.deepEqual([changed.study_type, changed.not_applicable], [usual.study_type, usual.not_applicable]);
});
