/** In the product these calls are made in the juror's process. */
import assert from "node:assert/strict";
import { chat } from "../../../core/ollama/chat.ts";
import { embed } from "../../../core/ollama/embed.ts";
import { parseHost } from "../../../core/ollama/host.ts";
import { listModels, traitsOf } from "../../../core/ollama/models.ts";
import { OllamaServer } from "../../../core/ollama/server.ts";
import { scriptedOllama } from "../../support/scripted-ollama.ts";

const QUESTION = { messages: [], options: { seed: 1, temperature: 0, num_ctx: 1000, num_predict: 10 } };
const failure = (status, error) => Response.json({ error }, { status });
const ask = (server, seconds = 60) => chat(server, "juror:latest", QUESTION, seconds);

async function answered(script, call, login = "") {
  await using ollama = scriptedOllama(script);
  using server = new OllamaServer(parseHost(`http://${login}${ollama.host}`));
  return await call(server, ollama);
}

Deno.test("a reply comes with its counts, from a request that forbids cutting the prompt", async () => {
  await answered({ reply: ["yes"] }, async (server, { chats }) => {
    const { text, promptTokens, replyTokens } = await ask(server);
    assert.deepEqual([text, promptTokens, replyTokens, chats[0].truncate, chats[0].shift], [
      "yes",
      100,
      20,
      false,
      false,
    ]);
  });
});

Deno.test("each way that a call can fail has its kind and its next step", async () => {
  const message = { content: "" };
  for (
    const [response, kind, words] of [
      [failure(404, "not found"), "missing-model", /ollama pull juror/],
      [failure(400, "exceeds the context length"), "overflow", /context of juror/],
      [Response.json({ message, prompt_eval_count: 990, eval_count: 10 }), "overflow", /context of juror/],
      [failure(500, "out of memory."), "server-error", /on juror:latest: out of memory\. Close other programs/],
      [new Response("Bad gateway", { status: 502 }), "server-error", /HTTP 502\. Its log/],
      [Response.json({ message, done: false }), "server-error", /middle of a reply/],
      [new Response("<html>", { status: 403 }), "unreachable", /\(HTTP 403\)\. Check OLLAMA_HOST/],
      [new Response("<html>"), "unreachable", /\(not JSON\)/],
      [Response.json({}), "unreachable", /\(no message\)/],
    ]
  ) await assert.rejects(answered({ reply: [response] }, (server) => ask(server)), { kind, message: words });
});

Deno.test("a server that is slow or gone is named, and a slow model gets other advice", async () => {
  const late = Promise.withResolvers();
  await answered({ intercept: () => late.promise.then(() => new Response()) }, async (server, ollama) => {
    await assert.rejects(ask(server, 0.05), { kind: "timeout", message: /^juror:latest .* --timeout/ });
    await assert.rejects(listModels(server, 0.05), { kind: "timeout", message: /^Ollama at .* Restart it/ });
    late.resolve();
    await ollama[Symbol.asyncDispose]();
    await assert.rejects(ask(server), { kind: "unreachable", message: /ollama serve/ });
  });
});

Deno.test("the address's login is sent, and there must be a vector for each text", async () => {
  const intercept = ({ headers }) =>
    headers.get("authorization") === `Basic ${btoa("ana:key")}` ? Response.json({ embeddings: [[1, 0]] }) : undefined;
  await answered({ intercept }, async (server) => {
    assert.deepEqual(await embed(server, "m", ["a"], 60), [[1, 0]]);
    await assert.rejects(embed(server, "m", ["a", "b"], 60), /no vector for each text/);
    await assert.rejects(listModels(server, 60), /no list of models/);
  }, "ana:key@");
});

Deno.test("thinking can be switched off only on a server that then keeps the schema", async () => {
  const models = [{ name: "m:1", capabilities: ["completion", "thinking"], context: 4096 }];
  for (const [version, thinking] of [["0.9.0", "fixed"], ["0.31.2", "switchable"]]) {
    assert.deepEqual(await answered({ models, version }, (server) => traitsOf(server, "m:1", 60)), {
      contextLength: 4096,
      chats: true,
      thinking,
      cloud: false,
      fingerprint: undefined,
      size: undefined,
    });
  }
  const intercept = () => Response.json({ remote_host: "https://cloud.example" });
  assert.deepEqual(await answered({ intercept }, (server) => traitsOf(server, "m:1", 60)), {
    contextLength: null,
    chats: true,
    thinking: "none",
    cloud: true,
    fingerprint: undefined,
    size: undefined,
  });
});
