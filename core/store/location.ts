import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { InputError } from "../system/errors.ts";

/** In place of a path: a store that lasts only as long as the process. */
export const IN_MEMORY = ":memory:";

/** The store could not be reached, as on a read-only disk. A plain `InputError` means that the file was refused. */
export class StoreUnavailable extends InputError {}

/** The store in the user's data folder, by the custom of each platform. */
export function defaultStorePath(
  os: string = Deno.build.os,
  variable: (name: string) => string | undefined = Deno.env.get,
): string {
  const under = (name: string, ...folders: string[]): string | undefined => {
    const base = variable(name);
    // The XDG specification says to ignore a relative path, which could also land inside a package.
    return base && isAbsolute(base) ? join(base, ...folders) : undefined;
  };
  const folder = os === "windows"
    ? under("LOCALAPPDATA") ?? under("USERPROFILE", "AppData", "Local")
    : under("XDG_DATA_HOME") ??
      (os === "darwin" ? under("HOME", "Library", "Application Support") : under("HOME", ".local", "share"));
  if (!folder) {
    throw new StoreUnavailable("Cannot find your data folder, as no home folder is set. Name a file with --store.");
  }
  return join(folder, "reprojury", "store.db");
}

/** Whether `path`, which need not exist yet, is `folder` or lies under it once links are followed. */
export function liesWithin(path: string, folder: string): boolean {
  const route = relative(realPath(folder), realPath(path));
  return route !== ".." && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

/** Follows the links in as much of `path` as exists. */
export function realPath(path: string): string {
  const absolute = resolve(path);
  try {
    return Deno.realPathSync(absolute);
  } catch {
    const parent = dirname(absolute);
    return parent === absolute ? absolute : join(realPath(parent), basename(absolute));
  }
}
