import { paper, testCriterion } from "../cases.ts";

const LABELLING = "We used GPT-4o to label each photo's caption.";

testCriterion("llm-human-validation", {
  "a sample and an agreement": [
    "pass?",
    paper(`${LABELLING} Two authors manually checked 200 captions, and agreed with 94% of the labels.`),
  ],
  "a spot check": ["fail?", paper(`${LABELLING} We manually spot-checked the labels.`)],
  "a model that is only evaluated": ["not-applicable?", paper("We prompted GPT-4o to solve each riddle.")],
});
