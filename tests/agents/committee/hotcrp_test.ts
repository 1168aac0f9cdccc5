import assert from "node:assert/strict";
import { readSubmissions } from "../../../agents/committee/list.ts";
import { scratch } from "../../support/scratch.ts";

const LINK = "https://zenodo.org/records/123";
const paper = (pid, more) => ({
  object: "paper",
  pid,
  title: `Snails ${pid}`,
  authors: [{ email: "ada@example.org", given_name: "Ada" }],
  abstract: "See https://github.com/ada/older-work.",
  submission: { mimetype: "application/pdf", hash: "sha2-00", size: 4 },
  topics: ["Ecology"],
  status: "submitted",
  submitted: true,
  ...more,
});

async function read(name, text, files = {}) {
  using folder = scratch({ [name]: text, ...files });
  const { submissions } = await readSubmissions(folder.path(name));
  return JSON.parse(JSON.stringify(submissions).replaceAll(`${folder.root}/`, ""));
}

Deno.test("HotCRP's JSON gives the form's fields, for many submissions or one", async () => {
  const papers = [paper(4), paper(12, { artifact_link_for_reviewers: LINK }), paper(13, { status: "withdrawn" })];
  const twelve = { id: "12", title: "Snails 12", parts: [LINK], fromAuthors: true };
  const [empty, ...rest] = await read("conf-data.json", JSON.stringify(papers, null, 4));
  assert.deepEqual([empty.id, /no package/.test(empty.problem), rest], ["4", true, [twelve]]);
  assert.deepEqual(await read("conf-paper12-data.json", JSON.stringify(papers[1])), [twelve]);
  await assert.rejects(read("other.json", '[{"id": 1}]'), /not HotCRP's/);
  await assert.rejects(read("cut.json", '[{"pid": 1'), /not whole JSON/);
});

Deno.test("HotCRP's JSON with attachments gives the uploads beside it", async () => {
  const uploads = {
    submission: { content_file: "conf-paper7.pdf" },
    artifact: [{ content_file: "conf-paper7-artifact/a.zip" }],
  };
  const [{ parts, paper: pdf }] = await read("conf-data.json", JSON.stringify([paper(7, uploads)]), {
    "conf-paper7.pdf": "%PDF",
    "conf-paper7-artifact/a.zip": "PK",
  });
  assert.deepEqual([parts, pdf], [["conf-paper7-artifact/a.zip"], "conf-paper7.pdf"]);
});

Deno.test("a heading is read by what it asks for, and not by whom it is for", async () => {
  for (
    const heading of [
      "Artifact link for reviewers",
      "Repository provided by the authors",
      "Authors' code",
      "URL (for reviewers)",
    ]
  ) {
    const table =
      `ID,Title,Notes for reviewers,Author URL,${heading}\n1,Snails,https://a.org/x,https://b.org/ada,${LINK}\n`;
    assert.deepEqual((await read("list.csv", table))[0].parts, [LINK], heading);
  }
});
