import { BY_HAND, CHECK_ADDRESS, RetrievalFault, TRY_LATER } from "../fault.ts";
import type { LinkTarget, SoftwareHeritageTarget } from "../target.ts";
import { type Api, type Export, withQuery } from "./listing.ts";

const ORIGIN = "https://archive.softwareheritage.org";
const API = `${ORIGIN}/api/1`;
const POLL_SECONDS = 10;
const MAX_POLLS = 60;
/** An alias, a tag of a tag and a commit make four. */
const MAX_HOPS = 8;
const TYPES: Record<string, Reference["type"]> = { directory: "dir", revision: "rev", release: "rel", snapshot: "snp" };
/** What stands in an export for a file that was too large to archive, is lost, or was taken down. */
const PLACEHOLDER =
  /^This content (?:has not been retrieved in|is missing from) the Software Heritage archive|^This content is hidden\.$/;

type Reference = Pick<SoftwareHeritageTarget, "type" | "id" | "branch">;

interface Pointer {
  target: string;
  target_type: string;
}

/** The vault packs a directory on request. File by file, 120 requests an hour would not get far. */
export async function exportSoftwareHeritage(target: SoftwareHeritageTarget, api: Api): Promise<Export | LinkTarget> {
  const service = "software-heritage";
  if (target.type === "cnt") {
    const [url, revision] = [`${API}/content/sha1_git:${target.id}/raw/`, `swh:1:cnt:${target.id}`];
    return { kind: "link", service, url, revision, name: target.path?.split("/").at(-1) };
  }
  let reference: Reference = target;
  for (let hops = 0; reference.type !== "dir"; hops++) {
    if (hops === MAX_HOPS) throw noDirectory();
    reference = await follow(reference, api);
  }
  const swhid = `swh:1:dir:${reference.id}`;
  const vault = `${API}/vault/flat/${encodeURIComponent(swhid).replaceAll("%3A", ":")}/`;
  await prepare(vault, api);
  return {
    service,
    name: `swh-${reference.id.slice(0, 12)}`,
    resolved: `${ORIGIN}/${swhid}`,
    revision: swhid,
    fixed: target.type !== "origin",
    url: `${vault}raw/`,
    format: "tar.gz",
    path: target.path,
    alteration: (text) => PLACEHOLDER.test(text) ? { reason: "omitted" } : undefined,
  };
}

/** One step towards a directory. */
async function follow({ type, id, branch }: Reference, api: Api): Promise<Reference> {
  const read = <T>(kind: string, query = {}): Promise<T> =>
    api.json(withQuery(`${API}/${kind}/${encodeURIComponent(id)}/`, query));
  if (type === "origin") {
    const origin = encodeURI(id).replace(/[?#]/g, encodeURIComponent);
    const { snapshot } = await api.json<{ snapshot: string }>(
      `${API}/origin/${origin}/visit/latest/?require_snapshot=true`,
    );
    return { type: "snp", id: snapshot, branch };
  }
  if (type === "rev") return { type: "dir", id: (await read<{ directory: string }>("revision")).directory };
  let pointer: Pointer | null | undefined;
  if (type === "rel") pointer = await read<Pointer>("release");
  else {
    const name = branch ?? "HEAD";
    const query = { branches_from: name, branches_count: 1 };
    pointer = (await read<{ branches: Record<string, Pointer | null> }>("snapshot", query)).branches[name];
    if (!pointer) throw new RetrievalFault("not-found", `the snapshot has no branch ${name}.`, CHECK_ADDRESS);
    if (pointer.target_type === "alias") return { type, id, branch: pointer.target };
  }
  if (!Object.hasOwn(TYPES, pointer.target_type)) throw noDirectory();
  return { type: TYPES[pointer.target_type]!, id: pointer.target };
}

async function prepare(vault: string, api: Api): Promise<void> {
  let { status } = await api.json<{ status: string }>(vault, { body: "{}" });
  for (let polls = 0; status !== "done"; polls++) {
    if (status === "failed") throw new RetrievalFault("unreachable", "Software Heritage could not pack it.", TRY_LATER);
    if (polls === MAX_POLLS) {
      throw new RetrievalFault("unreachable", "Software Heritage is still packing it.", TRY_LATER);
    }
    await api.wait(POLL_SECONDS, "Waiting for Software Heritage to pack the files");
    ({ status } = await api.json<{ status: string }>(vault));
  }
}

function noDirectory(): RetrievalFault {
  return new RetrievalFault("unsupported", "it does not lead to a directory.", BY_HAND);
}
