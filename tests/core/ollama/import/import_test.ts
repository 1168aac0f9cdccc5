import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildGgufHeader, GGUFValueType } from "@huggingface/gguf";
import { sha256Hex } from "../../../../core/system/hash.ts";
import { parseHost } from "../../../../core/ollama/host.ts";
import { importModel } from "../../../../core/ollama/import/import.ts";
import { OllamaServer } from "../../../../core/ollama/server.ts";
import { testWithOllama } from "../../../support/real-ollama.ts";
import { closedHost, jsonLines, scriptedOllama } from "../../../support/scripted-ollama.ts";
import { TINY_TEMPLATE, writeTinyModel } from "../../../support/tiny-model.ts";

/** A folder with a tiny model, a stand-in for the hub that serves it as `lab/Tiny`, and a way to import. */
function bench(host, { answer = () => undefined, ...model } = {}) {
  const root = Deno.makeTempDirSync();
  const folder = join(root, "Tiny Model");
  writeTinyModel(folder, model);
  const requests = [];
  const hub = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const name = new URL(request.url).pathname.split("/").at(-1);
    const from = Number(/\d+/.exec(request.headers.get("range") ?? "0")[0]);
    requests.push({ name, from, authorization: request.headers.get("authorization") });
    const content = name === "main" ? undefined : readFileSync(join(folder, name)).subarray(from);
    const status = from > 0 ? 206 : 200;
    return answer(name, content, status) ?? (content ? new Response(content, { status }) : listing(folder));
  });
  const server = new OllamaServer(parseHost(host));
  const endpoint = `http://127.0.0.1:${hub.addr.port}`;
  const downloads = join(root, "downloads");
  return {
    root,
    folder,
    requests,
    server,
    downloads,
    run(source, more = {}) {
      const path = source.startsWith("/") ? source : join(root, source);
      return importModel(server, { source, path, hub: { endpoint }, downloads, onProgress() {}, ...more });
    },
    endpoint,
    async [Symbol.asyncDispose]() {
      server[Symbol.dispose]();
      await hub.shutdown();
      rmSync(root, { recursive: true });
    },
  };
}

function listing(folder) {
  return Response.json(
    readdirSync(folder).map((path) => {
      const content = readFileSync(join(folder, path));
      const oid = createHash("sha1").update(`blob ${content.length}\0`).update(content).digest("hex");
      const lfs = path.endsWith(".json") ? undefined : { oid: sha256Hex(content) };
      return { type: "file", path, size: content.length, oid, lfs };
    }),
  );
}

/** `choose` gives the template that the server would use, for one that it was sent. */
function creatingOllama({ version, choose = (template) => template } = {}) {
  const created = [];
  const ollama = scriptedOllama({
    version,
    async intercept(request, path) {
      if (path.startsWith("/api/blobs/")) {
        if (request.method === "HEAD") return new Response(null, { status: 404 });
        const intact = path.endsWith(sha256Hex(await request.bytes()));
        return intact ? new Response(null, { status: 201 }) : Response.json({ error: "mismatch" }, { status: 400 });
      }
      if (path === "/api/show" && created.length > 0) {
        return Response.json({ template: choose(created.at(-1).template) });
      }
      if (path === "/api/delete") return Response.json(ollama.models.splice(1));
      if (path !== "/api/create") return;
      const body = await request.json();
      if (!body.template) return jsonLines({ error: "unknown tokenizer format" });
      created.push(body);
      ollama.models.push({ name: body.model.includes(":") ? body.model : `${body.model}:latest` });
      return jsonLines({ status: "success" });
    },
  });
  return Object.assign(ollama, { created });
}

async function writeGguf(path) {
  const { STRING, ARRAY, UINT32 } = GGUFValueType;
  const empty = new Uint8Array(32);
  empty.set([0x47, 0x47, 0x55, 0x46, 3]);
  const header = await buildGgufHeader(new Blob([empty]), {
    version: { value: 3, type: UINT32 },
    tensor_count: { value: 0n, type: GGUFValueType.UINT64 },
    kv_count: { value: 3n, type: GGUFValueType.UINT64 },
    "tokenizer.chat_template": { value: TINY_TEMPLATE, type: STRING },
    "tokenizer.ggml.tokens": { value: ["a", "<|stop|>"], type: ARRAY, subType: STRING },
    "tokenizer.ggml.eos_token_id": { value: 1, type: UINT32 },
  }, { littleEndian: true, tensorInfoByteRange: [24, 24] });
  writeFileSync(path, await header.bytes());
}

