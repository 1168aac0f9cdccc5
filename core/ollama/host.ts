import { InputError } from "../system/errors.ts";
import { isLoopback } from "../sources/address.ts";

const DEFAULT_PORT = "11434";

/** Where an Ollama server listens. */
export interface OllamaHost {
  /** Without credentials or a closing slash, so it may be shown and stored. */
  url: string;
  /** An IPv6 address keeps its brackets. */
  hostname: string;
  port: number;
  /** On this machine's loopback interface. */
  local: boolean;
  /** From a user name and password in the address, for a server behind a proxy that asks for them. */
  authorization?: string;
}

/** Reads every spelling of `OLLAMA_HOST`: `host`, `host:port`, `:port`, an IPv6 address, or a URL with a path. */
export function parseHost(spelling: string | undefined): OllamaHost {
  const text = (spelling ?? "").trim().replace(/^["']|["']$/g, "");
  const [, scheme, rest = ""] = /^(?:([^:/]+):\/\/)?(.*)$/s.exec(text)!;
  const address = /^[\da-f]*:[\da-f]*:[\da-f:.]*$/i.test(rest) ? `[${rest}]` : rest.replace(/^(?=:|\/|$)/, "127.0.0.1");
  // An unknown scheme has no default port for the parser to drop, so `host:80` keeps its 80.
  const port = URL.parse(`ollama://${address}`)?.port;
  const url = URL.parse(`${scheme ?? "http"}://${address}`);
  if (!url || !/^https?:$/.test(url.protocol) || !/^([\w.-]+|\[[\da-f:]+\])$/.test(url.hostname) || port === "0") {
    const shown = JSON.stringify(text.replace(/(?<![^/])[^/]*@/, ""));
    throw new InputError(`OLLAMA_HOST is ${shown}, which is not an address. Write it as host:port or as an HTTP URL.`);
  }
  // A server that listens on every interface is reached on the loopback one.
  const hostname = url.hostname === "0.0.0.0" ? "127.0.0.1" : url.hostname === "[::]" ? "[::1]" : url.hostname;
  const portNumber = Number(port || (scheme === undefined ? DEFAULT_PORT : url.protocol === "https:" ? 443 : 80));
  return {
    url: `${url.protocol}//${hostname}:${portNumber}${url.pathname.replace(/(?<!\/)\/+$/, "")}`,
    hostname,
    port: portNumber,
    local: isLoopback(hostname),
    ...(url.username ? { authorization: `Basic ${btoa(unescape(`${url.username}:${url.password}`))}` } : {}),
  };
}

/** The server to use, refusing one on another machine unless the user has opted in. Connects to nothing. */
export function permittedHost(spelling: string | undefined, allowRemote: boolean): OllamaHost {
  const host = parseHost(spelling);
  if (host.local || allowRemote) return host;
  throw new InputError(
    `OLLAMA_HOST names ${host.url}, which is not on this machine, and a jury sends its server excerpts of the ` +
      "package. Pass --allow-remote if you trust that server, or unset OLLAMA_HOST.",
  );
}

/** Goes straight to a local server. Deno would hand even loopback requests to the proxy in HTTP_PROXY. */
export function directClient(host: OllamaHost): Deno.HttpClient | undefined {
  if (!host.local || !host.url.startsWith("http:")) return undefined;
  return Deno.createHttpClient({ proxy: { transport: "tcp", hostname: host.hostname, port: host.port } });
}
