import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { evaluate } from "../../../support/machine.ts";

type Case = [title: string, code: string, defects: string[], files?: Record<string, string>, args?: string];

const parser = (options: string, call = "parse_args()"): string =>
  `import argparse\np = argparse.ArgumentParser(); add = p.add_argument\n${options}\na = p.${call}`;
const EPOCHS =
  "add('--epochs', type=int); add('--eps'); add('-v', action='store_true'); add('--mode', choices=['x', 'y'])";

/** These need nothing but Python, which must fail on exactly those with a certain defect that is always reached. */
const PLAIN: Case[] = [
  ["an unexpected indent", "a = 1\n  b = 2", ["syntax-error main.py:2"]],
  ["a block with no body", "if 1:\nb = 2", ["syntax-error main.py:2"]],
  ["a dedent to nowhere", "if 1:\n    a = 1\n  b = 2", ["syntax-error main.py:3"]],
  ["a missing comma", "print('a' 1)", ["syntax-error main.py:1"]],
  ["a keyword before a position", "print(end='', 1)", ["syntax-error main.py:1"]],
  ["a default before none", "def f(a=1, b): pass", ["syntax-error main.py:1"]],
  ["a Windows path", "p = 'C:\\Users\\ann'", ["syntax-error main.py:1"]],
  ["a stray return", "return 1", ["syntax-error main.py:1"]],
  ["a conflict of git", "<<<<<<< HEAD\na = 1\n=======\n>>>>>>> x", ["syntax-error main.py:1"]],
  ["tabs among spaces", "if 1:\n        a = 1\n\tb = 2", ["syntax-error main.py:3"]],
  ["tabs among spaces in Python 2", "if 1:\n        a = 1\n\tb = 2", ["python-2 main.py:3"], { "old.py": "print 'x'" }],
  ["a print statement", "x = 1\nprint 'x', x", ["python-2 main.py:2"]],
  ["a comma in except", "try: pass\nexcept OSError, e: pass", ["python-2 main.py:2"]],
  ["async as an argument", "dict(async=True)", ["python-2 main.py:1"]],
  ["xrange", "xrange(2)", ["python-2 main.py:1"]],
  ["a module of Python 2", "import cPickle", ["python-2 main.py:1"]],
  [
    "a fallback for Python 2",
    "import sys\ntry: import cPickle as p\nexcept ImportError: import pickle as p\nif sys.version_info[0] < 3: unicode",
    [],
  ],
  [
    "newer syntax",
    "match [1]:\n  case [a]: print(a)\nif (n := 2): print(f'{n=}', [m := 1 for _ in 'a'], m)\ndef f(a, /, *, b): pass\nf(1, b=2)",
    [],
  ],
  ["an undefined name", "print(heights)", ["undefined-name main.py:1"]],
  ["a name before its definition", "f()\ndef f(): pass", ["undefined-name main.py:1"]],
  ["a class's name in its method", "class A:\n  n = 1\n  m = [i for i in range(n)]\n  def f(self): return n\nA().f()", [
    "undefined-name main.py:4",
  ]],
  ["a comprehension's variable after it", "[i for i in 'a']\nprint(i)", ["undefined-name main.py:2"]],
  ["a global that a function sets", "def f():\n  global g\n  g = 1\nf()\nprint(g)", []],
  ["names that are made up", "globals()['g'] = 1\nprint(g)", []],
  ["a name that is tested for", "try: g\nexcept NameError: g = 1\nif 'h' in locals(): h", []],
  ["a library's star", "from math import *\nprint(pi)", []],
  ["an own star", "from t import *\nprint(a)\nprint(b)", ["undefined-name main.py:3"], {
    "t.py": "__all__ = ['a']\na = b = 1",
  }],
  ["an undefined name in unused code", "def f(): return oops\nif False: dead", [
    "undefined-name main.py:1 (unreached)",
  ]],
  ["a name that a module lacks", "from t import smooth", ["missing-imported-name main.py:1"], {
    "t.py": "def smoothe(): pass",
  }],
  ["an attribute that a module lacks", "import t\nt.smooth()", ["missing-attribute main.py:2"], { "t.py": "x = 1" }],
  ["an attribute that is set from outside", "import t\nt.y = 1\nprint(t.y)", [], { "t.py": "x = 1" }],
  ["an absent module", "import utils", ["missing-module main.py:1"]],
  ["an absent submodule", "from parts.one import a\nfrom parts.two import b", ["missing-module main.py:2"], {
    "parts/one.py": "a = 1",
  }],
  ["an optional module", "try: import local_settings\nexcept Exception: pass", []],
  ["relative imports", "import p.q.r\nfrom p import s\nprint(p.q.r.x, s.x)", [], {
    "p/__init__.py": "",
    "p/s.py": "x = 1",
    "p/q/r.py": "from ..s import x",
  }],
  ["a relative import in a script", "from . import t", ["relative-import main.py:1"], { "t.py": "" }],
  [
    "a data class under a plain one",
    "import dataclasses\nclass A:\n  def __init__(self): pass\n@dataclasses.dataclass\nclass B(A):\n  x: int\nB(1)",
    [],
  ],
  ["modules that import each other", "import a", [], {
    "a.py": "import b\ndef f(): return b.x",
    "b.py": "import a\nx = 1",
  }],
  ["a defect in an imported module", "import t", ["syntax-error t.py:1"], { "t.py": "def f(:" }],
  ["too few arguments", "def f(a, b): pass\nf(1)", ["wrong-arguments main.py:2"]],
  ["an unknown keyword", "class A:\n  def __init__(self, a): pass\nA(a=1, b=2)", ["wrong-arguments main.py:3"]],
  ["too many for a method", "class A:\n  def f(self): pass\nA().f(1)", ["wrong-arguments main.py:3"]],
  [
    "arguments that fit",
    "class A:\n  @staticmethod\n  def s(a): pass\n  @classmethod\n  def c(k, a): pass\n  def m(self, *a, **k): pass\nA.s(1); A().s(1); A.c(1); A.m(A(), 1, b=2); A.s(*[1]); A.s(**{'a': 1})",
    [],
  ],
  ["too many values to unpack", "def f(): return 1, 2, 3\na, *b = f()\na, b = f()", ["wrong-arguments main.py:3"]],
  ["a defect in a module that is imported by name", "import importlib\nimportlib.import_module('t')", [
    "undefined-name t.py:1",
  ], { "t.py": "oops" }],
  ["a long list of imported names", `from t import (${"a,\n".repeat(80)}a)`, [], { "t.py": "a = 1" }],
  ["a callback that needs a later import", "import atexit\natexit.register(lambda: a)\nfrom t import *", [], {
    "t.py": "a = 1",
  }],
  ["a decorator that adds an argument", "def d(f): return lambda: f(1)\n@d\ndef g(a): pass\ng()", []],
  ["an option that no parser defines", `${parser(EPOCHS)}\nprint(a.decay)`, ["undefined-option main.py:5"]],
  [
    "options that are added or tested for",
    `${parser(EPOCHS)}\na.b = 1\nvars(a)['c'] = 1\nprint(a.b, a.c, getattr(a, 'd', 0))\nif hasattr(a, 'e'): a.e`,
    [],
  ],
  ["an unknown flag", parser(EPOCHS), ["unknown-option main.py:4"], {}, "--rounds 3"],
  ["an abbreviation", parser(EPOCHS), [], {}, "--epo=3 -v --m x --eps -1"],
  ["an ambiguous abbreviation", parser(EPOCHS), ["unknown-option main.py:4"], {}, "--ep 3"],
  ["two dashes for one", parser("add('-config')"), ["unknown-option main.py:4"], {}, "--config a"],
  ["a flag that parse_known_args lets by", parser(EPOCHS, "parse_known_args()"), [], {}, "--rounds 3"],
  ["a bad choice", parser(EPOCHS), ["bad-choice main.py:4"], {}, "--mode z"],
  ["a flag without its value", parser(EPOCHS), ["missing-argument main.py:4"], {}, "--epochs -v"],
  ["a required option", parser("add('--data', required=True)"), ["missing-argument main.py:4"]],
  ["a required position", parser("add('a'); add('b', nargs='?')"), ["missing-argument main.py:4"]],
  ["a call for help", parser("add('a')"), [], {}, "--help"],
  ["a subcommand", parser("p.add_subparsers().add_parser('fit').add_argument('--n')"), [], {}, "fit --n 1"],
  ["an unknown subcommand", parser("p.add_subparsers().add_parser('fit')"), ["bad-choice main.py:4"], {}, "run"],
  ["options from a loop", parser("for k, v in {'a': 1}.items(): add('--' + k, default=v)"), [], {}, "--a 2"],
  ["a name that Python has removed", "from collections import Iterable", ["removed-api main.py:1"]],
];

