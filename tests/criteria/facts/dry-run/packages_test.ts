import assert from "node:assert/strict";
import { assess } from "../../../../criteria/assess.ts";
import packages from "../../../fixtures/dry-run-packages.json" with { type: "json" };
import { memoryPackage } from "../../../support/memory-package.ts";

const ON_RUNNING = [
  "steps-run",
  "data-available",
  "no-broken-references",
  "portable-paths",
  "run-instructions",
  "source-code",
];

for (const [name, { criterion, expected, why, files }] of Object.entries(packages)) {
  Deno.test(`${name}: ${criterion} gives ${expected}, as ${why}`, async () => {
    const { findings } = await assess(await memoryPackage(files), { only: ON_RUNNING });
    if (expected === "no blocker") {
      assert.deepEqual(findings.filter(({ blocks }) => blocks).map(({ headline }) => headline), []);
    } else assert.equal(findings.find((finding) => finding.criterion === criterion).lean, expected);
  });
}
