/** Lays a package out as a reader would have it before the first step. */
import { cpSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isNamedAsArchive } from "../../core/package/names.ts";
import { startAgent } from "../../core/sandbox/agent-process.ts";
import { grantOnly } from "../../core/sandbox/grants.ts";
import { entriesOf, orUndefined } from "../../core/sandbox/paths.ts";
import { removeTree } from "../../core/sandbox/workspace.ts";
import { InputError } from "../../core/system/errors.ts";
import type { Source } from "../check/reader/client.ts";
import type { RunSurvey } from "./steps/types.ts";
import type { UnpackerCalls } from "./unpacker.ts";

/** The package's root: in the source itself, or in `scratch` if there is anything to unpack. Nothing may write there. */
export async function layOut({ path, name }: Source, { root, archives }: RunSurvey, scratch: string): Promise<string> {
  const isFolder = Deno.statSync(path).isDirectory;
  if (isFolder && archives.length === 0) return join(path, root);
  const folder = join(scratch, "shipped");
  removeTree(folder);
  Deno.mkdirSync(folder, { recursive: true });
  if (isFolder) cpSync(path, folder, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
  else if (isNamedAsArchive(name) || !/\.[a-z]\w*$/i.test(name)) await unpack(path, name, folder, "");
  else Deno.copyFileSync(path, join(folder, name));
  for (const archive of archives) {
    await unpack(inside(folder, archive.path), basename(archive.path), folder, archive.into);
  }
  return inside(folder, root);
}

/** An archive can hold a link and a folder of one name, and the link may lead anywhere on this machine. */
function inside(folder: string, path: string): string {
  const place = join(folder, path);
  if (orUndefined(() => Deno.realPathSync(place)) === resolve(Deno.realPathSync(folder), path)) return place;
  throw new InputError(
    `${path} is a link or is missing once unpacked. Unpack the package yourself, and give the folder.`,
  );
}

async function unpack(file: string, name: string, folder: string, under: string): Promise<void> {
  const fresh = Deno.makeTempDirSync({ dir: dirname(folder) });
  const grants = grantOnly({ read: [file, fresh], write: [fresh] });
  await using unpacker = startAgent<UnpackerCalls>(new URL("./unpacker.ts", import.meta.url), {
    name: "unpacker",
    grants,
  });
  Deno.mkdirSync(join(fresh, under), { recursive: true });
  const links = await unpacker.call("unpack", { file, name, into: join(fresh, under) });
  for (const [path, target] of links) {
    const place = join(Deno.realPathSync(fresh), under, path);
    if (orUndefined(() => Deno.realPathSync(dirname(place))) === dirname(place)) {
      orUndefined(() => Deno.symlinkSync(target, place));
    }
  }
  moveInto(fresh, folder);
  removeTree(fresh);
}

/** What lies beside an archive wins over its members, and no link is followed. */
function moveInto(from: string, to: string): void {
  for (const { name, isDirectory } of entriesOf(from)) {
    const there = orUndefined(() => Deno.lstatSync(join(to, name)));
    if (!there) Deno.renameSync(join(from, name), join(to, name));
    else if (there.isDirectory && isDirectory) moveInto(join(from, name), join(to, name));
  }
}
