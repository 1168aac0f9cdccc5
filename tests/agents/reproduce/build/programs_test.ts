import assert from "node:assert/strict";
import { readme, userWith } from "../../../support/environments.ts";
import { testWith } from "../../../support/required.ts";

const files = { ...readme("quarto render"), "notes.txt": "" };
const commands = ["quarto render"];

for (const tool of ["micromamba", "pixi"]) {
  testWith(tool, `${tool} installs a program with its variables, and runs no link script`, async () => {
    await using user = await userWith(tool);
    const absent = await user.build(files, { commands });
    assert.match(absent.environment!.lacks[0].reason, /conda-forge does not have quarto/);
    user.registry.condaPackage("quarto", "1.2", {
      "bin/quarto": '#!/bin/sh\necho "$GREETING"; ls "$CONDA_PREFIX" | grep -v CACHEDIR',
      "bin/.quarto-post-link.sh": 'touch "$PREFIX/linked"',
      "etc/conda/activate.d/quarto.sh": 'export GREETING=hello; touch "$CONDA_PREFIX/activated"',
    });
    const { environment, run } = await user.build(files, { commands, retry: true });
    assert.deepEqual([environment!.packages, environment!.lacks], [{ quarto: "1.2" }, []]);
    assert.equal(await run("quarto | xargs"), "hello bin conda-meta etc");
  });
}

testWith(
  "bwrap",
  "a Stata is granted with its folder alone, and Octave stands in for MATLAB only on request",
  async () => {
    await using user = await userWith();
    user.folder.write("home/stata/stata-se", '#!/bin/sh\necho "Stata $*"; ls "${0%/*}/.."');
    user.folder.write("home/private.txt", "");
    user.folder.write("home/stata-loose", "#!/bin/sh");
    for (const name of ["stata/stata-se", "stata-loose"]) Deno.chmodSync(user.folder.path("home", name), 0o755);
    const { run } = await user.build(files, { commands: [], stata: user.folder.path("home/stata/stata-se") });
    assert.equal(await run("stata-mp -b do main"), "Stata -b do main\nstata");
    await assert.rejects(
      user.build(files, { stata: user.folder.path("home/stata-loose") }),
      /would show your home folder/,
    );
    await assert.rejects(user.build(files, { matlab: user.folder.path("nothing") }), /--matlab .* is not a program/);

    const forMatlab = { commands: ['matlab -batch "main"'] };
    assert.match(await (await user.build(files, forMatlab)).run("matlab"), /not found/);
    const standIn = await user.build(files, { ...forMatlab, octaveForMatlab: true });
    assert.match(standIn.environment!.notes.join(), /Octave stood in for MATLAB/);
    assert.equal(
      await standIn.run(
        `printf '#!/bin/sh\\necho "$*"' >octave; chmod +x octave; PATH=.:$PATH matlab -nodisplay -batch main`,
      ),
      "--no-gui --quiet --eval main",
    );
  },
);
