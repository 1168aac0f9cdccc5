/** A client for Git LFS's batch API, so that no git-lfs program is needed. */
import { BY_HAND, garbledAnswer, isGarbled, RetrievalFault } from "../../../core/sources/fault.ts";
import type { Clone } from "../../../core/sources/git/clone.ts";
import { causeOf } from "../../../core/sources/left-out.ts";
import { addressFrom } from "../../../core/sources/parse/repositories.ts";
import type { Download, Downloader } from "./files.ts";
import type { Job } from "./job.ts";
import type { CheckedRemote } from "./remote.ts";
import type { Provenance, Web } from "./web.ts";

const MEDIA_TYPE = "application/vnd.git-lfs+json";
/** GitHub takes no more. It also keeps the links that come back from expiring before they are used. */
const BATCH_SIZE = 100;
/** Headers that steer the connection are ours to set. */
const OUR_HEADERS = /^(?:host|connection|content-length|transfer-encoding|range|accept-encoding|proxy-.*)$/i;

export interface LfsServer extends Provenance {
  url: URL;
}

interface BatchObject {
  oid: string;
  actions?: { download?: { href: string; header?: Record<string, string> } };
  error?: { code?: number; message?: string };
}

/** The one that `.lfsconfig` names, or else the repository's own. Undefined unless it speaks http. */
export async function lfsServerOf(
  clone: Clone,
  commit: string,
  remote: CheckedRemote,
  untrusted: boolean,
): Promise<LfsServer | undefined> {
  const settings = await clone.settings(commit, ".lfsconfig");
  const named = settings.get("lfs.url") ?? settings.get("remote.origin.lfsurl");
  const url = addressFrom(remote.resolved.replace(/^git:/, "https:"), named);
  if (!url?.protocol.startsWith("http")) return undefined;
  if (!named) url.pathname = `${url.pathname.replace(/\.git$/, "")}.git/info/lfs`;
  return { url, sentBy: remote.route, untrusted: untrusted || named !== undefined };
}

/** Replaces pointers by their content. Each file's `checksum` is the pointer's. */
export async function downloadLfs(
  files: Download[],
  server: LfsServer,
  downloader: Downloader,
  job: Job,
  web: Web,
): Promise<void> {
  const open = await downloader.withoutReusable(files);
  for (let start = 0; start < open.length; start += BATCH_SIZE) {
    const batch = open.slice(start, start + BATCH_SIZE);
    try {
      await locate(batch, server, job, web);
    } catch (error) {
      const fault = isGarbled(error) ? garbledAnswer() : error;
      for (const file of open.slice(start)) Object.assign(file, { leftOut: causeOf(fault), fault });
      return;
    }
    await downloader.download(batch);
  }
}

async function locate(files: Download[], { url, ...from }: LfsServer, job: Job, web: Web): Promise<void> {
  const oidOf = ({ checksum }: Download): string => checksum!.slice("sha256:".length);
  const objects = [...new Map(files.map((file) => [oidOf(file), { oid: oidOf(file), size: file.size }])).values()];
  const body = JSON.stringify({ operation: "download", transfers: ["basic"], objects });
  const address = `${url.href.replace(/\/$/, "")}/objects/batch`;
  const reply = await web.json<{ objects: BatchObject[] }>(address, { accept: MEDIA_TYPE, body, ...from });
  const sentBy = await job.gate.admit(url, from.sentBy, from.untrusted);
  const answers = new Map(reply.objects.map((object) => [object.oid, object]));
  for (const file of files) {
    const { actions, error } = answers.get(oidOf(file)) ?? {};
    const link = URL.parse(actions?.download?.href ?? "");
    if (!link) {
      const said = `the LFS server says "${`${error?.message ?? "nothing"}`.slice(0, 200)}".`;
      file.fault = new RetrievalFault(
        error?.code === 401 || error?.code === 403 ? "restricted" : "not-found",
        said,
        BY_HAND,
      );
      file.leftOut = causeOf(file.fault);
      continue;
    }
    const given = Object.entries(actions!.download!.header ?? {}).filter(([name]) => !OUR_HEADERS.test(name));
    // They may hold a key, which is for that host alone.
    const headers = ({ origin }: URL): Record<string, string> =>
      origin === link.origin ? Object.fromEntries(given) : {};
    Object.assign(file, { url: link.href, request: { headers, sentBy, untrusted: from.untrusted } });
  }
}
