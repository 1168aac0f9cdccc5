import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { connect, isIP, type Socket } from "node:net";
import type { Duplex } from "node:stream";
import { type GrantedHosts, withoutBrackets } from "./hosts.ts";

export class NotGranted extends Error {}

const MAX_REFUSALS = 8;
const OWN_OR_LINK_LOCAL = /^(?:127\.|0\.|169\.254\.|::|fe[89ab].:)/i;

/** Makes one run's connections, outside the sandbox. It alone holds them against the grants. */
export class Dialer {
  /** The first few `host:port` that were asked for and not granted. */
  readonly refused = new Set<string>();
  #open = new Set<Duplex>();
  #isClosed = false;

  constructor(readonly hosts: GrantedHosts) {}

  /** Throws `NotGranted`, before any name is looked up. */
  admit(host: string, port: number): string[] {
    const destinations = this.hosts.destinations(host, port);
    if (destinations.length === 0) this.#refuse(host, port);
    return destinations;
  }

  async dial(host: string, port: number): Promise<Socket> {
    let addresses = this.admit(host, port).map(withoutBrackets);
    if (!isIP(addresses[0]!)) {
      // Under `*.example.org` the agent chooses the name, and so might choose one that leads back to this machine.
      addresses = (await lookup(host, { all: true, order: "ipv4first" })).map(({ address }) => address)
        .filter((address) => this.hosts.names(host) || !OWN_OR_LINK_LOCAL.test(address));
      if (addresses.length === 0) this.#refuse(host, port);
    }
    let failure: unknown;
    for (const address of addresses) {
      try {
        const socket = this.own(connect({ host: address, port, allowHalfOpen: true, noDelay: true }));
        await once(socket, "connect");
        return socket;
      } catch (error) {
        failure = error;
      }
    }
    throw failure;
  }

  /** Has `connection` end with the run. */
  own<T extends Duplex>(connection: T): T {
    this.#open.add(connection);
    connection.on("error", () => {}).on("close", () => this.#open.delete(connection));
    if (this.#isClosed) connection.destroy();
    return connection;
  }

  close(): void {
    this.#isClosed = true;
    for (const connection of this.#open) connection.destroy();
  }

  #refuse(host: string, port: number): never {
    if (this.refused.size < MAX_REFUSALS) this.refused.add(`${host}:${port}`);
    throw new NotGranted(`${host}:${port} is not granted`);
  }
}
