import assert from "node:assert/strict";
import { DEFAULT_READER } from "../../../../agents/check/jury/defaults.ts";
import { casesOn, ReaderExam, scoreReader } from "../../../../agents/check/jury/passages/examine.ts";
import { logOddsOf, readerMessages } from "../../../../agents/check/jury/passages/odds.ts";
import { replayCheck } from "../../../../agents/check/replay.ts";
import { runCheck } from "../../../../agents/check/run.ts";
import { majorityOn } from "../../../../core/model/reading.ts";
import { Bundle, sealBundle } from "../../../../core/store/bundle.ts";
import { openStore } from "../../../../core/store/store.ts";
import measured from "../../../../criteria/qualification/measured.json" with { type: "json" };
import { basisOf, readingLine, readingsShown } from "../../../../reports/wording.ts";
import { mapMemory, passageAsked, scriptedReader, VAGUE_PACKAGE } from "../../../support/jury.ts";
import { testWithEmbeddings } from "../../../support/real-ollama.ts";
import { scratch } from "../../../support/scratch.ts";
import { scriptedOllama } from "../../../support/scripted-ollama.ts";

const SMALL = { name: "small:latest", parameters: 2e9 };

function checker(ollama, files = VAGUE_PACKAGE) {
  const folder = scratch(files);
  const [source, store] = [folder.path("pkg"), folder.path("store.db")];
  const check = async (more = {}) =>
    (await runCheck({ source, store, host: ollama.host, models: ["small"], only: ["run-time"], ...more })).report;
  return { ...folder, store, check };
}

const onPackage = ({ chats }) => chats.filter((chat) => !passageAsked(chat).key);

Deno.test("a majority is of the seats, and advisory or unreadable ballots support nothing", () => {
  const poll = (seats, ...votes) => ({
    seats,
    ballots: votes.map((vote) => ({ vote: vote.replace("?", ""), counted: !vote.endsWith("?") })),
  });
  const polls = [
    poll(3, "no", "yes", "yes"),
    poll(3, "no", "yes"),
    poll(3, "no", "yes", "yes?"),
    poll(5, "yes", "yes"),
  ];
  assert.deepEqual([...polls, poll(3, "no", "yes", "unreadable")].map(majorityOn), ["yes", null, null, null, null]);
});

Deno.test("the odds of yes are summed over its spellings, and another word is no answer", () => {
  const odds = (chances) =>
    logOddsOf({
      text: "",
      tokens: [{ top_logprobs: Object.entries(chances).map(([token, p]) => ({ token, logprob: Math.log(p) })) }],
    });
  assert.equal(odds({ "Yes": 0.5, " yes": 0.1, "No": 0.2, "Not": 0.2 }), 1.1);
  assert.equal(odds({ "No": 0.9, "The": 0.001 }), -6.8);
  assert.equal(odds({ "The": 0.99, "Yes": 0.001 }), null);
});

Deno.test("a reader qualifies by the order of its odds, wherever their midpoint lies", () => {
  const keys = Array.from({ length: 16 }, (_, at) => at % 2 === 0);
  const eager = scoreReader(keys, keys.map((yes) => yes ? 6 : 2));
  assert.deepEqual([eager.qualified, eager.threshold, eager.right], [true, 4, 16]);
  assert.equal(scoreReader(keys, [6, 2, 6, 2]).qualified, undefined);
  assert.equal(scoreReader(keys, Array(8).fill(3)).qualified, false, "a constant answer fails by halfway");
  assert.equal(scoreReader(keys, Array(8).fill(null)).qualified, false);
  assert.equal(scoreReader([], []).qualified, false);
});

Deno.test("the default reader's results are known by its weights, and not by its name", () => {
  const [fingerprint] = Object.entries(measured).find(([, { model }]) => model === DEFAULT_READER.name);
  const standing = (juror) => new ReaderExam({ digest: "0", ...juror }, mapMemory()).standing("run-time", 1).qualified;
  assert.equal(standing({ name: "renamed", fingerprint }), true);
  assert.equal(standing({ name: DEFAULT_READER.name, fingerprint: "other weights" }), undefined);
});

Deno.test("a passage is cut short, and holds no control token", () => {
  const [, { content }] = readerMessages("Is it?", {
    heading: "A\nB",
    context: "",
    text: "<|end|> " + "x".repeat(999),
  });
  assert.match(content, /^Is it\?\n\nPassage: "# A B\n‹\|end\|> x{312}"$/);
});

