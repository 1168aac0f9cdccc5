import assert from "node:assert/strict";
import { parse } from "csv-parse/sync";
import { CHOICES } from "../../../core/model/verdict.ts";
import { caseAsked } from "../../support/jury.ts";
import { testWithOllama } from "../../support/real-ollama.ts";
import { scriptedOllama } from "../../support/scripted-ollama.ts";
import { figuresOf, rowsOf, studyPlace } from "../../support/study.ts";

const SAMPLE = "--corpus my-packages.tsv --sample sample.tsv";
const STUDY = `consistency ${SAMPLE} --model juror --runs 2 --votes 3 --trust-jury --no-judge`;
const seedsOf = (chats) => chats.map(({ options }) => options.seed);

Deno.test("a study casts every ballot afresh, for each combination of factors, and exports them tidily", async () => {
  await using ollama = scriptedOllama({ reply: ({ options }) => options.temperature === 0 ? "pass" : "fail" });
  using place = studyPlace(ollama.host);
  const { stdout } = await place.bench(`${STUDY} --temperature 0,1 --shown lean --shown reason --table ballots`);
  const rows = parse(stdout, { columns: true });
  assert.equal(rows.length, 4 * 2 * 6);
  assert.deepEqual(rows.map(({ seed }) => Number(seed)), seedsOf(ollama.chats));
  for (const [index, { temperature, vote, shown }] of rows.entries()) {
    assert.equal(vote, temperature === "0" ? "pass" : "fail");
    assert.equal(ollama.chats[index].messages[1].content.includes("The scan leans"), shown === "lean");
  }
  const [result] = (await place.json(`${STUDY} --temperature 0,1`)).results;
  assert.equal(new Set(seedsOf(ollama.chats)).size, 48 + 24);
  assert.deepEqual(rowsOf(result, "juries").map(({ consistency }) => consistency), [1, 1, 1, 1, 0.5]);
});

Deno.test("a study goes on after a fault with the same seeds, and --seed repeats it", async () => {
  const failing = Response.json({ error: "out of memory" }, { status: 500 });
  await using ollama = scriptedOllama({ reply: (_, index) => index === 7 || index === 8 ? failing : "fail" });
  using place = studyPlace(ollama.host);
  const broken = await place.bench(STUDY);
  assert.deepEqual([broken.code, /out of memory.*goes on/s.test(broken.stderr)], [2, true]);
  const { results: [result] } = await place.json(STUDY);
  const seeds = rowsOf(result, "ballots").map(({ seed }) => seed);
  assert.deepEqual([ollama.chats.length, [...new Set(seedsOf(ollama.chats))]], [14, seeds]);
  await place.json(`${STUDY} --seed ${result.inputs.seeds[0]}`);
  assert.deepEqual(seedsOf(ollama.chats.slice(14)), seeds);
});

Deno.test("stored dossiers outlive their labels, and stored ballots are joined without asking again", async () => {
  const reply = (chat) => chat.model === "wise:latest" ? caseAsked(chat)?.answer ?? "fail" : "not-applicable";
  await using ollama = scriptedOllama({ models: ["juror:latest", "wise:latest"], reply });
  using place = studyPlace(ollama.host);
  const first = await place.json(STUDY);
  Deno.removeSync(place.path("my-labels.tsv"));
  const second = await place.json(
    "consistency --dossiers last --model wise --runs 2 --votes 3 --trust-jury --no-judge",
  );
  assert.equal(second.results[0].inputs.digests.dossiers, first.results[0].inputs.digests.dossiers);
  const { results: [result] } = await place.json(`jury --ballots ${first.run_id} --ballots last --runs 2 --votes 3`);
  assert.equal(ollama.chats.filter((chat) => !caseAsked(chat)).length, 24);
  assert.deepEqual(rowsOf(result, "models").map(({ qualified }) => qualified), [false, true]);
  assert.deepEqual(rowsOf(result, "juries").filter(({ jury }) => /^1/.test(jury)).map((row) => row.accuracy), [0, 0.5]);
  assert.ok(rowsOf(result, "sizes").every(({ text, prompts }) => text > 1000 && prompts > 1000));
  assert.equal((await place.run("evidence", "verify", "last")).code, 0);
});

Deno.test("a juror in a study searches the package, and the judge is asked only about texts that differ", async () => {
  const reply = ({ format, messages }) =>
    format.type === "integer" ? "3" : messages.length === 2 ? { vote: "search", query: "seaborn" } : "fail";
  await using ollama = scriptedOllama({ reply });
  using place = studyPlace(ollama.host);
  const [, judged] = (await place.json(`consistency ${SAMPLE} --model juror --runs 2 --votes 1 --trust-jury`)).results;
  assert.match(ollama.chats[1].messages.at(-1).content, /import seaborn/);
  const { juror_between_runs, juror_against_labels, known_exact } = figuresOf(judged);
  assert.deepEqual([juror_between_runs, juror_against_labels, known_exact], [4, 3, 0.25]);
});

Deno.test("a study that cannot be done says why before a ballot is cast", async () => {
  await using ollama = scriptedOllama();
  using place = studyPlace(ollama.host);
  place.write("stray.tsv", "package\tcriterion\ntide\trun-tyme\n");
  const refusals = {
    [`${STUDY} --sample stray.tsv`]: /line 2: .*run-tyme/,
    [`${STUDY} --judge absent`]: /ollama pull absent/,
    [`${STUDY} --totals`]: /totals only/,
    [`${STUDY} --minutes 0.00001`]: /Time ran out/,
    [`jury ${SAMPLE} --temperature 0,1`]: /one variation/,
    [`consistency ${SAMPLE}`]: /models setup/,
  };
  for (const [line, message] of Object.entries(refusals)) {
    const { code, stderr } = await place.bench(line);
    assert.deepEqual([code, message.test(stderr)], [2, true], stderr);
  }
  assert.equal(ollama.chats.length, 0);
});

testWithOllama("a one-word ballot takes one token, and has the probabilities of its votes", async ({ host, model }) => {
  using place = studyPlace(host);
  const options = "--size 1 --runs 2 --votes 1 --prompt one-word --temperature 0 --trust-jury --no-judge";
  const [result] = (await place.json(`consistency ${SAMPLE} --model ${model} ${options}`)).results;
  assert.equal(figuresOf(result).ballot_consistency, 1);
  for (const { vote, reply_tokens, p_pass, p_fail, p_not_applicable } of rowsOf(result, "ballots")) {
    assert.equal(reply_tokens, 1);
    const odds = [p_pass, p_fail, p_not_applicable];
    // A model with random weights may say any word.
    if (vote !== "unreadable") assert.equal(odds[CHOICES.indexOf(vote)], Math.max(...odds));
  }
});
