import { join } from "node:path";
import { InputError } from "../../core/system/errors.ts";
import { PROJECT } from "./provenance.ts";

/** The command line of this very source tree. */
export const REPROJURY: string[] = [
  ...[Deno.execPath(), "run", "--quiet", "--allow-all"],
  ...["--config", join(PROJECT, "deno.json"), join(PROJECT, "cli", "main.ts")],
];

/** Throws `InputError` for a program that is not installed. */
export function start([program, ...args]: string[], options: Deno.CommandOptions): Deno.ChildProcess {
  try {
    return new Deno.Command(program!, { args, stdin: "null", ...options }).spawn();
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound || error instanceof Deno.errors.PermissionDenied)) throw error;
    throw new InputError(`Cannot run ${program}. Install it, and put its folder on the PATH.`);
  }
}

export async function capture(command: string[], cwd?: string): Promise<{ code: number; stdout: string }> {
  const { code, stdout } = await start(command, { cwd, stdout: "piped", stderr: "null" }).output();
  return { code, stdout: new TextDecoder().decode(stdout) };
}
