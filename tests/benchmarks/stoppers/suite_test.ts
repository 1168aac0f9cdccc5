import assert from "node:assert/strict";
import { loadCorpus } from "../../../benchmarks/loading/corpus.ts";
import { isReported, reportOf } from "../../../benchmarks/stoppers/reports.ts";
import { benchPlace, commitAll, figuresOf } from "../../support/bench.ts";

const HEADER = "repo,commit,fixed_commit,split,kind,file,line\n";

Deno.test("a reported defect counts if it is found, and is gone once fixed", async () => {
  using place = benchPlace();
  const rows = [["mended", "print(1)\n"], ["unmended", "print(depths)\n\n"]].map(([name, later]) => {
    place.write(`${name}/README.md`, "# Tides\n\n```sh\npython fit.py\n```\n");
    place.write(`${name}/fit.py`, "print(depths)\n");
    const commit = commitAll(place.path(name));
    place.write(`${name}/fit.py`, later);
    return `./${name},${commit},${commitAll(place.path(name))},tuning,undefined-name,fit.py,1\n`;
  });
  place.write("reports.csv", HEADER + rows.join(""));
  const { results: [result] } = await place.benchJson("stoppers", "--corpus", "reports.csv");
  assert.deepEqual(figuresOf(result), { met: 0.5, first_ten: 1, anywhere: 1, gone: 0.5, by_chance: 2 });
  assert.deepEqual(result.tables.find(({ key }) => key === "misses").rows.map((row) => row.package), ["./unmended"]);

  place.write("reports.csv", HEADER + rows[1].replace("tuning", "aside"));
  const aside = await place.benchJson("stoppers", "--corpus", "reports.csv", "--split", "aside");
  assert.doesNotMatch(JSON.stringify(aside), /unmended|depths/);
});

Deno.test("a problem is the reported defect only with the right kind, and the right place or name", () => {
  const report = { kind: "missing-own-module", file: "fit.py", line: 10 };
  const matches = (changes) =>
    isReported({ kind: "missing-module", path: "fit.py", line: 10, subject: "", ...changes }, report, "import tide_io");
  assert(matches({ line: 8 }));
  assert(matches({ path: "plot.py", subject: "tide_io" }));
  assert(!matches({ kind: "undeclared-dependency", subject: "tide_io" }));
  assert(!matches({ line: 7 }));
  assert(!matches({ line: null }));
  assert(!matches({ path: "plot.py", subject: "tide" }));
});

Deno.test("every bundled report can be scored, and a row that reports nothing is refused", () => {
  for (const pkg of loadCorpus({ corpus: ["reported"], split: "all" }).packages) assert(reportOf(pkg).what);
  assert.throws(() => reportOf(loadCorpus({ corpus: ["dev"] }).packages[0]), /line 2 reports no defect/);
});
