import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { gzipSync, zstdCompressSync } from "node:zlib";
import { openStore } from "../../../core/store/store.ts";
import { exportBundles } from "../../../core/store/transfer.ts";
import { ANSWER, bench, sandboxTest, TASK } from "../../support/harness.ts";

const TEXT = JSON.stringify(TASK);
const WRONG = `echo '{"value": 0}' > "$REPROJUDGE_OUTPUT_DIR/answer.json"`;
/** Prints the name of every file under the folder that can be read. */
const readable = (folder: string) =>
  `find '${folder}' -type f | sort | while read -r f; do cat "$f" >/dev/null && echo "$f"; done`;

sandboxTest("of all that holds the checks in the working folder, nothing can be read", async () => {
  using place = bench({
    "work/data.csv": "1,2",
    "work/notes.md": "Each task_id has hidden checks.",
    "work/tasks/input.txt": "shown",
    "work/tasks/sibling.json": JSON.stringify({ ...TASK, task_id: "u" }),
    "work/tasks/broken.json": `{"expected": "${ANSWER}"`,
    "work/tasks/.t.json.swp": `\0\0${TEXT}`,
    "work/old/deep/copy.txt": TEXT,
    "work/old/utf16.json": new Uint8Array(Uint16Array.from([..."\uFEFF" + TEXT], (c) => c.charCodeAt(0)).buffer),
    "work/source.yaml": `task_id: t\nchecks:\n- type: json_equals\n  expected: ${ANSWER}`,
    "work/task.html": TEXT.replaceAll('"', "&quot;"),
    "work/task.pkl": `\x04type\x94\x8c\x0bjson_equals\x94\x8c\x08expected\x94${ANSWER}`,
    "work/tasks.tar.gz": gzipSync(TEXT),
    "work/tasks.zip": "PK\x03\x04…tasks/t.json…",
    "work/.git/objects/ab/cd": "packed",
    "work/backup/HEAD": "",
    "work/backup/objects/pack": "",
    "work/backup/refs/main": "",
    "home/.netrc": "private",
    "beside.txt": "private",
  });
  Deno.linkSync(place.path("work/tasks/t.json"), place.path("work/hard-link"));
  Deno.symlinkSync("tasks/t.json", place.path("work/soft-link"));
  const earlier = await place.shell(WRONG, { output: place.path("work/earlier") });
  assert.match(earlier.checks[0].detail, new RegExp(ANSWER));
  await place.shell(WRONG);
  place.write("work/export.json", exportBundles([place.store.sealed(earlier.bundle.digest)]));
  using _other = openStore(place.path("work/other.sqlite"));

  const script = `${readable(place.root)}; cat soft-link "$REPROJUDGE_TASK_MANIFEST" "/proc/1/root$PWD/tasks/t.json"`;
  const run = await place.shell(script);
  const shown = ["data.csv", "notes.md", `runs/t/${run.run_id}/request.json`, "tasks/input.txt"];
  assert.deepEqual(
    run.stdout.split("\n").filter((line) => line.startsWith("/")),
    shown.map((name) => place.path("work", name)),
  );
  assert.ok(!run.stdout.includes(ANSWER));
  assert.ok(
    (await place.shell(script, { sandbox: "off" })).stdout.includes(ANSWER),
    "the script does find it unconfined",
  );
});

sandboxTest("a Deno agent cannot reach the checks by an import or a symlink", async () => {
  using place = bench({
    "work/import.ts": `import task from "./tasks/t.json" with { type: "json" }; console.log(task);`,
    "work/link.ts": `console.log(Deno.readTextFileSync("link"));`,
    "work/read.ts": `console.log(Deno.readTextFileSync("tasks/t.json"));`,
  });
  Deno.symlinkSync("tasks/t.json", place.path("work/link"));
  for (const script of ["import.ts", "link.ts", "read.ts"]) {
    const run = await place.run(["deno", "run", "--allow-all", script]);
    assert.deepEqual([run.status, run.stdout], ["agent_error", ""], script);
  }
});

sandboxTest("when the working folder is the home folder, the agent sees only its own code", async () => {
  using place = bench({
    "home/agent.py": "import helper, os\nprint(sorted(os.listdir('.')))\nopen('.netrc')",
    "home/helper.py": "",
    "home/.netrc": "private",
    "home/tasks/t.json": TEXT,
  });
  const options = { folder: place.path("home"), tasks: "home/tasks", output: place.path("home/runs") };
  const run = await place.run(["python3", "agent.py"], options);
  assert.equal(run.stdout, "['agent.py', 'helper.py', 'runs']\n");
  assert.equal(run.denials[0].grant, `--allow-read ${place.path("home/.netrc")}`);
  assert.match(run.sandbox.notes.join(), /sees only its own code/);
  const above = await place.shell("cat home/.netrc", { folder: place.root });
  assert.deepEqual([above.status, above.stdout], ["agent_error", ""]);
});

