import assert from "node:assert/strict";
import { addressesIn } from "../../../core/paper/links/addresses.ts";
import { linksOf } from "../../../core/paper/links/links.ts";
import { ownUrlsOf, pdfPaper, PROSE, prose, textPaper, textsOf, TITLE, urlsOf } from "./fixtures.ts";

const CODE = "https://github.com/lab/x";
const DATA = "https://doi.org/10.5281/zenodo.1234567";
const OTHER = "https://github.com/other/y";

const paperSaying = (text) =>
  textPaper("paper.md", `# ${TITLE}\n\nAda Lovelace, Emile Borel, Harbour Office of Kiel\n\n## Method\n\n${text}\n`);

Deno.test("an address is found in each spelling, without the punctuation around it", () => {
  for (
    const [text, expected] of [
      [`See ${CODE}.`, CODE],
      [`(see ${CODE}), or`, CODE],
      [`“${CODE}”`, CODE],
      [`${CODE}[^2]`, CODE],
      [`code1${CODE}`, CODE],
      [`(%5B${CODE}%5D)`, CODE],
      ["at github.com/lab/x;", CODE],
      ["our code: § lab/x", CODE],
      ["GitHub repository: lab/x.", CODE],
      ["doi:10.5281/zenodo.1234567.", DATA],
      ["(https://x.org/Tide_(sea))", "https://x.org/Tide_(sea)"],
      ["www.x.org/˜ada", "https://www.x.org/~ada"],
      ["git://127.0.0.1:9418/x.git,", "git://127.0.0.1:9418/x.git"],
      ["ada@github.com, § 3/4, 10.5/2, http:// and km/h", undefined],
    ]
  ) assert.deepEqual(addressesIn(text).map(({ url }) => url), expected ? [expected] : [], text);
});

Deno.test("the authors' own material is told by the words around its link", async () => {
  for (
    const text of [
      `Our code is available at ${CODE}.`,
      `We release the tool at ${CODE}.`,
      `The replication package is at ${CODE}.`,
      `All scripts are publicly available. ${CODE}`,
      `Code: ${CODE}`,
      `To reproduce our results, see ${CODE}.`,
      `We release our code.[^1]\n\n[^1]: ${CODE}`,
      `## Data availability\n\nIt can be found at ${CODE}.`,
      `Our scripts are available online [2].\n\n## References\n\n[1] A. Smith. ${OTHER}\n\n[2] Anonymous. Scripts. ${CODE}`,
      `Our scripts are available (Borel, 2024).\n\n## References\n\nBorel, E. and Lovelace, A. (2024). Scripts. ${CODE}`,
    ]
  ) assert.deepEqual(ownUrlsOf(await paperSaying(text)), [CODE], text);
  const named = "https://github.com/lovelace/northern-tides";
  assert.deepEqual(ownUrlsOf(await paperSaying(`See ${named}.`)), [named]);
});

Deno.test("what the authors use or cite is not theirs", async () => {
  for (
    const text of [
      `See ${OTHER}.`,
      `We use the solver at ${OTHER}.`,
      `The original implementation is available at ${OTHER}.`,
      `The data were obtained from ${DATA}.`,
      `The code of Smith et al. [3] is available at ${OTHER}.`,
      `We used a solver.[^1]\n\n[^1]: ${OTHER}`,
      `This manuscript was generated from https://github.com/other/northern-tides.`,
      "Our code is available under https://creativecommons.org/licenses/by/4.0/.",
      "Our code is available on https://github.com/.",
      `We compare with [1].\n\n## References\n\n[1] A. Smith and B. Jones. Replication package. ${DATA}`,
      `## NeurIPS Paper Checklist\n\nIs our code available at ${OTHER}?`,
    ]
  ) assert.deepEqual(linksOf(await paperSaying(text)).map(({ role }) => role), ["other"], text);
});

Deno.test("a work that is cited in the sentence that offers a link is not offered itself", async () => {
  const text =
    `Our research compendium [1] is available at ${CODE}.\n\n## References\n\n[1] Compendium tools. ${OTHER}`;
  assert.deepEqual(ownUrlsOf(await paperSaying(text)), [CODE]);
});

