import assert from "node:assert/strict";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { check, InputError } from "../../mod.ts";
import project from "../../package.json" with { type: "json" };
import { finished, PROJECT, TIDEPOOL, workplace } from "../support/command-line.ts";

Deno.test("--help leads with check and groups the other commands; --version names the release", async () => {
  using user = workplace();
  const { code, stdout } = await user.run("--help");
  assert.equal(code, 0);
  assert.equal(
    [...stdout.matchAll(/^ {2}(?!reprojury)([a-z]+)\b/gm)].map(([, name]) => name).join(" "),
    "check reproduce plan links paper serve review batch worker criteria models evidence init task validate registry run suite rescore summarize leaderboard fingerprint doctor completions",
  );
  assert.match(stdout, /Run agents against hidden checks:\n {2}init/);
  assert.equal((await user.run("--version")).stdout, `${project.version}\n`);
});

Deno.test("a mistyped command exits 2 and suggests the right one", async () => {
  using user = workplace();
  const { code, stdout, stderr } = await user.run("chekc", ".");
  assert.deepEqual([code, stdout], [2, ""]);
  assert.match(stderr, /Did you mean check\?/);
});

Deno.test("a closed pipe is no crash, and does not hide a missed gate", async () => {
  using user = workplace();
  const child = user.spawn(["check", TIDEPOOL, "--rules-only", "--fail-on", "suggested"]);
  await child.stdout.cancel();
  assert.match(await new Response(child.stderr).text(), /^Missed --fail-on suggested: [^\n]*\n$/);
  assert.equal((await child.status).code, 1);
});

Deno.test("an unexpected error is a short message, with an exit code of its own", async () => {
  using user = workplace();
  await user.run("criteria", "search", "licence");
  const database = new DatabaseSync(user.store);
  database.exec("DROP TABLE bundles");
  database.close();
  const { code, stderr } = await user.run("evidence", "list");
  assert.equal(code, 70);
  assert.match(stderr, /^reprojury: unexpected error: no such table: bundles\nSet REPROJURY_DEBUG=1[^\n]*\n$/);
});

Deno.test("under `deno task` and the npm launcher, relative paths mean the caller's folder", async () => {
  using user = workplace({ "pkg/README.md": "# A package\n" });
  const launchers = {
    task: [Deno.execPath(), "task", "--quiet", "--config", join(PROJECT, "deno.json"), "reprojury"],
    npm: ["node", join(PROJECT, "bin", "reprojury.cjs")],
  };
  for (const [name, [program, ...launch]] of Object.entries(launchers)) {
    const args = ["check", "pkg", "--rules-only", "--only", "licence", "--fail-on", "required"];
    const child = user.start(program, [...launch, ...args, "-o", `${name}.json`, "--store", `${name}.db`], {
      // `deno task` keeps an INIT_CWD that it inherits, such as that of the task that runs these tests.
      env: { INIT_CWD: name === "task" ? user.root : PROJECT },
    });
    const { code, stderr } = await finished(child);
    assert.equal(code, 1, stderr);
    assert.equal(JSON.parse(Deno.readTextFileSync(user.path(`${name}.json`))).package.files, 1);
    assert(Deno.statSync(user.path(`${name}.db`)).isFile);
  }
});

Deno.test("the library's check returns the report, and throws InputError for bad input", async () => {
  const options = { rulesOnly: true, store: ":memory:", only: ["no-secrets"] };
  const report = await check(TIDEPOOL, options);
  assert.deepEqual(report.verdicts.map(({ criterion, outcome }) => [criterion, outcome]), [["no-secrets", "pass"]]);
  await assert.rejects(check(join(TIDEPOOL, "missing"), options), InputError);
  await assert.rejects(check(TIDEPOOL, { ...options, profile: "none" }), InputError);
});
