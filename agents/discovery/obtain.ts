import { join } from "node:path";
import { InputError } from "../../core/errors.ts";
import { causeOf } from "../../core/package/source.ts";
import { parseIdentifier } from "../../core/sources/parse/identifiers.ts";
import type { Surroundings } from "../../core/sources/types.ts";
import { retrieve } from "../retriever/retrieve.ts";

/** The path of a task's paper: its copy in `folder`, or else a download. Throws `InputError` if neither can be had. */
export async function obtainPaper(paper: string, folder?: string, surroundings?: Surroundings): Promise<string> {
  const target = parseIdentifier(paper) ?? parseIdentifier(`arxiv:${paper}`);
  const id = target?.kind === "arxiv" ? target.id : undefined;
  const stored = id && folder && storedCopy(id, folder);
  if (stored) return stored;
  if (!mayDownloadFrom(URL.parse(paper)?.host || "arxiv.org")) {
    const place = id ? `Put it in ${folder ?? "a granted folder"} as ${id.replace("/", "-")}.pdf, or add` : "Add";
    throw new InputError(`There is no copy of ${paper}. ${place} --allow-net --allow-run deno to download it.`);
  }
  const options = { origin: "user", cache: Deno.makeTempDirSync() } as const;
  const got = await retrieve(id ? `arxiv:${id}` : paper, options, surroundings);
  if (got.status === "failed") throw new InputError(`Could not retrieve ${got.address}: ${got.message} ${got.next}`);
  return got.path;
}

/** A copy that names no revision will do. One that names another will not, as revisions differ in their links. */
function storedCopy(id: string, folder: string): string | undefined {
  const keyOf = (name: string): string => name.toLowerCase().replace(/^arxiv|(?:\.[a-z]+)+$|[-_:/ ]/g, "");
  let names: string[];
  try {
    names = [...Deno.readDirSync(folder)].map(({ name }) => name).sort();
  } catch (error) {
    const cause = error instanceof Deno.errors.NotCapable ? "it is not granted" : causeOf(error, folder);
    throw new InputError(`${folder} cannot be read: ${cause}. Name a folder of papers that --allow-read grants.`);
  }
  const [name] = [id, id.replace(/v\d+$/, "")].flatMap((wanted) => names.filter((one) => keyOf(one) === keyOf(wanted)));
  return name && join(folder, name);
}

/** The retriever starts a process for each host, which Deno would not hold to this one's grants. */
function mayDownloadFrom(host: string): boolean {
  const needs: Deno.PermissionDescriptor[] = [{ name: "net", host }, { name: "run", command: Deno.execPath() }];
  return needs.every((need) => Deno.permissions.querySync(need).state === "granted");
}
