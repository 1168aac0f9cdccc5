import assert from "node:assert/strict";
import { excerptOf } from "../../../core/package/excerpt.ts";
import { openPackage } from "../../../core/package/open.ts";
import { memoryPackage } from "../../support/memory-package.ts";
import { concat, fileAt, folderOf, pdfOf, warningCodes, zipOf } from "./fixtures.ts";

async function textOf(name, content) {
  const pkg = await memoryPackage({ [name]: content });
  assert.deepEqual(pkg.warnings, []);
  return pkg.text(pkg.files[0]);
}

const RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const relationships = (inner) =>
  `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${inner}</Relationships>`;
const prose = (text) => pdfOf([{ runs: [[50, 700, text]] }, { runs: [[50, 700, "More"]] }]);

Deno.test("a PDF gives lines column by column, with pages and hidden links", async () => {
  const pdf = pdfOf([
    { runs: [[50, 700, "Left one"], [50, 688, "left two"], [320, 700, "Right one"], [320, 688, "right two"]] },
    {
      runs: [[50, 700, "Data are"], [95, 700, "here"], [50, 688, "See example.org/code"]],
      links: [[95, 700, "https://example.org/data"], [70, 688, "https://example.org/code"]],
    },
  ]);
  const pkg = await memoryPackage({ "README.pdf": pdf });
  assert.deepEqual(pkg.text(pkg.files[0]).lines.filter(Boolean), [
    "Left one",
    "left two",
    "Right one",
    "right two",
    "Data are here (https://example.org/data)",
    "See example.org/code",
  ]);
  const { page, quote } = excerptOf(pkg, pkg.files[0], { line: 99 });
  assert.deepEqual([page, quote], [2, "See example.org/code"]);
});

Deno.test("Word headings, lists, tables and links become Markdown", async () => {
  const namespace = `xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="${RELATIONSHIPS}"`;
  const run = (text) => `<w:r><w:t xml:space="preserve">${text}</w:t></w:r>`;
  const paragraph = (inner, properties = "") => `<w:p><w:pPr>${properties}</w:pPr>${inner}</w:p>`;
  const row = (...cells) => `<w:tr>${cells.map((cell) => `<w:tc>${paragraph(run(cell))}</w:tc>`).join("")}</w:tr>`;
  const item = '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>';
  const body = paragraph(run("Setup"), '<w:pStyle w:val="Heading2"/>') +
    paragraph(run("Run ") + run("a_b.R &amp; wait"), item) +
    paragraph(`<w:hyperlink r:id="link">${run("Data")}</w:hyperlink>`, item) +
    `<w:tbl>${row("Name", "Meaning")}${row("age", "Years")}</w:tbl>`;
  const docx = await zipOf({
    "word/document.xml": `<w:document ${namespace}><w:body>${body}</w:body></w:document>`,
    "word/numbering.xml": `<w:numbering ${namespace}><w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0">` +
      '<w:numFmt w:val="bullet"/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>',
    "word/_rels/document.xml.rels": relationships(
      `<Relationship Id="link" Type="${RELATIONSHIPS}/hyperlink" Target="https://example.org/d" TargetMode="External"/>`,
    ),
  });
  assert.equal(
    (await textOf("README.docx", docx)).lines.join("\n"),
    "## Setup\n\n- Run a_b.R & wait\n- Data (https://example.org/d)\n\n| Name | Meaning |\n| --- | --- |\n| age | Years |",
  );
});

Deno.test("OpenDocument text becomes Markdown", async () => {
  const xml =
    '<office:text><text:h text:outline-level="1">Setup</text:h><text:list><text:list-item><text:p>Get<text:s/>' +
    '<text:a xlink:href="https://example.org/d">data</text:a><office:annotation><text:p>Hm</text:p></office:annotation>' +
    "</text:p></text:list-item></text:list></office:text>";
  const { lines } = await textOf("README.odt", await zipOf({ "content.xml": xml }));
  assert.deepEqual(lines, ["# Setup", "", "- Get data (https://example.org/d)"]);
});

