import * as fc from "fast-check";
import assert from "node:assert/strict";
import { excerptOf } from "../../../core/package/excerpt.ts";
import { memoryPackage } from "../../support/memory-package.ts";
import { soupOf, testProperty } from "../../support/property.ts";
import { pdfOf, textAt, utf8, zipOf } from "./fixtures.ts";

/** The file is read as lines that can be cited, or a warning says why not. Its neighbour is read either way. */
async function readOrMarked(name, content) {
  const pkg = await memoryPackage({ [name]: content, "z.py": "z\n" });
  assert.deepEqual(textAt(pkg, "z.py").lines, ["z"]);
  const [file] = pkg.files;
  const text = pkg.text(file);
  if (file.unreadable) assert(!text && pkg.warnings.some(({ path }) => path === name), file.unreadable);
  for (const [at, line] of text?.lines.entries() ?? []) {
    assert.doesNotMatch(line, /[\r\n]/);
    assert.equal(excerptOf(pkg, file, { line: at + 1 }).path, name);
  }
  for (const { startLine, endLine } of text?.regions ?? []) {
    assert(startLine <= endLine && endLine <= text.lines.length);
  }
  return file;
}

const tags = (names) => names.split(" ").flatMap((name) => [`<${name}>`, `</${name}>`, `<${name}/>`]);
const TEXT = ["a", " ", "\n", ",", "|", "1", "-1e999", "&#10;", "&#x110000;", "&", "<![CDATA[\r]]>", "<", "é"];
const stored = (parts) => zipOf(parts, { level: 0 });
const workbookOf = (xml) =>
  stored({
    "xl/workbook.xml": `<workbook><sheet name="S" id="1"/>${xml}`,
    "xl/_rels/workbook.xml.rels": `<all><Relationship Id="1" Target="1.xml"/>${xml}`,
    ...Object.fromEntries(["1", "styles", "sharedStrings"].map((name) => [`xl/${name}.xml`, `<all>${xml}`])),
  });

const FORMATS = {
  "README.odt": [
    (xml) => stored({ "content.xml": `<text>${xml}` }),
    ...tags("p h list list-item a table table-row table-cell annotation line-break"),
    ...['<h outline-level="-2.5">', '<h outline-level="1e9">', '<a href="u&#10;v">'],
  ],
  "codebook.ods": [
    (xml) => stored({ "content.xml": `<sheets><table><table-row>${xml}</table-row></table>` }),
    ...tags("p table table-row table-cell annotation"),
    ...["-9e15", "9e15", "x", "0.5"].flatMap((count) => [
      `<table-cell value="1" number-columns-repeated="${count}"/>`,
      `<table-row number-rows-repeated="${count}">`,
    ]),
  ],
  "codebook.xlsx": [
    workbookOf,
    ...tags("row c v t si rPh cellXfs xf numFmt sheet Relationship workbookPr"),
    ...['<c t="s"><v>', '<c s="0"><v>', '<c r="ZZZ1"><v>', "</v></c></row>", '<cellXfs><xf numFmtId="14"/>'],
  ],
  "README.rtf": [
    (text) => `{\\rtf1 ${text}`,
    ...String.raw`{ } \ \* \par \u \u10 \u-1 \uc-5 \uc9999 \'0d \'z \field \intbl \cell \pict`.split(" "),
    'HYPERLINK "u"',
  ],
};
for (const [name, [fileOf, ...pieces]] of Object.entries(FORMATS)) {
  testProperty(`no markup makes the reader of ${name} fail`, [soupOf(...TEXT, ...pieces)], async (markup) => {
    assert.notEqual((await readOrMarked(name, await fileOf(markup))).unreadable, "corrupt");
  }, 100);
}

const WORD = 'xmlns="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';
const SOUND = {
  "README.pdf": pdfOf([{ runs: [[50, 700, "Run it"]], links: [[50, 700, "https://example.org"]] }]),
  "README.docx": await stored({
    "word/document.xml": `<document ${WORD}><body><p><r><t>Run it</t></r></p></body></document>`,
  }),
  "codebook.xlsx": await workbookOf("<row><c><v>1</v></c></row>"),
  "a.ipynb": utf8(JSON.stringify({ cells: [{ source: ["a\n", '"é"\\'], outputs: [{ text: "1\r\n2" }] }] }, null, 1)),
};
for (const [name, bytes] of Object.entries(SOUND)) {
  testProperty(
    `${name} is read or marked, however it is cut and damaged`,
    [
      fc.array(fc.tuple(fc.nat(bytes.length - 1), fc.nat(255)), { maxLength: 3 }),
      fc.option(fc.nat(bytes.length), { nil: undefined, freq: 2 }),
    ],
    (changes, end) => readOrMarked(name, changes.reduce((all, [at, byte]) => all.with(at, byte), bytes).slice(0, end)),
    50,
  );
}
