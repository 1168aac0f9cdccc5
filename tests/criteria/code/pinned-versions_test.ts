import { testCriterion, withReadme } from "../cases.ts";

const code = { "a.py": "import numpy" };

testCriterion("pinned-versions", {
  "exact versions": ["pass?", {
    ...code,
    "requirements.txt": "numpy==1.26.4\ngit+https://example.org/x.git@1a2b3c4d\n",
  }],
  "UTF-16 with CRLF": ["pass?", {
    ...code,
    "requirements.txt": new Uint8Array(
      new Uint16Array([..."\ufeffnumpy==1.26.4\r\n"].map((c) => c.charCodeAt(0))).buffer,
    ),
  }],
  "a lockfile": ["pass?", {
    "src/main.rs": "",
    "Cargo.toml": '[dependencies]\nrand = "0.8"\n',
    "Cargo.lock": 'name = "rand"\n',
  }, { at: "Cargo.lock" }],
  "versions in the README": ["pass?", withReadme("We used R 4.3.1 with `lme4` (1.1-35).", { "a.R": "library(lme4)" })],
  "no packages, and a versioned language": ["pass?", withReadme("Needs Python 3.11.")],
  "lower bounds": ["fail?", { ...code, "requirements.txt": "pandas==2.2.0\nnumpy>=1.20\n" }, {
    at: "requirements.txt:2",
    says: /pip freeze/,
  }],
  "a branch": ["fail?", { ...code, "requirements.txt": "git+https://example.org/numpy.git@main\n" }],
  "only the interpreter": ["fail?", withReadme("Needs Python 3.11.", code)],
  "npm's ranges": ["fail?", { "a.js": "", "package.json": '{"dependencies": {"d3": "^7.0.0"}}' }],
  "nothing declared": ["not-applicable", code],
  "conda's explicit list": ["pass?", {
    ...code,
    "conda-linux-64.lock":
      "@EXPLICIT\nhttps://example.org/linux-64/python-3.11.4-h1_0.conda\nhttps://example.org/linux-64/numpy-1.26.0-py311_0.conda\n",
  }],
  "a versioned Rocker image": ["pass?", {
    "a.R": "library(lme4)",
    "Dockerfile": "FROM rocker/r-ver:4.3.1\nRUN install2.r lme4\n",
  }],
  "the latest Rocker image": ["fail?", {
    "a.R": "library(lme4)",
    "Dockerfile": "FROM rocker/r-ver:latest\nRUN install2.r lme4\n",
  }],
  "a language without its version": ["fail?", withReadme("## Requirements\n\nPython"), {
    says: /Python without an exact version/,
  }],
  "only the language is fixed": [
    "fail?",
    withReadme("## Requirements\n\nPython 3.11.2", { "a.py": "import seaborn" }),
    {
      says: /fixes only the language/,
    },
  ],
  "a dated snapshot": [
    "pass?",
    { "a.R": "library(lme4)", Dockerfile: "FROM rocker/r-ver:4.3.1\nRUN install2.r lme4\n" },
    { at: "Dockerfile:1" },
  ],
  "each package is a problem": ["fail", { ...code, "requirements.txt": "a\nb\nc==1\nd\ne\nf\n" }, {
    problems: [1, 2, 4, 5, 6].map((line) => `unpinned-version requirements.txt:${line}`),
  }],
  "one loose package in a pass": ["pass?", {
    ...code,
    "requirements.txt": [..."abcdefghij"].map((name) => `${name}==1\n`).join("") + "k\n",
  }, { problems: ["unpinned-version requirements.txt:11"] }],
});
