import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import * as fc from "fast-check";
import { assess } from "../../criteria/assess.ts";
import { ARTIFACT_COUNT } from "../support/catalogue.ts";
import { memoryPackage } from "../support/memory-package.ts";
import { soupOf, testProperty } from "../support/property.ts";

const EXAMPLE = join(import.meta.dirname, "../../examples/packages/tidepool");
const FILES = readdirSync(EXAMPLE, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
  .map(({ parentPath, name }) => join(parentPath, name))
  .map((path) => [relative(EXAMPLE, path).replaceAll("\\", "/"), readFileSync(path, "utf8")]);

async function findingsOf(files) {
  return (await assess(await memoryPackage(Object.fromEntries(files)))).findings;
}

const SAME_PACKAGE = {
  "CRLF line ends": FILES.map(([path, text]) => [path, text.replaceAll("\n", "\r\n")]),
  "byte order marks": FILES.map(([path, text]) => [path, `\uFEFF${text}`]),
  "wrapper folders": FILES.map(([path, text]) => [`submission 12/tidepool-main/${path}`, text]),
  "another order of files": FILES.toReversed(),
};
for (const [change, files] of Object.entries(SAME_PACKAGE)) {
  Deno.test(`${change} change no finding`, async () => {
    const gist = ({ criterion, lean, settled, excerpts }) => [criterion, lean, settled, excerpts[0]?.start_line];
    assert.deepEqual((await findingsOf(files)).map(gist), (await findingsOf(FILES)).map(gist));
  });
}

const text = soupOf(
  ...[
    "# Data",
    "\n",
    "\n\n",
    "```",
    "`",
    "python ",
    "a.py",
    "src/",
    " --seed ",
    "Figure 1",
    "| ",
    "[x](",
    ")",
    "(",
    '"',
  ],
  ...["import ", "numpy", "==", "library(", "use ", "/home/ana/", ",", ": ", "takes 2 hours", "{", "}", "*", "\\", "<"],
);
const name = fc.constantFrom(
  ...["README.md", "README.rst", "a.py", "src/b.R", "c.do", "d.m", "run.sh", "e.ipynb", "Makefile", "Dockerfile"],
  ...["requirements.txt", "environment.yml", "package.json", "CITATION.cff", "LICENSE", "data/f.csv", "g.json"],
);

testProperty(
  "any jumble of files gets every finding, whose quotations stand at their lines",
  [fc.dictionary(name, text, { minKeys: 1 })],
  async (files) => {
    const findings = await findingsOf(Object.entries(files));
    assert.equal(findings.length, ARTIFACT_COUNT);
    for (const { path, start_line, end_line, quote } of findings.flatMap(({ excerpts }) => excerpts)) {
      if (quote) assert.ok(files[path].split("\n").slice(start_line - 1, end_line).join("\n").includes(quote));
    }
  },
  150,
);

Deno.test("a file that its grammar gives up on is named, and settles no pass", async () => {
  const files = { "a.py": "import numpy, pandas, scipy\n", "requirements.txt": "numpy\npandas\nscipy\n" };
  const judge = async (more) => await assess(await memoryPackage({ ...files, ...more }), { only: ["dependency-list"] });
  const [whole, outlined] = [await judge({}), await judge({ "run.sh": "<<a\n".repeat(12_000) })];
  assert.deepEqual([whole, outlined].map(({ findings: [{ lean, settled }] }) => [lean, settled]), [["pass", true], [
    "pass",
    false,
  ]]);
  assert.deepEqual(outlined.unread.map(({ path, read }) => [path, read]), [["run.sh", "part"]]);
  assert.match(outlined.findings[0].reason, /But run\.sh took too much work/);
});

Deno.test("a README, a licence and a manifest that are links to files of the package are read", async () => {
  const { findings } = await assess(
    await memoryPackage({
      "README.md": { symlink: "docs/index.md" },
      "LICENSE": { symlink: "legal/mit" },
      "requirements.txt": { symlink: "env/base" },
      "docs/index.md": "# Tides\n\nSee [the notes](notes.md). The full run takes 2 hours on a laptop.\n",
      "docs/notes.md": "Tides.",
      "legal/mit": "MIT License\n\nPermission is hereby granted, free of charge, to any person obtaining a copy.\n",
      "env/base": "numpy==1.26.0\n",
      "fit.py": "import numpy\n",
    }),
  );
  const on = (id) => findings.find(({ criterion }) => criterion === id);
  for (const id of ["licence", "pinned-versions", "no-broken-references"]) assert.equal(on(id).lean, "pass", id);
  assert.equal(on("readme-overview").excerpts[0].path, "docs/index.md");
});

Deno.test("a secret in a name that is cut short is masked all the same", async () => {
  const token = ["ghp", "Zq7Rk2Vx9Lm4Tb8Nc3Hd6Wf1Jy5Gp0Sa2Ue7"].join("_");
  const { findings } = await assess(await memoryPackage({ "a.py": "", "data/a.csv": `${token},pool\n1,2\n3,4\n` }));
  assert.ok(!JSON.stringify(findings).includes(token.slice(0, 12)));
});
