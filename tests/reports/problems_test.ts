import assert from "node:assert/strict";
import { parse } from "csv-parse/sync";
import { compareChecks } from "../../core/model/comparison.ts";
import { problemIds } from "../../core/model/problem.ts";
import { failuresAt } from "../../core/model/report.ts";
import { standingProblems } from "../../core/model/step.ts";
import { assess } from "../../criteria/assess.ts";
import { renderCheck } from "../../reports/render.ts";
import { htmlReport } from "../../reports/web/report.tsx";
import { sinceLine } from "../../reports/wording.ts";
import { memoryPackage } from "../support/memory-package.ts";
import { ballot, finding, HASH, problem, sampleCheck } from "../support/sample-check.ts";

const PATHS = "portable-paths";
const render = (run, format, options = {}) =>
  format === "html" ? htmlReport(run) : renderCheck(run, { format, screen: { width: 90, colour: false }, ...options });
const LONG_FORMS = [["text", { details: true }], ["markdown"], ["html"], ["json"], ["csv"], ["sarif"]];
const paths = (lines, fields = {}) =>
  finding(PATHS, { blocks: true, problems: lines.map((line) => problem(PATHS, line, { blocks: true, ...fields })) });
const waiverOf = (line) => ({ criterion: PATHS, problem: problem(PATHS, line).id, reason: "It is ours", by: "user" });
const many = Array.from({ length: 24 }, (_, index) => index + 101);

Deno.test("the first screen shortens a kind, and every other form has each problem with its fix and id", () => {
  const run = sampleCheck([paths(many), finding("licence")]);
  const first = render(run, "text");
  assert.match(first, /^24 blockers, 1 more required fix\./m);
  assert.deepEqual(first.match(/(?<=defect )\d+/g).map(Number), many.slice(0, 5));
  assert.match(first, /and 19 more, which --details lists: subject 106, .*\n\nREQUIRED\n 2 {2}README/s);
  for (const [format, options] of LONG_FORMS) {
    const text = render(run, format, options);
    for (const line of many) {
      const isToSend = /markdown|html/.test(format) && !options?.details;
      for (const part of [`defect ${line}`, `Repair ${line}.`, ...isToSend ? [] : [problem(PATHS, line).id]]) {
        assert(text.includes(part), `${format} lacks ${part}`);
      }
    }
  }
  assert.equal(parse(render(run, "csv"), { columns: true }).length, 2);
  assert.equal(JSON.parse(render(run, "sarif")).runs[0].results.length, 25);
  for (const format of ["text", "markdown"]) assert.match(render(run, format, { criterion: PATHS }), /defect 124/);
});

Deno.test("what is missing from a package as a whole is said of the package, and not of a dot", () => {
  const run = sampleCheck([paths([1])], { report: { unread: [{ path: ".", read: "none", reason: "is incomplete" }] } });
  for (const format of ["text", "markdown", "html", "sarif", "csv"]) {
    assert.match(render(run, format), /the package.{0,12}is incomplete/s, format);
  }
});

Deno.test("every format names what was not read, and those for people do so before the to-do list", () => {
  const unread = many.map((n) => ({ path: `part${n}.7z`, read: "none", reason: "is encrypted" }));
  const run = sampleCheck([paths([1])], { report: { unread } });
  for (const [format, options] of LONG_FORMS) {
    for (const { path } of unread) assert(render(run, format, options).includes(path), `${format} lacks ${path}`);
  }
  for (const format of ["text", "markdown", "html", "sarif"]) {
    assert.match(render(run, format), /part101\.7z.{0,12}is encrypted.*has defect 1\b/s, format);
  }
  assert.match(
    render(sampleCheck([finding("container")], { report: { unread } }), "text"),
    /No blockers or required fixes in what was read/,
  );
});

Deno.test("a failure counts as much as its problems that are not waived", () => {
  const mixed = finding(PATHS, { blocks: true, problems: [problem(PATHS, 1, { blocks: true }), problem(PATHS, 2)] });
  const gates = (...lines) => {
    const { verdicts } = sampleCheck([mixed], { waivers: lines.map(waiverOf), profile: "acm-reusable" }).report;
    return ["blocker", "suggested"].map((gate) => failuresAt(gate, verdicts).length);
  };
  assert.deepEqual([gates(), gates(3), gates(2), gates(1), gates(1, 2)], [[1, 1], [1, 1], [1, 1], [0, 1], [0, 0]]);
});

