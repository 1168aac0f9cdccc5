/** Slips of real packages that once got a wrong diagnosis, or none. */
import assert from "node:assert/strict";
import { readme } from "../../support/environments.ts";
import { reproducer } from "../../support/reproducing.ts";
import { testWith } from "../../support/required.ts";

const copies = (from: string, to: string) => `text = open("${from}").read()\nopen("${to}", "w").write(text)\n`;

testWith("uv", "a wrong name stops the run as documented, and is repaired where it can mean one file", async () => {
  await using user = await reproducer();
  const run = await user.reproduce({
    "README.md":
      "# Study\n\nRun these in order:\n\n```\nfit_model.py\n```\n\nThen:\n\n```\npython case.py\npython moved.py\n" +
      "cp data/first run.csv results/d.csv\npython other.py\n```\n",
    "fit-model.py": copies("data/a.csv", "results/a.csv"),
    "case.py": copies("data/A.csv", "results/b.csv"),
    "moved.py": copies("old/data/a.csv", "results/c.csv"),
    "other.py": `for name in "data/a.csv", "test/a.csv":\n  text = open(name).read()\n  open("made/e.csv", "w")\n`,
    ...Object.fromEntries(
      ["data/a", "data/first run", ...["a", "b", "c", "d"].map((name) => `results/${name}`)].map((
        name,
      ) => [`${name}.csv`, "x\n1\n"]),
    ),
  });
  assert.deepEqual(run.repairs.map(({ kind, subject, path, line }) => `${kind} ${subject} ${path}:${line}`), [
    "file-name fit_model.py README.md:6",
    "file-name data/A.csv case.py:1",
    "file-name old/data/a.csv moved.py:1",
    "file-name data/first run.csv README.md:14",
    "output-folder made other.py:3",
  ]);
  assert.deepEqual(run.went, ["ok", "ok", "ok", "ok", "failed: missing-file, package"]);
  assert.deepEqual([run.steps[0]!.ran_as?.command, run.first_stop?.step], ["python fit-model.py", 1]);
  assert.deepEqual(["a", "b", "c", "d"].map((name) => run.made[`results/${name}.csv`]), Array(4).fill("identical"));
});

testWith("uv", "what a failed step deleted is put back, and an empty folder is named as the cause", async () => {
  await using user = await reproducer();
  const run = await user.reproduce({
    ...readme("python mine.py", "python count.py", "python external.py", "bash done.sh"),
    "done.sh": 'echo "See the `study/results` folder."\n',
    "mine.py":
      'import os, shutil\nshutil.rmtree("mined")\nos.mkdir("mined")\nraise ValueError(os.path.abspath("repos/a"))\n',
    "count.py": 'import os\nopen("results/n.txt", "w").write(str(len(os.listdir("mined"))))\n',
    "external.py": 'open("tool/settings.txt")\n',
    ".gitmodules": '[submodule "tool"]\n\tpath = tool\n',
    "tool/": "",
    "repos/a/": "",
    "mined/one.txt": "1",
    "results/n.txt": "1",
  });
  assert.deepEqual(run.went, ["failed: empty-input, package", "ok", "not-attempted: needs-download, machine", "ok"]);
  assert.equal(run.made["results/n.txt"], "identical");
  assert.doesNotMatch(JSON.stringify(run.steps[0]!.diagnosis), /\/work\/package/);
});

testWith("uv", "code that runs only on versions of its date is stopped as documented", async () => {
  await using user = await reproducer();
  await user.registry.wheel("alpha", "1.0", { files: { "alpha.py": "old = 1" } });
  await user.registry.wheel("alpha", "2.0", { day: "2024-01-01" });
  const source = user.lay({
    ...readme("pip install -r requirements.txt", "python main.py"),
    "CITATION.cff": "date-released: 2021-03-01\n",
    "requirements.txt": "alpha\n",
    "main.py": "import alpha\nprint(alpha.old)\n",
  });
  const run = await user.run(source);
  assert.deepEqual([run.as_documented, run.outcome, run.environment.route], ["stopped", "ran", "dated"]);
  assert.deepEqual([run.repairs.map(({ kind }) => kind), run.first_stop?.diagnosis.line], [["dated-versions"], 2]);
  const plain = await user.run(source, { repair: false });
  assert.deepEqual([plain.outcome, plain.environment.route], ["stopped", "today"]);
});

testWith(
  "uv",
  "all that a script imports and the list lacks is added in one repair, and another matplotlib is noted",
  async () => {
    await using user = await reproducer();
    await user.registry.wheel("matplotlib", "3.5.3");
    await user.registry.wheel("tqdm", "4.0");
    await user.registry.wheel("pyyaml", "6.0", { files: { "yaml.py": "" } });
    const run = await user.reproduce({
      ...readme("pip install -r requirements.txt", "python main.py"),
      "requirements.txt": "matplotlib==3.5.3\n",
      "a.svg": "<svg><dc:title>Matplotlib v3.7.0,</dc:title></svg>",
      "main.py": "import yaml\nimport tqdm\n",
    });
    assert.deepEqual([run.went, run.repairs.length], [["ok"], 1]);
    assert.match(run.repairs[0]!.message, /needs pyyaml and tqdm, which requirements.txt does not bring/);
    assert.match(run.notes.join(), /drawn with matplotlib 3\.7\.0, and this run has 3\.5\.3/);
  },
);

testWith("uv", "without repairs, no line of a dated package's list is dropped", async () => {
  await using user = await reproducer();
  await user.registry.wheel("alpha", "1.0");
  const run = await user.reproduce({
    ...readme("pip install -r requirements.txt", "python main.py"),
    "CITATION.cff": "date-released: 2021-03-01\n",
    "requirements.txt": "alpha\nnowhere\n",
    "main.py": "import alpha\n",
  }, { repair: false });
  assert.deepEqual([run.outcome, run.environment.diagnosis?.kind], ["stopped", "not-found"]);
});

testWith("uv", "a step that reaches a limit keeps the figures that it finished", async () => {
  await using user = await reproducer();
  const run = await user.reproduce({
    ...readme("bash draw.sh"),
    "draw.sh":
      "echo '<svg></svg>' > whole.svg\necho '<svg>' > half.svg\nfor i in $(seq 90); do sleep 60 & done\nwait\n",
  }, { maxProcesses: 60 });
  assert.deepEqual([run.went, run.made], [["failed: processes-limit, sandbox"], { "whole.svg": "new" }]);
});
