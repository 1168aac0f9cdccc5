import { extensionOf } from "../../../core/package/names.ts";
import { folderOf, isAbsolute, joinPath, UNKNOWN } from "../paths.ts";
import { editAt, type Finding, shown } from "./findings.ts";
import type { FileModel } from "./inputs.ts";
import { ROOT } from "./machine.ts";
import { isInPackage } from "./shipped.ts";
import type { FileEvent } from "./trace.ts";

export function needsFolder(event: FileEvent): boolean {
  const { action, makesFolders, needsParent, path, reach, isMachinePath, spelled } = event;
  const needsOne = needsParent ? reach === "always" : action === "write" && !makesFolders && extensionOf(path) !== "";
  return needsOne && reach !== "guarded" && !isMachinePath && isInPackage(path) &&
    !folderOf(path).includes(UNKNOWN) && (!isAbsolute(spelled) || spelled.startsWith(ROOT)) &&
    /[/\\]/.test(spelled);
}

export function absentFolder(write: FileEvent, { shipped, products, explanations }: FileModel): Finding | undefined {
  const folders = write.paths.filter(isInPackage).map(folderOf);
  const isThere = (folder: string): boolean => shipped.has(folder) || shipped.isUnseen(folder);
  if (write.isShipped || folders.some(isThere) || !shipped.has(write.folder)) return undefined;
  const made = folders.map((folder) => products.makes(folder, write));
  if (made.includes(true)) return undefined;
  const folder = write.isFolderAssumed
    ? joinPath(folderOf(write.spelled.replace(ROOT, ""))).replace(/^(?:\.\.\/)+/, "")
    : folders[0]!;
  // Where R reads from the project's root with success, a write from there cannot mean another folder of that name.
  const isFromRoot = write.entry.ending === "r" && write.spelled.startsWith(ROOT) &&
    write.run.events.some(({ action, spelled, isShipped, entry }) =>
      action === "read" && isShipped && entry === write.entry && spelled.startsWith(ROOT)
    );
  if (folder === "" || (write.isFolderAssumed && !isFromRoot && shipped.hasFolderEnding(folder))) return undefined;
  // The reader may be told to make it, or to unpack data into it.
  const isTold = folder.split("/").filter((_, index, steps) => !shipped.has(steps.slice(0, index + 1).join("/"))).some((
    name,
  ) =>
    explanations.passagesNaming(name).some(({ text, lead }) =>
      /\b(?:creat|mkdir|make|download|unzip|extract|put|place)/i.test(`${lead?.text} ${text}`)
    )
  );
  if (isTold) return undefined;
  const certain = write.reach === "always" && !made.includes("perhaps") && !shipped.mayBeArchived(folder) &&
    !write.run.gaps.some(({ order }) => order < write.order) &&
    !write.run.events.some(({ action, path, isShipped }) =>
      action === "read" && !isShipped && path.startsWith(`${folders[0]}/`)
    );
  if (write.needsParent) {
    // A library may have made the folder above for its logs, so this never blocks.
    return !certain ? undefined : {
      kind: "output-folder-absent",
      subject: folder,
      certain: false,
      message: `makes ${shown(write)}/ with a call that needs ${folder}/, which is not shipped or made`,
      fix: `In ${write.entry.path}, use os.makedirs, or give mkdir parents=True.`,
    };
  }
  const other = shipped.inOtherCase(folders[0]!);
  return {
    kind: "output-folder-absent",
    subject: folder,
    absent: folder,
    certain,
    message: `writes ${shown(write)}, but the folder ${folder}/ is not shipped${
      other ? ` (${other}/ is)` : ""
    }, and nothing makes it`,
    fix:
      `In ${write.entry.path}, make ${folder}/ before writing to it, or ship the folder with a file in it, as Git drops empty folders.`,
  };
}

/** A script changes into a folder that the package spells in another letter case. */
export function wrongFolder(event: FileEvent, { shipped }: FileModel): Finding | undefined {
  const right = event.action === "enter" && !event.isShipped && !event.isMachinePath && shipped.inOtherCase(event.path);
  if (!right) return undefined;
  return {
    kind: "wrong-case",
    subject: event.path,
    certain: true,
    message: `changes into ${event.path}/, which is spelt ${right}/; letter case matters on Linux`,
    fix: `In ${event.entry.path}, spell the folder as ${right}.`,
  };
}

/** Stata takes either slash on any system, and other languages do not. */
export function windowsPath(event: FileEvent, { shipped: { tree }, explanations }: FileModel): Finding | undefined {
  const { action, spelled, entry, line, file, isMachinePath } = event;
  if (
    action !== "read" || !file || isMachinePath || !spelled.includes("\\") ||
    !/^(?:py|ipynb|r|rmd|m|jl)$/.test(entry.ending)
  ) return undefined;
  const written = /[\w.-]{1,100}(?:\\{1,2}[\w.-]{1,100}){1,10}/.exec(tree.lines(entry)[line - 1] ?? "")?.[0];
  if (!written || explanations.passagesNaming("windows").length > 0) return undefined;
  return {
    kind: "windows-path",
    subject: file.path,
    // A reviewer who works on Windows gets past it.
    certain: false,
    message: `reads ${file.path} with backslashes, which work only on Windows`,
    fix: "Write the path with forward slashes, which work on every system.",
    edit: editAt(event, written, written.replace(/\\+/g, "/"), tree),
  };
}
