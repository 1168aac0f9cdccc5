import assert from "node:assert/strict";
import { benchPlace, commitAll, figuresOf } from "../../support/bench.ts";

const paper = (text: string) => `# Snails in the tide pools of a cold coast\n\n## Method\n\n${text}\n`;
const tsv = (...rows: string[][]) => rows.map((row) => row.join("\t")).join("\n");
const [CODE, DATA] = ["https://github.com/tide-lab/snails", "https://doi.org/10.5281/zenodo.1234567"];

/** One paper in a repository, which names only its second link, and one loose paper without a link. */
function placeWithPapers(split = "tuning") {
  const place = benchPlace({
    "lab/snails/doc/paper.md": paper(`Our code is available at ${CODE}.`),
    "loose.md": paper("We collected a dataset of shells."),
    "my-labels.tsv": tsv(
      ["package", "criterion", "label", "reason"],
      ["snails", "availability-statement", "pass", ""],
      ["snails", "complete-proofs", "skip", ""],
      ["snails", "researcher-reflexivity", "n/a", ""],
      ["loose", "availability-statement", "pass", "I think so."],
    ),
  });
  const manifest = tsv(
    ["package", "repo", "commit", "path", "artifact_links", "split"],
    ["snails", "./lab/snails", commitAll(place.path("lab/snails")), "doc/paper.md", `${DATA} ${CODE}.git`, split],
    ["loose", "", "", "loose.md", "", ""],
  );
  Deno.writeTextFileSync(place.path("my-papers.tsv"), manifest);
  return place;
}

Deno.test("bench papers scores links, core criteria and packs apart, and stores the run", async () => {
  using place = placeWithPapers();
  const run = await place.benchJson("papers", "--corpus", "my-papers.tsv", "--disagreements");
  const [links, core, packs] = run.results;
  assert.deepEqual(figuresOf(links), { first_is_main: 0.5, first_is_own: 1, with_link: 1, without_link: 1 });
  assert.deepEqual([figuresOf(core).accuracy, figuresOf(core).baseline], [0.5, 1]);
  const [miss, ...others] = core.tables.find(({ key }) => key === "disagreements").rows;
  assert.deepEqual([miss.package, miss.label_reason, others], ["loose", "I think so.", []]);
  assert.deepEqual([figuresOf(packs).accuracy, figuresOf(packs).qualitative_switch], [1, 1]);
  assert.deepEqual(await place.benchJson("show"), run);
});

Deno.test("papers that are set aside give totals only", async () => {
  using place = placeWithPapers("aside");
  const run = await place.benchJson("papers", "--corpus", "my-papers.tsv");
  assert.doesNotMatch(JSON.stringify(run), /snails|loose|availability-statement/);
  for (const flags of [["--disagreements"], ["--only", "data-splits"], ["--paper", "snails"]]) {
    const { code, stderr } = await place.bench("papers", "--corpus", "my-papers.tsv", ...flags);
    assert.notEqual(code, 0);
    assert.match(stderr, new RegExp(`Drop\\s+${flags[0]}`));
  }
});

Deno.test("bench papers names the row that it cannot use", async () => {
  using place = benchPlace({
    "a-papers.tsv": tsv(["path"], ["paper.md"]),
    "a-labels.tsv": tsv(["path", "criterion", "label"], ["paper.md", "licence", "pass"]),
    "b-papers.tsv": tsv(["repo", "commit", "path"], ["./lab", "0".repeat(40), "../paper.pdf"]),
  });
  const complaint = async (corpus: string) =>
    (await place.bench("papers", "--corpus", corpus)).stderr.replace(/\s+/g, " ");
  assert.match(await complaint("a-papers.tsv"), /line 2: "licence" is no criterion of a paper's text/);
  assert.match(await complaint("b-papers.tsv"), /line 2: \.\.\/paper\.pdf is not inside the repository/);
});
