import { paper, testCriterion } from "../cases.ts";

const TRAINING = "We trained a network with a learning rate of 0.01.";

testCriterion("hyperparameter-selection", {
  "a measure and its data": ["pass?", paper(`${TRAINING} We chose the batch size with the lowest validation loss.`)],
  "defaults": ["pass?", paper(`${TRAINING} We kept the default hyperparameters.`)],
  "chosen empirically": ["fail?", paper(`${TRAINING} The batch size was chosen empirically.`)],
  "nothing to tune": ["not-applicable", paper("We counted snails at low tide.")],
});
