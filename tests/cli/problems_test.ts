import assert from "node:assert/strict";
import { hosted } from "../criteria/llm-study/packages.ts";
import { workplace } from "../support/command-line.ts";

const SCRIPT = 'open("/home/ada/a.csv")\n# Write to ada@uni-bremen.de\n';
const CHECK = ["--rules-only", "--anonymous", "--only", "anonymity", "--fail-on", "suggested", "--format", "json"];

Deno.test("a second check counts the problems that were fixed, and the difference names them", async () => {
  using user = workplace({ "p/README.md": "# Tides\n", "p/fit.py": SCRIPT });
  await user.run("check", "p", ...CHECK);
  user.write("p/fit.py", `\n${SCRIPT.replace("/home/ada/", "")}`);
  const { stdout } = await user.run("check", "p", ...CHECK);
  assert.deepEqual(JSON.parse(stdout).since_last.problems, { fixed: 1, new: [] });
  assert.match((await user.run("evidence", "diff")).stdout, /PROBLEMS FIXED\n {2}fit\.py:1 /);
});

Deno.test("a problem is waived by flag, plan or file, wherever its line and the package's root have moved", async () => {
  using user = workplace({ "p/README.md": "# Tides\n", "p/fit.py": SCRIPT });
  const check = async (source, ...more) => {
    const { code, stdout } = await user.run("check", source, ...CHECK, ...more);
    return { code, ...JSON.parse(stdout) };
  };
  const [first, second, ...others] = (await check("p")).problems.map(({ id }) => id);
  assert.deepEqual([typeof second, others], ["string", []]);

  const one = await check("p", "--waive", `${first}: A made-up name`, "--waive", "anonymity.00000000: Gone");
  assert.deepEqual([one.code, one.problems.map(({ waiver }) => waiver?.reason)], [1, [undefined, "A made-up name"]]);
  assert.match(one.warnings.find(({ code }) => code === "unused-waiver").message, /anonymity\.00000000/);

  user.write("q/v2/README.md", "# Tides\n");
  user.write("q/v2/fit.py", `\n\n${SCRIPT}`);
  user.write("q/v2/reprojury-waivers.yaml", `${first}: A made-up name\n`);
  user.write("plan.yaml", `waive:\n  ${second}: A shared mailbox\n`);
  const both = await check("q", "--plan", "plan.yaml");
  assert.deepEqual([both.code, both.verdicts[0].outcome], [0, "fail"]);
  assert.deepEqual(both.problems.map(({ waiver }) => waiver.by).sort(), ["package", "user"]);
  assert.equal((await user.json("evidence", "replay", "last")).equal, true);

  user.write("venue.yaml", "name: Strict\nwaivers: false\n");
  assert.equal((await check("q", "--plan", "plan.yaml", "--profile", "venue.yaml")).code, 1);
});

Deno.test("SARIF places a paper's problem in a file that the repository has", async () => {
  const paper = `# Tides\n\n## Results\n\n${
    "We trained a neural network, and it reaches an accuracy of 91%. ".repeat(40)
  }\n`;
  using user = workplace({
    "repo/.git/": "",
    "repo/artifact/README.md": "# Tides\n",
    "repo/paper/main.md": paper,
    "elsewhere/main.md": paper,
  });
  const filesIn = async (...args) =>
    JSON.parse((await user.run(...args, "--format", "sarif")).stdout).runs[0].results
      .map(({ locations }) => locations[0].physicalLocation.artifactLocation.uri);
  const check = ["check", "repo/artifact", "--rules-only", "--only", "limitations-discussed", "--paper"];
  for (const [path, file] of [["repo/paper/main.md", "paper/main.md"], ["elsewhere/main.md", "artifact/README.md"]]) {
    assert.deepEqual(await filesIn(...check, path), [file]);
    assert.deepEqual(await filesIn("evidence", "show", "last"), [file]);
  }
});

Deno.test("a fault is left to the llm-study pack only where the plan keeps that pack", async () => {
  const files = hosted("See the paper for the hyperparameters.", { "data/summary.csv": "model,mean,sd\na,1.5,0.2\n" });
  using user = workplace(Object.fromEntries(Object.entries(files).map(([path, text]) => [`p/${path}`, text])));
  const outcomes = async (...more) => {
    const { verdicts } = JSON.parse((await user.run("check", "p", "--rules-only", "--format", "json", ...more)).stdout);
    return verdicts.filter(({ criterion }) => /^(?:raw-data|hyperparameter-values)$/.test(criterion))
      .map(({ outcome }) => outcome);
  };
  assert.deepEqual(await outcomes(), ["not-applicable", "not-applicable"]);
  await user.run("plan", "p", "--say", "skip llm-study");
  assert.deepEqual(await outcomes("--plan", "last"), ["fail", "fail"]);
});

Deno.test("the full report says what leaves a verdict open", async () => {
  using user = workplace({ "p/README.md": "# Tides\n\nInstalling takes 5 minutes.\n", "p/fit.py": "print(1)\n" });
  const { stdout } = await user.run(
    "check",
    "p",
    "--rules-only",
    "--only",
    "run-time",
    "--format",
    "markdown",
    "--details",
  );
  assert.match(stdout, /best guess, as it may be said in words that the rules do not know/);
});
