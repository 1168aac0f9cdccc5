import { testCriterion, withReadme } from "../cases.ts";

testCriterion("portable-paths", {
  "relative paths, and a comment": ["pass", {
    "a.py": '# was /home/ada/data\nopen("data/a.csv")\nopen("/tmp/x")\nget("https://x.org/home/ada")',
  }],
  "a root setting that the docs say to edit": [
    "pass?",
    withReadme("Edit the path in line 1 of `main.do`.", {
      "main.do": 'global root "C:/Users/ada/tide"\nuse "$root/a"',
    }),
  ],
  "a home folder that stands for anyone's": ["pass", { "a.py": 'example = "/home/NAME/counts.csv"' }],
  "conda's prefix": ["pass", {
    "a.py": "",
    "environment.yml": "dependencies:\n- numpy\nprefix: /home/ada/envs/tide\n",
  }],
  "Python": ["fail", { "a.py": 'x = 1\nopen("/home/ada/tide/data/a.csv")', "data/a.csv": "" }, {
    at: "a.py:2",
    after: 'open("data/a.csv")',
    blocks: true,
  }],
  "an argument's default": ["fail", { "a.py": 'p.add_argument("--out", default="/scratch/ada/out")' }],
  "R": ["fail", { "a.R": 'setwd("~/Dropbox/tide")' }],
  "Stata": ["fail", { "a.do": "cd D:\\Research\\tide" }],
  "MATLAB": ["fail", { "a.m": "addpath('/Users/ada/tools')" }],
  "Julia": ["fail", { "a.jl": 'cd("/mnt/lab/tide")' }],
  "Java": ["fail", { "A.java": 'class A { String p = "C:\\\\Users\\\\ada\\\\tide"; }' }],
  "JavaScript": ["fail", { "a.js": "read(`/home/ada/${x}`)" }],
  "C": ["fail", { "a.c": 'int main() { fopen("/home/ada/in.txt", "r"); }' }],
  "Rust": ["fail", { "a.rs": 'fn main() { File::open("/home/ada/in.txt"); }' }],
  "shell": ["fail", { "a.sh": "OUT=/gpfs/lab/ada\n" }],
  "configuration": ["fail?", { "a.py": "", "config.yaml": "seed: 1\nroot: /home/ada/data\n" }, { at: "config.yaml:2" }],
  "a folder that is only tested for": ["pass", { "a.py": 'if os.path.exists("/scratch/tides"):\n    print(1)' }],
  "a tool in the home folder": ["pass", { "a.sh": "source ~/miniconda3/etc/profile.d/conda.sh" }],
  "data in the home folder": ["fail", { "a.R": 'read.csv("~/tides/counts.csv")' }],
});
