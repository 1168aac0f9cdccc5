import assert from "node:assert/strict";
import { load } from "js-yaml";
import { readReproduction } from "../../agents/reproduce/record.ts";
import { webApp } from "../../cli/web/server.tsx";
import { Bundle, sealBundle } from "../../core/store/bundle.ts";
import { openStore } from "../../core/store/store.ts";
import { isOwnOutput } from "../../core/system/own-output.ts";
import { REPRODUCTION_EXPORTS } from "../../reports/reproduction/formats.ts";
import { assertAccessible, testInBrowser } from "../support/browser.ts";

const HOSTILE = "<script>alert(1)</script> | [a](https://example.org) `";
const picture = `data:image/png;base64,${
  Deno.readFileSync(new URL("../fixtures/outputs/a.png", import.meta.url)).toBase64()
}`;
const step = {
  folder: ".",
  source: "command",
  path: "README.md",
  line: 3,
  seconds: 1,
  exit_code: 0,
  diagnosis: null,
  wrote: [],
};
const diagnosis = {
  kind: "error",
  fault: "package",
  message: HOSTILE,
  fix: "Mend it.",
  subject: null,
  path: "b.py",
  line: 2,
  excerpt: HOSTILE,
};
const sealed = sealBundle({
  kind: "reproduction",
  label: "/moss",
  summary: "stopped",
  entries: {
    "reproduction.json": {
      schema_version: 1,
      version: "0.1.0",
      started_at: "2026-01-02T03:04:05.000Z",
      seconds: 5,
      package: { source: "/moss", name: "moss", digest: `sha256:${"a".repeat(64)}` },
      paper: "paper.pdf",
      as_documented: "stopped",
      outcome: "stopped",
      summary: "Step 2 failed.",
      build_only: false,
      sandbox: { kind: "bubblewrap", timeout_seconds: 3600, max_memory_bytes: 2 ** 32, allowed_hosts: [] },
      environment: { route: "pins", packages: { numpy: "2.1.0" } },
      first_stop: null,
      repairs: [{
        kind: "output-folder",
        message: "Made out/.",
        fix: "Make it.",
        subject: "out",
        step: 1,
        path: "a.py",
        line: 1,
      }],
      steps: [
        { ...step, command: "python a.py", status: "ok", log: "logs/step-1.log", wrote: ["out/t 1#.csv", "f.png"] },
        { ...step, command: HOSTILE, status: "failed", log: "logs/step-2.log", diagnosis },
        { ...step, command: "python c.py", status: "not-attempted", log: null },
      ],
      outputs: [
        { path: "f.png", status: "needs-a-look", message: "1% of the pixels differ." },
        { path: "gone.csv", status: "not-regenerated" },
        {
          path: "out/t 1#.csv",
          status: "differs",
          message: "1 value differs.",
          differences: [{ where: HOSTILE, shipped: "auc 0.83", regenerated: "auc 0.84", status: "differs" }],
        },
      ],
      claims: [
        {
          text: HOSTILE,
          page: 5,
          reported: "0.83",
          found: "0.84",
          status: "differs",
          path: "out/t 1#.csv",
          where: "line 1",
        },
        { text: "We kept 120 plots.", page: 2, reported: "120", found: null, status: "not-found" },
      ],
      notes: [],
    },
    "logs/step-1.log": new TextEncoder().encode(HOSTILE),
    "pictures.json": [{
      path: "f.png",
      where: "",
      shipped: picture,
      regenerated: picture,
      changes: "https://example.org/a.png",
    }],
  },
});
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
