import assert from "node:assert/strict";
import { describePlan } from "../../../../agents/reproduce/build/build.ts";
import { condaChannels, hostsOf, pythonIndexes, rRepositories } from "../../../../agents/reproduce/build/registries.ts";
import { routesOf } from "../../../../agents/reproduce/build/routes.ts";
import { Tools } from "../../../../agents/reproduce/build/tools.ts";
import { planFor, readme } from "../../../support/environments.ts";
import { scratch } from "../../../support/scratch.ts";

const python = { ...readme("python main.py"), "main.py": "import numpy" };

/** Each route as its name, what it installs, and after a `<` what bounds that. */
async function routes(files: Record<string, string>, part: "Python" | "R" | "Julia" = "Python") {
  const text = (list = []) => list.map(({ name, spec = "" }) => name + spec).join(" ");
  return routesOf(await planFor(files), part).map(({ name, conda, packages, constraints, flaw }) =>
    [
      `${name}:`,
      conda.length > 0 && `conda(${text(conda)})`,
      text(packages),
      constraints?.length && `< ${text(constraints)}`,
      flaw?.kind,
    ]
      .filter(Boolean).join(" ")
  );
}

const FIRST_ROUTES: [Record<string, string>, string][] = [
  [{}, "today: numpy"],
  [
    { "requirements.txt": "\uFEFFNumPy==1.2  # for arrays\r\nrequests[socks]>=2 ; os_name == 'posix'\r\n" },
    "pins: numpy==1.2 requests[socks]>=2; os_name == 'posix'",
  ],
  [{
    "requirements.txt": "-r base/r.txt\n-c c.txt\n",
    "base/r.txt": "numpy==1.2 \\\n --hash=sha256:ab\n",
    "c.txt": "six<2",
  }, "pins: numpy==1.2 < six<2"],
  [
    { "requirements.txt": "numpy @ file:///tmp/build/numpy_1/work\nsklearn\ntorch==2.0.1+cu118" },
    "pins: numpy scikit-learn torch==2.0.1 broken-manifest",
  ],
  [
    { "pyproject.toml": "[project]\ndependencies = [\"numpy; os_name == 'posix'\\n--pre\"]" },
    "today: numpy; os_name == 'posix'",
  ],
  [{ "Pipfile": '[packages]\nnumpy = "*"\nsix = {version = "==1.1"}' }, "pins: numpy six==1.1"],
  [
    { "Pipfile.lock": JSON.stringify({ default: { numpy: { version: "==1.2" }, own: { git: "x" } } }) },
    "lock: numpy==1.2",
  ],
  [
    { "pyproject.toml": '[tool.poetry.dependencies]\npython = "^3.9"\nnumpy = "^1.2"\nsix = "~0.3.1"' },
    "pins: numpy>=1.2,<2 six>=0.3.1,<0.4",
  ],
  [
    { "poetry.lock": '[[package]]\nname = "numpy"\nversion = "1.2"\n[[package]]\nname = "six"\nversion = "1"' },
    "lock: numpy < numpy==1.2 six==1",
  ],
  [
    {
      "setup.py": 'from setuptools import setup\nsetup(name="numpy-study", install_requires=["numpy>=1.2,<2", "six"])',
    },
    "pins: numpy>=1.2,<2 six",
  ],
  [
    { "environment.yml": "dependencies:\n- python=3.8\n- numpy>=1.2\n- r-base=4.1\n- pip:\n  - six==1.1" },
    "pins: conda(python=3.8 numpy>=1.2) six==1.1",
  ],
  [
    { "requirements.txt": "numpy=1.2=py38_0\nsix=1.1=pypi_0\nzlib=1=h0" },
    "lock: conda(numpy=1.2=py38_0 zlib=1=h0) six==1.1 broken-manifest",
  ],
  [{
    "pixi.lock":
      "- conda: https://example.org/conda-forge/noarch/six-1.1-py_0.conda\n- conda: https://example.org/conda-forge/win-64/vc-1-0.conda",
  }, "lock: conda(six=1.1=py_0)"],
  [{
    "README.md": "# Study\n\n## Requirements\n\n- numpy 1.21\n- rarelib\n\n## Run\n\n`python main.py`",
    "main.py": "import numpy, rarelib, mystery",
  }, "pins: numpy==1.21.* rarelib"],
];

for (const [files, expected] of FIRST_ROUTES) {
  Deno.test(`${Object.keys(files).join(", ") || "no list"} gives ${expected}`, async () => {
    assert.equal((await routes({ ...python, ...files }))[0], expected);
  });
}

