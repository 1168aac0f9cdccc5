import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { openPackage } from "../core/package/open.ts";
import { assess } from "../criteria/assess.ts";
import { tarOf, zipOf } from "./core/package/fixtures.ts";
import { findingFor, withReadme } from "./criteria/cases.ts";
import { PROJECT } from "./support/command-line.ts";
import { scratch } from "./support/scratch.ts";

const EXAMPLES = join(PROJECT, "examples", "packages");
const LFS_POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${"ab".repeat(32)}\nsize 52000000\n`;

const contents = (change, only = /./) => (files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, only.test(path) ? change(text) : text]));
const paths = (change) => (files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [change(path), text]));
const plus = (more) => (files) => ({ ...files, ...more });
const utf16 = (isLittle) => (text) => {
  const view = new DataView(new ArrayBuffer(2 * text.length + 2));
  for (const [at, unit] of [..."\uFEFF", ...text.split("")].entries()) {
    view.setUint16(2 * at, unit.charCodeAt(0), isLittle);
  }
  return new Uint8Array(view.buffer);
};
const semicolons = (text) => text.replace(/("[^"]*")|,/g, (comma, quoted) => quoted ?? comma.replace(",", ";"));
const packed = (name, pack, change = (files) => files) => async (files) => ({ [name]: await pack(change(files)) });

/** Each gives the files of a folder, or one archive that is then the source. */
const FORMS = {
  "a byte order mark": contents((text) => `\uFEFF${text}`),
  "UTF-16, little-endian": contents(utf16(true)),
  "UTF-16, big-endian": contents(utf16(false)),
  "Windows-1252": contents(
    (text) => Uint8Array.from(`${text}\nCafé\n`, (character) => Math.min(character.charCodeAt(0), 0xe9)),
    /\.md$/,
  ),
  "CRLF": contents((text) => text.replaceAll("\n", "\r\n")),
  "CR alone": contents((text) => text.replaceAll("\n", "\r"), /\.(?:md|csv|txt)$/),
  "no last line break": contents((text) => text.trimEnd()),
  "lower-case names": paths((path) => path.replace(/^(?:README|LICENSE)\b/, (name) => name.toLowerCase())),
  "an upper-case ending": paths((path) => path.replace(/^README\.md$/, "ReadMe.MD")),
  "semicolon tables": contents(semicolons, /\.csv$/),
  "semicolon tables with a title row": contents((text) => `Table of records;;\n;;\n${semicolons(text)}`, /\.csv$/),
  "Excel's line on the separator": contents((text) => `sep=;\r\n${semicolons(text)}`, /\.csv$/),
  "a wrapper folder with spaces, accents and another script": paths((path) =>
    `Re\u0301plication finale 数据 (2)/${path}`
  ),
  "two wrapper folders": paths((path) => `download/package-main/${path}`),
  "the litter of macOS and Windows": plus({
    ".DS_Store": "\0\0\0\x01Bud1",
    "Thumbs.db": "\0",
    "._README.md": "\0\x05\x16\x07",
  }),
  "a zip from Windows": packed("Package.ZIP", zipOf, paths((path) => `package\\${path.replaceAll("/", "\\")}`)),
  "a zip from macOS": packed(
    "package.zip",
    zipOf,
    (files) => ({ ...paths((path) => `pkg/${path}`)(files), "__MACOSX/pkg/._README.md": "\0\x05\x16\x07" }),
  ),
  "a tar": packed("package.tar", tarOf, paths((path) => `./${path}`)),
  "a zip inside a zip": packed("outer.zip", async (files) => zipOf({ "inner.zip": await zipOf(files) })),
};

/** Each sheet is a list of rows. */
function workbookOf(...sheets) {
  const cell = (text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
  const each = (describe) => sheets.map((_, at) => describe(at + 1)).join("");
  return zipOf({
    "xl/workbook.xml": `<workbook>${each((n) => `<sheet name="Sheet${n}" r:id="r${n}"/>`)}</workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${
      each((n) => `<Relationship Id="r${n}" Target="${n}.xml"/>`)
    }</Relationships>`,
    ...Object.fromEntries(sheets.map((rows, at) => [
      `xl/${at + 1}.xml`,
      `<worksheet><sheetData>${
        rows.map((row) => `<row>${row.map(cell).join("")}</row>`).join("")
      }</sheetData></worksheet>`,
    ])),
  });
}

async function leansOf(files) {
  using folder = scratch(files);
  const [only, other] = Object.keys(files);
  const { findings } = await assess(await openPackage(other ? folder.root : folder.path(only)));
  return Object.fromEntries(findings.map(({ criterion, lean }) => [criterion, lean]));
}

for (const example of readdirSync(EXAMPLES)) {
  const root = join(EXAMPLES, example);
  const listed = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile()).map((
    { parentPath, name },
  ) => join(parentPath, name));
  const files = Object.fromEntries(
    listed.map((path) => [relative(root, path).replaceAll("\\", "/"), Deno.readTextFileSync(path)]),
  );
  Deno.test(`${example} gets the same verdicts in ${Object.keys(FORMS).length} forms, and from git`, async () => {
    const clean = await leansOf(files);
    const differences = [];
    for (const [form, save] of Object.entries(FORMS)) {
      const leans = await leansOf(await save(files));
      differences.push(
        ...Object.keys(clean).filter((id) => leans[id] !== clean[id]).map((id) => `${form}: ${id} is ${leans[id]}`),
      );
    }
    assert.deepEqual(differences, []);
    const large = (content) => leansOf({ ...files, "figures/photo.png": content, "models/network.pt": content });
    assert.deepEqual(await large(LFS_POINTER), await large(new Uint8Array(2000).fill(1, 0, 1000)), "Git LFS pointers");
    const submodule = { ".gitmodules": '[submodule "theme"]\n\tpath = extern/theme\n', "extern/theme/": "" };
    const withEmptySubmodule = await leansOf({ ...files, ...submodule });
    assert.deepEqual(
      withEmptySubmodule,
      { ...clean, "no-broken-references": "fail" },
      "an empty submodule of a library",
    );
  });
}

Deno.test("a codebook counts the same in Excel as in CSV, under a title or on a later sheet", async () => {
  const data = withReadme("Lichen counts.", { "data/quadrats.csv": "tr,sp_n,cv\nA,3,11\nA,3,24\nB,5,9\n" });
  const rows = [
    ["Variable", "Description"],
    ["tr", "The transect along which the quadrat lay"],
    ["sp_n", "Number of species in the quadrat"],
    ["cv", "Cover of all lichens, in percent"],
  ];
  const inCsv = await leansOf({ ...data, "data/codebook.csv": rows.map((row) => `"${row.join('","')}"\n`).join("") });
  assert.deepEqual([(await leansOf(data))["data-dictionary"], inCsv["data-dictionary"]], ["fail", "pass"]);
  for (const sheets of [[rows], [[["Codebook of the survey"], [], ...rows]], [[["Version 2"]], rows]]) {
    assert.deepEqual(await leansOf({ ...data, "data/Codebook.XLSX": await workbookOf(...sheets) }), inCsv);
  }
});

for (
  const [fault, criterion, files] of [
    ["a licence in a folder", "licence", withReadme("Snails.", { "Licenses/MIT.txt": "MIT License\n" })],
    ["a licence spelt the British way", "licence", withReadme("Snails.", { "LICENCE.txt": "MIT License\n" })],
    [
      "requirements in UTF-16",
      "pinned-versions",
      withReadme("Use Python 3.12.1.", {
        "fit.py": "import numpy\n",
        "requirements.txt": utf16(true)("numpy==1.26.4\r\n"),
      }),
    ],
    [
      "a DOI that a line break splits",
      "persistent-identifier",
      withReadme("This package is archived at https://doi.\norg/10.5281/zenodo.4070034"),
    ],
  ]
) {
  Deno.test(`what other checkers missed is found: ${fault}`, async () => {
    assert.equal((await findingFor(criterion, files)).lean, "pass");
  });
}
