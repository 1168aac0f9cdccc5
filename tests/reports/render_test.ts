import assert from "node:assert/strict";
import { stripVTControlCharacters } from "node:util";
import { parse } from "csv-parse/sync";
import * as fc from "fast-check";
import MarkdownIt from "markdown-it";
import type { CheckRun } from "../../core/model/report.ts";
import { Page, textWidth } from "../../reports/layout.ts";
import { renderCheck, type RenderOptions } from "../../reports/render.ts";
import { ballot, finding, HASH, sampleCheck } from "../support/sample-check.ts";

const render = (run: CheckRun, options: Partial<RenderOptions> = {}) =>
  renderCheck(run, { format: "text", screen: { width: 90, colour: false }, ...options });

const typical = sampleCheck([
  finding("portable-paths", {
    blocks: true,
    headline: "reads a path that exists only on your machine",
    excerpts: [{ path: "src/load.py", start_line: 9, end_line: 9, quote: 'read("/home/me/x.csv")', sha256: HASH }],
    edit: { before: '    read("/home/me/x.csv")', after: '    read("data/x.csv")' },
  }),
  finding("run-time", { settled: false, excerpts: [{ path: "README.md", sha256: HASH }] }),
  finding("container", { excerpts: [] }),
  finding("citation"),
  finding("persistent-identifier"),
  finding("results-mapping", { lean: "pass", settled: false }),
  finding("raw-data", { lean: "not-applicable", settled: false }),
  finding("source-code", { lean: "pass" }),
], {
  profile: "acm-functional",
  report: {
    badges: [],
    since_last: {
      run_id: "0",
      same_files: false,
      fixed: [{ criterion: "source-code", before: "fail", after: "pass" }],
      broken: [],
      changed: [],
    },
  },
});

Deno.test("the first screen is a to-do list, gravest first", () => {
  assert.equal(
    render(typical),
    `pkg: 24 files, Python, ships data. Rules only, 0.4 s. Files read, nothing run.
1 blocker, 1 more required fix, 2 suggestions.
2 of 4 required criteria pass, and 2 of 7 in all. Since your last check: 1 problem fixed.

BLOCKERS
 1  src/load.py:9  reads a path that exists only on your machine            portable-paths
    - read("/home/me/x.csv")
    + read("data/x.csv")
    Fix: Mend portable-paths.

REQUIRED by acm-functional
 2? README.md  headline of run-time                                               run-time
    Fix: Mend run-time.

SUGGESTED
 3  README.md:3  headline of citation                                             citation
 4  headline of container                                                        container
    Can wait until you deposit the package: persistent-identifier

TO CONFIRM
  ? README.md:3  headline of results-mapping                               results-mapping
  ? Also probably fine: raw-data

? marks the rules' best guess, as the facts do not settle it and no jury sat.

All evidence: reprojury evidence show abababababab
`,
  );
});

Deno.test("text fits any width, and colour changes nothing but colour", () => {
  for (const width of [60, 80, 100, 200]) {
    for (const details of [false, true]) {
      const plain = render(typical, { details, screen: { width, colour: false } });
      const coloured = render(typical, { details, screen: { width, colour: true } });
      assert.notEqual(coloured, plain);
      assert.equal(stripVTControlCharacters(coloured).replace(/ +$/gm, ""), plain);
      assert.deepEqual(plain.split("\n").filter((line) => line.length > width && !/https:|sha256:/.test(line)), []);
    }
  }
});

Deno.test("wrapping keeps every character, and counts wide ones twice", async () => {
  const text = fc.array(fc.constantFrom("word", " ", "/", "結果", "é", "e\u0301", "x".repeat(50), "🙂"), {
    maxLength: 40,
  });
  await fc.assert(
    fc.property(text, fc.integer({ min: 40, max: 100 }), (parts, width) => {
      const wrapped = String(new Page({ width, colour: false }).add(parts.join(""), { lead: "> ", tag: "TAG" }));
      assert.equal(wrapped.replace(/\s|>|TAG/g, ""), parts.join("").replaceAll(" ", "").normalize());
      for (const line of wrapped.split("\n")) assert(textWidth(line) <= width, line);
    }),
    { seed: 1, numRuns: 300 },
  );
  assert.equal(textWidth("結果e\u0301"), 5);
});

Deno.test("a long edit still shows what changes", () => {
  const start = `result = ${"deeply.nested.".repeat(10)}read(`;
  const text = render(
    sampleCheck([finding("portable-paths", { edit: { before: `${start}"/home/x")`, after: `${start}"x")` } })]),
  );
  assert.match(text, /- ….*read\("\/home\/x"\)\n +\+ ….*read\("x"\)\n/);
});