Deno.test("an export from macOS is passed over, and its versions of what the code imports come from PyPI", async () => {
  const exported =
    "dependencies:\n- libcxx=14.0=h848a8c0_0\n- numpy=1.21.5=py39h42add53_3\n- python=3.9.12=hbdb9e5c_1\n- six=1=py_0";
  const [lock, ...others] = await routes({ ...python, "environment.yml": exported });
  assert.match(lock, /^lock: .* other-system$/);
  assert.deepEqual(others, ["dated: numpy==1.21.5.*", "today: numpy"]);
});

Deno.test("Julia's Manifest comes before its Project, and without either only well-known names are taken", async () => {
  const julia = { ...readme("julia main.jl"), "main.jl": "using Printf, CSV, Mystery" };
  assert.deepEqual(await routes(julia, "Julia"), ["today: CSV"]);
  assert.deepEqual(await routes({ ...julia, "Project.toml": "[deps]\n", "Manifest.toml": "#" }, "Julia"), [
    "lock:",
    "pins:",
  ]);
});

Deno.test("a figure's stamp dates a package before its last commit does, but never before its pins", async () => {
  const figure = {
    ...python,
    "out.svg": "<svg><dc:date>2021-05-06T10:00</dc:date><dc:title>Matplotlib v3.4.1,</dc:title></svg>",
  };
  const dayOf = async (files: Record<string, string>, date?: string) => (await planFor(files, { date })).dating?.day;
  assert.equal(await dayOf(figure, "2024-01-01"), "2021-05-06");
  assert.equal((await routes(figure))[0], "dated: numpy < matplotlib==3.4.1");
  assert.equal(await dayOf({ ...figure, "requirements.txt": "numpy==1.26.0" }, "2024-01-01T10:00:00Z"), "2024-01-01");
  assert.equal(await dayOf({ ...python, "requirements.txt": "numpy==1.19.5" }), "2021-06-28");
  assert.equal(await dayOf({ ...python, LICENSE: "MIT License\n\nCopyright (c) 2019 A" }), "2019-12-31");
  const picture = btoa(`\x89PNG\r\n\x1a\n\0${"-".repeat(40)}Matplotlib version3.8.2,${"-".repeat(80)}`);
  const notebook = (png: string) => ({
    ...python,
    "a.ipynb": `{"cells": [], "png": "${png}", "metadata": {"pygments_lexer": "ipython3", "version": "3.9.6"}}`,
  });
  assert.deepEqual([await dayOf(notebook(picture)), await dayOf(notebook(""))], ["2024-09-28", "2023-04-28"]);
  assert.equal(await dayOf(python, new Date().toISOString()), undefined);
});

Deno.test("the user hears beforehand what the registries learn, and can vouch for a name", async () => {
  assert.match(describePlan(await planFor(python)).at(-1)!, /registries, which thereby learn the names/);
  assert.doesNotMatch(describePlan(await planFor({ ...python, "main.py": "import os" })).join(), /registries/);
  assert.deepEqual((await planFor(python, { extra: ["mystery==1.0", "R:likert"] })).added, [
    { part: "Python", name: "mystery", spec: "==1.0" },
    { part: "R", name: "likert" },
  ]);
  await assert.rejects(planFor(python, { extra: ["--index-url=x"] }), /is not a package's name/);
});

Deno.test("registries are those of the user's own settings", () => {
  using home = scratch({
    ".config/pip/pip.conf":
      "[global]\nindex-url = https://a.example/simple/\nextra-index-url =\n  http://b.example:81/simple\n",
    ".condarc": "channel_alias: https://c.example/conda\nchannels: [defaults, lab]\n",
  });
  const caller = { HOME: home.root };
  assert.deepEqual(hostsOf(pythonIndexes(caller)), ["a.example:443", "b.example:81"]);
  home.write(".config/uv/uv.toml", '[[index]]\nurl = "https://d.example/simple"\ndefault = true');
  assert.equal(pythonIndexes(caller)[0], "https://d.example/simple");
  assert.deepEqual(condaChannels(caller), ["https://c.example/conda/conda-forge", "https://c.example/conda/lab"]);
  assert.deepEqual(rRepositories(caller, ["https://e.example/cran/latest"], "2020-01-02"), [
    "https://e.example/cran/2020-01-02",
  ]);
  assert.deepEqual(rRepositories(caller, ["https://e.example/cran"], "2020-01-02"), []);
});

Deno.test("a program in the package is no tool, even on the PATH", () => {
  using folder = scratch({ "package/.venv/bin/uv": "#!/bin/sh" });
  Deno.chmodSync(folder.path("package/.venv/bin/uv"), 0o755);
  const caller = { PATH: `.:${folder.path("package/.venv/bin")}`, HOME: folder.root };
  assert(new Tools(caller).find("uv"));
  assert.equal(new Tools(caller, folder.path("package")).find("uv"), undefined);
});
