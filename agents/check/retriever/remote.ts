import { isIP } from "node:net";
import { fileURLToPath } from "node:url";
import { BY_HAND, CHECK_ADDRESS, RetrievalFault } from "../../../core/sources/fault.ts";
import { asHost, portOf, type Route } from "../../../core/sources/gate.ts";
import type { Remote } from "../../../core/sources/git/clone.ts";
import { headOf } from "./downloaded.ts";
import type { Job } from "./job.ts";
import type { Answer, Provenance, Web } from "./web.ts";

const REFS = "/info/refs";

export interface CheckedRemote extends Remote {
  /** For the pin: `url`, but with the host's name where git is given its address. */
  resolved: string;
  route?: Route;
}

/** Checks the host of a git address, and says how git is to reach it and no other. */
export async function reachRemote(address: string, job: Job, web: Web, from: Provenance = {}): Promise<CheckedRemote> {
  if (/^https?:/.test(address)) {
    const { remote, answer } = await probeGit(address, web, from);
    if (remote) return remote;
    if (!answer.ok) throw web.refusal(answer);
    throw new RetrievalFault("not-found", `${answer.url.host} has no git repository there.`, CHECK_ADDRESS);
  }
  const url = URL.parse(address.includes("://") ? address : `ssh://${address.replace(":", "/")}`);
  // Git would hand a name that starts with a dash to ssh, as an option.
  if (!url || /^-|%/.test(url.hostname) || /^-|%/.test(url.username) || (url.protocol === "file:") !== !url.hostname) {
    throw new RetrievalFault("unsupported", "it is not a well-formed git address.", CHECK_ADDRESS);
  }
  if (url.protocol === "git:") {
    const route = await job.gate.admit(url, from.sentBy, from.untrusted);
    const { addresses } = route;
    const host = `${asHost(addresses.find((one) => isIP(one) === 4) ?? addresses[0]!)}:${portOf(url)}`;
    job.granted({ net: [host] });
    const env = { GIT_OVERRIDE_VIRTUAL_HOST: url.host };
    return {
      protocol: "git",
      url: `git://${host}${url.pathname}`,
      resolved: `git://${url.host}${url.pathname}`,
      env,
      route,
    };
  }
  // Ssh has its own names for hosts, so there is nothing to look up.
  if (url.protocol === "ssh:") job.granted({ run: ["ssh"], net: [`${url.hostname}:${portOf(url)}`] });
  else job.granted({ read: [fileURLToPath(url)] });
  return { protocol: url.protocol === "ssh:" ? "ssh" : "file", url: address, resolved: address };
}

/** Throws for a git address that would use the user's keys or files, unless the user gave it. */
export function refuseLocalGit(address: string, origin: Job["origin"]): void {
  if (origin === "user" || /^(?:https?|git):\/\//.test(address)) return;
  const what = address.startsWith("file:") ? "name a path on this machine" : "use your ssh keys";
  const next = `If you trust the link, give it as the source yourself. ${BY_HAND}`;
  throw new RetrievalFault("private-address", `a link from a paper may not ${what}.`, next);
}

/** Asks what git would ask first. So redirects, limits and tokens are dealt with here, and git need follow nothing. */
export async function probeGit(
  address: string,
  web: Web,
  from: Provenance = {},
): Promise<{ answer: Answer; remote?: CheckedRemote }> {
  const answer = await web.get(new URL(`${address}${REFS}?service=git-upload-pack`), {
    ...from,
    maxBytes: 1024,
    peek: true,
    // Some hosts route by the agent's name.
    headers: () => ({ "Git-Protocol": "version=2", "User-Agent": "git/2 (reprojury)" }),
  });
  const { url, route } = answer;
  if (!answer.ok || !url.pathname.endsWith(REFS)) return { answer };
  const smart = answer.headers.get("content-type")?.startsWith("application/x-git-upload-pack-advertisement");
  if (!smart && !/^[a-f\d]{40,64}\trefs\//.test(headOf(answer.file))) return { answer };

  const path = url.pathname.slice(0, -REFS.length);
  const host = new URL(route.origin);
  const credential = web.tokens.for(url);
  const settings: Remote["settings"] = [["http.proxy", route.proxy ?? ""]];
  if (credential) settings.push(["http.extraHeader", `${credential.header}: ${credential.value}`]);
  if (!route.proxy && !route.addresses.map(asHost).includes(host.hostname)) {
    settings.push(["http.curloptResolve", `${host.hostname}:${portOf(host)}:${route.addresses.map(asHost).join(",")}`]);
  }
  const protocol = host.protocol === "https:" ? "https" : "http";
  return {
    answer,
    remote: { protocol, url: route.origin + path, resolved: url.origin + path, dumb: !smart, settings, route },
  };
}
