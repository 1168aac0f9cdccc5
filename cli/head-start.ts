/**
 * Starts the reader of `check SOURCE` as soon as this module loads. It then starts up beside the command line's own
 * libraries, and not after them.
 */
import { locate } from "../agents/check/locate.ts";
import { type Reader, startReader } from "../agents/reader/client.ts";
import { callerFolder } from "./paths.ts";

/** Undefined for any other command line, which starts its reader in the usual way. */
export const earlyReader: Reader | undefined = startEarly(Deno.args);

function startEarly([command, source]: string[]): Reader | undefined {
  if (
    command !== "check" || !source || source.startsWith("-") || Deno.args.some((flag) => flag.startsWith("--limit"))
  ) return undefined;
  try {
    const { path, isPaper } = locate(source, callerFolder());
    return path === undefined || isPaper ? undefined : startReader(path);
  } catch {
    // The check meets the same fault, and reports it.
    return undefined;
  }
}
