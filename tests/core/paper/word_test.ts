import assert from "node:assert/strict";
import { PAPER_LIMITS } from "../../../core/paper/limits.ts";
import { paperFrom } from "../../../core/paper/open.ts";
import { markdownOf } from "../../../core/paper/structure.ts";
import { zipOf } from "../package/fixtures.ts";
import { ownUrlsOf, PROSE, textPaper, TITLE } from "./fixtures.ts";

const RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const NAMESPACES = `xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="${RELATIONSHIPS}"`;
const CODE = "https://github.com/lab/x";
const OFFER = `Our code is available at ${CODE}`;

const run = (text, style = "") => `<w:r>${style}<w:t xml:space="preserve">${text}</w:t></w:r>`;
const paragraph = (runs, style) => `<w:p>${style ? `<w:pPr><w:pStyle w:val="${style}"/></w:pPr>` : ""}${runs}</w:p>`;

Deno.test("a Word paper gives its headings, its hidden links, and its footnotes with their marks", async () => {
  const body = paragraph(run(TITLE), "Heading1") +
    paragraph(run("Abstract", "<w:rPr><w:b/></w:rPr>")) + paragraph(run(PROSE)) +
    paragraph(`${run("1")}<w:r><w:tab/></w:r>${run("Method")}`, "Heading1") +
    paragraph(`${run("As in [1], we release our code.")}<w:r><w:footnoteReference w:id="2"/></w:r>`) +
    paragraph(`${run("Our data are available ")}<w:hyperlink r:id="data">${run("here")}</w:hyperlink>`) +
    paragraph(run("References"), "Heading1") + paragraph(run("[1] A. Smith. Waves."));
  const docx = await zipOf({
    "word/document.xml": `<w:document ${NAMESPACES}><w:body>${body}</w:body></w:document>`,
    "word/footnotes.xml": `<w:footnotes ${NAMESPACES}><w:footnote w:id="2">${
      paragraph(run(CODE))
    }</w:footnote></w:footnotes>`,
    "word/_rels/document.xml.rels":
      '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">' +
      `<Relationship Id="data" Type="${RELATIONSHIPS}/hyperlink" Target="https://osf.io/ab3de"/></Relationships>`,
  });
  for (const name of ["paper.docx", "PAPER.DOC"]) {
    const paper = await paperFrom(name, docx);
    assert.deepEqual(markdownOf(paper.blocks).trimEnd().split("\n\n"), [
      `# ${TITLE}`,
      "## Abstract",
      PROSE,
      "## 1 Method",
      "As in [1], we release our code.[^1]",
      "Our data are available here (https://osf.io/ab3de)",
      "## References",
      "[1] A. Smith. Waves.",
      `[^1]: ${CODE}`,
    ]);
    assert.deepEqual([paper.form, paper.abstract, ownUrlsOf(paper)], ["word", PROSE, ["https://osf.io/ab3de", CODE]]);
  }
});

Deno.test("OpenDocument and RTF are read as Word is", async () => {
  const odt = await zipOf({
    "content.xml": `<office:text><text:h>${TITLE}</text:h><text:p>${OFFER}</text:p></office:text>`,
  });
  const rtf = `{\\rtf1\\ansi ${TITLE}\\par ${OFFER}\\par}`;
  for (const [name, content] of [["paper.odt", odt], ["paper.rtf", rtf], ["paper.doc", rtf]]) {
    const paper = await textPaper(name, content);
    assert.deepEqual([paper.form, paper.title, ownUrlsOf(paper)], ["word", TITLE, [CODE]]);
  }
});

Deno.test("only the start of a Word paper past the limit is read, and that is said", async () => {
  const paper = await textPaper(
    "paper.rtf",
    `{\\rtf1 ${`${PROSE} `.repeat(PAPER_LIMITS.characters / PROSE.length)}Last.}`,
  );
  assert.deepEqual([paper.complete, paper.warnings[0].message], [false, "Of paper.rtf, only the start was read."]);
  assert.doesNotMatch(paper.blocks.at(-1).text, /Last/);
});
