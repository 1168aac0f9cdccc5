import { join } from "node:path";
import project from "../../../package.json" with { type: "json" };
import { unlessAborted } from "../../../core/system/timeouts.ts";
import { remove } from "../../../core/sources/cache.ts";
import { BY_HAND, isFault, RetrievalFault, TRY_LATER } from "../../../core/sources/fault.ts";
import { privateRefusal, type Route } from "../../../core/sources/gate.ts";
import { webAddress } from "../../../core/sources/parse/parse.ts";
import { ANONYMOUS_GITHUB, expiredLink } from "../../../core/sources/services/anonymous-github.ts";
import type { Api, ApiOptions } from "../../../core/sources/services/listing.ts";
import type { Tokens } from "../../../core/sources/tokens.ts";
import { FetcherProcess } from "./fetcher-process.ts";
import type { FetchOptions, Reply } from "./http-get.ts";
import { type Job, unwritable } from "./job.ts";
import { isChallenge, isRateLimit, isTransient, refusalOf, type Status, waitAskedBy } from "./refusal.ts";

const USER_AGENT = `reprojury/${project.version} (checks replication packages)`;
/** Between tries that bring nothing new, unless the server names its own. */
const WAIT_SECONDS = [0.5, 2, 8, 20, 30];
/** Tries after the first, where waiting is unlikely to help or a cached copy can stand in. */
const QUICK_RETRIES = 2;
/** For one request, while it does not advance. It covers a limit that counts by the minute. */
const MAX_WAIT_SECONDS = 65;
const MAX_REDIRECTS = 10;
const MAX_HOSTS = 16;
const MAX_API_CALLS = 2000;
const MAX_API_BYTES = 32 * 1024 * 1024;
/** After so many requests in a row, a host is taken to be down, as each failure costs up to a minute. */
const MAX_FAILURES_IN_A_ROW = 8;
/** Failures that a second try would only repeat. */
const PERMANENT = /refused|certificate|unreachable|dns error|no data for/i;

/** The host that named an address, and whether a package's own files did. See `Gate.admit`. */
export interface Provenance {
  sentBy?: Route;
  untrusted?: boolean;
}

export interface Request extends Pick<FetchOptions, "maxBytes" | "pageBytes" | "peek" | "body">, Provenance {
  headers?(url: URL): Record<string, string>;
  /** Whether to return a redirect to `url`, and not follow it. */
  stopsAt?(url: URL): boolean;
  /**
   * The caller will verify a checksum. So two parts can be joined without the server's word that they belong together,
   * and a redirect to plain http can be followed.
   */
  verified?: boolean;
  signal?: AbortSignal;
}

export interface Answer extends Status, Omit<Reply, "headers"> {
  ok: boolean;
  route: Route;
  /** Holds the body, if `ok`. */
  file: string;
  /** Where a redirect leads that was not followed. */
  location?: URL;
}

/** The supervisor's side of HTTP: it checks each host, picks its token, follows redirects and tries again. */
export class Web implements Api, AsyncDisposable {
  readonly tokens: Tokens;
  readonly warn: Api["warn"];
  #job: Job;
  #folder: string;
  #fetchers = new Map<Route, FetcherProcess>();
  #failures = new Map<string, { count: number; fault: RetrievalFault }>();
  #files = 0;
  #apiCalls = 0;

  constructor(job: Job) {
    this.#job = job;
    this.tokens = job.tokens;
    this.warn = job.warn;
    this.#folder = join(job.workspace, "incoming");
    Deno.mkdirSync(this.#folder, { mode: 0o700 });
  }

  /** Returns the last answer whatever its status, and throws `RetrievalFault` if there was no whole one. */
  async get(url: URL, request: Request, purpose: "download" | "list" = "download"): Promise<Answer> {
    // Services count the two separately.
    const key = `${purpose} ${url.origin}`;
    const earlier = this.#failures.get(key);
    if (earlier && earlier.count >= MAX_FAILURES_IN_A_ROW) throw earlier.fault;
    const failed = (fault: RetrievalFault): void => {
      const count = fault.kind === "rate-limited" ? Infinity : (this.#failures.get(key)?.count ?? 0) + 1;
      this.#failures.set(key, { count, fault });
    };
    const answer = await this.#retrying(url, request).catch((error) => {
      if (isFault(error, "unreachable")) failed(error);
      throw error;
    });
    if (isTransient(answer)) failed(this.refusal(answer));
    else this.#failures.delete(key);
    return answer;
  }

