import assert from "node:assert/strict";
import { finished, workplace } from "../support/command-line.ts";

Deno.test("a command that cannot go on exits 2, with the cause and the next step", async () => {
  using user = workplace({ "pkg/README.md": "# Counts\n", "file.txt": "" });
  await user.json("check", "pkg", "--rules-only", "--only", "licence");
  const cases = {
    "criteria list --topic astrology": /No topic contains "astrology"\. The topics are/,
    "review last --confirm": /Name the criterion/,
    "review --reason why": /--reason needs --outcome/,
    "evidence labels": /has been reviewed\. Start with/,
    "evidence show last citation": /did not judge citation/,
    "evidence show --entries --format csv": /Use --format text or json/,
    "evidence show --entry absent": /has no entry "absent"\. See/,
    "evidence verify --package file.txt": /No stored check is of .*Name the run too/,
    "plan pkg --steps astrology": /does not judge "astrology"/,
    "check pkg --fixes file.txt/fixes": /Choose another for --fixes/,
    "serve file.txt": /is no folder\. Name the folders/,
    "batch . -o pkg/out": /lies inside submission pkg\. Choose another --output/,
  };
  for (const [line, message] of Object.entries(cases)) {
    const { code, stdout, stderr } = await user.run(...line.split(" "));
    assert.deepEqual([code, stdout], [2, ""], line);
    assert.match(stderr, message);
  }
  const { stderr } = await finished(user.spawn(["serve"], { env: { REPROJURY_TOKEN: "short" } }));
  assert.match(stderr, /at least 16 letters.*Or unset it/);
});
