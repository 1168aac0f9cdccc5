import { DATA_ONLY, table, testCriterion, withReadme } from "../cases.ts";

testCriterion("open-formats", {
  "CSV": ["pass", DATA_ONLY],
  "a vendor project with an export": ["pass", {
    "coding.nvp": "x".repeat(40),
    "coding.csv": table("a,b", () => "1,2"),
  }],
  "a vendor project alone": ["fail", withReadme("Coding.", { "coding.nvp": "x".repeat(40) }), {
    at: "coding.nvp",
  }],
  "configuration is not data": ["not-applicable", { "a.py": "", "config.json": '{"rate": 1, "epochs": 20}' }],
  "data only as a PDF": ["fail?", withReadme("Snails.", { "raw data.pdf": "%PDF-1.4\n" }), {
    at: "raw data.pdf",
    says: /only as a PDF/,
  }],
  "a PDF that describes the data": [
    "not-applicable",
    withReadme("Snails.", { "dataset description.pdf": "%PDF-1.4\n" }),
  ],
});
