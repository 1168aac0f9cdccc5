import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pageMessage } from "../../reports/web/advice.ts";
import { PROJECT } from "../support/command-line.ts";

Deno.test("a page keeps the cause, and gives its own way on", () => {
  const worded = (message, code?) => pageMessage({ code, message });
  assert.equal(
    worded("The package was not read within 9 s. Raise --limit seconds=N, or check a part of it."),
    "The package was not read within 9 s. Check a part of it. Whoever starts the server can raise that limit.",
  );
  assert.equal(
    worded(
      "The archive a.zip is encrypted: it needs a password. Unpack it yourself and check the folder.",
      "encrypted-archive",
    ),
    "The archive a.zip is encrypted: it needs a password. Unpack it with its password, and drop the folder here.",
  );
  assert.equal(worded("It is a scan. Give its source with --paper."), "It is a scan. Give its source.");
  const quoted = "README.md runs `train.py --model big --output x`.\nIt fails.";
  assert.equal(worded(quoted), quoted);
});

Deno.test("no sentence that a check can say names a flag on a page", () => {
  const folders = ["agents/check", "core/package", "core/paper", "core/sources", "core/store"];
  const sentences = folders.flatMap((folder) =>
    readdirSync(join(PROJECT, folder), { recursive: true }).filter((path) => /(?<!plan-file)\.ts$/.test(path))
      .flatMap((path) => Deno.readTextFileSync(join(PROJECT, folder, path)).split("\n"))
  ).filter((line) => !/^\s*(?:\/[/*]|\*)|reprojury evidence/.test(line))
    .flatMap((line) => line.match(/\b[a-zA-Z]+[,;]? --[a-z][^"`]*/g) ?? []);
  assert.ok(sentences.length > 20);
  assert.deepEqual(sentences.filter((message) => /--[a-z]/.test(pageMessage({ message }))), []);
});