const WITH_LIBRARIES: Case[] = [
  ["a name that the pinned version lacks", "import numpy as np\nnp.float", ["removed-api main.py:2"], {
    "requirements.txt": "numpy==1.26.4",
  }],
  ["a name that the pinned version has", "import numpy as np\nnp.float", [], { "requirements.txt": "numpy==1.19.5" }],
  ["a version in prose", "import numpy as np\nnp.float", [], { "README.md": "Tested with NumPy 1.21." }],
  ["an upper bound", "import numpy as np\nnp.float", [], { "requirements.txt": "numpy>=1.16,<1.24" }],
  ["an old Python", "import numpy as np\nnp.float", [], {
    "environment.yml": "dependencies:\n  - python=3.7\n  - numpy",
  }],
  ["no version at all", "import pandas as pd\npd.read_csv('a').append(1)", ["removed-api main.py:2"]],
  ["other pins that may hold a library back", "import numpy as np\nnp.int", ["removed-api main.py:2?"], {
    "requirements.txt": "numpy\nnumba==0.50.1",
  }],
  ["a name that the code puts back", "import numpy as np\nnp.float = float\nnp.float", []],
  ["a parameter that is gone", "import pandas as pd\npd.read_csv('a', error_bad_lines=False)", [
    "removed-api main.py:2",
  ]],
  ["a builtin's method by its class", "dict.items({})\nimport parser\nparser.add_argument('a')", []],
  ["Python 2 in an image", "print 'a'", ["python-2 main.py:1?"], { "Dockerfile": "FROM ubuntu:16.04" }],
  ["a module that the reader is to write", "import config", ["missing-module main.py:1?"], { "config.py.example": "" }],
  ["a module that the reader is to fetch", "import models.net", ["missing-module main.py:1?"], {
    "README.md": "Put their code in `models/`.",
  }],
  ["arguments that the docs explain", parser("add('--data', required=True)"), ["missing-argument main.py:4?"], {
    "README.md": "Set `--data`.",
  }],
  [
    "options of modules that are found as it runs",
    `import importlib\nimportlib.import_module(input())\n${parser("")}`,
    ["unknown-option main.py:6?"],
    {},
    "--x",
  ],
  ["too few words for sys.argv", "import sys\nsys.argv[1], sys.argv[2]", ["missing-argument main.py:2?"], {}, "a"],
  ["a variable that nothing sets", "import os\nos.environ['TIDES'], os.environ['PATH'], os.environ['KEY']", [
    "unset-variable main.py:2?",
  ], { "README.md": "Set KEY." }],
  ["other pins that do not", "import numpy as np\nnp.int", ["removed-api main.py:2"], {
    "requirements.txt": "scikit-learn==0.19.2",
  }],
  ["code below thousands of comments", `${"# old\n".repeat(20_000)}oops`, ["undefined-name main.py:20001"]],
  [
    "a namesake in a folder that is not known",
    "import sys, p.utils\nsys.path.append(input())\nfrom utils import a",
    [],
    { "p/utils.py": "", "q/utils.py": "a = 1" },
  ],
  ["a namesake that may come first", "import sys\nsys.path.insert(0, input())\nfrom t import a", [
    "missing-imported-name main.py:3?",
  ], { "t.py": "" }],
  ["a script whose name starts like a version", "print 'a'", ["python-2 main.py:1"], {
    "README.md": "Run `python 2_fit.py`.",
  }],
  [
    "too many for a model",
    "import torch\nclass M(torch.nn.Module):\n  def forward(self, x): pass\nm = {'a': M}['a']()\nm(1, 2)",
    ["wrong-arguments main.py:5"],
  ],
  ["an undefined name in Python 2", "[i for i in 'a']\nprint i, file, oops", ["undefined-name main.py:2"], {
    "README.md": "Needs Python 2.7.",
  }],
  [
    "a removed name under a broad handler",
    "from scipy import misc\ntry:\n  a = misc.imread('a')\n  b = a\n  c = b\nexcept: pass",
    ["removed-api main.py:3 (perhaps)"],
  ],
  ["a removed name that is tried", "from scipy import misc\ntry: read = misc.imread\nexcept: pass", []],
  ["declared Python 2", "print 'a'\nxrange(1)", [], { "README.md": "Needs Python 2.7." }],
  ["a module named like the authors' own", "import tide_utils", ["missing-module main.py:1?"]],
  ["a declared library named so", "import tide_utils", [], { "requirements.txt": "tide-utils" }],
  ["a folder named like a library", "from datasets import load_dataset", [], { "datasets/make.py": "" }],
  ["a compiled module", "from p import fast", [], { "p/__init__.py": "", "p/fast.pyx": "" }],
  ["a module off the search path", "import tides", ["module-not-on-path main.py:1?"], { "lib/tides.py": "" }],
  ["an installed package", "import tides", [], { "src/tides/__init__.py": "", "pyproject.toml": "" }],
  ["a parser that a library adds to", `import lightning\n${parser("lightning.add_to(p)")}\na.gpus`, [], {}, "--gpus 1"],
  ["a placeholder for a choice", parser(EPOCHS), [], {}, "--mode <x|y> [options]"],
  [
    "an unknown flag of click",
    "import click\n@click.command()\n@click.option('--size')\ndef f(size): pass\nf()",
    ["unknown-option main.py:5"],
    {},
    "--si 1",
  ],
  ["a script for another program", "import ghidra\nprint(currentProgram)", []],
];

