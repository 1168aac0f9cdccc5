import assert from "node:assert/strict";
import { paperFrom } from "../../../../core/paper/open.ts";
import { DETECTORS } from "../../../../criteria/detectors.ts";
import { gatherPaperFacts } from "../../../../criteria/facts/paper/paper.ts";
import { soupOf, testProperty } from "../../../support/property.ts";
import { paper } from "../../cases.ts";

async function factsOf(...paragraphs) {
  const bytes = new TextEncoder().encode(paper(paragraphs.join("\n\n"))["PAPER.md"]);
  return gatherPaperFacts(await paperFrom("PAPER.md", bytes));
}

const [THEOREM, LEMMA] = ["Theorem 1. The count x = f(t) is bounded.", "Lemma 2. Each tide t > 0 ends."];

for (
  const [name, [paragraphs, standings]] of Object.entries({
    "a proof goes to the latest statement": [[THEOREM, LEMMA, "Proof. It ebbs."], ["unproved", "main"]],
    "or to those that it names": [[THEOREM, LEMMA, "Proof of Theorem 1 and 3. It ebbs."], ["main", "unproved"]],
    "or, by a key, to the first of its kind": [[THEOREM, LEMMA, "Proof of lem:tide. It ebbs."], ["unproved", "main"]],
    "a proof of nothing stated proves nothing": [["Proof. It ebbs.", THEOREM, "Proof of cor:x. So."], ["unproved"]],
    "an appendix states a result again": [[THEOREM, "## Appendix", THEOREM, "Proof. It ebbs."], ["deferred"]],
    "a proof may only point": [[THEOREM, "Proof. See the supplement."], ["deferred"]],
    "or be omitted": [[THEOREM, "Proof. Omitted."], ["omitted"]],
    "one sentence may point to all proofs": [[
      "All proofs are in the appendix.",
      ...["A", "B", "C", "D"].map((pool) => `Pool ${pool} is deep.`),
      THEOREM,
    ], ["deferred"]],
    "a corollary needs no proof": [[THEOREM, "Proof. It ebbs.", "Corollary 3. So x < 9."], ["main", "main"]],
    "a credited result is not the authors'": [["Theorem 1 (Byron, 1999). The count x = 1."], []],
    "a hypothesis is no theorem": [["Proposition 1. Trust raises sales."], []],
  })
) {
  Deno.test(`theory: ${name}`, async () => {
    assert.deepEqual((await factsOf(...paragraphs)).theory.results.map(({ proved }) => proved), standings);
  });
}

Deno.test("ligatures and mathematical letters are read as plain ones", async () => {
  const { text } = await factsOf("The ﬁt has 𝑝 < 0.05.");
  assert.equal(text.sentences.at(-1).text, "The fit has p < 0.05.");
});

Deno.test("a method is proposed by calling it one's own often enough", async () => {
  const algorithmsIn = async (times) => (await factsOf("Our method counts. ".repeat(times))).method.algorithms.length;
  assert.deepEqual([await algorithmsIn(3), await algorithmsIn(4)], [0, 4]);
});

Deno.test("a formula is numbered or displayed", async () => {
  const { method } = await factsOf("So a = b (1)", "See the list (2)", "| rate = a / b |\n|-|\n| name='a' |");
  assert.deepEqual(method.equations.map(({ text }) => text), ["So a = b (1)", "| rate = a / b |"]);
});

Deno.test("training is the authors' own, and of models", async () => {
  const own = "The network was trained for 9 epochs [3].";
  const { learning } = await factsOf(own, "The network was trained on shells [3].", "We trained the raters.");
  assert.deepEqual(learning.trains.map(({ text }) => text), [own]);
});

const PIECES = [
  ...[
    "Theorem 1. ",
    "Lemma A.2 (",
    "THEOREM. ",
    "Proposition 3: ",
    "Proof. ",
    "Proof of ",
    "Proof sketch. ",
    "Thm 1, 2",
  ],
  ...["See the appendix. ", "Omitted. ", "□ ", "We prove ", "x = y (1)", "[3]", ")", "\n\n", "\n\n## Appendix\n\n"],
  ...["We propose a method. ", "We prompted GPT-4. ", "We recruited 9 participants. ", "A t-test gave p < .1. ", "𝑝"],
];

testProperty(
  "any paper gets a conclusion on each criterion, from its own sentences",
  [soupOf(...PIECES)],
  async (text) => {
    const facts = await factsOf(text);
    for (const criterion of DETECTORS.filter(({ scope }) => scope === "paper")) {
      const { headline, reason, places } = criterion.detect(facts);
      assert.doesNotMatch(`${headline} ${reason}`, /undefined|NaN/);
      for (const { block, start, end } of places) assert(!block || (start <= end && end <= block.text.length));
    }
  },
  100,
);
