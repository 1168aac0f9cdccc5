import { PLANTED } from "../../core/sensitive/planted.ts";
import { DATA_ONLY, table, testCriterion, withReadme } from "../cases.ts";

const survey = (column, value) =>
  withReadme("Our participants answered a questionnaire.", {
    "data/s.csv": table(`ResponseId,${column}`, (n) => `R_${n},${value(n)}`),
  });
const data = (rows) => ({ "a.py": "", "data/people.csv": rows });
const person = (n) => `${["Ada", "Bo", "Cleo"][n % 3]} ${["Marlin", "Okafor", "Quist", "Sato"][n % 4]}`;
const address = (n) => `${person(n).replace(" ", ".").toLowerCase()}@tidemail.org`;
const TEN = [...Array(10).keys()];

testCriterion("no-personal-data", {
  "pseudonyms": ["pass", survey("age", (n) => 20 + n)],
  "a blanked email column": ["pass", survey("RecipientEmail", () => "")],
  "emails": ["fail", survey("RecipientEmail", (n) => `person${n}@uni-tide.de`), {
    at: "data/s.csv:1",
    blocks: true,
  }],
  "IP addresses": ["fail", survey("IPAddress", (n) => `84.12.7.${n}`)],
  "crowd-worker IDs": ["fail", survey("WorkerId", (n) => `A2XK9Q7LMNP${10 + n}`)],
  "names": ["fail?", survey("Full name", (n) => `Ada ${"BCDEFG"[n % 6]}yron`)],
  "mined commit emails": ["fail?", { "data/log.txt": table("", (n) => `commit by dev${n}@tide-corp.io`), "a.py": "" }],
  "authors of cited papers": ["not-applicable", {
    "data/p.csv": table("title,doi,author name", (n) => `T${n},10.1/${n},Ada ${"BCD"[n % 3]}yron`),
    "a.py": "",
  }],
  "not about people": ["not-applicable", DATA_ONLY],
  "phone numbers": ["fail", survey("Mobile", (n) => `+49 170 55501${10 + n}`), {
    says: /phone numbers/,
  }],
  "the price of an automobile": ["pass", survey("Automobile price", (n) => `${100_000_000 + n}`)],
  "passports": ["fail", survey("Passport", (n) => `C${1000 + n}`), { says: /government IDs/ }],
  "names, with consent": ["pass?", {
    ...survey("Full name", (n) => `Ada ${"BCDEFG"[n % 6]}yron`),
    "README.md": "# Survey\n\nAll participants agreed to be named.\n",
  }, { at: "README.md:3" }],
  "full names beside age and income": [
    "fail",
    data(table("name,age,income", (n) => `${person(n)},${20 + n},${n}000`)),
    {
      says: /names in the column "name"/,
      blocks: true,
    },
  ],
  "the same as JSON": ["fail", {
    "a.py": "",
    "data/people.json": JSON.stringify([1, 2, 3, 4].map((n) => ({ name: person(n), age: 30, income: n }))),
  }, { blocks: true }],
  "counties beside age and income": ["pass?", data(table("name,age,income", (n) => `${person(n)} County,40,${n}`))],
  "names of things": ["not-applicable", data(table("name,height", (n) => `${person(n)},${n}`))],
  "a column that is filled only after many rows": [
    "fail",
    data(table("id,email", (n) => `${n},${n > 199_990 ? address(n) : ""}`, 200_000)),
    {
      blocks: true,
    },
  ],
  "one address in a participant's answer": [
    "fail?",
    survey("comment", (n) => n === 9 ? `write to ${address(n)}` : "fine"),
    {
      at: "data/s.csv:10",
      blocks: false,
    },
  ],
  "the author's address in each row": ["pass", {
    ...survey("consent", () => `Ask ${address(1)}`),
    "README.md": `# Survey\n\nOur participants answered. Contact: ${address(1)}\n`,
  }],
  "the makers of a dataset": [
    "not-applicable",
    data(table("CO2 by year", (n) => n < 4 ? `CONTACT: ${address(n)}` : `${n} 7`)),
  ],
  "a list without a header": ["fail?", data(table("", address)), { says: /^holds 12 different email addresses/ }],
  "the correspondents of cited papers": [
    "not-applicable",
    data(table("title,doi,address", (n) => `T,10.1/${n},${address(n)}`)),
  ],
  "the maintainers of a project": ["pass?", {
    "a.py": "",
    "MAINTAINERS.csv": table("who,email", (n) => `${n},${address(n)}`),
  }],
  "rules under a heading": ["not-applicable", data(table("phone", (n) => "-".repeat(9 + n % 9)))],
  "the addresses of firms": [
    "not-applicable",
    data(table("id,text", (n) => `${n},Write to ${["privacy", "dpo", "opt-out"][n % 3]}@firm${n}.com.`)),
  ],
  "a study's own accounts": [
    "pass?",
    data(table("email a,email b", (n) => `bot${n}@tidelab.org,bot${n + 40}@tidelab.org`)),
  ],
  "participants whom a script lists too": ["fail", {
    "ids.py": `IDS = ${JSON.stringify(TEN.map(address))}`,
    "data/a.csv": `email,age\n${TEN.map((n) => `${address(n)},3${n}\n`).join("")}`,
  }],
  "a small SQL dump": ["fail?", {
    "dump.sql": TEN.map((n) => `INSERT INTO people VALUES ('${address(n)}', 3${n});\n`).join(""),
  }],
  "a notebook that shows its table": ["fail?", {
    "a.ipynb": JSON.stringify({
      cells: [{
        cell_type: "code",
        source: "df",
        outputs: [{ data: { "text/html": [1, 2, 3].map((n) => `<td>${address(n)}</td>`) } }],
      }],
    }),
  }],
  ...Object.fromEntries(
    PLANTED.filter(({ name }) => !/\.(?:pdf|docx|pptx|odt)$/.test(name)).map(({ name, bytes }) => [
      `emails in ${name}`,
      [/xpt|7\.3|npz|pkl/.test(name) ? "fail?" : "fail", { "a.py": "", [`data/${name}`]: bytes }, {
        says: /email addresses/,
        blocks: !/xpt|7\.3|npz|pkl/.test(name),
      }],
    ]),
  ),
});