Deno.test("every format shows a waiver's reason, and SARIF has no result to open an alert on", () => {
  const waivers = [waiverOf(1), { criterion: "licence", reason: "Our lawyers", by: "package" }];
  const run = sampleCheck([paths([1, 2]), finding("licence")], { waivers });
  for (const [format, options] of [["text"], ...LONG_FORMS]) {
    for (const { reason } of waivers) assert(render(run, format, options).includes(reason), format);
  }
  const { results } = JSON.parse(render(run, "sarif")).runs[0];
  assert.deepEqual(results.map(({ properties }) => properties.id), [problem(PATHS, 2).id]);
});

Deno.test("the rules list each file that has a defect, and not only the first", async () => {
  const pkg = await memoryPackage({
    "README.md": "# Tides\n\nRun `python a.py` and `python b.py`.\n",
    "a.py": "import random, timm\nrandom.random()\n",
    "b.py": "import random, seaborn\nrandom.random()\n",
    "requirements.txt": "numpy\nscipy\n",
    "data/a.csv": "qx1,qx2\n1,2\n3,4\n",
    "data/b.csv": "zz1,zz2\n1,2\n3,4\n",
    "data/c.nvp": "\0",
    "data/d.nvp": "\0",
  });
  const only = ["data-dictionary", "open-formats", "dependency-list", "pinned-versions", "random-seeds"];
  const { findings } = await assess(pkg, { only });
  assert.deepEqual(
    Object.fromEntries(findings.map(({ criterion, problems }) => [criterion, problems.map(({ path }) => path)])),
    {
      "data-dictionary": ["data/a.csv", "data/b.csv"],
      "open-formats": ["data/c.nvp", "data/d.nvp"],
      "dependency-list": ["a.py", "b.py"],
      "pinned-versions": ["requirements.txt", "requirements.txt"],
      "random-seeds": ["a.py", "b.py"],
    },
  );
});

