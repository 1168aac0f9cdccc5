import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { scrambled } from "./core/package/fixtures.ts";
import { PLANTED, plantedInText } from "./core/sensitive/planted.ts";
import { finished, workplace } from "./support/command-line.ts";
import { testWith } from "./support/required.ts";

const SECRET = `ghp_${scrambled(36)}`;
const PARTICIPANT = "bo.marlinspike@fastmail.com";
/** Known only by the file, the command or the sentence that holds them, and repeated where nothing tells them. */
const [PGPASS, CURL, IN_PAPER] = ["limpetshell", "Harb0ur" + "Seal7", scrambled(26)];
const planted = [...PLANTED, ...await plantedInText()];
const FILES = {
  ...Object.fromEntries(planted.map(({ name, bytes }) => [`pkg/${name}`, bytes])),
  "pkg/.pgpass": `db.tidelab.org:5432:tides:ada:${PGPASS}\n`,
  "pkg/fetch.sh": `curl -u ada:${CURL} https://data.tidelab.org/x.zip\n`,
  "pkg/README.md":
    `# QUOKKA survey\n\nWe surveyed 30 participants. Run \`python fit.py\` with the token ${SECRET}.\n\nOne participant, ${PARTICIPANT}, withdrew.\nWhen asked, type ${PGPASS}, ${CURL} or ${IN_PAPER}. Cleo Quist is a participant.\n`,
  "pkg/fit.py": `import pandas  # ${PGPASS}\nTOKEN = "${SECRET}"\npandas.read_csv("/home/ada/data/responses.csv")\n`,
  "pkg/data/responses.csv": `participant,email,age\n${
    Array.from({ length: 30 }, (_, at) => `${at},${at ? `p${at}@fastmail.com` : PARTICIPANT},4${at % 9}`).join("\n")
  }\n`,
  "paper.md":
    `# Snails\n\n## Abstract\n\nLog in with ${PGPASS} and ${IN_PAPER}.\n\n## Method\n\nWe interviewed 30 participants, such as ${PARTICIPANT}, who gave consent. Our key is ${SECRET}, and the API key is ${IN_PAPER}. Our code is at https://tidelab.org/code?k=${SECRET}.\n`,
};

testWith(
  "bwrap",
  "a whole jury check needs only loopback, finds tokens at over 100 places, and leaves no secret or participant anywhere",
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
    const tokens = planted.flatMap(({ tokens }) => tokens);
    const cited = report.problems.filter(({ kind }) => kind === "secret");
    assert.ok(tokens.length > 100);
    for (const { name, tokens } of planted) {
      assert.equal(cited.filter(({ path }) => path.split("!")[0] === name).length, tokens.length, name);
    }
    const hidden = [SECRET, ...tokens].map((token) => token.slice(4, 20));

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
        [...hidden, PGPASS, CURL, IN_PAPER, "marlinspike", "p7@", "Cleo Quist", "@tidemail"].filter((planted) =>
          text.includes(planted)
        ),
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
