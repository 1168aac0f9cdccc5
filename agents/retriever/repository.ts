import { join } from "node:path";
import { baseName, folderOf, isReadme } from "../../core/package/names.ts";
import type { Warning } from "../../core/package/types.ts";
import { keyOf } from "../../core/sources/cache.ts";
import { CHECK_ADDRESS, RetrievalFault, someOf, tooLarge } from "../../core/sources/fault.ts";
import { safeName, shortName } from "../../core/sources/file-names.ts";
import { Clone } from "../../core/sources/git/clone.ts";
import { chooseRevision } from "../../core/sources/git/revision.ts";
import type { GitTarget } from "../../core/sources/target.ts";
import { isPdf } from "./downloaded.ts";
import type { Job, Outcome } from "./job.ts";
import type { Reached } from "./remote.ts";

const SUBMODULE = "160000";
const SYMLINK = "120000";
/** A file that is a package or a paper by itself. */
const SELF_CONTAINED = /\.(?:pdf|zip|tar|tgz|tar\.(?:gz|bz2|xz))$/i;

/** Lays out one commit's files, or one folder of them, exactly as they were committed. */
export async function fetchRepository(target: GitTarget, remote: Reached, job: Job): Promise<Outcome> {
  const { workspace, maxBytes, signal, cache, surroundings } = job;
  job.granted({ run: ["git"] });
  const clone = new Clone(remote, { ...surroundings, folder: workspace, maxBytes, signal });
  const refs = await clone.refs(target.revision);
  // What the user typed after `#` is meant, and a slip must not get another revision checked.
  const revision = chooseRevision({ ...target, mayBeAnchor: target.mayBeAnchor && job.origin === "paper" }, refs);
  if (revision.missing) {
    job.warn(
      "other-revision",
      `The repository has no branch or tag ${revision.missing}, so its default branch was taken.`,
    );
  }
  const fixed = revision.ref === undefined;
  const repository = remote.resolved.replace(/\/?\.git$/, "");
  const keyFor = (commit: string): string => keyOf(["git", repository, commit, revision.path]);
  const known = cache.entry(keyFor(revision.commit));
  if (known) return { entry: known, cached: true, fixed };

  job.say(`Fetching ${remote.resolved} at ${revision.commit.slice(0, 12)}`);
  const commit = await clone.fetch(revision, refs, revision.path !== "");
  const { folder, file, warnings } = await locate(clone, commit, revision.path);
  const tree = (await clone.find(commit, folder))!.id;
  const entries = await clone.complete(tree);
  if (entries.reduce((sum, { size }) => sum + size, 0) > maxBytes) throw tooLarge("its files are over", maxBytes);
  const written = join(workspace, "tree");
  await clone.write(tree, written);

  const submodules = file ? [] : entries.filter(({ mode }) => mode === SUBMODULE).map(({ path }) => path);
  if (submodules.length > 0) {
    const message = `Submodules are not fetched, so these folders are empty: ${someOf(submodules)}.`;
    warnings.push({ code: "submodules-not-fetched", message });
  }
  const name = shortName(repository.split(/[/:]/).at(-1)!);
  const from = join(written, file ?? "");
  // A forged tree can list a name twice, and the reader follows a source that is itself a symlink.
  if (Deno.lstatSync(from).isSymlink) throw new RetrievalFault("unsupported", `${file} is a symlink.`, CHECK_ADDRESS);
  const entry = cache.publish(keyFor(commit), from, file ? safeName(file) : name, {
    name,
    holds: file && isPdf(from) ? "paper" : "package",
    pin: {
      service: target.service,
      resolved: remote.resolved,
      revision: commit,
      subfolder: file ? revision.path : folder || undefined,
      retrieved_at: new Date().toISOString(),
      files: [],
    },
    warnings,
  });
  return { entry, cached: false, fixed };
}

/** The folder to lay out for `path`, and the one file in it that is wanted, if any. */
async function locate(
  clone: Clone,
  commit: string,
  path: string,
): Promise<{ folder: string; file?: string; warnings: Warning[] }> {
  const found = await clone.find(commit, path);
  if (found?.type === "tree") return { folder: path, warnings: [] };
  if (found?.type !== "blob") {
    const what = found ? `${path} is a submodule` : `there is no ${path}`;
    const next = found ? "Give the address of the submodule's own repository." : CHECK_ADDRESS;
    throw new RetrievalFault("not-found", `${what} in commit ${commit.slice(0, 12)}.`, next);
  }
  const folder = folderOf(path).replace(/\/$/, "");
  if (SELF_CONTAINED.test(path) && found.mode !== SYMLINK) return { folder, file: baseName(path), warnings: [] };
  if (isReadme(path)) return { folder, warnings: [] };
  const message = `The address names the file ${path}, and the whole repository was taken.`;
  return { folder: "", warnings: [{ code: "whole-repository", message }] };
}
