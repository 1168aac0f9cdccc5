import assert from "node:assert/strict";
import { attemptsOf, readme, userWith } from "../../../support/environments.ts";
import { testWith } from "../../../support/required.ts";

const script = (code: string) => ({ ...readme("Rscript main.R"), "main.R": code });
const PRINT = 'cat(format(packageVersion("likert")))';

testWith(
  "Rscript",
  "the installed R serves with the user's own library, and scripts' installs pass offline",
  async () => {
    await using user = await userWith();
    user.folder.write("home/library/homemade/DESCRIPTION", "Package: homemade\nVersion: 0.3\n");
    user.folder.write("home/.Renviron", "R_LIBS_USER=~/library\n");
    const built = await user.build({
      ...script(
        'install.packages("homemade")\nlibrary(stats)\ncat(file.exists(file.path(.libPaths()[1], "homemade")))',
      ),
      "run.sh": "Rscript main.R",
    });
    assert.deepEqual([attemptsOf(built), built.environment!.packages.homemade, user.registry.requests], [
      ["installed"],
      "0.3",
      [],
    ]);
    assert.match(await built.run("Rscript main.R"), /^TRUEInstall skipped/);
  },
);

testWith("Rscript", "renv.lock gives its versions, from the archive too, beside a Python of its own", async () => {
  await using user = await userWith();
  user.registry.rPackage("likert", "2.0");
  user.registry.rPackage("likert", "1.0", { snapshot: "archive", imports: "helper" });
  user.registry.rPackage("helper", "0.1");
  const Packages = {
    likert: { Package: "likert", Version: "1.0", Source: "Repository" },
    helper: { Package: "helper", Version: "0.1", Source: "Repository" },
    own: { Package: "own", Version: "1.0", Source: "GitHub" },
  };
  const built = await user.build({
    ...readme("python prepare.py", "Rscript main.R"),
    "prepare.py": "print('prepared')",
    "main.R": `library(likert)\n${PRINT}`,
    "renv.lock": JSON.stringify({ Packages }),
  });
  assert.deepEqual([attemptsOf(built), built.environment?.route], [["installed", "lock"], "lock"]);
  assert.equal(await built.run("python prepare.py && Rscript main.R"), "prepared\n1.0");
  assert.deepEqual(built.environment!.lacks.map(({ name }) => name), ["own"]);
});

testWith(
  "Rscript",
  "imports come from CRAN as of the package's date, or else today's, and an unknown one does not",
  async () => {
    await using user = await userWith();
    user.registry.rPackage("likert", "1.0", { snapshot: "2021-03-04" });
    user.registry.rPackage("likert", "2.0");
    user.registry.rPackage("mystery", "1.0");
    const dated = await user.build(script(`library(likert)\n${PRINT}`), { date: "2021-03-04" });
    assert.deepEqual([attemptsOf(dated).at(-1), await dated.run("Rscript main.R")], ["dated", "1.0"]);
    const { environment } = await user.build(script("library(likert)\nlibrary(mystery)\nlibrary(orcutt)"));
    assert.deepEqual([environment!.route, environment!.packages.likert, environment!.packages.mystery], [
      "today",
      "2.0",
      undefined,
    ]);
    assert.deepEqual(environment!.lacks.map(({ name, line }) => [name, line]), [["orcutt", 3]]);
    assert.match(environment!.notes.join(), /neither declared nor well known: mystery/);
  },
);

testWith(
  "Rscript",
  "a CRAN that does not answer, or a package that does not compile, is not laid to the package",
  async () => {
    await using user = await userWith();
    const files = script("library(likert)");
    assert.equal(attemptsOf(await user.build(files)).at(-1), "today: unreachable, machine");
    user.registry.rPackage("likert", "1.0", { code: "stop('needs a system library')" });
    const { failure } = await user.build(files);
    assert.deepEqual([failure!.kind, failure!.fault, failure!.names], ["build-error", "unknown", ["likert"]]);
    assert.match(failure!.log!, /needs a system library/);
  },
);

testWith(
  "micromamba",
  "conda-forge gives the R of the package's date, and one outdated package costs no other",
  async () => {
    await using user = await userWith("micromamba");
    const { registry } = user;
    for (const version of ["4.0.5", "4.4.1"]) {
      registry.condaPackage("r-base", version, {
        "bin/Rscript": "#!/bin/sh\nexit 1",
      });
    }
    registry.condaPackage("r-recommended", "4", { "lib/recommended": "" });
    registry.condaPackage("r-likert", "1.0", { "lib/likert": "" }, ["r-base 4.0.*"]);
    registry.condaPackage("r-brms", "2.1_1", { "lib/brms": "" }, ["r-base 4.4.*"]);
    registry.condaPackage("r-tidybayes", "3.0", { "lib/tidybayes": "" }, ["r-base 4.4.*"]);
    const dated = await user.build(script("library(likert)"), { date: "2021-01-01" });
    assert.deepEqual([dated.environment!.route, dated.environment!.packages], ["dated", { R: "4.0.5", likert: "1.0" }]);
    const { environment } = await user.build(script("library(likert)\nlibrary(brms)\nlibrary(tidybayes)"));
    assert.deepEqual(environment!.packages, { R: "4.4.1", brms: "2.1-1", tidybayes: "3.0" });
    assert.deepEqual(environment!.lacks.map(({ name }) => name), ["likert"]);
  },
);
