import { CHECK_ADDRESS, isFault, RetrievalFault } from "../fault.ts";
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

async function latestVersion(id: string, api: Api): Promise<string> {
  try {
    const feed = await api.text(`https://export.arxiv.org/api/query?id_list=${id}`);
    const version = /<id>https?:\/\/arxiv\.org\/abs\/[^<]+?(v\d+)<\/id>/.exec(feed)?.[1];
    if (version) return version;
  } catch (error) {
    // The API allows one request in three seconds. Without it the paper still comes, and its hash pins it.
    if (isFault(error, "rate-limited", "unreachable")) return "";
    throw error;
  }
  throw new RetrievalFault("not-found", `arXiv has no paper ${id}.`, CHECK_ADDRESS);
}
