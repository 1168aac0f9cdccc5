import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import * as fc from "fast-check";
import { readSubmissions } from "../../../agents/committee/list.ts";
import { InputError } from "../../../core/system/errors.ts";
import { isSourceAddress } from "../../../core/sources/address.ts";
import { soupOf, testProperty } from "../../support/property.ts";
import { scratch } from "../../support/scratch.ts";
import { zipOf } from "../../core/package/fixtures.ts";

const [SNAILS, TIDES] = ["https://github.com/lab/snails", "https://zenodo.org/records/123456"];
const empty = (...names) => Object.fromEntries(names.map((name) => [name, ""]));

/** Reads `name` among `files`. `rows` are as "id: parts + paper", with paths from the scratch folder. */
async function read(name, files, { papers, ...options } = {}) {
  using folder = scratch(files);
  const list = await readSubmissions(folder.path(name), { ...options, papers: papers && folder.path(papers) });
  const rows = list.submissions.map(({ id, parts, paper, problem }) =>
    `${id}: ${problem ? "problem" : `${parts.join(" ")}${paper ? ` + ${paper}` : ""}`.trim()}`
      .replaceAll(`${folder.root}/`, "")
  );
  return { ...list, rows, notices: list.notices.join("\n") };
}

const table = (text, files = {}, options = {}) => read("list.csv", { "list.csv": text, ...files }, options);
const refuses = (reading, message) =>
  assert.rejects(reading, (error) => error instanceof InputError && (assert.match(error.message, message), true));

Deno.test("a folder's subfolders, archives and lone papers are submissions, in natural order", async () => {
  const files = empty("s10.tar.gz", "s2.zip", "s2.pdf", "v1.2/run.py", "v1.2.pdf", "lone.pdf", "s2/run.py");
  const { rows, notices } = await read(".", { ...files, ...empty(".git/x", "__MACOSX/x", "README.md", "pc.xlsx") });
  assert.deepEqual(rows, ["lone: + lone.pdf", "s2: s2.zip + s2.pdf", "s10: s10.tar.gz", "v1.2: v1.2 + v1.2.pdf"]);
  for (const name of [".git", "__MACOSX", "README.md", "pc.xlsx", "same name: s2"]) {
    assert(notices.includes(name), name);
  }
});

Deno.test("a lone script or notebook is a submission, or a part of the one of its name", async () => {
  const { rows } = await read(".", empty("a.ipynb", "a.pdf", "b.R", "b.zip", "download.sh"));
  assert.deepEqual(rows, ["a: a.ipynb + a.pdf", "b: b.R b.zip"]);
});

Deno.test("a folder's dangling links and output are no submissions", async () => {
  using folder = scratch(empty("a.zip", "out/round1/table.csv"));
  Deno.symlinkSync(folder.path("nowhere"), folder.path("b.zip"));
  Deno.symlinkSync(folder.path("a.zip"), folder.path("c.zip"));
  const { submissions, notices } = await readSubmissions(folder.root, { ignore: [folder.path("out")] });
  assert.deepEqual(submissions.map(({ id }) => id), ["a", "c"]);
  assert.deepEqual(notices, ["Passed over as links that lead nowhere: b.zip."]);
});

