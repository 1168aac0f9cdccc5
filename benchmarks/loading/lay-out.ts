import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { cacheFolder } from "../../core/system/cache-folder.ts";
import { InputError } from "../../core/system/errors.ts";
import type { LeftOut } from "../../core/sources/types.ts";
import { fetchCommit, git, GitFailure, inMirror } from "./git.ts";
import type { Commit } from "./manifest.ts";

/** A package is a commit's files, without submodules and without files of this size or more. */
export const SIZE_LIMIT = 4 * 1024 * 1024;
/** How much content to hold in memory at once. */
const BATCH_BYTES = 64 * 1024 * 1024;
const SYMLINK = "120000";
const SUBMODULE = "160000";
const LEFT_OUT_LIST = "left-out.json";

export interface Places {
  /** A folder of git repositories, each at `OWNER+NAME/repo`. With it, nothing is downloaded. */
  mirror?: string;
  /** Where commits are laid out, and kept for the next run. */
  cache?: string;
}

interface Extraction {
  /** For errors. */
  what: string;
  /** Its path in the commit's folder of the cache. */
  name: string;
  sizeLimit: number;
  write(gitFolder: string, target: string): Promise<void>;
}

interface TreeEntry {
  mode: string;
  object: string;
  path: string;
}

/** The folder that holds the commit as plain files. */
export async function layOut(origin: Commit, places: Places): Promise<string> {
  const write = async (gitFolder: string, target: string) => {
    Deno.mkdirSync(target);
    const leftOut = await writeCommit(gitFolder, origin.commit, join(target, origin.slug));
    Deno.writeTextFileSync(join(target, LEFT_OUT_LIST), JSON.stringify(leftOut));
  };
  const extraction = { what: "the files", name: `${origin.slug}.files`, sizeLimit: SIZE_LIMIT, write };
  return join(await extract(origin, places, extraction), origin.slug);
}

/** The files that a folder from `layOut` lacks for their size. */
export function leftOutOf(folder: string): LeftOut[] {
  const paths: string[] = JSON.parse(Deno.readTextFileSync(join(dirname(folder), LEFT_OUT_LIST)));
  return paths.map((path) => ({ path, reason: "too-large" }));
}

/** One file of the commit, which may be larger than those that are laid out. */
export function layOutFile(origin: Commit, path: string, sizeLimit: number, places: Places): Promise<string> {
  const write = async (gitFolder: string, target: string) =>
    Deno.writeFileSync(target, await git(gitFolder, ["cat-file", "blob", `${origin.commit}:${path}`]));
  return extract(origin, places, { what: path, name: join(`${origin.slug}.paper`, path), sizeLimit, write });
}

/** It appears in the cache whole or not at all, so an interruption does no harm. */
async function extract(
  origin: Commit,
  { mirror, cache = cacheFolder("packages") }: Places,
  { what, name, sizeLimit, write }: Extraction,
): Promise<string> {
  const target = join(cache, origin.commit, name);
  if (existsSync(target)) return target;
  const mirrored = mirror === undefined ? undefined : inMirror(mirror, origin);
  Deno.mkdirSync(dirname(target), { recursive: true });
  const scratch = Deno.makeTempDirSync({ dir: cache, prefix: "partial-" });
  try {
    const gitFolder = mirrored ?? join(scratch, "git");
    if (!mirrored) await fetchCommit(gitFolder, origin, sizeLimit);
    await write(gitFolder, join(scratch, "extracted"));
    Deno.renameSync(join(scratch, "extracted"), target);
  } catch (error) {
    if (error instanceof GitFailure) {
      const where = `commit ${origin.commit} in ${mirrored ?? origin.url}`;
      throw new InputError(`Cannot read ${what} of ${where}: ${error.message}. Check its row, or fetch that commit.`);
    }
    // Another run may have got there first.
    if (!existsSync(target)) throw error;
  } finally {
    Deno.removeSync(scratch, { recursive: true });
  }
  return target;
}

