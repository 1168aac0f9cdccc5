import { isScriptName } from "../code/invocation.ts";
import { isSpecific } from "../locate.ts";
import { baseName, endingOf, foldersUpFrom, isAbsolute, isAddress, UNKNOWN } from "../paths.ts";
import type { Explanations } from "./explanations.ts";
import type { Products } from "./products.ts";
import { isInPackage, resolvePath, type Shipped } from "./shipped.ts";
import type { FileEvent, Run } from "./trace.ts";

/** Where a file that a run reads comes from. */
export type InputStatus = "shipped" | "produced" | "linked" | "restricted" | "missing" | "unknown";

/** One read, and what the model of the file system makes of it. */
export interface Input {
  read: FileEvent;
  status: InputStatus;
  /** What writes it. With `missing`, that comes too late, or is in a script that no step runs. */
  maker?: FileEvent;
  /** With `missing`: the shipped path that differs only in letter case, or that another working folder leads to. */
  meant?: { path: string; by: "case" | "folder" };
  /** With `missing`: why the file may be there after all. */
  doubt?: string;
}

export interface FileModel {
  shipped: Shipped;
  products: Products;
  explanations: Explanations;
}

/** Each read that is not shipped is tried on all that is written. */
const MAX_SUSPECTS = 2000;

export function inputsOf(runs: readonly Run[], model: FileModel): Input[] {
  const reads = runs.flatMap(({ events }) => events.filter(({ action }) => action === "read"));
  const readAt = new Set(
    reads.flatMap((read) => [read, read.origin ?? read]).map(({ entry, line }) => `${line} ${entry.path}`),
  );
  const gaps = runs.filter(({ step }) => step && step.kind !== "install").flatMap(({ gaps }) => gaps).filter((
    { unreached },
  ) => !unreached);
  let suspects = MAX_SUSPECTS;
  return reads.map((read): Input => {
    if (read.isShipped) return { read, status: "shipped" };
    if (isAddress(read.path)) return { read, status: "linked" };
    if (!isDefinite(read) || model.shipped.isUnseen(read.path) || suspects-- <= 0) return { read, status: "unknown" };
    const input = absentInput(read, model);
    if (input.status !== "missing" || input.meant?.by === "case") return input;
    // A program that was not followed can write a data file, but seldom writes a script.
    const gap = isScriptName(read.path) || input.meant
      ? undefined
      : [read.run.gaps.find(({ unreached }) => !unreached), gaps[0]].find((each) => each && each.order < read.order);
    const isNamed = !input.maker && !input.meant && read.kind !== "code" &&
      model.explanations.linesNaming(read.path).some(({ entry, line }) =>
        !readAt.has(`${line} ${entry.path}`) && entry !== read.entry
      );
    const doubt = input.doubt ??
      (gap ? `${gap.program} may write it` : isNamed ? "other code names it, and may write it" : undefined);
    return { ...input, doubt };
  });
}

/** Whether enough of a path is known to look for it. */
function isDefinite({ path, kind }: FileEvent): boolean {
  if (isAbsolute(path) || /\s.*\s.*\s.*\s.*\s/.test(path.slice(0, 100)) && endingOf(path) === "") return false;
  if (!path.includes(UNKNOWN)) return isSpecific(path);
  return endingOf(path) !== "" && !path.endsWith(UNKNOWN) &&
    (isSpecific(path) || (kind !== "code" && /^[^*.][^*]*\//.test(path)));
}

function absentInput(read: FileEvent, { shipped, products, explanations }: FileModel): Input {
  const makers = products.makersOf(read);
  const clear = makers.filter(({ isClear }) => isClear).map(({ event }) => event)
    // A command's argument is as likely to be what its program reads.
    .filter(({ action, run }) => action !== "name" || (read.kind !== "code" && run !== read.run));
  const isEarlier = ({ order, run, unreached }: FileEvent): boolean =>
    !unreached && order < read.order && (run === read.run || run.step !== undefined);
  const earlier = clear.find((event) => isEarlier(event) && event.action !== "name");
  if (earlier) return { read, status: earlier.action === "download" ? "linked" : "produced", maker: earlier };
  const inOtherCase = read.paths.map((path) => shipped.inOtherCase(path)).find(Boolean);
  if (inOtherCase) return { read, status: "missing", meant: { path: inOtherCase, by: "case" } };
  const download = clear.find(({ action }) => action === "download");
  if (download) return { read, status: "linked", maker: download };
  const writer = clear.find(({ action }) => action !== "name");
  if (writer) {
    // Loops and functions hide the order within a run, and only the docs' own steps have an order among them.
    const isOrdered = writer.run !== read.run && read.run.step?.source === "command" ||
      read.run.step?.source === "prose" && !writer.run.step;
    const isExact = writer.paths.includes(read.path) && !read.path.includes(UNKNOWN);
    return { read, status: isOrdered && isExact && !isOwnProduct(read, clear) ? "missing" : "produced", maker: writer };
  }
  const folder = read.isFolderAssumed || isAbsolute(read.spelled) ? undefined : foldersUpFrom(read.script?.folder ?? "")
    .map((base) => resolvePath(base, read.spelled)).find((path) => isInPackage(path) && shipped.has(path));
  if (folder) return { read, status: "missing", meant: { path: folder, by: "folder" } };
  if (clear.some(isEarlier) || isCompressed(read, shipped)) return { read, status: "unknown" };
  const said = read.kind === "code" && isScriptName(read.path) ? undefined : explanations.statusOf(read.path);
  if (said === "linked" || said === "restricted") return { read, status: said };
  const vague = makers.find(({ event }) =>
    event.action !== "name" && isEarlier(event) && (read.kind !== "code" || event.action === "download")
  )?.event;
  const doubt = shipped.mayBeArchived(read.path)
    ? "an archive that could not be opened may hold it"
    : vague
    ? `${vague.entry.path} ${vague.action === "download" ? "fetches" : "writes"} files whose names cannot be told`
    : !isInPackage(read.path) && !read.isMachinePath || read.path.includes(UNKNOWN) && !read.isMachinePath
    ? "its folder or name is only known in part"
    : undefined;
  return { read, status: "missing", doubt };
}

/** The script writes the file itself, as it does a cache. */
function isOwnProduct(read: FileEvent, makers: readonly FileEvent[]): boolean {
  return makers.some(({ run, entry, action }) => action !== "name" && (run === read.run || entry === read.entry));
}

/** The package has the file packed, or unpacked. */
function isCompressed({ path }: FileEvent, shipped: Shipped): boolean {
  return shipped.tree.named(baseName(path).replace(/\.(?:gz|bz2|xz|zip)$/, "")).length > 0 &&
      /\.(?:gz|bz2|xz|zip)$/.test(path) ||
    ["gz", "bz2", "xz", "zip", "7z", "zst"].some((ending) =>
      shipped.has(`${path}.${ending}`) || shipped.has(path.replace(/\.\w+$/, `.${ending}`))
    );
}
