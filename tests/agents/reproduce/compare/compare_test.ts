import assert from "node:assert/strict";
import { isSameNumber } from "../../../../agents/reproduce/compare/numbers.ts";
import { compare } from "../../../../agents/reproduce/compare/compare.ts";
import { startProposer } from "../../../../agents/reproduce/compare/proposer.ts";
import { paperFrom } from "../../../../core/paper/open.ts";
import { pdfOf } from "../../../support/pdf.ts";
import { scratch } from "../../../support/scratch.ts";
import { scriptedOllama } from "../../../support/scripted-ollama.ts";

const paperOf = (text) => paperFrom("paper.md", new TextEncoder().encode(`# Moss\n\n## Results\n\n${text}\n`));

Deno.test("each output gets its status in the confined process, which follows no link", async () => {
  const fixture = (name) => Deno.readFileSync(new URL(`../../../fixtures/outputs/${name}`, import.meta.url));
  const before = {
    "same.csv": "a,1\n",
    "gone.csv": "a,1\n",
    "link.txt": "n 1\n",
    "in/x.txt": "n 1\n",
    "run_20200102_101500.txt": "n 1\n",
    "key.txt": "heliotrope99 1\n",
    "f.pdf": fixture("a.pdf"),
  };
  const after = {
    "same.csv": "a,1\n",
    "new.csv": "a,1\n",
    "run_20261231_180000.txt": "n 1\n",
    "key.txt": "heliotrope99 2\n",
    "f.pdf": fixture("b.pdf"),
  };
  using shipped = scratch(before);
  using produced = scratch(after);
  using outside = scratch({ "x.txt": "private 2\n" });
  Deno.symlinkSync(outside.path("x.txt"), produced.path("link.txt"));
  Deno.symlinkSync(outside.root, produced.path("in"));
  const result = await compare({
    shipped: shipped.root,
    expected: Object.keys(before),
    produced: produced.root,
    written: [...Object.keys(after), "link.txt", "in/x.txt"],
    knownValues: ["heliotrope99"],
  });
  assert.deepEqual(Object.fromEntries(result.outputs.map(({ path, status }) => [path, status])), {
    "f.pdf": "differs",
    "gone.csv": "not-regenerated",
    "in/x.txt": "not-regenerated",
    "key.txt": "differs",
    "link.txt": "not-regenerated",
    "new.csv": "new",
    "run_20200102_101500.txt": "equivalent",
    "same.csv": "identical",
  });
  assert.deepEqual(result.entries["pictures.json"].map(({ path }) => path), ["f.pdf"]);
  assert.doesNotMatch(JSON.stringify(result.outputs), /heliotrope|private/);
});

Deno.test("a figure that is nearly the paper's goes before a person, and a noisy number is not said to differ", async () => {
  const bars = (counts) => (page, font) =>
    counts.forEach((count, at) => page.drawText(String(count), { x: 80 + 40 * at, y: 600 - 12 * at, size: 8, font }));
  const draw = (page, font) => {
    bars([52, 40, 39, 38, 21, 13, 7, 4, 1])(page, font);
    page.drawText("Figure 2: Counts by quality.", { x: 72, y: 470, size: 10, font });
  };
  const text = [
    "# 1 Results",
    "We fit one model to all of the plots in the valley. The recall was 0.85. The precision was 0.75.",
  ];
  const paper = await paperFrom("paper.pdf", await pdfOf({ title: "Moss", pages: [{ text, draw }] }));
  using folder = scratch({
    "shipped/": "",
    "run/f.pdf": await pdfOf({ pages: [{ draw: bars([52, 39, 39, 38, 21, 13, 7, 3, 1, 1, 1]) }] }),
  });
  const log = (recall) => [{ step: 1, text: `recall: ${recall}\nprecision: 0.70\n` }];
  const { outputs, claims, entries } = await compare({
    ...{ shipped: folder.path("shipped"), expected: [], produced: folder.path("run"), written: ["f.pdf"], paper },
    ...{ logs: log(0.83), rerun: folder.path("run"), relogs: log(0.82) },
  });
  assert.equal(outputs[0].status, "needs-a-look");
  assert.match(outputs[0].message, /Figure 2 on page 1 of the paper, but has 39 and 3 where that has 40 and 4/);
  assert.match(entries["pictures.json"][0].regenerated, /^data:image\/png/);
  assert.deepEqual(claims.slice(0, 2).map(({ status, second_run }) => [status, second_run]), [["not-found", "0.82"], [
    "differs",
    undefined,
  ]]);
});

Deno.test("a model's proposal counts only if it holds in both orders and the numbers agree", async () => {
  const placeOf = (content, label) => Number(content.split("\n").find((line) => line.includes(label))[0]);
  await using ollama = scriptedOllama({
    reply: ({ messages: [, { content }] }) => ({
      label: /wet/.test(content) ? 1 : placeOf(content, /dry/.test(content) ? "column kq" : "column zt"),
    }),
  });
  await using proposer = await startProposer("juror", ollama.host);
  using folder = scratch({ "shipped/": "", "run/t.csv": "pv,zt,kq\n0.1234,0.5678,0.9012\n" });
  const paper = await paperOf("The cover was 0.568. In dry plots it was 0.123. In wet plots it was 0.1234.");
  const { claims } = await compare({
    shipped: folder.path("shipped"),
    expected: [],
    produced: folder.path("run"),
    written: ["t.csv"],
    paper,
    proposer,
  });
  assert.deepEqual(claims.map(({ status, proposed_by }) => [status, proposed_by]), [["matches", "juror:latest"], [
    "not-found",
    undefined,
  ], ["not-found", undefined]]);
  assert.doesNotMatch(JSON.stringify(ollama.chats), /0\.5678|0\.9012/);
  await assert.rejects(startProposer("absent", ollama.host), { name: "InputError" });
});

Deno.test("what rounding leaves of zero is no difference, and a far smaller p-value is one", () => {
  const pairs = [
    ["4.440892098500626e-16", "2.3592239273284576e-16"],
    ["157.30304054328565", "157.30304051950833"],
    ["4.440892098500626e-16", "2.3592239273284576e-40"],
    ["157.30304054328565", "157.30304154328565"],
  ];
  assert.deepEqual(pairs.map(([a, b]) => isSameNumber(a!, b!)), [true, true, false, false]);
});
