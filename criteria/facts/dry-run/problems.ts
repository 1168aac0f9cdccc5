import { isMeant } from "../../fixes/meant.ts";
import type { Defect as Problem } from "../../detector.ts";
import { isScriptName } from "../code/invocation.ts";
import { similarlyNamed } from "../locate.ts";
import { baseName, endingOf, folderOf, isAbsolute, joinPath, relativePath, stemOf, UNKNOWN } from "../paths.ts";
import { DATA_ENDINGS } from "../roles.ts";
import type { Entry, Place, Tree } from "../tree.ts";
import { shorten, uniqueBy, wordSet } from "../words.ts";
import { RESTRICTED } from "./explanations.ts";
import type { FileModel, Input } from "./inputs.ts";
import { ROOT, type Site } from "./machine.ts";
import { isInPackage } from "./shipped.ts";
import type { FileEvent, Run } from "./trace.ts";

/** A defect that the dry run meets. */
export interface RunProblem extends Problem {
  place: Place;
  /** The run that meets it. */
  run: Run;
  /** The run surely fails here, whether or not it is on the route. */
  stops: boolean;
}

type Finding = Pick<Problem, "kind" | "subject" | "message" | "fix" | "certain" | "absent" | "edit">;

/** An image or a virtual machine has its own files and versions, of which the package shows nothing. */
const OF_VERSIONS = wordSet("python-2 removed-api module-not-on-path");
const MAX_OUTPUT_FOLDERS = 300;
const SAYS_TO_FETCH =
  /\b(?:download\w*|clon(?:e|ed|ing)|(?:their|its|that|original|official|upstream) (?:own )?(?:repo\w*|code)|create|write|save|paste|generate[ds]?|vm|virtual machine|container|image|ssh)\b|https?:/i;

/** All that is wrong on the way, gravest first. A defect stands once for each run that meets it. */
export function problemsOf(runs: readonly Run[], inputs: readonly Input[], model: FileModel): RunProblem[] {
  const writes = uniqueBy(
    runs.flatMap(({ events }) => events.filter(needsFolder)),
    ({ path, run }) => `${run.step?.number} ${folderOf(path)}`,
  );
  const problems = [
    ...runs.flatMap((run) =>
      run.defects.map((defect) => met({ subject: subjectOf(defect.message), ...defect }, defect, run))
    ),
    ...inputs.flatMap((input) => {
      const finding = input.status === "missing" && input.read.reach !== "guarded"
        ? missingFile(input, model)
        : undefined;
      return finding ? [met(finding, input.read, input.read.run)] : [];
    }),
    ...model.shipped.tree.upTo(MAX_OUTPUT_FOLDERS, writes, "how many output folders are looked for").flatMap(
      (write) => {
        const finding = absentFolder(write, model);
        return finding ? [met(finding, write, write.run)] : [];
      },
    ),
  ];
  const rank = ({ blocks, certain, step }: RunProblem): number =>
    (blocks ? 0 : certain ? 2 : 4) + Number(step === undefined);
  return problems.sort((a, b) => rank(a) - rank(b) || (a.step ?? 0) - (b.step ?? 0));
}

/** Whether a failure at this place would stop a reviewer on the way to a result. */
export function stopsReviewer({ reach }: Site, { step }: Run): boolean {
  return reach === "always" && step?.purpose === "route" && step.isSure;
}

function met({ kind, subject, message, fix, certain, absent, edit }: Finding, site: Site, run: Run): RunProblem {
  // An edit means that a shipped file is the one that was meant.
  const mayBeInImage = OF_VERSIONS.has(kind) || (absent !== undefined && !edit) || kind === "wrong-folder";
  return {
    ...{ kind, subject, message, fix, certain, absent, edit, run },
    place: { entry: site.entry, line: site.line },
    blocks: certain && stopsReviewer(site, run) && !(run.step!.isInImage && mayBeInImage),
    stops: certain && site.reach === "always",
    minor: site.reach === "guarded" || site.unreached,
    step: site.unreached ? undefined : run.step?.number,
  };
}

function subjectOf(message: string): string {
  return shorten(message.split(",", 1)[0]!, 80);
}

