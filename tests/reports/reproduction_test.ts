import assert from "node:assert/strict";
import { load } from "js-yaml";
import { readReproduction } from "../../agents/reproduce/record.ts";
import { webApp } from "../../cli/web/server.tsx";
import { Bundle } from "../../core/store/bundle.ts";
import { openStore } from "../../core/store/store.ts";
import { isOwnOutput } from "../../core/system/own-output.ts";
import { REPRODUCTION_EXPORTS } from "../../reports/reproduction/formats.ts";
import { assertAccessible, testInBrowser } from "../support/browser.ts";
import { SEALED_REPRODUCTION as sealed } from "../support/stored-reproduction.ts";

const bundle = new Bundle(sealed);
const rendered = (format) => REPRODUCTION_EXPORTS[format].render({ report: readReproduction(bundle), bundle });

Deno.test("each format of a reproduction is known as ours, so that the next run may replace it", async () => {
  for (const format of Object.keys(REPRODUCTION_EXPORTS)) {
    assert.ok(isOwnOutput("report", await rendered(format)), format);
  }
});

Deno.test("Markdown sets differences side by side, and a package's text stays text", async () => {
  const markdown = await rendered("markdown");
  assert.match(markdown, /\| `auc 0\.83` \| `auc 0\.84` \| differs \|/);
  const { default: MarkdownIt } = await import("markdown-it");
  assert.doesNotMatch(new MarkdownIt({ html: true }).render(markdown), /<script|<a /);
});

Deno.test("codecheck.yml has what version 1.0 requires, and its manifest only what was made again", async () => {
  const text = await rendered("codecheck");
  const { manifest, codechecker, report, reprojury } = load(text);
  assert.match(text, /^%YAML 1\.1\n---$/m);
  assert.deepEqual(manifest.map(({ file }) => file), ["f.png", "out/t 1#.csv"]);
  assert.deepEqual([typeof codechecker[0].name, report, reprojury.not_regenerated], [
    "string",
    `urn:${bundle.listing.digest}`,
    ["gone.csv"],
  ]);
});

Deno.test("the RO-Crate is flat, its links resolve, and each step that ran is an action", async () => {
  const text = await rendered("ro-crate");
  const graph = JSON.parse(text)["@graph"];
  const byId = new Map(graph.map((entity) => [entity["@id"], entity]));
  assert.equal(byId.size, graph.length);
  const unresolved = [...text.matchAll(/"@id": "(.*)"/g)].map(([, id]) => id).filter((id) => !byId.has(id));
  assert.deepEqual(unresolved, ["https://w3id.org/ro/crate/1.1"]);
  const root = byId.get("./");
  for (const required of ["name", "description", "datePublished", "license", "conformsTo"]) {
    assert.ok(root[required], required);
  }
  assert.deepEqual(root.hasPart, [{ "@id": "f.png" }, { "@id": "out/t%201%23.csv" }]);
  const [, first, second, third] = root.mentions.map((link) => byId.get(link["@id"]));
  assert.deepEqual([first.result.length, second.actionStatus, third], [
    2,
    "http://schema.org/FailedActionStatus",
    undefined,
  ]);
});

Deno.test("the workbench lists a reproduction, shows it and exports it", async () => {
  using store = openStore(":memory:");
  store.add(sealed);
  const app = webApp({ store }, "token");
  const get = (path) => app.request(path, { headers: { host: "127.0.0.1", authorization: "Bearer token" } });
  const path = `/reproductions/${bundle.listing.id}`;
  assert.ok((await (await get("/history")).text()).includes(`href="${path}"`));
  assert.match(await (await get(path)).text(), /<mark>0\.84<\/mark>/);
  const exported = await get(`${path}/export/codecheck`);
  assert.deepEqual([await exported.text(), exported.headers.get("content-disposition")], [
    await rendered("codecheck"),
    'attachment; filename="codecheck.yml"',
  ]);
  assert.equal((await get(`${path}/export/constructor`)).status, 404);
});

testInBrowser("a reproduction's page shows both figures, loads nothing and is accessible", async (page) => {
  await page.setContent(await rendered("html"));
  assert.deepEqual(await page.$$eval("img", (images) => images.map(({ naturalWidth }) => naturalWidth)), [150, 150]);
  await assertAccessible(page);
});
