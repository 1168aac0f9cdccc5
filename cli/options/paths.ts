import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

const PROJECT_FOLDER = resolve(fileURLToPath(new URL("../..", import.meta.url)));

/**
 * The folder that the user typed the command in. `deno task` moves to the project's folder and leaves the caller's in
 * INIT_CWD; anywhere else that variable is a leftover from some npm script.
 */
export function callerFolder(): string {
  const here = Deno.cwd();
  return here === PROJECT_FOLDER ? Deno.env.get("INIT_CWD") ?? here : here;
}

export function callerPath(path: string): string {
  return resolve(callerFolder(), path);
}
