import assert from "node:assert/strict";
import { Tree } from "../../criteria/facts/tree.ts";
import { doubtingGuessedNames } from "../../criteria/guessed-names.ts";
import { encoded } from "../core/package/fixtures.ts";
import { memoryPackage } from "../support/memory-package.ts";

Deno.test("a missing file is uncertain only where its name may have been decoded wrongly", async () => {
  const code = 'read.csv("数据.csv")\n';
  const tree = new Tree(await memoryPackage({ "old.R": encoded(code, "gbk"), "new.R": code }));
  const problems = [["old.R", "Êý¾Ý.csv"], ["old.R", "a.csv"], ["new.R", "数据.csv"]]
    .map(([path, absent]) => ({ place: { entry: tree.at(path) }, absent, certain: true, message: "reads it" }));
  const doubted = doubtingGuessedNames({ problems }, tree).problems;
  assert.deepEqual(doubted.map(({ certain }) => certain), [false, true, true]);
});
