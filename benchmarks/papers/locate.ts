import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../../core/errors.ts";
import { PAPER_LIMITS } from "../../core/paper/limits.ts";
import { paperFormOf } from "../../core/paper/source.ts";
import { fetchCommit, git, GitFailure, inMirror } from "../loading/git.ts";
import { defaultCache, layOut, type Places } from "../loading/lay-out.ts";
import type { ListedPaper } from "./sets.ts";

/** The absolute path of the paper's file, which is taken out of its commit if need be. */
export async function locatePaper({ path, commit: origin }: ListedPaper, places: Places): Promise<string> {
  if (!origin) return path;
  const form = paperFormOf(path);
  // Only these stand alone. The others may include files beside them.
  if (form !== "pdf" && form !== "word") return join(await layOut(origin, places), path);
  const { mirror, cache = defaultCache() } = places;
  const file = join(cache, origin.commit, `${origin.slug}.paper`, path);
  if (existsSync(file)) return file;
  const mirrored = mirror === undefined ? undefined : inMirror(mirror, origin);
  Deno.mkdirSync(dirname(file), { recursive: true });
  const scratch = Deno.makeTempDirSync({ dir: cache, prefix: "partial-" });
  try {
    const gitFolder = mirrored ?? join(scratch, "git");
    if (!mirrored) await fetchCommit(gitFolder, origin, PAPER_LIMITS.fileBytes);
    Deno.writeFileSync(join(scratch, "paper"), await git(gitFolder, ["cat-file", "blob", `${origin.commit}:${path}`]));
    Deno.renameSync(join(scratch, "paper"), file);
    return file;
  } catch (error) {
    if (!(error instanceof GitFailure)) throw error;
    const where = `${origin.url} at ${origin.commit.slice(0, 12)}`;
    throw new InputError(`Cannot read ${path} of ${where}: ${error.message}. Check its row.`, { cause: error });
  } finally {
    Deno.removeSync(scratch, { recursive: true });
  }
}
