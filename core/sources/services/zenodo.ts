import { CHECK_ADDRESS, isFault, RetrievalFault } from "../fault.ts";
import type { ZenodoTarget } from "../target.ts";
import { type Api, type Listing, withQuery } from "./listing.ts";

/** For plain JSON, Zenodo answers in its old form, which other installations do not have. */
const RECORD_FORM = "application/vnd.inveniordm.v1+json";

interface ZenodoRecord {
  id: string | number;
  access?: { embargo?: { active?: boolean; until?: string } };
  versions?: { index?: number };
}

interface ZenodoFiles {
  entries?: { key: string; size?: number; checksum?: string }[];
}

export async function listZenodo(target: ZenodoTarget, api: Api): Promise<Listing> {
  const { origin, state, file, token } = target;
  const at = (path: string): string => withQuery(`${origin}/api/records/${path}`, { token });
  let record: ZenodoRecord;
  try {
    // The id of a concept, which stands for all versions, redirects to the latest.
    const suffix = state === "draft" ? "/draft" : state === "latest" ? "/versions/latest" : "";
    record = await api.json(at(target.id + suffix), { accept: RECORD_FORM });
  } catch (error) {
    // A draft's link lives on in the paper after the record is published.
    if (state !== "draft" || !isFault(error, "not-found", "restricted")) throw error;
    return await listZenodo({ ...target, state: undefined }, api).catch((second) => {
      throw isFault(second, "not-found") ? error : second;
    });
  }
  const id = encodeURIComponent(record.id.toString());
  const files = `${id}${state === "draft" ? "/draft" : ""}/files`;
  const { entries = [] } = await api.json<ZenodoFiles>(at(files)).catch((error) => {
    if (!isFault(error, "restricted")) throw error;
    const { active, until } = record.access?.embargo ?? {};
    const why = active ? `under embargo until ${until}` : "restricted";
    throw new RetrievalFault("restricted", `the files of record ${id} are ${why}.`, error.next);
  });
  const wanted = entries.filter(({ key }) => file === undefined || key === file);
  if (file !== undefined && wanted.length === 0) {
    throw new RetrievalFault("not-found", `record ${id} has no file ${file}.`, CHECK_ADDRESS);
  }
  const service = origin.endsWith("zenodo.org") ? "zenodo" : "invenio";
  return {
    service,
    name: `${service}-${id}`,
    resolved: `${origin}/records/${id}`,
    revision: state === "draft" ? "draft" : record.versions?.index?.toString(),
    fixed: state === undefined && id === target.id,
    single: file !== undefined,
    files: wanted.map(({ key, size, checksum }) => ({
      path: key,
      url: at(`${files}/${key.split("/").map(encodeURIComponent).join("/")}/content`),
      size,
      checksum,
    })),
  };
}