Deno.test("problems on one line stay apart in code scanning", () => {
  const problems = [problem(PATHS, 1), problem(PATHS, 2, { line: 1 }), problem(PATHS, 3)];
  const { results } = JSON.parse(render(sampleCheck([finding(PATHS, { problems })]), "sarif")).runs[0];
  assert.deepEqual(
    results.map(({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash),
    [problems[0].id, problems[1].id, undefined],
  );
});

Deno.test("an id outlasts a shift of lines, and tells look-alikes apart in any order", () => {
  const at = (line, subject = "a") => ({ kind: "k", subject, path: "a.py", line });
  const ids = problemIds(PATHS, [at(1), at(5), at(7, "b")]);
  assert.equal(new Set(ids).size, 3);
  assert.deepEqual(problemIds(PATHS, [at(9, "b"), at(30), at(20)]), ids.toReversed());
});

const checked = (digest, findings, { plan = {}, ...options } = {}) => {
  const { report } = sampleCheck(findings, options);
  return { ...report, plan: { ...report.plan, ...plan }, package: { ...report.package, digest } };
};
const passing = finding(PATHS, { lean: "pass", excerpts: [] });

Deno.test("a later check counts the problems that the authors fixed, and the new ones", () => {
  const since = (...findings) => sinceLine(compareChecks(checked("a", [paths([1, 2, 3])]), checked("b", findings)));
  assert.equal(since(paths([3, 4])), "Since your last check: 2 problems fixed, 1 new (portable-paths).");
  assert.equal(since(passing), "Since your last check: 3 problems fixed.");
  const renamed = paths([1, 2, 3]);
  for (const each of renamed.problems) each.id = each.id.replace(".0", ".f");
  // The second is as the release stored its failures.
  for (const same of [renamed, finding(PATHS)]) assert.match(since(same), /nothing fixed, nothing new/);
});

Deno.test("nothing is fixed by a waiver, an unread file, a jury, or a reviewer's objection that was left behind", () => {
  const failing = checked("a", [paths([1])]);
  const open = finding(PATHS, { settled: false });
  const votes = (vote) => ({ polls: [{ criterion: PATHS, seats: 1, ballots: [ballot(vote)] }] });
  const objected = checked("a", [passing]);
  Object.assign(objected.verdicts[0], { outcome: "fail", decided_by: "reviewer" });
  const cases = {
    "the same files": [failing, checked("a", [passing])],
    "a waived problem": [failing, checked("b", [paths([1])], { waivers: [waiverOf(1)] })],
    "a waived folder": [failing, checked("b", [passing], { plan: { waived_paths: [{ path: "src", reason: "x" }] } })],
    "an unread file": [failing, checked("b", [passing], { report: { unread: [{ path: "src/fit.py" }] } })],
    "an archive that hides it": [failing, checked("b", [passing], { report: { unread: [{ path: "code.7z" }] } })],
    "files that were not listed": [failing, checked("b", [passing], { report: { unread: [{ path: "." }] } })],
    "a jury that now sits": [checked("a", [open]), checked("b", [open], votes("pass"))],
    "a jury that wavers": [checked("a", [open], votes("fail")), checked("b", [open], votes("pass"))],
    "an objection": [objected, checked("b", [passing])],
  };
  for (const [why, [earlier, later]] of Object.entries(cases)) {
    const { fixed, problems } = compareChecks(earlier, later);
    assert.deepEqual([fixed, problems], [[], undefined], why);
  }
  const rewritten = { ...open, excerpts: [{ path: "README.md", start_line: 3, quote: "better", sha256: HASH }] };
  assert.equal(compareChecks(cases["a jury that wavers"][0], checked("b", [rewritten], votes("pass"))).fixed.length, 1);
});

const linesInOrder = (...problems) =>
  sampleCheck([finding("steps-run", { blocks: problems.some(({ blocks }) => blocks), problems })]).report.problems.map((
    { line },
  ) => line);

Deno.test("one cause takes one place at the top, and its other places follow the other causes", () => {
  const of = (kind, line, fields) => problem("steps-run", line, { kind, ...fields });
  const old = [1, 2, 3].map((line) => of("python-2", line, { blocks: true, path: `part${line}.py` }));
  const roots = ["/home/ada/a", "/home/ada/b", "/home/bo/a"].map((subject, at) =>
    of("machine-path", 4 + at, { subject })
  );
  const names = ["a.py", "b.py"].map((path, at) => of("undefined-name", 7 + at, { subject: "uses os", path }));
  assert.deepEqual(linesInOrder(...old, ...roots, ...names), [1, 4, 6, 7, 8, 2, 3, 5]);
});

Deno.test("doubts about deep code that no step reaches come last, wherever the package lies", () => {
  for (const root of ["", "upload.zip!/a/b/c/d/"]) {
    const deep = { path: `${root}solvers/amp/compared/spams/compile.m`, certain: false };
    const problems = [deep, { ...deep, certain: true }, { ...deep, path: `${root}plot.m` }];
    assert.deepEqual(linesInOrder(...problems.map((fields, at) => problem("steps-run", at + 1, fields))), [2, 3, 1]);
  }
});

Deno.test("what a step meets leads its kind, however many others were found before it", () => {
  const problems = [1, 2, 3, 4, 5].map((line) => problem("steps-run", line, { step: line === 5 ? 1 : null }));
  assert.deepEqual(linesInOrder(...problems), [5, 1, 2, 3, 4]);
});

Deno.test("what a step may meet does not wait behind all of its kind that no step reaches", () => {
  const problems = [1, 2, 3, 4, 5].map((line) =>
    problem("steps-run", line, line === 5 ? { step: 1, certain: false } : { step: null })
  );
  assert.deepEqual(linesInOrder(...problems), [1, 2, 5, 3, 4]);
});

Deno.test("an absent module is the subject of its problem", async () => {
  const pkg = await memoryPackage({ "README.md": "Run `python fit.py`.\n", "fit.py": "import utils\n" });
  const { findings } = await assess(pkg, { only: ["no-broken-references"] });
  assert.deepEqual(findings[0].problems.map(({ subject }) => subject), ["utils"]);
});

Deno.test("a blocker that repeats another still leads its own step's problems", () => {
  const [first, again] = [1, 2].map((line) => problem("steps-run", line, { kind: "python-2", blocks: true }));
  const other = problem("steps-run", 3);
  const { problems } = sampleCheck([finding("steps-run", { blocks: true, problems: [first, again, other] })]).report;
  const [standing] = standingProblems([{ problems: [other.id, again.id] }], problems);
  assert.deepEqual([problems, standing].map((list) => list.map(({ line }) => line)), [[1, 3, 2], [2, 3]]);
});

Deno.test("a file that is missing from the authors' own folder takes no place beside that path", () => {
  const kinds = [["missing-input", 1], ["machine-path", 1], ["missing-script", 2]];
  const problems = kinds.map(([kind, line], at) => problem("steps-run", at, { kind, line }));
  assert.deepEqual(linesInOrder(...problems), [1, 2, 1]);
});
