import { isLoopback } from "./address.ts";
import { RetrievalFault } from "./fault.ts";
import type { Environment } from "./types.ts";

/** The proxy that the usual variables name for `url`. Loopback needs no entry in NO_PROXY. */
export function proxyFor({ protocol, hostname, host }: URL, env: Environment["env"]): URL | undefined {
  if (!/^https?:$/.test(protocol) || isLoopback(hostname)) return undefined;
  const read = (name: string): string | undefined => (env[name] || env[name.toLowerCase()])?.trim();
  const variable = [protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY", "ALL_PROXY"].find(read);
  const exempt = (read("NO_PROXY") ?? "").toLowerCase().split(/[\s,]+/).map((entry) => entry.replace(/^\*?\./, ""));
  const covers = (entry: string): boolean => entry === "*" || entry === host || `.${hostname}`.endsWith(`.${entry}`);
  if (!variable || exempt.filter(Boolean).some(covers)) return undefined;
  const named = read(variable)!;
  const proxy = URL.parse(named.includes("://") ? named : `http://${named}`);
  if (proxy?.hostname) return proxy;
  throw new RetrievalFault("this-machine", `${variable} is not an address.`, `Set ${variable} to http://HOST:PORT.`);
}
