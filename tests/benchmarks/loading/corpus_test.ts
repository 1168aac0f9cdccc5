import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { CORPORA, loadCorpus } from "../../../benchmarks/loading/corpus.ts";
import { readLabels } from "../../../benchmarks/loading/labels.ts";
import { readTableFile } from "../../../benchmarks/loading/table-file.ts";
import { scratch } from "../../support/scratch.ts";

const COMMIT = "a".repeat(40);
const LABELS =
  "package\tcriterion\tlabel\tevidence\treason\nmine\tlicence\tpass\tLICENSE; docs/é.md\tIt says MIT, plainly.\n";

Deno.test("every labelled corpus loads, with a label for each package and artifact criterion", () => {
  assert(CORPORA.names().includes("dev"));
  for (const name of CORPORA.names().filter((name) => !/^(?:reported|certified)/.test(name))) {
    const { packages, modelLabelled } = loadCorpus({ corpus: [name], split: "all" });
    assert.deepEqual(new Set(packages.map(({ labels }) => labels.size)), new Set([name === "packs" ? 8 : 31]), name);
    assert(modelLabelled);
  }
});

Deno.test("no bundled label gives the place of a real secret or personal detail", () => {
  const labels = CORPORA.names().flatMap((name) => loadCorpus({ corpus: [name], split: "all" }).packages).flatMap((
    pkg,
  ) => [...pkg.labels.values()]);
  const found = labels.filter(({ criterion, label }) =>
    /^no-(?:secrets|personal-data)$/.test(criterion) && label === "fail"
  );
  assert(found.length > 0);
  assert.equal(found.filter(({ evidence }) => evidence.length > 0).length, 0);
});

Deno.test("the set-aside third is left out by default, and gives totals only", () => {
  const of = (options) => loadCorpus({ corpus: ["dev"], ...options });
  assert.deepEqual([of({}).packages.length, of({}).totalsOnly], [24, false]);
  assert.deepEqual([of({ split: "aside" }).packages.length, of({ split: "aside" }).totalsOnly], [12, true]);
  assert.deepEqual([of({ split: "all" }).packages.length, of({ split: "all" }).totalsOnly], [36, true]);
  assert.throws(() => of({ split: "aside", package: ["/"] }), /only scored all together/);
});

Deno.test("a user's manifest finds its labels, and its paths start from its own folder", async () => {
  using folder = scratch({ "study/my-packages.csv": "Package,Path\nmine,../pkg\n", "study/my-labels.csv": LABELS });
  const corpus = loadCorpus({ corpus: ["study/my-packages.csv"], from: folder.root });
  assert.equal(await corpus.packages[0].locate(), folder.path("pkg"));
  assert.equal(corpus.packages[0].labels.get("licence").label, "pass");
  assert.deepEqual([corpus.modelLabelled, corpus.hasTargets], [false, false]);
  assert.deepEqual(Object.keys(corpus.inputs.digests), ["my-packages.csv", "my-labels.csv"]);
});

Deno.test("a checklist is its own manifest", () => {
  using folder = scratch({
    "c.tsv": `repo\tcommit\tdependencies\tpretrained_model\tresults\nlab/net\t${COMMIT}\t1\t0\t\n`,
  });
  const { packages: [pkg], labelForm } = loadCorpus({ labels: folder.path("c.tsv") });
  assert.equal(labelForm, "checklist");
  assert.deepEqual(pkg.origin, { url: "https://github.com/lab/net", slug: "lab+net", commit: COMMIT });
  assert.deepEqual([...pkg.labels].map(([id, { label }]) => `${id} ${label}`), [
    "dependency-list pass",
    "trained-models fail",
  ]);
});

Deno.test("labels read alike however a spreadsheet saved them", () => {
  const quoted =
    '"Package";"Criterion";"Label";"Evidence";"Reason"\r\nmine;Licence;PASS;"LICENSE; docs/é.md";It says MIT, plainly.\r\n;;;;\r\n';
  using folder = scratch({
    plain: LABELS,
    quoted: `\uFEFF${quoted}`,
    titled: `My labels\n\n${LABELS}\n\n`,
    utf16: Buffer.from(`\uFEFF${LABELS}`, "utf16le"),
    windows: Buffer.from(quoted, "latin1"),
  });
  for (const name of ["plain", "quoted", "titled", "utf16", "windows"]) {
    assert.deepEqual([...readLabels(folder.path(name)).byPackage.get("mine").values()], [
      {
        criterion: "licence",
        label: "pass",
        sure: true,
        evidence: ["LICENSE", "docs/é.md"],
        reason: "It says MIT, plainly.",
      },
    ], name);
  }
});

Deno.test("a reason that opens with a quotation swallows no row", () => {
  using folder = scratch({ t: 'repo\treason\na\t"MIT" is named.\nb\t"Soon\nc\tLast.\n' });
  const { rows } = readTableFile(folder.path("t"), ["repo"]);
  assert.deepEqual(rows.map(({ cells }) => cells.reason), ['"MIT" is named.', '"Soon', "Last."]);
});

Deno.test("any quoted table reads back", async () => {
  using folder = scratch();
  const cell = fc.string({ unit: fc.constantFrom(...'ab é,;"\n') });
  await fc.assert(
    fc.property(fc.array(cell, { minLength: 1 }), fc.constantFrom("\t", ",", ";"), (cells, mark) => {
      const lines = cells.map((text, index) => `p${index}${mark}"${text.replaceAll('"', '""')}"\n`);
      folder.write("t", `repo${mark}reason\n${lines.join("")}`);
      const read = readTableFile(folder.path("t"), ["repo"]).rows.map((row) => row.cells.reason);
      assert.deepEqual(read, cells.map((text) => text.trim()));
    }),
    { seed: 4, numRuns: 300 },
  );
});

Deno.test("bad manifests and labels are refused with their line", () => {
  const manifest = "package\tpath\nmine\tpkg\n";
  const labelled = (row) => [manifest, `package\tcriterion\tlabel\n${row}\n`];
  const cases = [
    [["repo\tcommit\nlab/net\tmain\n"], /line 2: the commit is "main"/],
    [[`repo\tcommit\n--upload-pack=x\t${COMMIT}\n`], /line 2: .* is no repository/],
    [[`${manifest}mine\tother\n`], /line 3: mine is listed twice/],
    [["path\tsplit\npkg\ttest\n"], /line 2: the split is "test"/],
    [["name\nmine\n"], /no header with a package/],
    [["path\n"], /lists no package/],
    [labelled("mine\tlicense\tpass"), /line 2: .* Did you mean licence/],
    [labelled("mine\tlicence\tmaybe"), /line 2: the label is "maybe"/],
    [labelled("mine\tdata-splits\tpass"), /line 2: data-splits is judged on a paper/],
    [labelled("mine\tlicence\tpass\nmine\tlicence\tfail"), /line 3: mine already has a label/],
    [labelled("mien\tlicence\tpass"), /labels mien, which no manifest lists/],
  ];
  for (const [[packages, labels], message] of cases) {
    using folder = scratch({ "packages.tsv": packages, ...labels && { "labels.tsv": labels } });
    assert.throws(() => loadCorpus({ corpus: [folder.path("packages.tsv")] }), { name: "InputError", message });
  }
});
