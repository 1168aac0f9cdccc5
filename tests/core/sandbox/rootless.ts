/** Started by container_test.ts, in a home folder of its own. */
import assert from "node:assert/strict";
import { buildImage } from "../../../core/sandbox/container/build.ts";
import { findSandbox } from "../../../core/sandbox/sandbox.ts";
import { PACKAGE_FOLDER, Workspace } from "../../../core/sandbox/workspace.ts";

const HOME = Deno.cwd();

async function shell(script) {
  const { success, stdout, stderr } = await new Deno.Command("/bin/sh", { args: ["-ec", script] }).output();
  assert.ok(success, new TextDecoder().decode(stderr));
  return new TextDecoder().decode(stdout);
}

function serve(answer) {
  const seen = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    seen.push(request.url);
    return new Response(answer);
  });
  return { seen, port: server.addr.port, [Symbol.asyncDispose]: () => server.shutdown() };
}

const get = ({ port }) =>
  `bash -c 'exec 3<>/dev/tcp/127.0.0.1/${port} && printf "GET / HTTP/1.0\\r\\nHost: a\\r\\n\\r\\n" >&3 && tail -n 1 <&3'`;

// An image of this machine's own files, and a bubblewrap that cannot start.
await shell(`
  mkdir image package broken
  programs="/bin/sh /bin/bash /bin/cat /bin/sleep /usr/bin/head /usr/bin/tail /usr/bin/env"
  cp --parents -L $programs $(ldd $programs ./deno | grep -o '[[:space:]]/[^ ]*' | sort -u) image
  tar --owner=0 --group=0 -C image -cf image.tar . && podman import -q image.tar base
  echo shipped > package/data; echo private > secret
  printf '#!/bin/sh\\nexit 1\\n' > broken/bwrap; chmod +x broken/bwrap`);
const caller = { ...Deno.env.toObject(), PATH: `${HOME}/broken:${Deno.env.get("PATH")}`, LAB_KEY: "private" };
const sandbox = await findSandbox({ ...caller, REPROJURY_SANDBOX_IMAGE: "base" });
const workspace = Workspace.create("package", 'a,"b');
const run = (script, options = {}, on = sandbox) =>
  on.run({ command: ["sh", "-c", script], folder: PACKAGE_FOLDER, mounts: workspace.mounts, ...options });

Deno.test("without bubblewrap or the image, the refusal says what to pull", async () => {
  await assert.rejects(findSandbox(caller), { code: "no-sandbox", message: /podman pull \S+buildpack-deps/ });
});

Deno.test("a container has its mounts and its granted server, and nothing else", async () => {
  await using granted = serve("one\n");
  await using other = serve("two\n");
  const script = `cat data > copy; cat ${HOME}/secret; echo $LAB_KEY$HOME; echo > /bin/new || echo refused
    ${get(granted)}; ${get(other)}; exit 125`;
  const outcome = await run(script, { hosts: [`127.0.0.1:${granted.port}`] });
  assert.deepEqual([sandbox.kind, outcome.exitCode], ["podman", 125], outcome.stderr.tail);
  assert.equal(outcome.stdout.tail, "/home/sandbox\nrefused\none\n");
  assert.deepEqual([workspace.changes().created, other.seen], [["copy"], []]);
  await assert.rejects(run(":", { mounts: [{ source: `${HOME}/none`, target: "/a" }] }), { code: "no-sandbox" });
});

Deno.test("a container is ended at each bound, and none is left", async () => {
  const bounds = { memoryBytes: 30e6, processes: 20, diskBytes: 2e6, seconds: 120 };
  const cases = {
    memory: "head -c 20M /dev/zero > /dev/shm/a; { head -c 20M /dev/zero; sleep 200; } | tail -c 20M",
    processes: "bash -c 'for i in {1..30}; do sleep 200 & done; wait'",
    disk: "head -c 3M /dev/zero > large; sleep 200",
    time: "sleep 200",
  };
  for (const [bound, script] of Object.entries(cases)) {
    const outcome = await run(script, { bounds: { ...bounds, ...bound === "time" && { seconds: 2 } } });
    assert.equal(outcome.exceeded, bound, outcome.stderr.tail);
  }
  assert.equal(await shell("podman ps --all --quiet"), "");
});

Deno.test("a Dockerfile's build reaches only granted hosts, and its image runs the package", async () => {
  await using granted = serve("one\n");
  await using other = serve("two\n");
  const build = (lines, options = {}) => {
    Deno.writeTextFileSync("package/Dockerfile", `FROM base\n${lines}\n`);
    return buildImage({ context: "package", tag: "made", hosts: [`127.0.0.1:${granted.port}`], ...options });
  };
  const built = await build(`COPY data /\nENV SET=inside\nRUN ${get(granted)} >> /data; ${get(other)} || :`);
  assert.ok(built.sandbox, built.outcome.stderr.tail);
  assert.equal((await run("cat /data; echo $SET", {}, built.sandbox)).stdout.tail, "shipped\none\ninside\n");
  const added = await build(`ADD http://127.0.0.1:${other.port}/file /`);
  assert.deepEqual([added.sandbox, other.seen], [undefined, []]);
  assert.match(added.outcome.stderr.tail, /refused/);
  const greedy = await build("RUN bash -c 'for i in {1..150}; do sleep 200 & done; wait'", {
    hosts: [],
    bounds: { processes: 140, seconds: 120 },
  });
  assert.equal(greedy.outcome.exceeded, "processes", greedy.outcome.stderr.tail);
});

Deno.test("a build that cannot be confined needs a grant of the whole network", async () => {
  await assert.rejects(buildImage({ context: "package", tag: "made", caller }), /--allow-net '\*'/);
  await assert.rejects(buildImage({ context: "package", dockerfile: "../secret", tag: "made" }), /no file in the/);
});