Deno.test("OpenDocument tables become Markdown, and no list is indented without end", async () => {
  const cell = (inner) => `<table-cell>${inner}</table-cell>`;
  const inner = `<table><table-row>${cell("<p>c</p>")}${cell("<p>d</p>")}</table-row></table>`;
  const xml = `<text><table><table-row>${cell("<p>a|<line-break/>b</p>")}${cell(inner)}</table-row></table>` +
    `${"<list><list-item>".repeat(500)}<p>deep</p>`;
  const { lines } = await textOf("README.odt", await zipOf({ "content.xml": xml }));
  assert.deepEqual(lines, ["| a\\| b | c d |", "| --- | --- |", "", `${" ".repeat(20)}- deep`]);
});

Deno.test("RTF gives its text and links, and none of its tables of fonts", async () => {
  const rtf = String.raw`{\rtf1\ansi{\fonttbl{\f0 Arial;}}{\*\generator X;}\f0 Caf\'e9 \u8364?5 \{a\}\par ` +
    String.raw`{\field{\*\fldinst{HYPERLINK "https://example.org/d"}}{\fldrslt data}}\par ` +
    String.raw`{\field{\*\fldinst{HYPERLINK "https://example.org/"}}{\fldrslt example.org}}}`;
  const { lines } = await textOf("README.rtf", rtf);
  assert.deepEqual(lines, ["Café €5 {a}", "data (https://example.org/d)", "example.org"]);
});

function xlsxOf(...sheets) {
  const numbers = sheets.map((_, index) => index + 1);
  return zipOf({
    "xl/workbook.xml": `<workbook>${numbers.map((n) => `<sheet name="S&amp;${n}" r:id="r${n}"/>`).join("")}</workbook>`,
    "xl/_rels/workbook.xml.rels": relationships(
      numbers.map((n) => `<Relationship Id="r${n}" Target="/xl/${n}.xml"/>`).join(""),
    ),
    "xl/sharedStrings.xml": '<sst><si><r><t>na</t></r><r><t>me</t></r></si><si><t>a, "b"\nc</t></si></sst>',
    "xl/styles.xml":
      '<styleSheet><numFmt numFmtId="164" formatCode="yy/m"/><numFmt numFmtId="165" formatCode="[Red]0\\d"/>' +
      '<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>',
    ...Object.fromEntries(
      numbers.map((n) => [`xl/${n}.xml`, `<worksheet><sheetData>${sheets[n - 1]}</sheetData></worksheet>`]),
    ),
  });
}

Deno.test("a workbook gives each sheet as CSV", async () => {
  const first = '<row><c r="A1" t="s"><v>0</v></c><c r="C1" t="inlineStr"><is><t>day</t></is></c></row><row/>' +
    '<row><c t="s"><v>1</v></c><c><v>0.30000000000000004</v></c><c s="1"><v>45292</v></c></row>';
  const text = await textOf("data.xlsx", await xlsxOf(first, "", '<row><c t="b"><v>1</v></c></row>'));
  assert.deepEqual(text, {
    lines: ["name,,day", '"a, ""b"" c",0.3,2024-01-01', "TRUE"],
    complete: true,
    regions: [
      { kind: "sheet", name: "S&1", startLine: 1, endLine: 2 },
      { kind: "sheet", name: "S&3", startLine: 3, endLine: 3 },
    ],
    hasFormulas: false,
  });
});

Deno.test("a workbook's own formats tell dates from numbers", async () => {
  const row = '<row><c s="2"><v>45292.5</v></c><c s="3"><v>45292</v></c></row>';
  assert.deepEqual((await textOf("data.xlsx", await xlsxOf(row))).lines, ["2024-01-01T12:00:00,45292"]);
});

Deno.test("a long sheet is sampled, and a formula below the sample is still seen", async () => {
  const rows = "<row><c><v>1</v></c></row>".repeat(50_000) + "<row><c><f>SUM(A:A)</f><v>5</v></c></row>";
  const { lines, complete, hasFormulas } = await textOf("data.xlsx", await xlsxOf(rows));
  assert.deepEqual([lines.length, complete, hasFormulas], [1000, false, true]);
});

