import { InputError, messageOf } from "../system/errors.ts";

/** Follows a symlink that the user gave as the source. No link inside a package is ever followed. */
export function locateSource(
  source: string,
  wanted = "package's folder or archive",
): { path: string; info: Deno.FileInfo } {
  let found: { path: string; info: Deno.FileInfo };
  try {
    const path = Deno.realPathSync(source);
    found = { path, info: Deno.lstatSync(path) };
  } catch (error) {
    const isMissing = error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory;
    const cause = isMissing ? "does not exist" : `cannot be read: ${whyUnreadable(error, source)}`;
    throw new InputError(`${source} ${cause}. Give the path of the ${wanted}.`, { cause: error });
  }
  if (found.info.isDirectory || found.info.isFile) return found;
  throw new InputError(`${source} is a pipe, socket or device. Give the path of the ${wanted}.`);
}

/** Without the system's own words, which hold this machine's paths. */
export function whyUnreadable(error: unknown, path: string): string {
  const code = (error as { code?: string }).code;
  if (code === "EACCES" || code === "EPERM") return "permission denied";
  if (path.includes("\ufffd")) return "its name is not valid UTF-8";
  if (code === "ENOENT") return "it no longer exists";
  return code ?? messageOf(error);
}
