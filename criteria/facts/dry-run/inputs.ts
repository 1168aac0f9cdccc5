import type { InputStatus } from "../../../core/model/step.ts";
import { cached } from "../lookups.ts";
import type { Place } from "../tree.ts";
import { isScriptName } from "../code/invocation.ts";
import { isSpecific } from "../locate.ts";
import { baseName, extensionOf } from "../../../core/package/names.ts";
import { folderOf, foldersUpFrom, isAbsolute, isAddress, stemOf, UNKNOWN } from "../paths.ts";
import type { Explanations } from "./explanations.ts";
import type { Maker, Products } from "./products.ts";
import { isInPackage, resolvePath, type Shipped } from "./shipped.ts";
import type { FileEvent, Run } from "./trace.ts";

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
  const doubtAbout = doubter(runs, reads, model);
  let suspects = MAX_SUSPECTS;
  return reads.map((read): Input => {
    if (read.isShipped) return { read, status: "shipped" };
    if (isAddress(read.path)) return { read, status: "linked" };
    if (!isDefinite(read) || model.shipped.isUnseen(read.path) || suspects-- <= 0) return { read, status: "unknown" };
    const makers = model.products.makersOf(read);
    if (!makers) return { read, status: "unknown" };
    const input = absentInput(read, makers, model);
    return input.status === "missing" && !input.meant ? { ...input, doubt: doubtAbout(input, makers) } : input;
  });
}

/** Makes the function that tells why a file that seems to be missing may be there after all. */
function doubter(
  runs: readonly Run[],
  reads: readonly FileEvent[],
  { shipped, explanations }: FileModel,
): (input: Input, makers: readonly Maker[]) => string | undefined {
  const lineOf = ({ entry, line }: Place): string => `${line} ${entry.path}`;
  const readAt = new Set(reads.flatMap((read) => [read, read.origin ?? read]).map(lineOf));
  const firstGapIn = cached(({ gaps }: Run) => gaps.find(({ unreached }) => !unreached));
  const gapped = runs.filter((run) => run.step && run.step.kind !== "install" && firstGapIn(run)).slice(0, 2);
  return ({ read, maker }, makers) => {
    const isScript = isScriptName(read.path);
    if (shipped.mayBeArchived(read.path)) return "an archive that could not be opened may hold it";
    if (!read.isMachinePath && (!isInPackage(read.path) || read.path.includes(UNKNOWN))) {
      return "its folder or name is only known in part";
    }
    // Programs often write data under names that they work out, but seldom write scripts.
    const vague = makers.find(({ event, isClear }) =>
      !isClear && event.action !== "name" &&
      (read.kind !== "code" || event.action === "download" ||
        (!shipped.has(folderOf(read.path)) && isEarlier(event, read))) &&
      (isEarlier(event, read) || (event.run !== read.run && event.path !== UNKNOWN))
    )?.event;
    if (vague) {
      return `${vague.entry.path} ${
        vague.action === "download" ? "fetches" : "writes"
      } files whose names cannot be told`;
    }
    if (isScript) return undefined;
    if (read.isMachinePath && !isInPackage(read.path)) {
      return "it lies outside the package, where the reader may be meant to put it";
    }
    // Only commands come in a sure order.
    const gap = [read.run, ...gapped].map(firstGapIn).find((each, index) =>
      each &&
      (each.order < read.order || (index > 0 && read.run.step?.source !== "command" && gapped[index - 1] !== read.run))
    );
    if (gap) return `${gap.program} may write it`;
    if (read.run.step?.followsProgram) return `${read.run.step.followsProgram} may write it`;
    if (maker || read.kind === "code") return undefined;
    if (explanations.linesNaming(read.path).some((place) => !readAt.has(lineOf(place)) && place.entry !== read.entry)) {
      return "other code names it, and may write it";
    }
    const passages = explanations.passagesNaming(baseName(read.path));
    const isTyped = passages.includes(read.run.step?.passage!);
    if (
      isTyped &&
      (!read.path.includes("/") || !shipped.has(folderOf(read.path)) ||
        /example|e\.g|your/i.test(read.run.step!.introduction!))
    ) {
      return "the command may only give an example of a file";
    }
    return !isTyped && (explanations.statusOf(read.path) === "named" || explanations.isOnWebPage(read.path))
      ? "the docs name it, and may say where it comes from"
      : undefined;
  };
}

function isEarlier({ order, run, unreached }: FileEvent, read: FileEvent): boolean {
  return !unreached && order < read.order && (run === read.run || run.step !== undefined);
}

