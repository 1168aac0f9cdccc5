import { isMeant } from "../../fixes/meant.ts";
import { isScriptName } from "../code/invocation.ts";
import { similarlyNamed } from "../locate.ts";
import { baseName, extensionOf } from "../../../core/package/names.ts";
import { folderOf, joinPath, relativePath, stemOf, UNKNOWN } from "../paths.ts";
import { DATA_ENDINGS } from "../roles.ts";
import type { Entry, Tree } from "../tree.ts";
import { asFile, shorten } from "../words.ts";
import { RESTRICTED } from "./explanations.ts";
import { editAt, type Finding, folderName, shown } from "./findings.ts";
import type { FileModel, Input } from "./inputs.ts";
import { ROOT } from "./machine.ts";
import { isPlaceholderName, standsForNumbered } from "./placeholders.ts";
import { isInPackage } from "./shipped.ts";
import type { FileEvent } from "./trace.ts";

/** Installers bear a version or a platform, and an environment brings its own scripts. */
const THIRD_PARTY = /x86|amd64|arm64|\d\.\d+\.\d|^get-\w+\.|^activate\b/i;
const SENDS_ELSEWHERE =
  /\b(?:in|inside|within|from|under|to) (?:the |your )(?!root|top|main|project|same|current)\S{1,60} (?:\w+ )?(?:director|folder|repo)|\b(?:checkout|clone|copy|installation) of (?!th(?:is|e) |our )|\bon (?:the|each|your) (?:server|client|device|board|host|node|target)/i;
const SAYS_TO_FETCH =
  /\b(?:download\w*|clon(?:e|ed|ing)|(?:their|its|that|original|official|upstream) (?:own )?(?:repo\w*|code)|create|write|save|paste|generate[ds]?|vm|virtual machine|container|image|ssh)\b|https?:/i;
const STAND_IN = /^\/?(?:path[_/-]to|your[_/-])/i;
const SAYS_TO_FILL_IN = /\b(?:chang|edit|set|adjust|modif|updat|replac|specif|adapt|fill|point|configur)|path.to/i;

export function isDataset(path: string): boolean {
  return DATA_ENDINGS.has(extensionOf(path).replace(UNKNOWN, "")) || /\.(?:txt|json|gz|tif)$/.test(path);
}

export function missingFile(input: Input, model: FileModel): Finding | undefined {
  const { read, maker, meant, doubt } = input;
  const { tree } = model.shipped;
  const [name, where] = [shown(read), read.entry.path];
  const common = { subject: name, absent: read.path, certain: doubt === undefined, doubt };
  const verb = read.kind !== "code"
    ? "reads"
    : isScriptName(read.path) || extensionOf(read.path) === ""
    ? "runs"
    : "needs";
  if (meant?.by === "case" && read.path.includes(UNKNOWN)) {
    const right = respelt(name, meant.path);
    const isAbsentToo = !tree.at(meant.path) && !model.shipped.has(respelt(read.path, meant.path));
    return {
      ...common,
      kind: "wrong-case",
      absent: undefined,
      // A glob may match nothing, and an unknown part may lead elsewhere.
      certain: false,
      message: `${verb} ${name}, but the package has ${meant.path}; letter case matters on Linux`,
      fix: `In ${where}, change ${name} to ${right}.${
        isAbsentToo ? " No such file is there either, so add it, or say in the README where to get it." : ""
      }`,
    };
  }
  if (meant?.by === "case") {
    const right = baseName(meant.path) === baseName(read.path) ? meant.path : baseName(meant.path);
    return {
      ...common,
      kind: "wrong-case",
      absent: undefined,
      certain: true,
      message: `${verb} ${name}, which is spelt ${right}; letter case matters on Linux`,
      fix: `In ${where}, change ${right === meant.path ? name : baseName(read.path)} to ${right}.`,
      edit: editAt(read, read.spelled, respelt(read.spelled, meant.path), tree) ??
        editAt(read, baseName(read.path), baseName(meant.path), tree),
    };
  }
  if (read.kind === "code") return missingCode(input, model, verb);
  if (meant) {
    const { step } = read.run;
    return {
      ...common,
      kind: "wrong-working-folder",
      certain: !model.explanations.passagesNaming("working").some(({ text }) => /working (?:dir|folder)/i.test(text)),
      message: `reads ${shorten(read.spelled)}, which is not found from ${
        folderName(read.folder)
      }, where it is started; the file is ${meant.path}`,
      fix: `In ${where}, build the path from the script's own folder, or say in ${
        step?.entry.path ?? "the README"
      } which folder to start it in.`,
    };
  }
  if (maker) return outOfOrder(read, maker, model, doubt);
  const blank = unfilledPath(read, model);
  if (blank) return blank;
  const isSettings = /^(?:ya?ml|toml|cfg|ini|gin|stan)$/.test(extensionOf(read.path));
  // Weights, images and the like are mostly downloaded or made, and only count where a run cannot do without them.
  if (!isSettings && !isDataset(read.path) && (read.reach !== "always" || doubt || read.isMachinePath)) {
    return undefined;
  }
  const [namesake] = read.path.includes(UNKNOWN) ? [] : tree.named(baseName(read.path));
  const similar = namesake ?? (read.path.includes(UNKNOWN) ? undefined : closeName(tree, read.path));
  const mayBeCovered = !isSettings &&
    (model.explanations.routes.length > 0 || model.explanations.commentsOnData(read.entry).length > 0);
  // Readers of a hosted notebook upload its files beside it.
  const mayBeUploaded = namesake !== undefined && read.isFolderAssumed && read.script?.ending === "ipynb";
  const option = read.option ? ` (the default of ${read.option})` : "";
  return {
    ...common,
    kind: isSettings ? "missing-file" : isDataset(read.path) ? "missing-input" : "missing-resource",
    certain: common.certain && !mayBeCovered && !mayBeUploaded && read.reach === "always" && read.kind !== "listing",
    message: `reads ${name}${option}, which is not shipped or written${similar ? `; there is a ${similar.path}` : ""}`,
    fix:
      (similar
        ? `If ${similar.path} is meant, correct the path in ${(read.origin ?? read).entry.path}. Otherwise add`
        : "Add") +
      ` ${
        read.isMachinePath || !isInPackage(read.path) ? baseName(read.path) : name
      } to the package, or say in the README where to get it and where to put it.`,
  };
}