  async #retrying(url: URL, request: Request): Promise<Answer> {
    const { signal = this.#job.signal } = request;
    const into = join(this.#folder, `${++this.#files}`);
    let part: Answer | undefined;
    for (let tries = 0, waited = 0, furthest = 0;; tries++) {
      const answer = await unlessAborted(signal, () => this.#follow(url, { ...request, signal }, into, part));
      const { broken, status, url: { host } } = answer;
      const unresumable = status === 416 && part !== undefined;
      if (!broken && !unresumable && !isTransient(answer)) return answer;
      const advanced = answer.ok && answer.size > furthest;
      if (advanced) [tries, waited, furthest] = [0, 0, answer.size];
      const asked = isRateLimit(answer) || status === 503 ? waitAskedBy(answer) : undefined;
      const seconds = asked ?? WAIT_SECONDS[tries] ?? 0;
      waited += seconds;
      if (answer.ok || unresumable) part = answer.ok && answer.size > 0 ? answer : undefined;
      const resumable = part !== undefined && rangeAfter(part, request.verified) !== undefined;
      const quick = !resumable && (broken || status === 500 || this.#job.previous);
      const permanent = !advanced && PERMANENT.test(broken ?? "");
      if (tries >= (quick ? QUICK_RETRIES : WAIT_SECONDS.length) || waited > MAX_WAIT_SECONDS || permanent) {
        if (!broken) return answer;
        const what = status > 0 ? `the connection to ${host} was cut` : `${host} could not be reached`;
        throw new RetrievalFault("unreachable", `${what} (${broken}).`, TRY_LATER);
      }
      this.#job.say(asked ? `Waiting ${asked} s, as ${host} asks` : `Trying ${host} again`);
      await this.#job.environment.wait(seconds, signal);
    }
  }

  async text(url: string | URL, options: ApiOptions & Provenance = {}): Promise<string> {
    const { accept = "*/*", body, ...provenance } = options;
    const address = webAddress(url);
    if (++this.#apiCalls > MAX_API_CALLS) {
      throw new RetrievalFault("too-large", `listing it takes over ${MAX_API_CALLS} requests.`, BY_HAND);
    }
    const headers = { Accept: accept, ...body && { "Content-Type": accept } };
    const answer = await this.get(
      address,
      { maxBytes: MAX_API_BYTES, headers: () => headers, body, ...provenance },
      "list",
    );
    if (!answer.ok) throw this.refusal(answer);
    if (answer.overLimit) throw new RetrievalFault("too-large", `${address.host} sent too long a listing.`, BY_HAND);
    const text = Deno.readTextFileSync(answer.file);
    remove(answer.file);
    return text;
  }

  /** Throws a `SyntaxError` for anything else. */
  async json<T>(url: string | URL, options: ApiOptions & Provenance = {}): Promise<T> {
    return JSON.parse(await this.text(url, { accept: "application/json", ...options }));
  }

  async wait(seconds: number, why: string): Promise<void> {
    this.#job.say(why);
    await this.#job.environment.wait(seconds, this.#job.signal);
  }

  refusal(answer: Status): RetrievalFault {
    return refusalOf(answer, this.tokens);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all([...this.#fetchers.values()].map((fetcher) => fetcher[Symbol.asyncDispose]()));
  }

  async #follow(first: URL, request: Request, into: string, part?: Answer): Promise<Answer> {
    let [url, sentBy]: [URL, Route?] = [first, request.sentBy];
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const route = await this.#job.gate.admit(url, sentBy, request.untrusted);
      const own = request.headers?.(url) ?? {};
      // An LFS server hands out a key of its own with each download.
      const credential = Object.keys(own).some((name) => /^authorization$/i.test(name))
        ? undefined
        : this.tokens.for(url);
      const headers = { ...this.#identityAt(url), ...own, ...credential && { [credential.header]: credential.value } };
      const answer = await this.#ask(url, route, { ...request, headers }, into, part);
      const location = [301, 302, 303, 307, 308].includes(answer.status) && answer.headers.get("location");
      if (answer.status === 401 && credential) this.tokens.drop(url, credential);
      else if (!location) return answer;
      else {
        const next = webAddress(location, url);
        if (url.hostname === ANONYMOUS_GITHUB && next.hostname !== url.hostname) throw expiredLink();
        const isDowngrade = url.protocol === "https:" && next.protocol === "http:";
        if (request.stopsAt?.(next)) {
          // The address is only parsed, but what is fetched from its service must not lose https either.
          if (isDowngrade) next.protocol = "https:";
          return { ...answer, location: next };
        }
        if (isDowngrade && !request.verified) {
          // A private address is the graver cause, and nobody should be told to type it.
          await this.#job.gate.admit(next, route, request.untrusted);
          throw downgradeRefusal(url, next);
        }
        [url, sentBy] = [next, route];
      }
    }
    throw new RetrievalFault("unreachable", `${first.host} redirects more than ${MAX_REDIRECTS} times.`, BY_HAND);
  }

  /** Zenodo asks programs for a contact. Other hosts get none: they may be the authors' own. */
  #identityAt({ hostname }: URL): Record<string, string> {
    const contact = hostname === "zenodo.org" && this.#job.environment.env.REPROJURY_CONTACT?.replace(/[^ -~]/g, "");
    return { "User-Agent": contact ? USER_AGENT.replace(")", () => `; ${contact})`) : USER_AGENT };
  }

  async #ask(
    url: URL,
    route: Route,
    request: Omit<Request, "headers"> & Pick<FetchOptions, "headers">,
    into: string,
    part?: Answer,
  ): Promise<Answer> {
    request.signal?.throwIfAborted();
    const { maxBytes, pageBytes, peek, body } = request;
    const rest = part && body === undefined ? rangeAfter(part, request.verified) : undefined;
    const reply = await this.#fetcherFor(route).get(url, {
      headers: { ...request.headers, "Accept-Encoding": "identity", ...rest },
      have: rest ? part!.size : 0,
      stallSeconds: this.#job.environment.stallSeconds,
      ...{ into, maxBytes, pageBytes, peek, body },
    });
    if (reply.unwritable) throw unwritable(this.#job.cache, reply.unwritable);
    if (reply.broken?.includes("Requires net access")) throw privateRefusal(url.hostname);
    const status = { url, status: reply.status, headers: new Headers(reply.headers) };
    const ok = reply.status >= 200 && reply.status < 300 && !isChallenge(status);
    return { ...reply, ...status, ok, route, file: into };
  }

  #fetcherFor(route: Route): FetcherProcess {
    if (!this.#fetchers.has(route)) {
      if (this.#fetchers.size === MAX_HOSTS) {
        throw new RetrievalFault("unsupported", `it leads to more than ${MAX_HOSTS} hosts.`, BY_HAND);
      }
      const fetcher = new FetcherProcess(route, this.#folder);
      this.#fetchers.set(route, fetcher);
      this.#job.granted({ net: fetcher.grants.net });
    }
    return this.#fetchers.get(route)!;
  }
}

function downgradeRefusal(from: URL, to: URL): RetrievalFault {
  return new RetrievalFault(
    "unsupported",
    `${from.host} redirects from https to plain http at ${to.host}, where the files could be changed on the way.`,
    `If you accept that, give the http address yourself. ${BY_HAND}`,
  );
}

/** `Last-Modified`, unless it is so fresh that the file could change again within the same second. */
export function trustedDate(headers: Headers): string | undefined {
  const changed = headers.get("last-modified") ?? "";
  return Date.parse(headers.get("date") ?? "") - Date.parse(changed) > 1000 ? changed : undefined;
}

/** The headers that ask for the rest of a broken download, if it can be told to be the same file. */
function rangeAfter({ headers, size }: Answer, verified = false): Record<string, string> | undefined {
  const etag = headers.get("etag");
  const version = etag?.startsWith('"') ? etag : trustedDate(headers);
  const range = { Range: `bytes=${size}-` };
  return version ? { ...range, "If-Range": version } : verified ? range : undefined;
}
