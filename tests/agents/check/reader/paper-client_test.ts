import assert from "node:assert/strict";
import { readPaper } from "../../../../agents/check/reader/paper-client.ts";
import { InputError } from "../../../../core/system/errors.ts";
import { pdfOf } from "../../../support/pdf.ts";
import { scratch } from "../../../support/scratch.ts";

const TITLE = "Tides of the Northern Harbours";
const OFFER = "Our code is available at https://github.com/lab/x.";

Deno.test("a PDF is read by a process that may read that file alone", async () => {
  using folder = scratch({ "Étude, v2.PDF": await pdfOf({ title: TITLE, pages: [[OFFER]] }) });
  const path = folder.path("Étude, v2.PDF");
  const { grants, outline, links, markdown } = await readPaper({ path, name: "Étude, v2.PDF" }, { withMarkdown: true });
  assert.deepEqual(grants, { read: [path], write: [], run: [], net: [], env: [] });
  assert.deepEqual([outline.title, links[0].url], [TITLE, "https://github.com/lab/x"]);
  assert.equal(markdown, `<!-- page 1 -->\n\n# ${TITLE}\n\n${OFFER}\n`);
});

Deno.test("a LaTeX paper's reader may read its folder, and a refusal arrives as bad input", async () => {
  using folder = scratch({ "main.tex": "\\input{code}", "code.tex": OFFER, "empty.pdf": "" });
  const read = (name) => readPaper({ path: folder.path(name), name });
  const { grants, links } = await read("main.tex");
  assert.deepEqual([grants.read, links.length], [[folder.root], 1]);
  await assert.rejects(read("empty.pdf"), (error) => error instanceof InputError && /is empty/.test(error.message));
});
