import * as fc from "fast-check";
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { gzipSync, zstdCompressSync } from "node:zlib";
import { InputError } from "../../../core/system/errors.ts";
import { sha256Hex } from "../../../core/system/hash.ts";
import { openPackage } from "../../../core/package/open.ts";
import { memoryPackage } from "../../support/memory-package.ts";
import * as fixtures from "./fixtures.ts";
import { concat, fileAt, folderOf, openAs, patched, paths, tarOf, textAt, warningCodes, zipOf } from "./fixtures.ts";

const FILES = { "README.md": "# Tides\n", "src/main.R": "print(1)\n" };
const ARCHIVES = {
  "p.zip": await zipOf(FILES),
  "stored.zip": await zipOf(FILES, { level: 0 }),
  "wide.ZIP": await zipOf(FILES, { zip64: true }),
  "p.tar": await tarOf(FILES),
  "p.tar.gz": gzipSync(await tarOf(FILES)),
  "p.tgz": gzipSync(await tarOf(FILES)),
  "p.tar.bz2": fixtures.TAR_BZ2,
  "p.tar.xz": fixtures.TAR_XZ,
  "p.tar.zst": zstdCompressSync(await tarOf(FILES)),
  "p.7z": fixtures.SEVEN_ZIP,
  "p.rar": fixtures.rarOf(FILES),
  "really-a-zip.tar.gz": await zipOf(FILES),
};
const refusal = (pattern) => (error) => error instanceof InputError && pattern.test(error.message);

for (const [name, bytes] of Object.entries(ARCHIVES)) {
  Deno.test(`${name} equals the folder as the source, and is a folder inside one`, async () => {
    using plain = folderOf(FILES);
    const expected = await openPackage(plain.root);
    for (const source of [await openAs(name, bytes), await openAs("download", bytes)]) {
      assert.deepEqual([source.digest, source.files], [expected.digest, expected.files]);
      assert.deepEqual(textAt(source, "src/main.R").lines, ["print(1)"]);
    }
    using folder = folderOf({ [name]: bytes });
    const pkg = await openPackage(folder.root);
    assert.deepEqual(paths(pkg), [name, `${name}!/README.md`, `${name}!/src/main.R`]);
    assert.deepEqual(textAt(pkg, `${name}!/README.md`).lines, ["# Tides"]);
    assert.equal(pkg.digest, (await openAs("outer.zip", await zipOf({ [name]: bytes }))).digest);
  });

  Deno.test(`a truncated ${name} is refused as the source, and is a warning inside`, async () => {
    const cut = bytes.subarray(0, name === "p.tar" ? 1540 : bytes.length - 25);
    await assert.rejects(openAs(name, cut), refusal(/is corrupt: .*(ends early|interrupted download)/));
    const pkg = await memoryPackage({ [name]: cut, "z.py": "" });
    assert.deepEqual([warningCodes(pkg), fileAt(pkg, name).unreadable], [["corrupt-archive"], "corrupt"]);
    assert.ok(fileAt(pkg, "z.py"));
  });

  Deno.test(`damage anywhere in ${name} never crashes or hangs`, async () => {
    await fc.assert(
      fc.asyncProperty(fc.nat(bytes.length - 1), fc.integer({ min: 1, max: 255 }), async (offset, flip) => {
        const damaged = Uint8Array.from(bytes);
        damaged[offset] ^= flip;
        const pkg = await memoryPackage({ [name]: damaged, "z.py": "z\n" });
        assert.deepEqual(textAt(pkg, "z.py").lines, ["z"]);
      }),
      { seed: 2, numRuns: 40 },
    );
  });
}

Deno.test("any files give one index as a folder, a zip and a tar", async () => {
  const path = fc.tuple(
    fc.constantFrom("", "a/", "a/b c/", "é/", "long".repeat(40) + "/"),
    fc.stringMatching(/^[a-z]{1,5}$/),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.dictionary(path.map(([folder, name]) => `${folder}${name}.x`), fc.uint8Array()),
      async (some) => {
        const files = { ...some, "empty/": "", "link": { symlink: "../elsewhere" } };
        using folder = folderOf(files);
        const expected = await openPackage(folder.root);
        for (const pkg of [await openAs("p.zip", await zipOf(files)), await openAs("p.tar", await tarOf(files))]) {
          assert.deepEqual([pkg.digest, pkg.files, pkg.emptyFolders], [expected.digest, expected.files, ["empty"]]);
        }
      },
    ),
    { seed: 3, numRuns: 20 },
  );
});

