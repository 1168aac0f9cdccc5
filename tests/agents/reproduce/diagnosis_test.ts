import assert from "node:assert/strict";
import * as fc from "fast-check";
import { diagnose } from "../../../agents/reproduce/diagnosis/diagnose.ts";
import { withPathReplaced } from "../../../agents/reproduce/repairs.ts";
import { boundsWith } from "../../../core/sandbox/bounds.ts";

const FILES = {
  "main.py": "import helpers\n",
  "lib/helpers.py": "",
  "fit.R": 'x <- 1\nlibrary(lme4)\nggsave("figures/a.pdf")\n',
  "report.Rmd": "",
  "run.sh": "",
  "Makefile": "",
  "model.m": "",
  "sim.jl": "",
  "master.do": "clear\nuse data/panel.dta\n",
  "data/Raw.csv": "",
};

function told(log: string, { exitCode = 1, script = "main.py", source = "command", lacks = [], route = "pins" } = {}) {
  const paths = Object.keys(FILES);
  const failure = diagnose({ log, exitCode, bounds: boundsWith(), refusedHosts: [] }, [], {
    step: { command: `start ${script}`, folder: ".", source, scripts: [script], reads: [], writes: [] },
    files: {
      code: paths,
      all: paths,
      text: (path) => FILES[path],
      isFolder: (path) => ["", "data", "lib"].includes(path),
    },
    environment: { lacks, route, notes: [] },
  });
  return failure && `${failure.kind} ${failure.fault} ${failure.path}:${failure.line}`;
}

const traceback = (last: string, code = "work()") =>
  `Traceback (most recent call last):\n  File "/work/package/main.py", line 7, in <module>\n    ${code}\n` +
  `  File "/opt/env/lib/other.py", line 90, in work\n    more()\n${last}\n`;

Deno.test("a Python error is placed in the package's own code, and what we lack is never blamed on it", () => {
  for (
    const [last, expected] of [
      ["ModuleNotFoundError: No module named 'seaborn'", "missing-package package"],
      ["ModuleNotFoundError: No module named 'helpers'", "module-not-on-path package"],
      ["FileNotFoundError: [Errno 2] No such file or directory: 'data/raw.csv'", "wrong-case package"],
      ["OSError: Cannot save file into a non-existent directory: 'out/tables'", "output-folder package"],
      ["FileNotFoundError: [Errno 2] No such file or directory: '/home/sandbox/Dropbox/a.csv'", "machine-path package"],
      ["AttributeError: module 'numpy' has no attribute 'float'", "changed-library package"],
      ["KeyError: 'OPENAI_API_KEY'", "needs-credential sandbox"],
      [
        "urllib.error.URLError: <urlopen error [Errno -3] Temporary failure in name resolution>",
        "needs-network sandbox",
      ],
      ["AssertionError: Torch not compiled with CUDA enabled", "needs-gpu sandbox"],
      ["_tkinter.TclError: no display name and no $DISPLAY environment variable", "needs-display sandbox"],
      ["EOFError: EOF when reading a line", "needs-keyboard sandbox"],
      ["MemoryError", "memory-limit sandbox"],
      ["ValueError: Failed to find font Helvetica:style=normal, and fallback was disabled", "missing-font machine"],
      ["RuntimeError: Failed to process string with tex because latex could not be found", "missing-tool machine"],
      ["ImportError: libGL.so.1: cannot open shared object file: No such file or directory", "missing-tool machine"],
      ["gurobipy.GurobiError: No Gurobi license found", "needs-licence machine"],
    ]
  ) assert.equal(told(traceback(last)), `${expected} main.py:7`, last);
  const lacks = [{ part: "Python", name: "seaborn", reason: "It has no build for this system." }];
  assert.equal(
    told(traceback("ModuleNotFoundError: No module named 'seaborn'"), { lacks }),
    "package-unavailable machine main.py:7",
  );
  assert.equal(told(traceback("ValueError: bad", 'print("no GPU")')), "error package main.py:7");
  assert.equal(
    told(traceback("IndexError: list index out of range", "sys.argv[1]"), { source: "inferred" }),
    "unfilled-value unknown main.py:7",
  );
  const download = "curl: (6) Could not resolve host: example.org\n";
  assert.equal(
    told(download + traceback("FileNotFoundError: [Errno 2] No such file or directory: 'a.csv'")),
    "needs-network sandbox main.py:7",
  );
  const chained = traceback("socket.gaierror: [Errno -2] Name or service not known") +
    `\nDuring handling of the above exception, another exception occurred:\n\n${traceback("RuntimeError: no data")}`;
  assert.equal(told(chained), "needs-network sandbox main.py:7");
});

