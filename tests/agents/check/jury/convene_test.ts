import assert from "node:assert/strict";
import { conveneJury } from "../../../../agents/check/jury/convene.ts";
import { DEFAULT_READER, LARGER_JURORS } from "../../../../agents/check/jury/defaults.ts";
import { decide } from "../../../../core/model/voting.ts";
import { caseAsked, dossier, excerpt, juryRequest, mapMemory } from "../../../support/jury.ts";
import { scriptedOllama } from "../../../support/scripted-ollama.ts";

const verdictOf = ({ polls }) => decide(dossier().finding, polls[0], "required");
const votesOf = ({ polls }) => polls[0].ballots.map(({ vote }) => vote);
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
const SEARCH = { vote: "search", query: "hours" };

Deno.test("a majority decides, from ballots that share a prompt and differ in seed", async () => {
  await using ollama = scriptedOllama({ reply: ["pass", "fail", "pass"] });
  const result = await conveneJury(juryRequest(ollama.host));
  assert.deepEqual([verdictOf(result).outcome, verdictOf(result).decided_by], ["pass", "jury"]);
  assert.deepEqual(ollama.chats.map(({ options }) => options.seed), [1, 2, 3]);
  for (const chat of ollama.chats) {
    assert.deepEqual(chat.messages, ollama.chats[0].messages);
    assert.deepEqual([chat.truncate, chat.shift, chat.options.temperature > 0], [false, false, true]);
  }
  assert.deepEqual(result.grants, { read: [], write: [], run: [], net: [ollama.host], env: [] });
  const [first] = result.record["calls/run-time.json"];
  assert.deepEqual([first.prompt_tokens, first.reply_tokens], [100, 20]);
  assert.deepEqual(first.calls[0].messages, ollama.chats[0].messages);
  assert.deepEqual(result.warnings, []);
});

Deno.test("a tie is undecided", async () => {
  await using ollama = scriptedOllama({ reply: ["pass", "fail"] });
  assert.equal(verdictOf(await conveneJury(juryRequest(ollama.host, { votes: 4 }))).outcome, "undecided");
});

Deno.test("an unreadable ballot stays in the count, in either order", async () => {
  for (const reply of [["pass", "garbage", "fail"], ["fail", "garbage", "pass"]]) {
    await using ollama = scriptedOllama({ reply });
    const result = await conveneJury(juryRequest(ollama.host));
    assert.deepEqual([votesOf(result)[1], verdictOf(result).outcome], ["unreadable", "undecided"]);
  }
});

Deno.test("calls go model by model, then dossier by dossier, and stop once the result is certain", async () => {
  await using ollama = scriptedOllama({ models: ["a:latest", "b:latest"] });
  const progress = [];
  const dossiers = [dossier("run-time"), dossier("smoke-test")];
  const onProgress = ({ done, total }) => progress.push(`${done}/${total}`);
  const result = await conveneJury(
    juryRequest(ollama.host, { models: ["a", "b", "A"], votes: 4, dossiers, onProgress }),
  );
  const asked = ollama.chats.map(({ model, messages }) =>
    model[0] + (messages[1].content.includes("how long") ? 1 : 2)
  );
  assert.deepEqual(asked, ["a1", "a1", "a2", "a2", "b1", "b2"]);
  assert.deepEqual(result.polls.map(({ seats, ballots }) => [seats, ballots.length]), [[4, 3], [4, 3]]);
  assert.deepEqual(progress, ["0/8", "1/8", "2/8", "3/8", "4/8", "5/7"]);
});

Deno.test("ballots are reused after an unrelated edit, but not for other text, weights or options", async () => {
  await using ollama = scriptedOllama();
  const request = juryRequest(ollama.host, { votes: 1 });
  const callsFor = async (change) => {
    const before = ollama.chats.length;
    await conveneJury({ ...request, ...change });
    return ollama.chats.length - before;
  };
  const withExcerpt = (change) => ({
    dossiers: [dossier("run-time", { excerpts: [{ ...dossier().finding.excerpts[0], ...change }] })],
  });
  assert.equal(await callsFor({}), 1);
  assert.equal(await callsFor(withExcerpt({ sha256: "b".repeat(64), start_line: 40, end_line: 40 })), 0);
  assert.equal(await callsFor(withExcerpt({ context: "It takes a day." })), 1);
  assert.equal(await callsFor({ settings: { temperature: 1 } }), 1);
  ollama.models[0].digest = "new weights";
  assert.equal(await callsFor({}), 1);
});

Deno.test("a ballot that searched is reused only while the search finds the same text", async () => {
  const ballot = { vote: "pass", citations: [2], reason: "It says so." };
  await using ollama = scriptedOllama({ reply: ({ messages }) => messages.length === 2 ? SEARCH : ballot });
  const request = juryRequest(ollama.host, { votes: 1 });
  const finding = (text, start_line) =>
    conveneJury({ ...request, search: () => Promise.resolve([excerpt(text, { path: "run.md", start_line })]) });
  assert.deepEqual((await finding("Takes 9 hours.", 1)).polls[0].ballots[0].searches, ["hours"]);
  const [moved] = verdictOf(await finding("Takes 9 hours.", 7)).evidence;
  assert.deepEqual([ollama.chats.length, moved.path, moved.start_line], [2, "run.md", 7]);
  await finding("Takes many hours.", 7);
  assert.equal(ollama.chats.length, 3);
});

