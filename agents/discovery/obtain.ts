import { join } from "node:path";
import { InputError } from "../../core/system/errors.ts";
import { whyUnreadable } from "../../core/package/source.ts";
import { parseIdentifier } from "../../core/sources/parse/identifiers.ts";
import type { Environment } from "../../core/sources/types.ts";
import { retrieve } from "../check/retriever/retrieve.ts";

const PROXY_VARIABLES = ["HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY", "NO_PROXY"];

interface Places {
  /** Holds papers that are named by their arXiv ids. */
  folder?: string;
  /** Takes a download. */
  cache: string;
}

/** The path of a task's paper: its copy in `folder`, or else a download. Throws `InputError` if neither can be had. */
export async function obtainPaper(
  paper: string,
  { folder, cache }: Places,
  environment: Partial<Environment> = { env: grantedProxies() },
): Promise<string> {
  const target = parseIdentifier(paper) ?? parseIdentifier(`arxiv:${paper}`);
  const id = target?.kind === "arxiv" ? target.id : undefined;
  const stored = id && folder && storedCopy(id, folder);
  if (stored) return stored;
  if (!mayDownloadFrom(URL.parse(paper)?.host || "arxiv.org")) {
    const place = id ? `Put it in ${folder ?? "a granted folder"} as ${id.replace("/", "-")}.pdf, or add` : "Add";
    const grants = `--allow-net --allow-run ${Deno.execPath()}`;
    throw new InputError(`There is no copy of ${paper}. ${place} ${grants} to download it.`);
  }
  const got = await retrieve(id ? `arxiv:${id}` : paper, { origin: "user", cache }, environment);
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
    const cause = error instanceof Deno.errors.NotCapable ? "it is not granted" : whyUnreadable(error, folder);
    throw new InputError(`${folder} cannot be read: ${cause}. Name a folder of papers that --allow-read grants.`);
  }
  const [name] = [id, id.replace(/v\d+$/, "")].flatMap((wanted) => names.filter((one) => keyOf(one) === keyOf(wanted)));
  return name && join(folder, name);
}

/** The retriever's own processes are not held to this one's net grant, so it is asked for here. */
function mayDownloadFrom(host: string): boolean {
  return isGranted({ name: "net", host }) && isGranted({ name: "run", command: Deno.execPath() });
}

/** All that a paper's download needs of the environment, so the agent need not be shown the user's keys. */
function grantedProxies(): Environment["env"] {
  const names = PROXY_VARIABLES.flatMap((name) => [name, name.toLowerCase()]);
  const granted = names.filter((variable) => isGranted({ name: "env", variable }));
  return Object.fromEntries(granted.map((name) => [name, Deno.env.get(name)]));
}

function isGranted(need: Deno.PermissionDescriptor): boolean {
  return Deno.permissions.querySync(need).state === "granted";
}
