import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { DATA_ONLY, fenced, findingFor, testCriterion, withReadme } from "../cases.ts";

const installing = (commands, files, more = "") =>
  withReadme(`${fenced(...[commands].flat(), "python fit.py")}\n\n${more}`, { "fit.py": "print(1)\n", ...files });
const PIP = "pip install -r requirements.txt";
const listing = (...lines) => installing(PIP, { "requirements.txt": lines.join("\n") });
const conda = (specs, more) =>
  installing("conda env create", {
    "environment.yml": `name: tides\ndependencies:\n${specs.map((spec) => `  - ${spec}\n`).join("")}`,
  }, more);
const building = (lines, files, before = []) =>
  installing([...before, "docker build -t tides ."], { Dockerfile: lines.join("\n"), ...files });
const inR = (text, files) => withReadme(`${fenced("Rscript a.R")}\n\n${text}`, { "a.R": "print(1)\n", ...files });
const stops = (says, at) => ({ says, at, blocks: true });
const warns = (says, at) => ({ says, at, blocks: false });
const ON_DISK = "numpy @ file:///croot/numpy_1700000000/work";
const CONDA_LIST = "_libgcc_mutex=0.1=main\nnumpy=1.21.5=py39h2e5f0a9_3\n";

testCriterion("environment-installs", {
  "no code": ["not-applicable", DATA_ONLY],
  "nothing to install": ["not-applicable", installing([], {})],
  "all that pip accepts": [
    "pass",
    listing(
      "# pinned",
      "--extra-index-url https://example.org/whl",
      "numpy >= 1.20, <2  # arrays",
      "scipy (==1.10.*)",
      "ray[tune, rllib]~=2.0",
      "tqdm==4.66.1 \\",
      "    --hash=sha256:00",
      "torch==1.12.1+cu113",
      'pywin32==306; sys_platform == "win32"',
      'pandas==1.3.5; python_version < "3.8"',
      'pandas==2.0.3; python_version >= "3.8"',
      "argparse",
      "sklearn==0.0",
      "tensorflow-gpu==2.10.0",
      "clip @ git+https://example.org/clip.git",
      "-e .",
    ),
  ],

  "a requirement on a disk": ["fail", listing("tqdm", ON_DISK), stops(/--format=freeze/, "requirements.txt:2")],
  "an editable folder of the authors": ["fail", listing("-e /home/ada/tides"), stops(/authors' machine/)],
  "a wheel that is not shipped": ["fail", listing("./wheels/tide-1.0.whl"), stops(/not in the package/)],
  "an address that GitHub closed": ["fail", listing("git+git://github.com/a/b.git"), stops(/git\+https/)],
  "a single equals sign": ["fail", listing("numpy=1.21"), stops(/Write it as numpy==1\.21/)],
  "a range that only older pip reads": ["fail?", listing("numpy>=1.20.*"), warns(/24\.1/)],
  "Ubuntu's stray line": ["fail", listing("pkg-resources==0.0.0"), stops(/Take pkg-resources out/)],
  "a list as PowerShell saves it": [
    "fail",
    installing(PIP, {
      "requirements.txt": new Uint8Array(Buffer.from("\ufeffnumpy==1.26.4\r\nsklearn\r\n", "utf16le")),
    }),
    stops(/scikit-learn/, "requirements.txt:2"),
  ],
  "a retired name": ["fail", listing("sklearn"), stops(/scikit-learn/)],
  "a standard module": ["fail", listing("os"), stops(/part of Python/)],
  "an import name in a command": ["fail", installing("pip install numpy cv2"), stops(/opencv-python/, "README.md:4")],
  "a build without its index": ["fail", listing("torch==1.12.1+cu113"), stops(/whl\/cu113/)],
  "a build that an earlier command installs": [
    "fail?",
    installing(
      ["conda install pytorch=1.12.1", PIP],
      { "requirements.txt": "torch==1.12.1+cu113" },
    ),
    warns(),
  ],
  "a misspelt name": ["fail?", { ...listing("einpos"), "fit.py": "import einops\n" }, warns(/If einops is meant/)],
  "an included list": ["fail", { ...listing("-r base.txt"), "base.txt": "PIL\n" }, stops(/pillow/, "base.txt:1")],
  "an included list that is absent": ["fail", listing("-r base.txt"), stops(/base\.txt/)],
  "a command whose list is absent": ["fail", installing(PIP), warns(/requirements\.txt/, "README.md:4")],

  "two versions": ["fail", listing("PyYAML==6.0.1", "pyyaml==6.0.3"), stops(/no version is both/)],
  "one version, spelt twice": ["pass", listing("PyYAML==6.0", "pyyaml==6.0.0", "pyyaml>=5")],
  "pins that conflict": ["fail", listing("torch==1.8.1", "torchvision==0.13.0"), stops(/needs torch==1\.12/)],
  "such pins, not resolved": [
    "pass",
    installing(`${PIP} --no-deps`, {
      "requirements.txt": "torch==1.8.1\ntorchvision==0.13.0",
    }),
  ],
  "a pin too new for the Python": [
    "fail",
    installing(["conda create -n t python=3.7", PIP], {
      "requirements.txt": "numpy==1.24.4",
    }),
    stops(/needs Python 3\.8 or later/),
  ],
  "a pin too old for the README's Python": [
    "fail?",
    installing(PIP, {
      "requirements.txt": "tensorflow==1.15.0",
    }, "We used Python 3.10."),
    warns(/after 3\.7/),
  ],
  "an old pin, and a Python that has it": [
    "pass",
    installing(PIP, {
      "requirements.txt": "tensorflow==1.15.0",
    }, "It needs Python 3.6 or later."),
  ],

  "conda's list given to pip": ["fail", listing(CONDA_LIST), stops(/written for conda/)],
  "pip's packages given to conda": [
    "fail",
    installing("conda create -n t --file requirements.txt", {
      "requirements.txt": "numpy=1.21.5=pypi_0\n",
    }),
    stops(/only pip can install/),
  ],
  "conda's syntax under pip": ["fail", conda(["pip:\n    - tqdm=4.1"]), stops(/tqdm==4\.1/, "environment.yml:4")],
  "a portable environment": ["pass", conda(["python=3.9", "numpy=1.21", "six=1.16.0=pyhd3eb1b0_1"])],
  "a Mac's builds": [
    "fail",
    conda(["python=3.9.13=hdfd78df_2", "appnope=0.1.2=py39hecd8cb5_1001"]),
    stops(/macOS alone/),
  ],
  "a Mac's builds, beside a portable list": ["fail", {
    ...conda(["appnope=0.1.2=py39hecd8cb5_1001"]),
    "requirements.txt": "numpy",
  }, warns()],
  "Linux builds": ["fail", conda(["libgcc-ng=9.1.0=hdf63c60_0"]), warns(/Linux alone/)],
  "Linux builds, for Linux": ["pass", conda(["libgcc-ng=9.1.0=hdf63c60_0"], "It needs Ubuntu.")],

  "the only list, which the docs do not name": ["fail", installing([], { "requirements.txt": ON_DISK }), stops()],
  "a list beside the one that the docs install": ["pass", { ...conda(["numpy"]), "requirements.txt": ON_DISK }],
  "a list in an alternative step": [
    "fail",
    installing("pip install numpy", { "requirements.txt": ON_DISK }, `## Alternatively\n\n${fenced(PIP)}`),
    warns(),
  ],
  "a list that a published image holds": [
    "fail",
    installing(["docker pull lab/tides", PIP], { "requirements.txt": ON_DISK }),
    warns(),
  ],
  "a vendored list": ["pass", {
    ...listing("numpy"),
    "third_party/x/requirements.txt": ON_DISK,
    "third_party/x/x.py": "",
  }],

  "a setup.py that needs a standard module": [
    "fail",
    installing("pip install -e .", {
      "setup.py":
        'from setuptools import setup\nsetup(name="t", install_requires=[\n  "numpy",  # "os"\n  "json",\n])\n',
    }),
    stops(/json/, "setup.py:4"),
  ],
  "a setup.py that reads an absent file": [
    "fail",
    installing("pip install .", {
      "setup.py": 'from setuptools import setup\nsetup(name="t", long_description=open("README.rst").read())\n',
    }),
    stops(/README\.rst/),
  ],
  "a setup.cfg": [
    "fail",
    installing("pip install .", {
      "setup.cfg": "[options]\ninstall_requires =\n    skimage\nzip_safe = no\n",
    }),
    stops(/scikit-image/),
  ],
  "a pyproject.toml that does not parse": [
    "fail",
    installing("uv sync", {
      "pyproject.toml": '[project]\nname = "t\n',
    }),
    stops(/not valid TOML/, "pyproject.toml:2"),
  ],

  "a copy of what is absent": [
    "fail",
    building(["FROM python:3.12", "COPY setup.sh fit.py /app/"]),
    stops(/setup\.sh/, "Dockerfile:2"),
  ],
  "copies of what is there, made or fetched": [
    "pass",
    building(
      [
        "FROM python:3.12 AS first",
        "COPY --chown=1 ./fit.py a.csv *.txt /app/",
        "ADD https://example.org/b.csv /app/",
        "RUN cat <<END\nCOPY nothing /\nEND",
        "FROM first",
        "COPY --from=first /app/x /x",
      ],
      {},
      ["wget https://example.org/a.csv"],
    ),
  ],
  "a copy after the image's own commands": ["fail", building(["FROM debian", "RUN cmake .", "COPY a.sh /"]), stops()],
  "a copy of what a build makes": ["fail?", building(["FROM debian", "COPY tide /"], {}, ["cargo build"]), warns()],
  "a copy from outside Compose's context": [
    "fail",
    installing("docker compose up", {
      "compose.yaml": "services:\n  app:\n    build: docker\n",
      "docker/Dockerfile": "FROM python:3.12\nCOPY fit.py /\n",
    }),
    stops(/there is a fit\.py/),
  ],
  "a base that left the mirrors": ["fail", building(["FROM debian:stretch", "RUN apt-get update"]), stops(/mirrors/)],
  "such a base, pointed at its archive": [
    "pass",
    building([
      "FROM debian:stretch",
      "RUN sed -i s/deb.d/archive.d/ /etc/apt/sources.list && apt-get update",
    ]),
  ],

  "docs and lockfile disagree": [
    "fail",
    inR("Needs R version 4.3.1.", { "renv.lock": '{"R":{"Version":"4.4.1"}}' }),
    warns(/R 4\.3, but renv\.lock has R 4\.4/),
  ],
  "docs that allow later versions": ["pass", inR("Needs R >= 4.3.", { "renv.lock": '{"R":{"Version":"4.4.1"}}' })],
  "a lockfile with a local package": [
    "fail",
    inR("First call `renv::restore()`.", {
      "renv.lock": '{"Packages": {"lab": {"Source": "Local", "RemoteUrl": "~/lab.tar.gz"}}}',
    }),
    stops(/renv\/cellar/),
  ],
  "Bioconductor's package from CRAN": [
    "fail",
    inR("", { "a.R": 'install.packages(c("dplyr", "limma"))' }),
    warns(/BiocManager/),
  ],
  "an archived R package": ["fail?", inR("", { DESCRIPTION: "Package: t\nImports: rgdal\n" }), warns(/archived/)],
  "a Julia package on a disk": [
    "fail",
    withReadme("Call `Pkg.instantiate()`, and run fit.jl.", {
      "fit.jl": "println(1)\n",
      "Manifest.toml": '[[deps.Tides]]\npath = "/home/ada/.julia/dev/Tides"\n',
    }),
    stops(/Tides/, "Manifest.toml:2"),
  ],
});

Deno.test("environment-installs: each bad line is a problem of the step that installs it", async () => {
  const files = installing(["mkdir out", "cd .", PIP], { "requirements.txt": "pkg-resources==0.0.0\nsklearn\nos\n" });
  const { problems } = await findingFor("environment-installs", files);
  assert.deepEqual(problems.map(({ line, step, blocks }) => [line, step, blocks]), [[1, 2, true], [2, 2, true], [
    3,
    2,
    true,
  ]]);
});
