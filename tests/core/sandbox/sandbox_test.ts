import assert from "node:assert/strict";
import { findSandbox } from "../../../core/sandbox/sandbox.ts";
import { PACKAGE_FOLDER, Workspace } from "../../../core/sandbox/workspace.ts";
import { PATH, sandboxTest } from "../../support/harness.ts";
import { scratch } from "../../support/scratch.ts";

/** Every greedy program here stops by itself at a few times these. */
const BOUNDS = { memoryBytes: 60e6, processes: 30, diskBytes: 4e6, seconds: 100 };

async function confined(files = {}) {
  const folder = scratch({ "package/data": "shipped", "home/key": "private", ...files });
  const sandbox = await findSandbox({ PATH, HOME: folder.path("home"), LAB_KEY: "private" });
  const workspace = Workspace.create(folder.path("package"), folder.path("workspace"));
  const run = (command, options = {}) =>
    sandbox.run({ command, folder: PACKAGE_FOLDER, mounts: workspace.mounts, bounds: BOUNDS, ...options });
  return {
    ...folder,
    workspace,
    run,
    shell: (script, options) => run(["sh", "-c", script], options),
    python: (script, options) => run(["python3", "-c", `import mmap, os, threading, time\n${script}`], options),
  };
}

sandboxTest("code writes only to its workspace, and sees neither the user's files nor their variables", async () => {
  using place = await confined({ "library/a": "read " });
  const mounts = [...place.workspace.mounts, { source: place.path("library"), target: "/opt/library" }];
  const { stdout, exitCode } = await place.shell(
    `cat /opt/library/a; echo changed > data
    for path in /opt/library/new /usr/new /new ${place.path("package/data")}; do echo > $path && echo wrote $path; done
    cat ${place.path("home/key")} ~/key; cat /proc/*/environ | grep -c private; echo $GIVEN; exit 3`,
    { mounts, variables: { GIVEN: "given" } },
  );
  assert.deepEqual([stdout.tail, exitCode], ["read 0\ngiven\n", 3]);
  assert.equal(Deno.readTextFileSync(place.path("package/data")), "shipped");
  assert.equal((await place.run(["no-such-program"])).exitCode, 127);
  assert.equal((await place.run(["true"], { folder: "/none" })).exitCode, 127);
  await assert.rejects(place.shell(":", { mounts: [{ source: place.path("none"), target: "/a" }] }), {
    code: "no-sandbox",
  });
});

sandboxTest("a link that one run left does not redirect a later run's mount", async () => {
  using place = await confined();
  await place.shell(`ln -s ${place.path("home")} cache`);
  const mounts = [...place.workspace.mounts, { source: place.path("package"), target: `${PACKAGE_FOLDER}/cache/new` }];
  await assert.rejects(place.shell(":", { mounts }), /is now a link/);
});

sandboxTest("code reaches its granted server and no other, and none without a grant", async () => {
  using place = await confined();
  const asked = [];
  const serve = (name) =>
    Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, () => (asked.push(name), new Response(name)));
  await using first = serve("one");
  await using second = serve("two");
  const [granted, other] = [first, second].map(({ addr }) => `127.0.0.1:${addr.port}`);
  const script = `curl -fs ${granted} ${other}; curl -fs --noproxy '' ${other}`;
  await place.shell(script);
  assert.deepEqual(asked, []);
  const { stdout, refusedHosts } = await place.shell(script, { hosts: [granted], bounds: {} });
  assert.deepEqual([stdout.tail, refusedHosts, asked], ["one", [other], ["one"]]);
});

const FILL = "for _ in range(90): file.write(b'x' * 10**6)\nfile.flush()";
const GREEDY = {
  memory: {
    "one process": "kept = b'x' * 90_000_000",
    "many children": "for _ in range(3): os.fork()\nkept = b'x' * 12_000_000",
    "a shared mapping": `file = mmap.mmap(-1, 90_000_000)\n${FILL}`,
    "/dev/shm": "for name in 'abc': open(f'/dev/shm/{name}', 'wb').write(b'x' * 25_000_000)",
    "files with no name": "for _ in range(4): os.write(os.memfd_create('a'), b'x' * 20_000_000)",
    "a thread that outlives the first": `import ctypes
threading.Thread(target=lambda: (time.sleep(0.1), bytes([120]) * int(9e7), time.sleep(200))).start()
ctypes.CDLL(None).pthread_exit(0)`,
  },
  processes: {
    "children": "for _ in range(40):\n  if os.fork() == 0: break",
    "daemons":
      "for _ in range(40):\n  if os.fork() == 0:\n    os.setsid(); os.fork() and os._exit(0); break\n  os.wait()",
    "threads": "for _ in range(40): threading.Thread(target=time.sleep, args=[200]).start()",
  },
  disk: {
    "one file": "open('a', 'wb').write(b'x' * 5_000_000)",
    "the home and temporary folders":
      "for folder in '~', '/tmp': open(os.path.expanduser(folder + '/a'), 'wb').write(b'x' * 3_000_000)",
    "empty files": "for n in range(1200): open(f'empty-{n}', 'w')",
    "a deleted file": "file = open('b', 'wb'); os.remove('b'); file.write(b'x' * 5_000_000); file.flush()",
  },
};

