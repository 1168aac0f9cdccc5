import { DATA_ONLY, table, testCriterion, withReadme } from "../cases.ts";

const survey = (column, value) =>
  withReadme("Our participants answered a questionnaire.", {
    "data/s.csv": table(`ResponseId,${column}`, (n) => `R_${n},${value(n)}`),
  });

testCriterion("no-personal-data", {
  "pseudonyms": ["pass", survey("age", (n) => 20 + n)],
  "a blanked email column": ["pass", survey("RecipientEmail", () => "")],
  "emails": ["fail", survey("RecipientEmail", (n) => `person${n}@uni-tide.de`), {
    at: "data/s.csv:1",
    blocks: true,
    settled: true,
  }],
  "IP addresses": ["fail", survey("IPAddress", (n) => `84.12.7.${n}`)],
  "crowd-worker IDs": ["fail", survey("WorkerId", (n) => `A2XK9Q7LMNP${10 + n}`)],
  "names": ["fail", survey("Full name", (n) => `Ada ${"BCDEFG"[n % 6]}yron`)],
  "mined commit emails": ["fail", { "data/log.txt": table("", (n) => `commit by dev${n}@tide-corp.io`), "a.py": "" }],
  "authors of cited papers": ["not-applicable", {
    "data/p.csv": table("title,doi,author name", (n) => `T${n},10.1/${n},Ada ${"BCD"[n % 3]}yron`),
    "a.py": "",
  }],
  "not about people": ["not-applicable", DATA_ONLY],
  "phone numbers": ["fail", survey("Mobile", (n) => `+49 170 55501${10 + n}`), {
    says: /phone numbers/,
    settled: true,
  }],
  "the price of an automobile": ["pass", survey("Automobile price", (n) => `${100_000_000 + n}`)],
  "passports": ["fail", survey("Passport", (n) => `C${1000 + n}`), { says: /government IDs/ }],
  "names, with consent": ["pass", {
    ...survey("Full name", (n) => `Ada ${"BCDEFG"[n % 6]}yron`),
    "README.md": "# Survey\n\nAll participants agreed to be named.\n",
  }, { at: "README.md:3", settled: false }],
});
