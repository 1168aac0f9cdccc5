/** How the harness starts the two agents that we ship for reproduction tasks. */
import { join } from "node:path";
import type { OllamaHost } from "../../core/ollama/host.ts";
import { grantOnly } from "../../core/sandbox/grants.ts";
import type { AgentOptions } from "../harness/agent.ts";

export type Baseline = Pick<AgentOptions, "command" | "folder" | "grants" | "sandbox">;

const folder = import.meta.dirname!;

/**
 * It runs outside the harness's sandbox, as bubblewrap cannot start inside bubblewrap for root or under Ubuntu's
 * AppArmor profile. The package's code is still confined, by `reproduce`'s own, which shows it no task.
 */
export function reproduceBaseline(): Baseline {
  const command = [Deno.execPath(), "run", "--quiet", "--allow-all", "--no-check", join(folder, "reproduce.ts")];
  // Where Deno and `reproduce` keep their caches, and how the registries are reached.
  const env = ["DENO_DIR", "XDG_*", "UV_*", "PIP_*", "SSL_CERT_FILE", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"];
  return { command, folder, grants: grantOnly({ env }), sandbox: "off" };
}

export function ollamaBaseline(host: OllamaHost, model: string, flags: readonly string[] = []): Baseline {
  const command = ["python3", "ollama_agent.py", host.url, model, ...flags];
  return { command, folder, grants: grantOnly({ net: [`${host.hostname}:${host.port}`] }), sandbox: "on" };
}
