import assert from "node:assert/strict";
import { accuracyResult } from "../../benchmarks/accuracy/accuracy.ts";
import { judgeCorpus } from "../../benchmarks/accuracy/judgements.ts";
import { accuracyVersus } from "../../benchmarks/accuracy/versus.ts";
import { loadCorpus } from "../../benchmarks/loading/corpus.ts";
import { measureMutations } from "../../benchmarks/mutation/suite.ts";
import { measureRetrieval } from "../../benchmarks/retrieval/suite.ts";
import { Session } from "../../benchmarks/running/session.ts";
import { speedOfBatch } from "../../benchmarks/speed/batch.ts";
import { planStability } from "../../benchmarks/study/plans.ts";
import { permittedHost } from "../../core/ollama/host.ts";
import { figuresOf } from "../support/bench.ts";
import { scratch } from "../support/scratch.ts";
import { scriptedOllama } from "../support/scripted-ollama.ts";

const FILES = {
  "alder/README.md": "# Counts\n\nThe code and data are under the MIT licence.\n",
  "birch/README.md": "# Counts\n",
  "birch/terms.md": "Anyone may copy this.\n",
  "packages.csv": "path,field,split\nalder,botany,tuning\nbirch,forestry,aside\n",
  "labels.csv":
    "path,criterion,label,evidence\nalder,licence,pass,README.md\nalder,codebook,n/a,\nbirch,licence,pass,terms.md\n",
};

function bench() {
  const folder = scratch(FILES);
  const session = new Session({ suite: "test", storePath: ":memory:" });
  return {
    folder,
    session,
    corpus: (options = {}) => loadCorpus({ corpus: ["packages.csv"], from: folder.root, ...options }),
    [Symbol.dispose]: () => [session, folder].forEach((held) => held[Symbol.dispose]()),
  };
}

Deno.test("with one package set aside, all are shown as totals: no field, package or criterion", async () => {
  using place = bench();
  const corpus = place.corpus({ split: "all" });
  const judged = await judgeCorpus(corpus, { rulesOnly: true }, place.session);
  const result = accuracyResult(corpus, judged);
  assert.equal(figuresOf(result).micro_accuracy, 2 / 3, "a pack that stays off is rightly not applicable");
  assert.doesNotMatch(JSON.stringify(result), /alder|birch|botany|forestry|licence/);
  assert.match(JSON.stringify(accuracyResult({ ...corpus, totalsOnly: false }, judged)), /forestry/);

  const peer = (script) => ({ name: "lax", command: ["sh", "-c", script, "{}"], criteria: { licence: ["L1"] } });
  const versus = await accuracyVersus(peer('test ! -f "$0/terms.md" && echo []'), corpus, judged, place.session);
  assert.partialDeepStrictEqual(figuresOf(versus), { accuracy: 1, peer_accuracy: 1 });
  assert.deepEqual([versus.tables, /no readable findings on 1 /.test(versus.notes.join())], [[], true]);
  await assert.rejects(accuracyVersus(peer("exit 2"), corpus, judged, place.session), /Try its command by hand/);
});

Deno.test("retrieval sets a search by meaning beside one by words", async () => {
  const embed = async (request) => {
    const { input } = await request.json();
    return Response.json({ embeddings: input.map((text) => /licen[cs]e|copy/i.test(text) ? [1, 0] : [0, 1]) });
  };
  await using ollama = scriptedOllama({
    models: [{ name: "vectors:latest", capabilities: ["embedding"] }],
    intercept: (request, path) => path === "/api/embed" ? embed(request) : undefined,
  });
  using place = bench();
  const measure = (corpus, embeddings?) =>
    measureRetrieval(corpus, { embeddings, host: permittedHost(ollama.host, false) }, place.session);
  const figures = figuresOf(await measure(place.corpus({ split: "all" }), "vectors"));
  assert.partialDeepStrictEqual(figures, { words: 0.5, meaning: 1, fused: 1, gain: 0.5 });
  assert.deepEqual(figuresOf(await measure(place.corpus({ split: "all" }))), { words: 0.5 });
  await assert.rejects(measure(loadCorpus({ sources: [place.folder.path("alder")] })), /Fill its column evidence/);
});

Deno.test("a mutation's fault is listed with its edit, and only on request", async () => {
  using place = bench();
  const idle = {
    id: "idle",
    breaks: "licence",
    description: "",
    edit: () => ({ "README.md": FILES["alder/README.md"] }),
  };
  const measure = (options?) => measureMutations(place.corpus(), [idle], place.session, options);
  const [plain, listed] = [await measure(), await measure({ listFaults: true })];
  assert.deepEqual(figuresOf(plain), { exact: 0, caught: 0, unmoved: null });
  const fault = { mutation: "idle", criterion: "licence", package: "alder", fault: "missed: pass → pass" };
  assert.deepEqual(plain.tables[1].rows, [fault]);
  assert.partialDeepStrictEqual(listed.tables[1].rows, [{ ...fault, edited: "README.md" }]);
});

Deno.test("plans that the rules draft repeat, and what they cannot read is counted", async () => {
  using place = bench();
  const result = await planStability(place.corpus(), { runs: 2, seed: 7, say: "frobnicate it" }, place.session);
  assert.deepEqual(result.tables[0].rows, [{ package: "alder", identical: 1, subtopics: 1, criteria: 1, unread: 1 }]);
  assert.deepEqual(result.inputs.seeds, [7, 8]);
});

Deno.test({
  name: "a batch is timed on one core and on two, unless a package in it fails",
  ignore: Deno.build.os !== "linux" || navigator.hardwareConcurrency < 2,
}, async () => {
  using place = bench();
  const time = (corpus, cores = 2) => speedOfBatch(corpus, { size: 2, cores }, place.session);
  const { speedup, seconds_one, seconds_many } = figuresOf(await time(place.corpus()));
  assert(seconds_many > 0 && speedup === seconds_one / seconds_many);
  Deno.removeSync(place.folder.path("birch"), { recursive: true });
  await assert.rejects(time(place.corpus({ split: "all" })), /Package 2 could not be checked/);
  await assert.rejects(time(place.corpus(), 100_000), /Lower --cores/);
});