/** Whether enough of a path is known to look for it. */
function isDefinite({ path, kind }: FileEvent): boolean {
  if (isAbsolute(path) || /\s.*\s.*\s.*\s.*\s/.test(path.slice(0, 100)) && extensionOf(path) === "") return false;
  if (!path.includes(UNKNOWN)) return isSpecific(path);
  return extensionOf(path) !== "" && !path.endsWith(UNKNOWN) &&
    (isSpecific(path) || (kind !== "code" && /^[^*.][^*]*\//.test(path)));
}

function absentInput(read: FileEvent, makers: readonly Maker[], { shipped, explanations }: FileModel): Input {
  // What a program is given as an argument, and then reads, is its input.
  const isOwnArgument = ({ run, script, entry }: FileEvent): boolean =>
    run === read.run && script === read.script && entry !== script;
  const clear = makers.filter(({ isClear }) => isClear).map(({ event }) => event)
    .filter((event) => event.action !== "name" || (read.kind !== "code" && !isOwnArgument(event)));
  const earlier = clear.find((event) => isEarlier(event, read) && event.action !== "name");
  if (earlier) return { read, status: earlier.action === "download" ? "linked" : "produced", maker: earlier };
  const inOtherCase = read.paths.map((path) => shipped.inOtherCase(path)).find(Boolean) ??
    read.paths.filter((path) => path.includes(UNKNOWN) && clear.length === 0)
      .map((path) => shipped.knownPartInOtherCase(path)).find(Boolean);
  if (inOtherCase) return { read, status: "missing", meant: { path: inOtherCase, by: "case" } };
  const download = clear.find(({ action }) => action === "download");
  if (download) return { read, status: "linked", maker: download };
  const writer = clear.find(({ action }) => action !== "name");
  if (writer) {
    // Loops and functions hide the order within a run, and only the docs' own steps have an order among them.
    const isOrdered = writer.run !== read.run && read.run.step?.source === "command" ||
      read.run.step?.source === "prose" && !writer.run.step;
    const isExact = writer.paths.includes(read.path) && !read.path.includes(UNKNOWN);
    const isLate = (isOrdered && !isOwnProduct(read, clear)) || clear.every((event) => isCalledLater(event, read));
    return { read, status: isLate && isExact ? "missing" : "produced", maker: writer };
  }
  const folder = read.isFolderAssumed || isAbsolute(read.spelled) ? undefined : foldersUpFrom(read.script?.folder ?? "")
    .map((base) => resolvePath(base, read.spelled)).find((path) => isInPackage(path) && shipped.has(path));
  // The docs seldom lead the reader back from a folder before they copy a file.
  if (folder && !read.script) return { read, status: "unknown" };
  if (folder) return { read, status: "missing", meant: { path: folder, by: "folder" } };
  if (
    clear.some((event) => isEarlier(event, read)) || isCompressed(read, shipped) || hasTemplate(read, shipped) ||
    hasSource(read, shipped)
  ) {
    return { read, status: "unknown" };
  }
  const said = read.kind === "code" && isScriptName(read.path) ? undefined : explanations.statusOf(read.path);
  return { read, status: said === "linked" || said === "restricted" ? said : "missing" };
}

/** A driver surely runs the script that reads, and only then starts the one that writes. */
function isCalledLater(write: FileEvent, read: FileEvent): boolean {
  const { run } = read;
  if (!run.step || write.run !== run || write.entry === read.entry) return false;
  if ([read, write].some(({ reach, unreached }) => reach !== "always" || unreached)) return false;
  // An import is no start, and a helper's read comes whenever it is called.
  const startOf = ({ entry }: FileEvent): FileEvent | undefined =>
    run.events.find(({ kind, file }) => kind === "code" && file === entry);
  const [reader, writer] = [startOf(read), startOf(write)];
  return reader !== undefined && reader.entry === writer?.entry && writer.order > read.order;
}

/** The script writes the file itself, as it does a cache. */
function isOwnProduct(read: FileEvent, makers: readonly FileEvent[]): boolean {
  return makers.some(({ run, entry, action }) => action !== "name" && (run === read.run || entry === read.entry));
}

/** The reader, or a build, makes the file from a shipped template. */
function hasTemplate({ path }: FileEvent, { tree }: Shipped): boolean {
  const [name, stem, ending] = [baseName(path), stemOf(path), extensionOf(path)];
  return ["example", "template", "sample", "dist", "in"].some((word) =>
    [`${name}.${word}`, `${stem}.${word}.${ending}`, `${stem}_${word}.${ending}`].some((each) =>
      tree.named(each).length > 0
    )
  );
}

/** A build makes the program from the source of its name. */
function hasSource({ path }: FileEvent, shipped: Shipped): boolean {
  return /\.(?:out|exe|bin)$/.test(path) &&
    ["c", "cc", "cpp", "cu"].some((ending) => shipped.has(path.slice(0, -3) + ending));
}

/** The package has the file packed, or unpacked. */
function isCompressed({ path }: FileEvent, shipped: Shipped): boolean {
  return shipped.tree.named(baseName(path).replace(/\.(?:gz|bz2|xz|zip)$/, "")).length > 0 &&
      /\.(?:gz|bz2|xz|zip)$/.test(path) ||
    ["gz", "bz2", "xz", "zip", "7z", "zst"].some((ending) =>
      shipped.has(`${path}.${ending}`) || shipped.has(path.replace(/\.\w+$/, `.${ending}`))
    );
}
