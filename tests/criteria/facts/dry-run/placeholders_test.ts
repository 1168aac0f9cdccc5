import assert from "node:assert/strict";
import { withoutPlaceholders } from "../../../../criteria/facts/dry-run/placeholders.ts";

Deno.test("what a reader is to fill in becomes unknown", () => {
  const values = [
    "<data set>",
    "[seed]",
    "{name}",
    "/path/to/data",
    "your_run",
    "DATA_DIR",
    "ARCH",
    "arch_name",
    "a|b",
    "a/b",
    "{a,b}",
    "/home/ann/a",
  ];
  assert.deepEqual(values.filter((value) => withoutPlaceholders(`fit --arch ${value}`) !== "fit --arch *"), []);
});

Deno.test("values, paths and the shell's own syntax stay", () => {
  const commands = [
    "fit --arch GCN --sizes [1,2] --out runs/a",
    "fit < in.txt > out.txt",
    "mkdir -p out/{a,b}",
    "fit ${X} /tmp/a",
    "DATA_DIR=a fit",
  ];
  assert.deepEqual(commands.map(withoutPlaceholders), commands);
});
