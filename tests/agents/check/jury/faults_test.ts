import assert from "node:assert/strict";
import { conveneJury } from "../../../../agents/check/jury/convene.ts";
import { decide } from "../../../../core/model/voting.ts";
import { dossier, excerpt, juryRequest, mapMemory } from "../../../support/jury.ts";
import { closedHost, scriptedOllama } from "../../../support/scripted-ollama.ts";

const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
const inputError = (message) => ({ name: "InputError", message });
const never = () => new Promise(() => {});
const failure = (status, error) => Response.json({ error }, { status });

Deno.test("with no model named, a missing server or jury is a warning", async () => {
  await using ollama = scriptedOllama();
  for (const host of [closedHost(), ollama.host]) {
    const result = await conveneJury(juryRequest(host, { models: [] }));
    assert.deepEqual([result.polls, codesOf(result)], [[], ["no-jury"]]);
    assert.match(result.warnings[0].message, /reprojury models setup/);
  }
  assert.deepEqual(ollama.paths, ["/api/tags"]);
});

Deno.test("a named model that cannot vote at all is an input error with the next step", async () => {
  await assert.rejects(conveneJury(juryRequest(closedHost())), inputError(/not answering.*ollama serve/));
  const models = ["juror:latest", { name: "embed:latest", capabilities: ["embedding"] }];
  await using ollama = scriptedOllama({ models, reply: [failure(500, "model requires more system memory")] });
  const named = (name) => conveneJury(juryRequest(ollama.host, { models: [name] }));
  await assert.rejects(named("jurer"), inputError(/no model jurer.*ollama pull jurer.*juror:latest/));
  await assert.rejects(named("embed"), inputError(/cannot vote/));
  await assert.rejects(named("juror"), inputError(/more system memory.*smaller model/));
  await assert.rejects(conveneJury(juryRequest(ollama.host, { votes: 0 })), inputError(/votes/));
});

Deno.test("some other server at the address is named as such, and its redirect is not followed", async () => {
  await using elsewhere = scriptedOllama();
  for (const answer of [new Response("<html>"), Response.redirect(`http://${elsewhere.host}/api/tags`, 307)]) {
    await using ollama = scriptedOllama({ intercept: () => answer });
    await assert.rejects(conveneJury(juryRequest(ollama.host)), inputError(/does not answer as Ollama does/));
  }
  assert.deepEqual(elsewhere.paths, []);
});

Deno.test("a server elsewhere and a cloud name are refused before anything is contacted", async () => {
  // Without permission to connect or to start a process, any attempt would fail with another error.
  const options = JSON.stringify([{ host: "gpu.invalid" }, { host: ":1", models: ["big:120b-cloud"] }]);
  const script = `import { conveneJury } from "${import.meta.resolve("../../../../agents/check/jury/convene.ts")}";
    for (const more of ${options}) await conveneJury({ models: [], ...more }).catch((e) => console.log(e.message));`;
  const args = ["run", "--no-prompt", `data:text/javascript,${encodeURIComponent(script)}`];
  const { stdout } = await new Deno.Command(Deno.execPath(), { args }).output();
  assert.match(new TextDecoder().decode(stdout), /--allow-remote.*\n.*--allow-cloud/);
});

Deno.test("a cloud model under an ordinary name is refused unless the user opts in", async () => {
  await using ollama = scriptedOllama({ models: [{ name: "juror:latest", remote_host: "https://cloud.invalid" }] });
  await assert.rejects(conveneJury(juryRequest(ollama.host)), inputError(/cloud model.*--allow-cloud/));
  assert.deepEqual(ollama.paths, ["/api/tags"]);
  assert.equal((await conveneJury(juryRequest(ollama.host, { allowCloud: true }))).polls.length, 1);
});

