import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import schema from "../../../schemas/reproduction-v1.schema.json" with { type: "json" };
import { readme } from "../../support/environments.ts";
import { reproducer } from "../../support/reproducing.ts";
import { testWith } from "../../support/required.ts";

const write = (path: string, text: string) => `open("${path}", "w").write(${JSON.stringify(text)})\n`;
const test = (name: string, body: (user: Awaited<ReturnType<typeof reproducer>>) => Promise<void>) =>
  testWith("uv", name, async () => {
    await using user = await reproducer();
    await body(user);
  });

test("Python and R give the shipped results, each step runs once, and the package is left alone", async (user) => {
  await user.registry.wheel("alpha", "1.0");
  const source = user.lay({
    ...readme("pip install -r requirements.txt", "export FACTOR=2", "python clean.py", "Rscript fit.R"),
    "requirements.txt": "alpha==1.0\n",
    "clean.py": 'import alpha, os\nopen("data/clean.csv", "w").write("x\\n" + os.environ["FACTOR"] + "\\n4\\n")\n',
    "fit.R":
      'write.csv(data.frame(mean = mean(read.csv("data/clean.csv")$x)), "results/mean.csv", row.names = FALSE)\n',
    "data/": "",
    "results/mean.csv": '"mean"\n3\n',
  });
  const stages = new Set<string>();
  const keepOutputs = user.folder.path("kept");
  const run = await user.run(source, { keepOutputs, onProgress: (stage) => stages.add(stage) });
  assert.deepEqual([run.as_documented, run.outcome, run.went, run.repairs], [
    "reproduced",
    "reproduced",
    ["ok", "ok"],
    [],
  ]);
  assert.deepEqual(run.made, { "data/clean.csv": "new", "results/mean.csv": "identical" });
  assert.deepEqual([run.environment.route, run.environment.packages.alpha], ["pins", "1.0"]);
  assert.deepEqual([...stages].filter((stage) => /again/.test(stage)), []);
  assert.deepEqual([existsSync(`${source}/data/clean.csv`), existsSync(`${keepOutputs}/data/clean.csv`)], [
    false,
    true,
  ]);
  const validate = new Ajv2020().compile(schema);
  assert.ok(validate(run), JSON.stringify(validate.errors));
});

test("nothing shipped is passed off as new, and noise is told from a difference", async (user) => {
  const draws = ["x\n0.51\n", "x\n0.53\n"];
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, () => new Response(draws.shift()));
  const host = `127.0.0.1:${server.addr.port}`;
  const run = await user.reproduce({
    ...readme(
      "python cached.py",
      "python appends.py",
      "python updates.py",
      "python unseen.py",
      "make",
      "python noisy.py",
    ),
    "cached.py": `import os\nif not os.path.exists("results/cached.csv"):\n    ${
      write("results/cached.csv", "a\n2\n")
    }`,
    "appends.py": 'open("results/rows.csv", "a").write("a\\n1\\n")\n',
    "updates.py": 'text = open("results/kept.csv").read()\nopen("results/kept.csv", "w").write(text)\n',
    // No reading tells this path.
    "unseen.py": 'import base64\nexec(base64.b64decode("' + btoa('open("tally.csv", "a").write("a\\n1\\n")') + '"))\n',
    "Makefile": "results/made.csv:\n\tprintf 'a\\n7\\n' > $@\n",
    "noisy.py":
      `from urllib.request import urlopen\nopen("results/noisy.csv", "wb").write(urlopen("http://${host}").read())\n`,
    "results/cached.csv": "a\n1\n",
    "results/rows.csv": "a\n1\n",
    "results/kept.csv": "a\n1\n",
    "results/made.csv": "a\n1\n",
    "results/by_hand.csv": "a\n1\n",
    "results/noisy.csv": "x\n0.52\n",
    "tally.csv": "a\n1\n",
  }, { allowNet: [host] });
  assert.deepEqual(run.made, {
    "results/by_hand.csv": "not-regenerated",
    "results/cached.csv": "differs",
    "results/kept.csv": "not-regenerated",
    "results/made.csv": "differs",
    "results/noisy.csv": "within-noise",
    "results/rows.csv": "identical",
    "tally.csv": "identical",
  });
  assert.deepEqual([run.as_documented, run.outcome], ["differs", "differs"]);
  assert.match(run.notes.join(), /Step 3 reads the shipped results\/kept\.csv/);
});

