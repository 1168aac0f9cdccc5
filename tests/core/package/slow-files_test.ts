import assert from "node:assert/strict";
import { openPackage } from "../../../core/package/open.ts";
import { fileAt, folderOf, pdfOf, textAt, zipOf } from "./fixtures.ts";

const docxOf = (runs) =>
  zipOf({
    "word/document.xml": '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">' +
      `<w:body><w:p>${runs}</w:p></w:body></w:document>`,
  });

Deno.test("a Word file that would take minutes is stopped and named, and the next documents are read", async () => {
  using folder = folderOf({
    "README.docx": await docxOf('<w:fldChar w:fldCharType="begin"/>'.repeat(60_000) + "<w:r/>".repeat(180_000)),
    "guide.docx": await docxOf("<w:r><w:t>Run it</w:t></w:r>"),
    "manual.pdf": pdfOf([{ runs: [[50, 700, "Read it"]] }]),
  });
  const pkg = await openPackage(folder.root, { limits: { documentSeconds: 2 } });
  assert.equal(pkg.unread(fileAt(pkg, "README.docx")).read, "none");
  assert.deepEqual(pkg.warnings.map(({ path }) => path), ["README.docx"]);
  assert.match(pkg.warnings[0].message, /^README.docx was not read: it takes too (?:long|much memory) to read/);
  assert.deepEqual([textAt(pkg, "guide.docx").lines, textAt(pkg, "manual.pdf").lines], [["Run it"], ["Read it"]]);
});

Deno.test("a notebook or RTF file of millions of empty parts is cut short or refused by itself", async () => {
  using folder = folderOf({
    "a.ipynb": `{"cells":[${"[],".repeat(5_000_000)}[]]}`,
    "b.ipynb": `{"cells":[{"cell_type":"code","source":"${"\\n".repeat(1_000_000)}"}]}`,
    "guide.rtf": `{\\rtf1 ${"{".repeat(1_000_000)}`,
  });
  const pkg = await openPackage(folder.root);
  assert.deepEqual(pkg.files.map((file) => pkg.unread(file).read), ["none", "part", "none"]);
});
