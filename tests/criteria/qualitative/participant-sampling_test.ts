import { paper, testCriterion } from "../cases.ts";

const PEOPLE = "We recruited 24 participants. Participants were asked to sort shells.";

testCriterion("participant-sampling", {
  "a strategy and a channel": [
    "pass?",
    paper(`${PEOPLE} We used purposive sampling, and invited them through a mailing list.`),
  ],
  "a head count": ["fail?", paper(PEOPLE)],
  "the sampling of a test set": [
    "fail?",
    paper(`${PEOPLE} We invited them by email. We built the test set by stratified sampling.`),
    { says: /criteria or strategy/ },
  ],
  "nobody took part": ["not-applicable", paper("We counted snails at low tide.")],
  "public cases need no channel": [
    "pass?",
    paper("In a case study, we selected three projects because they are large."),
  ],
  "a channel, and no criteria": ["fail?", paper("We recruited 12 participants through a mailing list."), {
    says: /gives no criteria or strategy of selection\n/,
  }],
});