test("each repair is made on the copy, and is reported with its place", async (user) => {
  await user.registry.wheel("alpha", "1.0");
  await user.registry.wheel("pyyaml", "6.0", { files: { "yaml.py": "" } });
  const source = user.lay({
    ...readme("pip install -r requirements.txt", "python src/prepare.py", "Rscript src/fit.R", "Rscript src/table.R"),
    "requirements.txt": "alpha==1.0\n",
    "src/prepare.py":
      'import os, yaml\nos.mkdir("scratch")\nrows = open("C:\\\\Users\\\\ann\\\\study\\\\data\\\\raw.csv").read()\n' +
      'open("derived/clean.csv", "w").write(rows)\n',
    "src/fit.R":
      'x <- 1\n\nd <- read.csv("../derived/clean.csv")\nwriteLines(format(mean(d$x)), "../results/mean.txt")\n',
    "src/table.R":
      'setwd("/Users/ann/Dropbox/study")\nwriteLines(readLines("results/mean.txt"), "results/table.txt")\n',
    "data/raw.csv": "x\n2\n4\n",
    "results/table.txt": "3\n",
  });
  const run = await user.run(source);
  assert.deepEqual(run.repairs.map(({ kind, step, path, line }) => `${kind} ${step} ${path}:${line}`), [
    "missing-package 1 src/prepare.py:1",
    "machine-path 1 src/prepare.py:3",
    "output-folder 1 src/prepare.py:4",
    "working-folder 2 src/fit.R:3",
    "machine-path 3 src/table.R:1",
  ]);
  assert.deepEqual([run.as_documented, run.outcome, run.first_stop?.diagnosis.kind], [
    "stopped",
    "reproduced",
    "missing-package",
  ]);
  assert.match(Deno.readTextFileSync(`${source}/src/table.R`), /Dropbox/);
  const plain = await user.run(source, { repair: false });
  assert.deepEqual([plain.outcome, plain.repairs, plain.went], ["stopped", [], [
    "failed: missing-package, package",
    "failed: missing-file, package",
    "failed: machine-path, package",
  ]]);
});

test("a library that has changed gets the versions of the package's date", async (user) => {
  await user.registry.wheel("alpha", "1.0", { files: { "alpha.py": "old = 1" } });
  await user.registry.wheel("beta", "1.0", { needs: ["alpha"] });
  await user.registry.wheel("alpha", "2.0", { day: "2024-01-01" });
  const run = await user.reproduce({
    ...readme("pip install -r requirements.txt", "python first.py", "python second.py"),
    "CITATION.cff": "date-released: 2021-03-01\n",
    "requirements.txt": "beta==1.0\n",
    "first.py": 'import alpha\nprint("has old:", hasattr(alpha, "old"))\n',
    "second.py": "import alpha\nprint(alpha.old)\n",
  });
  assert.deepEqual([run.as_documented, run.outcome, run.environment.route], ["stopped", "ran", "dated"]);
  assert.deepEqual([run.repairs.map(({ kind }) => kind), run.log(1)], [["dated-versions"], "has old: True\n"]);
});

test("a failure is found whatever the exit code, with its file and line", async (user) => {
  const run = await user.reproduce({
    ...readme(
      "bash hides.sh",
      "sh quiet.sh",
      "python catches.py",
      "Rscript main.R",
      "make",
      "bash fine.sh",
      "python after.py",
      "python strange.py",
    ),
    "hides.sh": "python lib/divide.py > log.txt 2>&1\necho done\n",
    "lib/divide.py": `def half(x):\n    return x / 0\nhalf(1)\n${write("half.txt", "1")}`,
    "quiet.sh": "python exits.py | cat\n",
    "exits.py": "raise SystemExit(3)\n",
    "catches.py": "import traceback\ntry:\n    missing\nexcept NameError:\n    traceback.print_exc()\n",
    "main.R": 'try(stop("harmless"))\nsource("lib/fit.R")\n',
    "lib/fit.R": "x <- 1\n# Then\ny <- absent(x)\n",
    "Makefile": "all:\n\ttrue\n\tfalse\n",
    "fine.sh": "mkdir lib\ngrep absent main.R\necho done\n",
    "after.py": 'print(open("half.txt").read())\n',
    "strange.py": "import some_strangers_name\n",
  });
  assert.deepEqual(run.went, [
    "failed: error, package",
    "failed: error, package",
    "failed: undefined-name, package",
    "failed: undefined-name, package",
    "failed: error, package",
    "ok",
    "not-attempted: needs-earlier-step, unknown",
    "failed: missing-package, package",
  ]);
  assert.deepEqual([0, 2, 3, 4].map((index) => run.places[index]), [
    "lib/divide.py:2",
    "catches.py:3",
    "lib/fit.R:3",
    "Makefile:3",
  ]);
  assert.match(run.steps[0]!.diagnosis!.message, /ZeroDivisionError.*exited with 0/);
  assert.deepEqual([run.outcome, user.registry.requests.filter((path) => /stranger/.test(path))], ["stopped", []]);
});

