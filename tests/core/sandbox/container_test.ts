import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { orUndefined } from "../../../core/sandbox/paths.ts";
import { signalAll } from "../../../core/sandbox/process-tree.ts";
import { removeTree } from "../../../core/sandbox/workspace.ts";
import { sandboxTest } from "../../support/harness.ts";
import { scratch } from "../../support/scratch.ts";

const PARTS = ["core/sandbox", "core/sources", "core/system", "tests/core/sandbox/rootless.ts"];
const AS_NOBODY = "chown -R 65534:65534 . $XDG_RUNTIME_DIR && exec setpriv --reuid 65534 --regid 65534 --clear-groups";

// The cases are in rootless.ts. Under root they run as another user, who needs copies of Deno and of the code.
sandboxTest("rootless podman builds a Dockerfile and runs commands, confined and within bounds", async () => {
  using folder = scratch({
    // Unlike crun, runc starts on machines that mix both versions of cgroups.
    ".config/containers/containers.conf": '[engine]\nruntime = "runc"\n',
    ".config/containers/storage.conf": '[storage]\ndriver = "vfs"\n',
  });
  // Podman 4 waits 20 s after each container if this path is long.
  const runtime = Deno.makeTempDirSync({ dir: "/tmp" });
  for (const part of PARTS) {
    cpSync(fileURLToPath(new URL(`../../../${part}`, import.meta.url)), folder.path(part), { recursive: true });
  }
  Deno.copyFileSync(Deno.execPath(), folder.path("deno"));
  const { success, stdout, stderr } = await new Deno.Command("/bin/sh", {
    args: ["-c", `${Deno.uid() === 0 ? AS_NOBODY : ""} ./deno test -A --no-check --no-config ${PARTS.at(-1)}`],
    cwd: folder.root,
    env: { PATH: Deno.env.get("PATH"), HOME: folder.root, XDG_RUNTIME_DIR: runtime, NO_COLOR: "1" },
    clearEnv: true,
  }).output();
  // Podman leaves a process that holds its namespaces.
  const pause = orUndefined(() => Number(Deno.readTextFileSync(`${runtime}/libpod/tmp/pause.pid`)));
  if (pause) signalAll([pause], "SIGKILL");
  for (const path of [runtime, folder.path(".local")]) removeTree(path);
  const output = new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr);
  assert.ok(success, output);
  assert.match(output, /ok \| 5 passed/);
});
