/** The one account of what was not read whole. Every other file of the package was. */
import type { Material } from "../../core/model/criterion.ts";
import type { Unread } from "../../core/package/unread.ts";
import type { Paper } from "../../core/paper/types.ts";
import { isReadme } from "./docs/docs.ts";
import type { Facts } from "./facts.ts";
import { baseName, extensionOf } from "../../core/package/names.ts";
import { folderOf } from "./paths.ts";
import { DATA_ENDINGS, LICENCE_NAME, type Role, roleOf, traitsOf } from "./roles.ts";
import { emptySubmodules } from "./submodules.ts";
import type { Entry, Tree } from "./tree.ts";

/** Something that was not read, and what it may hold. */
export interface Gap extends Unread {
  holds: readonly Material[];
  entry?: Entry;
  /** The path from the root of the file or folder whose files could not be listed. Empty for any. */
  hides?: string;
  /** Too little is left to judge by, so an answer that is missing gives `undecided`, and no failure. */
  decisive?: boolean;
}

/** What the retriever could not get. */
export interface Unretrieved {
  /** The addresses of the package, or of its parts. */
  missing?: readonly string[];
  /** Files and folders that a record or a repository lists. */
  leftOut?: readonly Unread[];
}

const ANYTHING: readonly Material[] = ["docs", "code", "settings", "data", "files", "text"];
const MAX_OPENED = 60;
const ARCHIVE = /\.(?:zip|tar|tgz|7z|rar|tar\.\w+)$/i;
const LITERATE = /^(?:ipynb|rmd|qmd|mlx)$/;

export function gapsInPackage({ tree, docs }: Facts, { missing = [], leftOut = [] }: Unretrieved): Gap[] {
  const hasReadme = docs.readmes.length > 0;
  const notFetched = leftOut.map((unread) => notFetchedGap(unread, tree, hasReadme));
  const isListed = new Set(notFetched.map(({ hides }) => hides));
  // A reader puts another part's files wherever the code wants them.
  if (tree.otherParts.length > 0) {
    for (const gap of notFetched) gap.hides &&= "";
  }
  return [
    ...missing.map((path): Gap => (
      { path, read: "none", reason: "could not be retrieved", holds: ANYTHING, hides: "", decisive: true }
    )),
    ...notFetched,
    ...tree.unlisted.map((unread): Gap => ({ ...unread, holds: ANYTHING, hides: fromRoot(unread.path, tree) })),
    ...emptySubmodules(tree).filter(({ folder }) => !isListed.has(folder)).map(({ folder }): Gap => ({
      path: tree.wrapper + folder,
      read: "none",
      reason: "is a submodule, and its files are not in this copy",
      holds: ["files", "code"],
      hides: folder,
    })),
    ...tree.unread().flatMap(([entry, unread]): Gap[] => {
      if (isListed.has(entry.path)) return [];
      if (entry.file.form === "archive") {
        return entry.role === "aside" ? [] : [{ ...unread, entry, holds: ANYTHING, hides: "", decisive: !hasReadme }];
      }
      const decisive = !hasReadme && entry.folder === "" && isReadme(entry);
      const holds = materialsOf(entry, unread);
      return holds.length > 0 ? [{ ...unread, entry, holds, decisive }] : [];
    }),
  ];
}

export function gapsInPaper({ complete, files: [main] }: Paper): Gap[] {
  const reason = "was read only in part";
  return complete ? [] : [{ path: main!.path, read: "part", reason, holds: ["paper"], decisive: true }];
}

/** Those of a detector's files that were not read whole, for `Conclusion.unread`. */
export function unreadAmong(tree: Tree, entries: readonly Entry[]): Unread[] {
  return entries.flatMap((entry) => tree.unreadOf(entry) ?? []);
}

/** The same for files that are named as holding the answer, so that a failure to find it becomes `undecided`. */
export function unreadAnswers(tree: Tree, entries: readonly Entry[]): Gap[] {
  return entries.flatMap((entry): Gap[] => {
    const { path, size } = entry.file;
    const isOpaque = size > 0 && !tree.text(entry);
    const unread = tree.unreadOf(entry) ??
      (isOpaque && { path, read: "none" as const, reason: "cannot be read as text" });
    return unread ? [{ ...unread, entry, holds: [], decisive: true }] : [];
  });
}

/** Divides the files that a detector would search into those that it may open, and the rest for `Conclusion.unread`. */
export function withinLimit(entries: readonly Entry[]): { opened: Entry[]; unopened: Unread[] } {
  const reason = "is past the limit on how many files are searched for one criterion";
  const texts = entries.slice(MAX_OPENED).filter(({ role }) => role !== "figure" && role !== "code");
  return {
    opened: entries.slice(0, MAX_OPENED),
    unopened: texts.map(({ file }) => ({ path: file.path, read: "none", reason })),
  };
}

/** Rules read only the header and first rows of a table, so one that is cut short has lost nothing. */
function materialsOf({ role, ending }: Pick<Entry, "role" | "ending">, { read }: Unread): Material[] {
  const byRole: Partial<Record<Role, Material[]>> = {
    doc: ["docs"],
    code: LITERATE.test(ending) ? ["code", "docs"] : ["code"],
    settings: ["settings"],
    data: read === "none" ? ["data"] : [],
  };
  return byRole[role] ?? [];
}

function notFetchedGap(unread: Unread, tree: Tree, hasReadme: boolean): Gap {
  const { path } = unread;
  const hides = fromRoot(path, tree);
  const name = baseName(hides);
  const ending = extensionOf(name);
  // A submodule, whose docs are not the package's.
  if (hasReadme && tree.emptyFolders.has(hides)) {
    return { ...unread, holds: ["code", "data", "files", "text"], hides, decisive: true };
  }
  // `counts.tsv.zip` is one packed table, and hides nothing else.
  const packed = hides.replace(ARCHIVE, "");
  if (packed !== hides && DATA_ENDINGS.has(extensionOf(packed))) {
    return { ...unread, holds: ["data", "files", "text"], hides, decisive: true };
  }
  if (ARCHIVE.test(name)) return { ...unread, holds: ANYTHING, hides: "", decisive: true };
  if (ending === "" && !tree.at(hides)) return { ...unread, holds: ANYTHING, hides, decisive: true };
  const role = roleOf({ path, size: Infinity, sha256: "", form: "binary" }, name, ending, traitsOf(folderOf(hides)));
  const holds = materialsOf({ role: LICENCE_NAME.test(name) ? "doc" : role, ending }, unread);
  // A masked link may have led to any file.
  return unread.read === "part"
    ? { ...unread, holds, hides: "" }
    : { ...unread, holds: [...holds, "files", "text"], hides, decisive: true };
}

function fromRoot(path: string, { wrapper }: Tree): string {
  return path === "." ? "" : path.startsWith(wrapper) ? path.slice(wrapper.length) : path;
}