test("steps that cannot run here are not attempted, later ones go on, and the whole is not `reproduced`", async (user) => {
  const run = await user.reproduce({
    "README.md":
      "# Study\n\n## Data\n\nThe file data/patients.csv is confidential and cannot be shared.\n\n## Run\n\n```\n" +
      "python train.py  # requires a GPU\nstata -b do tables.do\nwget https://example.org/big.zip\npython patients.py\n" +
      "python score.py <dataset>\nbash render.sh\npython score.py\n```\n",
    "train.py": write("results/scores.csv", "x\n9\n"),
    "tables.do": "display 1\n",
    "patients.py": 'open("data/patients.csv").read()\n',
    "render.sh": "some-renderer results/scores.csv\n",
    "score.py": 'open("results/table.csv", "w").write(open("results/scores.csv").read())\n',
    "results/scores.csv": "x\n1\n",
    "results/table.csv": "x\n1\n",
  });
  assert.deepEqual(run.went.map((text) => text.replace("not-attempted: ", "")), [
    "needs-gpu, sandbox",
    "needs-licence, machine",
    "needs-network, sandbox",
    "restricted-data, machine",
    "unfilled-value, unknown",
    "missing-tool, machine",
    "ok",
  ]);
  assert.deepEqual(run.made, { "results/scores.csv": "not-regenerated", "results/table.csv": "identical" });
  assert.deepEqual([run.outcome, run.summary.split(".")[0]], ["not-attempted", "Only 1 of 7 steps could be run here"]);
});

test("a step reaches no file, host or resource that it was not given, and none of it is the package's fault", async (user) => {
  const asked: string[] = [];
  const serve = (name: string) =>
    Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, () => (asked.push(name), new Response(name)));
  await using granted = serve("granted");
  await using other = serve("other");
  const get = ({ addr }: typeof other) =>
    `import urllib.request\nprint(urllib.request.urlopen("http://127.0.0.1:${addr.port}").read())\n`;
  const outside = user.folder.path("outside.txt");
  // Each ends by itself, soon after its bound.
  const files = {
    "granted.py": get(granted),
    "other.py": get(other),
    "outside.py": `import os\nos.makedirs("${user.folder.root}", exist_ok=True)\n${write(outside, "x")}${
      write("/usr/outside.txt", "x")
    }`,
    "memory.py": "import time\nheld = b'x' * 300_000_000\ntime.sleep(60)\n",
    "processes.sh": "for i in $(seq 90); do sleep 60 & done\nwait\n",
    "disk.sh": "for i in 1 2 3 4 5 6; do head -c 10000000 /dev/zero > big$i; done\nsleep 60\n",
  };
  const run = await user.reproduce(
    { ...readme(...Object.keys(files).map((name) => `${name.endsWith(".sh") ? "bash" : "python"} ${name}`)), ...files },
    { allowNet: [`127.0.0.1:${granted.addr.port}`], maxMemoryBytes: 250e6, maxProcesses: 60, maxDiskBytes: 30e6 },
  );
  assert.deepEqual(run.went, [
    "ok",
    "not-attempted: needs-network, sandbox",
    "failed: writes-outside, sandbox",
    "failed: memory-limit, sandbox",
    "failed: processes-limit, sandbox",
    "failed: disk-limit, sandbox",
  ]);
  assert.deepEqual([asked, existsSync(outside), run.made], [["granted"], false, {}]);
  const slow = await user.reproduce({ ...readme("bash slow.sh"), "slow.sh": "sleep 600\n" }, { timeoutSeconds: 0.2 });
  assert.deepEqual([slow.outcome, slow.went], ["stopped", ["timed-out: time-limit, sandbox"]]);
});

test("an interrupted run goes on from its step, without what that step had half written", async (user) => {
  const gate = Promise.withResolvers<void>();
  const asked: string[] = [];
  const stop = new AbortController();
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async ({ url }) => {
    asked.push(new URL(url).pathname);
    if (asked.length === 2) {
      stop.abort();
      await gate.promise;
    }
    return new Response("");
  });
  const call = (name: string) => `curl -s http://127.0.0.1:${server.addr.port}/${name}\n`;
  const source = user.lay({
    ...readme("bash first.sh", "bash second.sh"),
    "first.sh": `${call("first")}echo 1 > between.txt\n`,
    "second.sh": `set -e\nmkdir parts\ncat between.txt >> results/all.txt\n${call("second")}`,
    "results/all.txt": "1\n",
  });
  const allowNet = [`127.0.0.1:${server.addr.port}`];
  await assert.rejects(user.run(source, { allowNet, signal: stop.signal }), { name: "AbortError" });
  gate.resolve();
  const run = await user.run(source, { allowNet });
  assert.deepEqual([run.outcome, asked], ["reproduced", ["/first", "/second", "/second"]]);
  assert.deepEqual([...Deno.readDirSync(user.folder.path("cache/reprojury/runs"))], []);
});

