import assert from "node:assert/strict";
import { assess } from "../../criteria/assess.ts";
import { fail, pass } from "../../criteria/detector.ts";
import { settle } from "../../criteria/settle.ts";
import { memoryPackage } from "../support/memory-package.ts";
import { fenced, withReadme } from "./cases.ts";

const SAID = { headline: "h", reason: "r.", places: [] };
const FINDS_ONE = { scope: "artifact", rests_on: ["docs"] };
const CHECKS_ALL = { scope: "artifact", rests_on: ["code", "files"], exhaustive: true };
const gap = (holds, more = {}) => ({ path: "x", read: "none", reason: "is encrypted", holds, ...more });
const defect = (more) => ({ kind: "k", subject: "", message: "m", fix: "f", certain: true, blocks: true, ...more });

const RULE = {
  "no doubt and nothing unread": [pass(SAID), FINDS_ONE, [], "pass settled"],
  "a doubt": [pass({ ...SAID, doubts: [false, "it may be of the setup"] }), FINDS_ONE, [], "pass open"],
  "a gap in other material": [fail({ ...SAID, byAbsence: true }), FINDS_ONE, [gap(["code"])], "fail settled"],
  "what was found, beside a gap": [pass(SAID), FINDS_ONE, [gap(["docs"])], "pass settled"],
  "what was not found, beside a gap": [fail({ ...SAID, blocks: true }), FINDS_ONE, [gap(["docs"])], "fail open"],
  "too little read to fail": [fail(SAID), FINDS_ONE, [gap(["docs"], { decisive: true })], "undecided open"],
  "all in order, beside a gap": [pass(SAID), CHECKS_ALL, [gap(["code"])], "pass open"],
  "a detector's own gap": [pass({ ...SAID, unread: [gap([])] }), CHECKS_ALL, [], "pass open"],
  "a fault in sight": [fail({ ...SAID, problems: [defect()] }), CHECKS_ALL, [gap(["code"])], "fail settled blocks"],
  "an uncertain problem": [fail({ ...SAID, problems: [defect({ certain: false })] }), CHECKS_ALL, [], "fail open"],
  "a file missed in an unread folder": [
    fail({ ...SAID, problems: [defect({ absent: "lib/a.py" })] }),
    CHECKS_ALL,
    [gap(["files"], { hides: "lib" })],
    "fail open",
  ],
  "a file missed beside an unread folder": [
    fail({ ...SAID, problems: [defect({ absent: "lib/a.py" }), defect({ absent: "library.py" })] }),
    CHECKS_ALL,
    [gap(["files"], { hides: "lib" })],
    "fail settled blocks",
  ],
};
for (const [name, [conclusion, criterion, gaps, expected]] of Object.entries(RULE)) {
  Deno.test(`settled: ${name}`, () => {
    const { lean, settled, blocks } = settle(conclusion, criterion, gaps);
    assert.equal([lean, settled ? "settled" : "open", ...blocks ? ["blocks"] : []].join(" "), expected);
  });
}

const judged = async (files, only, submission = {}) =>
  await assess(await memoryPackage(files), { only: [only], ...submission });
const many = (count, entry) => Object.fromEntries(Array.from({ length: count }, (_, at) => entry(at)));

Deno.test("the root's environment.yml is read among hundreds of other YAML files", async () => {
  const { findings: [finding] } = await judged({
    ...withReadme("Run `python main.py`.", { "main.py": "import seaborn\n" }),
    ...many(300, (at) => [`config/run${at}.yml`, `rate: ${at}\n`]),
    "environment.yml": "dependencies:\n  - python=3.11\n  - seaborn=0.13.2\n",
  }, "dependency-list");
  assert.equal(finding.lean, "pass");
});

Deno.test("code past the limit is named, and leaves a pass on all the code open", async () => {
  const files = withReadme("Run `python main.py`.", many(1005, (at) => [`src/part${at}.py`, "x = 1\n"]));
  const { findings: [finding], unread } = await judged(files, "portable-paths");
  assert.deepEqual([finding.lean, finding.settled, unread.length], ["pass", false, 5]);
});

Deno.test("a document past the limit is named, and leaves a failure to find something open", async () => {
  const files = { ...withReadme("Snails."), ...many(125, (at) => [`docs/page${at}.md`, "# Page\n\nOn snails.\n"]) };
  const { findings: [finding], unread } = await judged(files, "run-time");
  assert.deepEqual([finding.lean, finding.settled, unread.length], ["fail", false, 6]);
});

Deno.test("a duration after 5,000 lines of a README is found", async () => {
  const files = withReadme(`${"- a snail\n".repeat(5000)}\nThe full run takes 2 hours.`);
  assert.equal((await judged(files, "run-time")).findings[0].lean, "pass");
});

for (const path of ["data/counts.csv", "data/counts.csv.zip", "data", "data.zip"]) {
  Deno.test(`an input in ${path}, which was not fetched, is no blocker`, async () => {
    const files = withReadme(fenced("python main.py"), {
      "main.py": 'import pandas as pd\npd.read_csv("data/counts.csv")\n',
    });
    assert.equal((await judged(files, "data-available")).findings[0].lean, "fail");
    const leftOut = [{ path, read: "none", reason: "is too large" }];
    const { findings: [finding], unread } = await judged(files, "data-available", { leftOut });
    assert.notEqual(finding.lean, "fail");
    assert.deepEqual([finding.settled, finding.blocks, unread], [false, false, leftOut]);
  });
}

Deno.test("a packed table that was not fetched hides no script", async () => {
  const leftOut = [{ path: "data/counts.tsv.zip", read: "none", reason: "is too large" }];
  const { findings } = await judged(withReadme(fenced("python main.py"), { "a.py": "" }), "no-broken-references", {
    leftOut,
  });
  assert.equal(findings[0].lean, "fail");
});

Deno.test("an input whose link an anonymiser may have masked is no blocker", async () => {
  const files = withReadme(`See XXXX.\n\n${fenced("python main.py")}`, {
    "main.py": 'import pandas as pd\npd.read_csv("data/counts.csv")\n',
  });
  const leftOut = [{ path: "README.md", read: "part", reason: "has masked links" }];
  const { findings: [finding] } = await judged(files, "data-available", { leftOut });
  assert.deepEqual([finding.settled, finding.blocks], [false, false]);
});

Deno.test("an archive that does not open leaves no blocker, and no settled failure for what it may hold", async () => {
  const { findings, unread } = await assess(
    await memoryPackage(withReadme(fenced("python code/fit.py"), { "code.zip": "PK\x03\x04 cut short" })),
  );
  assert.deepEqual(unread.map(({ path }) => path), ["code.zip"]);
  assert.deepEqual(findings.filter(({ lean, settled, blocks }) => lean === "fail" && (settled || blocks)), []);
  assert.equal(findings.find(({ criterion }) => criterion === "no-secrets").settled, false);
});