for (const [title, code, defects, files = {}, args] of [...PLAIN, ...WITH_LIBRARIES]) {
  Deno.test(`defects of Python: ${title}`, async () => {
    assert.deepEqual((await evaluate({ "main.py": code, ...files }, args)).defects, defects);
  });
}

const hasPython = spawnSync("python3", ["-c", "import sys; assert sys.version_info >= (3, 10)"]).status === 0;

Deno.test("real Python fails on exactly the programs with a certain defect", { ignore: !hasPython }, () => {
  const top = mkdtempSync(join(tmpdir(), "reprojury-"));
  const python = spawnSync("python3", ["-c", "import sys; print(sys.executable, end='')"], { encoding: "utf8" }).stdout;
  try {
    const wrong = PLAIN.filter(([, code, defects, files, args = ""], index) => {
      const cwd = join(top, String(index));
      for (const [path, text] of Object.entries({ "main.py": code, ...files })) {
        mkdirSync(dirname(join(cwd, path)), { recursive: true });
        writeFileSync(join(cwd, path), text);
      }
      const { status } = spawnSync(python, ["-S", "main.py", ...args.split(" ").filter(Boolean)], { cwd });
      return (status !== 0) !== defects.some((defect) => /\d$/.test(defect));
    });
    assert.deepEqual(wrong.map(([title]) => title), []);
  } finally {
    rmSync(top, { recursive: true });
  }
});

Deno.test("advice names what was meant", async () => {
  const fixOf = async (files: Record<string, string>, args?: string) =>
    (await evaluate(files, args)).machine.defects[0]!.fix;
  assert.equal(
    await fixOf({ "main.py": parser("add('--env_name')") }, "--env-name a"),
    "Write --env_name in the command.",
  );
  assert.equal(await fixOf({ "main.py": "np.zeros(1)" }), 'Add "import numpy as np" to main.py.');
  assert.equal(
    await fixOf({ "main.py": "fit()", "t.py": "def fit(): pass" }),
    "Import fit from t.py, which defines it.",
  );
  assert.match(await fixOf({ "src/main.py": "import helpers" }), /^Add src\/helpers.py to the package/);
});
