import assert from "node:assert/strict";
import { classifierFor, embeddingText, PROBE } from "../../../../agents/check/jury/classifier/classifier.ts";
import { featuresOf } from "../../../../agents/check/jury/classifier/features.ts";
import shipped from "../../../../agents/check/jury/classifier/weights.json" with { type: "json" };
import { foldOf, readSentences } from "../../../../benchmarks/classifier/examples.ts";
import { embed } from "../../../../core/ollama/embed.ts";
import { permittedHost } from "../../../../core/ollama/host.ts";
import { OllamaServer } from "../../../../core/ollama/server.ts";
import { testWithEmbeddings } from "../../../support/real-ollama.ts";

const said = (text, heading = "", context = "") => ({ text, heading, context });
const bytes = new Int8Array(Uint8Array.fromBase64(shipped.probe).buffer);
const probe = Float32Array.from(bytes, (byte) => byte / Math.hypot(...bytes));

Deno.test("the weights are applied to no other model's embeddings", () => {
  assert.match(classifierFor(probe).digest, /^[\da-f]{64}$/);
  for (const other of [probe.toReversed(), probe.slice(1), probe.map(() => 0), probe.map(() => NaN)]) {
    assert.equal(classifierFor(other), undefined);
  }
});

Deno.test("the weights fit today's features, and vote only on their own questions", () => {
  assert.equal(Uint8Array.fromBase64(shipped.units[0].inputs).length, featuresOf(said("a"), probe).inputs.length);
  const classifier = classifierFor(probe);
  for (const question of ["weather", "constructor"]) {
    assert.equal(classifier.vote(question, said("a"), probe), undefined);
  }
  for (const text of ["", "constructor __proto__ valueOf", "\ud83d", "<a ".repeat(130), "漢".repeat(400)]) {
    const { probability } = classifier.vote("run-time", said(text, text, text), probe);
    assert.ok(probability >= 0 && probability <= 1, text);
  }
});

Deno.test("a sentence is embedded alone and without markup, and a short line with what stands above it", () => {
  const sentence = "The **whole** run is described [here](https://www.example.org/a/b?c=d) and takes an hour.";
  assert.equal(
    embeddingText(said(sentence, "Usage")),
    "The whole run is described [here](https://example.org) and takes an hour.",
  );
  assert.equal(
    embeddingText(said("| fit | 2 h |", "Steps", "| Step | Time |")),
    "# Steps\n| Step | Time |\n| fit | 2 h |",
  );
  assert.ok(embeddingText(said(`a${"😀".repeat(200)}`)).isWellFormed());
});

testWithEmbeddings("the classifier reads sentences that it never trained on", async ({ host, model }) => {
  using server = new OllamaServer(permittedHost(host, false));
  const asked = ["hardware", "run-time", "quick-check"];
  const cases = readSentences().filter((it) => foldOf(it) === 0 && asked.includes(it.question));
  const texts = [PROBE, ...cases.map(({ passage }) => embeddingText(passage))];
  const [first, ...vectors] = (await embed(server, model, texts, 900, 1)).map((vector) => Float32Array.from(vector));
  const classifier = classifierFor(first);
  const right = cases.filter(({ question, passage, yes }, at) =>
    classifier.vote(question, passage, vectors[at]).yes === yes
  );
  assert.ok(cases.length > 150 && right.length > 0.8 * cases.length, `${right.length} of ${cases.length}`);
});