Deno.test("a tar that is cut off between two members is not taken for whole", async () => {
  await assert.rejects(openAs("p.tar", ARCHIVES["p.tar"].subarray(0, 1024)), refusal(/ends early/));
});

Deno.test("other unusable sources are refused with the cause", async () => {
  await assert.rejects(openAs("p.zip", await zipOf(FILES, { password: "pw" })), refusal(/encrypted.*password/));
  await assert.rejects(openAs("p.zip", "<!DOCTYPE html><p>Sign in"), refusal(/web page/));
  await assert.rejects(openAs("p.zip", ""), refusal(/0 bytes/));
  await assert.rejects(openAs("p.zip", "not a zip"), refusal(/corrupt/));
  await assert.rejects(openAs("p.tar", "not a tar"), refusal(/corrupt/));
  await assert.rejects(openAs("p.tar.gz", gzipSync("not a tar")), refusal(/corrupt/));
  await assert.rejects(openAs("p.zip", await zipOf({ "only/": "" })), refusal(/is empty/));
  for (const bytes of fixtures.LOCKED_SEVEN_ZIPS) await assert.rejects(openAs("p.7z", bytes), refusal(/password/));
  await assert.rejects(openAs("p.zip", patched(ARCHIVES["stored.zip"], "Tides", "Tidez")), refusal(/checksum/));
  await assert.rejects(openAs("p.zip", ARCHIVES["p.zip"], { files: 1 }), refusal(/limit/));
  const swollen = gzipSync(await tarOf({ zeros: new Uint8Array(3 << 20) }));
  await assert.rejects(openAs("p.tgz", swollen, { sourceBytes: 1 << 20 }), refusal(/limit of 1 MiB/));
});

Deno.test("encrypted and unsupported archives inside are marked", async () => {
  const pkg = await memoryPackage({
    "a.zip": await zipOf(FILES, { password: "pw" }),
    "b.7z.001": fixtures.SEVEN_ZIP.subarray(0, 100),
  });
  assert.deepEqual(pkg.files.map(({ unreadable }) => unreadable), ["encrypted", "unsupported"]);
  assert.deepEqual(warningCodes(pkg), ["encrypted-archive", "unsupported-archive"]);
});

Deno.test("a compressed file is one member, made of all its streams", async () => {
  const rows = { gz: gzipSync("a,b\n"), bz2: fixtures.ROW_BZ2, xz: fixtures.ROW_XZ };
  for (const [ending, row] of Object.entries(rows)) {
    const pkg = await memoryPackage({ [`d.csv.${ending}`]: concat(row, row) });
    assert.deepEqual(textAt(pkg, `d.csv.${ending}!/d.csv`).lines, ["a,b", "a,b"]);
  }
});

Deno.test("an xz file inside an xz archive is read", async () => {
  assert.deepEqual(textAt(await openAs("p.tar.xz", fixtures.XZ_IN_XZ), "rows.csv.xz!/rows.csv").lines, ["a,b"]);
});

Deno.test("zips from Windows and macOS get the names that people see", async () => {
  const windows = patched(
    await zipOf({ "src\\caf_.R": "1", "out\\": "" }, { useUnicodeFileNames: false }),
    "caf_",
    concat("caf", [0x82]),
  );
  const fromWindows = await openAs("p.zip", windows);
  assert.deepEqual([paths(fromWindows), fromWindows.emptyFolders], [["src/café.R"], ["out"]]);
  const mac = await zipOf({ "p/cafe__.R": "1", "__MACOSX/p/._cafe.R": "x", "p/.DS_Store": "x" }, {
    useUnicodeFileNames: false,
  });
  assert.deepEqual(paths(await openAs("p.zip", patched(mac, "e__", "e\u0301"))), ["p/café.R"]);
});

Deno.test("escaping paths stay inside, and replace nothing", async () => {
  const names = [["a.txt", "real"], ["../a.txt", "fake"], ["/abs/b.txt", "b"], ["./c/../../d.txt", "d"]];
  const pkg = await openAs("p.tar", await tarOf(names));
  assert.deepEqual([paths(pkg), textAt(pkg, "a.txt").lines], [["a.txt", "abs/b.txt", "c/d.txt"], ["real"]]);
  assert.deepEqual(new Set(warningCodes(pkg)), new Set(["escaping-path"]));
  const zip = patched(await zipOf({ "xx/up.txt": "u" }), "xx/", "../");
  assert.deepEqual(paths(await openAs("p.zip", zip)), ["up.txt"]);
});