Deno.test("several links come with the package first, each once, and the others last", async () => {
  const paper = await paperSaying([
    `We use the solver at ${OTHER}.`,
    `Our code is available at ${CODE}/tree/main/model.`,
    `Our code is available at ${CODE}.git.`,
    `Our replication package is available at ${DATA}.`,
    "See www.github.com/Lab/X/ and https://zenodo.org/records/1234567.",
  ].join("\n\n"));
  assert.deepEqual(linksOf(paper).map(({ url, role }) => [url, role]), [
    [DATA, "artifact"],
    [`${CODE}.git`, "artifact"],
    [`${CODE}/tree/main/model`, "artifact"],
    [OTHER, "other"],
  ]);
});

Deno.test("a PDF's links are found in its text, footnotes, references and annotations, with page and context", async () => {
  const paper = await pdfPaper([
    {
      text: ["# 1 Introduction", `${prose(2)} We release our code.[^1] We use a solver.[^2]`],
      footnotes: [`[^1]${CODE}`, `[^2]${OTHER}`],
    },
    ["Our data are available [here](https://osf.io/ab3de).", "Our replication package is online [1]."],
    ["# References", `[1] A. Lovelace and E. Borel. Replication package.\n${DATA}`],
  ]);
  assert.deepEqual(linksOf(paper).map(Object.values), [
    [
      DATA,
      "artifact",
      3,
      `Our replication package is online [1]. … [1] A. Lovelace and E. Borel. Replication package. ${DATA}`,
    ],
    ["https://osf.io/ab3de", "artifact", 2, "Our data are available here (https://osf.io/ab3de)."],
    [CODE, "artifact", 1, `We release our code.[^1] … ${CODE}`],
    [OTHER, "other", 1, `We use a solver.[^2] … ${OTHER}`],
  ]);
});

Deno.test("an address goes on in the next line, but takes no word of the sentence with it", async () => {
  const long = "https://github.com/lab/tide-gauges";
  for (
    const [printed, expected] of [
      ["https://github.com/lab/tide-\ngauges and more", long],
      ["https://github.\ncom/lab/x and more", CODE],
      ["https://github.com/lab/\nx and more", CODE],
      ["https:\n//github.com/lab/x and more", CODE],
      ["https://doi.org/10.5281/zenodo.\n1234567 and more", DATA],
      ["`https://github.com/lab/tide-gau\nges` and more", long],
      [`[https://github.com/lab/tide-gau-\nges](${long}) and more`, long],
      ["https : / / github . com / lab / x and more", CODE],
      ["http://\nwww.x.org/\n~ada and more", "http://www.x.org/~ada"],
      [`${CODE}\nand more`, CODE],
      [`${CODE}.\nMore is to come`, CODE],
      [`${CODE}/\nand/or here`, `${CODE}/`],
      [`\`${CODE}\`\nsince.then`, CODE],
    ]
  ) assert.deepEqual(urlsOf(await pdfPaper([[`${PROSE} It is at\n${printed}.`]])), [expected], printed);
  assert.match(textsOf(await pdfPaper([[`${PROSE} It is on GitHub.\nWe go on.`]])).join(" "), /GitHub\. We/);
  assert.deepEqual(urlsOf(await pdfPaper([[`${PROSE}\n${CODE}/\n${OTHER}`]])), [`${CODE}/`, OTHER]);
});

Deno.test("an address goes on in the next column, and on the next page after a footnote and a running head", async () => {
  const [start, end] = [`${prose(2)} Our code is available at https://github.`, `com/lab/x and is free. ${PROSE}`];
  assert.deepEqual(ownUrlsOf(await pdfPaper([{ columns: [[start], [end]] }])), [CODE]);
  const pages = [[start], [end], [PROSE]].map((text) => ({
    text,
    head: "Journal of Tides",
    footnotes: ["[^1]A note."],
  }));
  assert.deepEqual(linksOf(await pdfPaper(pages)).map(({ url, page }) => [url, page]), [[CODE, 1]]);
});

Deno.test("a secret beside a link is masked in its context", async () => {
  const token = `ghp_${"aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0hJ3lM6"}`;
  const [{ context }] = linksOf(await paperSaying(`With the token ${token} our code is available at ${CODE}.`));
  assert(context.includes(CODE) && !context.includes(token), context);
});
