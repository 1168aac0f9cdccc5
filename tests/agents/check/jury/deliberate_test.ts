/** In the product this runs in the juror's process. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { readAnswer, readWord, voteProbabilities } from "../../../../agents/check/jury/ballot-form.ts";
import { DEFAULT_SETTINGS } from "../../../../agents/check/jury/defaults.ts";
import { deliberate } from "../../../../agents/check/jury/deliberate.ts";
import { OllamaFault } from "../../../../core/ollama/fault.ts";
import { dossier, excerpt } from "../../../support/jury.ts";
import { soupOf, testProperty } from "../../../support/property.ts";

const JUROR = { name: "juror", digest: "d", contextLength: 8192, chats: true, thinking: "none", cloud: false };
const FOUND = excerpt("It takes 9 hours.", { path: "docs/run.md" });

function clerkOf(replies, memory = new Map()) {
  const asked = [];
  return {
    asked,
    ask(question) {
      const reply = replies[asked.push(question) - 1];
      if (reply instanceof Error) throw reply;
      const text = typeof reply === "string" ? reply : JSON.stringify(reply);
      return { text, promptTokens: 100, replyTokens: 10, seconds: 1, tokens: [] };
    },
    search: () => [dossier().finding.excerpts[0], FOUND],
    recall: (key) => memory.get(key),
    remember: (key, value) => memory.set(key, value),
  };
}

const order = (more = {}) => ({ dossier: dossier(), juror: JUROR, seed: 1, settings: DEFAULT_SETTINGS, ...more });

Deno.test("a search adds only what is new, the last question offers none, and the replies are reused", async () => {
  const memory = new Map();
  const clerk = clerkOf([
    { vote: "search", query: "hours" },
    { vote: "search" },
    { vote: "pass", citations: [2], reason: "The docs say 9 hours." },
  ], memory);
  const { ballot } = await deliberate(order(), clerk);
  assert.deepEqual([ballot.vote, ballot.citations, ballot.searches, ballot.found], ["pass", [2], ["hours"], [FOUND]]);
  assert.deepEqual(clerk.asked.map(({ format }) => format.properties.vote.enum.includes("search")), [
    true,
    true,
    false,
  ]);
  const again = await deliberate(order(), clerkOf([], memory));
  assert.deepEqual([again.ballot, again.calls.map(({ reused }) => reused)], [ballot, [true, true, true]]);
});

Deno.test("a refused prompt is sent again only if it can be made shorter, and another fault ends the ballot", async () => {
  const overflow = new OllamaFault("overflow", "Too long.");
  const long = dossier("run-time", { excerpts: [excerpt("Leave it going. ".repeat(100))] });
  const { ballot, shortened } = await deliberate(order({ dossier: long }), clerkOf([overflow, { vote: "fail" }]));
  assert.deepEqual([ballot.vote, shortened], ["fail", true]);
  await assert.rejects(deliberate(order(), clerkOf([overflow])), /does not fit the context of juror/);
  await assert.rejects(deliberate(order(), clerkOf([new OllamaFault("timeout", "Too slow.")])), /Too slow/);
});

Deno.test("a one-word ballot gets one token and no schema, and more only where thinking stays on", async () => {
  const settings = { ...DEFAULT_SETTINGS, prompt: "one-word", logprobs: true };
  for (const [thinking, tokens, think] of [["switchable", 1, false], ["fixed", 2049, undefined]]) {
    const clerk = clerkOf(["Yes"]);
    const { ballot } = await deliberate(order({ settings, juror: { ...JUROR, thinking } }), clerk);
    const [{ format, options, logprobs, ...rest }] = clerk.asked;
    assert.deepEqual([ballot.vote, format, options.num_predict, logprobs, rest.think], [
      "pass",
      undefined,
      tokens,
      true,
      think,
    ]);
  }
});

testProperty("any reply gives a vote, citations of what was shown, and a reason on one short line", [
  fc.constantFrom("pass", "search", "Fail", null),
  fc.jsonValue({ maxDepth: 1 }),
  soupOf("tides ", "\n", "\u001b", "\ud800", "😀".repeat(20), '"', "```", '"vote":"'),
], (vote, citations, reason) => {
  const reply = JSON.stringify({ reason, citations, vote, query: reason });
  for (const answer of [reply, reason].map((text) => readAnswer(text, { excerpts: 2, maySearch: true }))) {
    assert([vote, "unreadable"].includes(answer.vote) && answer.citations.every((number) => [1, 2].includes(number)));
    assert.match(answer.reason, /^[^\p{Cc}\p{Cs}]{0,140}$/u);
  }
  assert.equal(readWord(reason).vote, "unreadable");
  assert.equal(voteProbabilities([...reply].map((token) => ({ token }))), undefined);
});
