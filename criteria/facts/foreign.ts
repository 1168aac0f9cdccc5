import { baseName } from "../../core/package/names.ts";
import { foldersUpFrom } from "./paths.ts";
import { LICENCE_NAME } from "./roles.ts";
import type { Entry } from "./tree.ts";

const COPYRIGHT = /^\W{0,80}copyright (?:\(c\)|©)?[\s\d,–-]*\d(.*)/im;
const NOT_A_HOLDER = /^(?:all|rights|reserved|the|authors?|team|contributors|and|inc|university|present)$/;
const RELEASE_FOLDER = /[a-z][-_ ]?v?\d+\.\d+\.\d+$/i;
const HOLDS_OTHERS_WORK = /(?:^|\/)(?:benchmarks?|baselines?|subjects?|targets?|projects|repos|libs?|deps)\//i;
const FEWEST_FILES_IN_A_RELEASE = 10;

/**
 * Folders that hold a copy of other people's software: a library, a baseline or a program under study. They give
 * themselves away by a licence in a stranger's name, or by a release number. The package's only code is never foreign.
 */
export function foreignFolders(entries: readonly Entry[], contentOf: (entry: Entry) => string): Set<string> {
  const code = entries.filter(({ role }) => role === "code");
  const sizes = new Map<string, number>();
  for (const { folder } of code) {
    for (const above of foldersUpFrom(folder)) sizes.set(above, (sizes.get(above) ?? 0) + 1);
  }
  const isPart = (folder: string): boolean => sizes.has(folder) && sizes.get(folder)! < code.length;
  const licences = entries.filter(({ name, folder }) => isPart(folder) && LICENCE_NAME.test(name)).slice(0, 60);
  const ownWords = licences.length === 0 ? "" : entries
    .filter(({ name, folder }) =>
      folder === "" && (LICENCE_NAME.test(name) || /^(?:readme|citation|authors)/i.test(name))
    )
    .map(contentOf).join("\n").toLowerCase();
  const licensed = licences.filter((licence) => {
    if (HOLDS_OTHERS_WORK.test(licence.folder)) return true;
    const holder = COPYRIGHT.exec(contentOf(licence).slice(0, 600))?.[1]?.toLowerCase() ?? "";
    const names = holder.match(/\p{L}{4,}/gu)?.filter((word) => !NOT_A_HOLDER.test(word)) ?? [];
    return names.length > 1 && !holder.includes("free software") && !names.some((name) => ownWords.includes(name));
  });
  const released = [...sizes].filter(([folder, size]) =>
    isPart(folder) && size >= FEWEST_FILES_IN_A_RELEASE && RELEASE_FOLDER.test(baseName(folder))
  );
  return new Set([...licensed.map(({ folder }) => folder), ...released.map(([folder]) => folder)]);
}
