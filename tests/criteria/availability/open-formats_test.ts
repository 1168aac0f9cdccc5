import { DATA_ONLY, table, testCriterion, withReadme } from "../cases.ts";

testCriterion("open-formats", {
  "CSV": ["pass", DATA_ONLY],
  "a vendor project with an export": ["pass", {
    "coding.nvp": "x".repeat(40),
    "coding.csv": table("a,b", () => "1,2"),
  }],
  "a vendor project alone": ["fail", withReadme("Coding.", { "coding.nvp": "x".repeat(40) }), {
    at: "coding.nvp",
    settled: true,
  }],
  "configuration is not data": ["not-applicable", { "a.py": "", "config.json": '{"rate": 1, "epochs": 20}' }],
});
