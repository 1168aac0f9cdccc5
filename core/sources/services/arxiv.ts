import { isFault } from "../fault.ts";
import type { LinkTarget } from "../target.ts";
import type { Api } from "./listing.ts";

/** The PDF of the version that `id` names, or else of the latest. */
export async function resolveArxiv(id: string, api: Api): Promise<LinkTarget> {
  const versioned = /v\d+$/.test(id) ? id : id + await latestVersion(id, api);
  return {
    kind: "link",
    service: "arxiv",
    url: `https://arxiv.org/pdf/${versioned}`,
    revision: /v\d+$/.exec(versioned)?.[0],
    name: `arxiv-${versioned.replace("/", "-")}.pdf`,
  };
}

/** The API is often busy, and at times blank for a paper that exists. The PDF still comes, and its hash pins it. */
async function latestVersion(id: string, api: Api): Promise<string> {
  try {
    const feed = await api.text(`https://export.arxiv.org/api/query?id_list=${id}`);
    return /<id>https?:\/\/arxiv\.org\/abs\/[^<]+?(v\d+)<\/id>/.exec(feed)?.[1] ?? "";
  } catch (error) {
    if (isFault(error, "rate-limited", "unreachable", "not-found", "restricted", "unsupported")) return "";
    throw error;
  }
}
