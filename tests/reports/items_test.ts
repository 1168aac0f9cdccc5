/** What a trial on real packages showed that a signer would rewrite. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { runCheck } from "../../agents/check/run.ts";
import { itemOf } from "../../reports/items.ts";
import { plainText } from "../../reports/phrases.ts";
import { renderCheck } from "../../reports/render.ts";
import { htmlReport } from "../../reports/web/report.tsx";
import { scratch } from "../support/scratch.ts";

const task = (kind, path, line, subject, message, fix) => ({ kind, path, line, subject, message, fix, inDoubt: false });
const said = (tasks) => {
  const { lines, fix } = itemOf(tasks);
  return [...lines.map(({ text, fix }) => `${plainText(text)}|${fix}`), fix];
};
const lacking = (path, line, name, list = "renv.lock (run `renv::snapshot()`)") =>
  task("undeclared-dependency", path, line, name, `loads ${name}, which nothing declares`, `List ${name} in ${list}.`);

Deno.test("paths are one line for each root, with every file and line", () => {
  const at = (path, line, subject) => task("machine-path", path, line, subject, `hard-codes ${subject}`, "Use less.");
  assert.deepEqual(
    said([
      at("a.py", 1, "/home/ada/"),
      at("a.py", 2, "/home/ada/x/"),
      at("a.py", 3, "/home/ada/y"),
      at("b.py", 9, "D:/w"),
      at("c.py", 4, "/home/ada/z"),
    ]),
    [
      "4 lines hard-code paths under /home/ada/, a folder on the authors' machine: a.py:1-3 and c.py:4|",
      "b.py:9 hard-codes D:/w|",
      "Use less.",
    ],
  );
});

Deno.test("libraries share a line only if they go into the same list", () => {
  assert.deepEqual(
    said([lacking("a.R", 1, "zoo"), lacking("a.R", 2, "sf"), lacking("b.do", 5, "estout", "README.md")]),
    [
      "a.R:1, 2 loads zoo and sf, which nothing declares|List each one in renv.lock (run `renv::snapshot()`).",
      "b.do:5 loads estout, which nothing declares|List estout in README.md.",
      "",
    ],
  );
});

Deno.test("a command is kept as it would be typed, and is given once for all its places", () => {
  const runs = (path, name) =>
    task("unknown-command", path, 7, name, `runs ${name}, which is unknown`, `Add \`ssc install ${name}\`.`);
  assert.deepEqual(said([runs("a.do", "xl"), runs("b.do", "xl"), runs("b.do", "ms")]), [
    "a.do:7 runs xl, which is unknown. The same goes for b.do:7|Add `ssc install xl`.",
    "b.do:7 runs ms, which is unknown|Add `ssc install ms`.",
    "",
  ]);
});

Deno.test("files that several scripts lack are named once", () => {
  const reads = (path, name) =>
    task("missing-input", path, 3, name, `reads ${name}, which is not shipped`, `Add ${name} to it.`);
  assert.deepEqual(said(["a.R", "b.R"].flatMap((path) => [reads(path, "x.csv"), reads(path, "y.csv")])), [
    "The package reads x.csv and y.csv (a.R:3 and b.R:3), which are not shipped|",
    "Add each one to it.",
  ]);
});

Deno.test("a real check that could be sent, and a move that is no fix", async () => {
  const root = "D:/projects/a rather long name for a study of tide pools/second round/data";
  using folder = scratch({
    "pkg/README.md": "# Tides\n\nCounts of snails. The scripts are in `code/`. It may take a while to run.\n",
    "pkg/code/README.md": "# Code\n\n1. Run `code/z.py`\n\n2. Run `code/a.py`\n",
    "pkg/code/z.py": `import pandas as pd\npd.read_csv("${root}/one.csv")\n`,
    "pkg/code/a.py": `import pandas as pd\npd.read_csv("${root}/two.csv")\n`,
    "pkg/code/keep.py": "print(1)\n",
  });
  const request = {
    source: join(folder.root, "pkg"),
    rulesOnly: true,
    store: join(folder.root, "s.db"),
    profile: "dcas",
  };
  const run = await runCheck(request);
  const markdown = renderCheck(run, { format: "markdown", details: false, screen: { width: 200, colour: false } });
  assert.match(markdown, /would stop at step 1 of 2/);
  assert.match(markdown, /`code\/z.py:1` imports pandas/);
  assert.match(markdown, /\| \*\*stops\*\* \(item 1/);
  assert.match(markdown, /Run time:\*\* `README.md` gives no duration\.\n/);
  assert.match(markdown, /no licence file\.\n/);
  for (const text of [markdown, htmlReport(run)]) {
    assert(text.includes(`${root}/`) && text.includes("2 lines hard-code paths under"));
    assert.doesNotMatch(text, /your machine|Likewise/);
  }
  Deno.mkdirSync(join(request.source, "third_party"));
  Deno.renameSync(join(request.source, "code/a.py"), join(request.source, "third_party/a.py"));
  assert.equal((await runCheck(request)).report.since_last.problems?.fixed ?? 0, 0);
});
