import * as fc from "fast-check";
import assert from "node:assert/strict";
import { InputError } from "../../../core/system/errors.ts";
import { outlineOf, paperExcerpt } from "../../../core/paper/excerpt.ts";
import { PAPER_LIMITS } from "../../../core/paper/limits.ts";
import { linksOf } from "../../../core/paper/links/links.ts";
import { paperFrom } from "../../../core/paper/open.ts";
import { sentenceSpans } from "../../../core/paper/sentences.ts";
import { markdownOf } from "../../../core/paper/structure.ts";
import { textFile } from "../../../core/paper/texts.ts";
import { pdfOf } from "../../support/pdf.ts";
import { soupOf, testProperty } from "../../support/property.ts";
import { utf8 } from "../package/fixtures.ts";
import { pdfPaper, PROSE, prose, textPaper, TITLE, urlsOf } from "./fixtures.ts";

const URLS = [
  "https://github.com/ada-lab/tide_gauges",
  "https://doi.org/10.5281/zenodo.1234567",
  "https://osf.io/ab3de/?view_only=9cac02db",
  "http://www.kiel.example.org/~ada/Tides2024.zip",
  "https://anonymous.4open.science/r/Tides-7F3A",
];
const BREAKS = URLS.flatMap((url) => [...url].map((_, at) => [url, at]).slice(1));

async function assertWhole(url, printed) {
  const paper = await pdfPaper([[`${PROSE}\nOur code is available at ${printed} and is free to use.`]]);
  assert.deepEqual(urlsOf(paper), [url], printed);
}
const broken = (url, at) => `${url.slice(0, at)}\n${url.slice(at)}`;

testProperty(
  "a link that is wrapped at any point is found whole by its annotation",
  [fc.constantFrom(...BREAKS)],
  ([url, at]) => assertWhole(url, `[${broken(url, at)}](${url})`),
  60,
);

testProperty(
  "a link that is wrapped at any point is found whole by its font",
  [fc.constantFrom(...BREAKS)],
  ([url, at]) => assertWhole(url, `\`${broken(url, at)}\``),
  60,
);

testProperty(
  "a link in plain type that is wrapped after its punctuation is found whole",
  [fc.constantFrom(...BREAKS.filter(([url, at]) => /\W|_/.test(url[at - 1])))],
  ([url, at]) => assertWhole(url, broken(url, at)),
  50,
);

const SHARED = [
  "We go on. ",
  "Abstract",
  "References",
  "https://",
  "github.com/a/b",
  "10.5281/z",
  "é",
  "😀",
  "\0",
  " ",
  "\n",
  "\n\n",
  "[",
  "]",
  "(",
  ")",
  "%",
  "#",
  "1",
];
const LATEX = soupOf(
  ...SHARED,
  ...String
    .raw`\ { } $ & ~ \\ \a \def\a \newcommand{\a}[1] \let \newif \iffalse \else \fi \url \href \section \footnote \cite \bibitem
    \input \title \verb| \' \begin{document} \begin{abstract} \end{abstract} \begin{verbatim} \end{verbatim} \appendix
    \def \urldef \newtheorem #1 ##1 * $$ \[ \] \item \begin{lemma} \end{lemma} \footnotemark \footnotetext \caption \ifx`
    .split(/\s+/),
);
const MARKDOWN = soupOf(
  ...SHARED,
  "---\n",
  "title: ",
  "author: ",
  "# ",
  "- ",
  "> ",
  "[^1]",
  ": ",
  "```",
  "<!--",
  "-->",
  "|",
  "*",
  "_",
  "&#10;",
  "<a href='x'>",
  "</a>",
  "\t",
);

async function paperOrRefusal(name, content) {
  try {
    return await textPaper(name, content);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // Only a library may fail on a damaged file, and text is never damaged.
    if (typeof content === "string") assert.equal(error.cause, undefined);
  }
}

function assertSound(paper) {
  if (!paper) return;
  outlineOf(paper);
  for (const { url } of linksOf(paper)) assert(URL.canParse(url), url);
  const markdown = markdownOf(paper.blocks).split("\n");
  for (const block of paper.blocks) {
    assert(markdown[block.line - 1].endsWith(block.text) && block.text.length <= PAPER_LIMITS.blockLength);
    for (const span of sentenceSpans(block.text)) {
      const { quote = "", start_line = 1, end_line = 1 } = paperExcerpt(paper, { block, ...span });
      const cited = (paper.files[0].lines ?? markdown).slice(start_line - 1, end_line);
      assert(cited.some((line) => line.includes(quote)), `${quote} is not in line ${start_line}`);
    }
  }
}

for (const [name, soup] of [["paper.tex", LATEX], ["paper.md", MARKDOWN]]) {
  testProperty(
    `any ${name} is read or refused, and its quotations lie in its lines`,
    [soup],
    async (text) => assertSound(await paperOrRefusal(name, text)),
    400,
  );
}

testProperty(
  "any bibliography is read, and its references are cited by the line that starts them",
  [soupOf(
    ...SHARED,
    ...String.raw`@misc{a, @ { } " \" \ , url= doi= title= \entry{b} \field{title} \verb{doi}`.split(" "),
  )],
  async (text) => {
    const database = textFile("refs.bib", utf8(text));
    const { blocks } = await paperFrom("a.tex", utf8(String.raw`A.\nocite{*}\bibliography{refs}`), () => database);
    for (const { marks: [{ line }] } of blocks.filter(({ kind }) => kind === "reference")) {
      assert.match(database.lines[line - 1], /@|\\entry/);
    }
  },
);

testProperty(
  "any bytes under any name are read or refused",
  [
    fc.constantFrom("a.pdf", "a.docx", "a.odt", "a.tex", "a.md", "a"),
    fc.constantFrom("", "%PDF-1.7\n", "PK\x03\x04", "{\\rtf1 "),
    fc.uint8Array({ maxLength: 200 }),
  ],
  async (name, start, bytes) =>
    assertSound(await paperOrRefusal(name, Uint8Array.of(...new TextEncoder().encode(start), ...bytes))),
);

const PDF = await pdfOf({
  title: TITLE,
  pages: [{ columns: [["# 1 Method", `${prose(2)}[^1]`], [`See [this](${URLS[0]}).`]], footnotes: [`[^1]${URLS[1]}`] }],
});

testProperty(
  "a PDF that is damaged anywhere is read or refused, and its quotations lie in its Markdown",
  [fc.array(fc.tuple(fc.nat(PDF.length - 1), fc.nat(255)), { maxLength: 12 })],
  async (changes) =>
    assertSound(await paperOrRefusal("paper.pdf", changes.reduce((bytes, [at, byte]) => bytes.with(at, byte), PDF))),
  50,
);
