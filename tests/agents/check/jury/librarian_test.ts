import assert from "node:assert/strict";
import { runCheck } from "../../../../agents/check/run.ts";
import { JurorProcess } from "../../../../agents/check/jury/juror-process.ts";
import { Librarian } from "../../../../agents/check/jury/librarian/librarian.ts";
import { startReader } from "../../../../agents/check/reader/client.ts";
import { permittedHost } from "../../../../core/ollama/host.ts";
import { fuse } from "../../../../core/search/fusion.ts";
import { openStore } from "../../../../core/store/store.ts";
import { caseAsked } from "../../../support/jury.ts";
import { paperEndingWith } from "../../../support/linked-paper.ts";
import { testWithEmbeddings } from "../../../support/real-ollama.ts";
import { scratch } from "../../../support/scratch.ts";
import { scriptedOllama } from "../../../support/scripted-ollama.ts";

const README = "# Snails\n\nThis study is released under the MIT License.\n";
const VOTE = { models: ["juror"], trustJury: true, jury: "all", votes: 1, store: ":memory:" };
const searchFor = (query) => ({ reason: "", citations: [], vote: "search", query });

Deno.test("fusion puts first what both rankings hold", () => {
  assert.deepEqual(fuse([1, 2, 3], [4, 3]), [3, 1, 4, 2]);
});

testWithEmbeddings("meaning finds what words miss, and no text is embedded twice", async ({ host, model }) => {
  using folder = scratch({
    "README.md": README,
    "a.md": "The gardeners grow beans, leeks and potatoes.\n",
    "b.md": "A complete run lasts about nine hours on a laptop.\n",
    "c.md": "Figures are drawn in blue and orange.\n",
  });
  await using reader = startReader(folder.root);
  await using process = new JurorProcess(permittedHost(host, false), { timeoutSeconds: 120 });
  using store = openStore(":memory:");
  const embedded = [];
  const embed = process.embed.bind(process);
  process.embed = (name, texts) => (embedded.push(...texts), embed(name, texts));
  const firstFound = async (embeddings) => {
    const library = {
      reader,
      process,
      embeddings,
      allowCloud: false,
      memory: store.juryMemory,
      vectors: store.vectors(),
    };
    return (await (await Librarian.open(library)).search("execution time duration", "artifact"))[0]?.path;
  };
  assert.deepEqual([await firstFound(false), await firstFound(model), await firstFound(undefined)], [
    undefined,
    "b.md",
    "b.md",
  ]);
  assert.equal(embedded.length, 5);
});

Deno.test("a model classifies only the file that rules cannot, which can then be searched", async () => {
  await using ollama = scriptedOllama({
    reply: ({ format, messages }) =>
      format.enum ? '"documentation"' : messages.length === 2 ? searchFor("barnacles") : "pass",
  });
  using folder = scratch({
    "README.md": README,
    "fit.py": "print(1)\n",
    "a.csv": "a,b\n1,2\n",
    "FIELDWORK": "We also counted barnacles.\n",
  });
  const { report } = await runCheck({ ...VOTE, source: folder.root, host: ollama.host, only: ["licence"] });
  const classified = ollama.chats.filter(({ format }) => format.enum).map(({ messages }) =>
    messages[1].content.split("\n")[0]
  );
  assert.deepEqual(classified, ["File: FIELDWORK"]);
  assert.equal(report.verdicts[0].ballots[0].found[0].quote, "We also counted barnacles.");
});

Deno.test("when embeddings fail, the search goes on by words", async () => {
  await using ollama = scriptedOllama({
    models: ["juror:latest", "vectors:latest"],
    reply: [searchFor("snails"), "pass"],
    intercept: (_request, path) =>
      path === "/api/embed" ? Response.json({ error: "out of memory" }, { status: 500 }) : undefined,
  });
  using folder = scratch({ "README.md": README, "notes.md": "Snails hide at noon.\n" });
  const request = { ...VOTE, source: folder.root, host: ollama.host, only: ["licence"] };
  const { report } = await runCheck({ ...request, embeddings: "vectors" });
  assert.deepEqual(report.warnings.map(({ code }) => code), ["embeddings-fault"]);
  assert.ok(report.verdicts[0].ballots[0].found.some(({ path }) => path === "notes.md"));
  await assert.rejects(runCheck({ ...request, embeddings: "absent" }), /ollama pull absent/);
});

Deno.test("a juror on a paper searches the paper, and cites its pages", async () => {
  await using ollama = scriptedOllama({ reply: [searchFor("low tide"), "pass"] });
  using folder = scratch({ "paper.pdf": await paperEndingWith("None."), "pkg/README.md": "# At low tide\n" });
  const request = { ...VOTE, source: folder.path("pkg"), paper: folder.path("paper.pdf"), host: ollama.host };
  const [{ found }] = (await runCheck({ ...request, only: ["limitations-discussed"] })).report.verdicts[0].ballots;
  assert.deepEqual([...new Set(found.map(({ path, page }) => `${path} ${page}`))], ["paper.pdf 1"]);
});

Deno.test("a model that qualifies on packages alone only advises on papers", async () => {
  await using ollama = scriptedOllama({
    reply: (chat) => caseAsked(chat)?.dossier.criterion.scope === "artifact" ? caseAsked(chat).answer : "fail",
  });
  const open = (scope) => `  - { id: on-${scope}, scope: ${scope}, question: Is it so?, pass: It is. }\n`;
  using folder = scratch({
    "paper.pdf": await paperEndingWith("None."),
    "pkg/README.md": README,
    "venue.yaml": `name: V\ncriteria:\n${open("artifact")}${open("paper")}`,
  });
  const { report } = await runCheck({
    source: "pkg",
    paper: "paper.pdf",
    profile: "venue.yaml",
    only: ["on-artifact", "on-paper"],
    from: folder.root,
    models: ["juror"],
    host: ollama.host,
    store: ":memory:",
  });
  assert.deepEqual(report.verdicts.map(({ decided_by }) => decided_by), ["jury", "rule"]);
  assert.match(
    report.warnings.find(({ code }) => code === "advisory-model").message,
    /did not qualify to judge whole criteria for papers/,
  );
});
