import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { compareBytes } from "../../../../agents/reproduce/compare/file.ts";
import { pdfOf } from "../../../support/pdf.ts";
import { soupOf, testProperty } from "../../../support/property.ts";

const bytes = (content) => typeof content === "string" ? new TextEncoder().encode(content) : content;
const compared = (name, ...contents) => compareBytes(name, ...contents.map(bytes));
const fixture = (name) => Deno.readFileSync(new URL(`../../../fixtures/outputs/${name}`, import.meta.url));
const notebook = (...outputs) =>
  JSON.stringify({
    cells: [{ cell_type: "markdown" }, { cell_type: "code", execution_count: outputs.length, outputs }],
  });
const printed = (text, name = "stdout") => ({ output_type: "stream", name, text });
const latex = (...rows) =>
  `\\begin{tabular}{l*{2}{r}}\n\\toprule\nModel & AUC & F1 \\\\\n\\midrule\n${
    rows.join(" \\\\\n")
  } \\\\\n\\end{tabular}\n`;

const CASES = {
  equivalent: [
    ["t.csv", 'sep=,\nm,n\nfore\u0302t,"1,200"\n', "m,n\nfor\u00eat,1200\n"],
    ["t.csv", "m,auc\na,0.8\nb,0.7\n", '\uFEFFm,auc\r\nb,0.70\r\n"a",8e-1\r\n'],
    ["t.csv", "m,auc\na,0.8\n", "auc,m\n0.8,a\n"],
    ["t.csv", ",m,auc\n0,a,0.8\n1,b,0.7\n", ",m,auc\n0,b,0.7\n1,a,0.8\n"],
    ["t.csv", "m,auc\na,0.3\n", "m,auc\na,0.30000000000000004\n"],
    ["t.csv", "m;auc\na;0,8\nb;0,7\n", "m,auc\na,0.8\nb,0.7\n"],
    [
      "t.csv",
      "m,fit_time,elapsed (s),at\na,1.2,3,2020-01-02 10:00:00\n",
      "m,fit_time,elapsed (s),at\na,9.9,4,2026-03-04 11:12:13\n",
    ],
    ["t.csv", "measure,value\nauc,0.8\nruntime_s,12\n", "measure,value\nauc,0.8\nruntime_s,14\n"],
    [
      "l.txt",
      "Mon Jan  6 10:00:00 2020\nSaved /home/ann/p/out.csv\nDone in 3.2 s\n",
      "Thu Dec 31 18:00:01 2026\nSaved /work/package/out.csv\nDone in 41 s\n",
    ],
    [
      "l.txt",
      "Read C:\\Users\\ann\\a.csv with R 4.1.2\nElapsed: 3.2\n",
      "Read /work/package/a.csv with R 4.4.10\nElapsed: 7\n",
    ],
    ["l.txt", "a   1.5\nbb  2.5\n", "bb 2.5\na 1.5\n"],
    [
      "r.json",
      '{"auc": 0.8, "run": {"elapsed": 3}, "rows": [{"a": 1}, {"a": NaN}]}',
      '{"rows":[{"a":NaN},{"a":1}],"auc":0.80,"run":{"elapsed":4}}',
    ],
    [
      "t.tex",
      `% Date: Mon, Jan 06, 2020\n${latex("a & 0.8 & 1", "b & 0.7 & 2")}`,
      latex("b & 0.7 & 2", "a & \\textbf{0.8} & 1"),
    ],
    ["t.md", "| m | auc |\n|--|--|\n| a | 0.8 |\n", "| m   | auc |\n|:----|----:|\n| a   | 0.8 |\n"],
    [
      "knitted.html",
      "<pre><code>## Warning: Removed 2 rows\n## (stat_bin)</code></pre><pre><code>## [1] 0.8</code></pre>",
      "<pre><code>## `summarise()` has regrouped the output.</code></pre><pre><code>## [1] 0.8</code></pre>",
    ],
    [
      "t.html",
      "<style>#a{}</style><table><tr><th>m<th>auc<tr><td>a<td>0.8</table>",
      "<table id=b><tr><th>m</th><th>auc</th></tr><tr><td>a</td><td>0.8</td></tr></table>",
    ],
    [
      "n.ipynb",
      notebook(printed("0.5\n<A at 0x7f0012345678>\n")),
      notebook(
        printed("FutureWarning: 2\n", "stderr"),
        printed("np.float64(0.5)\n"),
        printed("<A at 0x7f00aaaaaaaa>\n"),
      ),
    ],
    ["t.csv.gz", gzipSync("m,auc\na,1\nb,2\n"), gzipSync("m,auc\nb,2\na,1\n")],
  ],
  differs: [
    ["t.csv", "m,auc\na,0.827100000001\n", "m,auc\na,0.827100000002\n"],
    ["t.csv", "m,p\na,1.2345678901234567e-20\n", "m,p\na,2.2345678901234567e-20\n"],
    ["t.csv", "m,id\na,12345678901234567891\n", "m,id\na,12345678901234567892\n"],
    ["t.csv", "m,auc\na,0.8\nb,0.7\n", "m,auc\na,0.7\nb,0.8\n"],
    ["t.csv", "m,b\na,0.8\n", "m,b\na,-0.8\n"],
    ["t.csv", "m,auc\na,0.8\na,0.8\n", "m,auc\na,0.8\n"],
    ["t.csv", "m,auc\na,0.8\n", "m,auc,f1\na,0.8,1\n"],
    ["t.csv", "m,auc\na,0.8\n", "m,auc\n"],
    ["t.csv", "m,auc\na,0.8\n", ""],
    ["t.csv", "m,reaction_time,time\na,1.2,3\n", "m,reaction_time,time\na,1.2,4\n"],
    ["t.csv", "m,n\na,20200102\n", "m,n\na,20200103\n"],
    [
      "t.csv",
      "wave,peak\na,2020-03-01\nb,2020-10-02\nc,2021-02-03\n",
      "wave,peak\na,2020-03-08\nb,2020-10-02\nc,2021-02-03\n",
    ],
    ["l.txt", "Median survival time: 12 min\n", "Median survival time: 13 min\n"],
    ["l.txt", "2020-01-02 10:00:00 took 3 s, accuracy 0.81\n", "2026-01-02 11:00:00 took 4 s, accuracy 0.82\n"],
    ["l.txt", "accuracy: 0.8\n", "accuracy: nan\n"],
    ["l.txt", "Best model: forest\n", "Best model: svm\n"],
    ["r.json", '{"scores": [5, 7]}', '{"scores": [7, 5]}'],
    ["r.jsonl", '{"a": 1}\n{"a": 2}\n', '{"a": 1}\n{"a": 3}\n'],
    ["m.tex", "\\newcommand{\\auc}{0.83}\n", "\\newcommand{\\auc}{0.84}\n"],
    ["t.tex", latex("a & $0.8^{**}$ & 1"), latex("a & $0.8^{*}$ & 1")],
    ["n.ipynb", notebook(printed("auc 0.5\n")), notebook(printed("auc 0.6\n"))],
  ],
  "needs-a-look": [
    ["l.txt", "Forest\nauc 0.8\nBoosting\nauc 0.7\n", "Forest\nauc 0.7\nBoosting\nauc 0.8\n"],
    ["p.csv", "y\n1.5\n2.5\n", "y\n2.5\n1.5\n"],
    ["l.txt", "auc 0.8\n", "Loading\nauc 0.8\n"],
    ["m.pkl", new Uint8Array([128, 4, 0, 0, 1]), new Uint8Array([128, 4, 0, 0, 2])],
    ["f.png", fixture("a.png"), fixture("a.png").slice(0, 200)],
    [
      "c.html",
      '<p>Chart</p><script>Plotly.newPlot("a", [1])</script>',
      '<p>Chart</p><script>Plotly.newPlot("a", [2])</script>',
    ],
  ],
  new: [["n.ipynb", notebook(), notebook(printed("1\n"))], [
    "t.csv",
    "version https://git-lfs.github.com/spec/v1\n",
    "a,1\n",
  ]],
};