for (
  const [name, [files, expected]] of Object.entries({
    "HotCRP's downloads are grouped by number": [
      [
        "c26-paper12.pdf",
        "c26-paper12-artifact.zip",
        "c26-paper12-appendix.pdf",
        "c26-paper2-files/a",
        "c26-final2.pdf",
      ],
      ["2: c26-paper2-files + c26-final2.pdf", "12: c26-paper12-artifact.zip + c26-paper12.pdf"],
    ],
    "EasyChair's downloads are grouped by number": [
      ["CONF_2026_paper_12.pdf", "CONF_2026_supplementary_material_12.zip", "CONF_2026_paper_3 (1).pdf"],
      ["3: + CONF_2026_paper_3 (1).pdf", "12: CONF_2026_supplementary_material_12.zip + CONF_2026_paper_12.pdf"],
    ],
    "two tracks' numbers are kept apart": [
      ["a26-paper1.pdf", "b26-paper1.pdf"],
      ["a26-1: + a26-paper1.pdf", "b26-1: + b26-paper1.pdf"],
    ],
    "people's own names for files are not taken for numbers": [
      ["kelp-paper1.zip", "snails-paper1.zip"],
      ["kelp-paper1: kelp-paper1.zip", "snails-paper1: snails-paper1.zip"],
    ],
  })
) Deno.test(name, async () => assert.deepEqual((await read(".", empty(...files))).rows, expected));

Deno.test("a plain list has paths from its own folder, addresses, comments and quotes", async () => {
  const text = `# id, address\n\nsea snails.zip\n"kelp #2"  # late\n..\\up\n${SNAILS}#v2 # tag\n${TIDES}\n` +
    `gone.zip\np.pdf\n./p.pdf\nhttps://a.org/x https://a.org/y\n`;
  const files = { "in/list.txt": text, ...empty("in/sea snails.zip", "in/kelp #2/a", "up/a", "in/p.pdf") };
  const { rows, submissions, notices } = await read("in/list.txt", files);
  assert.deepEqual(rows.slice(0, -1), [
    "sea-snails: in/sea snails.zip",
    "kelp-2: in/kelp #2",
    "up: up",
    `snails: ${SNAILS}#v2`,
    `zenodo-123456: ${TIDES}`,
    "gone: problem",
    "p: + in/p.pdf",
  ]);
  assert.match(submissions.at(-1).problem, /Line 11 holds more than an address/);
  assert(submissions.every(({ fromAuthors }) => !fromAuthors));
  assert.match(notices, /listed before: line 10/);
});

Deno.test("made ids hold no secret, and do not depend on the order or the revision", async () => {
  const idsOf = async (...lines) => (await read("l", { l: lines.join("\n") })).submissions.map(({ id }) => id);
  const clashing = ["https://github.com/a/artifact", "https://github.com/b/artifact"];
  assert.deepEqual(await idsOf(...clashing), (await idsOf(...clashing.toReversed())).toReversed());
  assert.deepEqual(await idsOf(`${SNAILS}/tree/v2`, "git@example.org:lab/kelp.git"), ["snails", "kelp"]);
  assert.doesNotMatch((await idsOf("https://figshare.com/s/0123456789abcdef"))[0], /0123/);
});

Deno.test("HotCRP's table gives its sources and papers, and no author", async () => {
  const { rows, submissions, notices } = await table(
    "ID,Title,Authors,Status,Submission,Artifact URL,Hardware requirements\nN/A,First round,,,,,\n" +
      `7,Snails,Ana Silva <ana@tidelab.org>,Submitted,c26-paper7.pdf,${SNAILS},See https://github.com/gpu/driver\n` +
      `8,Gone,Bo Chen,Withdrawn,,${TIDES},\n9,Empty,Cy Day,Submitted,,none,\n` +
      `10,Kelp,Di Eve,Submitted,c26-paper10.pdf,${TIDES},\n`,
    empty("c26-paper7.pdf"),
  );
  assert.deepEqual(rows, [`7: ${SNAILS} + c26-paper7.pdf`, "9: problem", `10: ${TIDES}`]);
  assert.deepEqual([submissions[0].title, submissions[0].fromAuthors], ["Snails", true]);
  assert.match(notices, /withdrawn or deleted: 8\.[^]*not found.*c26-paper10\.pdf/);
  assert.doesNotMatch(JSON.stringify([submissions, notices]), /Silva|tidelab|Chen/);
});

