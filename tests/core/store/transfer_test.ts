import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { InputError } from "../../../core/system/errors.ts";
import { Bundle, digestOf, sealBundle } from "../../../core/store/bundle.ts";
import { exportBundles, readExport } from "../../../core/store/transfer.ts";
import { verifyBundle } from "../../../core/store/verify.ts";
import { testProperty } from "../../support/property.ts";
import { scratch } from "../../support/scratch.ts";

const entries = { "result.json": { said: "größer \u{1F600} \ud800" }, "plot.png": new Uint8Array([0, 255, 128]) };
const sealed = sealBundle({ kind: "task-run", label: "demo", summary: "passed", entries }, new Date(0));
const exported = exportBundles([sealed]);

Deno.test("an exported bundle comes back whole, also after an editor's BOM and CRLF, or PowerShell's UTF-16", () => {
  const edited = "\uFEFF" + exported.replaceAll("\n", "\r\n");
  using folder = scratch({ plain: exported, edited, wide: Buffer.from(edited, "utf16le") });
  for (const name of ["plain", "edited", "wide"]) {
    const [bundle] = readExport(folder.path(name));
    assert.equal(bundle.digest, sealed.digest);
    assert.deepEqual(verifyBundle(bundle), []);
    assert.deepEqual(new Bundle(bundle).json("result.json"), entries["result.json"]);
    assert.deepEqual([...new Bundle(bundle).bytes("plot.png")!], [0, 255, 128]);
  }
});

Deno.test("changing any one letter or digit of an exported file is noticed", () => {
  using folder = scratch();
  for (const { index } of exported.matchAll(/\w/g)) {
    folder.write(
      "run.json",
      exported.slice(0, index) + (exported[index] === "7" ? "8" : "7") + exported.slice(index + 1),
    );
    let noticed: boolean;
    try {
      noticed = readExport(folder.path("run.json")).flatMap(verifyBundle).length > 0;
    } catch (error) {
      noticed = error instanceof InputError;
    }
    assert(noticed, exported.slice(Math.max(0, index - 20), index + 1));
  }
});

Deno.test("no JSON in any field crashes the reader of exported files", async () => {
  using folder = scratch();
  await fc.assert(
    fc.property(fc.constantFrom("version", "bundles", "blobs"), fc.jsonValue(), (field, value) => {
      fc.pre(value !== 1);
      folder.write("run.json", JSON.stringify({ ...JSON.parse(exported), [field]: value }));
      try {
        return readExport(folder.path("run.json")).flatMap(verifyBundle).length > 0;
      } catch (error) {
        return error instanceof InputError;
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});

Deno.test("a cut, foreign, missing or newer file is refused by name", () => {
  using folder = scratch({ cut: exported.slice(0, 200), foreign: "null", newer: exported.replace(/: 1,/, ": 2,") });
  const causes = { cut: /cut short/, foreign: /its format/, newer: /newer reprojury/, missing: /Cannot read/ };
  for (const [name, message] of Object.entries(causes)) {
    assert.throws(() => readExport(folder.path(name)), { name: "InputError", message });
  }
});

testProperty("a manifest with any JSON in any field is either found wanting or can be read", [
  fc.constantFrom("format", "kind", "label", "created_at", "entries", "name", "type", "size", "sha256"),
  fc.jsonValue(),
], (field, value) => {
  const fields = JSON.parse(sealed.manifest);
  (field in fields ? fields : fields.entries[0])[field] = value;
  const manifest = JSON.stringify(fields);
  const forged = { ...sealed, manifest, digest: digestOf(manifest) };
  if (verifyBundle(forged).length > 0) return;
  const bundle = new Bundle(forged);
  for (const { name, size } of bundle.entries) assert.equal(bundle.bytes(name).length, size);
});