/** A step's code still has a stand-in such as `/path/to/data`, and the docs do not say to replace it. */
function unfilledPath({ spelled, origin, entry, run }: FileEvent, { explanations }: FileModel): Finding | undefined {
  const { path } = (origin ?? { entry }).entry;
  if (!run.step?.number || !STAND_IN.test(spelled) || (origin?.entry ?? entry).role === "doc") return undefined;
  const passages = ["path", "paths", "directory", "folder", baseName(path)].flatMap((word) =>
    explanations.passagesNaming(word)
  );
  if (passages.some(({ text }) => SAYS_TO_FILL_IN.test(text))) return undefined;
  return {
    kind: "unfilled-path",
    subject: shorten(spelled),
    certain: false,
    message: `reads ${shorten(spelled)}, a path that was never filled in`,
    fix:
      `In ${path}, give the file's place in the package, or say in the README what to put there and where to get the file.`,
  };
}

/** A path with each of its names in the letter case of the shipped one's. */
function respelt(spelled: string, shipped: string): string {
  const names = new Map(shipped.split("/").map((name) => [name.toLowerCase(), name]));
  return spelled.replace(/[^/\\]+/g, (name) => names.get(name.toLowerCase()) ?? name);
}

function outOfOrder(
  read: FileEvent,
  maker: FileEvent,
  { explanations }: FileModel,
  doubt?: string,
): Finding | undefined {
  if (maker.run === read.run) {
    const driver = read.run.loads.findLast(({ loaded }) => loaded === maker.entry)!.entry;
    return {
      kind: "step-out-of-order",
      subject: shown(read),
      absent: read.path,
      certain: !doubt && explanations.routes.length === 0 && explanations.statusOf(read.path) === undefined,
      message: `reads ${shown(read)} before ${maker.entry.path} writes it`,
      fix: `In ${driver.path}, run ${maker.entry.path} before ${read.entry.path}.`,
    };
  }
  const script = maker.run.start ?? maker.script ?? maker.entry;
  const [doc, later] = [read.run.step!.entry.path, maker.run.step];
  // The docs may tell of the script in words, or give the stages under headings that need not be in order.
  const isTold = later
    ? later.purpose !== "route" || later.entry !== read.run.step!.entry
    : explanations.passagesNaming(script.name).length > 0;
  if (isTold) return undefined;
  const common = {
    subject: shown(read),
    absent: read.path,
    certain: !doubt && read.reach === "always" && explanations.routes.length === 0,
  };
  if (!later) {
    return {
      ...common,
      kind: "step-left-out",
      message: `reads ${shown(read)}, which only ${script.path} writes, and the docs do not say to run that`,
      fix: `In ${doc}, add a step that runs ${script.path} before \`${shorten(read.run.step!.command)}\`.`,
    };
  }
  return {
    ...common,
    kind: "step-out-of-order",
    certain: common.certain && later.passage?.section === read.run.step!.passage?.section,
    message: `reads ${shown(read)} before step ${later.number} writes it`,
    fix: `In ${doc}, put \`${shorten(later.command)}\` before \`${shorten(read.run.step!.command)}\`.`,
  };
}

