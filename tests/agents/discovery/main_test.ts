import assert from "node:assert/strict";
import { basename } from "node:path";
import { obtainPaper } from "../../../agents/discovery/obtain.ts";
import { repositoryOf } from "../../../agents/discovery/repository.ts";
import { openPaper } from "../../../core/paper/open.ts";
import { textPaper } from "../../core/paper/fixtures.ts";
import { PROJECT } from "../../support/command-line.ts";
import { bench, sandboxTest } from "../../support/harness.ts";
import { pdfOf } from "../../support/pdf.ts";
import { world } from "../../support/retrieval.ts";
import { scratch } from "../../support/scratch.ts";

const ID = "2401.01234v2";
const ANSWER = "https://github.com/ada/tides";
const AGENT = ["deno", "run", `${PROJECT}/agents/discovery/main.ts`];
const PDF = await pdfOf({
  title: "Tides of the Northern Harbours",
  pages: [[
    "We use the solver at https://github.com/other/solver.",
    "Our code is available at github.com/ada/\ntides.",
  ]],
});

const taskOn = (paper) => ({
  task_id: "t",
  domain: "test",
  paper,
  expected_artifacts: ["discovery.json"],
  checks: [{ type: "json_equals", artifact: "discovery.json", json_path: "repository_url", expected: ANSWER }],
});
const confined = (grants) => ({ grants, caller: Deno.env.toObject() });

sandboxTest("the agent passes a task from a granted folder of papers, confined and with no network", async () => {
  using place = bench({ [`papers/${ID}.pdf`]: PDF }, taskOn(ID));
  const run = await place.run([...AGENT, place.path("papers")], confined({ read: [place.path("papers")] }));
  assert.equal(run.status, "passed", run.stderr);
  assert.deepEqual(run.sandbox.enforced_by, ["bubblewrap", "deno"]);
  assert.deepEqual([run.telemetry.agent_name, run.telemetry.token_usage], ["reprojury-discovery", 0]);
});

sandboxTest("without its paper, or a grant for the folder, the agent says so and writes no guess", async () => {
  using place = bench({ "papers/2401.01234v1.pdf": PDF }, taskOn(ID));
  for (
    const [read, message] of [
      [[place.path("papers")], /^No answer\. There is no copy of 2401\.01234v2\. Put it in .* or add --allow-net/],
      [[], /^No answer\. .*papers cannot be read: it is not granted\. .*--allow-read/],
    ]
  ) {
    const run = await place.run([...AGENT, place.path("papers")], confined({ read }));
    assert.deepEqual([run.status, run.failure_taxonomy], ["failed", ["expected_artifact_missing"]]);
    assert.match(run.stderr, message);
  }
});

sandboxTest(
  "with the network granted and no variable, the agent downloads its paper from inside the sandbox",
  async () => {
    await using here = world();
    const site = here.site({ "/paper.pdf": () => new Response(PDF) });
    using place = bench({}, taskOn(`${site.origin}/paper.pdf`));
    const run = await place.run(AGENT, confined({ read: [PROJECT], net: ["*"], run: [Deno.execPath()] }));
    assert.equal(run.status, "passed", run.stderr);
  },
);

Deno.test("arXiv is asked for the task's revision, and its refusal is passed on", async () => {
  await using here = world();
  here.site({ [`/pdf/${ID}`]: () => new Response(PDF) }, "https://arxiv.org");
  const obtain = (id) => obtainPaper(id, { cache: here.cache }, here.environment);
  assert.equal(repositoryOf(await openPaper(await obtain(ID))).repository_url, ANSWER);
  await assert.rejects(obtain("2401.01234v3"), /^InputError: Could not retrieve .*404/);
});

Deno.test("a stored copy is found under the names that arXiv and people give it, the task's revision first", async () => {
  await using here = world();
  for (
    const [id, name, ...others] of [
      [ID, `${ID}.PDF`, "2401.01234.pdf", "2401.01234v21.pdf"],
      [ID, `arXiv-${ID}.tar.gz`],
      [`arXiv:${ID}`, "2401.01234", "2401.01234v1.pdf"],
      ["hep-th/9901001v1", "hep-th_9901001v1.tex"],
    ]
  ) {
    using folder = scratch(Object.fromEntries([name, ...others].map((name) => [name, ""])));
    assert.equal(basename(await obtainPaper(id, { folder: folder.root, cache: here.cache }, here.environment)), name);
  }
});

Deno.test("the answer is the repository that the first of the authors' links names, and never a guess", async () => {
  const answerTo = async (text) => repositoryOf(await textPaper("paper.md", `# Tides\n\n${text}`)).repository_url;
  for (const link of ["http://www.github.com/ada/tides.git", `${ANSWER}/tree/v1/src`, `${ANSWER}/#readme`]) {
    assert.equal(
      await answerTo(`Our replication package is at https://osf.io/ab3de. Our code is available at ${link}.`),
      ANSWER,
    );
  }
  await assert.rejects(answerTo(`We use the solver at ${ANSWER}.`), /links to no repository of its authors\.$/);
  await assert.rejects(
    answerTo("Our code is available at https://ada.github.io/tides."),
    /only to https:\/\/ada\.github/,
  );
});
