import { DATA_ONLY, notebook, testCriterion, withReadme } from "../cases.ts";

const plots = { "plot.py": 'plt.savefig("out/effect.png")' };

testCriterion("expected-outputs", {
  "a shipped figure": ["pass?", { ...plots, "out/effect.png": "x" }, { at: "out/effect.png" }],
  "saved notebook outputs": ["pass?", { "a.ipynb": notebook({ code: "plot()", image: true }) }],
  "values in the docs": ["pass?", withReadme("You should get accuracy 0.91 and F1 0.87.", plots)],
  "the paper's table": ["pass?", withReadme("The output should match Table 2 of the paper.", plots)],
  "only the output folder": [
    "fail?",
    withReadme("Results are written to `out/`.", { ...plots, "docs/logo.png": "x" }),
    {
      says: /out\/effect\.png/,
    },
  ],
  "a cleared notebook": ["fail", { "a.ipynb": notebook("plot()") }],
  "no code": ["not-applicable", DATA_ONLY],
  "a mechanised proof": ["not-applicable?", {
    "theories/Sound.v": "Theorem t : True.\nProof. exact I. Qed.\n",
    "Makefile": "all:\n\tcoqc theories/Sound.v\n",
  }],
});
