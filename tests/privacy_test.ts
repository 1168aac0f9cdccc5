import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { scrambled } from "./core/package/fixtures.ts";
import { finished, workplace } from "./support/command-line.ts";
import { testWith } from "./support/required.ts";

const SECRET = `ghp_${scrambled(36)}`;
const PARTICIPANT = "bo.marlinspike@fastmail.com";
const FILES = {
  "pkg/README.md":
    `# QUOKKA survey\n\nWe surveyed 30 participants. Run \`python fit.py\` with the token ${SECRET}.\n\nOne participant, ${PARTICIPANT}, withdrew.\n`,
  "pkg/fit.py": `import pandas\nTOKEN = "${SECRET}"\npandas.read_csv("/home/ada/data/responses.csv")\n`,
  "pkg/data/responses.csv": `participant,email,age\n${
    Array.from({ length: 30 }, (_, at) => `${at},${at ? `p${at}@fastmail.com` : PARTICIPANT},4${at % 9}`).join("\n")
  }\n`,
  "paper.md":
    `# Snails\n\n## Method\n\nWe interviewed 30 participants, such as ${PARTICIPANT}, who gave consent. Our key is ${SECRET}.\n`,
};

testWith(
  "bwrap",
  "a whole jury check needs only loopback, and leaves a secret and a participant's email nowhere",
  async (bwrap) => {
    using user = workplace(FILES);
    const check = [
      "check",
      "pkg",
      "--paper",
      "paper.md",
      "--model",
      "juror",
      "--trust-jury",
      "--jury",
      "all",
      "--votes",
      "1",
      "--fixes",
      "fixes",
      "-o",
      "report.json",
    ];
    const inside = [
      Deno.execPath(),
      "run",
      "-qA",
      "--no-check",
      "--cached-only",
      join(import.meta.dirname, "support", "jury-alone.ts"),
      ...user.command,
      ...check,
    ];
    const { code, stdout, stderr } = await finished(
      user.start(bwrap, ["--unshare-net", "--dev-bind", "/", "/", ...inside]),
    );
    assert.equal(code, 0, stderr);
    const { interfaces, chats } = JSON.parse(stdout);
    const report = JSON.parse(Deno.readTextFileSync(user.path("report.json")));
    assert.deepEqual([interfaces, report.mode], [["lo"], "jury"]);
    const outcomes = ["no-secrets", "no-personal-data"].map((id) =>
      report.verdicts.find(({ criterion }) => criterion === id).lean
    );
    assert.deepEqual(outcomes, ["fail", "fail"], "both were seen");

    const shown = await Promise.all([
      ...["text", "markdown", "html", "sarif", "csv"].map((format) =>
        user.run("evidence", "show", "last", "--format", format)
      ),
      user.run("evidence", "trace", "--format", "json"),
      user.run("evidence", "export", "last"),
    ]);
    const written = ["report.json", "store.db", ...readdirSync(user.path("fixes")).map((name) => `fixes/${name}`)];
    const everything = [
      stderr,
      JSON.stringify(chats),
      ...shown.map(({ stdout }) => stdout),
      ...written.map((name) => Deno.readTextFileSync(user.path(name))),
    ];
    assert.match(JSON.stringify(chats), /QUOKKA.*\[masked\]/s);
    for (const [at, text] of everything.entries()) {
      assert.deepEqual(
        [SECRET.slice(4, 20), "marlinspike", "p7@"].filter((planted) => text.includes(planted)),
        [],
        `output ${at}`,
      );
    }

    assert.equal(statSync(user.store).mode & 0o077, 0);
    Deno.removeSync(user.path("report.json"));
    assert.ok(user.holds("QUOKKA"));
    await user.json("evidence", "delete", report.run_id);
    assert.ok(!user.holds("QUOKKA"));
  },
);
