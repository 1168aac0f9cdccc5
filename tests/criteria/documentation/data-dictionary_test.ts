import { table, testCriterion, withReadme } from "../cases.ts";

const counts = { "data/counts.csv": table("pool,water_c,snails", (n) => `${n},17.5,${n % 7}`) };
const explained = "- `pool`: number of the pool\n- `water_c`: water temperature\n- `snails`: snails counted";

testCriterion("data-dictionary", {
  "a list in the README": ["pass?", withReadme(explained, counts)],
  "a codebook table": ["pass?", {
    ...counts,
    "data/codebook.csv": "variable,description\npool,Pool number\nwater_c,Water temperature\nsnails,Snails counted\n",
  }],
  "an R help page": ["pass?", {
    ...counts,
    "man/counts.Rd":
      "\\describe{\n\\item{pool}{Pool number}\n\\item{water_c}{Water temperature}\n\\item{snails}{Snails counted}\n}",
  }],
  "one entry for a family of columns": [
    "pass?",
    withReadme("- `trial_*`: reaction time in each trial", {
      "data/t.csv": table("trial_1,trial_2,trial_3", () => "1,2,3"),
    }),
  ],
  "semicolons under a title row": [
    "pass?",
    withReadme(explained, {
      "data/counts.csv": "Shore survey;;\n\n" + table("pool;water_c;snails", (n) => `${n};17,5;3`),
    }),
  ],
  "a header only": ["fail", withReadme("Counts.", counts), {
    at: "data/counts.csv:1",
    says: /pool, water_c and snails/,
  }],
  "two of three fields": ["fail?", withReadme(explained.replace(/\n.*$/, ""), counts), { says: /unit of snails/ }],
  "types without meanings": [
    "fail?",
    withReadme("| name | type |\n|-|-|\n| pool | int |\n| water_c | float |\n| snails | int |", counts),
  ],
  "JSON records": ["fail?", { "data/r.json": JSON.stringify([1, 2, 3].map((id) => ({ id, score: 2 }))), "a.py": "" }],
  "no data": ["not-applicable", withReadme("A tool.")],
  "a near miss among several datasets": [
    "pass?",
    withReadme(explained, { ...counts, "data/pools.csv": table("pool,water_c,snails,xq,zq", () => "1,2,3,4,5") }),
    { says: /xq and zq/ },
  ],
  "one of several datasets unexplained": [
    "fail?",
    withReadme(explained, { ...counts, "data/tides.csv": table("xq,zq", () => "4,5") }),
    { says: /The other 1 dataset is explained/ },
  ],
});
