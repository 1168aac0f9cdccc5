import { Ollama } from "ollama/browser";
import { messageOf } from "../system/errors.ts";
import { delayOf } from "../system/timeouts.ts";
import { OllamaFault, unreachable } from "./fault.ts";
import { directClient, type OllamaHost } from "./host.ts";

export interface CallOptions {
  /** The longest wait for the whole call. Default: none. */
  seconds?: number;
  /** The model that the call is about, for its messages. */
  model?: string;
}

/** `request` reaches the endpoints that ollama-js lacks, by path. */
export type Action<T> = (ollama: Ollama, request: (path: string, init: RequestInit) => Promise<Response>) => Promise<T>;

/** A connection to one Ollama server. Every failure comes out as an `OllamaFault`. */
export class OllamaServer implements Disposable {
  readonly host: OllamaHost;
  #direct: Deno.HttpClient | undefined;

  constructor(host: OllamaHost) {
    this.host = host;
    this.#direct = directClient(host);
  }

  async call<T>(action: Action<T>, options: CallOptions = {}): Promise<T> {
    const deadline = new AbortController();
    const timer = options.seconds === undefined
      ? undefined
      : setTimeout(() => deadline.abort(), delayOf(options.seconds));
    const send: typeof fetch = (url, init = {}) => this.#send(url, { ...init, signal: deadline.signal });
    try {
      const ollama = new Ollama({ host: this.host.url, fetch: send });
      return await action(ollama, (path, init) => send(this.host.url + path, init));
    } catch (error) {
      throw deadline.signal.aborted ? this.#tooSlow(options) : this.#faultOf(error, options);
    } finally {
      clearTimeout(timer);
    }
  }

  [Symbol.dispose](): void {
    this.#direct?.close();
  }

  async #send(url: RequestInfo | URL, init: RequestInit): Promise<Response> {
    const headers = new Headers(init.headers);
    if (this.host.authorization) headers.set("Authorization", this.host.authorization);
    const response = await fetch(url, { ...init, headers, redirect: "manual", client: this.#direct });
    if (response.ok || response.headers.get("content-type")?.includes("application/json")) return response;
    // ollama-js would log this kind of answer to standard output.
    await response.body?.cancel();
    return Response.json({ error: `HTTP ${response.status}` }, { status: response.status });
  }

  #tooSlow({ seconds, model }: CallOptions): OllamaFault {
    return new OllamaFault(
      "timeout",
      model === undefined
        ? `Ollama at ${this.host.url} gave no answer within ${seconds} s. Restart it and try again.`
        : `${model} gave no answer within ${seconds} s. Allow it longer with --timeout, or choose a smaller model.`,
    );
  }

  #faultOf(error: unknown, { model }: CallOptions): OllamaFault {
    if (error instanceof OllamaFault) return error;
    const detail = messageOf(error).replace(/\s+/g, " ").slice(0, 300);
    const status = (error as { status_code?: number }).status_code;
    if (error instanceof TypeError || /^Did not receive done/.test(detail)) return unreachable(this.host.url);
    if (error instanceof SyntaxError || (status !== undefined && status < 500 && /^HTTP \d+$/.test(detail))) {
      return notOllama(this.host, error instanceof SyntaxError ? "not JSON" : detail);
    }
    if (status === 404 && model !== undefined) {
      return new OllamaFault("missing-model", `Ollama has no model ${model}. Get it with \`ollama pull ${model}\`.`);
    }
    if (status === 400 && /context (length|size|window)|too long/i.test(detail)) {
      return new OllamaFault("overflow", `The prompt exceeds the context of ${model}.`, detail);
    }
    const next = /memory/i.test(detail) ? "Close other programs or choose a smaller model" : "Its log says more";
    const about = model === undefined ? "" : ` on ${model}`;
    return new OllamaFault("server-error", `Ollama failed${about}: ${detail.replace(/\.$/, "")}. ${next}.`, detail);
  }
}

export function notOllama(host: OllamaHost, answer: string): OllamaFault {
  return new OllamaFault(
    "unreachable",
    `The server at ${host.url} does not answer as Ollama does (${answer}). Check OLLAMA_HOST.`,
  );
}
