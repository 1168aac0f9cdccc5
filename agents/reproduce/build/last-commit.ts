import { join } from "node:path";
import { orUndefined } from "../../../core/sandbox/paths.ts";
import { findSandbox } from "../../../core/sandbox/sandbox.ts";
import type { Environment } from "../../../core/sandbox/environment.ts";

/** git gets the objects and the references, and none of the package's settings, which can name programs to run. */
const SCRIPT = `git init --quiet --bare /tmp/git && cd /source || exit
  cp -R HEAD refs packed-refs shallow /tmp/git
  GIT_OBJECT_DIRECTORY=/source/objects git --git-dir=/tmp/git log -1 --format=%as`;

/** The day on which a clone's last commit was written. */
export async function lastCommitDay(folder: string, caller?: Environment): Promise<string | undefined> {
  const source = join(folder, ".git");
  if (!orUndefined(() => Deno.lstatSync(source))?.isDirectory) return undefined;
  const { stdout } = await (await findSandbox(caller)).run({
    command: ["sh", "-c", SCRIPT],
    folder: "/",
    mounts: [{ source, target: "/source" }],
    bounds: { seconds: 60 },
  });
  return /^\d{4}-\d\d-\d\d/.exec(stdout.tail)?.[0];
}
