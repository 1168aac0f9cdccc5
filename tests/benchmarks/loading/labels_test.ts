import assert from "node:assert/strict";
import * as fc from "fast-check";
import { loadCorpus } from "../../../benchmarks/loading/corpus.ts";
import { readLabels } from "../../../benchmarks/loading/labels.ts";
import { readManifest } from "../../../benchmarks/loading/manifest.ts";
import { readPaperLabels } from "../../../benchmarks/papers/labels.ts";
import { loadPaperSet } from "../../../benchmarks/papers/sets.ts";
import { InputError } from "../../../core/system/errors.ts";
import { soupOf, testProperty } from "../../support/property.ts";
import { scratch } from "../../support/scratch.ts";

const COMMIT = "a".repeat(40);
const papersIn = (path) => loadPaperSet({ corpus: [path] });

function read(reader, text) {
  using folder = scratch({ table: text });
  return reader(folder.path("table"));
}

const firstOf = (byName) => [...[...byName.values()][0].values()][0];

Deno.test("cells are read as people type them", () => {
  const label = read(readLabels, "path,criterion,label,confidence,evidence\na,licence,N/A,Unsure,docs\\terms.md,,\n");
  assert.partialDeepStrictEqual(firstOf(label.byPackage), { sure: false, evidence: ["docs/terms.md"] });
  const paged = read(readPaperLabels, "path\tcriterion\tlabel\tpages\na\tdata-splits\tpass\tpp. 2-4, 7 – 8; 11\n");
  assert.deepEqual(firstOf(paged.byPaper).evidence, [2, 3, 4, 7, 8, 11].map((page) => `page ${page}`));
  const links = ["https://example.org/a,b", "https://example.org/c", "https://example.org/d"];
  const { papers } = read(papersIn, `path\tartifact_links\na.pdf\t${links[0]}, ${links[1]};${links[2]}\n`);
  assert.deepEqual(papers[0].links, links);
  const checklist = read(readLabels, "```\nrepo,dependencies\nlab/net,1E+00\n```\n").byPackage;
  assert.deepEqual([[...checklist.keys()], firstOf(checklist).label], [["lab/net"], "pass"]);
  const { entries } = read(readManifest, `repo,commit\nhttps://example.org/lab/net.git/,${COMMIT}\n`);
  assert.equal(entries[0].origin.slug, "lab+net");
});

Deno.test("what would be misread is refused, with its line and a next step", () => {
  const wide = Array.from({ length: 1000 }, (_, at) => `c${at}`).join();
  const cases = [
    [readLabels, "path;criterion;label;evidence;reason\na;licence;pass;A;B;MIT.\n", /line 2 has more cells.*holds ";"/],
    [readLabels, "path,criterion,label,confidence\na,licence,pass,low\n", /line 2: the confidence is "low"\. Write/],
    [readLabels, "path,results\na,yes\n", /line 2: results is "yes"\. Write 1 or 0/],
    [readLabels, "path,criterion\n", /needs the columns criterion and label.*Add them/],
    [readLabels, "path,label,Label\n", /two columns named label/],
    [readLabels, `path,${wide}\n`, /over 1000 columns\. Delete/],
    [readLabels, "path,criterion,label\n,licence,pass\n", /line 2 names no package/],
    [readManifest, "package,path\na,\n", /line 2 has neither a path nor a repo/],
    [readPaperLabels, "path,label\n", /needs the columns criterion and label\. Add/],
    [readPaperLabels, "path,criterion,label,pages\na,data-splits,pass,9-3\n", /line 2: 9-3 is no range/],
    [papersIn, "path\n", /lists no paper/],
    [papersIn, "package,path\na,\n", /line 2 has no path/],
    [papersIn, "path\na.pdf\na.pdf\n", /line 3: a\.pdf is listed twice/],
  ];
  for (const [reader, text, message] of cases) assert.throws(() => read(reader, text), { name: "InputError", message });
});

Deno.test("the bundled papers load, and can be narrowed by name unless they are set aside", () => {
  const [tuning, held] = [loadPaperSet({}), loadPaperSet({ corpus: ["held"] })];
  assert.deepEqual([tuning.papers.length, tuning.totalsOnly, tuning.isBundled], [52, false, true]);
  assert.deepEqual([held.papers.length, held.totalsOnly], [32, true]);
  const [{ name }] = tuning.papers;
  assert.partialDeepStrictEqual(loadPaperSet({ paper: [name.toUpperCase()] }), {
    papers: [{ name }],
    isBundled: false,
  });
  assert.throws(() => loadPaperSet({ paper: ["no such paper"] }), /No paper's name contains/);
});

Deno.test("a corpus can be narrowed by name, and must be of one piece", () => {
  assert.equal(loadCorpus({ package: ["MOSS"] }).name, "examples (MOSS)");
  assert.throws(() => loadCorpus({ package: ["heather"] }), /No package's name contains heather/);
  assert.throws(() => loadCorpus({ split: "aside" }), /No package is in the aside split/);
  assert.throws(() => loadCorpus({ sources: ["a", "a"] }), /a is listed twice/);
  using folder = scratch({ "packages.csv": "path\na\n", "labels.csv": "path,results\na,1\n" });
  assert.throws(
    () => loadCorpus({ corpus: ["examples", folder.path("packages.csv")] }),
    /A checklist cannot be scored/,
  );
});

const HEADERS = ["path,criterion,label,pages", "repo;commit;results;split", "package\tpath\tconfidence", '"path', ""];
const PIECES = [",", ";", "\t", '"', "\n", "\r", " ", "\0", "-", "1", "../", "path", "lab/net", "__proto__", COMMIT];
const WORDS = ["licence", "data-splits", "pass", "aside", "\na,licence,pass", "\na,data-splits,fail,"];

testProperty("any table is read, or refused by its name", [
  fc.constantFrom(...HEADERS),
  soupOf(...PIECES, ...WORDS),
], (header, rest) => {
  using folder = scratch({ table: header + rest });
  for (const reader of [readLabels, readManifest, readPaperLabels, papersIn]) {
    try {
      assert(reader(folder.path("table")));
    } catch (error) {
      assert(error instanceof InputError && error.message.includes(folder.path("table")), error);
    }
  }
}, 400);
