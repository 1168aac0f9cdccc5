import { once } from "node:events";
import { createServer, type Server } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Environment } from "../environment.ts";
import type { Mount } from "../sandbox.ts";
import { Dialer } from "./dialer.ts";
import { GrantedHosts, LOCALHOST, withoutBrackets } from "./hosts.ts";
import { localServers, MIN_OWN_PORT } from "./local-ports.ts";
import { createProxy } from "./proxy.ts";
import { splice } from "./splice.ts";

/** The way from one sandbox, which has only its own loopback, to the granted hosts. Dispose of it when the run ends. */
export interface Relay extends Disposable {
  mounts: Mount[];
  /** Goes before the command. It starts the forwarder, waits until that listens, and becomes the command. */
  prefix: string[];
  variables: Record<string, string>;
  /** The proxy's `host:port` inside the sandbox. */
  proxy: string;
  /** The first few `host:port` that the proxy refused. */
  refused: ReadonlySet<string>;
}

const INSIDE = "/.network";
/** Above the ports that Linux hands out by itself. */
const FIRST_PROXY_PORT = 61_080;
const MAX_CONNECTIONS = 512;

/**
 * The forwarder is no child of the command, which might wait for its children, and ends with the sandbox. A failure is
 * worded as bubblewrap's own, and so is a launch error.
 */
const START = `(/usr/bin/env -i NO_COLOR=1 DENO_NO_UPDATE_CHECK=1 DENO_DIR=/dev/shm/.forwarder \
  ${INSIDE}/deno run -q -A --no-config ${INSIDE}/forwarder.ts ${INSIDE}/sockets 2>&1 &) |
  { read -r said; [ "$said" = ready ] || { echo "bwrap: the network forwarder did not start: $said" >&2; exit 1; }; } &&
  exec "$@"`;

/** `grants` are `host` or `host:port`. */
export async function openRelay(grants: readonly string[], caller: Environment): Promise<Relay> {
  const dialer = new Dialer(new GrantedHosts(grants));
  const local = localServers(dialer.hosts);
  let proxyPort = FIRST_PROXY_PORT;
  while (local.some(({ port }) => port === proxyPort)) proxyPort++;

  const servers = new Map<string, Server>([[`127.0.0.1 ${proxyPort}`, createProxy(dialer, caller)]]);
  for (const { host, port } of local.filter(({ port }) => port >= MIN_OWN_PORT)) {
    const server = createServer({ allowHalfOpen: true }, (client) => {
      dialer.dial(host, port).then(
        (socket) => client.destroyed ? socket.destroy() : splice(client, socket),
        () => client.destroy(),
      );
    });
    servers.set(`${withoutBrackets(host)} ${port}`, server);
  }

  // Not in TMPDIR, which may be too long for a socket's path, or lie where another agent can read.
  const folder = Deno.makeTempDirSync({ dir: "/tmp", prefix: "reprojury-network-" });
  const close = (): void => {
    for (const server of servers.values()) server.close();
    dialer.close();
    Deno.removeSync(folder, { recursive: true });
  };
  try {
    for (const [name, server] of servers) {
      server.maxConnections = MAX_CONNECTIONS;
      server.on("connection", (client) => dialer.own(client)).on("error", () => {});
      await once(server.listen(join(folder, name)), "listening");
    }
  } catch (error) {
    close();
    throw error;
  }

  const proxy = `127.0.0.1:${proxyPort}`;
  // Localhost stays direct, so that the agent's own servers work, unless only the proxy can reach a granted port.
  const direct = local.some(({ port }) => port < MIN_OWN_PORT) ? [] : LOCALHOST.map(withoutBrackets);
  const named = { HTTP_PROXY: `http://${proxy}`, HTTPS_PROXY: `http://${proxy}`, NO_PROXY: direct.join(",") };
  const inLowerCase = Object.entries(named).map(([name, value]) => [name.toLowerCase(), value]);
  const code = ["forwarder.ts", "splice.ts"].map((name) => [name, fileURLToPath(new URL(name, import.meta.url))]);
  const sources = [["deno", Deno.execPath()], ["sockets", folder], ...code];
  return {
    mounts: sources.map(([name, source]) => ({ source: source!, target: `${INSIDE}/${name}` })),
    prefix: ["/bin/sh", "-c", START, "sh"],
    variables: { ...named, ...Object.fromEntries(inLowerCase), NODE_USE_ENV_PROXY: "1" },
    proxy,
    refused: dialer.refused,
    [Symbol.dispose]: close,
  };
}
