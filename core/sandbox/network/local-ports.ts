import { type GrantedHosts, isOnThisMachine, LOCALHOST } from "./hosts.ts";

const LISTENING = /^ *\d+: [\dA-F]+:([\dA-F]{4}) [\dA-F]+:0000 0A /gm;
/** A process without capabilities can listen on no lower port. */
export const MIN_OWN_PORT = 1024;

/** The granted servers on this machine. A grant with no port stands for the ports that have a server now. */
export function localServers({ endpoints }: GrantedHosts): { host: string; port: number }[] {
  return endpoints.filter(({ host }) => isOnThisMachine(host)).flatMap(({ host, port }) => {
    const ports = port === undefined ? listeningPorts() : [port];
    const hosts = LOCALHOST.includes(host) ? ["127.0.0.1", "[::1]"] : [host];
    return hosts.flatMap((host) => ports.map((port) => ({ host, port })));
  });
}

/** Low ports can be reached only through the proxy, so of those only the web's count. */
function listeningPorts(): number[] {
  return ["tcp", "tcp6"].flatMap((table) => {
    try {
      return [...Deno.readTextFileSync(`/proc/net/${table}`).matchAll(LISTENING)].map(([, port]) =>
        parseInt(port!, 16)
      );
    } catch {
      // There is no table for IPv6 where that is turned off.
      return [];
    }
  }).filter((port) => port >= MIN_OWN_PORT || port === 80 || port === 443);
}
