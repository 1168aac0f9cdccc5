import assert from "node:assert/strict";
import { excerptOf } from "../../../core/package/excerpt.ts";
import { mergeParts } from "../../../core/package/merge.ts";
import { openPackage } from "../../../core/package/open.ts";
import { memoryPackage } from "../../support/memory-package.ts";
import { fileAt, folderOf, openAs, pdfOf, textAt, zipOf } from "./fixtures.ts";

const pages = (count) => pdfOf(Array.from({ length: count }, () => ({ runs: [[50, 700, "Some words"]] })));
const account = (pkg) =>
  Object.fromEntries(pkg.files.flatMap((file) => pkg.unread(file) ?? []).map(({ path, read }) => [path, read]));
const notebook = (cells) => JSON.stringify({ cells: cells.map((source) => ({ cell_type: "code", source })) });

/** The same files as a folder and as an archive. */
async function* bothWays(files, limits = {}) {
  using folder = folderOf(files);
  yield await openPackage(folder.root, { limits });
  yield await openAs("p.zip", await zipOf(files, { level: 0 }), limits);
}

Deno.test("every file that holds text and was not read whole is unread, and no other is", async () => {
  const files = {
    "README.md": "# Tides\n",
    "guide.pdf": pages(3),
    "notes.pdf": pages(3),
    "paper.pdf": pages(3),
    "figures/a.pdf": pages(1),
    "b.pdf": pdfOf([{}], "matplotlib"),
    "letter.pdf": pdfOf([{ runs: [[50, 700, "One page"]] }], "Microsoft Word"),
    "tables/t.rtf": "{\\rtf1 table}",
    "model.bin": new Uint8Array(2_000_000),
    "rows.csv": "1,2\n".repeat(300_000),
    "long.py": "x = 1\n".repeat(200_000),
    "broken.ipynb": "{",
    "huge.ipynb": notebook(Array(6).fill("x".repeat(1_000_000))),
    "code.zip": await zipOf({ "a.R": "1" }),
    "locked.zip": await zipOf({ "a.R": "1" }, { password: "x" }),
    "node_modules/x.zip": await zipOf({ "a.js": "1" }),
  };
  for await (const pkg of bothWays(files)) {
    assert.deepEqual(account(pkg), {
      "notes.pdf": "part",
      "paper.pdf": "none",
      "tables/t.rtf": "none",
      "rows.csv": "part",
      "broken.ipynb": "none",
      "huge.ipynb": "part",
      "locked.zip": "none",
      "node_modules/x.zip": "none",
    });
    for (const file of pkg.files.filter((file) => pkg.text(file))) {
      assert.equal(pkg.text(file).complete, pkg.unread(file) === undefined, file.path);
    }
    assert.equal(pkg.unread(fileAt(pkg, "locked.zip")).reason, "is protected by a password");
    assert.equal(textAt(pkg, "long.py").lines.length, 200_000);
  }
});

Deno.test("a file that a limit leaves out is unread", async () => {
  const files = { "a/guide.pdf": pages(3), "guide.pdf": pages(3), "z.zip": await zipOf({ "y.zip": await zipOf({}) }) };
  const expected = [
    [{ documents: 1 }, { "a/guide.pdf": "none" }],
    [{ pdfPages: 4 }, { "a/guide.pdf": "part" }],
    [{ archiveDepth: 1 }, { "z.zip!/y.zip": "none" }],
  ];
  for (const [limits, unread] of expected) {
    for await (const pkg of bothWays(files, limits)) assert.deepEqual(account(pkg), unread);
  }
  const rows = "1,2\n".repeat(5000);
  const crowded = await openAs("p.zip", await zipOf({ "a.csv": rows, "b.csv": rows }), { keptBytes: 60_000 });
  assert.deepEqual(account(crowded), { "a.csv": "part", "b.csv": "none" });
});

Deno.test("a merged package names an unread file by its path there", async () => {
  const pkg = mergeParts([
    { name: "code", pkg: await memoryPackage({ "README.md": "r", "a.py": "a" }) },
    { name: "data", pkg: await memoryPackage({ "b.ipynb": "{" }) },
  ]);
  assert.deepEqual(account(pkg), { "@data/b.ipynb": "none" });
});

Deno.test("a README reads the same with embedded images as without, line for line", async () => {
  const image = "iVBORw0KGgo+/AAA".repeat(200_000);
  const readme = (data) => `# Tides\n![A map](data:image/png;base64,${data}) of it\n\n## Run\nRscript main.R\n`;
  const files = { "README.md": readme(image), "a/README.md": readme(image.replace(/.{76}/g, "$&\n")) };
  for await (const pkg of bothWays(files)) {
    assert.deepEqual(account(pkg), {});
    assert.equal(textAt(pkg, "README.md").lines.join("\n") + "\n", readme(""));
    const { start_line, quote } = excerptOf(pkg, fileAt(pkg, "README.md"), { line: 2 });
    assert.deepEqual([start_line, quote], [2, "![A map](data:image/png;base64,"]);
    const { lines } = textAt(pkg, "a/README.md");
    assert.equal(lines.join(""), readme("").replaceAll("\n", ""));
    assert.equal(lines.indexOf("## Run"), files["a/README.md"].split("\n").indexOf("## Run"));
  }
});

Deno.test("a source archive that does not open is refused with a code", async () => {
  await assert.rejects(openAs("p.zip", "no archive"), { code: "corrupt-archive" });
  await assert.rejects(openAs("p.zip", await zipOf({ a: "a" }, { password: "x" })), { code: "encrypted-archive" });
});

Deno.test("a self-contained HTML README reads as it does without its scripts and styles", async () => {
  const page = (script) => `<head><script>\n${script}\n</script><style>${script}</style></head>\n<h1>Tides</h1>\n`;
  for await (const pkg of bothWays({ "README.html": page("a<b||f('<script>');".repeat(300_000)) })) {
    assert.deepEqual([account(pkg), textAt(pkg, "README.html").lines.join("\n") + "\n"], [{}, page("")]);
  }
});

Deno.test("a MATLAB live script is code, with its text as comments, whatever the limit on documents", async () => {
  const paragraph = (style, text) =>
    `<w:p><w:pPr><w:pStyle w:val="${style}"/></w:pPr><w:r><w:t>${text}</w:t></w:r></w:p>`;
  const body = paragraph("title", "Tides") + paragraph("text", "Fit &amp; plot") +
    paragraph("code", "<![CDATA[d = load('a.mat');\nplot(d < 1)]]>");
  const script = await zipOf({ "matlab/document.xml": `<w:document><w:body>${body}</w:body></w:document>` });
  for await (const pkg of bothWays({ "results/fit.mlx": script }, { documents: 0 })) {
    assert.deepEqual(textAt(pkg, "results/fit.mlx").lines, [
      "%% Tides",
      "% Fit & plot",
      "d = load('a.mat');",
      "plot(d < 1)",
    ]);
  }
});
