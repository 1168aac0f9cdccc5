import { distance } from "fastest-levenshtein";
import { locate, type Location, namesakesOf } from "../locate.ts";
import { baseName, spacedWords } from "../../../core/package/names.ts";
import { isAbsolute, isAddress, joinPath, UNKNOWN, withUnknowns } from "../paths.ts";
import type { Entry, Tree } from "../tree.ts";
import type { DocumentedCommand, WrittenCommand } from "./commands.ts";
import type { Doc } from "./docs.ts";
import type { Mention } from "./mentions.ts";
import type { Passage } from "./passages.ts";

const SETS_FOLDER =
  /\b(?:cd|navigate|go (?:in)?to|move (?:in)?to|change|enter|inside|within|from|under|in|at|working (?:directory|folder))\b/i;

/** How many folders a document's prose may send the reader to, and how many a script is looked for in. */
const MAX_FOLDERS = 200;
const MAX_LOOKAHEAD = 12;

/** Follows a reader through one document, and gives each command the folder that it is typed in. Drops the `cd`s. */
export function withFolders(
  written: readonly WrittenCommand[],
  { entry, passages }: Doc,
  mentions: readonly Mention[],
  tree: Tree,
): DocumentedCommand[] {
  let here: Pick<DocumentedCommand, "folder" | "folderIs"> = { folder: entry.folder, folderIs: "assumed" };
  let previous = here;
  const pushed: typeof here[] = [];
  let lastCd: Passage | undefined;
  const entered = new Set([entry.folder, ""]);
  const made = new Set(["build"]);
  const foldersNamedFor = foldersNamedIn(mentions);
  const clones = written.flatMap((command) => clonedName(command) ?? []);
  const title = lettersOf(`${tree.wrapper} ${passages[0]?.text.slice(0, 300) ?? ""}`);
  const ownNames = new Set(clones.filter((name) => name.length > 2 && title.includes(lettersOf(name))));
  const bringsFolders = clones.length > 1 ||
    written.some(({ program }) => /^(?:wget|curl|unzip|tar|docker|vagrant|ssh|cmake)$/.test(program));
  const foreignNames = new Set<string>();

  function enter(path: string, next: readonly WrittenCommand[]): typeof here {
    const stated = (folder: string): typeof here => ({ folder, folderIs: "stated" });
    const inside = isAbsolute(path) || path.startsWith(UNKNOWN) ? path : joinPath(here.folder, path);
    const steps = joinPath(path).split("/");
    const bases = here.folderIs === "foreign" ? [] : [entry.folder, ""];
    const known = [inside, ...bases.map((base) => joinPath(base, path))].find((each) => tree.has(each));
    if (known !== undefined && !tree.emptyFolders.has(known)) return stated(known);
    const isForeign = foreignNames.has(steps[0]!) || known !== undefined;
    // What precedes a known folder is the name of the clone, or a placeholder for it.
    const tails = [...steps.map((_, index) => steps.slice(index).join("/")), ""].filter((tail) => tree.has(tail));
    const cd = next.findIndex(({ kind }) => kind === "cd");
    const needing = next.slice(0, cd < 0 ? undefined : cd).filter(fileNeededBy);
    const needed = needing.filter(({ passage }) => passage.section === needing[0]!.passage.section).map((command) =>
      fileNeededBy(command)!
    );
    const proven = tails.find((tail) => needed.some((file) => file !== "Makefile" && tree.at(joinPath(tail, file))));
    if (proven !== undefined && !isForeign) {
      if (tails[0] === "" || !tree.has(steps[0]!)) ownNames.add(steps[0]!);
      return stated(proven);
    }
    if (made.has(baseName(inside)) && here.folderIs !== "foreign") return { folder: inside, folderIs: "doubtful" };
    const isOnlyClone = clones.length === 1 && clones[0] === steps[0] && needed.length === 0;
    if (ownNames.has(steps[0]!) || isOnlyClone) {
      ownNames.add(steps[0]!);
      return { folder: tails[0]!, folderIs: tails[0] === steps.slice(1).join("/") ? "stated" : "doubtful" };
    }
    if (clones.includes(steps[0]!)) foreignNames.add(steps[0]!);
    else if (tails[0] !== "" && !isForeign) return { folder: tails[0]!, folderIs: "doubtful" };
    // With nothing fetched or built, a plain name can only be a folder of the package that is misspelt or gone.
    // The first `cd` may name the package itself, but then its script would have been found.
    const isInner = lastCd !== undefined || needed.some((file) => namesakesOf(tree, baseName(file)).length > 0);
    const isPlain = /^[\w.-]+(?:\/[\w.-]*)*$/.test(path) && !isForeign && isInner && !bringsFolders &&
      !clones.includes(steps[0]!);
    const isMisspelt = !isForeign && !clones.includes(steps[0]!) && inside.length > 4 &&
      needed.some((file) =>
        namesakesOf(tree, baseName(file)).some(({ folder }) =>
          distance(folder.toLowerCase(), inside.toLowerCase()) <= 2
        )
      );
    return { folder: inside, folderIs: isPlain || isMisspelt ? "doubtful" : "foreign" };
  }

  function* foldersToTry(passage: Passage): Generator<string> {
    yield here.folder;
    yield* entered;
    yield* foldersNamedFor(passage);
  }

  const commands = written.flatMap((spelled, index): DocumentedCommand[] => {
    const command = withoutCloneName(spelled, clones, tree);
    if (command !== spelled) ownNames.add(joinPath(fileNeededBy(spelled)!).split("/", 1)[0]!);
    const { kind, script, passage, program } = command;
    // Few docs lead the reader back. A new section starts afresh, unless its script is found where the last one ended.
    if (lastCd && lastCd.section !== passage.section && !tree.folders.has(here.folder) && here.folder !== "") {
      here = { folder: entry.folder, folderIs: "doubtful" };
    }
    if (kind === "cd") {
      const left = here;
      if (program === "pushd") pushed.push(here);
      if (program === "popd" || script === "-") here = (program === "popd" ? pushed.pop() : previous) ?? here;
      else here = enter(withUnknowns(script ?? ""), written.slice(index + 1, index + 1 + MAX_LOOKAHEAD));
      previous = left;
      if (tree.has(here.folder)) entered.add(here.folder);
      lastCd = passage;
      return [];
    }
    if (program === "mkdir") command.arguments.forEach((path) => made.add(baseName(joinPath(path))));
    const needed = fileNeededBy(command);
    const isAway = here.folderIs === "foreign" && lastCd?.lead === passage.lead;
    const found = needed === undefined || isAway || (!script && !tree.has(here.folder)) || isAbsolute(needed)
      ? undefined
      : foldersToTry(passage).take(MAX_FOLDERS).find((folder) => tree.at(joinPath(folder, needed)));
    if (found !== undefined) {
      here = { folder: found, folderIs: "stated" };
      entered.add(found);
    }
    const location: Location | undefined = !script
      ? undefined
      : found === undefined
      ? foundLoosely(tree, script, here.folder)
      : { match: "exact", files: [tree.at(joinPath(found, script))!] };
    const isStale = found === undefined && here.folderIs === "stated" && lastCd?.lead !== passage.lead;
    const implied = location?.match === "elsewhere" ? impliedFolder(command, location, mentions) : undefined;
    if (implied !== undefined) return [{ ...command, folder: implied, folderIs: "doubtful", location }];
    // A script that is not found from the likeliest folder is not found where the docs leave the reader.
    if (script && (isStale || here.folderIs === "assumed")) {
      return [{ ...command, ...here, folderIs: "stated", location }];
    }
    return [{ ...command, ...here, ...isStale && { folderIs: "assumed" }, location }];
  });
  return commands.map((command) => {
    const name = clonedName(command);
    const isSaid = /\b(?:this|our|the) (?:\w+ )?(?:repo|code|artifact|project)/i.test(command.passage.lead?.text ?? "");
    const isOwn = name && (ownNames.has(name) || (name === clones[0] && isSaid && !foreignNames.has(name)));
    return isOwn ? { ...command, clonesPackage: true } : command;
  });
}

