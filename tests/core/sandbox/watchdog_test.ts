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

async function isRunning(pid) {
  const { stdout } = await new Deno.Command("ps", { args: ["-o", "stat=", "-p", String(pid)] }).output();
  return /^\s*[^Z\s]/.test(new TextDecoder().decode(stdout));
}

Deno.test("a busy agent ends when its parent is killed", { ignore: Deno.build.os === "windows" }, async () => {
  const parent = new Deno.Command(Deno.execPath(), { args: ["eval", PARENT], stdout: "piped" }).spawn();
  const line = await parent.stdout.getReader().read();
  const pid = Number(new TextDecoder().decode(line.value));
  assert.ok(await isRunning(pid));
  parent.kill("SIGKILL");
  await parent.status;
  for (let tries = 0; tries < 200 && await isRunning(pid); tries++) await new Promise((go) => setTimeout(go, 50));
  const outlived = await isRunning(pid);
  if (outlived) Deno.kill(pid, "SIGKILL");
  assert.equal(outlived, false);
});
