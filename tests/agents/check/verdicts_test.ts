import assert from "node:assert/strict";
import { planCheck } from "../../../agents/check/planner/built-in.ts";
import { compareChecks, compareFiles } from "../../../core/model/comparison.ts";
import { failuresAt } from "../../../core/model/report.ts";
import { ARTIFACT_COUNT } from "../../support/catalogue.ts";
import { ballot, finding, HASH, sampleCheck } from "../../support/sample-check.ts";

const verdictOn = (...args: Parameters<typeof sampleCheck>) => sampleCheck(...args).report.verdicts[0];

Deno.test("a verdict is a blocker only when its finding blocks and the criterion fails", () => {
  assert.equal(verdictOn([finding("container", { blocks: true })]).severity, "blocker");
  assert.equal(verdictOn([finding("licence")]).severity, "required");
  assert.equal(verdictOn([finding("container")]).severity, "suggested");
  const voted = (lean: "pass" | "fail", vote: "pass" | "fail") =>
    verdictOn([finding("licence", { lean, settled: false, blocks: true })], {
      polls: [{ criterion: "licence", seats: 1, ballots: [ballot(vote)] }],
    }).severity;
  assert.deepEqual([voted("fail", "pass"), voted("pass", "fail")], ["required", "blocker"]);
});

Deno.test("a DOI can wait for the deposit, unless the profile requires it", () => {
  assert.equal(verdictOn([finding("persistent-identifier")]).can_wait, true);
  assert.equal(verdictOn([finding("persistent-identifier")], { profile: "acm-available" }).can_wait, false);
  assert.equal(verdictOn([finding("container")]).can_wait, false);
});

Deno.test("ballots name the places that they cite, and no context reaches the report", () => {
  const found = [{ path: "NOTES.md", sha256: HASH, context: "around it" }];
  const polls = [{ criterion: "licence", seats: 1, ballots: [ballot("fail", { citations: [2, 1, 9], found })] }];
  const verdict = verdictOn([finding("licence")], { polls });
  assert.deepEqual(verdict.ballots[0].cited.map(({ path }) => path), ["NOTES.md", "README.md"]);
  assert.doesNotMatch(JSON.stringify(verdict), /context/);
});

Deno.test("a gate counts failures of its severity or graver, and nothing undecided", () => {
  const { verdicts } = sampleCheck([
    finding("no-secrets", { blocks: true }),
    finding("licence"),
    finding("run-time", { lean: "undecided", settled: false }),
    finding("container"),
  ]).report;
  const counts = (["blocker", "required", "suggested"] as const).map((gate) => failuresAt(gate, verdicts).length);
  assert.deepEqual(counts, [1, 2, 3]);
});

Deno.test("a plan holds the artifact criteria, and refuses unknown names with near ones", () => {
  assert.equal(planCheck({}).criteria.length, ARTIFACT_COUNT);
  assert.throws(() => planCheck({ only: ["license"] }), /Did you mean licence\?/);
  assert.throws(() => planCheck({ only: ["seed"] }), /Did you mean random-seeds/);
  assert.throws(() => planCheck({ only: ["data-splits"] }), /paper's text/);
  assert.throws(() => planCheck({ only: [] }), /names no criterion/);
  assert.throws(() => planCheck({ profile: "acm-functionl" }), /Did you mean acm-functional/);
});

Deno.test("only a change to the files fixes or breaks something", () => {
  const before = sampleCheck([finding("licence"), finding("run-time", { lean: "pass" }), finding("container")]).report;
  const after = sampleCheck([
    finding("licence", { lean: "pass" }),
    finding("run-time"),
    finding("container", { lean: "undecided" }),
    finding("citation"),
  ]).report;
  const ids = (later: typeof after) => {
    const { fixed, broken, changed } = compareChecks(before, later);
    return [fixed, broken, changed].map((changes) => changes.map(({ criterion }) => criterion));
  };
  const edited = { ...after, package: { ...after.package, digest: "sha256:other" } };
  assert.deepEqual(ids(edited), [["licence"], ["run-time"], ["container"]]);
  assert.deepEqual(ids(after), [[], [], ["licence", "run-time", "container"]]);
});

Deno.test("files are compared by path and hash", () => {
  const files = (hashes: Record<string, string>) =>
    Object.entries(hashes).map(([path, sha256]) => ({ path, sha256, size: 1 }));
  assert.deepEqual(
    compareFiles(files({ same: "1", edited: "2", gone: "3" }), files({ same: "1", edited: "4", new: "3" })),
    { added: ["new"], removed: ["gone"], modified: ["edited"] },
  );
});
