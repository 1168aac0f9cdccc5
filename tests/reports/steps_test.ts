import assert from "node:assert/strict";
import MarkdownIt from "markdown-it";
import { runCheck } from "../../agents/check/run.ts";
import { checkedOf } from "../../agents/committee/rows.ts";
import { withReviews } from "../../core/model/review.ts";
import { routeOf } from "../../core/model/route.ts";
import { withStatuses } from "../../core/model/step.ts";
import { textWidth } from "../../reports/layout.ts";
import { renderCheck } from "../../reports/render.ts";
import { flowOf, marginsOf } from "../../reports/web/flow.ts";
import { htmlReport } from "../../reports/web/report.tsx";
import { assertAccessible, testInBrowser } from "../support/browser.ts";
import { finding, problem, sampleCheck } from "../support/sample-check.ts";
import { scratch } from "../support/scratch.ts";

const RUN = "steps-run";
const FORMATS = ["text", "markdown", "html"];
const render = (run, format, width = 90, options = {}) =>
  format === "html" ? htmlReport(run) : renderCheck(run, { format, screen: { width, colour: false }, ...options });
const ready = { folder: ".", path: "README.md", source: "command", kind: "run", status: "ready" };
const stepsOf = (count, fieldsAt = (_) => ({})) =>
  Array.from({ length: count }, (_, at) => ({
    ...{ ...ready, command: `python s${at + 1}.py`, line: at + 11, reads: [], writes: [], inputs: [], problems: [] },
    ...fieldsAt(at + 1),
  }));

/** `faults` says by step whether its problem blocks. */
function checkOf(steps, faults = {}, { others = [], report = {}, ...options } = {}) {
  const problems = Object.entries(faults).map(([step, blocks]) => problem(RUN, +step, { step: +step, blocks }));
  for (const { step, id, blocks } of problems) {
    Object.assign(steps[step - 1], { problems: [id], status: blocks ? "stops" : "unknown" });
  }
  const blocks = problems.some(({ blocks }) => blocks);
  const run = sampleCheck(
    [finding(RUN, { lean: problems[0] ? "fail" : "pass", blocks, problems }), ...others],
    options,
  );
  Object.assign(run.report, { steps: withStatuses(steps, run.report.problems) }, report);
  return run;
}

Deno.test("every format for people opens with how far a reviewer would get", () => {
  const open = (kind) => stepsOf(2, (n) => n === 2 && { kind, status: "unknown", doubt: "starts gcc" });
  const cases = [
    [checkOf(stepsOf(5), { 2: true, 4: true }), "A reviewer would stop at step 2 of 5."],
    [checkOf(stepsOf(5), { 1: false, 4: true }), "A reviewer would stop at step 4 of 5, if not at step 1."],
    [checkOf(stepsOf(1), { 1: false }), "A reviewer may stop at the only step."],
    [checkOf(stepsOf(3)), "Nothing that would stop a reviewer was found in the 3 steps."],
    [checkOf(stepsOf(3), {}, { others: [finding("source-code", { blocks: true })] }), "3 steps, but see the blockers."],
    [checkOf(open("test")), "2 steps, but step 2 starts gcc."],
    [checkOf(open("run")), "cannot be told: step 2 of 2 starts gcc."],
    [checkOf([]), "cannot be told: no step to run was found in the docs."],
    [checkOf(stepsOf(2, () => ({ kind: "install" }))), "cannot be told: set-up is all"],
    [checkOf(stepsOf(2, () => ({ source: "inferred" }))), "2 steps are inferred from file names."],
  ];
  for (const [run, sentence] of cases) {
    for (const format of FORMATS) assert(render(run, format, 200).includes(sentence), `${format}: ${sentence}`);
  }
});

Deno.test("a stop names its item on the to-do list", () => {
  const run = checkOf(stepsOf(3, (n) => n === 2 && { folder: "src" }), { 2: true, 3: false });
  assert.equal(
    render(run, "text", 70).split("\n\n")[1],
    `STEPS
 1  ready     python s1.py                                README.md:11
 2  stops     python s2.py                       in src/  README.md:12
              see item 1: has defect 2
 3  may stop  python s3.py                                README.md:13
              see item 2: has defect 3`,
  );
  assert.match(render(run, "markdown"), /\*\*may stop\*\*: .*has defect 3 \(item 2\)[^]*\n2\. .*has defect 3/);
  assert.match(render(run, "html"), /has defect 3\. <a [^>]*href="#item-2".*<li id="item-2">.{0,150}has defect 3/);
  assert.deepEqual(checkedOf(run.report).route, { state: "stops", brief: "stops at step 2 of 3" });
});

Deno.test("200 long steps leave room for the to-do list on any screen, and the details have them all", () => {
  const long = (n) => ({ command: `python s${n}.py ${"--flag ".repeat(300)}`, folder: "deep/".repeat(40) + "er" });
  const run = checkOf(stepsOf(200, long), { 40: false, 120: true, 122: true, 124: true, 180: true });
  for (const width of [40, 80, 160]) {
    const lines = render(run, "text", width).split("\n\n")[1].split("\n");
    assert(lines.length <= 20 && lines.every((line) => textWidth(line) <= width), lines.join("\n"));
    assert(lines.some((line) => line.startsWith("120  stops")));
  }
  assert(render(run, "markdown").match(/s\d+\.py/g).length <= 12);
  for (const format of FORMATS) assert.equal(render(run, format, 90, { details: true }).match(/s\d+\.py/g).length, 200);
});