/** The file that a command cannot do without, which shows where it must be typed. */
function fileNeededBy({ script, module, kind, program, arguments: args }: WrittenCommand): string | undefined {
  if (script) return script;
  if (module) return `${module.replaceAll(".", "/")}.py`;
  if (/^g?make$/.test(program)) return args.includes("-C") ? undefined : "Makefile";
  if (kind !== "install") return undefined;
  return args.find((word, index) => /^(?:-r|-f|--file)$/.test(args[index - 1] ?? "") && /\.(?:txt|ya?ml)$/.test(word));
}

function clonedName({ program, arguments: args }: WrittenCommand): string | undefined {
  if (program !== "git" || args[0] !== "clone") return undefined;
  const at = args.findIndex((word) => isAddress(word) || /^[<[{]/.test(word));
  const [address, target] = args.slice(Math.max(at, 1));
  return baseName(joinPath(target && !target.startsWith("-") ? target : address ?? "")).replace(/\.git$/, "");
}

function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^a-z\d]/g, "");
}

/** A path may start with the name of the folder that the package was cloned into. */
function withoutCloneName(command: WrittenCommand, clones: readonly string[], tree: Tree): WrittenCommand {
  const [name = "", ...rest] = joinPath(fileNeededBy(command) ?? "").split("/");
  if (!clones.includes(name) || tree.has(name) || !tree.at(rest.join("/"))) return command;
  const shortened = (text: string): string => text.replaceAll(`${name}/`, "");
  command.typed.text = shortened(command.typed.text);
  return {
    ...command,
    script: command.script && shortened(command.script),
    arguments: command.arguments.map(shortened),
  };
}

