import assert from "node:assert/strict";
import { byLabel, labelsInName, labelsInProse } from "../../../../criteria/facts/results/labels.ts";

Deno.test("a result's number is spelt in one way, however the docs write it", () => {
  for (
    const [text, labels] of [
      ["See Fig. 2a.", "Figure 2"],
      ["Figures 2 and 4-6", "Figure 2, Figure 4, Figure 5, Figure 6"],
      ["Tables IA.2, IA.3; TABLE IV", "Table IA2, Table IA3, Table 4"],
      ["Supplementary Figure 3 and Figure S4", "Figure S3, Figure S4"],
      ["Appendix Table 1, RQ2 and Claim 1", "Table A1, RQ2, Claim 1"],
      ["Figure 3.1", "Figure 3.1"],
      ["Table 2, 10 runs each", "Table 2"],
      ["The table in the paper, a figure of 2019, and Figure 10%", ""],
    ]
  ) assert.equal(labelsInProse(text).join(", "), labels, text);
});

Deno.test("and however a file's name does", () => {
  for (
    const [name, labels] of [
      ["plotFig02.py", "Figure 2"],
      ["tables/table_a1.tex", "Table A1"],
      ["FigureS3.R sfig4.pdf supp_table_2.csv", "Figure S3, Figure S4, Table S2"],
      ["python plot.py --figure=7", "Figure 7"],
      ["config2.yml stable1.py table2019.csv", ""],
    ]
  ) assert.equal(labelsInName(name).join(", "), labels, name);
});

Deno.test("results come in the paper's order", () => {
  const order = ["Table 2", "Table 10", "Table A1", "Figure 1", "Figure S1", "RQ1"];
  assert.deepEqual(order.toReversed().sort(byLabel), order);
});