Deno.test("an OpenDocument sheet spells out repeated cells, but not its empty million rows", async () => {
  const xml = '<table:table table:name="T"><table:table-row><table:table-cell table:number-columns-repeated="2">' +
    '<text:p>x</text:p></table:table-cell><table:table-cell table:formula="of:=1" office:value="1"/></table:table-row>' +
    '<table:table-row table:number-rows-repeated="1048575"><table:table-cell table:number-columns-repeated="1024"/>' +
    "</table:table-row></table:table>";
  const { lines, hasFormulas } = await textOf("data.ods", await zipOf({ "content.xml": xml }));
  assert.deepEqual([lines, hasFormulas], [["x,x,1"], true]);
});

Deno.test("an OpenDocument cell counts once where its repeats are no count", async () => {
  const cells = ["-9e15", "x", "2.5"].map((count, at) =>
    `<table-cell value="${at}" number-columns-repeated="${count}"/>`
  );
  const xml = `<table><table-row>${cells.join("")}</table-row></table>`;
  assert.deepEqual((await textOf("data.ods", await zipOf({ "content.xml": xml }))).lines, ["0,1,2,2"]);
});

Deno.test("a README that cannot be read says why", async () => {
  const ole = concat([0xd0, 0xcf, 0x11, 0xe0, 0, 0]);
  const cases = {
    "a/README.pdf": [pdfOf([{}]), "no-text"],
    "b/README.pdf": ["%PDF-1.4\nnothing more", "corrupt"],
    "c/README.docx": [await zipOf({ "other.txt": "" }), "corrupt"],
    "d/README.docx": [ole, "encrypted"],
    "e/README.doc": [ole, "unsupported"],
    "f/README.pdf": [ole, "unsupported"],
  };
  const pkg = await memoryPackage(
    Object.fromEntries(Object.entries(cases).map(([path, [content]]) => [path, content])),
  );
  for (const file of pkg.files) assert.deepEqual([file.unreadable, pkg.text(file)], [cases[file.path][1], undefined]);
  assert.deepEqual(warningCodes(pkg), Array(6).fill("unreadable-document"));
  assert.match(pkg.warnings.at(-1).message, /the old \.doc format, whose paragraphs are not read; save it as \.docx/);
});

Deno.test("plots and the paper are passed over, whatever the wrapper is called and however it is packed", async () => {
  const files = {
    "README.md": "# A\n",
    "figures/trend.pdf": prose("Axis"),
    "single.pdf": pdfOf([{ runs: [[50, 700, "Axis"]] }]),
    "survey-answers.pdf": pdfOf([{ runs: [[50, 700, "Axis"]] }, {}], "R 4.3.1"),
    "paper.pdf": prose("Abstract"),
    "consent.pdf": pdfOf([{ runs: [[50, 700, "I agree"]] }]),
    "notes/scenario.pdf": prose("Imagine"),
  };
  for (const wrapper of ["", "results/", "paper-figures/"]) {
    const wrapped = Object.fromEntries(Object.entries(files).map(([path, content]) => [wrapper + path, content]));
    using folder = folderOf(wrapped);
    for (const pkg of [await openPackage(folder.root), await memoryPackage(wrapped)]) {
      const read = pkg.files.filter((file) => pkg.text(file)).map(({ path }) => path.slice(wrapper.length));
      assert.deepEqual(read, ["README.md", "consent.pdf", "notes/scenario.pdf"]);
      assert.deepEqual([pkg.warnings, pkg.files.filter((file) => file.unreadable)], [[], []]);
    }
  }
});

Deno.test("the budget goes to READMEs first, then to documentation", async () => {
  using folder = folderOf({ "a.pdf": prose("A"), "b/codebook.pdf": prose("B"), "z/z/README.pdf": prose("Z") });
  const pkg = await openPackage(folder.root, { limits: { documents: 2 } });
  assert.deepEqual(pkg.files.map((file) => pkg.text(file)?.lines[0]), [undefined, "B", "Z"]);
  assert.deepEqual([fileAt(pkg, "a.pdf").unreadable, warningCodes(pkg)], ["too-large", ["documents-not-read"]]);
});
