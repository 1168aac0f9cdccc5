import assert from "node:assert/strict";
import { DATA_ONLY, findingFor, table, testCriterion, withReadme } from "../cases.ts";

const CODED = "We ran a thematic analysis of the answers.";
const MEANING = "The keeper speaks of losing a colony in winter";
const book = (defined) => table("Code,Definition", (n) => `loss ${n},${n <= defined ? MEANING : ""}`, 10);
const LIST = ["Loss", "Cost", "Pride"].map((code) => `- **${code}**: ${MEANING}.`).join("\n");

testCriterion("codebook", {
  "a table of codes and definitions": ["pass", withReadme(CODED, { "codebook.csv": book(10) }), {
    at: "codebook.csv:1",
  }],
  "four codes in five are defined": ["pass", withReadme(CODED, { "codebook.csv": book(8) })],
  "seven codes in ten are defined": ["fail?", withReadme(CODED, { "codebook.csv": book(7) }), {
    says: /defines only 7 of 10 codes/,
  }],
  "a tool's export, with comments": [
    "pass?",
    withReadme(CODED, { "codebook.csv": table("Code,Groundedness,Comment", (n) => `loss ${n},${n},${MEANING}`) }),
  ],
  "a list in the README": ["pass?", withReadme(`${CODED}\n\n## Themes\n\n${LIST}`, {}), { at: "README.md:7" }],
  "a glossary in JSON": [
    "pass?",
    withReadme(CODED, { "glossary.json": JSON.stringify({ loss: MEANING, cost: MEANING, pride: MEANING }, null, 1) }),
  ],
  "labels and counts": ["fail?", withReadme(CODED, { "codes.csv": table("Code,Count", (n) => `loss ${n},${n}`) })],
  "quotations alone": [
    "fail?",
    withReadme(CODED, { "themes.md": ["Loss", "Cost", "Pride"].map((code) => `- ${code}: "${MEANING}"`).join("\n") }),
  ],
  "descriptions of the coded items": [
    "fail?",
    withReadme(CODED, { "data/posts.csv": table("Post,Description,Category", (n) => `${n},${MEANING},kind ${n % 3}`) }),
  ],
  "a codebook of variables": [
    "fail?",
    withReadme(CODED, { "codebook.csv": table("Variable,Description", (n) => `q${n},${MEANING}`) }),
  ],
  "nothing but a README": ["fail", withReadme(CODED, {}), { at: "README.md:3", says: /Searched/ }],
  "no coding": ["not-applicable?", DATA_ONLY],
});

Deno.test("codebook: the examples in a codebook are not shown", async () => {
  const rows = [1, 2, 3].map((n) => `| loss ${n} | ${MEANING} | my mother wept |`);
  const books = {
    "codebook.csv": table("Code,Definition,Example", (n) => `loss ${n},${MEANING},my mother wept`),
    "codebook.md": ["| Code | Definition | Example |", "| --- | --- | --- |", ...rows].join("\n"),
    "codebook.txt": LIST.replaceAll("\n", "\nExample: my mother wept\n"),
  };
  for (const [name, text] of Object.entries(books)) {
    const finding = await findingFor("codebook", withReadme(CODED, { [name]: text }));
    assert.equal(finding.lean, "pass", name);
    assert.doesNotMatch(JSON.stringify(finding), /wept/, name);
  }
});