for (const [status, cases] of Object.entries(CASES)) {
  Deno.test(`outputs that are ${status}`, async () => {
    for (const [name, shipped, regenerated] of cases) {
      const result = await compared(name, shipped, regenerated);
      assert.equal(result.status, status, `${name}: ${regenerated}\n${result.message}`);
    }
  });
}

Deno.test("a changed cell is named by its row and column in each kind of table", async () => {
  const html = (auc) => `<table><tr><th>model<th>auc<tr><th>boosting<td>${auc}</table>`;
  const pairs = [
    ...["parquet", "feather", "xlsx", "dta", "rds"].map((
      ending,
    ) => [`t.${ending}`, fixture(`a.${ending}`), fixture(`b.${ending}`)]),
    ["t.tex", latex("boosting & 0.79 & 1"), latex("boosting & 0.78 & 1")],
    ["t.html", html(0.79), html(0.78)],
    ["n.ipynb", notebook({ data: { "text/html": html(0.79) } }), notebook({ data: { "text/html": html(0.78) } })],
  ];
  for (const pair of pairs) {
    const { status, differences: [{ where, shipped, regenerated }, more] } = await compared(...pair);
    assert.deepEqual([status, shipped, regenerated, more], ["differs", "0.79", "0.78", undefined], pair[0]);
    assert.match(where, /row boosting, column auc$/i);
  }
  assert.equal(
    (await compared("t.npy", fixture("a.npy"), fixture("b.npy"))).differences[0].where,
    "array (2, 2), row 1, column [1]",
  );
});

