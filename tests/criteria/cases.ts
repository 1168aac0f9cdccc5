import assert from "node:assert/strict";
import { paperFrom } from "../../core/paper/open.ts";
import { assess } from "../../criteria/assess.ts";
import { memoryPackage } from "../support/memory-package.ts";

/** A file named `PAPER.md` is given as the paper, and is no part of the package. */
export async function findingFor(criterion, { "PAPER.md": text, ...files }) {
  const paper = text === undefined ? undefined : await paperFrom("PAPER.md", new TextEncoder().encode(text));
  const pkg = paper && Object.keys(files).length === 0 ? undefined : await memoryPackage(files);
  return (await assess(pkg, { only: [criterion], paper })).findings[0];
}

/**
 * Runs a criterion on small packages, given as `{ name: [verdict, files, expectations] }`. The verdict is the lean, and
 * ends in "?" if it is not settled. `at` is the first excerpt's place, `says` must match the headline, the reason or the
 * suggestion, `doubts` one of the doubts, and `problems` lists each as "kind path:line". Every quotation is checked.
 */
export function testCriterion(criterion, cases) {
  for (
    const [name, [verdict, files, { at, says, doubts, problems, blocks, after, ...unknown } = {}]] of Object.entries(
      cases,
    )
  ) {
    Deno.test(`${criterion}: ${name}`, async () => {
      const finding = await findingFor(criterion, files);
      const shown = JSON.stringify(finding, null, 1);
      assert.deepEqual(unknown, {}, 'no such expectation: an open verdict is written as "pass?"');
      assert.equal(finding.lean + (finding.settled ? "" : "?"), verdict, shown);
      const [first] = finding.excerpts;
      if (at) assert.equal([first?.path, first?.start_line].filter(Boolean).join(":"), at, shown);
      if (says) assert.match(`${finding.headline}\n${finding.reason}\n${finding.suggestion}`, says);
      if (doubts) assert.match(finding.doubts.join("\n"), doubts);
      if (problems) {
        assert.deepEqual(
          (finding.problems ?? []).map(({ kind, path, line }) => `${kind} ${[path, line].filter(Boolean).join(":")}`),
          problems,
        );
      }
      if (blocks !== undefined) assert.equal(finding.blocks, blocks, shown);
      if (after) assert.equal(finding.edit?.after, after, shown);
      if (finding.lean === "fail") assert.ok(finding.suggestion, "a failure says what to do");
      for (const { path, start_line, end_line, quote } of finding.excerpts) {
        if (!quote || typeof files[path] !== "string") continue;
        assert.ok(files[path].split(/\r?\n/).slice(start_line - 1, end_line).join("\n").includes(quote), shown);
      }
    });
  }
}

/** A README under a title, so that its text starts at line 3, beside a script. */
export function withReadme(text, files = { "main.py": "print(1)\n" }) {
  return { "README.md": `# Tide study\n\n${text}\n`, ...files };
}

/** A paper under a title and a first heading, so that its text starts at line 5. */
export function paper(text, files = {}) {
  return { "PAPER.md": `# Snails in the tide pools of a cold coast\n\n## Method\n\n${text}\n`, ...files };
}

export function fenced(...lines) {
  return ["```", ...lines, "```"].join("\n");
}

/** Cells are strings of code, or `{ text }` for Markdown and `{ code, image }` for code with a plot. */
export function notebook(...cells) {
  const source = (text) => text.split(/(?<=\n)/);
  const plot = { output_type: "display_data", data: { "image/png": "iVBORw0KGgo=" }, metadata: {} };
  return JSON.stringify(
    {
      cells: cells.map((cell) =>
        cell.text
          ? { cell_type: "markdown", source: source(cell.text) }
          : { cell_type: "code", outputs: cell.image ? [plot] : [], source: source(cell.code ?? cell) }
      ),
      metadata: { kernelspec: { language: "python" } },
      nbformat: 4,
    },
    null,
    1,
  );
}

export function table(header, row, count = 30) {
  return [header, ...Array.from({ length: count }, (_, index) => row(index + 1))].join("\n") + "\n";
}

export const DATA_ONLY = withReadme("Counts of snails.", {
  "data/counts.csv": table("pool,snails", (n) => `${n},${n % 7}`),
});
