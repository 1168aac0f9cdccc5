import assert from "node:assert/strict";
import { join } from "node:path";
import { Files } from "../../../benchmarks/mutation/files.ts";
import { toRestructuredText } from "../../../benchmarks/mutation/restructured-text.ts";
import { faultsOf, mutatePackage, MUTATIONS, selectMutations } from "../../../benchmarks/mutation/trials.ts";
import { Workspace } from "../../../benchmarks/mutation/workspace.ts";
import { openPackage } from "../../../core/package/open.ts";
import { PROJECT } from "../../support/command-line.ts";
import { soupOf, testProperty } from "../../support/property.ts";
import { scratch } from "../../support/scratch.ts";

const example = (name) => join(PROJECT, "examples", "packages", name);
const leans = (outcomes) =>
  Object.fromEntries(Object.entries(outcomes).map(([id, lean]) => [id, { lean, reason: "" }]));

function editsOf(id, files) {
  using folder = scratch(files);
  return selectMutations([id])[0].edit(new Files(folder.root));
}

Deno.test("a break must fail its own criterion and move no other", () => {
  const before = leans({ a: "pass", b: "fail", c: "pass" });
  const kinds = (mutation, after) => faultsOf(mutation, before, leans(after)).map((f) => `${f.kind} ${f.criterion}`);
  assert.deepEqual(kinds({ breaks: "a" }, { a: "fail", b: "fail", c: "pass" }), []);
  assert.deepEqual(kinds({ breaks: "a" }, { a: "not-applicable", b: "pass", c: "pass" }), [
    "missed a",
    "side effect b",
  ]);
  assert.deepEqual(kinds({ breaks: "a", entails: ["c"] }, { a: "fail", b: "fail", c: "fail" }), []);
  assert.deepEqual(kinds({}, { a: "pass", b: "fail", c: "undecided" }), ["side effect c"]);
});

Deno.test("every mutation has something to change in the examples", () => {
  const examples = ["moss-cover", "allotment-survey"].map((name) => new Files(example(name)));
  const changes = ({ edit, wrapping }) =>
    wrapping || examples.some((files) => Object.keys(edit(files) ?? {}).length > 0);
  assert.deepEqual(MUTATIONS.filter((mutation) => !changes(mutation)).map(({ id }) => id), []);
});

Deno.test("the rules catch each break of the model package, and no harmless change moves them", async () => {
  const { trials } = await mutatePackage(example("moss-cover"), MUTATIONS);
  assert(trials.length > 25);
  assert.deepEqual(trials.filter(({ faults }) => faults.length > 0), []);
});

Deno.test("a mutation that does not do what it says shows up as a fault", async () => {
  const mutations = [
    { id: "idle", breaks: "citation", edit: () => ({ "notes.txt": "Nothing." }) },
    { id: "harmful", edit: () => ({ "Dockerfile": null }) },
  ];
  const { trials } = await mutatePackage(example("moss-cover"), mutations);
  assert.deepEqual(trials.map(({ faults: [fault] }) => fault.kind), ["missed", "side effect"]);
});

Deno.test("breaks edit one thing, and stand back where more would go", () => {
  assert.deepEqual(editsOf("unpin", { "requirements.txt": "numpy==2.1.3  # fast\ntorch[cpu]==2.5\n" }), {
    "requirements.txt": "numpy  # fast\ntorch[cpu]\n",
  });
  assert.equal(editsOf("unpin", { "requirements.txt": "numpy==2.1.3\n", "poetry.lock": "" }), undefined);
  assert.deepEqual(editsOf("remove-hardware", { "README.md": "Run it. We used 8 cores. Then plot.\n" }), {
    "README.md": "Run it. Then plot.\n",
  });
  assert.equal(editsOf("remove-hardware", { "README.md": "It takes 2 hours on 8 cores.\n" }), undefined);
  assert.equal(editsOf("readme-as-txt", { "README.md": "# A\n", "setup.py": 'open("README.md")' }), undefined);
});

Deno.test("a workspace wraps and edits a copy, and undoes each change", async () => {
  using folder = scratch({ "pkg/README.md": "# A\n", "pkg/src/a.py": "print(1)\n", "outside.txt": "kept" });
  Deno.symlinkSync("../outside.txt", folder.path("pkg/link"));
  using workspace = new Workspace(new Files(folder.path("pkg")));
  const open = (edits, wrapping?) => workspace.withChange(edits, wrapping, openPackage);
  const paths = async (edits, wrapping?) => (await open(edits, wrapping)).files.map(({ path }) => path);
  const { digest } = await openPackage(folder.path("pkg"));
  assert.deepEqual(await paths({ "src/a.py": null, "new/b.py": "", "link": "x" }), ["README.md", "link", "new/b.py"]);
  assert.equal((await open({})).digest, digest);
  assert.equal((await open({}, "zip")).digest, digest);
  assert.equal((await paths({}, "tar.gz")).at(-1), "replication-package/src/a.py");
  assert.equal((await paths({}, "zip-in-folder")).at(-1), "replication-package.zip!/src/a.py");
  assert.equal(Deno.readTextFileSync(folder.path("outside.txt")), "kept");
});

Deno.test("Markdown becomes reStructuredText", () => {
  const markdown = "# Title\n\n- `a.py`: see [docs](d.md)\n\n```sh\nmake\n```\n\n| A | B |\n|---|---|\n| x | **y** |\n";
  const table = "+---+-------+\n| A | B     |\n+===+=======+\n| x | **y** |\n+---+-------+\n";
  assert.equal(
    toRestructuredText(markdown),
    `Title\n=====\n\n- \`\`a.py\`\`: see \`docs <d.md>\`__\n\n.. code-block:: sh\n\n   make\n\n${table}`,
  );
});

Deno.test("lists, quotations, images and raw HTML become reStructuredText too", () => {
  const markdown = "3. *One*\n   more\n4. [![badge](b.svg)](ci)\n\n> Said\n\n---\n\n    make\n\n<p>Hi</p>\n";
  assert.equal(
    toRestructuredText(markdown),
    "3. *One*\n   more\n\n4. `badge b.svg <ci>`__\n\n   Said\n\n----\n\n::\n\n   make\n\n.. raw:: html\n\n   <p>Hi</p>\n",
  );
});

testProperty("any Markdown can be converted, and leaves what stands before it alone", [
  soupOf("# ", "\n", "\n\n", "- ", "1. ", "> ", "`", "*", "|", "|-|\n", "[", "](x)", "<p>", "    ", "a "),
], (markdown) => assert.match(toRestructuredText(`Kept\n\n${markdown}`), /^Kept\n/));

Deno.test("a script is recased, and seeds and archive addresses go whole", () => {
  const run = { "README.md": "```\n  $ python 01_fit.py\n```\n", "01_fit.py": "a.np.random.seed(1)\n" };
  assert.deepEqual(Object.keys(editsOf("recase-script", run)), ["01_fit.py", "01_Fit.py"]);
  assert.deepEqual(editsOf("remove-seeds", run), { "01_fit.py": "(0)\n" });
  assert.deepEqual(editsOf("unarchive", { "README.md": "At https://doi.org/10.5281/zenodo.12.\n" }), {
    "README.md": "At https://github.com/kestrel/paper.\n",
  });
});
