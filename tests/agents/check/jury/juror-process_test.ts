import assert from "node:assert/strict";
import { jurorGrants, JurorProcess } from "../../../../agents/check/jury/juror-process.ts";
import { parseHost } from "../../../../core/ollama/host.ts";
import { startAgent } from "../../../../core/sandbox/agent-process.ts";
import { scriptedOllama } from "../../../support/scripted-ollama.ts";

Deno.test("the juror's process reaches its own server and no other", async () => {
  await using granted = scriptedOllama();
  await using other = scriptedOllama();
  const host = parseHost(granted.host);
  await using process = new JurorProcess(host, { timeoutSeconds: 60 });
  assert.equal((await process.list()).length, 1);
  Object.assign(host, parseHost(other.host));
  await assert.rejects(process.list(), /Requires net access/);
  assert.deepEqual(other.paths, []);
});

Deno.test("a juror's grants deny it files and subprocesses", async () => {
  const file = Deno.makeTempFileSync();
  const probe = `import { serveSupervisor } from "${import.meta.resolve("../../../../core/sandbox/agent-process.ts")}";
    serveSupervisor({
      read: (path) => Deno.readTextFile(path),
      write: (path) => Deno.writeTextFile(path, "x"),
      run: () => new Deno.Command("true").output(),
    });`;
  const entry = new URL(`data:text/javascript,${encodeURIComponent(probe)}`);
  await using agent = startAgent(entry, { name: "probe", grants: jurorGrants(parseHost(":1")) });
  for (const kind of ["read", "write", "run"]) {
    await assert.rejects(agent.call(kind, file), new RegExp(`Requires ${kind} access`));
  }
  Deno.removeSync(file);
});

const hasIpv6 = Deno.networkInterfaces().some(({ address }) => address === "::1");

Deno.test("the grant and the direct connection also work over IPv6", { ignore: !hasIpv6 }, async () => {
  const tags = () => Response.json({ models: [{ name: "m:1" }] });
  await using server = Deno.serve({ hostname: "::1", port: 0, onListen() {} }, tags);
  await using process = new JurorProcess(parseHost(`[::1]:${server.addr.port}`), { timeoutSeconds: 60 });
  assert.equal((await process.list())[0].name, "m:1");
});
