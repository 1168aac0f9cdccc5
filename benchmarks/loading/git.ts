import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../core/system/errors.ts";
import { runGit } from "../../core/sources/git/command.ts";
import type { Commit } from "./manifest.ts";

const ENVIRONMENT = { GIT_TERMINAL_PROMPT: "0", GIT_NO_LAZY_FETCH: "1", GIT_NO_REPLACE_OBJECTS: "1", LC_ALL: "C" };

/** Git ran, and failed. The message is its last line of complaint. */
export class GitFailure extends InputError {}

/** Runs git in the repository at `gitFolder`, and returns what it prints. */
export async function git(gitFolder: string, args: string[], input = ""): Promise<Uint8Array> {
  const { stdout, failure } = await runGit(["--git-dir", gitFolder, ...args], { env: ENVIRONMENT, input }).catch(
    (error) => {
      if (!(error instanceof Deno.errors.NotFound)) throw error;
      throw new InputError("Packages that are named by commit need git, which is not on the PATH. Install it.");
    },
  );
  if (failure !== undefined) throw new GitFailure(failure);
  return stdout;
}

/** The git folder of a mirror's copy, bare or not. */
export function inMirror(mirror: string, { slug, url }: Commit): string {
  const repo = join(mirror, slug, "repo");
  if (existsSync(repo)) return existsSync(join(repo, ".git")) ? join(repo, ".git") : repo;
  throw new InputError(`The mirror has no ${repo}. Clone ${url} there, or drop --mirror to clone on demand.`);
}

/** Fetches the one commit into a new bare repository, without history, and without large files if the host can. */
export async function fetchCommit(gitFolder: string, { url, commit }: Commit, sizeLimit: number): Promise<void> {
  await git(gitFolder, ["init", "--bare", "--quiet"]);
  const fetch = (...args: string[]) => git(gitFolder, ["fetch", "--quiet", "--no-tags", ...args]);
  await git(gitFolder, ["remote", "add", "--", "origin", url]);
  try {
    await fetch("--depth=1", `--filter=blob:limit=${sizeLimit}`, "origin", commit).catch((error) => {
      if (!/unadvertised|shallow/.test(String(error))) throw error;
      // Some hosts serve only whole branches.
      return fetch("origin", "+refs/*:refs/remotes/origin/*");
    });
  } catch (error) {
    if (!(error instanceof GitFailure)) throw error;
    throw new InputError(
      `Cannot fetch ${url} at ${commit.slice(0, 12)}: ${error.message}. Run it again, or give --mirror with a copy.`,
    );
  }
}
