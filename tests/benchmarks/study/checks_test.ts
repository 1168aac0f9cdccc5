import assert from "node:assert/strict";
import { Session } from "../../../benchmarks/running/session.ts";
import { studyChecks } from "../../../benchmarks/study/checks.ts";
import { checkSentences } from "../../../benchmarks/study/sentences.ts";
import { figuresOf } from "../../support/bench.ts";
import { passageAsked, scriptedReader, VAGUE_PACKAGE } from "../../support/jury.ts";
import { scratch } from "../../support/scratch.ts";
import { closedHost, scriptedOllama } from "../../support/scripted-ollama.ts";

const models = [{ name: "small:latest", parameters: 2e9 }];
const sessionIn = (folder) => new Session({ suite: "test", storePath: folder.path("store.db") });

function studyOf(folder, host, more = {}) {
  const labels = [{ criterion: "run-time", label: "pass" }, { criterion: "hardware-described", label: "fail" }];
  const subjects = [{ name: "moss", isPaper: false, labels, locate: () => Promise.resolve(folder.path("pkg")) }];
  const jury = { host, models: ["small"], only: labels.map(({ criterion }) => criterion) };
  return { name: "one", subjects, totalsOnly: false, modelLabelled: false, runs: 1, jury, ...more };
}

Deno.test("a study counts what the jury corrects and spoils, and casts each run's ballots afresh", async () => {
  let onHardware = 0;
  const reply = (chat) => {
    const { question, key } = passageAsked(chat);
    // Both wordings say yes in the first run, and the first says no in the second.
    return key ?? (question === "hardware" && ++onHardware > 2 ? "No" : "Yes");
  };
  await using ollama = scriptedOllama({ models, reply });
  using folder = scratch(VAGUE_PACKAGE);
  using session = sessionIn(folder);
  const result = await studyChecks(studyOf(folder, ollama.host, { runs: 2 }), session);
  const { rules_accuracy, jury_accuracy, gain, agreement } = figuresOf(result);
  assert.deepEqual([rules_accuracy, jury_accuracy, gain, agreement], [0.5, 0.5, 0, 0.5]);
  assert.deepEqual(result.tables[0].rows.at(-1), { jury: "The whole jury", accuracy: 0.5, corrects: 1, spoils: 1 });
  assert.match(result.tables[1].rows[0].overruled, /^run-time\? yes: Fitting takes a while/);

  const totals = await studyChecks(studyOf(folder, ollama.host, { totalsOnly: true }), session);
  assert.doesNotMatch(JSON.stringify(totals), /moss|a while/);
  assert.deepEqual(session.store.list(), []);
});

Deno.test("a study stops where no jury sits", async () => {
  using folder = scratch(VAGUE_PACKAGE);
  using session = sessionIn(folder);
  const study = studyOf(folder, closedHost());
  await assert.rejects(studyChecks({ ...study, jury: { ...study.jury, models: [] } }, session), /No jury sat/);
});

Deno.test("a table of sentences is scored with and without the jury", async () => {
  await using ollama = scriptedOllama({ models, reply: scriptedReader("Yes") });
  using folder = scratch({
    "good.tsv":
      "criterion\texpected\tsentence\nrun-time\tpass\tFitting takes a while.\nrun-time\tfail\tThe full run takes 2 hours.\n",
    "bad.tsv": "criterion\texpected\tsentence\nrun-time\tyes\tIt is quick.\n",
  });
  using session = sessionIn(folder);
  const result = await checkSentences(folder.path("good.tsv"), { host: ollama.host, models: ["small"] }, session);
  assert.deepEqual(figuresOf(result), { rules_right: 0, settled_wrongly: 1, jury_right: 0.5 });
  await assert.rejects(checkSentences(folder.path("bad.tsv"), undefined, session), /line 2: the column expected/);
});
