import { RetrievalFault } from "../fault.ts";
import { causeOf, type Omission } from "../left-out.ts";
import { type Api, type Export, withQuery } from "./listing.ts";

export const ANONYMOUS_GITHUB = "anonymous.4open.science";
/** A link or an image becomes `XXXX`. A name becomes `XXXX-1`, which takes something away only within an address. */
const MASKED_LINK = /(?<![\w.-])XXXX(?![\w-]|\.X)|:\/\/[^\s/]{0,100}(?:\/[^\s/]{0,100})?XXXX-\d/;

/** A folder has no size, and neither has a submodule. */
interface Entry {
  name: string;
  size?: number | null;
}

/** An expired link may redirect to the real repository, whose very address names the authors. */
export function expiredLink(): RetrievalFault {
  const message = "the anonymous link has expired. Its redirect was not followed, as it would reveal the authors.";
  return new RetrievalFault("not-found", message, "Ask the authors to renew the link.");
}

export function exportAnonymousGithub({ id, path }: { id: string; path?: string }, api: Api): Export {
  const base = `https://${ANONYMOUS_GITHUB}/api/repo/${id}`;
  return {
    service: "anonymous-github",
    name: id,
    resolved: `https://${ANONYMOUS_GITHUB}/r/${id}`,
    fixed: false,
    url: `${base}/zip`,
    format: "zip",
    path,
    alteration: (text) => !text.includes("\0") && MASKED_LINK.test(text) ? { reason: "masked" } : undefined,
    omitted: (paths) => omittedFrom(paths, base, api),
  };
}

/** Authors can keep PDFs and images out of the zip. Requests are rationed, so only folders that lack some are listed. */
async function omittedFrom(paths: string[], base: string, api: Api): Promise<Omission[]> {
  const present = new Set(paths);
  const omitted: Omission[] = [];
  const pending = [""];
  try {
    const counts = new Map(Object.entries(await api.json<Record<string, number>>(`${base}/files/counts`)));
    for (let folder; (folder = pending.at(-1)) !== undefined;) {
      const prefix = folder && `${folder}/`;
      const short = (counts.get(folder) ?? 0) > paths.filter((path) => path.startsWith(prefix)).length;
      const entries = short ? await api.json<Entry[]>(withQuery(`${base}/files`, { path: folder })) : [];
      pending.pop();
      for (const { name, size } of entries.filter(({ name }) => name && !present.has(prefix + name))) {
        if (typeof size === "number") omitted.push({ path: prefix + name, size, reason: "omitted" });
        else pending.push(prefix + name);
      }
    }
  } catch (error) {
    const { detail } = causeOf(error);
    omitted.push(...pending.map((folder): Omission => ({ path: folder || ".", reason: "unlisted", detail })));
  }
  return omitted;
}
