import assert from "node:assert/strict";
import { assess } from "../../../criteria/assess.ts";
import { memoryPackage } from "../../support/memory-package.ts";
import { fenced, notebook, testCriterion, withReadme } from "../cases.ts";

const python = "import os, numpy as np\nfrom sklearn.svm import SVC\nimport helper\n";

testCriterion("dependency-list", {
  "an extra that is one string": [
    "pass?",
    withReadme("", {
      "fit.py": "import seaborn\n",
      "setup.py":
        'from setuptools import setup\nsetup(name="tides", extras_require={"plots": "seaborn[stats]>=0.13,<1"})\n',
    }),
  ],
  "other names, and packages pulled in": ["pass?", {
    "a.py": python,
    "helper.py": "",
    "requirements.txt": "scikit-learn\n",
  }],
  "the authors' absent modules": ["pass?", {
    "a.py": "import numpy, tide_utils\nfrom parts.two import b",
    "parts/one.py": "",
    "requirements.txt": "numpy\n",
  }],
  "another part of a namespace": ["fail?", {
    "a.py": "import google.cloud.storage\nfrom google.cloud import bigquery",
    "requirements.txt": "google-cloud-storage\n",
  }],
  "a conda file": ["pass?", {
    "a.py": "import yaml, torch",
    "environment.yml": "dependencies:\n- pytorch=2.1\n- pip:\n  - PyYAML\n",
  }],
  "setup.py": ["pass?", { "a.py": "import numpy", "setup.py": 'setup(install_requires=["numpy>=1"])' }],
  "a Dockerfile": ["pass?", { "a.py": "import numpy", Dockerfile: "FROM python\nRUN pip install \\\n  numpy\n" }],
  "an optional import": [
    "pass?",
    withReadme("Needs Python 3.", { "a.py": "try:\n    import cupy\nexcept ImportError:\n    pass\n" }),
  ],
  "code that the workflow does not reach": [
    "pass?",
    withReadme("Needs Python.\n\n" + fenced("python a.py"), { "a.py": "print(1)", "old/b.py": "import theano" }),
  ],
  "R packages in the README": [
    "pass?",
    withReadme("## Requirements\n\n- tidyverse\n- lme4", { "a.R": "library(dplyr)\nlme4::lmer(y)" }),
  ],
  "an R install script": ["pass?", { "a.R": "library(brms)", "install.R": 'p <- c("brms")\ninstall.packages(p)' }],
  "Stata's install loop": ["pass?", {
    "a.do": "foreach p in estout reghdfe {\n ssc install `p'\n}\nqui reghdfe y x\nesttab",
  }],
  "Maven": ["pass?", {
    "A.java": "import com.google.gson.Gson;\nimport java.util.List;",
    "pom.xml": "<dependency><groupId>com.google.code.gson</groupId><artifactId>gson</artifactId></dependency>",
  }],
  "Python": ["fail", { "a.py": "import numpy\nimport seaborn", "requirements.txt": "numpy\n" }, {
    at: "a.py:2",
    says: /List seaborn in requirements\.txt/,
  }],
  "a notebook": ["fail", { "a.ipynb": notebook("%matplotlib inline\nimport cv2"), "requirements.txt": "numpy" }, {
    says: /opencv-python/,
  }],
  "R Markdown": ["fail", withReadme("Needs R.", { "a.Rmd": "library(text)\n```{r}\nlibrary(sf)\n```\n" }), {
    at: "a.Rmd:3",
    says: /loads sf, which nothing declares$/m,
  }],
  "Stata": ["fail", withReadme("Needs Stata 17.", { "a.do": "* coefplot\nreghdfe y ///\n x" }), {
    at: "a.do:2",
    says: /reghdfe/,
  }],
  "MATLAB": ["fail?", withReadme("Needs MATLAB.", { "a.m": "x = fmincon(f, 0);" }), { says: /Optimization toolbox/ }],
  "Julia": ["fail?", { "a.jl": "using Random, Plots\nimport CSV", "Project.toml": '[deps]\nCSV = "x"\n' }, {
    says: /Plots/,
  }],
  "Java": ["fail?", withReadme("Needs Java.", { "A.java": "import org.jsoup.Jsoup;" }), { says: /org\.jsoup/ }],
  "JavaScript": ["fail", { "a.js": 'const fs = require("fs");\nimport d3 from "d3";', "package.json": "{}" }, {
    at: "a.js:2",
  }],
  "C++": ["fail?", withReadme("Needs gcc.", { "a.cpp": "#include <vector>\n#include <Eigen/Dense>\n" }), {
    at: "a.cpp:2",
  }],
  "Rust": ["fail?", {
    "src/main.rs": "use std::io;\nuse rayon::prelude::*;",
    "Cargo.toml": '[dependencies]\nrand = "0.8"\n',
  }, { says: /rayon/ }],
  "shell": ["fail?", withReadme("Needs bash.", { "a.sh": "cat x | jq .n" }), { says: /jq/ }],
  "no packages, and no language": ["fail?", withReadme("A study."), { says: /Python/ }],
  "an R lockfile says nothing of Python": ["fail", {
    "a.py": "import yaml",
    "b.R": "library(yaml)",
    "renv.lock": JSON.stringify({ R: { Version: "4.3.1" }, Packages: { yaml: { Package: "yaml", Version: "2.3.7" } } }),
  }, { at: "a.py:1" }],
  "a stranger's software is not the authors' code": ["pass?", {
    "a.py": "import numpy",
    "requirements.txt": "numpy\n",
    "fastsort/LICENSE": "MIT License\n\nCopyright (c) 2019 Ottoline Brandvold\n",
    "fastsort/sort.py": "import torch",
  }],
  "a folder under the authors' own licence is": ["fail", {
    "LICENSE": "MIT License\n\nCopyright (c) 2021 Ottoline Brandvold\n",
    "a.py": "import numpy",
    "requirements.txt": "numpy\n",
    "fastsort/LICENSE": "MIT License\n\nCopyright (c) 2019 Ottoline Brandvold\n",
    "fastsort/sort.py": "import torch",
  }, { at: "fastsort/sort.py:1" }],
  "a Stata add-on that another brings": ["pass?", { "a.do": "ssc install ivreghdfe\nreghdfe y x, absorb(id)\n" }],
  "a common word that ends a list in prose": [
    "pass?",
    withReadme("You need the R packages janitor, lavaan and car.", { "a.R": "library(car)\nlibrary(lavaan)\n" }),
  ],
});

Deno.test("the authors' own folder is not advised as a library of the same name", async () => {
  const advised = async (code) => {
    const files = { "requirements.txt": "tqdm\n", "datasets/tides.py": "x = 1\n", "fit.py": code };
    const { findings } = await assess(await memoryPackage(files), { only: ["dependency-list"] });
    return (findings[0].problems ?? []).map(({ subject }) => subject);
  };
  assert.deepEqual(await advised("from datasets.tides import x\nfrom datasets.waves import y\n"), []);
  assert.deepEqual(await advised("from datasets.features import Value\n"), ["datasets"]);
});

Deno.test("advice names the nearest list, and no analysis script", async () => {
  const advice = async (files) =>
    (await assess(await memoryPackage(files), { only: ["dependency-list"] })).findings[0].problems[0].fix;
  const lists = { "a/requirements.txt": "numpy\n", "b/requirements.txt": "numpy\n" };
  assert.match(await advice({ ...lists, "b/fit.py": "import timm\n" }), /in b\/requirements\.txt/);
  const scripts = { "README.md": "# Wages\n", "prices.do": "ssc install winsor2\n", "tables.do": "reghdfe y x\n" };
  assert.match(await advice(scripts), /in README\.md/);
});
