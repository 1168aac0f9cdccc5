import assert from "node:assert/strict";
import { join } from "node:path";
import { analyse } from "scslre";
import { PROJECT } from "./support/command-line.ts";
import { sourcesOf } from "./support/sources.ts";

/** What lets a text keep this pattern busy for more than linear time, as far as its form shows. */
function faultsOf({ source, flags }, place) {
  const { reports } = analyse({ source, flags }, { reportTypes: { Move: !flags.includes("y") }, maxReports: 3 });
  return reports.map(({ type, quant, startQuant, endQuant }) =>
    type === "Trade"
      ? `${place}: ${startQuant.raw} and ${endQuant.raw} can share the same text`
      : `${place}: ${quant.raw} ${type === "Move" ? "is tried again from each start" : "can split the same text"}`
  );
}

function literalFaultsIn(file) {
  const text = Deno.readTextFileSync(join(PROJECT, file));
  const faults = [];
  const create = () => ({
    Literal({ regex, range }) {
      if (!regex) return;
      const line = text.slice(0, range[0]).split("\n").length;
      faults.push(...faultsOf({ source: regex.pattern, flags: regex.flags }, `${file}:${line}`));
    },
  });
  Deno.lint.runPlugin({ name: "patterns", rules: { linear: { create } } }, file, text);
  return faults;
}

Deno.test("the analysis finds each kind of slow pattern, and passes its mended form", () => {
  for (const slow of [/\s+$/, /^(?:a+)+$/, /^\w+\d+$/]) assert.notDeepEqual(faultsOf(slow, ""), []);
  for (const mended of [/(?<!\s)\s+$/, /^a+$/, /^\w+\d$/]) assert.deepEqual(faultsOf(mended, ""), []);
});

for (const layer of ["core", "criteria", "agents", "reports", "benchmarks", "cli"]) {
  Deno.test(`no pattern written in ${layer} backtracks without bound`, () => {
    assert.deepEqual(sourcesOf(layer).flatMap(literalFaultsIn), []);
  });
}

Deno.test("nor does one that is composed as modules load, or as the examples are judged", async () => {
  const [composed, original] = [new Map(), RegExp];
  globalThis.RegExp = new Proxy(original, {
    construct(_, parts) {
      const pattern = new original(...parts);
      const callers = new Error().stack.split("\n").slice(2);
      const place = callers.find((caller) => !caller.includes("/words.ts")) ?? "";
      if (place.includes(new URL("..", import.meta.url).href)) composed.set(String(pattern), { pattern, place });
      return pattern;
    },
  });
  try {
    for (const file of ["core", "criteria", "agents"].flatMap(sourcesOf)) {
      if (/new RegExp|anyOf/.test(Deno.readTextFileSync(join(PROJECT, file)))) await import(`../${file}`);
    }
    const { openPackage } = await import("../core/package/open.ts");
    const { ALL_CRITERIA } = await import("../criteria/catalogue.ts");
    const { assess } = await import("../criteria/assess.ts");
    for (const { name, isDirectory } of Deno.readDirSync(join(PROJECT, "examples/packages"))) {
      const only = ALL_CRITERIA.map(({ id }) => id);
      if (isDirectory) await assess(await openPackage(join(PROJECT, "examples/packages", name)), { only });
    }
  } finally {
    globalThis.RegExp = original;
  }
  assert(composed.size > 100, "the composed patterns were seen");
  assert.deepEqual([...composed.values()].flatMap(({ pattern, place }) => faultsOf(pattern, place.trim())), []);
});
