import assert from "node:assert/strict";
import { workplace } from "../support/command-line.ts";

const SCRIPT = 'open("/home/ada/a.csv")\n# Write to ada@uni-bremen.de\n';
const CHECK = ["--rules-only", "--anonymous", "--only", "anonymity", "--fail-on", "suggested", "--format", "json"];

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
