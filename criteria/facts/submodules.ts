import type { Place, Tree } from "./tree.ts";

/** The lines of `.gitmodules` whose folder holds nothing. */
export function emptySubmodules(tree: Tree): (Place & { folder: string })[] {
  const entry = tree.at(".gitmodules");
  if (!entry) return [];
  return tree.lines(entry).flatMap((text, index) => {
    const folder = /^\s*path\s*=(.*)/.exec(text)?.[1]?.trim() ?? "";
    return tree.emptyFolders.has(folder) && folder ? [{ entry, line: index + 1, folder }] : [];
  });
}
