import assert from "node:assert/strict";
import { eventsOf } from "./support.ts";

Deno.test("make follows a goal's prerequisites, with variables, patterns and automatic variables", async () => {
  const Makefile = [
    "PY ?= python",
    "FIGS := $(patsubst src/%.py,out/%.pdf,$(wildcard src/*.py))",
    "all: table.tex $(FIGS)",
    "table.tex: data/a.csv",
    "\t@$(PY) table.py > $@",
    "out/%.pdf: src/%.py",
    "\t$(PY) $<",
    "other:",
    "\tpython other.py",
  ].join("\n");
  assert.deepEqual(await eventsOf("make", { Makefile, "table.py": "1", "src/a.py": "1" }), [
    "read data/a.csv",
    "write table.tex",
    "read table.py",
    "write table.tex",
    "read src/a.py?",
    "read src/a.py?",
    "write out/a.pdf?",
  ]);
});

Deno.test("make takes variables from its command, and a Makefile that expands without end is harmless", async () => {
  const Makefile = "A = $(A)$(A)\nN = 1\nfit:\n\tpython fit$(N).py $(A)";
  assert.deepEqual(await eventsOf("make N=2 fit", { Makefile }), ["read fit2.py"]);
});

Deno.test("make finds a target that variables in braces spell", async () => {
  const Makefile = "D = out\nS = fit.py\n${D}/a.txt: ${S}\n\ttrue";
  assert.deepEqual(await eventsOf("make out/a.txt", { Makefile }), ["read fit.py", "write out/a.txt"]);
});

Deno.test("a Snakefile's outputs count as made before its inputs are read", async () => {
  const Snakefile =
    'rule all:\n  input: "out/a.csv"\nrule fit:\n  input: "data/{n}.csv"\n  output: "out/{n}.csv"\n  script: "fit.py"';
  assert.deepEqual(await eventsOf("snakemake -c1", { Snakefile }), [
    "write out/*.csv?",
    "read out/a.csv?",
    "read data/*.csv?",
    "read fit.py?",
  ]);
});

Deno.test("a Snakefile's command gets its rule's files", async () => {
  const Snakefile =
    'rule fit:\n  input: raw="a.csv", more=config["b"]\n  output: "c.csv"\n  shell: "python fit.py {input.raw} {output}"';
  const files = { Snakefile, "fit.py": 'import sys\nopen(sys.argv[1])\nopen(sys.argv[2], "w")' };
  assert.deepEqual((await eventsOf("snakemake", files)).slice(-2), ["read a.csv?", "write c.csv?"]);
});

Deno.test("a container runs its own command, among the files that it copied", async () => {
  const Dockerfile = 'FROM python\nWORKDIR /home/ann/study\nCOPY . .\nCMD ["python", "fit.py"]';
  const files = { Dockerfile, "fit.py": 'open("/home/ann/study/data/a.csv")' };
  assert.deepEqual(await eventsOf("docker run study", files), ["read fit.py?", "read data/a.csv?"]);
});
