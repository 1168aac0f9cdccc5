import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import * as fc from "fast-check";
import { grantsFromFile, grantsFromFlags } from "../../../agents/harness/grant-options.ts";
import { findDenials } from "../../../core/sandbox/denials.ts";
import { GRANT_KINDS } from "../../../core/sandbox/grants.ts";
import { PROJECT } from "../../support/command-line.ts";
import { bench, EMPTY_TASK, PATH, sandboxTest } from "../../support/harness.ts";
import { soupOf, testProperty } from "../../support/property.ts";

/** Each tries one thing, named by its arguments, and prints what it got. */
const FIXTURES = {
  "work/try.ts": `const [kind, target] = Deno.args;
    console.log(await {
      read: () => Deno.readTextFile(target),
      write: () => Deno.writeTextFile(target, "granted").then(() => Deno.readTextFile(target)),
      run: async () => new TextDecoder().decode((await new Deno.Command(target).output()).stdout),
      net: async () => (await fetch("http://" + target)).text(),
      env: () => Deno.env.get(target),
    }[kind]());`,
  "work/try.py": [
    "import os, socket, subprocess, sys",
    "kind, target = sys.argv[1:]",
    "if kind == 'write': open(target, 'w').write('granted')",
    "if kind in ('read', 'write'): print(open(target).read())",
    "if kind == 'run': subprocess.run([target], check=True)",
    "if kind == 'env': print(os.environ[target])",
    "if kind == 'net':",
    "    connection = socket.create_connection(target.split(':'))",
    "    connection.sendall(b'GET / HTTP/1.0\\r\\n\\r\\n')",
    "    print(connection.makefile().read())",
  ].join("\n"),
  "work/try.sh": `set -eu; case $1 in
    read) cat "$2";; write) echo granted > "$2"; cat "$2";; run) "$2";; env) echo "\${!2}";;
    net) exec 3<>"/dev/tcp/\${2/://}"; printf 'GET / HTTP/1.0\\r\\n\\r\\n' >&3; cat <&3;; esac`,
  "outside/data.txt": "granted",
};

const CONFINEMENTS = [
  { name: "Python under bubblewrap", command: ["python3", "try.py"], by: ["bubblewrap"] },
  { name: "a shell under bubblewrap", command: ["bash", "try.sh"], by: ["bubblewrap"] },
  { name: "Deno under both", command: ["deno", "run", "-A", "try.ts"], by: ["bubblewrap", "deno"] },
];

for (const { name, command, by } of CONFINEMENTS) {
  for (const kind of ["read", "write", "run", "net", "env"]) {
    sandboxTest(
      `${name}: ${kind} is denied, until it is granted`,
      async () => {
        using place = bench(FIXTURES, EMPTY_TASK);
        let requests = 0;
        await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, () => {
          requests++;
          return new Response("granted");
        });
        const target = {
          read: place.path("outside/data.txt"),
          write: place.path("outside/new.txt"),
          run: place.program("outside/tool", "#!/bin/sh\necho granted"),
          net: `127.0.0.1:${server.addr.port}`,
          env: "LAB_SETTING",
        }[kind];
        const grant = kind === "write" ? place.path("outside") : target;
        const caller = { LAB_SETTING: "granted" };

        const denied = await place.run([...command, kind, target], { caller });
        assert.deepEqual(denied.sandbox.enforced_by, by);
        assert.doesNotMatch(denied.stdout, /granted/);
        assert.deepEqual([requests, existsSync(place.path("outside/new.txt"))], [0, false]);
        assert.equal(denied.status, "agent_error");
        // Bash names the expression and not the variable, so that one denial cannot be told.
        if (!(command[0] === "bash" && kind === "env")) {
          assert.deepEqual(denied.failure_taxonomy, ["permission_denied", "agent_nonzero_exit"], denied.stderr);
          // Neither Python's socket nor Bash names the host in a way that can be told.
          const flag = `--allow-${kind} ${kind === "net" && !by.includes("deno") ? "'*'" : grant}`;
          assert.deepEqual(denied.denials.map(({ grant }) => grant), [flag], denied.stderr);
        }

        const allowed = await place.run([...command, kind, target], { caller, grants: { [kind]: [grant] } });
        assert.equal(allowed.status, "passed", allowed.stderr);
        assert.match(allowed.stdout, /granted/);
        assert.deepEqual(allowed.grants[kind], [grant]);
        assert.equal(existsSync(place.path("outside/new.txt")), kind === "write");
      },
    );
  }
}

