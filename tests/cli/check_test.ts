import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { sha256Hex } from "../../core/system/hash.ts";
import { ARTIFACT_COUNT } from "../support/catalogue.ts";
import { finished, TIDEPOOL, workplace } from "../support/command-line.ts";

const README = { "pkg/README.md": "# A package\n" };
const CORRUPT_ZIP = "PK\x03\x04 and then the download stopped";
const LICENCE_ONLY = ["check", "pkg", "--rules-only", "--only", "licence"];

Deno.test("the JSON report keeps its contract, quotes truly, and is the same twice", async () => {
  using user = workplace();
  const report = await user.json("check", TIDEPOOL, "--rules-only");
  assert.deepEqual([report.schema_version, report.mode, report.package.source], [1, "rules-only", TIDEPOOL]);
  for (const { digest } of [report.package, report.bundle]) assert.match(digest, /^sha256:[0-9a-f]{64}$/);
  assert.equal(new Set(report.verdicts.map(({ criterion }) => criterion)).size, ARTIFACT_COUNT);
  let quotes = 0;
  for (const verdict of report.verdicts) {
    assert(["pass", "fail", "not-applicable", "undecided"].includes(verdict.outcome));
    assert(["blocker", "required", "suggested"].includes(verdict.severity));
    assert.deepEqual([verdict.decided_by, typeof verdict.settled, verdict.ballots], ["rule", "boolean", []]);
    assert(verdict.reason && (verdict.outcome !== "fail" || verdict.suggestion), verdict.criterion);
    for (const { path, sha256, start_line, end_line, quote, context } of verdict.evidence) {
      const text = Deno.readTextFileSync(join(TIDEPOOL, path));
      assert.deepEqual([sha256, context], [sha256Hex(Deno.readFileSync(join(TIDEPOOL, path))), undefined]);
      if (quote === undefined) continue;
      assert(text.split(/\r?\n/).slice(start_line - 1, end_line).join("\n").includes(quote), `${path}: ${quote}`);
      quotes++;
    }
  }
  assert(quotes > 5);

  const again = await user.json("check", TIDEPOOL, "--rules-only");
  assert.deepEqual([again.verdicts, again.package], [report.verdicts, report.package]);
  assert.deepEqual(again.since_last, { run_id: report.run_id, same_files: true, fixed: [], broken: [], changed: [] });
  assert.deepEqual(await user.json("evidence", "show", report.run_id), report);
});

Deno.test("with no Ollama the leans are the verdicts, and the report says so", async () => {
  using user = workplace();
  const { code, stdout } = await user.run("check", TIDEPOOL, "--jury", "all");
  assert.equal(code, 0);
  assert.match(stdout, /Rules only/);
  assert.match(stdout, /Warning: .*Ollama/);
  assert(!stdout.includes("\x1b"), "a pipe gets no colour");
  const report = await user.json("evidence", "show", "last");
  assert.equal(report.mode, "rules-only");
  assert(report.verdicts.every(({ outcome, lean }) => outcome === lean));
});

Deno.test("bad input exits 2 with its cause, prints no report and stores no run", async () => {
  using user = workplace({ ...README, "broken.zip": CORRUPT_ZIP, "notes.txt": "My notes, and no database." });
  Deno.mkdirSync(user.path("empty"));
  const refusals: [string[], RegExp][] = [
    [["missing\x1b[2J"], /missing\\x1b\[2J does not exist/],
    [["empty"], /is empty/],
    [["broken.zip"], /broken\.zip is corrupt/],
    [["pkg", "--paper", "absent.pdf"], /absent\.pdf does not exist/],

    [["pkg", "--only", "licence,run_time"], /Did you mean run-time/],
    [["pkg", "--model", "x"], /cannot be used with/],
    [["pkg", "--format", "\x1b[2J"], /'\\x1b\[2J' is invalid/],
    [["pkg", "--output", "nowhere/report.md"], /nowhere does not exist/],
    [["pkg", "--output", "report.pdf"], /No format fits/],
    [["pkg", "--output", "store.db"], /is the store/],
    [["broken.zip", "--output", "broken.zip"], /the package itself/],
    [["pkg", "--store", "pkg/store.db"], /inside the package/],
    [["pkg", "--store", "notes.txt"], /not a reprojury store/],
  ];
  for (const [args, cause] of refusals) {
    const { code, stdout, stderr } = await user.run("check", "--rules-only", ...args);
    assert.deepEqual([code, stdout], [2, ""], args.join(" "));
    assert.match(stderr, cause);
  }
  assert.deepEqual(await user.json("evidence", "list"), []);
  assert(!existsSync(user.path("pkg", "store.db")));
});

Deno.test("a corrupt archive inside a package is a warning", async () => {
  using user = workplace({ ...README, "pkg/data.zip": CORRUPT_ZIP });
  const { warnings } = await user.json(...LICENCE_ONLY);
  assert.deepEqual(warnings.map(({ path }) => path), ["data.zip"]);
});

Deno.test("--fail-on gates on severity, as the profile sets it", async () => {
  using user = workplace(README);
  const gate = async (...args: string[]) =>
    (await user.run("check", "pkg", "--rules-only", "--only", "citation", ...args)).code;
  assert.equal(await gate("--fail-on", "required"), 0);
  assert.equal(await gate("--fail-on", "suggested"), 1);
  assert.equal(await gate("--fail-on", "required", "--profile", "acm-available"), 1);
});

Deno.test("--output takes its format from the ending, and SARIF paths start at the repository's root", async () => {
  using user = workplace({ ...README, ".git/HEAD": "" });
  const starts = {
    "r.md": /^# Reproducibility report/,
    "r.csv": /^criterion,/,
    "r.sarif.json": /"uri": "pkg\/README.md"/,
  };
  for (const [name, start] of Object.entries(starts)) {
    const { code, stdout, stderr } = await user.run(...LICENCE_ONLY, "--output", name);
    assert.deepEqual([code, stdout], [0, ""]);
    assert.match(stderr, /Limited to 1 criterion[^]*1 required fix[^]*Wrote /);
    assert.match(Deno.readTextFileSync(user.path(name)), start);
  }
});

Deno.test("a store that cannot be opened or written costs the evidence, and not the report", async () => {
  using user = workplace({ ...README, "a-file": "not a folder" });
  await user.run("criteria", "search", "licence");
  const database = new DatabaseSync(user.store);
  database.exec("CREATE TRIGGER full BEFORE INSERT ON blobs BEGIN SELECT raise(FAIL, 'disk is full'); END");
  database.close();
  for (const [store, cause] of [["a-file/store.db", /Cannot open the store/], ["store.db", /disk is full/]] as const) {
    const report = await user.json(...LICENCE_ONLY, "--store", store);
    assert.deepEqual([report.verdicts[0].outcome, report.bundle.stored], ["fail", false]);
    assert.match(report.warnings.find(({ code }) => code === "not-stored").message, cause);
  }
  assert.deepEqual(await user.json("evidence", "list"), []);
});

Deno.test("the default store is in the user's data folder", async () => {
  using user = workplace(README);
  const env = { REPROJURY_STORE: "", XDG_DATA_HOME: user.path("data"), LOCALAPPDATA: user.path("data") };
  assert.equal((await finished(user.spawn(LICENCE_ONLY, { env }))).code, 0);
  assert(existsSync(user.path("data", "reprojury", "store.db")));
  assert.equal([...Deno.readDirSync(user.path("pkg"))].length, 1);
});
