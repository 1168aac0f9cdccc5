import { isIP } from "node:net";
import { CHECK_ADDRESS, RetrievalFault } from "./fault.ts";
import { isPrivateAddress, isPrivateName } from "./private-address.ts";
import { proxyFor } from "./proxy.ts";
import type { Environment, RetrievalOptions } from "./types.ts";

/** How to reach a host that has been checked. */
export interface Route {
  /** Where requests go: the host's own origin, unless a test stands in for it. */
  origin: string;
  /** In their usual spelling, without brackets. Empty if only the proxy can tell. */
  addresses: string[];
  proxy?: string;
  private: boolean;
}

const DEFAULT_PORTS: Record<string, string> = { "https:": "443", "git:": "9418", "ssh:": "22" };

export function portOf({ port, protocol }: URL): string {
  return port || (DEFAULT_PORTS[protocol] ?? (protocol.startsWith("socks") ? "1080" : "80"));
}

/** `10.0.0.1`, or `[::1]` */
export function asHost(address: string): string {
  return address.includes(":") ? `[${address}]` : address;
}

/** `what` is the subject: "intranet.example.org". */
export function privateRefusal(what: string): RetrievalFault {
  return new RetrievalFault(
    "private-address",
    `${what} is on this machine or a private network, and a link that you did not type may not lead there.`,
    "If you trust the link, pass --allow-private.",
  );
}

/** Decides which hosts one retrieval may reach. It looks names up, and connects to nothing. */
export class Gate {
  /** Whether a private host was let through. */
  usedPrivate = false;
  #allowPrivate: boolean;
  /** So far the user and their own network alone have said where to go. */
  #trusted: boolean;
  #environment: Pick<Environment, "env" | "resolve" | "standIns">;
  #routes = new Map<string, Promise<Route>>();
  #admitted = new Set<Route>();

  constructor(
    { origin, allowPrivate = false }: Pick<RetrievalOptions, "origin" | "allowPrivate">,
    environment: Pick<Environment, "env" | "resolve" | "standIns">,
  ) {
    this.#allowPrivate = allowPrivate;
    this.#trusted = origin === "user";
    this.#environment = environment;
  }

  /**
   * Throws `RetrievalFault` unless `url` may be reached. `sentBy` is the host that named it. An `untrusted` address
   * comes from a package's own files, so it is a stranger's whoever named the package.
   */
  async admit(url: URL, sentBy?: Route, untrusted = false): Promise<Route> {
    const mayBePrivate = (): boolean => this.#allowPrivate || (this.#trusted && !untrusted);
    // One look-up serves the whole retrieval, so a name cannot change its answer after the check.
    const origin = `${url.protocol}//${url.host}`;
    if (!this.#routes.has(origin)) this.#routes.set(origin, this.#find(url, origin, mayBePrivate()));
    const route = await this.#routes.get(origin)!;
    const known = this.#admitted.has(route) && sentBy?.private !== false;
    if (route.private && !mayBePrivate() && !known) throw privateRefusal(url.hostname);
    // A name with both kinds of address may be a stranger's.
    if (!route.private || !route.addresses.every(isPrivateAddress)) this.#trusted = false;
    this.usedPrivate ||= route.private;
    this.#admitted.add(route);
    return route;
  }

  async #find(url: URL, origin: string, mayBePrivate: boolean): Promise<Route> {
    const { env, resolve, standIns } = this.#environment;
    const standIn = standIns[origin];
    if (standIn) return { origin: standIn, addresses: [new URL(standIn).hostname], private: false };
    // Only http addresses have `0x7f.1` and its like put in the usual spelling.
    const hostname = URL.parse(`http://${url.hostname}`)?.hostname.replace(/^\[|\]$/g, "");
    if (!hostname || !(isIP(hostname) || /^\w[\w.-]*$/.test(hostname))) {
      throw new RetrievalFault("unsupported", `"${url.hostname}" is not the name of a host.`, CHECK_ADDRESS);
    }
    const proxy = proxyFor(url, env)?.href;
    if (isIP(hostname)) return { origin, addresses: [hostname], proxy, private: isPrivateAddress(hostname) };
    const local = isPrivateName(hostname);
    if (local && !mayBePrivate) throw privateRefusal(url.hostname);
    const addresses = await resolve(hostname).catch(() => []);
    if (addresses.length === 0 && !proxy) {
      throw new RetrievalFault(
        "unreachable",
        `the name ${hostname} could not be looked up.`,
        "Check the address and the connection. Behind a proxy, set HTTPS_PROXY.",
      );
    }
    return { origin, addresses, proxy, private: local || addresses.some(isPrivateAddress) };
  }
}