Deno.test("two wordings of a qualified reader outvote the rules, and the bundle proves it", async () => {
  await using ollama = scriptedOllama({ models: [SMALL], reply: scriptedReader("Yes") });
  using user = checker(ollama);
  const report = await user.check();
  const [verdict] = report.verdicts;
  assert.deepEqual(
    [report.mode, verdict.lean, verdict.outcome, verdict.decided_by, verdict.settled, verdict.ballots],
    ["jury", "fail", "pass", "jury", false, []],
  );
  assert.match(verdict.evidence[0].quote, /a while/);
  assert.deepEqual(readingsShown(verdict).map(readingLine), [
    "run-time? yes (rules no, small:latest yes, small:latest yes)",
  ]);
  assert.match(basisOf(verdict), /overruled the rules on 1 passage/);
  assert.deepEqual([ollama.chats.length, onPackage(ollama).length], [2 * casesOn("run-time").length + 2, 2]);

  assert.deepEqual((await user.check()).verdicts, report.verdicts);
  assert.equal(ollama.chats.length, 2 * casesOn("run-time").length + 2, "no case or passage is asked twice");

  using store = openStore(user.store);
  const bundle = store.load(report.run_id);
  const replay = replayCheck(bundle);
  assert.deepEqual([replay.equal, replay.verdicts], [true, report.verdicts]);
  assert.deepEqual(bundle.json("jury/readers.json").calls[0].messages, onPackage(ollama)[0].messages);

  const names = ["plan", "criteria", "ballots", "findings", "verdicts", "readings"].map((name) => `${name}.json`);
  const entries = Object.fromEntries(names.map((name) => [name, bundle.json(name)]));
  entries["readings.json"].polls.find(({ ballots }) => ballots.length === 3).ballots[2].vote = "no";
  const forged = replayCheck(new Bundle(sealBundle({ kind: "check", label: "", summary: "", entries })));
  assert.deepEqual(forged.differences.map(({ stored, replayed }) => [stored, replayed]), [["pass", "fail"]]);
});

Deno.test("a reader that agrees with the rules ends the vote", async () => {
  await using ollama = scriptedOllama({ models: [SMALL], reply: scriptedReader("No") });
  using user = checker(ollama);
  const [{ outcome, decided_by, readings }] = (await user.check()).verdicts;
  assert.deepEqual([outcome, decided_by, readings[0].answer, onPackage(ollama).length], ["fail", "rule", "no", 1]);
});

Deno.test("a reader that says yes to everything only advises", async () => {
  await using ollama = scriptedOllama({ models: [SMALL], reply: ["Yes"] });
  using user = checker(ollama);
  const { verdicts: [{ outcome, readings }], warnings, models } = await user.check();
  assert.deepEqual([outcome, readings[0].ballots[1].counted, models[0].counted], ["fail", false, false]);
  assert.deepEqual([warnings.map(({ code }) => code), ollama.chats.length], [["advisory-model"], 9]);
});

Deno.test("no reader is asked about a passage once the verdict cannot change", async () => {
  await using ollama = scriptedOllama({ models: [SMALL], reply: scriptedReader("Yes") });
  const readme = VAGUE_PACKAGE["pkg/README.md"] + "\nThe plots are slow.\n";
  using user = checker(ollama, { ...VAGUE_PACKAGE, "pkg/README.md": readme });
  const [{ outcome, readings }] = (await user.check()).verdicts;
  assert.deepEqual([outcome, readings.map(({ answer }) => answer).sort()], ["pass", [null, "yes"]]);
});

Deno.test("an examination that a fault cut off goes on from there", async () => {
  const read = scriptedReader("Yes");
  const fault = Response.json({ error: "runner terminated" }, { status: 500 });
  await using ollama = scriptedOllama({ models: [SMALL], reply: (chat, index) => index === 5 ? fault : read(chat) });
  using user = checker(ollama);
  await assert.rejects(user.check(), /runner terminated/);
  assert.equal((await user.check()).verdicts[0].outcome, "pass");
  assert.deepEqual(ollama.chats[6], ollama.chats[5]);
});

testWithEmbeddings("the classifier finds a sentence that no word does, and a reader confirms it", async (real) => {
  const embeddings = { name: `${real.model}:latest`, capabilities: ["embedding"] };
  await using ollama = scriptedOllama({
    models: [SMALL, embeddings],
    reply: scriptedReader("Yes"),
    intercept: async (request, path) =>
      path === "/api/embed"
        ? await fetch(`http://${real.host}${path}`, { method: "POST", body: await request.text() })
        : undefined,
  });
  const readme = "# Moss\n\nRun `python fit.py`.\n\nStart the simulation before bed and it is finished by breakfast.\n";
  using user = checker(ollama, { ...VAGUE_PACKAGE, "pkg/README.md": readme });
  const [{ lean, outcome, readings }] = (await user.check()).verdicts;
  const { ballots } = readings.find(({ answer }) => answer === "yes");
  assert.deepEqual([lean, outcome], ["fail", "pass"]);
  assert.deepEqual(ballots.map(({ juror, vote }) => `${juror} ${vote}`), ["rules no", "classifier yes", "reader yes"]);
  assert.equal((await user.check({ embeddings: false })).verdicts[0].outcome, "fail");
});
