import assert from "node:assert/strict";
import { degrees, PDFDocument } from "pdf-lib";
import { withoutLigatures } from "../../../core/package/documents/pdf-ligatures.ts";
import { outlineOf, paperExcerpt } from "../../../core/paper/excerpt.ts";
import { PAPER_LIMITS } from "../../../core/paper/limits.ts";
import { paperFrom } from "../../../core/paper/open.ts";
import { markdownOf } from "../../../core/paper/structure.ts";
import { pdfOf } from "../../support/pdf.ts";
import { ownUrlsOf, pdfPaper, PROSE, prose, textsOf, TITLE, urlsOf } from "./fixtures.ts";

const ABSTRACT = "Tides are hard to predict. We present a model of them for all harbours. It has three parts. " +
  "We find that it halves the error.";

Deno.test("a PDF gives its title, abstract, summary, and sections with their pages", async () => {
  const paper = await pdfPaper([
    ["# Abstract", ABSTRACT, "# 1 Introduction", prose(3)],
    ["# 2 Method", prose(3), "# 2.1 Gauges", prose(2), "Figure 1: A gauge."],
    ["# References", "[1] A. Smith. Waves. 2020.", "[2] B. Jones. Bays. 2021.", "# Appendix A: Proofs", PROSE],
  ]);
  const { sections, sha256: _, ...outline } = outlineOf(paper);
  assert.deepEqual(outline, {
    name: "paper.pdf",
    form: "pdf",
    pages: 3,
    title: TITLE,
    abstract: ABSTRACT,
    summary: "We present a model of them for all harbours. We find that it halves the error.",
    illegible: null,
  });
  assert.deepEqual(sections.map(Object.values), [
    ["Abstract", 1, 1],
    ["1 Introduction", 1, 1],
    ["2 Method", 1, 2],
    ["2.1 Gauges", 2, 2],
    ["References", 1, 3],
    ["Appendix A: Proofs", 1, 3],
  ]);
  assert.deepEqual([...new Set(paper.blocks.map(({ part }) => part))], [
    "front",
    "abstract",
    "body",
    "references",
    "appendix",
  ]);
  assert.equal(paper.blocks.find(({ kind }) => kind === "caption").section, "Method / Gauges");
  assert.deepEqual(textsOf(paper, "reference"), ["[1] A. Smith. Waves. 2020.", "[2] B. Jones. Bays. 2021."]);
  assert.deepEqual([paper.complete, paper.warnings], [true, []]);

  const markdown = markdownOf(paper.blocks);
  assert(markdown.startsWith(`<!-- page 1 -->\n\n# ${TITLE}\n`));
  assert(markdown.includes("\n<!-- page 2 -->\n\n## 2 Method\n"));
  for (const { line, text } of paper.blocks) assert(markdown.split("\n")[line - 1].endsWith(text));
});

Deno.test("an abstract is found without a heading, or with one that runs in, and without its keywords", async () => {
  const long = `${ABSTRACT} ${prose(3)}`;
  assert.equal((await pdfPaper([[long, "# 1 Introduction", prose(3)]])).abstract, long);
  const runIn = [
    `Abstract—${ABSTRACT}`,
    "Index Terms—tides, waves, bays, ports, gauges and ships",
    "# I. INTRODUCTION",
    PROSE,
  ];
  assert.equal((await pdfPaper([runIn])).abstract, ABSTRACT);
});

for (const across of [false, true]) {
  Deno.test(`two columns that are drawn ${across ? "row by row" : "in turn"} are read in turn`, async () => {
    const [left, right] = [`On the left. ${prose(6)}`, `On the right. ${prose(6)}`];
    const paper = await pdfPaper([{ text: ["# 1 Introduction"], columns: [[left], [right]], across }]);
    assert.deepEqual(textsOf(paper).slice(1), [left, right]);
  });
}

Deno.test("a sentence goes on past the end of a column, a footnote and a page, and is cited by its own page", async () => {
  const paper = await pdfPaper([
    {
      columns: [["# 1 Introduction", `${prose(2)} The gauge[^1] was read`], [
        "at noon by the crew, who wrote it in the",
      ]],
      footnotes: ["[^1]It is made of brass."],
    },
    ["log of the ship. The seed was fixed."],
  ]);
  const block = paper.blocks.find(({ text }) => text.includes("gauge"));
  assert.match(block.text, /The gauge\[\^1\] was read at noon by the crew, who wrote it in the log of the ship\./);
  assert.deepEqual(textsOf(paper, "footnote"), ["It is made of brass."]);
  const { page, quote } = paperExcerpt(paper, { block, start: block.text.indexOf("The seed") });
  assert.deepEqual([page, quote], [2, "The seed was fixed."]);
});

Deno.test("a raised number that calls no footnote is a power", async () => {
  const paper = await pdfPaper([["# 1 Introduction", `The area is 9 m[^2] in all. ${PROSE}`]]);
  assert.match(textsOf(paper)[1], /9 m\^2 in all/);
});

Deno.test("ligatures, accents and words broken at a line's end are spelt out", async () => {
  const text =
    "The ﬁrst ﬂow is eﬃcient, as G¨odel saw. Our experi-\nments are on a well-known bay and a well-\nknown port.";
  assert.equal(
    textsOf(await pdfPaper([["# 1 Introduction", text]]))[1],
    "The first flow is efficient, as Gödel saw. Our experiments are on a well-known bay and a well-known port.",
  );
});

Deno.test("a ligature that a browser printed as NUL is told from its word", () => {
  const words =
    "different Efficiency classification workflow file offline coefficient trade-offs reflect difficult effect";
  assert.equal(withoutLigatures(words.replace(/ff[il]|f[fil]/g, "\0")), words);
  assert.equal(withoutLigatures("x\0\0y \0 A\0"), "x\0\0y \0 A\0");
});

