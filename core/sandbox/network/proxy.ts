import { Buffer } from "node:buffer";
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import type { Duplex } from "node:stream";
import { proxyFor } from "../../sources/proxy.ts";
import { decoded } from "../../sources/target.ts";
import { messageOf } from "../../system/errors.ts";
import type { Environment } from "../environment.ts";
import { type Dialer, NotGranted } from "./dialer.ts";
import { isOnThisMachine, parseEndpoint, withoutBrackets } from "./hosts.ts";
import { splice } from "./splice.ts";

/** An HTTP proxy to the granted hosts. It goes on through the proxy that the `caller`'s variables name, if any. */
export function createProxy(dialer: Dialer, caller: Environment): http.Server {
  /** Throws unless `authority` is granted. */
  function routeTo(protocol: string, authority: string): { host: string; port: number; next?: URL } {
    const { host, port } = parseEndpoint(authority) ?? {};
    if (!host || !port) throw new NotGranted("the request names no host and port");
    dialer.admit(host, port);
    const next = isOnThisMachine(host) ? undefined : proxyFor(new URL(`${protocol}//${host}:${port}`), caller);
    return { host, port, next };
  }

  function askNext(next: URL, options: http.RequestOptions & { headers: http.OutgoingHttpHeaders }) {
    if (!/^https?:$/.test(next.protocol)) throw new Error(`a ${next.protocol}// proxy cannot be used`);
    const login = Buffer.from(`${decoded(next.username)}:${decoded(next.password)}`).toString("base64");
    if (next.username) options.headers["proxy-authorization"] = `Basic ${login}`;
    const place = { host: withoutBrackets(next.hostname), port: next.port || undefined, agent: false };
    return (next.protocol === "https:" ? https : http).request({ ...options, ...place })
      .on("socket", (socket) => dialer.own(socket));
  }

  async function tunnel(authority: string): Promise<Duplex> {
    const { host, port, next } = routeTo("https:", authority);
    if (!next) return await dialer.dial(host, port);
    const path = `${host}:${port}`;
    const request = askNext(next, { method: "CONNECT", path, headers: { host: path } }).end();
    const [{ statusCode }, socket, early] = await once(request, "connect");
    if (statusCode === 200) {
      socket.unshift(early);
      return socket;
    }
    socket.destroy();
    throw new Error(`your proxy answered ${statusCode}`);
  }

  async function forward(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const url = URL.parse(request.url!);
    if (url?.protocol !== "http:") throw new NotGranted("the request names no http address");
    const { host, port, next } = routeTo("http:", `${url.hostname}:${url.port || 80}`);
    const headers: http.OutgoingHttpHeaders = { ...request.headers, host: url.host, connection: "close" };
    for (const name of ["proxy-authorization", "proxy-connection", "expect"]) delete headers[name];
    const options = { method: request.method, path: url.pathname + url.search, headers };
    const socket = next ? undefined : await dialer.dial(host, port);
    const onward = next
      ? askNext(next, { ...options, path: url.origin + options.path })
      : http.request({ ...options, createConnection: () => socket! });
    response.on("close", () => onward.destroy());
    const [answer] = await once(request.pipe(onward), "response") as [http.IncomingMessage];
    onward.on("error", () => {});
    response.writeHead(answer.statusCode!, answer.rawHeaders).flushHeaders();
    answer.on("error", () => response.destroy()).pipe(response);
  }

  // A model may take any time to answer. The run's own limit ends it.
  return http.createServer({ requestTimeout: 0 }, (request, response) => {
    forward(request, response).catch((error) => {
      if (response.headersSent) response.destroy();
      else response.writeHead(statusOf(error), { connection: "close" }).end(`reprojury: ${messageOf(error)}\n`);
    });
  }).on("connect", (request: http.IncomingMessage, client: Duplex, early: Buffer) => {
    tunnel(request.url!).then((server) => {
      if (client.destroyed) return server.destroy();
      client.write("HTTP/1.1 200 OK\r\n\r\n");
      server.write(early);
      splice(client, server);
    }).catch((error) => {
      const status = statusOf(error);
      client.end(`HTTP/1.1 ${status} ${http.STATUS_CODES[status]}\r\n\r\nreprojury: ${messageOf(error)}\n`);
    });
  });
}

function statusOf(error: unknown): number {
  return error instanceof NotGranted ? 403 : 502;
}