Deno.test("each language's log gives the cause, the file and the line", () => {
  for (
    const [script, log, expected] of [
      [
        "main.py",
        `  File "main.py", line 2\n    print "a"\n    ^\nSyntaxError: Missing parentheses in call to 'print'.`,
        "python-2 package main.py:2",
      ],
      [
        "fit.R",
        "Error in library(lme4) : there is no package called ‘lme4’\nExecution halted",
        "missing-package package fit.R:2",
      ],
      [
        "fit.R",
        "Error in `ggsave()`:\n! Cannot find directory 'figures'.\nBacktrace:\nExecution halted",
        "output-folder package fit.R:3",
      ],
      [
        "report.Rmd",
        "Error:\n! object 'fit' not found\nBacktrace:\n 1. summary(fit)\n\nQuitting from lines 12-20 [model] (report.Rmd)\nExecution halted",
        "undefined-name package report.Rmd:12",
      ],
      [
        "report.Rmd",
        "Error: pandoc version 1.12.3 or higher is required and was not found.\nExecution halted",
        "missing-tool machine report.Rmd:null",
      ],
      ["run.sh", "run.sh: line 4: sbatch: command not found", "missing-tool machine run.sh:4"],
      ["run.sh", "run.sh: line 2: $'\\r': command not found", "windows-line-ends package run.sh:2"],
      ["run.sh", "run.sh: line 3: cd: /Users/ann/study: No such file or directory", "machine-path package run.sh:3"],
      [
        "Makefile",
        "make: *** No rule to make target 'data/a.csv', needed by 'all'.  Stop.",
        "missing-file package Makefile:null",
      ],
      ["Makefile", "Makefile:2: *** missing separator.  Stop.", "syntax-error package Makefile:2"],
      [
        "model.m",
        "error: 'beta0' undefined\nerror: called from\n    model at line 3 column 1",
        "undefined-name package model.m:3",
      ],
      [
        "model.m",
        "Error using load\nUnable to find file or directory 'a.mat'.\n\nError in model (line 5)\nload('a.mat')",
        "missing-file package model.m:5",
      ],
      [
        "sim.jl",
        "ERROR: LoadError: UndefVarError: `n` not defined\nStacktrace:\n [1] top-level scope\n   @ /work/package/sim.jl:8\nin expression starting at /work/package/sim.jl:8",
        "undefined-name package sim.jl:8",
      ],
      [
        "master.do",
        ". do master.do\n\n. clear\n\n. use data/panel.dta\nfile data/panel.dta not found\nr(601);\n",
        "missing-file package master.do:2",
      ],
    ]
  ) assert.equal(told(log, { script, exitCode: 0 }), expected, log);
});

Deno.test("warnings, caught errors and talk of errors are no failure", () => {
  for (
    const log of [
      "Error in log(-1) : caught by try\nWarning message:\nNaNs produced\n",
      "error: 0.031\nError: 12%\nr(2) = 0.4\nERROR: root logger says hello\n",
      `Exception ignored in: <function Pool.__del__>\n${traceback("OSError: [Errno 9] Bad file descriptor")}`,
      "findfont: Font family 'Arial' not found.\nrm: cannot remove 'a': No such file or directory\n",
    ]
  ) assert.equal(told(log, { exitCode: 0 }), undefined, log);
});

