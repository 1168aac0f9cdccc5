import assert from "node:assert/strict";
import { finished, workplace } from "../support/command-line.ts";
import { scriptedOllama } from "../support/scripted-ollama.ts";

const FILES = { "pkg/README.md": "# Quokka counts\n\nThis study is released under the MIT License.\n" };
const VOTE = ["check", "pkg", "--model", "juror", "--trust-jury", "--jury", "all", "--votes", "3"];

Deno.test("a jury's run is stored, verified, replayed without the server, and deleted with its ballots", async () => {
  await using ollama = scriptedOllama({ reply: [{ reason: "A-JURORS-WORDS", citations: [1], vote: "fail" }] });
  using user = workplace(FILES, ollama);
  const report = await user.json(...VOTE, "--only", "licence");
  const [{ outcome, lean, decided_by, ballots }] = report.verdicts;
  assert.deepEqual([report.mode, lean, outcome, decided_by], ["jury", "pass", "fail", "jury"]);
  assert.deepEqual(ballots.map(({ vote, counted }) => [vote, counted]), [["fail", true], ["fail", true]]);

  const asked = ollama.chats.length;
  const again = await user.json(...VOTE, "--only", "licence");
  assert.equal(ollama.chats.length, asked, "an unchanged dossier reuses its ballots");
  assert.deepEqual(again.verdicts, report.verdicts);
  ollama.crash();

  const entry = async (name: string) =>
    JSON.parse((await user.run("evidence", "show", report.run_id, "--entry", name)).stdout);
  const { reader, jury } = await entry("grants.json");
  assert.deepEqual([reader.read, reader.net, jury.read, jury.net], [[user.path("pkg")], [], [], [ollama.host]]);
  assert.match((await entry("models.json"))[0].digest, /[0-9a-f]{64}/);
  const exported = (await user.run("evidence", "export", report.run_id)).stdout;
  const [{ content: prompt }] = ollama.chats[0].messages;
  assert(Object.values(JSON.parse(exported).blobs).some(({ text }) => text.includes(JSON.stringify(prompt))));
  assert.equal((await user.json("evidence", "verify")).runs.filter(({ ok }) => ok).length, 2);
  const replay = await user.json("evidence", "replay", report.run_id);
  assert.deepEqual([replay.equal, replay.ballots, replay.verdicts], [true, 2, report.verdicts]);

  assert(user.holds("A-JURORS-WORDS"));
  await user.json("evidence", "delete", report.run_id, again.run_id);
  assert(!user.holds("A-JURORS-WORDS"));
});

Deno.test({
  name: "Ctrl-C gives a report, and the next check reuses the finished ballots",
  ignore: Deno.build.os === "windows",
}, async () => {
  const [stalled, released] = [Promise.withResolvers<void>(), Promise.withResolvers<string>()];
  await using ollama = scriptedOllama({
    reply: (_chat, index) => index === 2 ? (stalled.resolve(), released.promise) : "fail",
  });
  using user = workplace(FILES, ollama);
  const args = [...VOTE, "--only", "licence,citation"];
  const child = user.spawn([...args, "--format", "json"]);
  const result = finished(child);
  await Promise.race([stalled.promise, result]);
  child.kill("SIGINT");
  const { code, stdout, stderr } = await result;
  released.resolve("fail");
  assert.equal(code, 130, stderr);
  const { verdicts, bundle, warnings } = JSON.parse(stdout);
  assert.deepEqual([verdicts.flatMap(({ ballots }) => ballots).length, bundle.stored, warnings.length], [2, true, 1]);

  const resumed = await user.json(...args);
  assert.deepEqual(resumed.verdicts.map(({ decided_by }) => decided_by), ["jury", "jury"]);
  assert.equal(ollama.chats.length, 5, "two finished, one abandoned, and two more");
});

Deno.test({
  name: "a terminal shows the rules' results, the jury's progress, then the report",
  ignore: Deno.build.os !== "linux",
}, async () => {
  await using ollama = scriptedOllama({ reply: ["fail"] });
  using user = workplace(FILES, ollama);
  const command = [...user.command, ...VOTE, "--only", "licence"].map((word) => `'${word}'`).join(" ");
  const onTerminal = async (NO_COLOR: string) =>
    (await finished(user.start("script", ["-qec", command, "/dev/null"], { env: { TERM: "xterm", NO_COLOR } }))).stdout;
  const plain = await onTerminal("1");
  assert.match(plain, /Rules only[^]*jury is now sitting[^]*Voting: \d of[^]*Rules and a jury[^]*All evidence/);
  assert(!plain.includes("\x1b[1m"));
  assert((await onTerminal("")).includes("\x1b[1m"));
});
