import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { retrieve } from "../../agents/check/retriever/retrieve.ts";
import type {
  Environment,
  NotRetrieved,
  Retrieval,
  RetrievalCause,
  RetrievalOptions,
  Retrieved,
} from "../../core/sources/types.ts";
import { scratch } from "./scratch.ts";

export const PDF = "%PDF-1.7\nA paper";

/** Text is sent as a file, a `Response` as it is, and anything else as JSON. */
type Reply = string | Response | object;
/** By path. A function gets the request's address and headers, and the number of earlier requests for that path. */
export type Pages = Record<string, Reply | ((url: URL, headers: Headers, earlier: number) => Reply | Promise<Reply>)>;

export interface Site {
  /** `http://127.0.0.1:PORT` */
  origin: string;
  pages: Pages;
  requests: { url: URL; headers: Headers }[];
  stop(): Promise<void>;
}

/** A cache, and a world of loopback servers. Names are looked up in `names` alone, so no real host is ever asked. */
export function world(env: Record<string, string> = {}) {
  const place = scratch();
  const sites: Site[] = [];
  const waits: number[] = [];
  const names: Record<string, string[]> = {};
  const environment: Environment = {
    env: { PATH: Deno.env.get("PATH"), ...env },
    resolve: (name) => names[name] ? Promise.resolve(names[name]) : Promise.reject(new Error("No such name")),
    standIns: {},
    wait: (seconds) => Promise.resolve(void waits.push(seconds)),
    stallSeconds: 60,
  };
  const attempt = (address: string, options: Partial<RetrievalOptions> = {}): Promise<Retrieval> =>
    retrieve(address, { origin: "user", cache: place.path("cache"), ...options }, environment);
  return {
    place,
    cache: place.path("cache"),
    names,
    environment,
    /** The seconds of each wait, none of which takes any time. */
    waits,
    /** A server on loopback. It counts as public if it stands in for `publicOrigins`. */
    site(pages: Pages, ...publicOrigins: string[]): Site {
      sites.push(serve(pages));
      for (const origin of publicOrigins) environment.standIns[origin] = sites.at(-1)!.origin;
      return sites.at(-1)!;
    },
    async get(address: string, options?: Partial<RetrievalOptions>): Promise<Retrieved> {
      const result = await attempt(address, options);
      assert(result.status === "retrieved", JSON.stringify(result));
      return result;
    },
    async fail(address: string, cause: RetrievalCause, options?: Partial<RetrievalOptions>): Promise<NotRetrieved> {
      const result = await attempt(address, options);
      assert(result.status === "failed" && result.cause === cause, `Not ${cause}: ${JSON.stringify(result)}`);
      assert.match(result.message, /^[^\n]+\.$/);
      assert.match(result.next, /^[A-Z][^\n]+\.$/);
      return result;
    },
    /** All the names and text in the cache. */
    cacheText: (): string => JSON.stringify(filesIn(place.path("cache"))),
    async [Symbol.asyncDispose](): Promise<void> {
      await Promise.all(sites.map((site) => site.stop()));
      place[Symbol.dispose]();
    },
  };
}

function serve(pages: Pages): Site {
  const requests: Site["requests"] = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const [url, headers] = [new URL(request.url), new Headers(request.headers)];
    const earlier = requests.filter((one) => one.url.pathname === url.pathname).length;
    requests.push({ url, headers });
    const page = pages[url.pathname] ?? status(404);
    const reply = typeof page === "function" ? await page(url, headers, earlier) : page;
    if (reply instanceof Response) return reply === page ? reply.clone() : reply;
    return typeof reply === "string" ? new Response(reply) : Response.json(reply);
  });
  let stopped: Promise<void> | undefined;
  return { origin: `http://127.0.0.1:${server.addr.port}`, pages, requests, stop: () => stopped ??= server.shutdown() };
}

/** A server that writes `answer`'s bytes and hangs up, whatever they promised. Without any, it says nothing at all. */
export function rawServer(answer: (request: string, earlier: number) => string | undefined) {
  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const requests: string[] = [];
  const talk = async (connection: Deno.Conn): Promise<void> => {
    using _ = connection;
    const buffer = new Uint8Array(8192);
    requests.push(new TextDecoder().decode(buffer.subarray(0, await connection.read(buffer) ?? 0)));
    const text = answer(requests.at(-1)!, requests.length - 1);
    await (text === undefined ? connection.read(buffer) : connection.write(new TextEncoder().encode(text)));
  };
  const talks: Promise<void>[] = [];
  const listening = (async () => {
    for await (const connection of listener) talks.push(talk(connection).catch(() => {}));
  })();
  return {
    port: listener.addr.port,
    origin: `http://127.0.0.1:${listener.addr.port}`,
    requests,
    async [Symbol.asyncDispose](): Promise<void> {
      listener.close();
      await listening;
      await Promise.all(talks);
    },
  };
}

export function status(code: number, headers: Record<string, string> = {}): Response {
  return new Response(null, { status: code, headers });
}

export function redirect(location: string): Response {
  return status(302, { location });
}

export function html(body: string): () => Response {
  return () => new Response(`<!DOCTYPE html>${body}`, { headers: { "content-type": "text/html" } });
}

export function digest(algorithm: string, text: string): string {
  return createHash(algorithm).update(text).digest("hex");
}

/** Each file's text by its path. A symlink is `-> target`. */
export function filesIn(root: string): Record<string, string> {
  const entries = readdirSync(root, { withFileTypes: true });
  return Object.fromEntries(entries.flatMap((entry) => {
    const path = join(root, entry.name);
    if (entry.isDirectory()) {
      return Object.entries(filesIn(path)).map(([name, text]) => [`${entry.name}/${name}`, text]);
    }
    return [[
      relative(root, path),
      entry.isSymbolicLink() ? `-> ${Deno.readLinkSync(path)}` : Deno.readTextFileSync(path),
    ]];
  }));
}

export function codesOf({ warnings }: Retrieved): string[] {
  return warnings.map(({ code }) => code);
}

/** The reason for each path that was left out. */
export function leftOutOf({ pin }: Retrieved): Record<string, string> {
  return Object.fromEntries((pin.left_out ?? []).map(({ path, reason }) => [path, reason]));
}
