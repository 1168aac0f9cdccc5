import assert from "node:assert/strict";
import { dirname, join, relative, sep } from "node:path";
import { PROJECT } from "./support/command-line.ts";
import { sourcesOf } from "./support/sources.ts";

/** What each layer may import, besides itself and libraries. */
const LAYERS: Record<string, string[]> = {
  "core": [],
  "criteria": ["core"],
  "agents": ["criteria", "core"],
  "reports": ["core"],
  "benchmarks": ["agents", "criteria", "core"],
  "mod.ts": ["benchmarks", "reports", "agents", "criteria", "core"],
  "cli": ["mod.ts", "benchmarks", "reports", "agents", "criteria", "core"],
};
/** Data that any layer may read. */
const SHARED = ["package.json", "schemas", "examples"];

const IMPORT = /^(?:import|export)\s+(type\s)?[^;"'`=]*?(?:\bfrom\s+)?"([^"]+)"|\bimport\(\s*"([^"]+)"/gm;

/** Our own modules that `file` imports, by their path in the project. */
function importsOf(file: string): { path: string; typeOnly: boolean; onDemand: boolean }[] {
  return [...Deno.readTextFileSync(join(PROJECT, file)).matchAll(IMPORT)]
    .filter(([, , fixed, dynamic]) => (fixed ?? dynamic).startsWith("."))
    .map(([, type, fixed, dynamic]) => ({
      path: relative(PROJECT, join(PROJECT, dirname(file), fixed ?? dynamic)).replaceAll(sep, "/"),
      typeOnly: type !== undefined,
      onDemand: dynamic !== undefined,
    }));
}

/** The modules whose code runs when `entry` is loaded. */
function loadedBy(entry: string, { onDemand }: { onDemand: boolean }): string[] {
  const loaded = new Set([entry]);
  for (const file of loaded) {
    for (const imported of importsOf(file)) {
      if (!imported.typeOnly && (onDemand || !imported.onDemand)) loaded.add(imported.path);
    }
  }
  return [...loaded];
}

for (const [layer, allowed] of Object.entries(LAYERS)) {
  Deno.test(`${layer} imports only ${[...allowed, "libraries"].join(", ")}`, () => {
    const strays = sourcesOf(layer).flatMap((file) =>
      importsOf(file)
        .filter(({ path }) => ![layer, ...allowed, ...SHARED].includes(path.split("/")[0]))
        .map(({ path }) => `${file} imports ${path}`)
    );
    assert.deepEqual(strays, []);
  });
}

Deno.test("the supervisor loads nothing that opens a package or gathers its facts", () => {
  const parsing = /^(?:core\/package\/(?:open|folder)\.ts|criteria\/(?:assess|facts\/facts)\.ts)/;
  const parsersOf = (entry: string) => loadedBy(entry, { onDemand: true }).filter((path) => parsing.test(path));
  assert.deepEqual(parsersOf("cli/commands/check.ts"), []);
  assert(
    parsersOf("agents/check/reader/main.ts").includes("criteria/assess.ts"),
    "the reader does, so the scan finds them",
  );
});

Deno.test("the supervisor knows the catalogue, and loads no detector", () => {
  const loaded = loadedBy("cli/commands/check.ts", { onDemand: true });
  assert(loaded.includes("criteria/catalogue.ts"));
  // The jury's classifier shares the rules' lists of words, which know nothing of a package.
  const words = ["lookups.ts", "words.ts", "text/stance.ts", "text/word-lists.ts"].map((it) => `criteria/facts/${it}`);
  const rules = loaded.filter((path) => /^criteria\/(?:detectors?\.ts|facts\/)/.test(path) && !words.includes(path));
  assert.deepEqual(rules, []);
});
