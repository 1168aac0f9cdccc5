import assert from "node:assert/strict";
import { assess } from "../../../../criteria/assess.ts";
import others from "../../../fixtures/criteria-variants.json" with { type: "json" };
import packages from "../../../fixtures/dry-run-packages.json" with { type: "json" };
import variants from "../../../fixtures/dry-run-variants.json" with { type: "json" };
import { memoryPackage } from "../../../support/memory-package.ts";

const ON_RUNNING = [
  "steps-run",
  "data-available",
  "no-broken-references",
  "portable-paths",
  "environment-installs",
  "run-instructions",
  "source-code",
];

for (const [name, { criterion, expected, why, files }] of Object.entries(packages)) {
  Deno.test(`${name}: ${criterion} gives ${expected}, as ${why}`, async () => {
    const { findings } = await assess(await memoryPackage(files), { only: [...ON_RUNNING, criterion] });
    if (expected === "no blocker") {
      assert.deepEqual(findings.filter(({ blocks }) => blocks).map(({ headline }) => headline), []);
    } else assert.equal(findings.find((finding) => finding.criterion === criterion).lean, expected);
  });
}

// The same faults as other languages and READMEs have them, and their lookalikes. A list names the criteria that may fail.
for (const [name, { expected, files }] of Object.entries(variants)) {
  Deno.test(`${name}: ${Array.isArray(expected) ? `fails ${expected.join(" or ")}` : expected}`, async () => {
    const { findings } = await assess(await memoryPackage(files), { only: ON_RUNNING });
    const failed = findings.filter(({ lean }) => lean === "fail");
    if (Array.isArray(expected)) return assert.ok(failed.some(({ criterion }) => expected.includes(criterion)));
    const unwanted = failed.filter(({ criterion, blocks }) =>
      blocks || (expected === "no problem" && !["run-instructions", "source-code"].includes(criterion))
    );
    assert.deepEqual(unwanted.map(({ headline }) => headline), []);
  });
}

for (const [name, { criterion, expected, files }] of Object.entries(others)) {
  Deno.test(`${name}: ${criterion} gives ${expected}`, async () => {
    const { findings: [{ lean, blocks }] } = await assess(await memoryPackage(files), { only: [criterion] });
    assert.equal(expected === "no blocker" && !blocks ? "no blocker" : lean, expected);
  });
}

Deno.test("a script that the docs leave out still needs its libraries declared", async () => {
  const pkg = await memoryPackage(packages["step-left-out"].files);
  const { findings: [{ reason }] } = await assess(pkg, { only: ["dependency-list"] });
  assert.match(reason, /scikit-learn/);
});

Deno.test("an absent file is advised by its whole path, and another wave's file is not taken for it", async () => {
  const pkg = await memoryPackage(variants["stata-loop"].files);
  const { findings: [{ suggestion }] } = await assess(pkg, { only: ["data-available"] });
  assert.match(suggestion, /^Add data\/wave2\.dta /);
});

for (const line of ["export TABLE=a.csv", "d41d8cd98f00b204e9800998ecf8427e a.csv"]) {
  Deno.test(`an absent input still blocks after "${line}", which writes nothing`, async () => {
    const readme = `\`\`\`sh\n${line}\npython b.py\n\`\`\`\n`;
    const pkg = await memoryPackage({ "README.md": readme, "a.csv": "a,b\n1,2\n", "b.py": 'open("gone.csv")\n' });
    const { findings: [{ blocks }] } = await assess(pkg, { only: ["data-available"] });
    assert.equal(blocks, true);
  });
}
