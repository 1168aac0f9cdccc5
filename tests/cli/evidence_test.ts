import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { sha256Hex } from "../../core/system/hash.ts";
import { openStore } from "../../core/store/store.ts";
import { workplace } from "../support/command-line.ts";

const LICENSED = "# Quokka counts\n\nThe unpublished-quokka study is released under the MIT License.\n";
const CHECK = ["check", "pkg", "--rules-only", "--only", "licence,no-secrets"];

Deno.test("an author fixes a package, and the report, diff and verify --package all see it", async () => {
  using user = workplace({ "pkg/README.md": "# Quokka counts\n", "pkg/old.txt": "old" });
  const first = await user.json(...CHECK);
  assert.match((await user.run("evidence", "diff")).stderr, /first stored check/);
  assert.equal((await user.json("evidence", "verify", "--package", "pkg")).ok, true);

  user.write("pkg/README.md", LICENSED);
  Deno.renameSync(user.path("pkg/old.txt"), user.path("pkg/new.txt"));
  const changed = await user.run("evidence", "verify", first.run_id, "--package", "pkg");
  assert.equal(changed.code, 1);
  assert.match(changed.stdout, /modified +README.md\n +added +new.txt\n +removed +old.txt/);

  await user.run("check", "pkg", "--rules-only", "--only", "no-secrets");
  assert.match((await user.run(...CHECK)).stdout, /Since your last check: 1 problem fixed\./);
  const diff = await user.json("evidence", "diff");
  assert.deepEqual([diff.from, diff.fixed], [first.run_id, [{ criterion: "licence", before: "fail", after: "pass" }]]);
  assert.deepEqual(diff.files, { added: ["new.txt"], removed: ["old.txt"], modified: ["README.md"] });
  assert.match((await user.run("evidence", "diff", "last", first.run_id.slice(0, 8))).stdout, /BROKEN\n +licence/);
  assert.match((await user.run("evidence", "show", "last", "licence")).stdout, /PASS\?? licence[^]*unpublished-quokka/);
});

Deno.test("verify names an altered entry and exits 1, and nothing shows or exports it", async () => {
  using user = workplace({ "pkg/README.md": "# Quokka counts\n" });
  const { run_id } = await user.json(...CHECK);
  const database = new DatabaseSync(user.store);
  database.exec(`UPDATE blobs SET content = replace(CAST(content AS TEXT), '"outcome":"fail"', '"outcome":"pass"')`);
  database.close();
  for (const args of [[], [run_id]]) {
    const { code, stdout } = await user.run("evidence", "verify", ...args);
    assert.equal(code, 1);
    assert.match(stdout, new RegExp(`ALTERED run ${run_id}\n +entry verdicts.json was altered\n1 of 1`));
  }
  for (const command of ["show", "export", "replay"]) {
    const { code, stdout, stderr } = await user.run("evidence", command, run_id);
    assert.deepEqual([code, stdout], [1, ""]);
    assert.match(stderr, /verdicts.json was altered/);
  }
});

Deno.test("a run travels to another store, but not once it is altered", async () => {
  using user = workplace({ "pkg/README.md": LICENSED });
  const report = await user.json(...CHECK);
  await user.run("evidence", "export", "last", "--output", "run.json");
  const exported = Deno.readTextFileSync(user.path("run.json"));
  assert.equal(`sha256:${sha256Hex(JSON.parse(exported).bundles[0].manifest)}`, report.bundle.digest);
  assert.equal((await user.json("evidence", "verify", "run.json", "--package", "pkg")).ok, true);

  user.write("forged.json", exported.replaceAll("MIT License", "BSD License"));
  const refused = await user.run("evidence", "import", "run.json", "forged.json", "--store", "other.db");
  assert.equal(refused.code, 1);
  assert.match(refused.stdout, /entry findings.json was altered[^]*Nothing was imported/);
  assert(!existsSync(user.path("other.db")));

  assert.match((await user.run("evidence", "import", "run.json", "--store", "other.db")).stdout, /^Imported/);
  assert.match((await user.run("evidence", "import", "run.json", "--store", "other.db")).stdout, /^Already had/);
  assert.deepEqual(await user.json("evidence", "show", report.run_id, "--store", "other.db"), report);
});

Deno.test("replay exposes verdicts that do not follow from the findings, even in a well-hashed bundle", async () => {
  using user = workplace({ "pkg/README.md": "# Quokka counts\n" });
  await user.json(...CHECK);
  assert.equal((await user.json("evidence", "replay")).equal, true);
  {
    using store = openStore(user.store);
    const bundle = store.load("last");
    const entries = Object.fromEntries(bundle.entries.map(({ name }) => [name, bundle.json(name)]));
    for (const verdict of entries["verdicts.json"] as { outcome: string }[]) verdict.outcome = "pass";
    store.save({ ...bundle.listing, entries });
  }
  const { code, stdout } = await user.run("evidence", "replay", "last");
  assert.equal(code, 1);
  assert.match(stdout, /licence +stored pass, replayed fail/);
});

Deno.test("delete removes a check's text from the store's file, and a wrong name removes nothing", async () => {
  using user = workplace({ "pkg/README.md": LICENSED });
  const { run_id } = await user.json(...CHECK);
  assert.equal((await user.run("evidence", "delete", run_id, "nonesuch")).code, 2);
  assert(user.holds("unpublished-quokka"));
  assert.equal((await user.json("evidence", "delete", run_id)).wiped, true);
  assert(!user.holds("unpublished-quokka"));
  assert.deepEqual(await user.json("evidence", "list"), []);
});

Deno.test("a run of any kind is listed, shown and verified, with its text kept as text", async () => {
  using user = workplace();
  const log = "a log \x1b[2J\n";
  {
    using store = openStore(user.store);
    store.save({
      kind: "task-run",
      label: "a\x1b[2J",
      summary: "passed",
      entries: { "out.log": new TextEncoder().encode(log) },
    });
  }
  assert.match((await user.run("evidence", "list")).stdout, /task-run +a\\x1b\[2J +passed/);
  assert.match((await user.run("evidence", "show", "last")).stdout, /11 bytes +out.log/);
  assert.equal((await user.run("evidence", "show", "last", "--entry", "out.log")).stdout, log);
  const { ok, runs: [{ id }] } = await user.json("evidence", "verify");
  assert.equal(ok, true);
  assert.match((await user.run("evidence", "replay", id)).stderr, /is a task-run, not a check/);
});

Deno.test("a store that does not exist is not verified, nor created by trying", async () => {
  using user = workplace();
  assert.equal((await user.run("evidence", "verify")).code, 2);
  assert(!existsSync(user.store));
});

Deno.test("a damaged database file fails verification, and is named as the cause elsewhere", async () => {
  using user = workplace({ "pkg/README.md": LICENSED });
  await user.json(...CHECK);
  // The second page is the root of the table of bundles.
  user.write("store.db", Deno.readFileSync(user.store).fill(0x78, 4096, 4296));
  for (const args of [[], ["last"]]) {
    const { code, stdout } = await user.run("evidence", "verify", ...args);
    assert.equal(code, 1);
    assert.match(stdout, /file is damaged/);
  }
  const { code, stderr } = await user.run("evidence", "list");
  assert.equal(code, 2);
  assert.match(stderr, /Cannot use the store: .*malformed/);
});