sandboxTest("a read grant gives no write access, and a Deno agent reaches only the granted port", async () => {
  using place = bench(FIXTURES, EMPTY_TASK);
  const grants = { read: [place.path("outside")] };
  const write = await place.run(["python3", "try.py", "write", place.path("outside/data.txt")], { grants });
  assert.deepEqual(write.denials.map(({ grant }) => grant), [`--allow-write ${place.path("outside/data.txt")}`]);

  const serve = () => Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, () => new Response("reached"));
  await using granted = serve();
  await using other = serve();
  const command = ["deno", "run", "try.ts", "net", `127.0.0.1:${other.addr.port}`];
  const net = await place.run(command, { grants: { net: [`127.0.0.1:${granted.addr.port}`] } });
  assert.deepEqual(net.denials.map(({ target }) => target), [`127.0.0.1:${other.addr.port}`]);
});

sandboxTest("an ordinary failure is not called a denial", async () => {
  using place = bench(FIXTURES, EMPTY_TASK);
  for (const script of ["cat missing.csv", "no-such-program", "python3 try.py env NEVER_SET", "cat /no/such/file"]) {
    assert.deepEqual((await place.shell(script)).failure_taxonomy, ["agent_nonzero_exit"], script);
  }
  const missing = await place.run(["python3", "try.py", "read", place.path("outside/missing.txt")]);
  assert.ok(missing.denials.every(({ kind }) => kind !== "read"));
});

Deno.test("without a working bubblewrap nothing runs, and the refusal names the cause and both ways out", async () => {
  using place = bench({ "work/agent.ts": "" }, EMPTY_TASK);
  const refusing = (folder, words) => place.program(`${folder}/bwrap`, `#!/bin/sh\necho 'bwrap: ${words}' >&2; exit 1`);
  refusing("container", "No permissions to create new namespace");
  refusing("ubuntu", "setting up uid map: Permission denied");
  refusing("ubuntu-net", "loopback: Failed RTM_NEWADDR: Operation not permitted");
  const appArmor = /AppArmor.*apparmor_parser -r \S+bwrap-userns-restrict.*--no-sandbox/s;
  const causes = {
    nothing: /not installed.*apt install bubblewrap.*--no-sandbox/s,
    container: /No permissions.*--no-sandbox/s,
    ubuntu: appArmor,
    "ubuntu-net": appArmor,
  };
  for (const [folder, cause] of Object.entries(causes)) {
    const message = Deno.build.os === "linux" ? cause : /only on Linux.*--no-sandbox/s;
    for (const command of [["/bin/true"], ["deno", "agent.ts"]]) {
      const caller = { PATH: place.path(folder) };
      await assert.rejects(place.run(command, { caller }), { name: "InputError", message });
    }
  }
  assert.equal(existsSync(place.path("work/runs")), false);
  assert.match((await place.shell(":", { sandbox: "off" })).sandbox.gaps[0], /--no-sandbox/);
});

Deno.test("the environment is minimal, unless variables are granted by name, by prefix or all", async () => {
  using place = bench({}, EMPTY_TASK);
  const caller = { LAB_A: "1", LAB_B: "1", OTHER: "1" };
  const seen = async (env) =>
    (await place.shell("env", { caller, grants: { env } })).stdout.match(/^(LAB_.|OTHER)/gm)?.sort();
  assert.equal(await seen([]), undefined);
  assert.deepEqual(await seen(["LAB_*"]), ["LAB_A", "LAB_B"]);
  assert.deepEqual(await seen(["*"]), ["LAB_A", "LAB_B", "OTHER"]);
});