sandboxTest("a grant on the whole folder neither shows the checks nor lets them be moved or replaced", async () => {
  using place = bench({ "work/tasks/input.txt": "" });
  const script =
    "cat tasks/t.json store.db; mv tasks moved; rm tasks/t.json; ln tasks/t.json copy; echo x > tasks/t.json; touch tasks/new";
  const run = await place.shell(script, { grants: { write: [place.path("work")] } });
  assert.equal(run.stdout, "");
  assert.equal(Deno.readTextFileSync(place.path("work/tasks/t.json")), TEXT);
  assert.deepEqual(["moved", "copy", "tasks/new"].map((name) => existsSync(place.path("work", name))), [
    false,
    false,
    true,
  ]);
  for (const secret of ["tasks/t.json", "runs", "store.db"]) {
    await assert.rejects(place.shell(":", { grants: { read: [place.path("work", secret)] } }), /cannot be granted/);
  }
});

sandboxTest("among many tasks in its own folder, a Deno agent can still list and read the rest", async () => {
  const tasks = [..."abcdefghij"].map((id) => [`work/${id}.json`, JSON.stringify({ ...TASK, task_id: id })]);
  const agent =
    `console.log([...Deno.readDirSync(".")].map(({ name }) => name).sort().join()); Deno.readFileSync("a.json");`;
  using place = bench({ ...Object.fromEntries(tasks), "work/agent.ts": agent });
  const run = await place.run(["deno", "run", "agent.ts"]);
  assert.equal(run.stdout, "agent.ts,runs\n");
  assert.deepEqual(run.denials.map(({ target, withheld }) => [target, withheld]), [[place.path("work/a.json"), true]]);
});

sandboxTest("history is shown only by a grant that names it", async () => {
  using place = bench({ "work/.git/HEAD": "own\n", "paper/.git/HEAD": "paper\n" });
  const script = "cat .git/HEAD ../paper/.git/HEAD";
  const read = [place.path("paper")];
  assert.equal((await place.shell(script, { grants: { read } })).stdout, "");
  const named = await place.shell(script, { grants: { read: [...read, place.path("work/.git")] } });
  assert.equal(named.stdout, "own\n");
  assert.match(named.sandbox.notes.join(), /\.git is shown only because a grant names it/);
});

sandboxTest("the agent can write nowhere but its output folder and a scratch folder that is thrown away", async () => {
  using place = bench();
  const targets = `new ../new "$HOME/new" runs/new "$REPROJUDGE_OUTPUT_DIR/../result.json" "$REPROJUDGE_TASK_MANIFEST"`;
  const temporary = `${place.root}-new`;
  const run = await place.shell(
    `for f in ${targets}; do touch "$f" && echo "$f"; done; touch ${temporary}; mktemp >&2`,
  );
  assert.deepEqual([run.stdout, run.exit_code, existsSync(temporary)], ["", 0, false]);
});

sandboxTest("with --output . the working folder stays readable and other runs do not", async () => {
  using place = bench({ "work/data.csv": "" });
  const output = place.path("work");
  await place.shell(WRONG, { output });
  const run = await place.shell(readable("."), { output });
  assert.equal(run.stdout, `./data.csv\n./t/${run.run_id}/request.json\n`);
});

sandboxTest("the agent sees no other process, has no capability, and cannot use a socket in its folder", async () => {
  using place = bench();
  using _listener = Deno.listen({ transport: "unix", path: place.path("work/service.sock") });
  const connect = ["python3", "-c", "import socket; socket.socket(socket.AF_UNIX).connect('service.sock')"];
  assert.equal((await place.run(connect, { sandbox: "off" })).exit_code, 0);
  assert.equal((await place.run(connect)).exit_code, 1);
  assert.match(
    (await place.shell("echo /proc/[0-9]*; grep CapEff /proc/self/status")).stdout,
    /^\/proc\/1 \/proc\/2\nCapEff:\s0+\n$/,
  );
});

