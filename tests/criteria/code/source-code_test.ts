import { DATA_ONLY, testCriterion, withReadme } from "../cases.ts";

testCriterion("source-code", {
  "a notebook that cannot be read is no stub": ["pass?", { "a.ipynb": '{"cells": [\n<<<<<<< HEAD\n' }],
  "source": ["pass?", withReadme("Our analysis.")],
  "a JAR alone": ["fail", withReadme("Our tool.", { "tool.jar": new Uint8Array([0x50, 0x4b, 3, 4, 0, 0]) }), {
    at: "tool.jar",
    blocks: true,
  }],
  "only vendored code": ["fail?", withReadme("Our scripts compute the results.", { "node_modules/x/index.js": "f()" })],
  "plots, and a link for the rest": [
    "fail?",
    withReadme("Our code is available at https://github.com/tide/model.", { "plot.py": "import matplotlib\nplot()" }),
  ],
  "data alone": ["not-applicable?", DATA_ONLY],
  "a stub": ["fail?", withReadme("Our tool.", { "main.py": "pass\n" }), { says: /only a stub/ }],
  "an image built from a clone": [
    "fail?",
    withReadme("Our tool.", { "run.sh": "make", Dockerfile: "FROM debian\nRUN git clone https://example.org/tool\n" }),
    { at: "Dockerfile:2" },
  ],
});
