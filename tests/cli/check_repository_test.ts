import assert from "node:assert/strict";
import { workplace } from "../support/command-line.ts";
import { gitServer, pointerTo } from "../support/git-server.ts";
import { world } from "../support/retrieval.ts";

const TABLE = "pool,snails\n1,4\n2,9\n";
const CODE = {
  "README.md": "# Snails\n\nRun `python fit.py` to make Table 1.\n",
  "fit.py":
    'import pandas as pd\n\ncounts = pd.read_csv("data/counts.csv")\npd.read_csv("raw/sites.csv").to_csv("table1.csv")\n',
};
const GITMODULES = '[submodule "raw"]\n\tpath = raw\n\turl = ../sites.git\n';

async function check(...args) {
  using user = workplace({});
  const report = await user.json("check", ...args, "--rules-only", "--cache", "cache");
  const { outcome, settled } = report.verdicts.find(({ criterion }) => criterion === "data-available");
  const blockers = report.problems.filter(({ severity, message }) =>
    severity === "blocker" && /\.csv|raw/.test(message)
  );
  const licence = report.verdicts.find(({ criterion }) => criterion === "licence").outcome;
  return { outcome, settled, licence, blockers, unread: report.unread.map(({ path, reason }) => `${path} ${reason}`) };
}

Deno.test("data in LFS and in a submodule are checked, and give no blocker where they cannot be had", async () => {
  await using server = gitServer();
  const raw = { submodule: server.add("sites.git", { "sites.csv": TABLE }).git("rev-parse", "HEAD") };
  const repository = server.add("r.git", {
    ...CODE,
    ".gitmodules": GITMODULES,
    raw,
    "data/counts.csv": server.lfs(TABLE),
  });
  const whole = await check(repository.url);
  assert.deepEqual([whole.outcome, whole.blockers, whole.unread], ["pass", [], []]);

  repository.commit({ raw: { submodule: "1".repeat(40) }, "data/counts.csv": pointerTo("never pushed") });
  const part = await check(repository.url);
  assert.deepEqual([part.settled, part.blockers, part.licence], [false, [], "fail"]);
  assert.match(
    part.unread.sort().join("\n"),
    /^data\/counts.csv was not fetched, as .*does not exist.*\nraw was not fetched, as .*no commit/,
  );
});

Deno.test("data that a second part lacks give no blocker, wherever the code expects them", async () => {
  await using server = gitServer();
  await using here = world();
  const files = [{ label: "counts.csv", restricted: true, dataFile: { id: 1 } }, {
    label: "sites.csv",
    dataFile: { id: 2 },
  }];
  const { origin } = here.site({
    "/api/datasets/1/versions/:latest-published": { data: { versionNumber: 1, files } },
    "/api/access/datafile/2": TABLE,
  });
  const { settled, blockers } = await check(
    server.add("r.git", CODE).url,
    "--artifact",
    `${origin}/dataset.xhtml?id=1`,
  );
  assert.deepEqual([settled, blockers.filter(({ message }) => message.includes("counts"))], [false, []]);
});
