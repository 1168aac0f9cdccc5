import type { Command } from "commander";
import { type OllamaHost, permittedHost } from "../../core/ollama/host.ts";
import type { OllamaServer } from "../../core/ollama/server.ts";

export interface RemoteOption {
  allowRemote?: boolean;
}

export function addRemoteOption(command: Command): Command {
  return command.option("--allow-remote", "use an Ollama server that is not on this machine");
}

export function hostOf(options: RemoteOption): OllamaHost {
  return permittedHost(Deno.env.get("OLLAMA_HOST"), options.allowRemote ?? false);
}

export async function connect(options: RemoteOption): Promise<OllamaServer> {
  const host = hostOf(options);
  const { OllamaServer } = await import("../../core/ollama/server.ts");
  return new OllamaServer(host);
}
