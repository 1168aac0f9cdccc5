import { delimiter, dirname, join, parse, resolve, sep } from "node:path";

export interface Link {
  path: string;
  target: string;
}

const MAX_LINK_HOPS = 40;

/** Whether `path` is `folder` or lies under it, going by the names alone. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** `path` and each folder above it, nearest first. */
export function upwardsFrom(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...upwardsFrom(dirname(path))];
}

/** Follows links. Undefined for what does not exist or cannot be reached. */
export function infoOf(path: string): Deno.FileInfo | undefined {
  return orUndefined(() => Deno.statSync(path));
}

export function entriesOf(folder: string): Deno.DirEntry[] {
  return orUndefined(() => [...Deno.readDirSync(folder)]) ?? [];
}

/** At most the first `maxBytes` of a regular file; empty for anything else. */
export function startOf(path: string, maxBytes: number): Uint8Array {
  return orUndefined(() => {
    const info = Deno.statSync(path);
    if (!info.isFile) return undefined;
    if (info.size <= maxBytes) return Deno.readFileSync(path);
    using file = Deno.openSync(path);
    const bytes = new Uint8Array(maxBytes);
    return bytes.subarray(0, file.readSync(bytes) ?? 0);
  }) ?? new Uint8Array();
}

export function textStartOf(path: string, maxBytes = 256 * 1024): string {
  return new TextDecoder().decode(startOf(path, maxBytes));
}

/** Where an absolute path leads, and the links on the way, which a sandbox must have too. It need not exist. */
export function traceLinks(path: string): { real: string; links: Link[] } {
  const links: Link[] = [];
  // The usual case, and far quicker than asking at each step.
  if (orUndefined(() => Deno.realPathSync(path)) === path) return { real: path, links };
  const follow = (from: string, route: string): string => {
    const { root } = parse(route);
    let real = root || from;
    for (const part of route.slice(root.length).split(sep)) {
      const next = join(real, part);
      const target = links.length < MAX_LINK_HOPS ? orUndefined(() => Deno.readLinkSync(next)) : undefined;
      if (target !== undefined) links.push({ path: next, target });
      real = target === undefined ? next : follow(real, target);
    }
    return real;
  };
  return { real: follow("", resolve(path)), links };
}

/** The file that a shell in `folder` would start for `name`. Links are kept: a virtual environment depends on them. */
export function findProgram(name: string, folder: string, searchPath = ""): string | undefined {
  const isWindows = Deno.build.os === "windows";
  const folders = name.includes("/") || name.includes(sep) ? [""] : searchPath.split(delimiter).filter(Boolean);
  return folders
    .flatMap((entry) =>
      (isWindows ? [".exe", ".cmd", ""] : [""]).map((ending) => resolve(folder, entry, name + ending))
    )
    .find((path) => {
      const info = infoOf(path);
      return info?.isFile && (isWindows || (info.mode! & 0o111) !== 0);
    });
}

export function orUndefined<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}
