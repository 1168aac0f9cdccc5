import assert from "node:assert/strict";
import { finished, PROJECT, workplace } from "../support/command-line.ts";
import { tidepoolFiles } from "../support/linked-paper.ts";

const FILES = {
  "p/README.md": "# Tides\n\nRun `python fit.py`.\n",
  "p/src/fit.py": "print(1)\n",
  "p/data/counts.csv": "pool,snails\n1,2\n",
  "paper/main.tex": "\\documentclass{article}\\begin{document}Tides.\\input{parts/table.txt}\\end{document}",
  "paper/parts/table.txt": "Snails.",
  "venue.json": '{ "name": "Tides" }',
  "plan.json": '{ "profile": "venue.json" }',
  "runs/a/notes.md": "Mine.",
};
const CHECK = ["check", "p", "--rules-only", "--only", "no-broken-references"];

Deno.test("no command replaces a file that it reads, and each says so before any work", async () => {
  using user = workplace(FILES);
  await user.json(...CHECK, "--paper", "paper/main.tex");
  await user.json("plan", "p", "--profile", "venue.json");
  const stored = await user.json("evidence", "list");
  const run = stored.find(({ kind }) => kind === "check").id;
  Deno.linkSync(user.store, user.path("linked.json"));
  user.write("fixes/", "");
  Deno.symlinkSync("../p/data/counts.csv", user.path("fixes/fixes.patch"));
  const refusals: [string[], RegExp][] = [
    [[...CHECK, "-o", "p/data/counts.csv"], /a file of the package/],
    [[...CHECK, "--paper", "paper/main.tex", "-o", "paper/parts/table.txt"], /the paper's folder/],
    [[...CHECK, "--plan", "plan.json", "-o", "plan.json"], /is the plan/],
    [[...CHECK, "--plan", "plan.json", "-o", "venue.json"], /is the venue's file/],
    [[...CHECK, "--plan", "last", "-o", "venue.json"], /is the venue's file/],
    [[...CHECK, "-o", "linked.json"], /is the store/],
    [[...CHECK, "-o", "store.db-wal"], /is the store/],
    [[...CHECK, "--fixes", "fixes"], /a file of the package.*--fixes/],
    [["plan", "p", "-o", "p/README.md"], /a file of the package/],
    [["evidence", "export", run, "-o", "p/data/counts.csv"], /a file of what run \w+ read/],
    [["evidence", "show", run, "-o", "paper/parts/table.txt"], /a file of what run \w+ read/],
    [["evidence", "show", run, "--entry", "run.json", "-o", "p/README.md"], /a file of what run \w+ read/],
    [["evidence", "labels", run, "-o", "p/data/counts.csv"], /a file of what run \w+ read/],
    [["summarize", "runs", "--output", "runs/a/notes.md"], /a file of the runs/],
    [["leaderboard", "runs", "--output", "store.db"], /is the store/],
  ];
  for (const [args, cause] of refusals) {
    const { code, stdout, stderr } = await user.run(...args);
    assert.deepEqual([code, stdout], [2, ""], args.join(" "));
    assert.match(stderr, cause);
  }
  for (const [path, text] of Object.entries(FILES)) assert.equal(Deno.readTextFileSync(user.path(path)), text);
  assert.deepEqual(await user.json("evidence", "list"), stored);
});

Deno.test("a command replaces its own earlier output inside the package, and no other command's", async () => {
  using user = workplace({ ...FILES, "unrelated.md": "Old." });
  const succeeds = async (...args: string[]) => {
    const { code, stderr } = await user.run(...args);
    assert.equal(code, 0, stderr);
  };
  await succeeds(...CHECK, "-o", "unrelated.md");
  // Each format replaces the one before it, so each is recognised.
  for (const format of ["text", "json", "markdown", "html", "sarif", "csv", "text"]) {
    await succeeds("evidence", "show", "last", "--format", format, "-o", "p/report");
  }
  await succeeds(...CHECK, "-o", "p/report");
  for (const _ of [1, 2]) await succeeds("evidence", "export", "last", "-o", "p/evidence.json");
  await succeeds("plan", "p", "-o", "p/plan.yaml");
  await succeeds("plan", "p", "--plan", "p/plan.yaml", "-o", "p/plan.yaml");
  for (const path of ["p/plan.yaml", "p/evidence.json"]) {
    assert.equal((await user.run(...CHECK, "--format", "json", "-o", path)).code, 2);
  }
});

Deno.test("a report that lies in the package changes no verdict", async () => {
  using user = workplace(
    Object.fromEntries(Object.entries(tidepoolFiles()).map(([path, text]) => [`p/${path}`, text])),
  );
  const outcomes = async () =>
    (await user.json("check", "p", "--rules-only")).verdicts.map(({ outcome, headline }) => `${outcome} ${headline}`);
  const before = await outcomes();
  for (const ending of ["txt", "json", "md", "html", "sarif", "csv"]) {
    await user.run("evidence", "show", "last", "-o", `p/review.${ending}`);
  }
  assert.deepEqual(await outcomes(), before);
});

Deno.test("a benchmark's results replace neither its packages nor its labels", async () => {
  using user = workplace({ ...FILES, "labels.csv": "package,criterion,label\n" });
  const bench = (...args: string[]) =>
    finished(user.start(Deno.execPath(), ["run", "-qA", `${PROJECT}/cli/bench.ts`, ...args]));
  for (
    const args of [["fixes", "p", "-o", "p/data/counts.csv"], [
      "fixes",
      "p",
      "--labels",
      "labels.csv",
      "-o",
      "labels.csv",
    ]]
  ) {
    assert.match((await bench(...args)).stderr, /what this benchmark reads, and would be lost/);
  }
});

Deno.test("--fixes leaves alone a patch that it did not write, and a link in a draft's place", async () => {
  using user = workplace({ "p/README.md": "# Tides\n", "fixes/fixes.patch": "Mine." });
  Deno.symlinkSync("../p/CITATION.cff", user.path("fixes/CITATION.cff"));
  await user.run("check", "p", "--rules-only", "--only", "citation", "--fixes", "fixes");
  assert.equal(Deno.readTextFileSync(user.path("fixes/fixes.patch")), "Mine.");
  assert.deepEqual([...Deno.readDirSync(user.path("p"))].map(({ name }) => name), ["README.md"]);
});

Deno.test("an entry and a list of entries are own output too, and an empty file beside a paper may be filled", async () => {
  using user = workplace({ ...FILES, "paper/empty.json": "" });
  const show = ["evidence", "show", "last"];
  const entry = [...show, "--entry", "run.json", "-o", "p/run.json"];
  const entries = (format) => [...show, "--entries", "--format", format, "-o", "p/entries"];
  const check = [...CHECK, "--paper", "paper/main.tex", "-o", "paper/empty.json"];
  for (const args of [check, entry, check, entry, entries("text"), entries("json"), entries("text")]) {
    const { code, stderr } = await user.run(...args);
    assert.equal(code, 0, stderr);
  }
});
