import { type AgentProcess, startAgent } from "../../../core/sandbox/agent-process.ts";
import { grantOnly, type Grants } from "../../../core/sandbox/grants.ts";
import { asHost, portOf, type Route } from "../../../core/sources/gate.ts";
import { PRIVATE_IPV4 } from "../../../core/sources/private-address.ts";
import type { FetcherCalls } from "./fetcher.ts";
import type { FetchOptions, Reply } from "./http-get.ts";

/** The supervisor's end of the process for one host. Deno cannot widen a grant, so each host gets its own. */
export class FetcherProcess implements AsyncDisposable {
  readonly grants: Grants;
  #agent: AgentProcess<FetcherCalls>;
  #route: Route;
  /** To try in turn. Empty where the fetcher or the proxy looks the name up. */
  #addresses: string[];

  constructor(route: Route, folder: string) {
    const url = new URL(route.origin);
    const proxy = route.proxy && new URL(route.proxy);
    this.#route = route;
    this.#addresses = url.protocol === "http:" && !proxy ? route.addresses.slice(0, 8).map(asHost) : [];
    const hosts = this.#addresses.length > 0 ? this.#addresses : [url.hostname];
    const net = [
      ...hosts.map((host) => `${host}:${portOf(url)}`),
      ...proxy ? [`${proxy.hostname}:${portOf(proxy)}`] : [],
    ];
    this.grants = grantOnly({ write: [folder], net });
    // Deno holds this against the address that it connects to, in case the name's answer has changed since the check.
    const guarded = url.protocol === "https:" && !route.private && !proxy;
    const flags = guarded ? [`--deny-net=${PRIVATE_IPV4.join(",")},[::1]`] : [];
    this.#agent = startAgent(new URL("./fetcher.ts", import.meta.url), {
      name: "retriever",
      grants: this.grants,
      flags,
    });
  }

  async get(url: URL, options: Omit<FetchOptions, "url" | "address" | "proxy">): Promise<Reply> {
    const { origin, proxy } = this.#route;
    const [first, ...others] = this.#addresses;
    const ask = (address?: string): Promise<Reply> =>
      this.#agent.call("get", { ...options, url: origin + url.pathname + url.search, address, proxy });
    let reply = await ask(first);
    for (const address of others) {
      if (reply.status > 0) break;
      reply = await ask(address);
      if (reply.status > 0) this.#addresses = [address];
    }
    return reply;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#agent[Symbol.asyncDispose]();
  }
}
