import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import * as fc from "fast-check";
import { InputError } from "../../../core/system/errors.ts";
import { sha256Hex } from "../../../core/system/hash.ts";
import { AlteredEvidence, sealBundle } from "../../../core/store/bundle.ts";
import { openStore } from "../../../core/store/store.ts";
import { scratch } from "../../support/scratch.ts";

const draft = (entries: Record<string, unknown>, label = "demo") => ({
  kind: "task-run",
  label,
  summary: "ok",
  entries,
});

function alter(path: string, sql: string) {
  const database = new DatabaseSync(path);
  database.exec(sql);
  database.close();
}

Deno.test("any entries, label and summary come back as they were saved, and verify", async () => {
  using store = openStore(":memory:");
  const content = fc.oneof(fc.uint8Array(), fc.jsonValue().map((value) => JSON.parse(JSON.stringify(value))));
  const text = fc.string({ unit: "binary" });
  await fc.assert(
    fc.property(fc.dictionary(text, content), text, (entries, label) => {
      const { digest } = store.save(draft(entries, label));
      const bundle = store.load(digest);
      assert.equal(bundle.entries.length, Object.keys(entries).length);
      for (const [name, value] of Object.entries(entries)) {
        assert.deepEqual(value instanceof Uint8Array ? bundle.bytes(name) : bundle.json(name), value);
      }
      assert.deepEqual(store.verify(digest), []);
    }),
    { seed: 1, numRuns: 150 },
  );
});

Deno.test("the digest is the SHA-256 of the manifest, whatever the order of the entries", () => {
  const now = new Date(0);
  const sealed = sealBundle(draft({ a: 1, b: new Uint8Array() }), now);
  assert.equal(sealed.digest, `sha256:${sha256Hex(sealed.manifest)}`);
  assert.equal(sealBundle(draft({ b: new Uint8Array(), a: 1 }), now).digest, sealed.digest);
  assert.notEqual(sealBundle(draft({ a: 2, b: new Uint8Array() }), now).digest, sealed.digest);
  assert.equal(JSON.parse(sealed.manifest).entries[1].sha256, sha256Hex(""));
});

Deno.test("a run is named by a unique prefix, its digest or `last`", () => {
  using store = openStore(":memory:");
  const runs = Array.from({ length: 20 }, (_, n) => store.add(sealBundle(draft({ n }), new Date(n))));
  const [first] = runs;
  assert.deepEqual(store.find(first.id.slice(0, 6).toUpperCase()), first);
  assert.deepEqual(store.find(first.digest), first);
  assert.deepEqual(store.find("last"), runs.at(-1));
  assert.deepEqual(store.list({ before: runs[2].digest }), [runs[1], first]);
  const shared = [...Map.groupBy(runs, ({ id }) => id[0])].find(([, group]) => group.length > 1)![0];
  assert.throws(() => store.find(shared), /fits several runs/);
  for (const name of ["", "%", "zz", "sha256:"]) assert.throws(() => store.find(name), InputError);
  assert.throws(() => store.find("last", "check"), /No check run is stored/);
});

for (
  const [sql, part, name] of [
    [`UPDATE blobs SET content = '"fail"' WHERE CAST(content AS TEXT) = '"pass"'`, "entry", "verdict"],
    [`DELETE FROM blobs WHERE CAST(content AS TEXT) = '"pass"'`, "missing-blob", "verdict"],
    [`UPDATE bundles SET manifest = replace(manifest, 'demo', 'other')`, "manifest", undefined],
    [`UPDATE bundles SET manifest = 'nonsense'`, "manifest", undefined],
    [`UPDATE bundles SET summary = 'splendid'`, "listing", "summary"],
    [`UPDATE bundles SET created_at = '2001'`, "listing", "created_at"],
    [`DELETE FROM bundle_blobs`, "listing", "bundle_blobs"],
  ]
) {
  Deno.test(`verify names the ${part} after: ${sql}`, () => {
    using folder = scratch();
    using store = openStore(folder.path("store.db"));
    const sealed = sealBundle(draft({ verdict: "pass", other: 1 }));
    store.add(sealed);
    alter(folder.path("store.db"), sql!);
    assert.deepEqual(store.verify(sealed.digest).map((found) => [found.part, found.name]), [[part, name]]);
    if (part !== "listing") assert.throws(() => store.load("last").json("verdict"), AlteredEvidence);
    store.add(sealed);
    assert.deepEqual(store.verify(sealed.digest), [], "adding the true bundle again mends it");
  });
}

