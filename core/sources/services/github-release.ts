import { isFault } from "../fault.ts";
import { causeOf } from "../left-out.ts";
import type { GitTarget } from "../target.ts";
import { type Api, type ListedFile, unlisted } from "./listing.ts";

interface Asset {
  name: string;
  size: number;
  /** "sha256:…", for newer uploads. */
  digest?: string | null;
  url: string;
  browser_download_url: string;
}

/** The files attached to the release that `target` names, which are in no commit. None for any other address. */
export async function listAttachments({ url, revision = "", subfolder }: GitTarget, api: Api): Promise<ListedFile[]> {
  const repository = /^https:\/\/github\.com\/([^/]+\/[^/]+)\.git$/.exec(url)?.[1];
  const tag = /^refs\/tags\/(.+)/.exec(revision)?.[1];
  if (!repository || !tag || subfolder) return [];
  const address = new URL(`https://api.github.com/repos/${repository}/releases/tags/${encodeURIComponent(tag)}`);
  try {
    const { assets } = await api.json<{ assets: Asset[] }>(address, { accept: "application/vnd.github+json" });
    // A private repository's files come only by the API, whose requests are rationed without a token.
    const byApi = api.tokens.for(address) !== undefined;
    return assets.map((asset) => ({
      path: asset.name,
      url: byApi ? asset.url : asset.browser_download_url,
      accept: "application/octet-stream",
      size: asset.size,
      checksum: asset.digest ?? undefined,
    }));
  } catch (error) {
    // A tag need not have a release.
    if (isFault(error, "not-found")) return [];
    const { detail, next } = causeOf(error);
    return [unlisted("", `for the release's attachments, ${detail}`, next)];
  }
}
