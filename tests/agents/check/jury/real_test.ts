import assert from "node:assert/strict";
import { conveneJury } from "../../../../agents/check/jury/convene.ts";
import { estimateTokens } from "../../../../agents/check/jury/prompt.ts";
import { chat } from "../../../../core/ollama/chat.ts";
import { parseHost } from "../../../../core/ollama/host.ts";
import { traitsOf } from "../../../../core/ollama/models.ts";
import { OllamaServer } from "../../../../core/ollama/server.ts";
import { CHOICES } from "../../../../core/model/verdict.ts";
import { dossier, juryRequest } from "../../../support/jury.ts";
import { testWithOllama } from "../../../support/real-ollama.ts";

testWithOllama("ballots keep to the schema, record their cost, and are reused", async ({ host, model }) => {
  const dossiers = [dossier("run-time"), dossier("smoke-test", { excerpts: [] })];
  const request = juryRequest(host, { models: [model], votes: 1, dossiers, settings: { logprobs: true } });
  const result = await conveneJury(request);
  assert.deepEqual(result.warnings, []);
  assert.match(result.models[0].digest, /^[\da-f]{64}$/);
  const ballots = result.polls.map(({ ballots }) => ballots[0]);
  assert.ok(ballots.every(({ vote }) => CHOICES.includes(vote)), JSON.stringify(result.record));
  assert.deepEqual(ballots.map(({ citations }) => citations), [[1], []]);
  const [{ prompt_tokens, reply_tokens, seconds, reused }] = result.record["calls/run-time.json"];
  assert.ok(prompt_tokens > 200 && reply_tokens > 5 && seconds > 0 && !reused);

  const again = await conveneJury(request);
  assert.deepEqual(again.polls, result.polls);
  assert.equal(again.record["calls/run-time.json"][0].reused, true);
});

testWithOllama("a prompt longer than the context is refused, not cut", async ({ host, model }) => {
  using server = new OllamaServer(parseHost(host));
  const num_ctx = Math.min((await traitsOf(server, model, 60)).contextLength, 8192);
  const messages = [{ role: "user", content: "9 x, ".repeat(num_ctx) }];
  assert.ok(estimateTokens(messages) > num_ctx);
  const options = { seed: 1, temperature: 1, num_ctx, num_predict: 1 };
  await assert.rejects(chat(server, model, { messages, format: { type: "object" }, options }, 300), {
    kind: "overflow",
    detail: /context/,
  });
});

testWithOllama("a model that is missing is named with the way to get it", async ({ host }) => {
  await assert.rejects(conveneJury(juryRequest(host, { models: ["no-such-juror"] })), /ollama pull no-such-juror/);
});
