import assert from "node:assert/strict";
import { evaluate } from "../../../support/machine.ts";

const PRELUDE = "import argparse, glob, json, os, subprocess, sys, yaml, pandas as pd; from pathlib import Path\n";

/** What each shows, the code of main.py, what it does, and the other files and arguments. */
const CASES: [string, string, string[], Record<string, string>?, string?][] = [
  ["a path from a module of settings", "import conf\nopen(conf.DATA / 'a.csv')", ["read data/a.csv"], {
    "conf.py": "from pathlib import Path\nDATA = Path(__file__).resolve().parent / 'data'",
  }],
  [
    "a path through a helper",
    "def load(n, d='data'):\n  return pd.read_csv(f'{d}/{n}.csv')\nload('a')\nload('b', d='x')",
    [
      "read data/a.csv",
      "read x/b.csv",
    ],
  ],
  [
    "a path kept in an object",
    "class A:\n  def __init__(s, r): s.r = r\n  @property\n  def p(s): return s.r + '/a'\nclass B(A):\n  def __init__(s): super().__init__('d')\nopen(B().p)",
    ["read d/a"],
  ],
  ["a path from YAML", "c = yaml.safe_load(open('c.yml'))\nopen(c['in']['file'])", ["read c.yml", "read d/a.csv"], {
    "c.yml": "in:\n  file: d/a.csv",
  }],
  ["a path from JSON", "open(json.loads(Path('c.json').read_text())['f'][1])", ["read c.json", "read b"], {
    "c.json": '{"f": ["a", "b"]}',
  }],
  [
    "a path from TOML",
    "import tomllib\nopen(tomllib.load(open('c.toml', 'rb'))['a']['f'])",
    ["read c.toml", "read b"],
    { "c.toml": '[a]\nf = "b"' },
  ],
  [
    "a path from INI",
    "import configparser\nc = configparser.ConfigParser()\nc.read('c.ini')\nopen(c['a']['f'])\nopen(c.get('a', 'G'))",
    ["read c.ini", "read d/x", "read y"],
    {
      "c.ini": "[DEFAULT]\nroot = d\n[a]\nf = %(root)s/x\nG: y",
    },
  ],
  ["the default of a variable", "open(os.environ.get('DATA', 'data') + '/a')\nopen(os.environ['OTHER'] + '/b')", [
    "read data/a",
    "read */b",
  ], { "README.md": "Set OTHER." }],
  [
    "an option that overrides its default",
    "p = argparse.ArgumentParser()\np.add_argument('--in-file', default='/home/x/a')\nopen(p.parse_args().in_file)",
    ["read b"],
    {},
    "--in b",
  ],
  ["sys.argv", "open(sys.argv[1])\nif len(sys.argv) > 2: open('more')", ["read a", "read more (unreached)"], {}, "a"],
  [
    "click",
    "import click\n@click.group()\ndef cli(): pass\n@cli.command()\n@click.option('--out', default='o')\n@click.argument('src')\ndef do_it(src, out):\n  open(src); open(out, 'w')\ncli()",
    ["read a", "write o"],
    {},
    "do-it a",
  ],
  [
    "typer",
    "import typer\napp = typer.Typer()\n@app.command()\ndef go(src: str, out: str = typer.Option('o')):\n  open(src); open(out, 'w')\napp()",
    ["read a", "write o"],
    {},
    "a",
  ],
  [
    "fire",
    "import fire\nclass T:\n  def fit(self, data='d'): open(data)\nfire.Fire(T)",
    ["read x"],
    {},
    "fit --data=x",
  ],
  [
    "absl",
    "from absl import app, flags\nflags.DEFINE_string('a', 'x', '')\nflags.DEFINE_string('b', 'y', '')\nF = flags.FLAGS\ndef main(_): open(F.a + F.b)\napp.run(main)",
    ["read xz"],
    {},
    "--b z",
  ],
  [
    "hydra",
    "import hydra\n@hydra.main(config_path='conf', config_name='c')\ndef main(cfg): open(cfg.data.path)\nmain()",
    ["read top/two"],
    {
      "conf/c.yaml": "defaults:\n  - data: one\nroot: r",
      "conf/data/one.yaml": "path: ${root}/one",
      "conf/data/two.yaml": "path: ${root}/two",
    },
    "data=two root=top",
  ],
  [
    "settings that are run as code",
    "out = 'a'\nexec(open('c.py').read())\nopen(out)\nexec(input())\nopen(out + '.x')",
    ["read c.py", "read b", "read *.x"],
    { "c.py": "out = 'b'" },
  ],
  ["a dictionary with members", "class D(dict):\n  __getattr__ = dict.get\nopen(D(a='x').a)", ["read x"]],
  [
    "configargparse",
    "import configargparse\np = configargparse.ArgumentParser()\np.add('-c', is_config_file=True); p.add('--a'); p.add('--b')\no = p.parse_args()\nopen(o.a + o.b)",
    ["read c.txt", "read xz"],
    { "c.txt": "a = x\nb = y" },
    "-c c.txt --b z",
  ],
  [
    "data classes as options",
    "import transformers as t, dataclasses as d\n@d.dataclass\nclass A:\n  f: str = d.field(default='x')\n  g: str = 'y'\na, b = t.HfArgumentParser((A, t.TrainingArguments)).parse_args_into_dataclasses()\nopen(a.f + a.g + b.output_dir)",
    ["read xzo"],
    {},
    "--g z --output_dir o",
  ],
  ["a key that an earlier turn adds", "d = {}\nfor x in pd.more():\n  if 'k' in d: open('a', 'w')\n  d['k'] = 1", [
    "write a (perhaps)",
  ]],
  [
    "an exit with the main function's status",
    "def main():\n  open('a')\n  return 0\nraise SystemExit(main())\nopen('b')",
    ["read a"],
  ],
  ["lines as Windows ends them", "if 1 and \\\r\n    2:\r\n\topen('é/😀' +\r\n 'a')\r\n\x0c\r\nopen(f'{1.0}_{1e-5}')", [
    "read é/😀a",
    "read 1.0_1e-05",
  ]],
  ["a loop over names", "for n in ['a', 'b']:\n  for i in range(2): open('%s_%02d' % (n, i))", [
    "read a_00",
    "read a_01",
    "read b_00",
    "read b_01",
  ]],
  ["a counter", "i = 0\nfor x in pd.more():\n  open(f'{i}.txt', 'w')\n  i += 1", [
    "write 0.txt",
    "write *.txt (perhaps)",
  ]],
  ["a branch that cannot be decided", "if pd.x: n = 'd/a.csv'\nelse: n = 'd/b.csv'\nopen(n)\nif pd.y: open('c')", [
    "read d/*.csv",
    "read c (perhaps)",
  ]],
  ["what follows a return that may happen", "def f():\n  if pd.x: return\n  open('a')\nf()\nopen('b')", [
    "read a (perhaps)",
    "read b",
  ]],
  [
    "a flag that a loop may set",
    "ok = False\nfor x in [1, 2]:\n  if pd.f(x): continue\n  ok = True\nif ok: open('a')",
    ["read a (perhaps)"],
  ],
  ["a read that is caught", "try: open('a')\nexcept FileNotFoundError: open('a', 'w')", [
    "read a (guarded)",
    "write a (guarded)",
  ]],
  ["a read whose failure is raised again", "try: open('a')\nexcept OSError: raise SystemExit('no')", ["read a"]],
  ["a handler around the whole program", "def main(): open('a')\ntry: main()\nexcept Exception as e: print(e)", [
    "read a (perhaps)",
  ]],
  ["a read after a test", "if os.path.exists('a'): open('a')", ["read a (guarded)"]],
  [
    "a file that is insisted on",
    "if not Path('a').exists(): sys.exit('get a')\nassert os.path.isfile('b')\nopen('c')",
    ["read a", "read b", "read c"],
  ],
  ["a file that must be new", "if os.path.exists('a'): raise ValueError()\nopen('a', 'w')", ["write a"]],
  ["dead code", "if False: open('a')\ndef unused(): open('b')", ["read b (unreached)"]],
  ["a change of folder", "os.chdir('sub')\nopen('a')\nopen(os.path.join(os.getcwd(), '..', 'b'))", [
    "read sub/a",
    "read b",
  ]],
  [
    "a context manager",
    "import contextlib\n@contextlib.contextmanager\ndef cd(d):\n  old = os.getcwd()\n  os.chdir(d)\n  yield\n  os.chdir(old)\nwith cd('s'): open('a')\nopen('b')",
    ["read s/a", "read b"],
  ],
  ["a glob", "for f in sorted(glob.glob('d/*.csv')): pd.read_csv(f).to_csv(f.replace('d/', 'o/'))", [
    "list d/*.csv",
    "read d/*.csv",
    "write o/*.csv",
  ]],
  [
    "endings that libraries add",
    "import numpy as np, matplotlib.pyplot as plt\nnp.save('a', 1)\nplt.savefig('b')\nplt.savefig('c.pdf')",
    ["write a.npy", "write b.png", "write c.pdf"],
  ],
  ["a command", "subprocess.run([sys.executable, 'b.py', str(3)])\nos.system(f'ls {pd.x}')", [
    "spawn python b.py 3",
    "spawn ls *",
  ]],
  [
    "a pool of processes",
    "from multiprocessing import Pool\ndef f(n): open(n)\nwith Pool() as p: p.map(f, ['a', 'b'])",
    ["read a", "read b"],
  ],
  ["a model's forward", "import torch\nclass M(torch.nn.Module):\n  def forward(self, x): open(x)\nM().cuda()('a')", [
    "read a",
  ]],
  [
    "a stream",
    "pd.read_csv(sys.stdin)\nwith open('a') as f: pd.read_csv(f)\nimport io\npd.read_csv(io.StringIO('x'))",
    ["read a"],
  ],
  ["an unlisted library that saves", "import other\nother.export_mesh(1, 'out/a.obj')", ["write out/a.obj (perhaps)"]],
  [
    "a folder on the search path",
    "sys.path.insert(0, os.path.join(os.path.dirname(__file__), 'lib'))\nimport far\nopen(far.P)",
    ["read a"],
    { "lib/far.py": "P = 'a'" },
  ],
  [
    "a search for the top folder",
    "p = Path('a/b').resolve()\nwhile not (p / '.git').exists(): p = p.parent\nopen(p / 'x')",
    ["read x"],
  ],
];

