import { paper, testCriterion } from "../cases.ts";

testCriterion("availability-statement", {
  "a link to the authors' own code": ["pass", paper("Our code is available at https://github.com/tide-lab/snails."), {
    at: "PAPER.md:5",
  }],
  "a reason for withholding": ["pass?", paper("Our data cannot be shared, because they hold sensitive locations.")],
  "an accession number": ["pass?", paper("The reads were deposited under accession number PRJNA123456.")],
  "a promise": ["fail?", paper("Our code will be released upon acceptance."), { says: /promises/ }],
  "on request, with no reason": ["fail?", paper("Our data are available upon request.")],
  "a link to somebody else's tool": [
    "fail?",
    paper("We collected a dataset, and used the Shelly library (https://github.com/other/shelly) to plot it."),
    { says: /which has 1 link, for a link or identifier of the authors. own/ },
  ],
  "an essay": ["not-applicable?", paper("We argue that the coast deserves more care.")],
});