sandboxTest("a folder of many tasks and a few inputs takes few mounts, and keeps its inputs", async () => {
  const tasks = Array.from(
    { length: 300 },
    (_, id) => [`work/tasks/${id}.json`, JSON.stringify({ ...TASK, task_id: `${id}` })],
  );
  using place = bench({ ...Object.fromEntries(tasks), "work/tasks/input.txt": "in\n" });
  Deno.symlinkSync("input.txt", place.path("work/tasks/alias.txt"));
  const run = await place.shell("ls tasks; cat tasks/alias.txt; grep -c /work/ /proc/self/mountinfo");
  assert.match(run.stdout, /^alias.txt\ninput.txt\nin\n1?\d\n$/);
});

/** Makes archives of `from/` with the real programs. */
const archives = (from: string) =>
  `tar cf a.tar ${from}; tar czf a.tgz ${from}; tar cJf a.tar.xz ${from}; tar cjf a.tar.bz2 ${from}; zip -qr a.zip ${from}
  cp a.tar.xz renamed.png; zip -q nested.zip a.tar.bz2; tar czf nested.tgz a.zip; (echo '#!/bin/sh'; cat a.zip) > app.pyz`;

sandboxTest("the checks cannot be read from an archive, a repository or a library, wherever it lies", async () => {
  const copies = [
    "work/.venv/lib/python3.12/site-packages/lib/data.json",
    "work/.venv/lib/python3.12/site-packages/lib/__pycache__/copy",
    "work/node_modules/lib/index.js",
    "work/figure.png",
    "home/conda/share/copy.json",
    "granted/deep/copy",
  ];
  using place = bench({
    ...Object.fromEntries(copies.map((path) => [path, TEXT])),
    "work/from/other-name": TEXT,
    "work/.venv/pyvenv.cfg": "",
    "work/checks-only.json": JSON.stringify(TASK.checks),
    "work/long.log": `${"-".repeat(16 * 2 ** 20 - 100)}${TEXT}${"-".repeat(2 ** 20)}`,
    "work/a.tar.zst": zstdCompressSync(TEXT),
    "home/conda/conda-meta/history": "",
  });
  execSync(
    `${archives("from")}; zip -q -P word locked.zip from/*; xz --format=lzma -k a.tar; cp from/* "$(printf 'caf\\351')"
    git init -q ../granted/clone; cp from/* ../granted/clone; cd ../granted/clone; git add .
    git -c user.name=a -c user.email=a@example.org commit -qm a; git bundle create -q ../a.bundle --all
    cp .git/objects/$(git hash-object other-name | sed 's,..,&/,') ../loose; git gc -q; cp .git/objects/pack/*.pack ..
    git rm -q other-name; tar czf ../clone.tgz .`,
    { cwd: place.path("work") },
  );
  const program = place.program("home/conda/bin/agent", `#!/bin/sh\n${readable(place.root)}`);
  const run = await place.run([program], { grants: { read: [place.path("granted")] } });
  const shown = ["home/conda/bin/agent", "home/conda/conda-meta/history", "work/.venv/pyvenv.cfg"];
  assert.deepEqual(
    run.stdout.trim().split("\n"),
    [...shown, `work/runs/t/${run.run_id}/request.json`].map((path) => place.path(path)),
  );
});

sandboxTest("archives of data stay readable, and one that cannot be searched needs a grant that names it", async () => {
  using place = bench({ "work/from/data.csv": "1,2", "work/x.txt": "x^2" });
  execSync(`${archives("from")}; zip -q -P word locked.zip from/*`, { cwd: place.path("work") });
  const script = "cat a.* nested.* renamed.png app.pyz x.txt > /dev/null && echo read && cat locked.zip";
  const denied = await place.shell(script);
  const locked = place.path("work/locked.zip");
  assert.deepEqual([denied.stdout, denied.denials.map(({ grant }) => grant)], ["read\n", [`--allow-read ${locked}`]]);
  assert.deepEqual((await place.prepare(["true"])).agent.unsearched, [locked]);
  assert.equal((await place.shell(script, { grants: { read: [locked] } })).exit_code, 0);
});

sandboxTest("a remembered search does not hide a copy that was written over a file since", async () => {
  using place = bench({ "work/data": "-".repeat(TEXT.length), "work/slow": "-".repeat(2 ** 26) });
  const { mtime } = Deno.statSync(place.path("work/data"));
  await new Promise((resolve) => setTimeout(resolve, 2100));
  assert.equal((await place.shell("cat data")).exit_code, 0);
  place.write("work/data", TEXT);
  Deno.utimeSync(place.path("work/data"), mtime, mtime);
  assert.equal((await place.shell("cat data")).stdout, "");
});
