import { DATA_ONLY, paper, table, testCriterion, withReadme } from "../cases.ts";

const questions = ["How old are you?", "Do you dive?", "How often?", "Why do you?"].join("\n\n");

testCriterion("participant-materials", {
  "a questionnaire": ["pass", withReadme("We surveyed divers.", { "questionnaire.md": questions }), {
    at: "questionnaire.md:1",
  }],
  "a survey export": ["pass?", withReadme("We surveyed divers.", { "form.qsf": "{}" })],
  "abbreviated headers": ["fail?", withReadme("Answers.", { "data/a.csv": table("ResponseId,Q1", (n) => `R_${n},3`) })],
  "a link to the live form": ["fail?", withReadme("Our questionnaire is at https://forms.example.org/x.")],
  "a statistics office's survey": [
    "not-applicable?",
    withReadme("We use the questionnaire of the national household survey."),
  ],
  "no people": ["not-applicable", DATA_ONLY],
  "participants in the paper alone": ["fail?", paper("We recruited 24 participants.", DATA_ONLY), { at: "PAPER.md:5" }],
  "a paper with only interviews": ["not-applicable", paper("We interviewed 12 wardens.", DATA_ONLY)],
  "instructions": [
    "pass?",
    withReadme("We surveyed divers.", { "instructions.md": "You will dive.\nYou can stop.\nYou are paid.\n" }),
    { at: "instructions.md:1" },
  ],
  "instructions to install": [
    "fail?",
    withReadme("We surveyed divers.", { "instructions.md": "You will install it.\nYou can stop.\nYou are done.\n" }),
  ],
  "a questionnaire that cannot be read": [
    "undecided?",
    withReadme("We surveyed divers.", { "questionnaire.pdf": "%PDF-1.4\n" }),
    { at: "questionnaire.pdf" },
  ],
  "questions as headers": [
    "pass?",
    withReadme("We surveyed divers.", {
      "data/a.csv": table([..."ABCD"].map((pool) => `How often do you dive in pool ${pool}`).join(), () => "1,2,3,4"),
    }),
    { at: "data/a.csv:1" },
  ],
});
