import { paper, testCriterion } from "../cases.ts";

const PEOPLE = "We recruited 24 participants. Participants were asked to sort shells.";

testCriterion("ethics-and-consent", {
  "review and consent": [
    "pass?",
    paper(`${PEOPLE} Our ethics committee approved the study. All gave informed consent.`),
  ],
  "review alone": ["fail?", paper(`${PEOPLE} Our ethics committee approved the study.`), {
    says: /how participants gave consent/,
  }],
  "guidelines and anonymity": [
    "fail?",
    paper(`${PEOPLE} We followed ethical guidelines, and answers were anonymous.`),
    {
      says: /ethical review or consent/,
    },
  ],
  "mined records": ["not-applicable", paper("We mined the commits of 300 developers.")],
  "a protocol's number": [
    "pass?",
    paper(`${PEOPLE} The study is registered as IRB0004512. All gave informed consent.`),
  ],
  "a word that starts like a board": ["fail?", paper(`${PEOPLE} They rebuilt the heap. All gave informed consent.`), {
    says: /no ethical review/,
  }],
  "consent that was not sought": ["fail?", paper(`${PEOPLE} Our IRB approved it. We did not obtain their consent.`), {
    says: /no consent.*"We did not obtain their consent.", which denies it/,
  }],
});
