import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { findDrift } from "../../../benchmarks/suites/discovery/drift.ts";
import { loadShard } from "../../../benchmarks/suites/discovery/shard.ts";
import { PROJECT } from "../../support/command-line.ts";
import { scratch } from "../../support/scratch.ts";

const SHARD = `${PROJECT}/benchmarks/suites/discovery`;

Deno.test("the shipped shard is valid", () => {
  const { entries, problems } = loadShard(SHARD);
  assert.deepEqual([entries.length, problems], [18, []]);
});

Deno.test("the validator names each kind of fault, and the hash changes with any of them", () => {
  const [first, second] = loadShard(SHARD).entries;
  const answer = `https://github.com/${first.repository}`;
  for (
    const [edit, message] of [
      [(text) => text.replaceAll(first.paper, first.paper.replace(/v\d+/, "")), /with its revision/],
      [(text) => text.replace("/abs/", "/pdf/"), /evidence_url/],
      [(text) => text.replace(answer, `${answer}.git`), /plain GitHub address/],
      [(text) => text.replace(first.repository, second.repository), /occurs twice/],
      [(text) => text.replace("Find the", answer), /gives the answer away/],
      [() => "{}", /in the manifest, but has no task/],
    ]
  ) {
    using folder = scratch();
    cpSync(SHARD, folder.root, { recursive: true });
    const name = `tasks/${first.paper}.json`;
    folder.write(name, edit(Deno.readTextFileSync(folder.path(name))));
    const problems = loadShard(folder.root).problems.join("\n");
    assert.match(problems, message);
    assert.match(problems, /the shard changed/);
  }
});

Deno.test("the drift check tells a rename, a removal and a missing revision from a rate limit", async () => {
  const tokens = new Set();
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url, headers }) => {
    const [, service, owner, name, contents] = new URL(url).pathname.split("/");
    tokens.add(`${service} ${headers.get("authorization")}`);
    if (service === "abs") return new Response("", { status: owner === "withdrawn" ? 404 : 200 });
    if (name === "renamed") return Response.redirect(url.replace("renamed", "new"), 301);
    if (name === "gone" || name === "limited") return new Response("", { status: name === "gone" ? 404 : 429 });
    return contents
      ? new Response(name === "rewritten" ? "" : "our paper")
      : Response.json({ full_name: `${owner}/${name}` });
  });
  const host = `http://127.0.0.1:${server.addr.port}`;
  const entries = ["same", "renamed", "gone", "rewritten", "withdrawn", "limited"]
    .map((name) => ({
      paper: name,
      repository: `lab/${name}`,
      commit: "c",
      file: "README",
      names_paper_as: "our paper",
    }));
  const findings = await Array.fromAsync(
    findDrift(entries, { github: host, arxiv: host, githubToken: "t", pauseMs: 0 }),
  );
  assert.deepEqual(findings.map(({ state, reasons }) => [state, reasons[0]]), [
    ["current", undefined],
    ["drifted", 'lab/renamed is now "lab/new"'],
    ["drifted", "lab/gone is gone or private"],
    ["drifted", "README at c is gone, or does not name the paper"],
    ["drifted", "arXiv has no withdrawn"],
    ["unchecked", `127.0.0.1:${server.addr.port} answered 429`],
  ]);
  assert.deepEqual([...tokens].sort(), ["abs null", "repos Bearer t"]);
});
