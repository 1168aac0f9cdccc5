import { DATA_ONLY, fenced, notebook, testCriterion, withReadme } from "../cases.ts";

const scripts = { "a.py": "print(1)", "b.py": "print(2)" };

testCriterion("results-mapping", {
  "a table": ["pass?", withReadme("| Result | Script |\n|-|-|\n| Figure 1 | a.py |\n| Table 2 | b.py |", scripts), {
    at: "README.md:5",
  }],
  "headings over commands": [
    "pass?",
    withReadme(`## RQ1\n\n${fenced("python a.py")}\n\n## RQ2\n\n${fenced("python b.py")}`, scripts),
  ],
  "file names": ["pass?", withReadme("Our analysis.", { "figure_1.R": "plot(1)", "table2.do": "di 1" })],
  "a result left out": [
    "pass?",
    withReadme("Figure 1 and Figure 2 come from `a.py`.\n\n## More\n\nThe paper also has Table 1.", scripts),
    { says: /not Table 1/ },
  ],
  "all results, unlabelled": ["fail?", withReadme("`a.py` reproduces all results.", { ...scripts, "plot2.png": "x" })],
  "a dataset": ["not-applicable?", DATA_ONLY],
  "build targets": ["pass?", { ...scripts, Makefile: "fig1:\n\tpython a.py\ntable2:\n\tpython b.py\n" }, {
    at: "Makefile:1",
  }],
  "names of outputs": ["pass?", { "a.py": 'plt.savefig("fig_01.png")\nplt.savefig("fig_02.png")' }, { at: "a.py:1" }],
  "comments in the script": ["pass?", { "a.R": [1, 2, 3, 4].map((n) => `# Table ${n}\nprint(${n})`).join("\n") }, {
    at: "a.R:1",
  }],
  "a notebook's headings": ["pass?", {
    "a.ipynb": notebook({ text: "## Figure 1" }, "plot(1)", { text: "## Figure 2" }, "plot(2)"),
  }],
  "the only figure": ["pass?", withReadme("`a.py` draws Figure 1.", scripts)],
  "one result in two spellings": ["fail?", { "figure_2.R": "plot(1)", "results/fig02.png": "x" }, {
    says: /ties only figure_2/,
  }],
});
