import assert from "node:assert/strict";
import { DATA_ONLY, fenced, findingFor, notebook, testCriterion, withReadme } from "../cases.ts";

const bibtex = (authors) => fenced("@article{key,", `  author = {${authors}},`, "}");
const script = (text) => withReadme("Counts of snails.", { "main.py": `${text}\nprint(1)\n` });
const licence = (text) => withReadme("Counts of snails.", { "LICENSE": `${text}\n` });

testCriterion("anonymity", {
  "nothing that names anyone": ["pass", DATA_ONLY, { says: /Searched/ }],
  "a git history": ["pass?", withReadme("Counts of snails.", { ".git/HEAD": "ref: refs/heads/main\n" })],
  "a document, which has properties": ["pass?", withReadme("Counts of snails.", { "guide.rtf": "{\\rtf1 Snails.}" })],
  "a citation file that names nobody": [
    "pass",
    withReadme("Counts of snails.", {
      "CITATION.cff": "authors:\n  - family-names: TODO\n    given-names: Anonymous\n",
    }),
  ],
  "a copyright holder": ["fail", licence("Copyright (c) 2024 Mira Okafor"), { at: "LICENSE:1", blocks: false }],
  "a university's copyright": ["fail", licence("Copyright (c) 2024 University of Ely")],
  "an anonymous holder": ["pass", licence("Copyright (c) 2024 Anonymous Authors")],
  "a licence's own boilerplate": [
    "pass",
    licence("Copyright (C) 2007 Free Software Foundation, Inc.\nCopyright [yyyy] [name of copyright owner]"),
  ],
  "a script's author": ["fail", script("# Written by Mira Okafor"), { at: "main.py:1" }],
  "the maker of a command": ["pass", script("x = 1  # uses winsor, written by Tomas Berg")],
  "a borrowed file": ["pass", script("# Adapted from the tides library.\n# Author: Tomas Berg <berg@uni-ely.ac.uk>")],
  "an author in a borrowed file": [
    "fail",
    { ...script("# Adapted from the tides library by Mira Okafor."), "setup.py": 'setup(author="Mira Okafor")\n' },
    { says: /2 lines with names/ },
  ],
  "vendored code": [
    "pass",
    withReadme("Snails.", { "vendor/tides/tides.py": "# Author: Tomas Berg\n", "a.py": "x\n" }),
  ],
  "a contact address": ["fail", withReadme("Write to okafor@uni-ely.ac.uk."), { at: "README.md:3", blocks: true }],
  "a data holder's address": ["pass", withReadme("To request access, write to berg@tides.gov.uk.")],
  "a home folder": ["fail", script('path = "/home/okafor/snails"'), { says: /home path/, blocks: true }],
  "a home folder in a log": ["fail", withReadme("Snails.", { "run.log": "Reading C:\\Users\\okafor\\a.csv\n" })],
  "a placeholder's home": ["pass", script('path = "/home/user/snails"')],
  "an author in a notebook": ["fail", { "a.ipynb": notebook({ text: "Author: Mira Okafor" }, "x = 1") }],
  "the package's own citation": ["fail", withReadme(`## Citation\n\n${bibtex("Okafor, Mira")}`)],
  "a citation of other work": ["pass", withReadme(`## Acknowledgements\n\n${bibtex("Berg, Tomas")}`)],
  "a dataset's citation": ["pass", withReadme("Snails.", { "data/README.md": bibtex("Berg, Tomas") })],
  "a list of authors": ["fail", withReadme("## Authors\n\n- Mira Okafor (Ely)"), { at: "README.md:5" }],
  "citation metadata": ["fail", withReadme("Snails.", { "CITATION.cff": "authors:\n  - family-names: Okafor\n" })],
  "its own clone address": ["fail", withReadme(fenced("git clone https://github.com/okafor/tide-study.git")), {
    says: /account/,
  }],
  "a link to its own file": [
    "fail",
    withReadme("See [it](https://github.com/okafor/snails/blob/main/main.py).", {
      "main.py": "print(1)\n",
    }),
  ],
  "a dependency's clone address": ["pass", withReadme(fenced("git clone https://github.com/pyenv/pyenv.git"))],
  "a paper's byline": ["fail", {
    ...DATA_ONLY,
    "PAPER.md": "# Snails of a cold coast\n\nMira Okafor, University of Ely\n\n## Introduction\n\nWe count snails.\n",
  }],
  "each line is a problem": ["fail", { "a.py": 'open("/home/okafor/a")\n'.repeat(8) }, {
    problems: [1, 2, 3, 4, 5, 6, 7, 8].map((line) => `home-path a.py:${line}`),
  }],
});

Deno.test("anonymity: a name that is learnt in one place is listed in all, and never quoted", async () => {
  const finding = await findingFor("anonymity", {
    ...withReadme(`By [Mira Okafor](https://ely.example).\n\n## Citation\n\n${bibtex("Okafor, Mira")}`),
    "main.py": "# Mira Okafor, 2024\n",
  });
  const places = finding.excerpts.map(({ path, start_line }) => `${path}:${start_line}`);
  assert.deepEqual(places, ["README.md:3", "README.md:9", "main.py:1"]);
  assert.doesNotMatch(JSON.stringify(finding), /Okafor/);
});