Deno.test("details give topics, evidence, votes and guideline links; one criterion adds its context", () => {
  const ballots = [ballot("fail", { reason: "No terms." }), ballot("pass", { seed: 2, counted: false })];
  const run = sampleCheck([finding("licence"), finding("run-time")], {
    polls: [{ criterion: "licence", seats: 1, ballots }],
  });
  for (const format of ["text", "markdown"] as const) {
    const text = render(run, { format, details: true });
    for (
      const part of [
        /Licensing \\?& Citation/,
        /README.md:3/,
        /a line/,
        /votes: 1 fail/,
        /advisory/,
        /No terms/,
        /https:/,
      ]
    ) {
      assert.match(text, part);
    }
  }
  const alone = render(run, { criterion: "licence" });
  assert.match(alone, /\| around it/);
  assert.doesNotMatch(alone, /run-time/);
});

const HOSTILE =
  "=cmd|' /C calc'!A0 \x1b[2J\x9b\u202e<script>x</script> [a](javascript:1) ![b](http://e.org) {0} ``` `\n# c|d";
const hostile = (() => {
  const excerpts = [{
    path: HOSTILE,
    start_line: 1,
    end_line: 1,
    quote: HOSTILE,
    note: HOSTILE,
    context: HOSTILE,
    sha256: HASH,
  }];
  const texts = { headline: HOSTILE, reason: HOSTILE, suggestion: HOSTILE, excerpts };
  const edit = { before: HOSTILE, after: HOSTILE };
  const ballots = [ballot("fail", { model: HOSTILE, reason: HOSTILE, searches: [HOSTILE] })];
  const run = sampleCheck([
    finding("licence", { ...texts, edit }),
    finding("run-time", { ...texts, lean: "undecided" }),
  ], {
    polls: [{ criterion: "licence", seats: 1, ballots }],
    report: { warnings: [{ code: "odd", message: HOSTILE, path: HOSTILE }] },
  });
  Object.assign(run.report.package, { name: HOSTILE, source: HOSTILE });
  return run;
})();

Deno.test("no format lets a package's control characters through", () => {
  for (const format of ["text", "json", "markdown", "sarif", "csv"] as const) {
    for (const view of [{}, { details: true }, { criterion: "licence" }]) {
      const output = render(hostile, { format, ...view });
      assert.match(output, /calc/);
      assert.doesNotMatch(output.replace(/\r?\n/g, ""), /[\p{Cc}\p{Bidi_Control}]/u, format);
    }
  }
});

Deno.test("a package's text makes no markup in Markdown, and no formula in CSV", () => {
  for (const details of [false, true]) {
    const html = new MarkdownIt({ html: true, linkify: true }).render(render(hostile, { format: "markdown", details }));
    assert.doesNotMatch(html, /<script|<img|href="(?!https:)|<h1>c/);
    assert.equal(html.match(/<td>/g)?.length, details ? undefined : 6);
  }
  const rows: Record<string, string>[] = parse(render(hostile, { format: "csv" }), { columns: true });
  assert.deepEqual(rows.map(({ criterion, outcome }) => `${criterion} ${outcome}`), [
    "licence fail",
    "run-time undecided",
  ]);
  assert.deepEqual(rows.flatMap(Object.values).filter((cell) => /^[=+\-@]/.test(cell)), []);
});

const sarifOf = (run: CheckRun, base = "") =>
  JSON.parse(render(run, { format: "sarif", sarifPlaces: { base } })).runs[0];

Deno.test("SARIF has a located result for each failure, at its severity's level", () => {
  const { results, tool } = sarifOf(typical);
  const seen = results.map(({ ruleId, ruleIndex, level, locations: [{ physicalLocation: place }] }) => {
    assert.equal(tool.driver.rules[ruleIndex].id, ruleId);
    return `${ruleId} ${level} ${place.artifactLocation.uri}:${place.region.startLine}`;
  });
  assert.deepEqual(seen.sort(), [
    "citation note README.md:3",
    "container note README.md:1",
    "persistent-identifier note README.md:3",
    "portable-paths error src/load.py:9",
    "run-time warning README.md:1",
  ]);
});

Deno.test("SARIF escapes addresses and messages, and pins a member to its archive", () => {
  const resultAt = (path: string, base?: string, form: "folder" | "file" = "folder") => {
    const run = sampleCheck([finding("licence", { excerpts: [{ path, start_line: 7, sha256: HASH }] })]);
    Object.assign(run.report.package, { form, name: "artifact.zip" });
    const [{ locations: [{ physicalLocation: place }], message }] = sarifOf(run, base).results;
    return [place.artifactLocation.uri, place.region.startLine, message.text.includes(`${path}:7`)];
  };
  assert.deepEqual(resultAt("a:b/é #1?%.R", "my paper"), ["my%20paper/a%3Ab/%C3%A9%20%231%3F%25.R", 7, true]);
  assert.deepEqual(resultAt("src/code.zip!/in.tar!/main.R"), ["src/code.zip", 1, true]);
  assert.deepEqual(resultAt("main.R", "dist", "file"), ["dist/artifact.zip", 1, true]);
  assert.match(sarifOf(hostile).results[0].message.text, /\\\[a\\\]\(javascript:1\).* \{\{0\}\} /);
});
