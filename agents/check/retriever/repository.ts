import { readdirSync } from "node:fs";
import { join } from "node:path";
import { keyOf } from "../../../core/sources/cache.ts";
import { BY_HAND, CHECK_ADDRESS, RetrievalFault, tooLarge } from "../../../core/sources/fault.ts";
import { safeName, shortName } from "../../../core/sources/file-names.ts";
import type { Clone } from "../../../core/sources/git/clone.ts";
import { chooseRevision } from "../../../core/sources/git/revision.ts";
import { accountFor, described, mayComeLater, whyLeftOut } from "../../../core/sources/left-out.ts";
import { listAttachments } from "../../../core/sources/services/github-release.ts";
import type { GitTarget } from "../../../core/sources/target.ts";
import { Checkout, cloneOf } from "./checkout.ts";
import { isPdf } from "./downloaded.ts";
import { type Download, omissionsOf } from "./files.ts";
import type { Job, Outcome } from "./job.ts";
import { downloadsFor } from "./record.ts";
import type { CheckedRemote } from "./remote.ts";
import { type Selection, selectionForFile } from "./selection.ts";
import type { Web } from "./web.ts";

const SYMLINK = "120000";

/** Lays out one commit's files, or one folder of them, with submodules, LFS files and a release's attachments. */
export async function fetchRepository(target: GitTarget, remote: CheckedRemote, job: Job, web: Web): Promise<Outcome> {
  const { maxBytes, cache, gate } = job;
  job.granted({ run: ["git"] });
  using clone = cloneOf(remote, maxBytes, job);
  const refs = await clone.refs(target.revision);
  // What the user typed after `#` is meant, and a slip must not get another revision checked.
  const revision = chooseRevision({ ...target, mayBeAnchor: target.mayBeAnchor && job.origin === "paper" }, refs);
  if (revision.missing) {
    job.warn(
      "other-revision",
      `The repository has no branch or tag ${revision.missing}, so its default branch was taken.`,
    );
  }
  const attachments = await listAttachments(target, web);
  const repository = remote.resolved.replace(/\/?\.git$/, "");
  // Only a whole copy has the plain key. One with a part from a private host is not found from a public one.
  const keyFor = (commit: string, ...lack: unknown[]): string =>
    keyOf(["checkout", repository, commit, revision.path, attachments, gate.usedPrivate, lack]);
  const fixed = revision.ref === undefined;
  const known = cache.entry(keyFor(revision.commit)) ?? cache.entry(keyFor(revision.commit, maxBytes));
  if (known) return { entry: known, cached: true, fixed };

  job.say(`Fetching ${remote.resolved} at ${revision.commit.slice(0, 12)}`);
  const commit = await clone.fetch(revision, refs, revision.path !== "");
  const { folder, file, warnings } = await locate(clone, commit, revision.path);
  const checkout = new Checkout(job, web);
  await checkout.add({ clone, commit, remote }, { folder, file });
  const from = join(checkout.root, file ?? "");
  // A forged tree can list a name twice, and the reader follows a source that is itself a symlink.
  if (Deno.lstatSync(from).isSymlink) throw new RetrievalFault("unsupported", `${file} is a symlink.`, CHECK_ADDRESS);
  const flat = attachments.map((one) => ({ ...one, path: one.path && safeName(one.path) }));
  const downloads = await checkout.download(downloadsFor(flat, job, readdirSync(checkout.root)));
  if (file && downloads[0]?.leftOut) throw notFetched(downloads[0], maxBytes);

  const omissions = [...checkout.omissions, ...omissionsOf(downloads)];
  const account = accountFor(omissions, job.tokens.secrets);
  const open = omissions.filter(mayComeLater);
  const lack = open.length === 0 ? [] : open.every(({ reason }) => reason === "too-large") ? [maxBytes] : [open];
  const name = shortName(repository.split(/[/:]/).at(-1)!);
  const entry = cache.publish(keyFor(commit, ...lack), from, file ? safeName(file) : name, {
    name,
    holds: file && isPdf(from) ? "paper" : "package",
    pin: {
      service: target.service,
      resolved: remote.resolved,
      revision: commit,
      subfolder: file ? revision.path : folder || undefined,
      retrieved_at: new Date().toISOString(),
      files: downloads.flatMap(({ pinned }) => pinned ?? []),
      left_out: account.left_out,
    },
    warnings: [...warnings, ...account.warnings],
  });
  return { entry, cached: false, fixed };
}

async function locate(clone: Clone, commit: string, path: string): Promise<Selection> {
  const found = await clone.find(commit, path);
  if (found?.type === "tree") return { folder: path, warnings: [] };
  if (found?.type === "blob") return selectionForFile(path, found.mode === SYMLINK);
  const what = found ? `${path} is a submodule` : `there is no ${path}`;
  const next = found ? "Give the address of the submodule's own repository." : CHECK_ADDRESS;
  throw new RetrievalFault("not-found", `${what} in commit ${commit.slice(0, 12)}.`, next);
}

function notFetched(file: Download, maxBytes: number): RetrievalFault {
  if (file.leftOut!.reason === "too-large") return tooLarge(`${described(file)} is over`, maxBytes);
  return file.fault ??
    new RetrievalFault("unsupported", `${file.path} cannot be had, as ${whyLeftOut(file.leftOut!)}.`, BY_HAND);
}