Deno.test("a repository is imported with its template, stops and token, and leaves no download behind", async () => {
  await using ollama = creatingOllama();
  await using it = bench(ollama.host);
  const { model } = await it.run("lab/Tiny", { quantize: "q8_0", hub: { endpoint: it.endpoint, token: "t" } });
  assert.equal(model.name, "tiny:q8_0");
  const [{ files, template, parameters, quantize }] = ollama.created;
  assert.deepEqual(Object.keys(files).sort(), readdirSync(it.folder).sort());
  assert.match(template, /ASSISTANT/);
  assert.deepEqual([parameters.stop, quantize], [["<|end|>", "<|begin|>"], "q8_0"]);
  assert.ok(it.requests.every(({ authorization }) => authorization === "Bearer t"));
  assert.deepEqual(readdirSync(it.downloads), []);
});

Deno.test("a model of the same name is replaced only when forced", async () => {
  await using ollama = creatingOllama();
  await using it = bench(ollama.host);
  assert.equal((await it.run(it.folder, { name: "juror" })).created, false);
  assert.equal((await it.run(it.folder, { name: "juror", force: true })).created, true);
  assert.ok(existsSync(join(it.folder, "model.safetensors")));
});

Deno.test("a download that keeps breaking goes on from where it was, in this run and the next", async () => {
  await using ollama = creatingOllama();
  let flaky = true;
  const answer = (name, content, status) =>
    flaky && name === "model.safetensors" ? new Response(content.subarray(0, 1000), { status }) : undefined;
  await using it = bench(ollama.host, { answer });
  await assert.rejects(it.run("lab/Tiny"), /broke off.*Run the command again/);
  flaky = false;
  writeFileSync(join(it.downloads, "lab+Tiny", "model-of-an-older-revision.safetensors"), "");
  await it.run("lab/Tiny");
  assert.deepEqual(Object.keys(ollama.created[0].files).sort(), readdirSync(it.folder).sort());
  const starts = (file) => it.requests.filter(({ name }) => name === file).map(({ from }) => from);
  assert.deepEqual([starts("model.safetensors"), starts("config.json")], [[0, 1000, 2000, 3000], [0]]);
});

Deno.test("each way that the hub can fail has its own message", async () => {
  await using ollama = creatingOllama();
  const refuse = (status, code = "") => () => new Response("", { status, headers: { "x-error-code": code } });
  for (
    const [answer, message] of [
      [refuse(401, "GatedRepo"), /is gated.*HF_TOKEN/],
      [refuse(401), /was not found/],
      [refuse(404, "RevisionNotFound"), /no revision main/],
      [refuse(429), /HTTP 429.*again later/],
      [(_name, content) => content && new Response(new Uint8Array(content.length)), /does not match its published/],
    ]
  ) {
    await using it = bench(ollama.host, { answer });
    await assert.rejects(it.run("lab/Tiny"), { name: "InputError", message });
  }
  await using it = bench(ollama.host);
  await assert.rejects(it.run("lab/Tiny", { hub: { endpoint: `http://${closedHost()}` } }), /Cannot reach/);
  assert.deepEqual(ollama.created, []);
});

Deno.test("a base model is refused before its weights are fetched, unless a template is given", async () => {
  await using ollama = creatingOllama();
  await using it = bench(ollama.host);
  writeFileSync(join(it.folder, "tokenizer_config.json"), "{}");
  await assert.rejects(it.run("lab/Tiny"), /no chat template/);
  assert.ok(!it.requests.some(({ name }) => name === "model.safetensors"));
  assert.equal((await it.run("lab/Tiny", { jinja: TINY_TEMPLATE })).created, true);
  writeFileSync(join(it.folder, "chat_template.jinja"), TINY_TEMPLATE);
  assert.equal((await it.run(it.folder)).model.name, "tiny-model:latest");
});

Deno.test("a GGUF file brings its own template, from the disk or from a repository", async () => {
  await using ollama = creatingOllama();
  await using it = bench(ollama.host);
  for (const name of ["t-Q8_0.gguf", "t-Q4_K_M.gguf"]) await writeGguf(join(it.folder, name));
  rmSync(join(it.folder, "model.safetensors"));
  await it.run(join(it.folder, "t-Q8_0.gguf"));
  await it.run("lab/Tiny");
  assert.deepEqual(ollama.created.map(({ files }) => Object.keys(files)), [["t-Q8_0.gguf"], ["t-Q4_K_M.gguf"]]);
  assert.equal(ollama.created[0].parameters.stop[0], "<|stop|>");
  await assert.rejects(it.run("lab/Tiny", { file: "other.gguf" }), /--file: t-Q/);
});

