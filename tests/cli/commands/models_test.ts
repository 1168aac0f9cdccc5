import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { DEFAULT_EMBEDDINGS, DEFAULT_READER, LARGER_JURORS } from "../../../agents/check/jury/defaults.ts";
import { caseAsked, passageAsked } from "../../support/jury.ts";
import { closedHost, jsonLines, scriptedOllama } from "../../support/scripted-ollama.ts";

const MAIN = fileURLToPath(import.meta.resolve("../../../cli/main.ts"));
const NAMES = LARGER_JURORS.map(({ name }) => name);

/** Runs `reprojury models …` against one server, with a store of its own. */
function commandLine(host, env = {}) {
  const folder = Deno.makeTempDirSync();
  const run = async (...args) => {
    const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
      args: ["run", "--quiet", "--allow-all", MAIN, "models", ...args],
      env: { OLLAMA_HOST: host, REPROJURY_STORE: `${folder}/store.db`, ...env },
    }).output();
    return { code, out: new TextDecoder().decode(stdout), err: new TextDecoder().decode(stderr) };
  };
  return Object.assign(run, { [Symbol.dispose]: () => Deno.removeSync(folder, { recursive: true }) });
}

Deno.test("setup pulls what is missing and qualifies it, and list shows the result", async () => {
  const reply = (chat) => {
    const { question, key } = passageAsked(chat);
    if (question) return chat.model === DEFAULT_READER.name && question === "run-time" ? key : "Yes";
    return chat.model === NAMES[0] ? caseAsked(chat).answer : caseAsked(chat).dossier.finding.lean;
  };
  const small = [{ name: DEFAULT_READER.name, parameters: 2.5e9 }, {
    name: DEFAULT_EMBEDDINGS.name,
    capabilities: ["embedding"],
  }];
  const others = ["big:cloud", "odd\x1b[2J:1", { name: "embed:1", capabilities: ["embedding"] }];
  await using ollama = scriptedOllama({ models: [NAMES[0], ...others, ...small], reply });
  using models = commandLine(ollama.host);
  const setup = await models("setup", "--larger");
  assert.equal(setup.code, 0, setup.err);
  assert.equal(ollama.paths.filter((path) => path === "/api/pull").length, 2);
  assert.match(
    setup.out,
    /granite-3.* a reader on 1 of \d+ questions[^]*qwen3.* qualifies[^]*granite4.* does not qualify/,
  );

  const listed = JSON.parse((await models("list", "--format", "json")).out).models.map(({ status }) => status);
  assert.deepEqual(listed, [
    "qualified",
    "cloud",
    "untested",
    "cannot-vote",
    "qualified",
    "cannot-vote",
    "advisory",
    "advisory",
  ]);
  const { out } = await models("list");
  assert.match(out, /\(default\).*advisory \(right on 0 of 10 cases\)/);
  assert.ok(!out.includes("\x1b"));
});

Deno.test("a pull that fails exits 2 with the cause", async () => {
  const intercept = (_request, path) => path === "/api/pull" ? jsonLines({ error: "no such host" }) : undefined;
  await using ollama = scriptedOllama({ intercept, models: [DEFAULT_READER.name, DEFAULT_EMBEDDINGS.name] });
  using models = commandLine(ollama.host);
  const { code, err } = await models("setup", "--larger");
  assert.equal(code, 2);
  assert.match(err, /could not pull qwen3.*no such host.*models import/);
});

Deno.test("qualify goes on after a fault, stops early, and asks all cases with --full", async () => {
  const fault = Response.json({ error: "runner terminated" }, { status: 500 });
  await using ollama = scriptedOllama({ reply: (_chat, index) => index === 4 || index === 5 ? fault : "garbage" });
  using models = commandLine(ollama.host);
  assert.match((await models("qualify", "juror")).err, /runner terminated.*answers so far are kept/);
  const asked = async (...flags) => {
    const { out } = await models("qualify", "juror", "--scope", "artifact", "--format", "json", ...flags);
    return [JSON.parse(out).models[0].asked, ollama.chats.length - 2];
  };
  assert.deepEqual([await asked(), await asked("--full"), await asked("--again")], [[10, 10], [48, 48], [10, 58]]);
});

Deno.test("prompts for a local server never go through a proxy", async () => {
  await using proxy = scriptedOllama();
  await using ollama = scriptedOllama();
  const address = `http://${proxy.host}`;
  using models = commandLine(ollama.host, { HTTP_PROXY: address, http_proxy: address, NO_PROXY: "", no_proxy: "" });
  assert.equal((await models("qualify", "juror", "--question", "run-time")).code, 0);
  assert.deepEqual([proxy.paths, ollama.chats.length > 0], [[], true]);
});

Deno.test("without a server, each command exits 2 and says how to start one", async () => {
  using models = commandLine(closedHost());
  for (const args of [["setup"], ["list"], ["qualify"], ["import", "lab/model"]]) {
    const { code, out, err } = await models(...args);
    assert.deepEqual([code, out], [2, ""]);
    assert.match(err, /not answering.*ollama serve/);
  }
});