Deno.test("a tar's later member wins, a hard link is a copy, and a pipe is left out", async () => {
  const members = [["a", "old"], ["a", "new"], ["b", { type: "link", linkname: "a" }], ["c", { type: "fifo" }]];
  const pkg = await openAs("p.tar", await tarOf(members));
  assert.equal(pkg.digest, (await memoryPackage({ a: "new", b: "new" })).digest);
  assert.deepEqual([textAt(pkg, "b").lines, warningCodes(pkg)], [["new"], ["special-file"]]);
});

Deno.test("a large member is streamed, hashed and checked", async () => {
  const content = "row,1\n".repeat(1_000_000);
  const stored = await zipOf({ "d.csv": content + "end" }, { level: 0 });
  await assert.rejects(openAs("p.zip", patched(stored, "end", "END")), refusal(/corrupt/));
  const sources = { "p.zip": await zipOf({ "d.csv": content }), "d.csv.gz": gzipSync(content) };
  for (const [name, bytes] of Object.entries(sources)) {
    const pkg = await openAs(name, bytes);
    assert.deepEqual([pkg.files[0].sha256, textAt(pkg, "d.csv").complete], [sha256Hex(content), false]);
  }
});

Deno.test("limits on depth and expansion are warnings, and small archives are read first", async () => {
  let nested = ARCHIVES["p.zip"];
  for (let depth = 0; depth < 4; depth++) nested = await zipOf({ "n.zip": nested });
  assert.deepEqual(warningCodes(await memoryPackage({ "n.zip": nested })), ["archive-over-limit"]);
  assert.ok(paths(await openAs("n.zip", nested)).includes("n.zip!/n.zip!/n.zip!/n.zip!/README.md"));

  using folder = folderOf({ "a-data.gz": gzipSync(new Uint8Array(3 << 20)), "code.zip": ARCHIVES["p.zip"] });
  const pkg = await openPackage(folder.root, { limits: { innerBytes: 1 << 20 } });
  assert.deepEqual([fileAt(pkg, "a-data.gz").unreadable, warningCodes(pkg)], ["too-large", ["archive-over-limit"]]);
  assert.ok(fileAt(pkg, "code.zip!/src/main.R"));
});

Deno.test("data that fills the memory budget does not crowd out the docs and code after it", async () => {
  const data = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`d${index}.csv`, "a,b\n".repeat(2000)]));
  const pkg = await openAs("p.tar", await tarOf({ ...data, ...FILES }), { keptBytes: 160_000 });
  assert.deepEqual([textAt(pkg, "README.md").complete, textAt(pkg, "src/main.R").complete], [true, true]);
  assert.deepEqual([textAt(pkg, "d0.csv").complete, textAt(pkg, "d4.csv").complete], [true, false]);
  assert.deepEqual([textAt(pkg, "d29.csv"), fileAt(pkg, "d29.csv").unreadable], [undefined, "too-large"]);
  assert.deepEqual(warningCodes(pkg), ["text-not-kept"]);
});

Deno.test("formats that merely are zips stay closed", async () => {
  const names = ["a.jar", "b.npz", "c.whl", "d.pt", "e.qdpx", "f.pptx"];
  assert.deepEqual(
    paths(await memoryPackage(Object.fromEntries(names.map((name) => [name, ARCHIVES["p.zip"]])))),
    names,
  );
});

Deno.test("a tar from macOS, with skipped members between large ones, is read whole", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.boolean(), fc.constantFrom(0, 82, 512, 70_000, 1_500_000)), { maxLength: 6 }),
      async (members) => {
        const files = members.map(([skipped, size], index) => [`${skipped ? "._" : ""}${index}.dat`, "x".repeat(size)]);
        const pkg = await openAs("p.tar.gz", gzipSync(await tarOf(Object.fromEntries([...files, ["z.py", "z"]]))));
        assert.deepEqual(
          pkg.files.slice(0, -1).map(({ path, sha256 }) => [path, sha256]),
          files.filter(([name]) => !name.startsWith("._")).map(([name, text]) => [name, sha256Hex(text)]),
        );
      },
    ),
    { seed: 3, numRuns: 25 },
  );
});

Deno.test("an archive that a later member replaces takes its members with it", async () => {
  const old = await zipOf({ "old.R": "1", "deeper.zip": ARCHIVES["p.zip"] });
  const pkg = await openAs("p.tar", await tarOf([["a.zip", old], ["a.zip", await zipOf({ "new.R": "2" })]]));
  assert.deepEqual(paths(pkg), ["a.zip", "a.zip!/new.R"]);
});