Deno.test("a split GGUF goes whole to Ollama 0.30, and an older one refuses it before the download", async () => {
  const parts = ["t-Q4_K_M-00001-of-00002.gguf", "t-Q4_K_M-00002-of-00002.gguf"];
  await using old = creatingOllama();
  await using ollama = creatingOllama({ version: "0.30.0" });
  await using before = bench(old.host);
  await using it = bench(ollama.host);
  for (const { folder } of [before, it]) {
    for (const name of [...parts, "t-Q8_0.gguf"]) await writeGguf(join(folder, name));
    rmSync(join(folder, "model.safetensors"));
  }
  await assert.rejects(before.run("lab/Tiny"), /2 parts.*0\.30/);
  assert.deepEqual(before.requests.map(({ name }) => name), ["main"]);
  await it.run("lab/Tiny");
  assert.equal((await it.run(join(it.folder, parts[1]))).model.name, "t-q4_k_m:latest");
  assert.deepEqual(ollama.created.map(({ files }) => Object.keys(files)), [parts, parts]);
  rmSync(join(it.folder, parts[1]));
  await assert.rejects(it.run(join(it.folder, parts[0]), { name: "m" }), /00002-of-00002.*missing/);
});

Deno.test("--template is in force where Ollama prefers a model's own, or else the import fails", async () => {
  // As 0.30 chooses, for a model whose own template has tools and thinking.
  const choose = (template) => /\.Tools/.test(template) && /\.Suffix/.test(template) ? template : "its own";
  await using ollama = creatingOllama({ version: "0.30.0", choose });
  await using it = bench(ollama.host);
  await it.run(it.folder, { jinja: TINY_TEMPLATE });
  assert.match(choose(ollama.created.at(-1).template), /ASSISTANT/);
  await using deaf = creatingOllama({ version: "0.30.0", choose: () => "its own" });
  await using other = bench(deaf.host);
  await assert.rejects(other.run(other.folder, { jinja: TINY_TEMPLATE }), /OLLAMA_GO_TEMPLATE=1/);
  assert.deepEqual(deaf.models.map(({ name }) => name), ["juror:latest"]);
});

Deno.test("what is not a whole model is refused by name", async () => {
  await using ollama = creatingOllama();
  await using it = bench(ollama.host);
  await assert.rejects(it.run("absent.gguf"), /no file or folder/);
  await assert.rejects(it.run(it.root, { name: "m" }), /has no \*\.safetensors/);
  await assert.rejects(it.run(join(it.folder, "config.json")), /not a whole GGUF file/);
  await assert.rejects(it.run(it.folder, { name: "two words" }), /--name/);
  writeFileSync(join(it.folder, "model.safetensors.index.json"), '{"weight_map":{"w":"model-2.safetensors"}}');
  await assert.rejects(it.run(it.folder), /lacks model-2\.safetensors/);
});

testWithOllama("an imported model is prompted in its own format", async ({ host }) => {
  await using it = bench(host);
  const model = `reprojury-test-${crypto.randomUUID()}`;
  await it.run(it.folder, { name: model, jinja: TINY_TEMPLATE });
  try {
    const messages = ["system", "user", "assistant", "user"].map((role, index) => ({ role, content: `{{${index}}}` }));
    const answer = await it.server.call((ollama) => ollama.chat({ model, messages, _debug_render_only: true }));
    assert.equal(
      answer._debug_info.rendered_template,
      "<|begin|>SYSTEM: {{0}}<|end|><|begin|>USER: {{1}}<|end|><|begin|>ASSISTANT: {{2}}<|end|>" +
        "<|begin|>USER: {{3}}<|end|><|begin|>ASSISTANT: ",
    );
  } finally {
    await it.server.call((ollama) => ollama.delete({ model }));
  }
});

testWithOllama("an architecture that it cannot convert is refused before the weights are fetched", async ({ host }) => {
  await using it = bench(host, { architecture: "AbacusForCausalLM" });
  await assert.rejects(it.run("lab/Tiny"), /cannot convert the architecture AbacusForCausalLM.*GGUF/);
  assert.ok(!it.requests.some(({ name }) => name === "model.safetensors"));
});

testWithOllama(
  "our conversion of a Granite gives the odds of Ollama's own, of the same as a Llama",
  async ({ host }) => {
    const oddsOf = async (architecture) => {
      await using it = bench(host, { architecture, halves: true });
      const model = `reprojury-test-${crypto.randomUUID()}`;
      await it.run("lab/Tiny", { name: model });
      const options = { num_predict: 1, temperature: 0 };
      const { logprobs } = await it.server.call((ollama) =>
        ollama.generate({ model, prompt: "Moss-covers-3%-of-it", raw: true, logprobs: true, top_logprobs: 20, options })
      ).finally(() => it.server.call((ollama) => ollama.delete({ model })));
      assert.deepEqual(readdirSync(it.downloads), []);
      return logprobs[0].top_logprobs;
    };
    const [ours, theirs] = [await oddsOf("GraniteForCausalLM"), await oddsOf("LlamaForCausalLM")];
    for (const { token, logprob } of theirs.slice(0, 5)) {
      assert.ok(
        ours.some((it) => it.token === token && Math.abs(it.logprob - logprob) < 0.1),
        [ours, theirs].map((odds) => odds.slice(0, 5).map((it) => `${it.token} ${it.logprob}`)).join("\n"),
      );
    }
  },
);
