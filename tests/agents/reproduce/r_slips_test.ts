/** What real R packages showed, on invented ones. */
import assert from "node:assert/strict";
import { readme } from "../../support/environments.ts";
import { reproducer } from "../../support/reproducing.ts";
import { testWith } from "../../support/required.ts";

testWith("uv", "an R package that cannot be had costs only the code that uses it, and is no fault", async () => {
  await using user = await reproducer();
  const run = await user.reproduce({
    ...readme("Rscript spare.R", "Rscript needed.R"),
    "renv.lock": JSON.stringify({ Packages: { own: { Package: "own", Version: "1.0", Source: "GitHub" } } }),
    "spare.R": 'suppressMessages(library(own))\nlibrary(tools)\nwriteLines("mean 2", "results/a.txt")\n',
    "needed.R": 'require("own")\nwriteLines("n 1", "results/b.txt")\ndraw_own()\n',
    "results/a.txt": "mean 3\n",
    "results/b.txt": "n 1\n",
  });
  assert.deepEqual(run.went, ["ok", "not-attempted: package-unavailable, machine"]);
  assert.equal(run.places[1], "needed.R:3");
  assert.deepEqual(run.made, { "results/a.txt": "needs-a-look", "results/b.txt": "identical" });
  assert.deepEqual([run.as_documented, run.outcome], ["not-attempted", "not-attempted"]);
  assert.match(run.notes.join(), /Step 1 ran without own/);
});

testWith("uv", "here() finds the root as in a clone, and a report is compared where the authors filed it", async () => {
  await using user = await reproducer();
  const run = await user.reproduce({
    ...readme("cd code", "Rscript fit.R"),
    "code/fit.R": 'here <- function(...) file.path(if (dir.exists("../.git")) dirname(getwd()) else getwd(), ...)\n' +
      'd <- read.csv(here("data", "a.csv"))\nwriteLines(paste("<p>Mean", mean(d$x), "</p>"), "fit.html")\n',
    "data/a.csv": "x\n2\n4\n",
    "html/fit.html": "<p>Mean 3 </p>\n",
  });
  assert.deepEqual([run.as_documented, run.repairs, run.made], ["reproduced", [], { "html/fit.html": "identical" }]);
  assert.equal(run.outputs[0].regenerated_as, "code/fit.html");
});

testWith("uv", "an R error keeps its place and its file where messages and warnings are held back", async () => {
  await using user = await reproducer();
  const run = await user.reproduce({
    ...readme("Rscript main.R"),
    "main.R": 'suppressWarnings(suppressMessages(source("fit.R")))\n',
    "fit.R": 'x <- 1\nread.csv("absent.csv")\n',
  });
  assert.deepEqual([run.went, run.places], [["failed: missing-file, package"], ["fit.R:2"]]);
  assert.equal(run.steps[0].diagnosis.subject, "absent.csv");
});
