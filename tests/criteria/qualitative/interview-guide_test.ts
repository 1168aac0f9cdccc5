import { DATA_ONLY, paper, testCriterion, withReadme } from "../cases.ts";

const HELD = "We held semi-structured interviews with twelve beekeepers.";
const TOPICS = ["hives", "queens", "swarms", "mites", "honey", "wax", "winter", "neighbours"];
const QUESTIONS = TOPICS.map((topic, index) => `${index + 1}. How do you deal with ${topic}?`).join("\n");

testCriterion("interview-guide", {
  "a guide with its questions": ["pass", withReadme(HELD, { "interview-guide.md": `# Guide\n\n${QUESTIONS}\n` }), {
    at: "interview-guide.md:3",
  }],
  "questions in a section of the README": [
    "pass?",
    withReadme(`${HELD}\n\n## Interview protocol\n\n${QUESTIONS}`, {}),
    { at: "README.md:7" },
  ],
  "requests in place of question marks": [
    "pass",
    withReadme(HELD, { "interviews/protocol.txt": TOPICS.map((topic) => `- Tell me about your ${topic}.`).join("\n") }),
  ],
  "no guide": ["fail", withReadme(`${HELD} The interviewees signed a form.`, {}), {
    at: "README.md:3",
    says: /Searched README.md/,
  }],
  "research questions": [
    "fail",
    withReadme(`${HELD}\n\n## Interview questions\n\n${QUESTIONS.replace(/^(\d)\./gm, "- RQ$1:")}`, {}),
  ],
  "questions only in a transcript": [
    "fail?",
    withReadme(HELD, {
      "interviews/anna.md": TOPICS.map((topic) => `Interviewer: And ${topic}?\nParticipant: Fine.`).join("\n"),
    }),
  ],
  "a survey's questions": ["fail?", withReadme(HELD, { "survey-questions.md": QUESTIONS })],
  "interviews that only the paper tells of": ["fail", paper(`${HELD} We interviewed each of them twice.`, DATA_ONLY)],
  "a statistics office's interviews": [
    "not-applicable?",
    withReadme("The census bureau conducted household interviews in 2010."),
  ],
  "no interviews": ["not-applicable?", DATA_ONLY],
});
