import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import { PDFDocument, PDFHexString } from "pdf-lib";
import { locate } from "../../../agents/check/locate.ts";
import { InputError } from "../../../core/system/errors.ts";
import { PAPER_LIMITS } from "../../../core/paper/limits.ts";
import { openPaper } from "../../../core/paper/open.ts";
import { pdfOf } from "../../support/pdf.ts";
import { scratch } from "../../support/scratch.ts";
import { concat, tarOf, zipOf } from "../package/fixtures.ts";
import { latex, ownUrlsOf, paperAmong, PROSE } from "./fixtures.ts";

const TITLE = "Marées of the Northern Harbours";
const CODE = "https://github.com/lab/x";
const OFFER = `Our code is available at ${CODE}.`;
const TEX = latex(`${PROSE}\n${OFFER}`, `\\title{${TITLE}}`);
const MARKDOWN = `---\ntitle: ${TITLE}\n---\n\n${PROSE}\n${OFFER}\n`;
const PDF = await pdfOf({ title: TITLE, pages: [[`${PROSE} ${OFFER}`]] });

async function assertReads(name, content, form) {
  const paper = await paperAmong({ [name]: content });
  assert.deepEqual([paper.form, paper.title, ownUrlsOf(paper), paper.warnings], [form, TITLE, [CODE], []], name);
}

Deno.test("a text paper reads the same in each encoding and with each line ending", async () => {
  const savings = {
    crlf: (text) => text.replaceAll("\n", "\r\n"),
    cr: (text) => text.replaceAll("\n", "\r"),
    bom: (text) => `\ufeff${text}`,
    latin1: (text) => Buffer.from(text, "latin1"),
    utf16: (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
    nul: (text) => text.replace("bay.", "bay.\0"),
  };
  for (const [name, save] of Object.entries(savings)) {
    await assertReads(`${name}.tex`, save(TEX), "latex");
    await assertReads(`${name}.md`, save(MARKDOWN), "markdown");
  }
});

Deno.test("a name may have capitals, spaces and accents, and a PDF may have any name", async () => {
  await assertReads("Étude finale, (2).TEX", TEX, "latex");
  for (const name of ["Étude.Rmd", "PAPER.MD", "paper.txt"]) await assertReads(name, MARKDOWN, "markdown");
  for (const name of ["Étude finale.PDF", "2401.01234v2", "paper.docx"]) await assertReads(name, PDF, "pdf");
  await assertReads("led.pdf", concat("\ufeff\r\n", PDF), "pdf");
});

Deno.test("a LaTeX project opens as a folder, as Overleaf's zip and as each of arXiv's downloads", async () => {
  const files = {
    "figure.tex": "\\documentclass{standalone}\n\\begin{document}A figure that is no paper.\\end{document}".repeat(9),
    "ms.tex": TEX.replace(OFFER, "\\input{parts/code}"),
    "parts/code.tex": OFFER,
  };
  using folder = scratch(files);
  assert.deepEqual(ownUrlsOf(await openPaper(folder.root)), [CODE]);
  await assertReads("project.zip", await zipOf(files), "latex");
  for (const name of ["arXiv-2401.01234v2.tar.gz", "2401.01234v2"]) {
    await assertReads(name, gzipSync(await tarOf(files)), "latex");
  }
  await assertReads("arXiv-2401.01234v2.gz", gzipSync(TEX), "latex");
});

async function lockedPdf() {
  const pdf = await PDFDocument.load(PDF);
  const key = PDFHexString.of("ab".repeat(32));
  const encryption = pdf.context.obj({ Filter: "Standard", V: 1, R: 2, O: key, U: key, P: -4 });
  Object.assign(pdf.context.trailerInfo, {
    Encrypt: pdf.context.register(encryption),
    ID: pdf.context.obj([key, key]),
  });
  return await pdf.save({ useObjectStreams: false });
}

Deno.test("a file that is no readable paper is refused with its name, the cause and a next step", async () => {
  const ole = Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0, 0xa1, 0xb1, 0x1a, 0xe1);
  const zip = await zipOf({ "notes.txt": PROSE });
  for (
    const [name, content, message] of [
      ["empty.pdf", "", /is empty\. Give a PDF/],
      ["blank.md", " \n\n", /holds no text\. Give/],
      ["shell.tex", latex("\\input{gone}"), /holds no text, and .*: gone\. Give the PDF/],
      ["locked.pdf", await lockedPdf(), /protected by a password\. Save a copy without one/],
      ["cut.pdf", PDF.subarray(0, PDF.length / 2), /cut short\. Download or export it again/],
      ["cut.docx", zip.subarray(0, 40), /cut short\. Download/],
      ["login.pdf", "<!DOCTYPE html><html><body>Sign in</body></html>", /is a web page.* Save the paper itself/],
      [
        "lfs.pdf",
        "version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 9\n",
        /Git LFS pointer.*git lfs pull/,
      ],
      ["old.doc", ole, /old format, or has a password\. Save it as a plain \.docx/],
      ["zip.pdf", zip, /is not the \.pdf file that its name says\. Give/],
      ["binary.tex", new Uint8Array(600), /is not the \.tex file/],
      ["data.csv", "a,b\n1,2\n", /is no paper that can be read\. Give/],
      ["notes.zip", zip, /holds no LaTeX document\. Give/],
    ]
  ) {
    await assert.rejects(paperAmong({ [name]: content }), (error) => {
      assert(error instanceof InputError && error.message.startsWith(`${name} `), String(error));
      assert.match(error.message, message);
      return true;
    });
  }
});

Deno.test("a file that is gone, or too large, is refused before it is read", async () => {
  using folder = scratch({ "large.pdf": PDF });
  Deno.truncateSync(folder.path("large.pdf"), PAPER_LIMITS.fileBytes + 1);
  await assert.rejects(openPaper(folder.path("large.pdf")), /^InputError: large\.pdf is larger than 256 MB\. Give/);
  await assert.rejects(openPaper(folder.path("gone.pdf")), /^InputError: gone\.pdf cannot be read.* Check its path/);
});

Deno.test("a paper with more links than are weighed is incomplete", async () => {
  const links = Array.from({ length: 2001 }, (_, at) => `See https://example.org/${at} too.`).join("\n\n");
  assert.equal((await paperAmong({ "p.md": links })).complete, false);
});

Deno.test("R Markdown with code and no sign of a paper is located as a package", () => {
  const code = "```{r}\nread.csv('a.csv')\n```\n";
  using folder = scratch({ "a.Rmd": code, "b.qmd": `---\nabstract: Tides\n---\n${code}`, "c.Rmd": "# Tides\n" });
  const arePapers = ["a.Rmd", "b.qmd", "c.Rmd", "none.Rmd"].map((name) => locate(name, folder.root).isPaper);
  assert.deepEqual(arePapers, [false, true, true, true]);
});
