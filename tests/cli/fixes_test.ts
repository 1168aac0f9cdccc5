import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { notebook } from "../criteria/cases.ts";
import { scrambled } from "../core/package/fixtures.ts";
import { finished, workplace } from "../support/command-line.ts";
import { tidepoolFiles } from "../support/linked-paper.ts";

const inPackage = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`pkg/${path}`, content]));
const failing = ({ verdicts }) =>
  verdicts.filter(({ outcome }) => outcome === "fail").map(({ criterion }) => criterion);
const read = (user, path) => Deno.readTextFileSync(user.path(path));

async function apply(user, ...command) {
  const { code, stdout, stderr } = await finished(
    user.start(command[0], [...command.slice(1), "../fixes/fixes.patch"], { cwd: user.path("pkg") }),
  );
  assert.equal(code, 0, stdout + stderr);
}

Deno.test("the patch mends what can be derived, and unfilled drafts still fail", async () => {
  using user = workplace(inPackage(tidepoolFiles()));
  const check = (...more) => user.json("check", "pkg", "--rules-only", ...more);
  const before = await check("--fixes", "fixes");
  assert.equal((await check()).package.digest, before.package.digest, "the package is not touched");
  await apply(user, "git", "apply");
  const patched = failing(await check());
  assert.deepEqual(failing(before).filter((id) => !patched.includes(id)), [
    "no-broken-references",
    "dependency-list",
    "portable-paths",
  ]);

  assert.match(read(user, "fixes/CITATION.cff"), /^title: "Tidepool counts: replication package"$/m);
  user.write("pkg/CITATION.cff", read(user, "fixes/CITATION.cff"));
  user.write("pkg/README.md", `${read(user, "pkg/README.md")}\n${read(user, "fixes/README-sections.md")}`);
  user.write("fixes/CITATION.cff", "filled in");
  assert.deepEqual(failing(await check("--fixes", "fixes")), patched);
  assert.deepEqual([read(user, "fixes/CITATION.cff"), existsSync(user.path("fixes/fixes.patch"))], [
    "filled in",
    false,
  ]);
  assert.match((await user.run("check", "pkg", "--fixes", "pkg/fixes")).stderr, /inside the package/);
});

Deno.test("a codebook's draft names the fields, shows no value, and explains nothing until it is filled in", async () => {
  using user = workplace(
    inPackage({ "README.md": "# Snails\n", "data/counts.csv": "pool,depth_cm,snails\nQuokka,4,9\nWombat,5,2\n" }),
  );
  const outcome = async (...more) =>
    (await user.json("check", "pkg", "--rules-only", "--only", "data-dictionary", ...more)).verdicts[0].outcome;
  await outcome("--fixes", "fixes");
  const draft = read(user, "fixes/CODEBOOK.md");
  assert.deepEqual([/`depth_cm` \| TODO/.test(draft), /Quokka/.test(draft)], [true, false]);
  user.write("pkg/CODEBOOK.md", draft);
  assert.equal(await outcome(), "fail");
  user.write("pkg/CODEBOOK.md", draft.replaceAll("TODO", "as measured at low tide"));
  assert.equal(await outcome(), "pass");
});

Deno.test("a patch keeps line endings and encodings, reaches notebooks, and copies no secret", async () => {
  const token = `ghp_${scrambled(36)}`;
  const latin1 = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));
  const script = (root, data) => `# Données\r\nlibrary(ggplot2)\r\nsetwd("${root}")\r\nread.csv("${data}")`;
  using user = workplace(inPackage({
    "wrapper/README.md": "# Snails\n",
    "wrapper/data/counts.csv": "pool,snails\n1,2\n",
    "wrapper/mon été.R": latin1(
      script("C:\\\\Users\\\\ada\\\\snails", "C:\\\\Users\\\\ada\\\\snails\\\\data\\\\counts.csv"),
    ),
    "wrapper/look.ipynb": notebook('open("/home/ada/snails/data/counts.csv")'),
    "wrapper/send.py": `token = "${token}"\nopen("/home/ada/snails/data/counts.csv")\n`,
  }));
  const { stderr } = await user.run("check", "pkg", "--rules-only", "--fixes", "fixes");
  assert.match(stderr, /To change by hand:\n {2}wrapper\/send.py:2/);
  assert.equal(read(user, "fixes/fixes.patch").includes(token), false);
  await apply(user, "patch", "-p1", "--binary", "-i");
  assert.deepEqual(Deno.readFileSync(user.path("pkg/wrapper/mon été.R")), latin1(script(".", "data/counts.csv")));
  assert.deepEqual(JSON.parse(read(user, "pkg/wrapper/look.ipynb")).cells[0].source, ['open("data/counts.csv")']);
  assert.match(read(user, "pkg/wrapper/install.R"), /^install.packages\("ggplot2"\)$/m);
});