const EASYCHAIR = "#,title,authors,submitted,form fields,keywords,decision,abstract,deleted?\n" +
  `1,Snails,Ana Silva,2026-01-02 10:00,"(Student paper) yes\n(Artifact) ${SNAILS}",a,,Like https://github.com/o/o,no\n` +
  `2,Gone,Bo Chen,2026-01-02 11:00,(Artifact) ${TIDES},b,,Text,yes\n` +
  "3,Kelp,Cy Day,2026-01-02 12:00,(Student paper) no,c,,Text,no\n";

Deno.test("EasyChair's table gives the addresses in its form fields, and --papers the papers", async () => {
  const papers = empty("pdf/C_2026_paper_1.pdf", "pdf/C_2026_paper_3.pdf", "pdf/C_2026_paper_4.pdf");
  const { rows, notices } = await table(EASYCHAIR, papers, { papers: "pdf" });
  assert.deepEqual(rows, [`1: ${SNAILS} + pdf/C_2026_paper_1.pdf`, "3: + pdf/C_2026_paper_3.pdf"]);
  assert.match(notices, /given to no submission: 4/);
});

Deno.test("--papers may lie in the folder of submissions", async () => {
  const { rows } = await read(".", empty("012.zip", "Kelp/a", "pdf/paper_12.pdf", "pdf/kelp.pdf"), { papers: "pdf" });
  assert.deepEqual(rows, ["012: 012.zip + pdf/paper_12.pdf", "Kelp: Kelp + pdf/kelp.pdf"]);
});

for (
  const [cell, expected] of Object.entries({
    [`Code: ${SNAILS}, data at doi: 10.5281/zenodo.99.`]: `${SNAILS} https://doi.org/10.5281/zenodo.99`,
    [`${SNAILS};${TIDES}`]: `${SNAILS} ${TIDES}`,
    [`- ${SNAILS}\n- https://lab.example.org/data`]: `${SNAILS} https://lab.example.org/data`,
    [`[Code](${SNAILS}) needs https://www.docker.com; see https://arxiv.org/abs/2401.00001`]: SNAILS,
    [`${SNAILS}\nrun.md`]: SNAILS,
    [`${SNAILS} or ${SNAILS}.git`]: SNAILS,
    "It is at https://lab.example.org/kelp.": "https://lab.example.org/kelp",
    "git@example.org:lab/kelp.git": "git@example.org:lab/kelp.git",
    "Write to ana@tidelab.org": "problem",
  })
) {
  Deno.test(`a cell may hold ${JSON.stringify(cell)}`, async () => {
    const { rows, submissions } = await table(`id,artifact\n1,"${cell}"\n2,${TIDES}\n`);
    assert.equal(rows[0], `1: ${expected}`);
    assert.doesNotMatch(JSON.stringify(submissions), /tidelab/);
  });
}

Deno.test("rows that repeat an id are joined, unless their titles differ", async () => {
  const { rows } = await table(
    `paper,title,email,Code URL,Data DOI\n#1,A,a@x.org,${SNAILS},\n2,B,b@x.org,${SNAILS},\n` +
      `1.0,A,c@x.org,${SNAILS},${TIDES}\n2,C,d@x.org,${TIDES},\nTotal,4,,,\n`,
  );
  assert.deepEqual(rows, [`1: ${SNAILS} ${TIDES}`, "2: problem"]);
});

Deno.test("a number is one id however it is written, with or without a header or a fence", async () => {
  const body = ["４", "5.0", "1,006", "1\u202f007", "08"].map((id, at) => `${id}\t${SNAILS}${at}\n`).join("");
  for (const text of [body, `#\tURL\n${body}`, `\`\`\`tsv\n${body}\`\`\`\n`]) {
    assert.deepEqual((await table(text)).submissions.map(({ id }) => id), ["4", "5", "1006", "1007", "08"]);
  }
  const { submissions } = await table(`id;url\n1.006;${SNAILS}\n1,2;${TIDES}\n`);
  assert.deepEqual(submissions.map(({ id }) => id), ["1.006", "1,2"]);
});

