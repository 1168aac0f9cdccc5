import { paper, testCriterion } from "../cases.ts";

testCriterion("dataset-statistics", {
  "a count and a descriptor": ["pass?", paper("Our dataset has 1,204 images in four classes.")],
  "only a name": ["fail?", paper("We evaluate on CIFAR-10.")],
  "a vague size": ["fail?", paper("We collected a dataset of thousands of images.")],
  "no data": ["not-applicable?", paper("We argue that the coast deserves more care.")],
});