Deno.test("delete wipes a run's text and ballots off the disk, and keeps what other runs share", () => {
  using folder = scratch();
  using store = openStore(folder.path("store.db"));
  const filler = (n: number) => store.save(draft({ text: `filler ${n} `.repeat(n % 40) }));
  store.juryMemory.remember("ballot", "doomed", { reason: "BALLOT-OF-THE-DOOMED" });
  store.juryMemory.remember("ballot", "shared", { reason: "shared ballot" });
  store.juryMemory.remember("ballot", "unclaimed", { reason: "BALLOT-OF-A-KILLED-CHECK" });
  store.juryMemory.remember("qualification", "model", { accuracy: 1 });
  const fillers = Array.from({ length: 100 }, (_, n) => filler(n));
  const entries = { small: "SMALL-PRIVATE-TEXT", large: "LARGE-PRIVATE-TEXT ".repeat(5000), shared: "in both runs" };
  const doomed = store.add(sealBundle(draft(entries, "PRIVATE-LABEL")), ["doomed", "shared"]);
  const kept = store.add(sealBundle(draft({ shared: "in both runs" })), ["shared"]);
  store.delete(fillers.filter((_, n) => n % 3 > 0).map(({ digest }) => digest));
  store.juryMemory.remember("ballot", "unclaimed", { reason: "BALLOT-OF-A-KILLED-CHECK" });
  store.vectors().remember(new Map([["key", new Float32Array(new TextEncoder().encode("PRIVATE-VECTOR!!").buffer)]]));
  const secrets = ["PRIVATE-VECTOR", "SMALL-PRIVATE", "LARGE-PRIVATE", "PRIVATE-LABEL", "OF-THE-DOOMED", "OF-A-KILLED"];
  assert.deepEqual(secrets.filter(folder.holds), secrets);

  assert.equal(store.delete([doomed.digest]), true);
  assert.deepEqual(secrets.filter(folder.holds), [], "even while the store is still open");
  assert.equal(store.load(kept.id).json("shared"), "in both runs");
  assert.deepEqual(store.list().flatMap(({ digest }) => store.verify(digest)), []);
  assert.deepEqual(store.juryMemory.recall("ballot", "shared"), { reason: "shared ballot" });
  assert.deepEqual(store.juryMemory.recall("qualification", "model"), { accuracy: 1 });
  assert.equal(store.juryMemory.recall("ballot", "doomed"), undefined);
});

Deno.test("a damaged list of blobs does not make delete take another run's evidence", () => {
  using folder = scratch();
  using store = openStore(folder.path("store.db"));
  const [kept, doomed] = [store.save(draft({ text: "kept" })), store.save(draft({ text: "doomed" }))];
  alter(folder.path("store.db"), "DELETE FROM bundle_blobs");
  store.delete([doomed.digest]);
  assert.equal(store.load(kept.id).json("text"), "kept");
});

Deno.test("a newer store, another program's database and any other file are refused untouched", () => {
  using folder = scratch({ "notes.txt": "My thesis, and its only copy. ".repeat(20), "short.txt": "x" });
  openStore(folder.path("newer.db"))[Symbol.dispose]();
  alter(folder.path("newer.db"), "PRAGMA user_version = 999");
  alter(folder.path("foreign.db"), "CREATE TABLE results (x)");
  const refusals = {
    "newer.db": /newer/,
    "foreign.db": /not a reprojury/,
    "notes.txt": /not a reprojury/,
    "short.txt": /not a reprojury/,
  };
  for (const [name, message] of Object.entries(refusals)) {
    const before = Deno.readFileSync(folder.path(name));
    assert.throws(() => openStore(folder.path(name)), { name: "InputError", message });
    assert.deepEqual(Deno.readFileSync(folder.path(name)), before, name);
  }
  assert.equal([...Deno.readDirSync(folder.root)].length, 4);
  assert.throws(() => openStore(folder.root), /not a file/);
});

Deno.test(
  { name: "the store, its log and its folder are the owner's alone", ignore: Deno.build.os === "windows" },
  () => {
    using folder = scratch();
    using store = openStore(folder.path("data", "store.db"));
    store.save(draft({}));
    const modeOf = (...names: string[]) => Deno.statSync(folder.path("data", ...names)).mode! & 0o777;
    assert.deepEqual([modeOf(), modeOf("store.db"), modeOf("store.db-wal")], [0o700, 0o600, 0o600]);
  },
);

Deno.test("eight processes create one store at once, and lose no run", async () => {
  using folder = scratch();
  const script = `
    import { openStore } from "${import.meta.resolve("../../../core/store/store.ts")}";
    console.log("ready");
    await Deno.stdin.read(new Uint8Array(1));
    using store = openStore(Deno.args[0]);
    for (let n = 0; n < 20; n++) store.save({ kind: "k", label: Deno.args[1], summary: "", entries: { n } });
  `;
  const writers = Array.from({ length: 8 }, (_, n) =>
    new Deno.Command(Deno.execPath(), {
      args: ["eval", script, folder.path("new", "store.db"), `writer ${n}`],
      stdin: "piped",
      stdout: "piped",
    }).spawn());
  for (const { stdout } of writers) for await (const _ready of stdout) break;
  await Promise.all(writers.map(({ stdin }) => stdin.close()));
  for (const writer of writers) assert.equal((await writer.status).code, 0);
  using store = openStore(folder.path("new", "store.db"));
  assert.equal(store.list().length, 160);
  assert.deepEqual([...store.damage(), ...store.list().flatMap(({ digest }) => store.verify(digest))], []);
});