Deno.test("noise is measured for each number, and excuses no other", async () => {
  const statusOf = async (name, ...runs) => (await compared(name, ...runs)).status;
  const table = (mean, n) => `m,mean,n\na,${mean},${n}\n`;
  assert.equal(await statusOf("t.csv", table(0.52, 10), table(0.51, 10)), "differs");
  assert.equal(await statusOf("t.csv", table(0.52, 10), table(0.51, 10), table(0.51, 10)), "differs");
  assert.equal(await statusOf("t.csv", table(0.52, 10), table(0.51, 10), table(0.49, 10)), "within-noise");
  assert.equal(await statusOf("t.csv", table(0.52, 11), table(0.51, 10), table(0.49, 10)), "differs");
  assert.equal(await statusOf("t.csv", table(0.9, 10), table(0.501, 10), table(0.502, 10)), "differs");
  assert.equal(await statusOf("l.txt", "p 0.03 low 1.2\n", "p 0.04 low 1.3\n", "p 0.04 low 1.1\n"), "differs");
  const measures = (stable, shift) =>
    `m,v\nfixed,${stable}\n${[1, 2, 3, 4, 5].map((k) => `noisy${k},${k + shift}`).join("\n")}`;
  assert.equal(
    await statusOf("t.csv", measures(3.1416, 0.25), measures(3.1415, 0.5), measures(3.1415, 0.125)),
    "differs",
  );
});

Deno.test("a figure is judged by its pixels or drawing, then by its text, and else shown", async () => {
  for (
    const [ending, status] of Object.entries({
      svg: "differs",
      pdf: "differs",
      png: "needs-a-look",
      jpg: "needs-a-look",
    })
  ) {
    const [name, a] = [`f.${ending}`, fixture(`a.${ending}`)];
    assert.equal((await compared(name, a, fixture(`again.${ending}`))).status, "equivalent", name);
    const changed = await compared(name, a, fixture(`b.${ending}`));
    assert.equal(changed.status, status, name);
    const [{ shipped, regenerated }] = changed.pictures;
    assert.ok(shipped.startsWith("data:image/") && regenerated.startsWith("data:image/") && shipped !== regenerated);
    if (status === "differs") {
      assert.deepEqual(changed.differences.map((one) => [one.shipped, one.regenerated]), [["40", "39"]]);
    }
  }
  const plotted = (name) => notebook({ data: { "image/png": fixture(name).toBase64(), "text/plain": "<Figure>" } });
  assert.equal((await compared("n.ipynb", plotted("a.png"), plotted("again.png"))).status, "equivalent");
  assert.equal((await compared("n.ipynb", plotted("a.png"), plotted("b.png"))).pictures[0].where, "cell 1, figure 1");
});

