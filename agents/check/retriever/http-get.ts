/** One request, whose body goes into a file. It follows no redirect. */
import { messageOf } from "../../../core/system/errors.ts";
import { fetchFailureOf } from "../../../core/sources/redact.ts";
import { decoded } from "../../../core/sources/target.ts";

export interface FetchOptions {
  url: string;
  headers: Record<string, string>;
  /** Makes the request a POST. */
  body?: string;
  /** The address that the supervisor checked, for plain http. Over https the certificate vouches for the host. */
  address?: string;
  proxy?: string;
  /** Where a successful answer's body goes. */
  into: string;
  /** How much of it is there from an earlier try, if `headers` ask for the rest. */
  have: number;
  maxBytes: number;
  /** The limit for a web page, if that is higher. */
  pageBytes?: number;
  /** Keep the start of a body that is over the limit. */
  peek?: boolean;
  stallSeconds: number;
}

export interface Reply {
  /** 0 if no answer came. */
  status: number;
  headers: [string, string][];
  /** The bytes in the file. */
  size: number;
  overLimit?: boolean;
  /** Why the connection failed or broke off. */
  broken?: string;
  /** Why the file could not be written. */
  unwritable?: string;
}

class Unwritable extends Error {}

const clients = new Map<string, Deno.HttpClient>();

export async function get(options: FetchOptions): Promise<Reply> {
  const reply: Reply = { status: 0, headers: [], size: options.have };
  const stop = new AbortController();
  const watch = () =>
    setTimeout(() => stop.abort(`no data for ${options.stallSeconds} s`), options.stallSeconds * 1000);
  let timer = watch();
  try {
    const response = await send(options, stop.signal);
    reply.status = response.status;
    reply.headers = [...response.headers];
    if (!response.ok) await response.body?.cancel();
    else {
      await save(response, options, reply, () => {
        clearTimeout(timer);
        timer = watch();
      });
    }
  } catch (error) {
    if (error instanceof Unwritable) reply.unwritable = error.message;
    else reply.broken = stop.signal.aborted ? stop.signal.reason : fetchFailureOf(error);
  } finally {
    clearTimeout(timer);
    stop.abort();
  }
  return reply;
}

function send({ url: given, headers, body, address, proxy }: FetchOptions, signal: AbortSignal): Promise<Response> {
  const url = new URL(given);
  const key = proxy ?? `${address} ${url.port}`;
  if (!clients.has(key)) {
    clients.set(key, Deno.createHttpClient({ allowHost: true, proxy: transportTo(url, address, proxy) }));
  }
  if (address) {
    headers.Host = url.host;
    url.hostname = address;
  }
  const method = body === undefined ? "GET" : "POST";
  return fetch(url, { client: clients.get(key), method, body, headers, redirect: "manual", signal });
}

function transportTo(url: URL, address?: string, proxy?: string): Deno.Proxy | undefined {
  // Naming the way keeps Deno from taking one from the environment.
  if (address) return { transport: "tcp", hostname: address, port: Number(url.port || 80) };
  if (!proxy) return undefined;
  const { protocol, host, username, password } = new URL(proxy);
  const basicAuth = { username: decoded(username), password: decoded(password) };
  return { url: `${protocol}//${host}`, basicAuth: username ? basicAuth : undefined };
}

async function save(response: Response, options: FetchOptions, reply: Reply, onData: () => void): Promise<void> {
  const { headers, status } = response;
  const resumed = status === 206;
  reply.size = resumed ? options.have : 0;
  if (resumed && !headers.get("content-range")?.startsWith(`bytes ${options.have}-`)) {
    reply.size = 0;
    throw new Error("the wrong part of the file came");
  }
  const page = /html/i.test(headers.get("content-type") ?? "");
  const limit = Math.max(options.maxBytes, page ? options.pageBytes ?? 0 : 0);
  using file = writing(() =>
    Deno.openSync(options.into, { create: true, write: true, append: resumed, truncate: !resumed, mode: 0o600 })
  );
  reply.overLimit = !options.peek && reply.size + Number(headers.get("content-length")) > limit;
  if (reply.overLimit) return;
  for await (const chunk of response.body ?? []) {
    onData();
    const kept = chunk.subarray(0, limit - reply.size);
    for (let written = 0; written < kept.length;) written += writing(() => file.writeSync(kept.subarray(written)));
    reply.size += kept.length;
    reply.overLimit = kept.length < chunk.length;
    if (reply.overLimit) return;
  }
}

function writing<T>(action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw new Unwritable(messageOf(error));
  }
}