function missingCode(
  { read, doubt, maker }: Input,
  { shipped, explanations }: FileModel,
  verb: string,
): Finding | undefined {
  const { tree } = shipped;
  const { step } = read.run;
  const name = baseName(read.path);
  const isTyped = step?.entry === read.entry && step.passage !== undefined;
  if (maker || name.includes(UNKNOWN) || (isTyped && step.folderIs === "foreign")) return undefined;
  // A program without an ending is mostly built, and a hidden file or an environment is the reader's to make.
  const withEnding = ["sh", "py", "R"].map((ending) => tree.at(`${read.path}.${ending}`)).find(Boolean);
  if ((extensionOf(name) === "" && (!withEnding || tree.named(`${name}.*`).length > 1)) || name.startsWith(".")) {
    return undefined;
  }
  if (isTyped && standsForNumbered(name, tree)) return undefined;
  if (THIRD_PARTY.test(name) && tree.named(name).length === 0) return undefined;
  const namesakes = tree.named(name).filter((entry) => entry.name === name);
  const meant = withEnding ?? namesakes[0] ??
    tree.named(`${stemOf(name)}.*`).find(({ role }) => role === "code" && isTyped) ?? renamedTo(tree, name);
  const isMoved = namesakes.length > 0 && !withEnding;
  if (isMoved && (read.isMachinePath || (!isInPackage(read.path) && !read.path.startsWith("..")))) return undefined;
  const said = isTyped ? [step.introduction!] : explanations.passagesNaming(name).map(({ text }) => text);
  const mayBeFetched = said.some((text) => SAYS_TO_FETCH.test(text) || RESTRICTED.test(text)) ||
    explanations.passagesNaming(name).some(({ text }) => text.includes("://") && text.includes(`/${name}`));
  const followsDownload = !isTyped &&
    read.run.events.some(({ action, order, entry }) =>
      action === "download" && order < read.order && entry === read.entry
    );
  if ((mayBeFetched || followsDownload) && !meant) return undefined;
  const written = read.spelled.startsWith(ROOT) || !isInPackage(read.path) ? shown(read) : shorten(read.spelled, 100);
  const isRenamed = meant !== undefined && !isMoved;
  const isBeside = meant?.folder === folderOf(read.path);
  const right = meant &&
    (isBeside ? meant.name : relativePath(isInPackage(read.folder) ? read.folder : "", meant.path));
  const wrong = isBeside ? name : written;
  // The docs may have sent the reader to the script's folder in words.
  const mayBeSent = isMoved && (namesakes.length > 1 || !isTyped && read.isFolderAssumed ||
    meant!.folder.split("/").some((folder) =>
      explanations.passagesNaming(folder).some(({ text }) =>
        !text.includes(`${folder}/${name}`) && !/\/[\w-]+\.\w/.test(text)
      )
    ) ||
    joinPath(read.spelled).endsWith(meant!.path));
  const isLost = isTyped
    ? step.folderIs === "doubtful" || SENDS_ELSEWHERE.test(step.introduction!) || name === "setup.py" ||
      (mayBeFetched && !isBeside)
    : !isInPackage(read.folder) || !tree.has(read.folder) ||
      // A shell script may be written to run inside other software.
      (read.isFolderAssumed && read.entry.ending === "sh" && !read.spelled.startsWith(ROOT));
  const certain = (doubt === undefined || isBeside) && !mayBeSent &&
    !(isTyped && !meant && isPlaceholderName(read.spelled)) && (!isLost || isBeside);
  return {
    kind: isMoved ? "wrong-folder" : verb === "runs" ? "missing-script" : "missing-file",
    subject: written,
    absent: isMoved ? undefined : read.path,
    certain,
    message: `${verb} ${written}, which ${
      isMoved ? `is in ${folderName(meant!.folder)}` : `does not exist${isRenamed ? ` (${meant.name} does)` : ""}`
    }`,
    fix: withEnding || (meant && isInPackage(read.folder) && isMeant(written, read.folder, meant.path, tree))
      ? `In ${read.entry.path}, change ${wrong} to ${right}.`
      : `Add ${asFile(shown(read))} to the package, or ${
        isRenamed
          ? `change it to ${right} in ${read.entry.path} if that is meant`
          : `take the reference out of ${read.entry.path}`
      }.`,
    // If the reader may be in that folder already, the edit would break a command that works.
    edit: right === undefined || (isMoved && !certain) ? undefined : editAt(read, wrong, right, tree),
  };
}

/** `fig2.py` is not `fig1.py` under a new name. */
function renamedTo(tree: Tree, name: string): Entry | undefined {
  const similar = similarlyNamed(tree, name);
  const [wanted, found] = [baseName(name), similar?.name ?? ""].map((text) => text.replace(/\D/g, ""));
  return wanted && found && wanted !== found ? undefined : similar;
}

/** A shipped file in the same folder whose name is nearly the same. */
function closeName(tree: Tree, path: string): Entry | undefined {
  const similar = renamedTo(tree, path);
  return similar?.folder === folderOf(path) ? similar : undefined;
}