Deno.test("any log of a failed step gets a diagnosis", () => {
  const lines = [
    ...traceback("KeyError:").split("\n"),
    "Error in f() :",
    "Execution halted",
    "r(1);",
    ". do a",
    "reprojury: error in cell 1 of a.ipynb",
    "error: called from",
    "parse error:",
    "reprojury: exit 1: x",
    "The above exception was the direct cause",
  ];
  const log = fc.array(fc.oneof(fc.constantFrom(...lines), fc.string()), { maxLength: 30 });
  fc.assert(fc.property(log, (each) => told(each.join("\n")) !== undefined), { seed: 1, numRuns: 300 });
});

Deno.test("a machine's path is replaced however it is spelled, and a longer name is left", () => {
  const replaced = (text: string) => withPathReplaced(text, "C:/study", "/work/package");
  assert.equal(
    replaced(String.raw`r"C:\study\data\a.csv" "C:\\study\\b" "C:/study/c\n" C:/study2`),
    String.raw`r"/work/package/data/a.csv" "/work/package/b" "/work/package/c\n" C:/study2`,
  );
});

Deno.test("an absent file that a driver reports and passes over is a failure, and an absent cache is none", () => {
  const absent = "[Errno 2] No such file or directory: 'data/b.csv'";
  assert.equal(
    told(`lib/helpers.py failed with error: ${absent}`, { exitCode: 0 }),
    "missing-file package lib/helpers.py:null",
  );
  assert.equal(told(`Loading the cache failed: ${absent}`, { exitCode: 0 }), undefined);
});

Deno.test("a library that refuses a call on versions of our choosing is not blamed on the package", () => {
  const log = traceback("TypeError: bar() got multiple values").replace("/lib/", "/site-packages/");
  assert.deepEqual([told(log), told(log, { route: "dated" })], ["error package main.py:7", "error unknown main.py:7"]);
});

Deno.test("what a library itself fails to import is not blamed on the package", () => {
  const log = traceback("ModuleNotFoundError: No module named 'curvekit'").replace("lib/other", "site-packages/mail/a");
  assert.equal(told(log), "package-unavailable unknown main.py:7");
});

Deno.test("an error from inside an R library is the package's only on the versions that it fixed", () => {
  const log = "Error in `na_if()`:\n! Can't convert `y` <character> to match type of `x` <data.frame>.\nBacktrace:\n" +
    ' 1. dplyr::na_if(., "no")\nreprojury: error at /work/package/fit.R:3\nExecution halted\n';
  assert.equal(told(log, { script: "fit.R" }), "error package fit.R:3");
  assert.equal(told(log, { script: "fit.R", route: "today" }), "error unknown fit.R:3");
});

Deno.test("a Python that was built without part of its library is the machine's fault", () => {
  assert.equal(told(traceback("ModuleNotFoundError: No module named '_sqlite3'")), "missing-tool machine main.py:7");
});

Deno.test("a known password is masked before a long line is cut", () => {
  const password = ["helio", "trope", "-on-the-hill"].join("");
  for (let padding = 150; padding < 300; padding += 5) {
    const log = traceback(`ValueError: ${"x".repeat(padding)}=${password}`);
    const failure = diagnose({ log, exitCode: 1, bounds: boundsWith(), refusedHosts: [] }, [], {
      step: { command: "python main.py", folder: ".", source: "command", scripts: [], reads: [], writes: [] },
      files: { code: [], all: [], text: () => undefined, isFolder: () => false },
      environment: { lacks: [], route: "pins", notes: [] },
      secrets: [password],
    });
    assert.doesNotMatch(JSON.stringify(failure), /helio/);
  }
});

Deno.test("an R Markdown error is placed at its chunk", () => {
  const log = 'Error in `file()`:\n! cannot open the connection\nBacktrace:\n 1. └─utils::read.csv("no.csv")\n\n' +
    "In addition: cannot open file 'no.csv': No such file or directory\n\n" +
    "reprojury: error at /work/package/report.Rmd:9\n\nExecution halted\n";
  assert.equal(told(log, { script: "report.Rmd" }), "missing-file package report.Rmd:9");
});
