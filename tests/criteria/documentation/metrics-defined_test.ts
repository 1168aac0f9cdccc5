import { paper, testCriterion } from "../cases.ts";

testCriterion("metrics-defined", {
  "a standard measure": ["pass?", paper("The accuracy is 91.2%.")],
  "F1 with its averaging": ["pass?", paper("We sort shells into five classes. The macro F1 is 0.81.")],
  "F1 without it": ["fail?", paper("We sort shells into five classes. The F1 is 0.81."), { says: /averag/ }],
  "an undefined score": ["fail?", paper("Our vigour score rises by 12%."), { says: /vigour score/ }],
  "no numbers": ["not-applicable?", paper("We argue that the coast deserves more care.")],
});
