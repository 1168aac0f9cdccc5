import assert from "node:assert/strict";
import { paperExcerpt } from "../../../core/paper/excerpt.ts";
import { PAPER_LIMITS } from "../../../core/paper/limits.ts";
import { markdownOf } from "../../../core/paper/structure.ts";
import { ownUrlsOf, paperAmong, prose, textPaper, textsOf, TITLE, urlsOf } from "./fixtures.ts";

Deno.test("a paper for JOSS gives its front matter, its summary as the abstract, and its cited references", async () => {
  const paper = await paperAmong({
    "paper.md": `---
# From the journal's template
title: 'Tide: a model of *all* tides'
date: !r Sys.Date()
authors:
  - name: Ada Lovelace
  - given-names: Emile
    surname: Borel
repository:\u00a0https://github.com/lab/tide
bibliography: paper.bib
---

# Summary

We present a model of the tides, built on
NumPy [@numpy]. The seed was 42.

# References
`,
    "paper.bib": "@misc{numpy, title={NumPy}, url={https://github.com/numpy/numpy}}\n@misc{other, title={Other}}",
  });
  assert.deepEqual(markdownOf(paper.blocks).trimEnd().split("\n\n"), [
    "# Tide: a model of all tides",
    "Ada Lovelace",
    "Emile Borel",
    "Code repository: https://github.com/lab/tide",
    "## Summary",
    paper.abstract,
    "## References",
    "[numpy] NumPy. https://github.com/numpy/numpy",
  ]);
  assert.deepEqual([paper.form, ownUrlsOf(paper)], ["markdown", ["https://github.com/lab/tide"]]);
  const block = paper.blocks.find(({ text }) => text.includes("seed"));
  const { start_line, quote } = paperExcerpt(paper, { block, start: block.text.indexOf("The seed") });
  assert.deepEqual([start_line, quote], [16, "The seed was 42."]);
});

Deno.test("markup is dropped, and each link's address is written out", async () => {
  for (
    const [source, expected] of [
      ["At [our\nrepository](https://x.org/a 'Title').", "At our repository (https://x.org/a)."],
      ["[Tides](https://x.org/Tide_(sea)) rise", "Tides (https://x.org/Tide_(sea)) rise"],
      ["[The code][c] runs\n\n[c]: https://x.org/a", "The code (https://x.org/a) runs"],
      ["[![DOI](https://x.org/badge.svg)](https://x.org/a)", "DOI (https://x.org/a)"],
      [
        '<a href="https://x.org/a">Code</a>, <https://x.org/?a=1&amp;b=2>',
        "Code (https://x.org/a), https://x.org/?a=1&b=2",
      ],
      ["_https://x.org/a_b_, **bold**, `a\\_b` and 2*3", "https://x.org/a_b, bold, a_b and 2*3"],
      ["Shown <!-- not\n\nthis --> too", "Shown\ntoo"],
      ["::: {.note}\nInside.\n:::", "Inside."],
      [
        "```sh\nmake\ngit clone https://x.org/a\n```\n\n```{r}\nget('https://x.org/b')\n```",
        "git clone https://x.org/a",
      ],
      ["A note.[^a]\n\n[^a]: https://x.org/a\n\n    And more.", "A note.[^a]\nhttps://x.org/a\nAnd more."],
    ]
  ) {
    const { blocks } = await textPaper("paper.md", `# ${TITLE}\n\n${source}\n`);
    assert.equal(blocks.slice(1).map(({ text }) => text).join("\n"), expected);
  }
});

Deno.test("headings may be underlined or only bold, but a list's items are none", async () => {
  const paper = await textPaper(
    "paper.md",
    `${TITLE}\n===\n\n**1 Introduction**\n\n1. Methods\n2. Results\n\n# Bays {#b}\n`,
  );
  assert.deepEqual([paper.title, textsOf(paper, "heading")], [TITLE, ["1 Introduction", "Bays"]]);
});

Deno.test("an abstract's subheadings do not end it", async () => {
  const parts = ["Tides are hard to predict at sea.", "We find that the error is halved."];
  const source = `# ${TITLE}\n## Abstract\n### Background\n${parts[0]}\n### Results\n${parts[1]}\n## Background\n${
    prose(1)
  }`;
  assert.equal((await textPaper("paper.md", source)).abstract, parts.join(" "));
});

Deno.test("Quarto's includes and R Markdown's children are read, and a missing one is named", async () => {
  const paper = await paperAmong({
    "paper.qmd":
      `# ${TITLE}\n\n{{< include _a.qmd >}}\n\n\`\`\`{r, child="b.Rmd"}\n\`\`\`\n\n{{< include gone.qmd >}}\n`,
    "_a.qmd": "First.\n\n{{< include paper.qmd >}}",
    "b.Rmd": "\nSecond.",
  });
  assert.deepEqual(paper.blocks.slice(1).map(({ text, marks: [{ path, line }] }) => [text, path, line]), [
    ["First.", "_a.qmd", 1],
    ["Second.", "b.Rmd", 2],
  ]);
  assert.match(paper.warnings[0].message, /were not read.*: gone\.qmd\./);
});

Deno.test("a very long paragraph is cut between its sentences, and loses nothing", async () => {
  const text = `${prose(200)} Our code is available at https://github.com/lab/x.`;
  const paper = await textPaper("paper.md", `# ${TITLE}\n\n## Method\n\n${text}\n`);
  assert.equal(textsOf(paper).join(" "), text);
  assert(textsOf(paper).every((piece) => piece.length <= PAPER_LIMITS.blockLength && piece.endsWith(".")));
  assert.deepEqual(urlsOf(paper), ["https://github.com/lab/x"]);
});

Deno.test("only the start of a file past the limit is read, and that is said", async () => {
  const paper = await textPaper("paper.md", `# ${TITLE}\n\n${`${prose(40)}\n\n`.repeat(450)}`);
  assert(textsOf(paper).join("").length <= PAPER_LIMITS.characters);
  assert.deepEqual([paper.complete, paper.warnings[0].message], [false, "Of paper.md, only the start was read."]);
});

Deno.test("a comment is dropped, but one that is left open hides nothing", async () => {
  const paper = await textPaper("paper.md", `# ${TITLE}\n\nA<!-- b\n\nc -->d --> e <!-- f`);
  assert.deepEqual(textsOf(paper), ["A", "d --> e <!-- f"]);
});

Deno.test("neither a long address nor a long heading is repeated without bound", async () => {
  const paper = await textPaper(
    "paper.md",
    `# ${TITLE}\n\n## ${"Tides ".repeat(900)}\n\n[a]: https://x.org/${"b".repeat(100_000)}\n\n${"[a] ".repeat(100)}`,
  );
  assert(markdownOf(paper.blocks).length < PAPER_LIMITS.characters);
  assert.equal(paper.blocks.at(-1).section, "Tides ".repeat(50).trim());
});