/** A path as its author would know it. */
export function shown({ path, spelled, isMachinePath, isFolderAssumed }: FileEvent): string {
  const isAsSpelt = isMachinePath ? !isInPackage(path) : isFolderAssumed && isInPackage(path) && !isAbsolute(spelled);
  return shorten(isAsSpelt ? spelled.replace(/^\.\//, "") : path.replace(/^\*\//, ""), 100);
}

export function isDataset(path: string): boolean {
  return DATA_ENDINGS.has(endingOf(path).replace(UNKNOWN, "")) || /\.(?:txt|json|gz|tif)$/.test(path);
}

function missingFile(input: Input, model: FileModel): Finding | undefined {
  const { read, maker, meant, doubt } = input;
  const { tree } = model.shipped;
  const [name, where] = [shown(read), read.entry.path];
  const common = { subject: name, absent: read.path, certain: doubt === undefined };
  const verb = read.kind !== "code"
    ? "reads"
    : isScriptName(read.path) || endingOf(read.path) === ""
    ? "runs"
    : "needs";
  if (meant?.by === "case") {
    const right = baseName(meant.path) === baseName(read.path) ? meant.path : baseName(meant.path);
    return {
      ...common,
      kind: "wrong-case",
      absent: undefined,
      certain: true,
      message: `${verb} ${name}, which is spelt ${right}; letter case matters on Linux`,
      fix: `In ${where}, change ${right === meant.path ? name : baseName(read.path)} to ${right}.`,
      edit: editAt(read, baseName(read.path), baseName(meant.path), tree),
    };
  }
  if (read.kind === "code") return missingCode(input, model, verb);
  if (meant) {
    const { step } = read.run;
    return {
      ...common,
      kind: "wrong-working-folder",
      message: `reads ${shorten(read.spelled)}, which is not found from ${
        folderName(read.folder)
      }, where it is started; the file is ${meant.path}`,
      fix: `In ${where}, build the path from the script's own folder, or say in ${
        step?.entry.path ?? "the README"
      } which folder to start it in.`,
    };
  }
  if (maker) return outOfOrder(read, maker, model, doubt);
  const isSettings = /^(?:ya?ml|toml|cfg|ini|gin|stan)$/.test(endingOf(read.path));
  // Weights, images and the like are mostly downloaded or made, and only count where a run cannot do without them.
  if (!isSettings && !isDataset(read.path) && (read.reach !== "always" || doubt || read.isMachinePath)) {
    return undefined;
  }
  const [namesake] = read.path.includes(UNKNOWN) ? [] : tree.named(baseName(read.path));
  const similar = namesake ?? (read.path.includes(UNKNOWN) ? undefined : closeName(tree, read.path));
  const mayBeCovered = !isSettings &&
    (model.explanations.routes.length > 0 || model.explanations.commentsOnData(read.entry).length > 0);
  const option = read.option ? ` (the default of ${read.option})` : "";
  return {
    ...common,
    kind: isSettings ? "missing-file" : isDataset(read.path) ? "missing-input" : "missing-resource",
    certain: common.certain && !mayBeCovered && read.reach === "always" && read.kind !== "listing",
    message: `reads ${name}${option}, which is not shipped or written${similar ? `; there is a ${similar.path}` : ""}`,
    fix:
      (similar
        ? `If ${similar.path} is meant, correct the path in ${(read.origin ?? read).entry.path}. Otherwise add`
        : "Add") +
      ` ${baseName(read.path)} to the package, or say in the README where to get it and where to put it.`,
  };
}

function outOfOrder(
  read: FileEvent,
  maker: FileEvent,
  { explanations }: FileModel,
  doubt?: string,
): Finding | undefined {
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
  if ((endingOf(name) === "" && (!withEnding || tree.named(`${name}.*`).length > 1)) || name.startsWith(".")) {
    return undefined;
  }
  const namesakes = tree.named(name).filter((entry) => entry.name === name);
  const meant = withEnding ?? namesakes[0] ??
    tree.named(`${stemOf(name)}.*`).find(({ role }) => role === "code" && isTyped) ?? similarlyNamed(tree, name);
  const isMoved = namesakes.length > 0 && !withEnding;
  if (isMoved && !isInPackage(read.path) && !read.path.startsWith("..")) return undefined;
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
    ? step.folderIs === "doubtful" || (mayBeFetched && !isBeside)
    : !isInPackage(read.folder) || !tree.has(read.folder) ||
      // A shell script may be written to run inside other software.
      (read.isFolderAssumed && read.entry.ending === "sh" && !read.spelled.startsWith(ROOT));
  const certain = (doubt === undefined || isBeside) && !mayBeSent && (!isLost || isBeside);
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
      : `Add ${shown(read)} to the package, or ${
        isRenamed
          ? `change it to ${right} in ${read.entry.path} if that is meant`
          : `take the reference out of ${read.entry.path}`
      }.`,
    // If the reader may be in that folder already, the edit would break a command that works.
    edit: right === undefined || (isMoved && !certain) ? undefined : editAt(read, wrong, right, tree),
  };
}

/** A shipped file in the same folder whose name is nearly the same. */
function closeName(tree: Tree, path: string): Entry | undefined {
  const similar = similarlyNamed(tree, path);
  return similar?.folder === folderOf(path) ? similar : undefined;
}

function needsFolder({ action, makesFolders, path, reach, isMachinePath, spelled }: FileEvent): boolean {
  return action === "write" && !makesFolders && reach !== "guarded" && !isMachinePath && isInPackage(path) &&
    !folderOf(path).includes(UNKNOWN) && endingOf(path) !== "" && (!isAbsolute(spelled) || spelled.startsWith(ROOT)) &&
    /[/\\]/.test(spelled);
}

function absentFolder(write: FileEvent, { shipped, products, explanations }: FileModel): Finding | undefined {
  const folders = write.paths.filter(isInPackage).map(folderOf);
  const isThere = (folder: string): boolean =>
    shipped.has(folder) || shipped.isUnseen(folder) || products.mayHaveMade(folder, write);
  if (write.isShipped || folders.some(isThere) || !shipped.has(write.folder)) return undefined;
  const folder = write.isFolderAssumed
    ? joinPath(folderOf(write.spelled.replace(ROOT, ""))).replace(/^(?:\.\.\/)+/, "")
    : folders[0]!;
  if (write.isFolderAssumed && shipped.hasFolderEnding(folder)) return undefined;
  // The reader may be told to make it, or to unpack data into it.
  const isTold = folder.split("/").filter((_, index, steps) => !shipped.has(steps.slice(0, index + 1).join("/"))).some((
    name,
  ) =>
    explanations.passagesNaming(name).some(({ text, lead }) =>
      /\b(?:creat|mkdir|make|download|unzip|extract|put|place)/i.test(`${lead?.text} ${text}`)
    )
  );
  if (isTold) return undefined;
  const other = shipped.inOtherCase(folders[0]!);
  return {
    kind: "output-folder-absent",
    subject: folder,
    absent: folder,
    certain: write.reach === "always" && !products.isMadeAnywhere(folders) && !shipped.mayBeArchived(folder) &&
      !write.run.gaps.some(({ order }) => order < write.order) &&
      !write.run.events.some(({ action, path, isShipped }) =>
        action === "read" && !isShipped && path.startsWith(`${folders[0]}/`)
      ),
    message: `writes ${shown(write)}, but the folder ${folder}/ is not shipped${
      other ? ` (${other}/ is)` : ""
    }, and nothing makes it`,
    fix:
      `In ${write.entry.path}, make ${folder}/ before writing to it, or ship the folder with a file in it, as Git drops empty folders.`,
  };
}

function folderName(folder: string): string {
  return folder === "" ? "the root folder" : `${folder}/`;
}

export function editAt({ entry, line }: Place, from: string, to: string, tree: Tree): Problem["edit"] {
  const before = line === undefined ? undefined : tree.lines(entry)[line - 1]?.trim();
  if (!before?.includes(from) || before.length > 200 || from === to) return undefined;
  return { before, after: before.replace(from, () => to) };
}
