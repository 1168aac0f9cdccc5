import assert from "node:assert/strict";
import { backgroundText } from "../../../agents/check/jury/background.ts";
import { conveneJury } from "../../../agents/check/jury/convene.ts";
import { paperFrom } from "../../../core/paper/open.ts";
import { Examination } from "../../../criteria/assess.ts";
import { DETECTORS } from "../../../criteria/detectors.ts";
import { juryRequest } from "../../support/jury.ts";
import { memoryPackage } from "../../support/memory-package.ts";
import { scriptedOllama } from "../../support/scripted-ollama.ts";
import { fenced, paper, table, withReadme } from "../cases.ts";

async function shown(id, submission, room = 20_000) {
  const examination = await Examination.of(submission);
  const criterion = DETECTORS.find((criterion) => criterion.id === id);
  const background = await examination.background({ criterion, finding: examination.judge(criterion) });
  return backgroundText(background, room).join("\n\n");
}

const TOKEN = ["ghp", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"].join("_");
const FILES = withReadme(`Log in with ${TOKEN}.\n\n${fenced("python clean.py")}`, {
  "clean.py": `# Drops the dry pools.\nimport pandas as pd\nseed = "${TOKEN}"\n` +
    'pd.read_csv("raw/pools.csv").dropna().to_csv("clean.csv")\n',
  "raw/pools.csv": table("pool,keeper", (n) => `${n},Quillfeather`),
});

Deno.test("a judge sees the README, the files, the columns, the steps and who writes a file", async () => {
  const pkg = await memoryPackage(FILES);
  const provenance = await shown("data-provenance", { pkg });
  assert.match(provenance, /From README.md:\n\| # Tide study/);
  assert.match(provenance, /\| raw\/: pools.csv/);
  assert.match(provenance, /\| raw\/pools.csv \(at least 30 rows\): pool, keeper/);
  assert.match(provenance, /\| clean.py reads raw\/pools.csv \(shipped\); writes clean.csv/);
  const driver = await shown("one-command-driver", { pkg });
  assert.match(driver, /\| 1\. python clean.py; reads raw\/pools.csv \(shipped\); writes clean.csv/);
  assert.match(driver, /line 1: # Drops the dry pools/);
});

Deno.test("no criterion's background shows a secret or a table's rows", async () => {
  const examination = await Examination.of({ pkg: await memoryPackage(FILES) });
  for (const criterion of DETECTORS.filter(({ scope }) => scope === "artifact")) {
    const background = await examination.background({ criterion, finding: examination.judge(criterion) });
    assert.doesNotMatch(JSON.stringify(background), /a1B2c3D4|Quillfeather/, criterion.id);
  }
});

Deno.test("where room is short, the section that bears on the criterion stays, and the cut is told", async () => {
  const sections = Array.from({ length: 60 }, (_, n) => `## Pool ${n}\n\n${"Snails graze here. ".repeat(20)}`);
  const pkg = await memoryPackage(withReadme([...sections, "## Cost\n\nIt takes a night to finish."].join("\n\n")));
  const text = await shown("run-time", { pkg }, 3000);
  assert.match(text, /The docs \(\d+ more parts are left out\):[^]*It takes a night/);
  assert.ok(text.length < 4000);
});

Deno.test("a paper's background has its headings and whole paragraphs", async () => {
  const text = paper("We counted snails. One limitation is the season.\n\n## Outlook\n\nTides turn.")["PAPER.md"];
  const given = await paperFrom("PAPER.md", new TextEncoder().encode(text));
  assert.match(
    await shown("limitations-discussed", { paper: given }),
    /Method \| Outlook[^]*From Method:\n\| We counted snails. One limitation is the season./,
  );
});

Deno.test("background is built only for a large model that counts", async () => {
  await using ollama = scriptedOllama({
    models: [{ name: "small:latest", parameters: 1e9 }, { name: "large:latest", parameters: 9e9 }],
  });
  let built = 0;
  const background = () => (built++, [{ title: "The docs", pieces: [{ text: "Snails graze.", weight: 0 }] }]);
  await conveneJury(juryRequest(ollama.host, { models: ["small"], background }));
  assert.equal(built, 0);
  await conveneJury(juryRequest(ollama.host, { models: ["large", "small"], background }));
  const readers = ollama.chats.filter(({ messages }) => messages[1].content.includes("| Snails graze."));
  assert.deepEqual([built, ...new Set(readers.map(({ model }) => model))], [1, "large:latest"]);
});