for (const [bound, programs] of Object.entries(GREEDY)) {
  for (const [way, script] of Object.entries(programs)) {
    sandboxTest(`the bound on ${bound} ends code that passes it by ${way}`, async () => {
      using place = await confined();
      const bounds = bound === "memory" ? BOUNDS : { ...BOUNDS, memoryBytes: 1e9 };
      const { exceeded, peakMemoryBytes, stderr } = await place.python(`${script}\ntime.sleep(200)`, { bounds });
      assert.equal(exceeded, bound, stderr.tail);
      if (bound === "memory") assert.ok(peakMemoryBytes > BOUNDS.memoryBytes);
    });
  }
}

sandboxTest("a run that is over the bound on disk when it ends has failed too", async () => {
  using place = await confined();
  for (const script of ["head -c 5M /dev/zero > a", "fallocate -l 100M b"]) {
    assert.equal((await place.shell(script)).exceeded, "disk", script);
  }
});

sandboxTest("shared pages, reserved memory, hard links and shipped files are not held against a run", async () => {
  using place = await confined({ "package/large": new Uint8Array(6e6) });
  const script = `
reserved = mmap.mmap(-1, 10**9, flags=mmap.MAP_PRIVATE)
kept = b'x' * 40_000_000
open('a', 'wb').write(b'x' * 2_000_000)
for name in 'bcd': os.link('a', name)
children = [os.fork() or (time.sleep(1), os._exit(0)) for _ in range(6)]
for _ in children: os.wait()`;
  const { exitCode, exceeded, stderr } = await place.python(script, { bounds: { ...BOUNDS, memoryBytes: 200e6 } });
  assert.deepEqual([exitCode, exceeded], [0, undefined], stderr.tail);
});

sandboxTest("output streams and is bounded, and time or an abort ends the run", async () => {
  using place = await confined();
  const { stdout } = await place.shell("seq 100000", { logBytes: 4 });
  assert.deepEqual([new TextDecoder().decode(stdout.content), stdout.truncated], ["1\n2\n", true]);
  assert.ok(stdout.tail.endsWith("\n100000\n"));
  assert.equal((await place.shell("sleep 200", { bounds: { seconds: 0.2 } })).exceeded, "time");
  const stop = new AbortController();
  const options = { signal: stop.signal, onOutput: (_chunk, stream) => stop.abort(new Error(stream)) };
  await assert.rejects(place.shell("echo >&2; sleep 200", options), { message: "stderr" });
});

Deno.test("with no sandbox, the refusal says how to get one", async () => {
  const message = /Nothing was run.*(?:apt install bubblewrap|virtual machine).*neither podman nor Docker/s;
  await assert.rejects(findSandbox({ PATH: "" }), { code: "no-sandbox", message });
});

sandboxTest("a workspace tells what each step wrote, also after it is resumed", async () => {
  using place = await confined({ "package/out/table": "1", "package/old": "", "package/__proto__": "" });
  const { workspace } = place;
  workspace.hide(["out/table", "absent"]);
  await place.shell("test -e out/table || echo 2 > out/table; rm old; echo kept > /tmp/a; echo > constructor");
  const before = workspace.snapshot();
  // The same bytes, with the same date.
  await place.shell("cp -p data /tmp/data; sleep 1.02; cp -p /tmp/data data; cat /tmp/a > new");
  const resumed = Workspace.resume(workspace.folder);
  assert.deepEqual(resumed.changes(before), { created: ["new"], modified: ["data"], deleted: [] });
  assert.deepEqual(resumed.changes(), {
    created: ["constructor", "new"],
    modified: ["data", "out/table"],
    deleted: ["old"],
  });
  const read = (path) => Deno.readTextFileSync(resumed.fileAt(path));
  assert.deepEqual([read("new"), read("out/table")], ["kept\n", "2\n"]);
  resumed.restore(["out/table"]);
  assert.equal(read("out/table"), "1");
  assert.deepEqual(Workspace.create(place.path("package"), workspace.folder).changes().created, []);
  assert.equal(Workspace.resume(place.path("home")), undefined);
  assert.throws(() => Workspace.create(place.path("package"), place.path("home")), /no workspace/);
});

sandboxTest("links and special files that code leaves lead no read or write out of the workspace", async () => {
  using place = await confined({ "package/out/table": "1" });
  const { workspace } = place;
  workspace.hide(["out/table"]);
  const home = place.path("home");
  await place.shell(`rmdir out; ln -s ${home} out; ln -s ${home}/key absolute; ln -s ../../home/key relative
    ln -s loop loop; mkfifo pipe; ln -s $PWD/data inside; ln data hard; mkdir -p shut/in; echo > shut/in/a; chmod -R 0 shut/in shut`);
  for (const path of ["out/key", "absolute", "relative", "loop", "pipe", "../../home/key", `${home}/key`, "."]) {
    assert.equal(workspace.fileAt(path), undefined, path);
  }
  assert.equal(workspace.fileAt("inside"), workspace.fileAt("data"));
  assert.ok(workspace.changes().created.includes("shut/in/a"));
  for (const path of ["absolute", "pipe", "hard"]) workspace.write(path, "ours");
  assert.equal(Deno.readTextFileSync(workspace.fileAt("data")), "shipped");
  const outside = { code: "outside-workspace" };
  assert.throws(() => workspace.write("out/key", "ours"), outside);
  assert.throws(() => workspace.makeFolder("out/new"), outside);
  assert.throws(() => workspace.restore(["out/table"]), outside);
  workspace.hide(["out/key", "out"]);
  workspace.remove();
  assert.deepEqual([...Deno.readDirSync(home)].map(({ name }) => name), ["key"]);
  assert.equal(Deno.readTextFileSync(`${home}/key`), "private");
});
