import { compareText, sha256Hex } from "../system/hash.ts";
import { isReadme, roleOf } from "./names.ts";
import type { Package, PackageFile } from "./types.ts";

export interface Part {
  name: string;
  pkg: Package;
}

/**
 * Several sources as one package. The main one keeps its paths, and each other lies in a folder `@NAME/`. The main one
 * is the first with code and a README, as a paper may well link to its data first.
 */
export function mergeParts(parts: readonly Part[]): Package {
  const rank = ({ pkg: { files } }: Part): number =>
    2 * Number(files.some(({ path }) => roleOf(path) === "code" && /\.\w+$/.test(path))) +
    Number(files.some(({ path }) => isReadme(path)));
  const [main, ...others] = parts.toSorted((a, b) => rank(b) - rank(a)) as [Part, ...Part[]];
  if (others.length === 0) return main.pkg;
  const origins = new Map<PackageFile, { pkg: Package; file: PackageFile }>();
  const mounted = others.map(({ name, pkg }, at) => {
    const folder = `@${name}${others.findIndex((other) => other.name === name) < at ? `-${at + 1}` : ""}/`;
    for (const file of pkg.files) origins.set({ ...file, path: folder + file.path }, { pkg, file });
    return { folder, pkg };
  });
  const originOf = (file: PackageFile) => origins.get(file) ?? { pkg: main.pkg, file };
  const digests = [main.pkg.digest, ...mounted.map(({ folder, pkg }) => `${pkg.digest} ${folder}`)];
  return {
    digest: `sha256:${sha256Hex(digests.join("\0"))}`,
    files: [...main.pkg.files, ...origins.keys()].sort((a, b) => compareText(a.path, b.path)),
    emptyFolders: [
      ...main.pkg.emptyFolders,
      ...mounted.flatMap(({ folder, pkg }) => pkg.emptyFolders.map((path) => folder + path)),
    ],
    unlisted: [
      ...main.pkg.unlisted,
      ...mounted.flatMap(({ folder, pkg }) => pkg.unlisted.map((gap) => ({ ...gap, path: folder + gap.path }))),
    ],
    warnings: [
      ...main.pkg.warnings,
      ...mounted.flatMap(({ folder, pkg }) =>
        pkg.warnings.map((warning) => ({ ...warning, ...warning.path && { path: folder + warning.path } }))
      ),
    ],
    linkedFolders: mounted.map(({ folder }) => folder),
    gitFolders: [
      ...main.pkg.gitFolders,
      ...mounted.flatMap(({ folder, pkg }) => pkg.gitFolders.map((path) => folder + path)),
    ],
    async *streams() {
      yield* main.pkg.streams();
      const byPath = new Map([...origins.keys()].map((file) => [file.path, file]));
      for (const { folder, pkg } of mounted) {
        for await (const item of pkg.streams()) {
          const path = folder + item.path;
          yield "reason" in item ? { ...item, path } : { ...item, path, file: byPath.get(path) };
        }
      }
    },
    text: (file) => originOf(file).pkg.text(originOf(file).file),
    unread(file) {
      const gap = originOf(file).pkg.unread(originOf(file).file);
      return gap && { ...gap, path: file.path };
    },
    head: (file) => originOf(file).pkg.head(originOf(file).file),
  };
}
