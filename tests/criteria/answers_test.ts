import assert from "node:assert/strict";
import { Examination } from "../../criteria/assess.ts";
import { DETECTORS } from "../../criteria/detectors.ts";
import { memoryPackage } from "../support/memory-package.ts";
import { fenced, withReadme } from "./cases.ts";

const FILES = {
  "fit.py": 'import csv\nrows = list(csv.DictReader(open("growth.csv")))\nprint(rows)\n',
  "growth.csv": "day,height\n1,2.5\n2,5.0\n",
};

/** Judges a README, as a jury's answer about the passage with these words would have it. */
async function judged(id, text, { question, words, yes = true, sure = true } = {}) {
  const examination = await Examination.of({ pkg: await memoryPackage(withReadme(text, FILES)) });
  const passage = words && examination.passages("docs").find(({ text }) => text.includes(words)).id;
  const answers = passage ? [{ question, passage, yes, sure }] : [];
  return examination.judge(DETECTORS.find((criterion) => criterion.id === id), { answers });
}

const UNFORESEEN = {
  "run-time": ["run-time", "Die Auswertung dauert zwei Stunden."],
  "hardware-described": ["hardware", "Un ordinateur de bureau ordinaire suffit."],
  "smoke-test": ["quick-check", "Zum Ausprobieren genügt `python fit.py --n 5`."],
  "expected-outputs": ["expected-result", "Die Steigung sollte bei 2,5 liegen."],
  "results-mapping": ["result-source", "The slope in the abstract comes from `fit.py`."],
  "data-provenance": ["data-origin", "Die Daten stammen vom Statistischen Bundesamt."],
  "data-dictionary": ["field-meaning", "In day steht der Tag, in height die Höhe."],
  "licence": ["licence-terms", "Take it and do with it as you please."],
  "run-instructions": ["run-step", "Starten Sie das einzige Skript."],
};
for (const [id, [question, sentence]] of Object.entries(UNFORESEEN)) {
  Deno.test(`${id}: a jury's yes turns an open failure into a pass, which stays open`, async () => {
    const before = await judged(id, sentence);
    assert.deepEqual([before.lean, before.settled], ["fail", false]);
    assert.ok(before.questions.some((open) => open.question === question));
    const after = await judged(id, sentence, { question, words: sentence });
    assert.deepEqual([after.lean, after.settled], ["pass", false]);
  });
}

Deno.test("only a sure answer overrules the words", async () => {
  const [text, answer] = ["The old script took 3 hours.", { question: "run-time", words: "old", yes: false }];
  assert.equal((await judged("run-time", text, { ...answer, sure: false })).lean, "pass");
  assert.equal((await judged("run-time", text, answer)).lean, "fail");
});

Deno.test("a jury's yes to a quick check needs something to run beside it", async () => {
  const answer = { question: "quick-check", words: "Smoke" };
  assert.equal((await judged("smoke-test", "Smoke test: `echo ok` prints ok.", answer)).lean, "fail");
});

Deno.test("a candidate comes with its heading and what it needs to be understood", async () => {
  const table = "## Cost\n\n| Step | Duration |\n|-|-|\n| Sowing | 3 weeks |";
  const [{ candidates }] = (await judged("run-time", table)).questions;
  assert.deepEqual(candidates[0], {
    id: "README.md:7:0",
    path: "README.md",
    line: 7,
    heading: "Cost",
    context: "| Step | Duration |",
    text: "| Sowing | 3 weeks |",
    byWords: true,
  });
});

Deno.test("a failure quotes the nearest sentence, and what it lacks", async () => {
  const { headline } = await judged("run-time", "We grew cress. This may take a while.");
  assert.equal(headline, 'gives no duration; the nearest is "This may take a while.", which gives no duration');
});

Deno.test("passages leave out promises, code and secrets", async () => {
  const token = ["ghp", "Zk3v9QpL2mXw8RtY5nBc7HdJ1fGs4AeU6oVi"].join("_");
  const text = `Timings: TBD. Log in with ${token} first.\n\n${fenced("python fit.py")}`;
  const passages = (await Examination.of({ pkg: await memoryPackage(withReadme(text)) })).passages("docs");
  assert.equal(passages.length, 1);
  assert.match(passages[0].text, /^Log in with .* first\.$/);
  assert.ok(!JSON.stringify(passages).includes(token));
});

Deno.test("a proof's classifier is no trained model", async () => {
  const pkg = await memoryPackage({ "Topos.agda": "module Topos where\nomega = subobjectClassifier(top)\n" });
  assert.equal((await Examination.of({ pkg })).study.trains_model, false);
});