/** A heading that names the script's folder sends the reader there, and so does its whole path in that section. */
function impliedFolder(
  { script, passage }: WrittenCommand,
  { files }: Location,
  mentions: readonly Mention[],
): string | undefined {
  const heading = spacedWords(passage.section);
  const tail = `/${joinPath(script!)}`;
  const isNamed = (step: string): boolean => step.length > 3 && heading.includes(spacedWords(step));
  const isSpeltOut = ({ path }: Entry): boolean =>
    mentions.some(({ written, line, passage: { kind, section } }) =>
      kind === "prose" && line! <= passage.line && section !== "" && passage.section.startsWith(section) &&
      written.endsWith(path)
    );
  return files.slice(0, MAX_LOOKAHEAD).find((file) =>
    file.path.endsWith(tail) && (file.folder.split("/").some(isNamed) || isSpeltOut(file))
  )
    ?.path.slice(0, -tail.length);
}

/** Folders that the prose near a command, or an instruction before it, sends the reader to. */
function foldersNamedIn(mentions: readonly Mention[]): (passage: Passage) => Generator<string> {
  const leads = mentions.filter(({ folder, written }) => folder !== undefined || written.includes("/"))
    .slice(0, 5 * MAX_FOLDERS).map((mention) => ({
      mention,
      sends: mention.folder !== undefined && SETS_FOLDER.test(mention.sentence),
      lasts: /\b(?:cd|navigate|working|run|commands?)\b/i.test(mention.sentence),
    }));
  return function* (passage) {
    for (const { mention: { passage: other, line, folder, files }, sends, lasts } of leads) {
      const isNear = other === passage || other === passage.lead ||
        (other.kind === "heading" && passage.section.includes(other.text));
      const instructs = sends && line! <= passage.line && (lasts || other.section === passage.section);
      if (isNear || instructs) yield* folder === undefined ? files.map((file) => file.folder) : [folder];
    }
  };
}

function foundLoosely(tree: Tree, script: string, folder: string): Location {
  const loose = locate(tree, script, folder);
  const isLiteral = !script.includes("*") && !isAbsolute(script) && baseName(script) !== "";
  if (!isLiteral) return loose.match === "elsewhere" ? { ...loose, match: "exact" } : loose;
  return loose.match === "exact" ? { ...loose, match: "elsewhere" } : loose;
}