Deno.test("paths that no disk could hold, and members that share their bytes, are refused", async () => {
  for (const path of ["a/".repeat(30_000) + "b", "a".repeat(256)]) {
    await assert.rejects(openAs("p.tar", await tarOf({ [path]: "" })), refusal(/path is too long or too deep/));
  }
  const zip = await zipOf({ a: "x".repeat(1000), b: "" }, { level: 0 });
  const lastEntry = Buffer.from(zip).lastIndexOf("PK\x01\x02");
  new DataView(zip.buffer).setUint32(lastEntry + 20, 1000, true);
  await assert.rejects(openAs("p.zip", zip), refusal(/members overlap/));
});

Deno.test("an archive inside another is not opened if it is too large to hold", async () => {
  const outer = await tarOf({ "in.tar": await tarOf({ zeros: new Uint8Array(2 << 20) }) });
  const pkg = await openAs("p.tar", outer, { heldBytes: 1 << 20 });
  assert.deepEqual([paths(pkg), warningCodes(pkg)], [["in.tar"], ["archive-over-limit"]]);
});

Deno.test("names in any script survive a 7z, a RAR, and a zip from a Japanese Windows", async () => {
  const name = "données-日本.csv";
  assert.deepEqual(paths(await openAs("p.7z", fixtures.SEVEN_ZIP_OF_ACCENTS)), [name]);
  assert.deepEqual(paths(await openAs("p.rar", fixtures.rarOf({ [name]: "a" }))), [name]);
  const zipWith = async (raw) => patched(await zipOf({ ["x".repeat(raw.length)]: "a" }), "x".repeat(raw.length), raw);
  const unflagged = async (raw) => {
    const zip = Buffer.from(await zipWith(raw));
    zip[zip.indexOf("PK\x01\x02") + 9] = zip[7] = 0;
    return paths(await openAs("p.zip", zip));
  };
  const japanese = "アンケートのデータ/調査の結果.csv";
  assert.deepEqual(await unflagged(fixtures.encoded(japanese, "shift_jis")), [japanese]);
  assert.deepEqual(await unflagged(concat("Gr", [0x94, 0xe1], "e.csv")), ["Größe.csv"]);
});

Deno.test("every frame of a Zstandard file is read, and one that is cut short is not taken for whole", async () => {
  const skipped = [0x50, 0x2a, 0x4d, 0x18, 1, 0, 0, 0, 9];
  const frames = concat(skipped, zstdCompressSync("a,b\n"), skipped, zstdCompressSync("1,2\n".repeat(100_000)));
  const pkg = await memoryPackage({ "a.csv.zst": frames, "b.csv.zst": frames.subarray(0, -3) });
  assert.equal(textAt(pkg, "a.csv.zst!/a.csv").lines.length, 100_001);
  assert.equal(fileAt(pkg, "b.csv.zst").unreadable, "corrupt");
});

Deno.test("no cut of a 7z or RAR archive passes for a whole one", async () => {
  for (const name of ["p.7z", "p.rar"]) {
    for (let length = 6; length < ARCHIVES[name].length; length += 7) {
      await assert.rejects(openAs(name, ARCHIVES[name].subarray(0, length)), refusal(/corrupt|damaged/), `${length}`);
    }
  }
});

Deno.test("a part of a split archive is called what it is", async () => {
  const last = Buffer.from(ARCHIVES["p.zip"]);
  // The index at its end says that this is the second disk.
  last[last.lastIndexOf("PK\x05\x06") + 4] = 1;
  const parts = {
    "p.zip": last,
    "p.z01": concat("PK\x07\x08", ARCHIVES["p.zip"].subarray(0, 60)),
    "p.7z.001": fixtures.SEVEN_ZIP.subarray(0, 100),
    "p.7z.002": fixtures.SEVEN_ZIP.subarray(100),
    "p.part2.rar": ARCHIVES["p.rar"],
  };
  const pkg = await memoryPackage(parts);
  for (const [name, bytes] of Object.entries(parts)) {
    await assert.rejects(openAs(name, bytes), refusal(/cannot be opened: it is one part of a split archive/));
    assert.match(pkg.unread(fileAt(pkg, name)).reason, /^is one part of a split archive/);
  }
});

Deno.test("a bomb leaves the budget for archives to the others", async () => {
  const frame = zstdCompressSync(new Uint8Array(50 << 20));
  using folder = folderOf({
    "bomb.zst": concat(...Array(8).fill(frame)),
    "code.zip": await zipOf({ "main.R": "x <- 1\n".repeat(200_000) }, { level: 0 }),
  });
  const pkg = await openPackage(folder.root, { limits: { innerBytes: 258 << 20 } });
  assert.match(pkg.unread(fileAt(pkg, "bomb.zst")).reason, /200 times its own size/);
  assert.ok(fileAt(pkg, "code.zip!/main.R"));
});
