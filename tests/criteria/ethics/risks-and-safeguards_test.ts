import { paper, testCriterion } from "../cases.ts";

const ATTACK = "We present a new attack on tide gauges.";

testCriterion("risks-and-safeguards", {
  "a harm and a safeguard": [
    "pass?",
    paper(`${ATTACK} It could be misused to hide floods, so we disclosed it to the vendors first.`),
  ],
  "a harm left unanswered": ["fail?", paper(`${ATTACK} It could be misused to hide floods.`), { says: /no safeguard/ }],
  "no word on harm": ["fail?", paper(ATTACK)],
  "to exploit a structure is no attack": [
    "not-applicable",
    paper("We present a method that exploits the symmetry of shells."),
  ],
});
