import { fenced, testCriterion, withReadme } from "../cases.ts";

const files = { "src/fit.py": "print(1)", "data/a.csv": "a,b\n1,2\n" };
const purpose = "This repository holds the code for our paper.\n\n";

testCriterion("readme-overview", {
  "purpose and two folders": [
    "pass?",
    withReadme(purpose + "- `src/`: the model code\n- `data/`: the input tables", files),
  ],
  "an annotated tree": [
    "pass?",
    withReadme(purpose + fenced("├── src/   # model code", "└── data/  # input tables"), files),
  ],
  "inside a wrapper folder": ["pass?", {
    "pkg/ReadMe.txt": purpose + "src/ - the model code\n\ndata/ - the input tables",
    "pkg/src/a.py": "",
    "pkg/data/a.csv": "",
  }],
  "an unannotated tree": ["fail?", withReadme(purpose + fenced("├── src/", "└── data/"), files), {
    says: /data\/ and src\//,
  }],
  "a title only": ["fail", withReadme("", files)],
  "READMEs only in subfolders": ["fail", { ...files, "src/README.md": purpose }, { says: /subfolders/, blocks: true }],
  "a README that cannot be read": ["undecided?", {
    ...files,
    "README.pdf": new TextEncoder().encode("%PDF-1.4\n\0\0broken"),
  }, { at: "README.pdf" }],
  "a heading for one part, and words for another": [
    "pass?",
    withReadme("Snails that we counted along a cold coast.\n\nThe dataset has tides.\n\n## src/fit.py", files),
  ],
  "commands under their purposes": [
    "pass?",
    withReadme(`${purpose}First we fit the model:\n\n${fenced("python src/fit.py", "python src/plot.py")}`, {
      ...files,
      "src/plot.py": "",
    }),
  ],
  "one part, and the licence": [
    "fail?",
    withReadme(`${purpose}See \`LICENSE\` for terms.\n\n\`src/\`:`, { ...files, LICENSE: "MIT" }),
    { says: /explains only src\// },
  ],
});