test("a script's own set-up passes, and its child's silent failure does not", async (user) => {
  await user.registry.wheel("alpha", "1.0");
  const run = await user.reproduce({
    ...readme(
      "python3 -m venv .venv",
      "pip install -r requirements.txt",
      "bash all.sh",
      "python beside.py",
      "python driver.py",
    ),
    "requirements.txt": "alpha==1.0\n",
    "all.sh":
      "set -e\nsource .venv/bin/activate\npython3 -m venv env\nenv/bin/pip install alpha\nsudo apt-get install -y libfoo\n(sleep 0.2; env/bin/python a.py) >/dev/null &\n",
    "a.py": `import alpha, os\nos.makedirs("/home/ann/study/results", exist_ok=True)\n${
      write("/home/ann/study/results/a.txt", "1\n")
    }`,
    "beside.py": write("../output/b.txt", "1"),
    "driver.py": 'import subprocess, sys\nsubprocess.run([sys.executable, "child.py"])\n',
    "child.py": "raise SystemExit(2)\n",
    "results/a.txt": "1\n",
  });
  assert.deepEqual([run.went, run.made], [["ok", "ok", "ok", "failed: error, package"], {
    "results/a.txt": "identical",
  }]);
  assert.deepEqual(run.repairs.map(({ subject }) => subject), ["/home/ann/study", "../output"]);
});

test("an archive runs as its folder does, and codecheck.yml says what must come out", async (user) => {
  const zip = (cwd: string, ...args: string[]) =>
    new Deno.Command("zip", { args: ["-qrm", ...args], cwd }).outputSync();
  const folder = user.lay({
    "study/README.md": "# Study\n\nUnzip data.zip, then run `./run.sh`.\n",
    "study/run.sh": "#!/bin/sh\ncp data/a.csv table.csv\n",
    "study/data/a.csv": "x\n1\n",
    "study/table.csv": "x\n1\n",
    "study/codecheck.yml": "manifest:\n  - file: table.csv\n  - file: figure.png\n",
  });
  zip(`${folder}/study`, "data.zip", "data");
  zip(folder, "study.zip", "study");
  const run = await user.run(`${folder}/study.zip`);
  assert.deepEqual([run.outcome, run.made], ["differs", { "table.csv": "identical", "figure.png": "not-regenerated" }]);
});

test("an environment that does not install stops the run before any step", async (user) => {
  await user.registry.wheel("alpha", "1.0");
  const files = { ...readme("pip install -r requirements.txt", "python main.py"), "main.py": "import alpha\n" };
  const broken = await user.reproduce({ ...files, "requirements.txt": "alpha==9.0\n" }, { repair: false });
  assert.deepEqual([broken.outcome, broken.went, broken.environment.diagnosis?.fault], [
    "stopped",
    ["not-attempted"],
    "package",
  ]);
  const built = await user.reproduce({ ...files, "requirements.txt": "alpha==1.0\n" }, { buildOnly: true });
  assert.deepEqual([built.outcome, built.went, built.environment.packages.alpha], ["ran", ["not-attempted"], "1.0"]);
});

test("a file whose mode a step changes, and a script that it edits, are no results", async (user) => {
  const run = await user.reproduce({
    ...readme("bash run.sh"),
    "run.sh": "chmod 600 logo.png\nsed -i s/none/none/ show.sh\nchmod +x show.sh\n./show.sh\n",
    "show.sh": "#!/bin/sh\necho 1\n",
    "logo.png": "x",
  });
  assert.deepEqual([run.outcome, run.made], ["ran", {}]);
});

test("no link in an archive makes a folder of this machine the package", async (user) => {
  const folder = user.lay({ "README.md": "# Study\n\n```sh\nls\n```\n", "private/diary.txt": "Mine.\n" });
  const pack = `import tarfile
with tarfile.open("study.tar", "w") as tar:
    tar.add("README.md", "../pkg/README.md")
    link = tarfile.TarInfo("pkg/../pkg")
    link.type, link.linkname = tarfile.SYMTYPE, "${folder}/private"
    tar.addfile(link)`;
  new Deno.Command("python3", { args: ["-c", pack], cwd: folder }).outputSync();
  user.folder.write("steps.txt", "test ! -f diary.txt\n");
  const steps = user.folder.path("steps.txt");
  assert.deepEqual((await user.run(`${folder}/study.tar`, { steps })).went, ["ok"]);
});
