import { dirname, join, relative, sep } from "node:path";
import type { CheckReport } from "../../core/model/report.ts";
import { infoOf, isWithin, upwardsFrom } from "../../core/sandbox/paths.ts";

/** Where a check's source and paper lie on this machine, as real paths. */
export interface Sources {
  packagePath: string;
  /** The paper's file, or the folder that its files' paths start from. */
  paperPath?: string;
}

/** Paths from the root of the git repository around the package, or from the package if there is none. */
export function sarifPlaces(
  { package: { form } }: CheckReport,
  { packagePath, paperPath }: Sources,
): { base: string; paperFile(path: string): string | undefined } {
  const folder = form === "folder" ? packagePath : dirname(packagePath);
  // An address, or a paper's download, is a repository of its own.
  const isHere = infoOf(folder)?.isDirectory;
  const root = isHere && upwardsFrom(folder).find((above) => infoOf(join(above, ".git"))) || folder;
  const fromRoot = (path: string): string => relative(root, path).replaceAll(sep, "/");
  return {
    base: fromRoot(folder),
    paperFile(path): string | undefined {
      if (!paperPath || !isHere) return undefined;
      const candidates = [join(paperPath, path), join(dirname(paperPath), path), paperPath];
      const file = candidates.find((candidate) => infoOf(candidate)?.isFile);
      return file && isWithin(file, root) ? fromRoot(file) : undefined;
    },
  };
}
