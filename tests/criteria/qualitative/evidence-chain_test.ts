import assert from "node:assert/strict";
import { DATA_ONLY, findingFor, table, testCriterion, withReadme } from "../cases.ts";

const CODED = "We ran a thematic analysis of what our participants said.";
const EXCERPTS = table("Participant,Code,Quote", (n) => `P${n},loss,my mother wept`);
const quotations = (source) => [1, 2, 3, 4, 5].map((n) => `- Loss: "my mother wept"${source(n)}`).join("\n");

testCriterion("evidence-chain", {
  "coded excerpts with their speakers": ["pass", withReadme(CODED, { "data/excerpts.csv": EXCERPTS }), {
    at: "data/excerpts.csv:1",
  }],
  "a matrix of threads and themes": [
    "pass?",
    withReadme(CODED, { "thematic/causes.csv": table(",mites,cold", (n) => `https://forum.example/${n},1,`) }),
  ],
  "quotations with identifiers": ["pass?", withReadme(CODED, { "quotes.md": quotations((n) => ` (P${n})`) })],
  "quotations without identifiers": ["fail?", withReadme(CODED, { "quotes.md": quotations(() => "") })],
  "a review's extraction sheet": [
    "pass?",
    withReadme("The data of our systematic mapping study.", {
      "data.csv": table("Paper,Year,Method,Species", (n) => `${n},2020,survey,bee`),
    }),
  ],
  "counts for each theme": [
    "fail?",
    withReadme(CODED, { "themes.csv": table("ID,Theme,Count", (n) => `T${n},loss ${n},${n}`) }),
    { says: /Searched/ },
  ],
  "answers that are not coded": [
    "fail?",
    withReadme(CODED, { "data/answers.csv": table("Participant,Age,Town,Answer", (n) => `P${n},40,Ely,fine`) }),
  ],
  "withheld, with a reason": [
    "not-applicable?",
    withReadme(`${CODED} To protect their anonymity, the responses are not included.`),
  ],
  "withheld, with no reason": ["fail?", withReadme(`${CODED} The responses are not included.`)],
  "no coding": ["not-applicable?", DATA_ONLY],
});

Deno.test("evidence-chain: what participants said is not shown", async () => {
  const markdown = EXCERPTS.trim().replace(/^.*$/gm, (row) => `| ${row.replaceAll(",", " | ")} |`)
    .replace("\n", "\n| --- | --- | --- |\n");
  for (const files of [{ "coding.csv": EXCERPTS }, { "coding.md": markdown }]) {
    const finding = await findingFor("evidence-chain", withReadme(CODED, files));
    assert.equal(finding.lean, "pass");
    assert.doesNotMatch(JSON.stringify(finding), /wept/);
  }
});
