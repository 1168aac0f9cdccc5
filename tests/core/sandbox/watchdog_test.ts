import assert from "node:assert/strict";

const moduleAt = (path) => JSON.stringify(import.meta.resolve(path));
const PARENT = `
  import { startAgent } from ${moduleAt("../../../core/sandbox/agent-process.ts")};
  import { grantOnly } from ${moduleAt("../../../core/sandbox/grants.ts")};
  const probe = startAgent(new URL(${
  moduleAt("../../agents/check/reader/probe.ts")
}), { name: "p", grants: grantOnly({}) });
  const pid = await probe.call("pid", null);
  probe.call("spin", null);
  setTimeout(() => console.log(String(pid)), 200);
`;
const UNCONFINED = `
  import { runBounded } from ${moduleAt("../../../core/sandbox/bounded-process.ts")};
  const launch = { argv: ["/bin/sh", "-c", "sleep 60 & sleep 0.2; echo $!; wait"], environment: {}, contained: false };
  await runBounded(launch, { timeoutSeconds: 60, logBytes: 100, logFiles: [Deno.stdout, Deno.stderr] });
`;

async function isRunning(pid) {
  const { stdout } = await new Deno.Command("ps", { args: ["-o", "stat=", "-p", String(pid)] }).output();
  return /^\s*[^Z\s]/.test(new TextDecoder().decode(stdout));
}

async function assertEndsWithParent(script) {
  const parent = new Deno.Command(Deno.execPath(), { args: ["eval", script], stdout: "piped" }).spawn();
  const line = await parent.stdout.getReader().read();
  const pid = Number(new TextDecoder().decode(line.value));
  assert.ok(await isRunning(pid));
  parent.kill("SIGKILL");
  await parent.status;
  for (let tries = 0; tries < 200 && await isRunning(pid); tries++) await new Promise((go) => setTimeout(go, 50));
  const outlived = await isRunning(pid);
  if (outlived) Deno.kill(pid, "SIGKILL");
  assert.equal(outlived, false);
}

const ON_UNIX = { ignore: Deno.build.os === "windows" };

Deno.test("a busy agent ends when its parent is killed", ON_UNIX, () => assertEndsWithParent(PARENT));

Deno.test("so does what an unconfined agent started", ON_UNIX, () => assertEndsWithParent(UNCONFINED));
