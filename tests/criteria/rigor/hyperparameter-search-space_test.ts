import { paper, testCriterion } from "../cases.ts";

const TRAINING = "We trained a network with a learning rate of 0.01.";

testCriterion("hyperparameter-search-space", {
  "a grid": ["pass?", paper(`${TRAINING} We tuned the batch size over {16, 32, 64}.`)],
  "a random search without a budget": [
    "fail?",
    paper(`${TRAINING} We tuned the batch size by random search over {16, 32, 64}.`),
    { says: /number of trials/ },
  ],
  "final values": ["fail?", paper(TRAINING)],
  "fixed without tuning": ["not-applicable?", paper(`${TRAINING} We did not tune any hyperparameter.`)],
  "a prior is not tuned": ["not-applicable", paper("We gave the prior's hyperparameters a value of 2.")],
});
