import { CHECK_ADDRESS, RetrievalFault } from "../fault.ts";
import { listOf } from "../../system/words.ts";
import type { GitTarget } from "../target.ts";

/** From full names, such as `refs/heads/main` and `HEAD`, to commits. */
export type Refs = Map<string, string>;

export interface Revision {
  /** Unset if the address named a commit. */
  ref?: string;
  /** Shortened, if that is how the address gave it. */
  commit: string;
  /** A folder or a file in the commit, or empty for all of it. */
  path: string;
  /** A name that the repository lacks, and the default branch stands in for. */
  missing?: string;
}

const COMMIT = /^[a-f\d]{7,64}$/i;

/** Reads what `git ls-remote` prints. */
export function parseRefs(listing: string): Refs {
  // The commit of an annotated tag comes after the tag itself, and replaces it.
  const lines = [...listing.matchAll(/^([a-f\d]{40,64})\t(HEAD|refs\/[^\s^:*]+)(?:\^\{\})?$/gm)];
  return new Map(lines.map(([, commit, name]) => [name!, commit!]));
}

/** Throws `RetrievalFault` if the repository has no such revision. */
export function chooseRevision(target: GitTarget, refs: Refs): Revision {
  const { revision = "HEAD", subfolder = "", revisionAndPath } = target;
  const parts = revisionAndPath?.split("/").filter(Boolean) ?? [];
  const readings: [name: string, path: string][] = revisionAndPath === undefined
    ? [[revision, subfolder]]
    : parts.map((_, last) => [parts.slice(0, last + 1).join("/"), parts.slice(last + 1).join("/")]);
  const [name = "", path = ""] = readings[0] ?? [];
  // A branch can be given any name, that of another commit included.
  if (COMMIT.test(name) && name.length >= 40) return { commit: name.toLowerCase(), path };
  for (const [name, path] of readings.toReversed()) {
    const ref = name === "HEAD"
      ? defaultBranch(refs)
      : [name, `refs/tags/${name}`, `refs/heads/${name}`].find((full) => refs.has(full));
    if (ref) return { ref, commit: refs.get(ref)!, path };
  }
  if (COMMIT.test(name)) return { commit: name.toLowerCase(), path };
  const ref = defaultBranch(refs);
  // Many have renamed `master` since their paper was printed, and their hosts redirect its pages.
  const forgiven = target.mayBeAnchor || (revisionAndPath !== undefined && name === "master");
  if (ref && forgiven) return { ref, commit: refs.get(ref)!, path, missing: name };
  if (refs.size === 0) throw new RetrievalFault("not-found", "the repository is empty.", CHECK_ADDRESS);
  const names = [...refs.keys()].flatMap((full) => /^refs\/(?:heads|tags)\/(.+)/.exec(full)?.[1] ?? []);
  throw new RetrievalFault(
    "not-found",
    `the repository has no ${name === "HEAD" ? "default branch" : `branch or tag ${name.replace("refs/tags/", "")}`}.`,
    `Name a revision with ADDRESS#REVISION, or none for the default branch. It has ${listOf(names)}.`,
  );
}

/** A bare repository's HEAD often names a branch that was never pushed. */
function defaultBranch(refs: Refs): string | undefined {
  const branches = [...refs.keys()].filter((name) => name.startsWith("refs/heads/"));
  const likely = ["HEAD", "refs/heads/main", "refs/heads/master"].find((name) => refs.has(name));
  return likely ?? (branches.length === 1 ? branches[0] : undefined);
}