Deno.test("searches and their results are bounded", async () => {
  await using ollama = scriptedOllama({ reply: [SEARCH] });
  let searches = 0;
  const search = () =>
    Promise.resolve(Array.from({ length: 9 }, (_, n) => excerpt(`hit ${searches}.${n}`, { path: "x" }))).finally(() =>
      searches++
    );
  const [ballot] = (await conveneJury(juryRequest(ollama.host, { votes: 1, search }))).polls[0].ballots;
  assert.deepEqual([searches, ballot.found.length, ballot.vote], [2, 6, "unreadable"]);
  assert.deepEqual(ollama.chats.map(({ format }) => format.properties.vote.enum.includes("search")), [
    true,
    true,
    false,
  ]);
  assert.deepEqual(ollama.chats[2].messages.slice(0, 2), ollama.chats[0].messages);
});

Deno.test("citations keep their meaning when the excerpts are reordered", async () => {
  await using ollama = scriptedOllama();
  const dossiers = [dossier("run-time", { excerpts: [excerpt("first"), excerpt("second"), excerpt("third")] })];
  const result = await conveneJury(juryRequest(ollama.host, { dossiers, settings: { excerptOrder: "reversed" } }));
  assert.match(ollama.chats[0].messages[1].content, /Excerpt 1: README\.md\n\| third/);
  assert.deepEqual(result.polls[0].ballots[0].citations, [3]);
});

Deno.test("a secret in a dossier or a reply reaches no prompt, ballot, record or memory", async () => {
  const secret = "ghp_" + "k3Jd8Xq2Lm9Zp4Vb7Nc1Rt6Yw5Hs0Fg8AeU2";
  await using ollama = scriptedOllama({ reply: [{ vote: "pass", reason: `It holds ${secret}.` }] });
  const memory = mapMemory();
  const dossiers = [dossier("run-time", { excerpts: [excerpt(`use ${secret}`)] })];
  const result = await conveneJury(juryRequest(ollama.host, { memory, dossiers }));
  assert.equal(result.polls[0].ballots[0].reason, "It holds [masked].");
  assert.ok(!JSON.stringify([ollama.chats, result, [...memory.kept]]).includes(secret));
});

Deno.test("thinking is turned off only where the schema survives it", async () => {
  for (const [version, think, tokens] of [["0.24.0", undefined, 2248], ["0.31.10", false, 200]]) {
    const models = [{ name: "juror:latest", capabilities: ["completion", "thinking"] }];
    await using ollama = scriptedOllama({ version, models });
    await conveneJury(juryRequest(ollama.host, { votes: 1 }));
    assert.deepEqual([ollama.chats[0].think, ollama.chats[0].options.num_predict], [think, tokens]);
  }
});

Deno.test("with no model named, the default jury sits, where even trust makes no judge of the small model", async () => {
  const models = LARGER_JURORS.map(({ name }) => name);
  await using ollama = scriptedOllama({ models: [{ name: DEFAULT_READER.name, parameters: 2.5e9 }, ...models] });
  const request = juryRequest(ollama.host, { models: [], advisory: false, embeddings: false });
  assert.deepEqual((await conveneJury(request)).polls[0].ballots.map(({ model }) => model), models.slice(0, 2));
  assert.deepEqual(codesOf(await conveneJury(request)), []);
  ollama.models.shift();
  assert.deepEqual(codesOf(await conveneJury(request)), ["jury-incomplete"]);
});

Deno.test("a model that qualifies decides, one that does not only advises, and neither is examined twice", async () => {
  const reply = (chat) => chat.model === "wise:latest" ? caseAsked(chat)?.answer ?? "pass" : "not-applicable";
  await using ollama = scriptedOllama({ models: ["wise:latest", "dull:latest"], reply });
  const request = juryRequest(ollama.host, { models: ["dull", "wise"], trust: false });
  const result = await conveneJury(request);
  assert.deepEqual(result.models.map(({ counted }) => counted), [false, true]);
  const { outcome, decided_by, needs_review, ballots } = verdictOf(result);
  assert.deepEqual([outcome, decided_by, needs_review], ["pass", "jury", true]);
  assert.deepEqual(ballots.map(({ counted }) => counted), [false, true, true]);
  assert.deepEqual(codesOf(result), ["advisory-model"]);

  const examined = () => ollama.chats.filter(caseAsked).length;
  const first = examined();
  const settled = await conveneJury({ ...request, dossiers: [dossier(), dossier("licence", { settled: true })] });
  assert.deepEqual(settled.polls.map(({ seats }) => seats), [3, 0]);
  assert.equal(examined(), first);
  await conveneJury({ ...request, settings: { prompt: "vote-first" } });
  assert.equal(examined(), 2 * first);
});
