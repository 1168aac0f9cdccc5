import { CHECK_ADDRESS, isFault, RetrievalFault } from "../fault.ts";
import { parseLink, webAddress } from "../parse/parse.ts";
import type { Target } from "../target.ts";
import type { Api } from "./listing.ts";

interface HandleRecord {
  values?: { type: string; data: { value: unknown } }[];
}

/** Asks the resolver where a DOI or a handle points, without going there. */
export async function resolveHandle(resolver: string, name: string, api: Api): Promise<Target> {
  const path = name.toWellFormed().split("/").map(encodeURIComponent).join("/");
  const { values = [] } = await api.json<HandleRecord>(`${resolver}/api/handles/${path}?type=URL`).catch((error) => {
    if (!isFault(error, "not-found")) throw error;
    throw new RetrievalFault("not-found", `${new URL(resolver).host} does not know ${name}.`, CHECK_ADDRESS);
  });
  const url = values.find(({ type }) => type === "URL")?.data.value;
  // An alias has no address of its own, but the resolver's front page follows it.
  return typeof url === "string" ? parseLink(webAddress(url)) : { kind: "link", url: `${resolver}/${path}` };
}
