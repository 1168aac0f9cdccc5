/** Lists a submission's files by their names and times. None is opened. */
import { createHash } from "node:crypto";
import { join } from "node:path";
import { compareText } from "../../core/hash.ts";
import { isLitter } from "../../core/package/names.ts";

export interface Listed {
  /** From the root, with `/`. Empty for the root itself. */
  path: string;
  info: Deno.FileInfo;
}

/** Each folder before its contents, and without following any link but the root. */
export async function* walk(root: string, path = ""): AsyncGenerator<Listed> {
  const info = await (path === "" ? Deno.stat(root) : Deno.lstat(join(root, path)));
  yield { path, info };
  if (!info.isDirectory) return;
  const names = (await Array.fromAsync(Deno.readDir(join(root, path)), ({ name }) => name)).filter((name) =>
    !isLitter(name)
  );
  for (const name of names.sort(compareText)) yield* walk(root, path === "" ? name : `${path}/${name}`);
}

/**
 * Changes whenever a file under the paths is written, as the time of its last change cannot be set back. Null if they
 * cannot be listed.
 */
export async function fingerprintOf(paths: readonly string[]): Promise<string | null> {
  const hash = createHash("sha256");
  try {
    for (const root of paths) {
      for await (const { path, info } of walk(root)) {
        hash.update(JSON.stringify([root, path, info.size, info.ino, info.mtime, info.ctime]));
      }
    }
  } catch {
    return null;
  }
  return hash.digest("hex");
}