Deno.test("a stop that is waived or overruled no longer stops, and is not called ready", () => {
  const waivers = [{ criterion: RUN, problem: problem(RUN, 2).id, reason: "Known", by: "user" }];
  assert.equal(routeOf(checkOf(stepsOf(3), { 2: true, 3: true }, { waivers }).report).brief, "stops at step 3 of 3");
  const review = { criterion: RUN, outcome: "pass", checked: "fail", reason: "", created_at: "2026-01-02" };
  const { report } = withReviews(checkOf(stepsOf(2), { 2: true }), [review]);
  assert.deepEqual(report.steps.map(({ status }) => status), ["ready", "unknown"]);
  assert.match(routeOf(report).sentence, /cannot be told: step 2 of 2 has a problem that was waived or overruled/);
});

Deno.test("nothing is said of steps where there is no code, or they were not judged", () => {
  const runs = [
    sampleCheck([finding("licence")]),
    sampleCheck([finding(RUN, { lean: "not-applicable" })]),
    checkOf(stepsOf(2), {}, { report: { only: [RUN] } }),
  ];
  for (const run of runs) {
    for (const format of FORMATS) assert.doesNotMatch(render(run, format), /reviewer (?:would|was)|STEPS|Steps[\n<]/);
  }
});

Deno.test("commands, folders and files stay text", () => {
  const text = "<b>x</b> `a` | [y](http://z) \x1b[31m\u202e";
  const fields = { command: text, folder: text, path: text, doubt: text, status: "unknown", writes: [text] };
  const run = checkOf(stepsOf(1, () => fields));
  const markdown = new MarkdownIt({ html: true }).render(render(run, "markdown"));
  for (const page of [markdown, render(run, "html")]) assert.doesNotMatch(page, /<b>|href="http:\/\/z/);
  assert.match(markdown, /<td>not known, as it &lt;b/);
  for (const format of FORMATS) assert(!["\x1b", "\u202e"].some((mark) => render(run, format).includes(mark)));
});

Deno.test("a real check follows files between steps, masks commands, and ties a shared fault to each step", async () => {
  const token = ["ghp", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"].join("_");
  using folder = scratch({
    "README.md": `# Tides\n\n\`\`\`sh\npython a.py ${token}\npython b.py\npython c.py\n\`\`\`\n`,
    "raw.csv": "a,b\n1,2\n",
    "a.py": "open('raw.csv').read()\nopen('clean.csv', 'w')\n",
    "b.py": "import shared\nopen('clean.csv').read()\nopen('table.csv', 'w')\n",
    "c.py": "import shared\n",
    "shared.py": "open('gone.csv').read()\n",
  });
  const run = await runCheck({ source: folder.root, rulesOnly: true, store: ":memory:" });
  const { steps } = routeOf(run.report);
  assert.deepEqual(steps.map(({ state }) => state), ["ready", "stops", "stops"]);
  assert.equal(steps[1].problems[0], steps[2].problems[0]);
  const { rows, lines } = flowOf(steps);
  assert.deepEqual(steps.slice(0, 2).map((step) => rows.get(step).map((row) => Object.values(row).join(" ").trim())), [
    ["shipped raw.csv", "passed clean.csv 2"],
    ["missing gone.csv", "received clean.csv 1", "output table.csv"],
  ]);
  assert.deepEqual(steps.map((step) => marginsOf(step, rows.get(step), lines).join("|")), [
    "||lane-0 leaves",
    "lane-0 passes|lane-0 passes|lane-0 arrives|",
    "|",
  ]);
  for (const format of [...FORMATS, "json"]) assert(!render(run, format).includes(token), format);
});

Deno.test("no step is ready that meets a problem which an earlier one met first", async () => {
  using folder = scratch({
    "README.md": "# Tides\n\n```sh\npython a.py\npython plot.py\npython load.py x\npython load.py y\n```\n",
    "requirements.txt": "numpy\n",
    "a.py": "import plot\n",
    "plot.py": "import seaborn\n",
    "load.py": "import sys\nopen(f'data/{sys.argv[1]}.csv').read()\n",
  });
  const { report: { steps } } = await runCheck({ source: folder.root, rulesOnly: true, store: ":memory:" });
  const [library, input] = [steps[0].problems, steps[2].problems];
  assert.deepEqual([library.length, input.length, steps[1].problems, steps[3].problems], [1, 1, library, input]);
  assert.equal(steps[1].status, "unknown");
});

testInBrowser("the drawing of many steps and files is accessible, folded and unfolded", async (page) => {
  const files = (n) => Array.from({ length: 12 }, (_, at) => `out/${"long".repeat(at * 3)}/${n}-${at}.csv`);
  const kinds = ["shipped", "produced", "linked", "restricted", "missing", "unknown"];
  const steps = stepsOf(12, (n) => ({
    command: `python s${n}.py ${"x".repeat(n * 30)}`,
    status: n === 3 ? "unknown" : "ready",
    writes: files(n),
    inputs: [
      { path: "in.csv", status: kinds[n % 6] },
      ...[n - 1, n - 6].filter((step) => step > 0).map((step) => ({ path: files(step)[0], status: "produced", step })),
    ],
  }));
  await page.setContent(htmlReport(checkOf(steps, { 2: false, 12: true })));
  assert.equal(await page.locator(".route li:visible").count(), 8);
  await assertAccessible(page);
  await page.evaluate(() => document.querySelectorAll(".route details").forEach((each) => each.open = true));
  assert.equal(await page.locator(".route li:visible").count(), 12);
  await assertAccessible(page);
});