for (const [title, code, events, files = {}, args] of CASES) {
  Deno.test(`the evaluator follows ${title}`, async () => {
    const found = await evaluate({ "main.py": PRELUDE + code, ...files }, args);
    assert.deepEqual([found.events, found.defects], [events, []]);
  });
}

Deno.test("a path is traced to the setting or the option that it starts with", async () => {
  const { machine } = await evaluate({
    "main.py":
      "import argparse, conf\np = argparse.ArgumentParser()\np.add_argument('--x', default='raw')\nopen(conf.D + 'a')\nopen(p.parse_args().x + '/b')",
    "conf.py": "\nD = '/home/ann/data/'",
  });
  assert.deepEqual(machine.reads.map(({ origin, option }) => [origin?.entry.path, origin?.line, option]), [
    ["conf.py", 2, undefined],
    ["main.py", 3, "--x"],
  ]);
});

Deno.test("a notebook's cells run in order, with their magics", async () => {
  const cells = [
    "%matplotlib inline\nname = 'a'",
    "%cd sub\nif name:\n  !cp {name} $name.bak",
    "%run helper.py",
    "  x = ('%s'\n   % extra)\n  %time open(x)",
    "%%bash\nls",
    "pip install tqdm",
    "later",
    "later = 1",
  ].map((source) => ({ cell_type: "code", source, outputs: [] }));
  const found = await evaluate({ "n.ipynb": JSON.stringify({ cells }), "sub/helper.py": "extra = 'b'" });
  assert.deepEqual(found.events, [
    "spawn cp a a.bak",
    "read sub/helper.py",
    "read sub/b",
    "spawn ls",
    "spawn pip install tqdm",
  ]);
  assert.deepEqual(found.defects, ["undefined-name n.ipynb:13"]);
});

Deno.test("code that multiplies its work ends, and is then unknown", async () => {
  const calls = Array.from({ length: 40 }, (_, n) => `def f${n}(x): f${n + 1}(x + 'a'); f${n + 1}(x + 'b')`);
  const loops = `${Array.from({ length: 18 }, (_, n) => `${" ".repeat(n)}for i in range(9):\n`).join("")}${
    " ".repeat(18)
  }s += s`;
  for (
    const code of [
      `${calls.join("\n")}\ndef f40(x): pass\nf0('')`,
      `s = 'ab'\n${loops}`,
      "def f(): f()\nf()",
      "a = []\nwhile True: a = [a, a]; a += a",
    ]
  ) {
    const { defects } = await evaluate({ "main.py": code });
    assert.deepEqual(defects, []);
  }
  const long = await evaluate({
    "main.py": `def f():\n${"  [a for a in range(9) for b in range(9) for c in range(9)]\n".repeat(300)}f()\nopen('a')`,
  });
  assert.deepEqual(long.events, ["spawn * (perhaps)"]);
});