Deno.test("grants come from flags or a file, and a faulty one is named", () => {
  using place = bench({ "a,b/x": "", "policy/data/x": "", "home/notes": "" });
  const base = { folder: place.root, home: place.path("home"), searchPath: PATH };
  const flags = grantsFromFlags({ read: ["a,b", "policy,~/notes"], net: ["a.org:443,[::1]:80"] }, base);
  assert.deepEqual(flags.read, ["a,b", "policy", "home/notes"].map((name) => place.path(name)));
  assert.deepEqual(flags.net, ["a.org:443", "[::1]:80"]);
  const fromFile = (fields) => {
    place.write("policy/grants.json", `\uFEFF${JSON.stringify(fields)}`);
    return grantsFromFile(place.path("policy/grants.json"), base);
  };
  assert.deepEqual(fromFile({ write: ["data"], run: ["sh"] }), {
    ...{ read: [], write: [place.path("policy/data")], run: ["sh"], net: [], env: [] },
  });
  for (
    const [fields, message] of [
      [{ reed: [] }, /reed is not a known field/],
      [{ read: "data" }, /read must be a list/],
      [{ read: ["absent"] }, /read\[0\] names .*absent, which does not exist/],
      [{ write: ["/"] }, /write\[0\].*undo the sandbox/],
      [{ net: ["https://a.org/"] }, /net\[0\] takes a host/],
      [{ net: ["a.org:99999"] }, /net\[0\] takes a host/],
      [{ run: ["no-such-program"] }, /run\[0\].*not an executable/],
      [{ env: ["KEY=hunter22"] }, /env\[0\].*"KEY=…"/],
    ]
  ) assert.throws(() => fromFile(fields), { name: "InputError", message });
});

sandboxTest("a denial names the nearest folder that exists, but never the whole home folder", async () => {
  using place = bench(FIXTURES, EMPTY_TASK);
  for (const [target, grant] of [["outside/a/b/new.txt", "outside"], ["home/.agent/state", "home/.agent"]]) {
    const { denials } = await place.run(["deno", "run", "try.ts", "write", place.path(target)]);
    assert.deepEqual(denials.map(({ grant }) => grant), [`--allow-write ${place.path(grant)}`]);
  }
});

Deno.test("without a sandbox a Deno agent keeps its own permission flags, and has all if it names none", async () => {
  using place = bench(FIXTURES, EMPTY_TASK);
  const read = (...flags) =>
    place.run(["deno", "run", ...flags, "try.ts", "read", place.path("outside/data.txt")], { sandbox: "off" });
  assert.equal((await read()).stdout, "granted\n");
  assert.match((await read("--allow-env")).stderr, /Requires read access/);
});

testProperty("any flag is a grant of its kind, or is refused by name", [
  fc.constantFrom(...GRANT_KINDS),
  soupOf("sh", "a.org", ":", "80", "*", ",", "~", "/", ".", "[", "]", "=", "_", " ", "\0"),
], (kind, flag) => {
  try {
    const grants = grantsFromFlags({ [kind]: [flag] }, { folder: PROJECT, home: PROJECT, searchPath: PATH });
    assert.deepEqual(GRANT_KINDS.filter((other) => grants[other].length > 0), [kind]);
    assert(!grants[kind].includes("/"));
  } catch (error) {
    assert(error.name === "InputError" && error.message.startsWith(`--allow-${kind} `), error);
  }
});

sandboxTest("whatever an agent prints, its denials are few and name no grant of its checks", async () => {
  using place = bench({ "data/x": "" });
  const { agent } = await place.prepare(["sh"]);
  const paths = ["data/x", "work/tasks/t.json"].map((name) => place.path(name));
  const errors = ["No such file", "Read-only file system", ": not found", "KeyError: 'A'", "ECONNREFUSED a:1"];
  const property = fc.property(soupOf(...paths, ...errors, ..."' \n:./\0é"), (output) => {
    const denials = findDenials(output, agent.confinement);
    assert(denials.length <= 8);
    for (const { target, grant } of denials) {
      assert.equal(grant === null, target.startsWith(paths[1] + "/") || target === paths[1]);
    }
  });
  await fc.assert(property, { seed: 51, numRuns: 300 });
});
