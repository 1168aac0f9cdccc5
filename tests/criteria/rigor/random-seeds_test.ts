import { fenced, testCriterion, withReadme } from "../cases.ts";

const numpy = "import numpy as np\n";

testCriterion("random-seeds", {
  "a draw whose name only starts like a temporary file's": [
    "fail?",
    withReadme(fenced("python fit.py"), {
      "fit.py": "import numpy as np\ntemperature = np.random.normal(size=100)\nprint(temperature.mean())\n",
    }),
  ],
  "a seed in the calling script": ["pass", {
    "main.py": `${numpy}import lib\nnp.random.seed(1)`,
    "lib.py": `${numpy}def f():\n    return np.random.rand()`,
  }, { at: "main.py:3" }],
  "a seeded generator": ["pass", { "a.py": "from numpy.random import default_rng\nrng = default_rng(7)" }],
  "random_state": ["pass", { "a.py": "train_test_split(x, random_state=0)" }],
  "a seed from a documented command": [
    "pass?",
    withReadme(fenced("python a.py --seed 3"), {
      "a.py": `${numpy}p.add_argument("--seed")\nnp.random.seed(args.seed)\nnp.random.rand()`,
    }),
  ],
  "R": ["pass", { "a.R": "set.seed(1)\nrnorm(3)" }],
  "Stata": ["pass", { "a.do": "set seed 12\ngen u = runiform()" }],
  "MATLAB": ["pass", { "a.m": "rng(1);\nx = randn(3);" }],
  "Julia": ["pass", { "a.jl": "Random.seed!(1)\nx = rand(3)" }],
  "Java": ["pass", { "A.java": "class A { Random r = new Random(42); }" }],
  "another library's seed": ["fail?", { "a.py": `${numpy}import random\nrandom.seed(1)\nnp.random.rand()` }, {
    at: "a.py:4",
    says: /np\.random\.seed/,
  }],
  "a seed in an unrelated script": ["fail?", { "a.R": "set.seed(1)\nrnorm(1)", "b.R": "sample(9)" }, { at: "b.R:1" }],
  "a seeding function that nothing calls": ["fail?", {
    "a.py": `${numpy}def set_seed(s):\n    np.random.seed(s)\nnp.random.rand()`,
  }, { says: /nothing calls/ }],
  "an option with no value": ["fail?", {
    "a.py": `${numpy}p.add_argument("--seed")\nnp.random.seed(args.seed)\nnp.random.rand()`,
  }, { says: /no default/ }],
  "an option that is never applied": ["fail?", {
    "a.py": `${numpy}p.add_argument("--seed", default=1)\nnp.random.rand()`,
  }],
  "a seed only in tests": ["fail?", {
    "a.py": `${numpy}np.random.rand()`,
    "tests/test_a.py": `${numpy}import a\nnp.random.seed(1)`,
  }],
  "the clock in C": ["fail?", { "a.c": "int main() { srand(time(NULL)); return rand(); }" }, { says: /clock/ }],
  "Rust's thread generator": ["fail?", { "a.rs": "fn main() { let r = rand::thread_rng(); }" }],
  "JavaScript": ["fail?", { "a.js": "const x = Math.random();" }],
  "shuf": ["fail?", { "a.sh": "shuf -n 5 list.txt" }],
  "a pause between requests": ["not-applicable", { "a.py": "import random, time\ntime.sleep(random.random())" }],
  "a simulated p-value": ["fail?", { "a.R": "chisq.test(x, simulate.p.value = TRUE)" }],
  "a random name for the run": ["not-applicable", { "a.py": "import random\nrun_id = random.randint(0, 9999)" }],
  "seeds that only the docs give": [
    "pass?",
    withReadme("We ran the solver with seeds 1, 2 and 3.", { "a.sh": "./solver $1" }),
  ],
  "no value as the seed": ["fail?", { "a.R": "set.seed(NULL)\nrnorm(3)" }, { says: /clock or the system/ }],
  "a seed from the configuration": ["pass?", {
    "a.py": `${numpy}p.add_argument("--seed")\nnp.random.seed(args.seed)\nnp.random.rand()`,
    "config.yaml": "seed: 3\n",
  }],
  "a seed, and no draw in sight": ["pass?", { "a.R": "set.seed(1)\nfit(x)" }, { at: "a.R:1" }],
  "a network with no seed": ["fail?", { "a.py": "loss.backward()" }, { says: /trains a network/ }],
  "a reason for having none": ["pass?", withReadme("The sampler cannot be seeded.", { "a.R": "rnorm(3)" }), {
    at: "README.md:3",
  }],
});
