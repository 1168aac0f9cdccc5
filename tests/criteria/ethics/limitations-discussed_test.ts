import { paper, testCriterion } from "../cases.ts";

testCriterion("limitations-discussed", {
  "a limitation with its effect": [
    "pass?",
    paper("We sampled one coast, so the counts may not generalise to warmer seas."),
  ],
  "future work only": ["fail?", paper("In future work, we will address the limitations of our nets.")],
  "boilerplate": ["fail?", paper("As with any study, there are threats to validity.")],
  "the limitations of others": ["fail?", paper("We overcome the limitations of earlier surveys.")],
  "a concession among the results": [
    "pass?",
    paper("We count.\n\n## Results\n\nHowever, the counts at night are unreliable."),
    { at: "PAPER.md:9" },
  ],
  "named twice, with an effect": [
    "pass",
    paper("A limitation of our study is its one coast. Another caveat is the season. The counts may not generalise."),
  ],
  "a limitation that is overcome": ["fail?", paper("We overcome the limitation of hand counts.")],
});
