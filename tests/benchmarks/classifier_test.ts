import assert from "node:assert/strict";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { classifierFor } from "../../agents/check/jury/classifier/classifier.ts";
import { readSentences } from "../../benchmarks/classifier/examples.ts";
import { CORPORA, examplesIn } from "../../benchmarks/classifier/passages.ts";
import { train } from "../../benchmarks/classifier/train.ts";
import { loadCorpus } from "../../benchmarks/loading/corpus.ts";
import { readTableFile } from "../../benchmarks/loading/table-file.ts";
import { sha256Hex } from "../../core/system/hash.ts";
import { scratch } from "../support/scratch.ts";

const said = (text) => ({ text, heading: "", context: "" });

Deno.test("training learns what no plane divides, and what only words tell, the same every time", () => {
  const made = (count, phase) =>
    Array.from({ length: count }, (_, at) => {
      const angle = (at + phase) * 2 * Math.PI / count;
      const vector = Float32Array.of(Math.cos(angle) / 8, Math.sin(angle) / 8, 1);
      const inputs = Float32Array.from({ length: 24 }, (_, i) => vector[i % 3] / Math.sqrt(8));
      const passage = said(at % 2 ? "ripe pears" : "green pears");
      return [
        { question: "corner", yes: vector[0] * vector[1] > 0, passage, vector: inputs, basis: "written" },
        { question: "ripe", yes: at % 2 === 1, passage, vector: inputs, basis: "written" },
      ];
    }).flat();
  const [examples, fresh] = [made(600, 0.5), made(100, 0.25)];
  const weights = train(examples, examples[0].vector);
  assert.deepEqual(train(examples, examples[0].vector), weights);
  const classifier = classifierFor(examples[0].vector, JSON.parse(JSON.stringify(weights)));
  const wrong = fresh.filter(({ question, passage, vector, yes }) =>
    classifier.vote(question, passage, vector).yes !== yes
  );
  assert.ok(wrong.length < 10, `${wrong.length} wrong`);
});

Deno.test("a file of sentences is read with its headings, and a bad line or name is refused", () => {
  const read = (files) => {
    using folder = scratch(files);
    return readSentences(pathToFileURL(`${folder.root}/`));
  };
  assert.deepEqual(
    read({ "hardware.txt": "+ # Setup | GPU | A100\r\n\r\n- # Notes | A GPU.\r\n" }).map((
      { yes, passage },
    ) => [yes, passage]),
    [[true, { heading: "Setup", context: "", text: "GPU | A100" }], [false, { ...said("A GPU."), heading: "Notes" }]],
  );
  assert.throws(() => read({ "hardware.txt": "+ A laptop.\nA GPU.\n" }), /hardware.txt, line 2: start it/);
  assert.throws(() => read({ "hardwear.txt": "" }), /hardwear.txt is named after no question/);
});

Deno.test("a real passage has its label, or else is a no that its package's verdict may imply", () => {
  const row = (text, ...labels) => ["lab/a", sha256Hex(text).slice(0, 10), ...labels].join("\t");
  const rows = ["repo\thash\tyes\tno\tunsure", row("Two hours.", "run-time", "", "hardware"), row("Gone.", "hardware")];
  using folder = scratch({ "passages.tsv": rows.join("\n") });
  const labels = new Map([["hardware-described", { label: "fail", sure: true }]]);
  const source = { name: "lab/a", labels, passages: [said("Two hours."), said("Hello.")] };
  const { examples, lost } = examplesIn([source], ["run-time", "hardware"], join(folder.root, "passages.tsv"));
  assert.deepEqual(examples.map(({ passage, question, yes, basis }) => [passage.text, question, yes, basis]), [
    ["Two hours.", "run-time", true, "labelled"],
    ["Hello.", "run-time", false, "presumed"],
    ["Hello.", "hardware", false, "implied"],
  ]);
  assert.equal(lost, 1);
});

Deno.test("no labelled passage is from a package that is held out", () => {
  const tuning = new Set(loadCorpus({ corpus: CORPORA }).packages.map(({ name }) => name));
  const table = fileURLToPath(new URL("../../benchmarks/classifier/passages.tsv", import.meta.url));
  assert.deepEqual(readTableFile(table, ["repo"]).rows.filter(({ cells }) => !tuning.has(cells.repo)), []);
  assert.ok(!CORPORA.includes("fresh-c"));
});
