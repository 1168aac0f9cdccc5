import { DATA_ONLY, paper, table, testCriterion, withReadme } from "../cases.ts";

const CODED = "We applied open coding to the answers.";
const SETTLED = "Disagreements were resolved by discussion.";
const LABELS = { "data/labels.csv": table("id,coder1,coder2", (n) => `${n},loss,cost`) };

testCriterion("coder-agreement", {
  "each coder's labels and a procedure": ["pass?", withReadme(`${CODED}\n\n${SETTLED}`, LABELS), { at: "README.md:5" }],
  "a statistic and a procedure": ["pass?", withReadme(`${CODED} Cohen's kappa was 0.81. ${SETTLED}`)],
  "a statistic with no procedure": ["fail?", withReadme(`${CODED} Cohen's kappa was 0.81.`), {
    says: /Say in README.md how differences were settled/,
  }],
  "a procedure with no record": ["fail?", withReadme(`${CODED} ${SETTLED}`), {
    says: /Add each coder's labels/,
  }],
  "a script is no record": ["fail?", withReadme(`${CODED} ${SETTLED}`, { "kappa.py": "print(1)\n" })],
  "a Likert scale is no record": [
    "fail?",
    withReadme(`${CODED} ${SETTLED}`, { "data/scale.csv": table("item,Agree,Disagree", (n) => `${n},4,5`) }),
  ],
  "conflicts between packages": [
    "fail?",
    withReadme(`${CODED}\n\nVersion conflicts are resolved by pip.`, LABELS),
  ],
  "merged labels only": ["fail?", withReadme(CODED), { says: /Searched/ }],
  "a single coder": ["not-applicable?", withReadme(`${CODED} There was a single coder.`)],
  "a second coder after the first": [
    "fail?",
    withReadme(`${CODED} They were coded by one author, and then by a second.`),
  ],
  "a reflexive approach in the paper": [
    "not-applicable?",
    paper("We used reflexive thematic analysis to code the interviews.", withReadme(CODED)),
  ],
  "no coding": ["not-applicable?", DATA_ONLY],
});