for (
  const [what, trouble, code, message] of [
    ["a crash", ({ ollama }) => (ollama.crash(), never()), "jury-fault", /not answering.*3 finished ballots are kept/],
    ["a slow answer", never, "jury-fault", /no answer within 2 s.*--timeout/],
    ["a deleted model", () => failure(404, "model not found"), "jury-fault", /ollama pull juror/],
    ["an interruption", ({ stop }) => (stop.abort(), never()), "jury-interrupted", /interrupted.*are kept/],
  ]
) {
  Deno.test(`after ${what} the finished ballots are kept, and a rerun goes on from them`, async () => {
    const stop = new AbortController();
    await using ollama = scriptedOllama({ reply: (_chat, index) => index < 3 ? "pass" : trouble({ ollama, stop }) });
    const dossiers = [dossier("run-time"), dossier("smoke-test")];
    const shared = { dossiers, memory: mapMemory(), timeoutSeconds: trouble === never ? 2 : 60 };
    const result = await conveneJury(juryRequest(ollama.host, { ...shared, signal: stop.signal }));
    const verdicts = dossiers.map(({ finding }, index) => decide(finding, result.polls[index], "required"));
    assert.deepEqual(verdicts.map((it) => `${it.outcome} by ${it.decided_by}`), ["pass by jury", "fail by rule"]);
    assert.deepEqual(codesOf(result), [code]);
    assert.match(result.warnings[0].message, message);

    await using restarted = scriptedOllama();
    const resumed = await conveneJury(juryRequest(restarted.host, { ...shared, timeoutSeconds: 60 }));
    assert.deepEqual([restarted.chats.length, resumed.polls[1].ballots.length], [1, 2]);
  });
}

Deno.test("a model that crashes once is asked again, and one that keeps crashing leaves the others to decide", async () => {
  const reply = ({ model }, index) => model === "a:1" || index === 2 ? failure(500, "runner terminated") : "pass";
  await using ollama = scriptedOllama({ models: ["a:1", "b:1", "c:1"], reply });
  const result = await conveneJury(juryRequest(ollama.host, { models: ["a:1", "b:1", "c:1"] }));
  assert.deepEqual(result.polls[0].ballots.map(({ model }) => model), ["b:1", "c:1"]);
  assert.deepEqual(codesOf(result), ["jury-fault"]);
});

const DECISIVE = "The whole run takes 9 hours.";
const long = dossier("run-time", { excerpts: [excerpt(`${DECISIVE}\n${"Other matters, 12345. ".repeat(5000)}`)] });

Deno.test("a long dossier is shortened around its quote to fit a small context, with a warning", async () => {
  await using ollama = scriptedOllama({ models: [{ name: "juror:latest", context: 1500 }] });
  const result = await conveneJury(juryRequest(ollama.host, { dossiers: [long], votes: 1 }));
  const [{ messages, options }] = ollama.chats;
  assert.equal(options.num_ctx, 1500);
  assert.ok(messages[1].content.includes(DECISIVE) && JSON.stringify(messages).length < 3000);
  assert.deepEqual(codesOf(result), ["dossier-shortened"]);
});

Deno.test("when the server refuses or fills its context, the prompt is shortened and sent again", async () => {
  const refusal = failure(400, "the input length exceeds the context length");
  const filled = Response.json({ message: { content: '{"vote":"fail"}' }, prompt_eval_count: 8192, eval_count: 5 });
  await using ollama = scriptedOllama({ reply: [refusal, filled, "pass"] });
  const result = await conveneJury(juryRequest(ollama.host, { dossiers: [long], votes: 1 }));
  const [first, second, third] = ollama.chats.map(({ messages }) => messages[1].content.length);
  assert.ok(first > second && second > third);
  assert.deepEqual(result.polls[0].ballots.map(({ vote }) => vote), ["pass"]);
});

Deno.test("a dossier that cannot fit is never sent", async () => {
  await using ollama = scriptedOllama({ models: [{ name: "juror:latest", context: 512 }] });
  const result = await conveneJury(juryRequest(ollama.host));
  assert.deepEqual([ollama.chats, result.polls, codesOf(result)], [[], [], ["context-overflow"]]);
});
