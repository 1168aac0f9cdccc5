import { DATA_ONLY, fenced, testCriterion, withReadme } from "../cases.ts";

const scripts = { "a.py": "print(1)", "b.py": "print(2)" };

testCriterion("results-mapping", {
  "a table": ["pass", withReadme("| Result | Script |\n|-|-|\n| Figure 1 | a.py |\n| Table 2 | b.py |", scripts), {
    at: "README.md:5",
  }],
  "headings over commands": [
    "pass",
    withReadme(`## RQ1\n\n${fenced("python a.py")}\n\n## RQ2\n\n${fenced("python b.py")}`, scripts),
  ],
  "file names": ["pass", withReadme("Our analysis.", { "figure_1.R": "plot(1)", "table2.do": "di 1" })],
  "a result left out": [
    "pass",
    withReadme("Figure 1 and Figure 2 come from `a.py`.\n\n## More\n\nThe paper also has Table 1.", scripts),
    { settled: false, says: /not Table 1/ },
  ],
  "all results, unlabelled": ["fail", withReadme("`a.py` reproduces all results.", { ...scripts, "plot2.png": "x" }), {
    settled: true,
  }],
  "a dataset": ["not-applicable", DATA_ONLY],
});
