import assert from "node:assert/strict";
import { paperFrom } from "../../core/paper/open.ts";
import { Examination } from "../../criteria/assess.ts";
import { DETECTORS } from "../../criteria/detectors.ts";
import { paper } from "./cases.ts";

const TRAINED = "We train a network with a learning rate of 0.01 for 20 epochs. Its accuracy on the test set is 91.2%.";
const PEOPLE = "We recruited 24 participants who had to be adults. They gave informed consent.";

/** What makes the criterion apply, the question, and an answer in words that the rules do not know. */
const UNFORESEEN = {
  "limitations-discussed": [TRAINED, "limitation", "Snails of warmer coasts are another matter altogether."],
  "variability-reported": [`${TRAINED} We made 5 runs.`, "spread", "Ribbons reach from the worst run to the best."],
  "hyperparameter-selection": [TRAINED, "settings-origin", "Everything is left as the library ships it."],
  "hyperparameter-search-space": [
    TRAINED,
    "settings-tried",
    "The width was doubled from four until it was sixty-four.",
  ],
  "data-splits": [TRAINED, "data-split", "Every fifth photo was kept back from the learner."],
  "complexity-analysis": ["We propose a new algorithm.", "cost-growth", "Twice the snails take twice as long."],
  "third-party-terms": ["We use the MNIST dataset.", "reuse-terms", "The owners of all data let us use them."],
  "ethics-and-consent": [PEOPLE, "ethics-review", "The faculty's watchdog gave us the green light."],
  "participant-sampling": [PEOPLE, "recruitment", "We stopped walkers on the beach."],
};
for (const [id, [setting, question, sentence]] of Object.entries(UNFORESEEN)) {
  Deno.test(`${id}: an unknown wording fails unsettled, and passes by a jury's yes`, async () => {
    const text = new TextEncoder().encode(paper(`${setting} ${sentence}`)["PAPER.md"]);
    const examination = await Examination.of({ paper: await paperFrom("PAPER.md", text) });
    const criterion = DETECTORS.find((criterion) => criterion.id === id);
    const before = examination.judge(criterion);
    assert.deepEqual([before.lean, before.settled], ["fail", false]);
    assert.ok(before.questions.some((open) => open.question === question));
    const passage = examination.passages("paper").find(({ text }) => text === sentence).id;
    const after = examination.judge(criterion, { answers: [{ question, passage, yes: true, sure: true }] });
    assert.deepEqual([after.lean, after.settled], ["pass", false]);
    assert.ok(after.excerpts.some(({ quote }) => quote?.startsWith(sentence)));
  });
}
