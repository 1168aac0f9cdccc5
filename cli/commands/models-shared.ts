import type { Command } from "commander";
import { type OllamaHost, permittedHost } from "../../core/ollama/host.ts";
import type { Transfer } from "../../core/ollama/models.ts";
import type { OllamaServer } from "../../core/ollama/server.ts";
import { terminalLines } from "../../reports/escape.ts";
import { print, printError, screenOf } from "../output.ts";

export interface ServerOptions {
  allowRemote?: boolean;
}

export function addServerOption(command: Command): Command {
  return command.option("--allow-remote", "use an Ollama server that is not on this machine");
}

export function hostOf(options: ServerOptions): OllamaHost {
  return permittedHost(Deno.env.get("OLLAMA_HOST"), options.allowRemote ?? false);
}

export async function connect(options: ServerOptions): Promise<OllamaServer> {
  const host = hostOf(options);
  const { OllamaServer } = await import("../../core/ollama/server.ts");
  return new OllamaServer(host);
}

/** Model names come from the server, so they are escaped like any outside text. */
export function say(text: string): void {
  print(terminalLines(text) + "\n");
}

export function sizeText(bytes: number): string {
  return bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${Math.ceil(bytes / 1e6)} MB`;
}

/** Progress on standard error: one line that is rewritten on a terminal, and a line for each step elsewhere. */
export class StatusLine implements Disposable {
  #terminal = Deno.stderr.isTerminal();
  #step = "";
  #shownAt = 0;

  show(step: string, detail = ""): void {
    const isNew = step !== this.#step;
    this.#step = step;
    if (!this.#terminal) return isNew ? printError(terminalLines(step) + "\n") : undefined;
    if (!isNew && performance.now() - this.#shownAt < 100) return;
    this.#shownAt = performance.now();
    this.#rewrite(`${step}${detail && `: ${detail}`}`.slice(0, screenOf(Deno.stderr).width - 1));
  }

  /** Settings and tokenizers come and go too fast to be worth a line. */
  transfer = ({ label, done = 0, total }: Transfer): void => {
    if (total === undefined) this.show(label);
    else if (total > 2e7) this.show(label, `${Math.floor(100 * done / total)}% of ${sizeText(total)}`);
  };

  [Symbol.dispose](): void {
    if (this.#terminal && this.#step !== "") this.#rewrite("");
  }

  #rewrite(text: string): void {
    printError(`\r\x1b[K${terminalLines(text)}`);
  }
}