/**
 * Writes the objects themselves: a checkout would obey the repository's filters and line-ending rules. Returns the
 * paths that are too large.
 */
async function writeCommit(gitFolder: string, commit: string, root: string): Promise<string[]> {
  const entries = await listTree(gitFolder, commit);
  const sizes = await sizesOf(gitFolder, commit, entries);
  const fits = ({ object }: TreeEntry): boolean => (sizes.get(object) ?? Infinity) < SIZE_LIMIT;
  Deno.mkdirSync(root);
  for (const { mode, path } of entries) {
    Deno.mkdirSync(join(root, mode === SUBMODULE ? path : dirname(path)), { recursive: true });
  }
  // Every folder is there by now, so no link can take a folder's place and lead a write elsewhere.
  let batch: TreeEntry[] = [];
  let batchBytes = 0;
  for (const entry of entries.filter(fits)) {
    batch.push(entry);
    batchBytes += sizes.get(entry.object)!;
    if (batchBytes < BATCH_BYTES) continue;
    await writeBlobs(gitFolder, batch, sizes, root);
    [batch, batchBytes] = [[], 0];
  }
  await writeBlobs(gitFolder, batch, sizes, root);
  return entries.filter((entry) => entry.mode !== SUBMODULE && !fits(entry)).map(({ path }) => path);
}

async function listTree(gitFolder: string, commit: string): Promise<TreeEntry[]> {
  const listing = new TextDecoder().decode(await git(gitFolder, ["ls-tree", "-rz", commit]));
  return listing.split("\0").filter(Boolean).map((line) => {
    const [, mode, object, path] = /^(\d+) \w+ (\w+)\t(.*)$/s.exec(line) as unknown as [string, string, string, string];
    if (path.split(/[\\/]/).some((part) => /^(?:\.\.|\.git)$/i.test(part))) {
      throw new InputError(`Commit ${commit} holds the path ${path}, which git itself refuses. Leave the package out.`);
    }
    return { mode, object, path };
  });
}

/** Of the blobs that the repository has. Asking a partial clone for another would fetch it, or fail. */
async function sizesOf(gitFolder: string, commit: string, entries: TreeEntry[]): Promise<Map<string, number>> {
  const decode = (bytes: Uint8Array): string[] => new TextDecoder().decode(bytes).split("\n");
  const reached = decode(await git(gitFolder, ["rev-list", "--objects", "--missing=print", `${commit}^{tree}`]));
  const missing = new Set(reached.filter((line) => line.startsWith("?")).map((line) => line.slice(1)));
  const wanted = entries.filter(({ mode, object }) => mode !== SUBMODULE && !missing.has(object));
  const lines = decode(await git(gitFolder, ["cat-file", "--batch-check"], requestFor(wanted)));
  const blobs = lines.map((line) => line.split(" ")).filter(([, type]) => type === "blob");
  return new Map(blobs.map(([object, , size]) => [object!, Number(size)]));
}

async function writeBlobs(
  gitFolder: string,
  entries: TreeEntry[],
  sizes: Map<string, number>,
  root: string,
): Promise<void> {
  const output = await git(gitFolder, ["cat-file", "--batch"], requestFor(entries));
  let offset = 0;
  for (const { mode, object, path } of entries) {
    const start = output.indexOf(0x0a, offset) + 1;
    const content = output.subarray(start, start + sizes.get(object)!);
    offset = start + content.length + 1;
    try {
      if (mode === SYMLINK) Deno.symlinkSync(new TextDecoder().decode(content), join(root, path), { type: "file" });
      else Deno.writeFileSync(join(root, path), content, { createNew: true });
    } catch (error) {
      // Names that differ only in case, on a disk that does not tell them apart. The first one stays.
      if (!(error instanceof Deno.errors.AlreadyExists)) throw error;
    }
  }
}

function requestFor(entries: TreeEntry[]): string {
  return entries.map(({ object }) => `${object}\n`).join("");
}
