import assert from "node:assert/strict";
import { ALL_CRITERIA } from "../../criteria/catalogue.ts";
import { GUIDELINES } from "../../criteria/guidelines.ts";
import { criteriaList, criteriaMarkdown, searchResults } from "../../reports/criteria.ts";
import { diffPage, replayPage, runList } from "../../reports/evidence.ts";
import { linksPage } from "../../reports/paper.ts";
import { addChanges } from "../../reports/plan.ts";
import { Page } from "../../reports/layout.ts";
import { renderCheck } from "../../reports/render.ts";
import { verificationPage } from "../../reports/verification.ts";
import { htmlReport } from "../../reports/web/report.tsx";
import { finding, HASH, sampleCheck } from "../support/sample-check.ts";

const screen = { width: 120, colour: false };
const times = (length, make) => Array.from({ length }, (_, at) => make(at));

Deno.test("every format names a pack, feedback, a waiver and what was skipped", () => {
  const run = sampleCheck([finding("licence"), finding("run-time")], {
    waivers: [{ criterion: "licence", reason: "lawyers are deciding", by: "package" }],
  });
  Object.assign(run.report.plan, {
    packs: [{ name: "qualitative", reason: "it codes interviews" }],
    feedback: ["skip ethics"],
    skipped: [{ criterion: "ethics-approval", reason: "No people took part" }],
  });
  const texts = ["text", "markdown"].map((format) => renderCheck(run, { format, screen, details: true }));
  for (const text of [...texts, htmlReport(run, { details: true })]) {
    for (
      const part of [
        /qualitative.*as it codes interviews/,
        /skip ethics/,
        /by the authors.*lawyers/,
        /No people took part/,
      ]
    ) {
      assert.match(text, part);
    }
  }
});

Deno.test("the first screen cuts a long list of warnings, and says by how much", () => {
  const excerpts = times(18, (at) => ({ path: `${at}.md`, sha256: HASH, note: "names an author" }));
  const warnings = times(12, (at) => ({ code: "unread", path: `${at}.bin`, message: "was not read" }));
  const run = sampleCheck([finding("anonymity", { excerpts })], { report: { warnings } });
  assert.match(renderCheck(run, { format: "text", screen }), /9 more warnings/);
  assert.match(renderCheck(run, { format: "markdown", screen, details: true }), /11\.bin[^]*`17\.md` names an author/);
});

Deno.test("an imported guideline's odd address spoils no report", () => {
  const run = sampleCheck([finding("licence")]);
  run.guidelines = Object.fromEntries(Object.entries(GUIDELINES).map(([key, it]) => [key, { ...it, url: "100% >" }]));
  const [{ help }] = JSON.parse(renderCheck(run, { format: "sarif", screen })).runs[0].tool.driver.rules;
  assert.doesNotMatch(help.markdown + renderCheck(run, { format: "markdown", screen, details: true }), /100%/);
});

Deno.test("a difference says when the rules or the criteria were not the same, and cuts its list of files", () => {
  const before = sampleCheck([finding("licence", { lean: "pass" })], { report: { criteria_version: "old" } }).report;
  const after = sampleCheck([finding("licence"), finding("citation")]).report;
  const broken = [{ criterion: "licence", before: "pass", after: "fail" }];
  const files = { modified: [], added: times(22, String), removed: [] };
  assert.match(
    String(diffPage(before, after, { fixed: [], broken, changed: [], files }, screen)),
    /1 broken, 1 still failing\. 22 files[^]*different versions[^]*the 1 criterion[^]*pass to fail[^]*and 2 more files/,
  );
});

Deno.test("stored runs: an empty list, a replay that differs, and an unchanged package", () => {
  assert.match(String(runList([], { total: 0, path: "s.db" }, screen)), /^No runs in s\.db/);
  const differences = [{ criterion: "a", stored: "pass", replayed: "pass", fields: ["reason"] }, {
    criterion: "b",
    stored: "fail",
  }];
  assert.match(
    String(replayPage({ run_id: "1", equal: false, ballots: 0, differences, verdicts: [] }, screen)),
    /2 differ:\n +a +the same outcome, but another reason\n +b +stored fail, replayed nothing/,
  );
  const unchanged = { path: "pkg", modified: [], added: [], removed: [] };
  const runs = [{ id: "1", ok: true }, { id: "2", ok: true }];
  assert.equal(
    String(verificationPage({ runs, damage: [], memory: [], package: unchanged }, screen)),
    "All 2 runs are intact.\npkg holds exactly the files that were checked.\n",
  );
});

Deno.test("criteria say what they are judged on, and link to who asks for them", () => {
  const criteria = ALL_CRITERIA.filter(({ id }) => id === "data-splits" || id === "codebook");
  assert.match(
    String(criteriaList(criteria, screen)),
    /2 criteria\. The 1 marked \(paper\) are judged when there is a paper\.\n$/,
  );
  const markdown = criteriaMarkdown(criteria, GUIDELINES);
  assert.match(markdown, /Judged on the package, in the qualitative pack/);
  for (const key of criteria.flatMap(({ sources }) => sources)) {
    assert(markdown.includes(`[${key}]: ${GUIDELINES[key].url}`));
  }
  assert.match(String(searchResults("zzz", [], screen)), /^No criterion matches "zzz"/);
});

Deno.test("a paper without a link of its own lists the others", () => {
  const paper = { name: "p.md", form: "markdown", pages: null };
  const link = (role) => ({ role, url: `https://example.org/${role}`, page: null, context: "See it." });
  assert.match(String(linksPage(paper, [link("other")], screen)), /No link seems[^]*CITED OR USED\n.*\/other\n/);
  assert.match(String(linksPage(paper, [link("artifact"), link("other")], screen)), /--all lists 1 more link,/);
});

Deno.test("feedback on a plan shows a new setting, and names the first of many criteria", () => {
  const changes = [
    { subject: "profile", before: "default", after: "acm-functional" },
    ...times(9, (at) => ({ subject: `c${at}`, before: "judged", after: "skipped", reason: "" })),
  ];
  assert.equal(
    String(addChanges(new Page(screen), { changes, not_understood: [] })),
    "CHANGED\n  The profile was default, and is acm-functional.\n  Now skipped: c0, c1, c2 and 6 more\n",
  );
});
