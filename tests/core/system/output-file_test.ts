import assert from "node:assert/strict";
import { guardOutput, writeOutput } from "../../../core/system/output-file.ts";
import { finished, PROJECT, workplace } from "../../support/command-line.ts";
import { scratch } from "../../support/scratch.ts";

const ignore = Deno.build.os === "windows";

Deno.test("a place that cannot be written is refused with its cause, and trying leaves no file", () => {
  using folder = scratch();
  guardOutput(folder.path("report.md"), { reads: [] });
  assert.deepEqual([...Deno.readDirSync(folder.root)], []);
  assert.throws(() => guardOutput(folder.root, { reads: [] }), /it is a folder/);
  assert.throws(() => guardOutput(folder.path("x".repeat(300)), { reads: [] }), /Choose another place with --output/);
  assert.throws(() => writeOutput(folder.path("absent/report.md"), ""), /Choose another place with --output/);
});

Deno.test({ name: "a file that is read is refused under each of its names", ignore }, () => {
  using folder = scratch({
    "p/a.csv": "1",
    "p/empty": "",
    "p/b.csv": "2",
    "big/c.csv": "3",
    "d.csv": "4",
    "mine": "5",
  });
  Deno.symlinkSync("p/a.csv", folder.path("soft"));
  Deno.symlinkSync("p", folder.path("alias"));
  Deno.linkSync(folder.path("p/b.csv"), folder.path("hard"));
  Deno.symlinkSync("../big", folder.path("p/data"));
  Deno.symlinkSync("../d.csv", folder.path("p/d.csv"));
  for (const root of ["p", "alias"]) {
    const rules = { reads: [{ path: folder.path(root), role: "the package" }] };
    for (const name of ["p/a.csv", "p/empty", "soft", "alias/a.csv", "hard", "p/data/c.csv", "big/c.csv", "d.csv"]) {
      assert.throws(() => guardOutput(folder.path(name), rules), /is a file of the package/, name);
    }
    for (const name of ["mine", "p/new.md"]) guardOutput(folder.path(name), rules);
  }
});

Deno.test({ name: "a replaced file keeps its mode, and a link to it stays a link", ignore }, () => {
  using folder = scratch({ "old": "1" });
  Deno.chmodSync(folder.path("old"), 0o640);
  Deno.symlinkSync("old", folder.path("link"));
  writeOutput(folder.path("link"), "2", { mode: 0o600 });
  assert.equal(Deno.readTextFileSync(folder.path("old")), "2");
  assert.equal(Deno.statSync(folder.path("old")).mode & 0o777, 0o640);
  assert(Deno.lstatSync(folder.path("link")).isSymlink);
});

Deno.test({ name: "a write that fails half way leaves the old file, and nothing beside it", ignore }, async () => {
  using user = workplace({
    "out/report.md": "the old report",
    "write.ts": `import { writeOutput } from ${JSON.stringify(`${PROJECT}/core/system/output-file.ts`)};
      writeOutput("out/report.md", "x".repeat(200e6));`,
  });
  const limited = `trap "" XFSZ; ulimit -f 200000; exec "$0" run -qA --no-config write.ts`;
  const { stderr } = await finished(user.start("sh", ["-c", limited, Deno.execPath()]));
  assert.match(stderr, /Cannot write out\/report.md: File too large/);
  assert.deepEqual([...Deno.readDirSync(user.path("out"))].map(({ name }) => name), ["report.md"]);
  assert.equal(Deno.readTextFileSync(user.path("out/report.md")), "the old report");
});
