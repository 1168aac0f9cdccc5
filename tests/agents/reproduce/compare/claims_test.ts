import assert from "node:assert/strict";
import * as fc from "fast-check";
import { ClaimSearch } from "../../../../agents/reproduce/compare/claims/search.ts";
import { contentOf } from "../../../../agents/reproduce/compare/read.ts";
import { paperFrom } from "../../../../core/paper/open.ts";
import { pdfOf } from "../../../support/pdf.ts";
import { testProperty } from "../../../support/property.ts";

const bytes = (content) => typeof content === "string" ? new TextEncoder().encode(content) : content;

/** Each claim as `reported status found`. */
async function claimsOf(paper, outputs, name = "paper.md") {
  const search = new ClaimSearch();
  for (const [path, text] of Object.entries(outputs)) search.add(path, await contentOf(path, bytes(text)));
  const { claims } = search.claims(
    await paperFrom(name, bytes(name.endsWith(".md") ? `# Moss\n\n## Results\n\n${paper}\n` : paper)),
    false,
  );
  return claims.map(({ reported, status, found }) => [reported, status, found].join(" ").trim());
}

const SCORES = { "scores.csv": "model,auc,acc\nrandom_forest,0.8271,0.9132\nboosting,0.7904,0.8811\n" };

Deno.test("a number in a sentence matches by its label and its printed digits", async () => {
  const cases = [
    ["The random forest reaches an AUC of 0.83.", ["0.83 matches 0.8271"]],
    ["The random forest reaches an AUC of 0.82.", ["0.82 differs 0.8271"]],
    ["Boosting has an accuracy of 88.1%.", ["88.1% matches 0.8811"]],
    ["The random forest has an AUC of 0.79, while boosting has an AUC of 0.83.", [
      "0.79 differs 0.8271",
      "0.83 differs 0.7904",
    ]],
    ["The AUC of the random forest and of boosting is 0.827 and 0.790, respectively.", [
      "0.827 matches 0.8271",
      "0.790 matches 0.7904",
    ]],
    ["The moss covered 0.83 of the plot.", ["0.83 not-found"]],
    ["Earlier work gave the random forest an AUC of 0.75 [3].", ["0.75 not-found"]],
    ["The random forest improves the AUC by 0.04.", ["0.04 not-found"]],
    ["In 2019, Section 4.2 and Table 12 used a 95% confidence interval and p < 0.05.", []],
  ];
  for (const [sentence, expected] of cases) assert.deepEqual(await claimsOf(sentence, SCORES), expected, sentence);
});

Deno.test("logs are read by the words beside a number, and by the header above it", async () => {
  const log =
    "Kept 1204 plots\nTest accuracy: 0.9132\n\n            Estimate Std. Error\n(Intercept)  1.20311    0.31022\nshade        0.41277    0.05190\n";
  const paper =
    "We kept 1,204 plots. The test accuracy was 0.95. The coefficient of shade is 0.41, with a standard error of 0.052.";
  assert.deepEqual(await claimsOf(paper, { "run.log": log }), [
    "1,204 matches 1204",
    "0.95 differs 0.9132",
    "0.41 matches 0.41277",
    "0.052 matches 0.05190",
  ]);
  assert.deepEqual(await claimsOf("The accuracy was 0.913.", { "run.log": "accuracy 0.91\n" }), ["0.913 not-found"]);
});

Deno.test("a table is matched by row and column in each form of paper", async () => {
  const rows = [["Model", "AUC", "Accuracy (%)"], ["Random forest", "0.83", "91.3"], ["Boosting", "0.81", "88.1"]];
  const draw = (page, font) =>
    rows.forEach((row, y) =>
      row.forEach((text, x) => page.drawText(text, { x: 72 + 120 * x, y: 500 - 14 * y, size: 10, font }))
    );
  const papers = {
    "paper.md": rows.map((row) => `| ${row.join(" | ")} |`).toSpliced(1, 0, "|-|-|-|").join("\n"),
    "paper.tex": `\\documentclass{article}\\begin{document}\\section{Results}\\begin{tabular}{lrr}${
      rows.map((row) => row.join(" & ").replace("%", "\\%")).join("\\\\")
    }\\end{tabular}\\end{document}`,
    "paper.pdf": await pdfOf({
      title: "Moss",
      pages: [{ text: ["# 1 Results", "We fit two models to the plots.", "Table 1: Scores of the models."], draw }],
    }),
  };
  for (const [name, paper] of Object.entries(papers)) {
    assert.deepEqual(await claimsOf(paper, SCORES, name), [
      "0.83 matches 0.8271",
      "91.3 matches 0.9132",
      "0.81 differs 0.7904",
      "88.1 matches 0.8811",
    ], name);
  }
});

Deno.test("labels that two tables or two outputs share are not sure", async () => {
  const table = (a, b) => `| Model | AUC |\n|-|-|\n| Random forest | ${a} |\n| Boosting | ${b} |\n\nSome words.\n\n`;
  assert.deepEqual(await claimsOf(table(0.83, 0.79) + table(0.71, 0.66), SCORES), [
    "0.83 matches 0.8271",
    "0.79 matches 0.7904",
    "0.71 not-found",
    "0.66 not-found",
  ]);
  const two = { ...SCORES, "other.csv": "model,auc\nrandom_forest,0.61\nboosting,0.62\n" };
  assert.deepEqual(await claimsOf(table(0.71, 0.66), two), ["0.71 not-found", "0.66 not-found"]);
});

Deno.test("a row is known by its numbers standing together, but not by their presence in a long column", async () => {
  const paper = "| | Wet | Dry | Mixed |\n|-|-|-|-|\n| Cover | 1.6 | 2.5 | 3.3 |\n";
  const together = await claimsOf(paper, { "t.csv": "what,g1,g2,g3\ncover,1.61,2.48,3.27\n" });
  assert.deepEqual(together, ["1.6 matches 1.61", "2.5 matches 2.48", "3.3 matches 3.27"]);
  const draws = Array.from({ length: 300 }, (_, at) => `draw,${1 + at / 100}`).join("\n");
  assert.deepEqual(await claimsOf(paper, { "t.csv": `kind,cover\n${draws}` }), [
    "1.6 not-found",
    "2.5 not-found",
    "3.3 not-found",
  ]);
});

testProperty("a number matches just when the output rounds to it", [
  fc.integer({ min: 5000, max: 9400 }),
  fc.integer({ min: -2, max: 2 }),
], async (value, off) => {
  fc.pre(value % 100 !== 50);
  const reported = ((Math.round(value / 100) + off) / 100).toFixed(2);
  const [claim] = await claimsOf(`The recall was ${reported}.`, {
    "m.json": `{"recall": ${(value / 10_000).toFixed(4)}}`,
  });
  assert.equal(claim.split(" ")[1], off === 0 ? "matches" : "differs");
}, 60);