Deno.test("running heads and the line numbers of a manuscript are no part of the text", async () => {
  const pages = [1, 2, 3].map((page) => ({ head: `Journal of Tides ${page}`, numbered: true, text: [prose(9)] }));
  const paper = await pdfPaper(pages);
  assert.equal(paper.title, TITLE);
  assert.doesNotMatch(paper.blocks.map(({ text }) => text).join(" "), /\d|Journal/);
});

Deno.test("a page is read whichever way it is turned, and wherever its corner lies", async () => {
  const pages = [{ text: ["# 1 Introduction", `${prose(3)} The gauge[^1] is new.`], footnotes: ["[^1]It is brass."] }];
  const bytes = await pdfOf({ title: TITLE, pages });
  const expected = markdownOf((await paperFrom("paper.pdf", bytes)).blocks);
  for (const [angle, x, y] of [[90, 792, 0], [180, 612, 792], [270, 0, 612], [0, 0, 0]]) {
    const pdf = await PDFDocument.create();
    const page = pdf.addPage();
    page.setMediaBox(300, 500, ...angle % 180 ? [792, 612] : [612, 792]);
    page.drawPage((await pdf.embedPdf(bytes))[0], { x: 300 + x, y: 500 + y, rotate: degrees(angle) });
    assert.equal(markdownOf((await paperFrom("paper.pdf", await pdf.save())).blocks), expected, `${angle}°`);
  }
});

Deno.test("references without a heading are found, and end where a supplement starts", async () => {
  const paper = await pdfPaper([
    [
      prose(4),
      "The code is available from Ref. [2].",
      "[1] A. Smith, Waves (2020).\n[2] https://github.com/lab/x\n[3] B. Jones, Bays.",
    ],
    ["Supplemental Material: Tides", prose(2)],
  ]);
  assert.equal(textsOf(paper, "reference").length, 3);
  assert.deepEqual(ownUrlsOf(paper), ["https://github.com/lab/x"]);
  assert.equal(paper.blocks.at(-1).part, "appendix");
});

Deno.test("an underscore that is drawn as a rule is put back into its address", async () => {
  const draw = (page, font) => {
    let x = 72;
    const words = ["The code is at https://github.com/ada/tide", "gauge", "logs and is free."];
    for (const [index, word] of words.entries()) {
      if (index > 0) page.drawLine({ start: { x: x - 3, y: 400 }, end: { x, y: 400 }, thickness: 0.4 });
      page.drawText(word, { x, y: 400, size: 10, font });
      x += [...word].reduce((width, letter) => width + font.widthOfTextAtSize(letter, 10), 3.6);
    }
    // An underline is no underscore.
    page.drawLine({ start: { x: 72, y: 399 }, end: { x: 120, y: 399 }, thickness: 0.4 });
  };
  const paper = await pdfPaper([{ text: [prose(3)], draw }]);
  assert.equal(textsOf(paper).at(-1), "The code is at https://github.com/ada/tide_gauge_logs and is free.");
  assert.deepEqual(urlsOf(paper), ["https://github.com/ada/tide_gauge_logs"]);
});

Deno.test("a scan, a garbled PDF and one in another language are each named, with a next step", async () => {
  const draw = (page) => page.drawRectangle({ x: 50, y: 50, width: 500, height: 700 });
  const german = "Wir messen die Höhe des Wassers und das ist mit der Bucht von Kiel vergleichbar. ".repeat(9);
  const shifted = prose(9).replace(/[a-w]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 3));
  for (
    const [pdf, kind, message] of [
      [{ pages: [{ draw }, { draw }] }, "scanned", /is a scan.*OCR/],
      [{ pages: [{ draw, head: "Downloaded on 3 May" }] }, "scanned", /is a scan/],
      [{ pages: [[prose(9)]], garbled: true }, "garbled", /is garbled.*Export it again/],
      [{ pages: [[shifted]] }, "garbled", /is garbled/],
      [{ pages: [[german]] }, "not-english", /not in English/],
    ]
  ) {
    const { illegible, warnings } = await paperFrom("paper.pdf", await pdfOf(pdf));
    assert.equal(illegible?.kind, kind);
    assert.match(illegible.message, message);
    assert.deepEqual(warnings, [{ code: `paper-${kind}`, message: illegible.message }]);
  }
});

Deno.test("a paper of tables stays within the bounds, is legible, and keeps its prose and its link", async () => {
  const draw = (page, font) => {
    const rows = Array.from({ length: 2 * PAPER_LIMITS.displaysPerPage }, (_, row) => `${row}.25 0.125 ${7 * row}`);
    page.drawText(rows.join("\n"), { x: 72, y: 690, size: 1.5, lineHeight: 1.9, font });
  };
  const paper = await pdfPaper([
    ["# 1 Introduction", prose(9)],
    { draw },
    { draw, footnotes: ["Our data are available at https://osf.io/ab3de"] },
    ...Array(PAPER_LIMITS.pages).fill([]),
  ]);
  const rowsOn = (page) =>
    paper.blocks.filter(({ kind, marks }) => kind === "display" && marks[0].page === page).length;
  assert.deepEqual([rowsOn(2), rowsOn(3)], [PAPER_LIMITS.displaysPerPage, PAPER_LIMITS.displaysPerPage]);
  assert.deepEqual([paper.pages, paper.complete, ownUrlsOf(paper)], [153, false, ["https://osf.io/ab3de"]]);
  assert.deepEqual(paper.warnings, [
    { code: "paper-incomplete", message: "Of paper.pdf, only the first 150 of 153 pages were read." },
  ]);
});