Deno.test("a chair's own table may name paths anywhere", async () => {
  const files = {
    "in/t.csv": "id,folder\na,../a\nb,b.zip\nc,gone\nd,d.pdf\n",
    ...empty("a/x", "in/b.zip", "in/d.pdf"),
  };
  const { rows, submissions } = await read("in/t.csv", files);
  assert.deepEqual(rows, ["a: a", "b: in/b.zip", "c: problem", "d: + in/d.pdf"]);
  assert(!submissions[0].fromAuthors);
});

Deno.test("among authors' addresses, no path leads out of the table's folder", async () => {
  using folder = scratch(empty("private/notes.txt", "in/late.zip", "in/.keys/id"));
  Deno.symlinkSync(folder.path("private"), folder.path("in", "link"));
  const outside = folder.path("private");
  const typed = [outside, "../private", "..", "./", "link", ".keys", "..\\private", pathToFileURL(outside).href];
  for (const cell of [...typed, `git+file://${outside}`, `${SNAILS}/../../../../../private`, "late.zip; ../private"]) {
    folder.write("in/t.csv", `id,artifact\n1,${SNAILS}\n2,${TIDES}\n3,late.zip\n4,${cell}\n5,${TIDES}\n`);
    const [, , late, other] = (await readSubmissions(folder.path("in", "t.csv"))).submissions;
    assert.deepEqual([late.parts, late.problem], [[folder.path("in", "late.zip")], undefined]);
    assert(other.problem, cell);
    assert.deepEqual(other.parts, [], cell);
  }
});

Deno.test("columns are found by their content, or named by heading or letter", async () => {
  const expected = [`4: ${SNAILS}`, `5: ${TIDES}`];
  assert.deepEqual((await table(`4,${SNAILS}\n5,${TIDES}\n`)).rows, expected);
  assert.deepEqual((await read("l.txt", { "l.txt": `4\t${SNAILS}\n5\t${TIDES}\n` })).rows, expected);
  assert.deepEqual((await table(`Beitrag;Wo\n4;${SNAILS}\n5;${TIDES}\n`)).rows, expected);
  const two = `id,ours,URL,mirror\n1,4,${TIDES},${SNAILS}\n2,5,${SNAILS},${TIDES}\n`;
  assert.deepEqual((await table(two, {}, { idColumn: "Ours", sourceColumn: "D" })).rows, expected);
  const { rows, notices } = await table(`Name,URL\nAna Silva,${SNAILS}\n`);
  assert.deepEqual(rows, [`snails: ${SNAILS}`]);
  assert.match(notices, /--id-column/);
});

Deno.test("a workbook's sheet of submissions is found", async () => {
  const sheets = [[["Due in May"]], [["ID", "Artifact"], ["4", SNAILS]]];
  const xml = (rows, row, cell) => rows.map((cells) => `<${row}>${cells.map(cell).join("")}</${row}>`).join("");
  const inExcel = (rows) =>
    `<worksheet>${xml(rows, "row", (text) => `<c t="inlineStr"><t>${text}</t></c>`)}</worksheet>`;
  const inCalc = (rows) => `<table>${xml(rows, "table-row", (text) => `<table-cell>${text}</table-cell>`)}</table>`;
  const files = {
    "l.xlsx": await zipOf({
      "xl/workbook.xml": '<workbook><sheet name="Notes" r:id="a"/><sheet name="List" r:id="b"/></workbook>',
      "xl/_rels/workbook.xml.rels": '<r><Relationship Id="a" Target="a.xml"/><Relationship Id="b" Target="b.xml"/></r>',
      "xl/a.xml": inExcel(sheets[0]),
      "xl/b.xml": inExcel(sheets[1]),
    }),
    "l.ods": await zipOf({ "content.xml": `<spreadsheet>${sheets.map(inCalc).join("")}</spreadsheet>` }),
  };
  for (const name in files) assert.deepEqual((await read(name, files)).rows, [`4: ${SNAILS}`]);
});