Deno.test("another ranking or another panel goes before a person, and a date in a figure does not", async () => {
  const svg = (...labels) => `<svg>${labels.map((label, at) => `<text y="${at}">${label}</text>`).join("")}</svg>`;
  const ranked = await compared("f.svg", svg("ridge", "lasso", "forest"), svg("ridge", "forest", "lasso"));
  assert.deepEqual([ranked.status, ranked.differences[0].regenerated], ["needs-a-look", "forest, lasso"]);
  assert.equal((await compared("f.svg", svg("Made 2020-01-02"), svg("Made 2026-03-04"))).status, "equivalent");
  const panels = (...names) => pdfOf({ pages: [names] });
  const more = await compared("f.pdf", await panels("(a)", "(b)", "(c)"), await panels("(a)", "(b)", "(c)", "(d)"));
  assert.deepEqual([more.status, more.differences[0].regenerated, more.pictures.length], ["needs-a-look", "(d)", 1]);
});

Deno.test("what is quoted is masked, and a figure that holds a secret is not shown", async () => {
  const token = ["ghp", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"].join("_");
  const people = (age) =>
    `first_name,last_name,age,gender\nOdile,Marchetti,${age},f\nTomas,Okafor,41,m\nInes,Lindqvist,52,f\n`;
  const results = [
    await compared("l.txt", `${"x ".repeat(110)}${token} 1\n`, `${"x ".repeat(110)}${token} 2\n`),
    await compared("t.csv", people(30), people(31)),
    await compared("f.svg", `<svg><text>${token}</text></svg>`, `<svg><text>${token}</text><g/></svg>`),
  ];
  assert.deepEqual(results.map(({ status }) => status), ["differs", "differs", "needs-a-look"]);
  assert.doesNotMatch(JSON.stringify(results), /a1B2c3|Odile|Marchetti|data:image/);
});

const rows = fc.array(fc.tuple(fc.constantFrom("a", "b b", "c"), fc.integer({ min: -999, max: 999 }), fc.nat(99_999)), {
  minLength: 2,
  maxLength: 12,
});
const WRITERS = {
  "t.csv": (rows) => `m,n,auc\n${rows.map(([m, n, v]) => `${m},${n},${v / 1000}`).join("\n")}\n`,
  "t.json": (rows) => JSON.stringify(rows.map(([m, n, v]) => ({ m, n, auc: v / 1000 }))),
  "t.tex": (rows) => latex(...rows.map(([m, n, v]) => `${m} & ${n} & ${v / 1000}`)),
  "t.txt": (rows) => rows.map(([m, n, v]) => `${m}: n ${n} auc ${v / 1000}`).join("\n"),
};

testProperty(
  "no order of a table's rows is a difference",
  [rows, fc.nat(), fc.constantFrom("t.csv", "t.json")],
  async (table, turn, name) => {
    const moved = [...table.slice(turn % table.length), ...table.slice(0, turn % table.length)].reverse();
    assert.match(
      (await compared(name, WRITERS[name](table), WRITERS[name](moved))).status,
      /^(?:identical|equivalent)$/,
    );
  },
  100,
);

testProperty("a changed last digit differs in any order, and when both runs agree", [
  rows,
  fc.nat(),
  fc.constantFrom(...Object.keys(WRITERS)),
], async (table, pick, name) => {
  const changed = WRITERS[name](table.map(([m, n, v], at) => [m, n, v + Number(at === pick % table.length)]).reverse());
  assert.equal((await compared(name, WRITERS[name](table), changed, changed)).status, "differs");
}, 150);

const soup = soupOf(
  "1",
  "0.5",
  "-",
  ",",
  ";",
  "\n",
  "\t",
  '"',
  "|",
  "&",
  "\\\\",
  "{",
  "}",
  "[",
  "]",
  "a",
  " ",
  "\\begin{tabular}",
  "<table>",
  "<tr>",
  "<td>",
  "<svg>",
);
testProperty("any two texts get a status and a reason", [
  soup,
  soup,
  soup,
  fc.constantFrom("csv", "tex", "html", "json", "ipynb", "txt", "svg"),
], async (a, b, c, ending) => {
  const { status, message } = await compared(`f.${ending}`, a, b, c);
  assert.ok(a === b ? status === "identical" : message.length > 0);
}, 300);

Deno.test("a column of times is the program's own only if it moves between two runs", async () => {
  const statusOf = async (...times) =>
    (await compared("t.csv", ...times.map((time) => `condition,time_ms\na,${time}\n`))).status;
  assert.deepEqual(
    await Promise.all([[412, 950], [412, 950, 950], [412, 950, 951], [4, 9, 9]].map((times) => statusOf(...times))),
    ["differs", "differs", "equivalent", "needs-a-look"],
  );
});
