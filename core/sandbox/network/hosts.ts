import { isLoopback } from "../../sources/address.ts";

export interface Endpoint {
  /** As a URL spells it: in lower case, and IPv6 in brackets. */
  host: string;
  /** Undefined for every port. */
  port: number | undefined;
}

/** Clients differ in which of these they take `localhost` for, so a grant of one answers at all of them. */
export const LOCALHOST: readonly string[] = ["localhost", "127.0.0.1", "[::1]", "0.0.0.0"];

/** From `host` or `host:port`. Undefined if it is neither. */
export function parseEndpoint(text: string): Endpoint | undefined {
  const [, name, port] = /^([\w.*-]{1,253}|\[[\da-f:.]{2,45}\])(?::(\d{1,5}))?$/i.exec(text) ?? [];
  const host = name && (name.startsWith("*.") ? name.toLowerCase() : URL.parse(`http://${name}`)?.hostname);
  if (!host || Number(port) > 65_535) return undefined;
  return { host: host.replace(/\.$/, ""), port: port === undefined ? undefined : Number(port) };
}

export function isOnThisMachine(host: string): boolean {
  return isLoopback(host) || LOCALHOST.includes(host);
}

export function withoutBrackets(host: string): string {
  return host.replace(/^\[|\]$/g, "");
}

/** What a list of `host` and `host:port` grants lets through. It looks nothing up. */
export class GrantedHosts {
  readonly endpoints: Endpoint[];

  constructor(grants: readonly string[]) {
    this.endpoints = grants.flatMap((grant) => parseEndpoint(grant) ?? []);
  }

  /** The hosts to try, in order, for a connection to `host`. Empty if it is not granted. */
  destinations(host: string, port: number): string[] {
    const granted = this.endpoints.filter((grant) => (grant.port ?? port) === port).map((grant) => grant.host);
    if (!LOCALHOST.includes(host)) {
      const covers = (name: string): boolean =>
        name === host || (name.startsWith("*.") && `.${host}`.endsWith(name.slice(1)));
      return granted.some(covers) ? [host] : [];
    }
    // Two servers can share a port on the two addresses, so only the granted address is ever connected to.
    const addresses = host === "[::1]" ? ["[::1]", "127.0.0.1"] : ["127.0.0.1", "[::1]"];
    return addresses.filter((address) => [address, "localhost", "0.0.0.0"].some((name) => granted.includes(name)));
  }

  /** Whether a grant spells `host` out, and does not just cover it with `*.`. */
  names(host: string): boolean {
    return this.endpoints.some((grant) => grant.host === host);
  }
}
