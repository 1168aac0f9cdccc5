import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parseRequirement } from "../../../criteria/facts/dependencies/declared.ts";
import { declaredInManifests } from "../../../criteria/facts/dependencies/manifests.ts";
import { gatherFacts } from "../../../criteria/facts/facts.ts";
import { Tree } from "../../../criteria/facts/tree.ts";
import { memoryPackage } from "../../support/memory-package.ts";
import { soupOf, testProperty } from "../../support/property.ts";

const declaredIn = async (files) => declaredInManifests(new Tree(await memoryPackage(files)));
const dependenciesOf = async (files) => (await gatherFacts(await memoryPackage(files))).dependencies;
/** An exact version shows as a final `=`. */
const shown = (declared) => declared.map(({ name, exact }) => name + (exact ? "=" : ""));

Deno.test("a requirement gives its name, and whether its version is exact", () => {
  const lines = {
    "numpy == 1.26 ; python_version > '3'": "numpy=",
    "conda-forge::scipy=1.11=py311": "scipy=",
    "dask[array]>=2 # why": "dask",
    "ggplot2 (>= 3.0)": "ggplot2",
    "-e git+https://example.org/a/tides.git@1a2b3c4d#egg=tide": "tide=",
    "pools @ https://example.org/p.zip": "pools",
    "https://example.org/snails-1.2.tar.gz": "snails=",
  };
  assert.deepEqual(shown(Object.keys(lines).map(parseRequirement)), Object.values(lines));
  for (const line of ["-r more.txt", "--extra-index-url https://tidelab.org/simple", "./local", "# only a comment"]) {
    assert.equal(parseRequirement(line), undefined);
  }
});

const MANIFESTS = {
  "environment.yml": ["dependencies:\n- r-sf=1.0\n- pip:\n  - tqdm", ["sf=", "tqdm"]],
  "setup.cfg": ["[options]\ninstall_requires =\n  a==1\n  b\n[other]", ["a=", "b"]],
  "conda.lock": ["https://example.org/linux-64/py-a-1.2-h0.conda", ["py-a="]],
  "Project.toml": ['[deps]\nA = "1"\nB = "2"\n[compat]\nA = "=1.0"', ["A=", "B"]],
  "package.json": ['{"dependencies": {"a": "1.2.3", "b": "^1", "c": {"toString": 1}}}', ["a=", "b", "c"]],
  "Cargo.toml": ['[dependencies]\na = "=1"\nb = { features = [] }\nc = { rev = "f" }', ["a=", "b", "c="]],
  "build.gradle": ["implementation 'g:a:1.0'\nimplementation 'g:b:1.+'\nimplementation 'g:c'", ["g:a=", "g:b", "g:c"]],
  "CMakeLists.txt": ["find_package(Boost 1.8 EXACT)\nfind_package(GSL)", ["Boost=", "GSL"]],
  "apt.txt": ["python3-lxml\njq", ["lxml", "jq"]],
  "go.sum": ["a v1 h1:b", ["toolchain="]],
};
for (const [name, [content, expected]] of Object.entries(MANIFESTS)) {
  Deno.test(`${name} gives its declarations`, async () => {
    assert.deepEqual(shown(await declaredIn({ [name]: content })), expected);
  });
}

Deno.test("a declaration is cited at its line, and a list that aliases repeat counts once", async () => {
  const declared = await declaredIn({ "env.yml": "more: &m\n  pip: [tqdm]\ndependencies: [*m, *m, numpy]" });
  assert.deepEqual(declared.map(({ name, line }) => [name, line]), [["tqdm", 2], ["numpy", 3]]);
});

const FILES = [...Object.keys(MANIFESTS), "requirements.txt", "pyproject.toml", "DESCRIPTION", "pom.xml", "renv.lock"];
const manifestSoup = soupOf(
  ..."[dependencies] [deps] [compat] dependencies: Imports: <dependency> a a.b 1 = == : , - [ ] { } \" ' @".split(" "),
  ...["\n", " ", "git+", "{ a = 1 }", '"g:a:1"'],
);

testProperty("any manifest gives only declarations that lie in it", [manifestSoup], async (content) => {
  for (const { name, line = 1 } of await declaredIn(Object.fromEntries(FILES.map((file) => [file, content])))) {
    assert.equal(typeof name, "string");
    assert.ok(line <= content.split("\n").length);
  }
}, 100);

testProperty("any value may stand for a version", [fc.jsonValue()], async (version) => {
  const content = JSON.stringify({ dependencies: { snails: version } });
  assert.deepEqual((await declaredIn({ "package.json": content })).map(({ name }) => name), ["snails"]);
}, 50);

Deno.test("a crate is needed though a longer name starts with it, and a file's own module is not", async () => {
  const code = "mod pools;\nuse pools::a;\nuse rand::random;\nuse std::io;\nuse io::Read;";
  const { needs } = await dependenciesOf({ "src/main.rs": code, "src/pools.rs": "fn a() {}" });
  assert.deepEqual(needs.map(({ name }) => name), ["rand"]);
});

Deno.test("a module is declared by a name that starts or ends with it, but not by one that holds it", async () => {
  const { undeclared } = await dependenciesOf({
    "a.py": "import labellines, tide, pool",
    "requirements.txt": "matplotlib-label-lines\ntide-core\nwhirlpools",
  });
  assert.deepEqual(undeclared.map(({ name }) => name), ["pool"]);
});

Deno.test("scripts declare what they install, through lists, loops and setup.py", async () => {
  const { declared } = await dependenciesOf({
    "a.R": 'p <- c("sf", "terra")\ninstall.packages(p)\npacman::p_load(vegan)\ninstall_github("ann/pools@v1")',
    "b.do": "local all estout reghdfe\nforeach p of local all {\nssc install `p'\n}",
    "setup.py": 'deps = ["tqdm"]\nsetup(install_requires=["dask[array]==2"])',
    "Dockerfile": "RUN R -e \"install.packages('zoo')\"",
  });
  assert.deepEqual(shown(declared).sort(), [
    "dask=",
    "estout",
    "pools=",
    "reghdfe",
    "sf",
    "terra",
    "tqdm",
    "vegan",
    "zoo",
  ]);
});

Deno.test("prose declares a package that is a plain word only where it is set off", async () => {
  const undeclared = async (text) =>
    (await dependenciesOf({ "a.R": "library(here)", "README.md": `# Packages\n\n${text}` })).undeclared.length;
  assert.deepEqual([await undeclared("They are here now."), await undeclared("Get `here` first.")], [1, 0]);
});
