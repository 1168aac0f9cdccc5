import * as fc from "fast-check";
import assert from "node:assert/strict";
import { splitLines } from "../../../core/package/decode.ts";
import { excerptOf } from "../../../core/package/excerpt.ts";
import { notebookText } from "../../../core/package/notebook.ts";
import { openPackage } from "../../../core/package/open.ts";
import { memoryPackage } from "../../support/memory-package.ts";
import { folderOf, warningCodes } from "./fixtures.ts";

const IMAGE = "iVBORw0KGgo".repeat(150_000);

Deno.test("a notebook gives its cells and text outputs, and no images", async () => {
  const notebook = JSON.stringify(
    {
      cells: [
        { cell_type: "markdown", source: ["# Fit\n", `![](data:image/png;base64,${IMAGE.slice(0, 900)})`] },
        {
          cell_type: "code",
          outputs: [
            { output_type: "stream", text: ["\u001b[32mdone\u001b[0m\n"] },
            { output_type: "display_data", data: { "image/png": IMAGE } },
          ],
          source: 'print("done")\nplot()',
        },
      ],
      metadata: { kernelspec: { language: "R" } },
    },
    null,
    1,
  );
  using folder = folderOf({ "n.ipynb": notebook });
  for (const pkg of [await openPackage(folder.root), await memoryPackage({ "n.ipynb": notebook })]) {
    const text = pkg.text(pkg.files[0]);
    assert.deepEqual(text.lines, ["# Fit", "![](data:image/png;base64,)", 'print("done")', "plot()", "done", ""]);
    assert.deepEqual(text.regions, [
      { kind: "markdown", startLine: 1, endLine: 2 },
      { kind: "code", startLine: 3, endLine: 4 },
      { kind: "output", startLine: 5, endLine: 5 },
      { kind: "output", startLine: 6, endLine: 6, hasImage: true },
    ]);
    assert.deepEqual([text.language, text.origin(3)], ["r", { line: 26, stored: 'print(\\"done\\")' }]);
  }
});

Deno.test("format 3 has worksheets, headings and inputs", () => {
  const cells = [
    { cell_type: "heading", level: 2, source: ["Setup"] },
    {
      cell_type: "code",
      language: "python",
      input: ["import os\n", "os"],
      outputs: [{ png: "AAAA", text: ["<Fig>"] }],
    },
  ];
  const text = notebookText(JSON.stringify({ worksheets: [{ cells }] }));
  assert.deepEqual([text.lines, text.language], [["## Setup", "import os", "os", "<Fig>"], "python"]);
  assert.equal(text.regions[2].hasImage, true);
});

Deno.test("a long output keeps its start and its end", () => {
  const outputs = [{ text: Array.from({ length: 5000 }, (_, epoch) => `epoch ${epoch}\n`) }];
  const { lines } = notebookText(JSON.stringify({ cells: [{ cell_type: "code", source: [], outputs }] }));
  assert.deepEqual([lines.length, lines[0], lines.at(-1)], [40, "epoch 0", "epoch 4999"]);
});

Deno.test("a broken notebook is marked, on the disk as in an archive", async () => {
  const files = { "a.ipynb": '{"cells": [\n<<<<<<< HEAD\n', "b.ipynb": '{"other": 1}' };
  using folder = folderOf(files);
  for (const pkg of [await openPackage(folder.root), await memoryPackage(files)]) {
    assert.deepEqual(pkg.files.map((file) => [file.unreadable, pkg.text(file)]), Array(2).fill(["corrupt", undefined]));
    assert.deepEqual(warningCodes(pkg), ["unreadable-notebook", "unreadable-notebook"]);
  }
});

Deno.test("however a notebook is written, it reads the same and each quote is at its line in the raw file", async () => {
  const pieces = fc.constantFrom("x = 1", '"', "\\", "\\n", "\t", " ", "é", "😀", ":", '": "', "\n", "\r\n", "NaN");
  const source = fc.array(pieces, { maxLength: 12 }).map((parts) => parts.join(""));
  const style = fc.record({ indent: fc.nat(2), asList: fc.boolean(), ascii: fc.boolean(), crlf: fc.boolean() });
  await fc.assert(
    fc.asyncProperty(fc.array(source, { maxLength: 4 }), style, async (sources, { indent, asList, ascii, crlf }) => {
      const cells = sources.map((text) => ({ cell_type: "code", source: asList ? text.split(/(?<=\n)/) : text }));
      let raw = JSON.stringify({ cells }, null, indent);
      if (ascii) {
        raw = raw.replace(/[\x80-\uffff]/g, (unit) => "\\u" + unit.charCodeAt(0).toString(16).padStart(4, "0"));
      }
      if (crlf) raw = raw.replaceAll("\n", "\r\n");
      const pkg = await memoryPackage({ "n.ipynb": raw });
      const { lines } = pkg.text(pkg.files[0]);
      assert.deepEqual(lines, sources.flatMap(splitLines));
      for (const [index, line] of lines.entries()) {
        if (line.trim() === "") continue;
        const { quote, start_line } = excerptOf(pkg, pkg.files[0], { line: index + 1 });
        assert.ok(splitLines(raw)[start_line - 1].includes(quote));
      }
    }),
    { seed: 4, numRuns: 200 },
  );
});

Deno.test("JSON of any shape in a notebook's fields does not crash", async () => {
  const any = fc.jsonValue({ maxDepth: 2 });
  const output = fc.oneof(any, fc.record({ text: any, data: any, traceback: any }));
  const cell = fc.oneof(any, fc.record({ cell_type: any, source: any, outputs: fc.array(output) }));
  await fc.assert(
    fc.property(fc.array(cell), any, (cells, metadata) => {
      assert.ok(notebookText(JSON.stringify({ cells, metadata })).lines.every((line) => !/[\r\n]/.test(line)));
    }),
    { seed: 5 },
  );
});
