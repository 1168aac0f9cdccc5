/** Each package hides the thing that decides a criterion past some limit. It must be found, or else be named as unread. */
import assert from "node:assert/strict";
import { assess } from "../../criteria/assess.ts";
import { memoryPackage } from "../support/memory-package.ts";
import { fenced, table, withReadme } from "./cases.ts";
import { asking, hosted } from "./llm-study/packages.ts";

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const many = (count, entry) => Object.fromEntries(times(count, entry));
/** Letters, since names that differ only in digits are one family. */
const word = (at) => `q${at.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit])}`;
const HOME = 'open("/home/ada/tides.csv")\n';

const FOUND = {
  "a licence after those of many subfolders": ["licence", "pass", () => ({
    ...many(45, (at) => [`A/${word(at)}/LICENSE`, "Copyright 2020\n"]),
    ...withReadme("Snails.", { "LICENSE": "MIT License\n" }),
  })],
  "a Dockerfile after five that are empty": [
    "container",
    "pass",
    () =>
      withReadme("Snails.", {
        "a.py": "",
        ...many(5, (at) => [`Dockerfile.a${at}`, "#\n"]),
        "Dockerfile.z": "FROM python:3",
      }),
  ],
  "a name far down a script": [
    "anonymity",
    "fail",
    () => ({ "a.py": `${"x = 1\n".repeat(3100)}# Author: Ada Byron\n` }),
  ],
  "a home folder far along a line": ["anonymity", "fail", () => ({ "a.py": `x = [${"1, ".repeat(400)}]; ${HOME}` })],
  "a home folder in the last of many files": [
    "anonymity",
    "fail",
    () => ({
      "a.py": "",
      ...many(1510, (at) => [`config/${at}.yml`, "a: 1\n"]),
      "config/z/z.yml": "root: /home/ada/tides\n",
    }),
  ],
  "a temperature in the last of many settings": ["llm-sampling-settings", "pass", () => ({
    "ask.py": asking(", **settings"),
    ...many(110, (at) => [`config/${at}.yml`, "a: 1\n"]),
    "config/z/z.yml": "temperature: 0\nmax_tokens: 100\n",
  })],
  "a word on defaults after many others": [
    "llm-sampling-settings",
    "pass",
    () =>
      hosted(
        `${times(310, (at) => `Plot ${at} has default settings.`).join("\n\n")}\n\nWe used the default temperature.`,
      ),
  ],
  "a field at the end of a long codebook": ["data-dictionary", "pass", () =>
    withReadme("Snails.", {
      "data/counts.csv": table("pool,snails", (n) => `${n},3`),
      "data/codebook.csv": table("variable,description", (n) => `${word(n)},the depth`, 3100) +
        "pool,the name of the pool\nsnails,how many were seen\n",
    })],
  "a guide at the end of a long README": ["interview-guide", "pass", () =>
    withReadme(
      `We interviewed 12 divers.\n\n${"- a snail\n".repeat(3100)}\n## Interview guide\n\n${
        times(5, (at) => `- How was dive ${at}?`).join("\n")
      }`,
    )],
};
for (const [name, [criterion, lean, files]] of Object.entries(FOUND)) {
  Deno.test(`${criterion} finds ${name}`, async () => {
    const { findings: [finding] } = await assess(await memoryPackage(files()), { only: [criterion] });
    assert.equal(finding.lean, lean, finding.reason);
  });
}

const NAMED = {
  "a path on a very long line": [
    "portable-paths",
    "main.R",
    () =>
      withReadme(fenced("Rscript main.R"), {
        "main.R": `x <- c(${"1, ".repeat(2000)}1); read.csv("/home/ada/a.csv")\n`,
      }),
  ],
  "an install far down a Dockerfile": ["dependency-list", "Dockerfile", () => ({
    "a.py": "import seaborn, torch, sklearn\n",
    "Dockerfile": `FROM python:3\n${"# note\n".repeat(3100)}RUN pip install seaborn torch scikit-learn\n`,
  })],
  "an install in the last of many Dockerfiles": ["dependency-list", "z/z/Dockerfile", () => ({
    "a.py": "import seaborn, torch, sklearn\n",
    ...many(80, (at) => [`${word(at)}/Dockerfile`, "FROM python:3\n"]),
    "z/z/Dockerfile": "FROM python:3\nRUN pip install seaborn torch scikit-learn\n",
  })],
  "a bad option after many steps": [
    "steps-run",
    "README.md",
    () =>
      withReadme(fenced(...times(305, (at) => `python main.py --n ${at}`), "python main.py --wrong 1"), {
        "main.py": 'import argparse\np = argparse.ArgumentParser()\np.add_argument("--n")\np.parse_args()\n',
      }),
  ],
  "a seed in code that was not parsed": ["random-seeds", "z/z/seed.py", () =>
    withReadme(fenced("python main.py"), {
      "main.py": `import random\nimport z.z.seed\n${"random.random()\n".repeat(3)}`,
      ...many(1000, (at) => [`src/${at}.py`, "x = 1\n"]),
      "z/z/seed.py": "import random\nrandom.seed(1)\n",
    })],
  "a lockfile in an archive that does not open": [
    "pinned-versions",
    "env.zip",
    () => ({
      ...withReadme("Snails."),
      "requirements.txt": "numpy\nscipy\npandas\n",
      "env.zip": "PK\x03\x04 cut short",
    }),
  ],
  "an identifier after countless other matches": [
    "persistent-identifier",
    "README.md",
    () => withReadme(`${`${"10.5281/zenodo.0 ".repeat(10)}\n\n`.repeat(2001)}This package is at 10.5281/zenodo.555.`),
  ],
  "a questionnaire after many other forms": [
    "participant-materials",
    "docs/z/questionnaire.md",
    () =>
      withReadme("We surveyed 30 divers.", {
        ...many(60, (at) => [`docs/form ${word(at)}.md`, "Blank.\n"]),
        "docs/z/questionnaire.md": "How old are you?\n\nHow often do you dive?\n",
      }),
  ],
  "prompts that are only a picture": [
    "llm-prompts",
    "prompts.png",
    () =>
      hosted("Plants.", {
        "ask.py": asking("", { prompt: "load()" }),
        "prompts.png": new Uint8Array([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 1]),
      }),
  ],
};
for (const [name, [criterion, path, files]] of Object.entries(NAMED)) {
  Deno.test(`${criterion} is not settled on ${name}, and names the file`, async () => {
    const { findings: [finding], unread } = await assess(await memoryPackage(files()), { only: [criterion] });
    assert.deepEqual([finding.settled, finding.blocks], [false, false], finding.reason);
    assert.ok(finding.unread.includes(path) && unread.some((file) => file.path === path), JSON.stringify(finding));
  });
}

Deno.test("no-code verdicts stay open while a script is not fetched, and only then", async () => {
  const settledWithout = async (path) => {
    const leftOut = [{ path, read: "none", reason: "could not be downloaded" }];
    const pkg = await memoryPackage(withReadme("Snails.", { "notes.txt": "None.\n" }));
    return (await assess(pkg, { only: ["run-time"], leftOut })).findings[0].settled;
  };
  assert.deepEqual([await settledWithout("fit.py"), await settledWithout("guide.pdf")], [false, true]);
});
