import assert from "node:assert/strict";
import { shellWords } from "../../criteria/facts/code/shell-words.ts";
import { workplace } from "../support/command-line.ts";

const FILES = { "my pkg/README.md": "# Counts\n\nRun it overnight.\n" };

Deno.test("a printed command finds the store that was named", async () => {
  using user = workplace(FILES);
  const hintOf = async (...args) => {
    const { code, stdout, stderr } = await user.run(...args);
    assert.equal(code, 0, stderr);
    return shellWords(/^[\w ]+: reprojury (.*)/m.exec(stdout)?.[1] ?? "");
  };
  const store = ["--store", "my store.db"];
  const show = await hintOf(...await hintOf("plan", "my pkg", ...store), "--rules-only");
  const entry = await hintOf(...show, "--entries");
  assert.deepEqual(entry, ["evidence", "show", show[2], "--entry", "NAME", ...store]);
  assert.deepEqual((await hintOf("review", "--all", ...store)).slice(-2), store);
});

Deno.test("a store that keeps nothing is in no hint, and is refused where runs are read", async () => {
  using user = workplace(FILES);
  const run = (...args) => user.run(...args, "--store", ":memory:");
  assert.doesNotMatch((await run("plan", "my pkg")).stdout, /Accept it/);
  assert.match((await run("plan", "my pkg", "-o", "p.yaml")).stdout, /reprojury check 'my pkg' --plan p\.yaml\n/);
  assert.match((await run("evidence", "list")).stderr, /:memory: keeps nothing\. Name a file with --store/);
});
