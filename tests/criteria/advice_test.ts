import assert from "node:assert/strict";
import { assess } from "../../criteria/assess.ts";
import { memoryPackage } from "../support/memory-package.ts";

const findingOn = async (id, files) => (await assess(await memoryPackage(files), { only: [id] })).findings[0];

Deno.test("advice does not let a file's name pass for a word", async () => {
  const files = { "README.md": "# Tides\n\nSee [the reader](read).\n", "a.sh": "echo 1\n" };
  assert.match((await findingOn("no-broken-references", files)).suggestion, /^Add a file named "read" to the package/);
});

Deno.test("no script is said to need starting 0 times", async () => {
  const script = (name, other) => [`${name}.R`, `source("${other}.R")\nplot(lm(y ~ x))\nggsave("${name}.pdf")\n`];
  const pairs = [script("a", "b"), script("b", "a"), script("c", "d"), script("d", "c")];
  const files = { "README.md": "# Tides\n\nThe analysis of our paper.\n", ...Object.fromEntries(pairs) };
  assert.equal((await findingOn("one-command-driver", files)).headline, "is not seen to run the whole analysis");
});