Deno.test("an unusable list is refused with its cause and the next step", async () => {
  await refuses(read("gone", {}), /does not exist/);
  await refuses(read(".", empty("README.md")), /holds no submission.*README\.md/);
  await refuses(table("id,url\n"), /holds no submission/);
  await refuses(table("id,title\n1,Snails\n"), /"id" and "title".*--source-column.*--papers/);
  await refuses(table(`id,url\n1,${SNAILS}\n`, {}, { idColumn: "nr" }), /no column "nr".*--id-column/);
  await refuses(table(`id,url\n1,${SNAILS}\n`, {}, { papers: "gone" }), /--papers/);
  await refuses(table(`id,title,url\n1,"Snails,${SNAILS}\n2,Tides,${TIDES}\n`), /quotation marks/);
  await refuses(read(".", empty("a.zip"), { idColumn: "id" }), /is no table/);
  await refuses(read("a.zip", { "a.zip": "PK\x03\x04" }), /Unpack/);
  await refuses(read("a.xlsx", { "a.xlsx": "PK\x03\x04" }), /as CSV/);
  await refuses(read("a.json", { "a.json": '[\n{"paper": 1}]' }), /as CSV/);
});

const ENCODINGS = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with a mark": (text) => Buffer.from(`\ufeff${text}`),
  "UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "Windows-1252": (text) => Buffer.from(text, "latin1"),
};

testProperty("a table reads the same however it is saved", [
  fc.array(soupOf("Café", "tides", " ", ",", ";", '"', "\n", "\t", "url", "7"), { minLength: 1, maxLength: 5 }),
  fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 }),
  fc.constantFrom(",", ";", "\t"),
  fc.constantFrom("\n", "\r\n", "\r"),
  fc.constantFrom(...Object.keys(ENCODINGS)),
  fc.subarray(["sep", "Artifact evaluation, round 1", "", "See https://conf.example.org/ae"]),
], async (titles, order, delimiter, lineEnd, encoding, above) => {
  const records = titles.map((title, index) => [`${index + 1}`, `On ${title}`, "Ana Silva", `${SNAILS}${index}`]);
  const quoted = (cell) => /[",;\t\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
  const lines = [["Paper ID", "Title", "Authors", "Artifact URL"], ...records]
    .map((cells) => order.map((index) => quoted(cells[index])).join(delimiter));
  const text = [...above.map((line) => line === "sep" ? `sep=${delimiter}` : line), ...lines, ""].join(lineEnd);
  assert.deepEqual(
    (await table(ENCODINGS[encoding](text))).submissions,
    records.map(([id, title, , url]) => ({
      id,
      title: title.replace(/\s+/g, " ").trim(),
      parts: [url],
      fromAuthors: true,
    })),
  );
});

testProperty("any text is refused as input, or gives unique ids and rows that can be checked or say why not", [
  soupOf(
    "id",
    "url",
    "paper",
    "1",
    "a.zip",
    "b.pdf",
    SNAILS,
    "..",
    "/",
    "#",
    ",",
    ";",
    "\t",
    "\n",
    '"',
    " ",
    "\0",
    "%",
  ),
  fc.constantFrom("l.csv", "l.txt"),
], async (text, name) => {
  const { submissions } = await read(name, { [name]: text, "a.zip": "" }).catch((error) => {
    assert(error instanceof InputError, error);
    return { submissions: [] };
  });
  assert.equal(new Set(submissions.map(({ id }) => id)).size, submissions.length);
  for (const { id, parts, paper, problem } of submissions) {
    assert(id !== "" && (parts.length > 0 || paper || problem));
    assert(parts.every((part) => isAbsolute(part) || isSourceAddress(part)));
  }
}, 500);
