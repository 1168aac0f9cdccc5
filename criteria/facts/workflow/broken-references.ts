import { distance } from "fastest-levenshtein";
import type { Edit } from "../../../core/finding.ts";
import { surroundings } from "../docs/docs.ts";
import { hasFileEnding, type Mention } from "../docs/mentions.ts";
import type { Facts } from "../facts.ts";
import { baseName, endingOf, folderOf, isAbsolute, isAddress, joinPath, relativePath, stemOf } from "../paths.ts";
import { traitsOf } from "../roles.ts";
import { emptySubmodules } from "../submodules.ts";
import { depthOf, type Entry, type Place } from "../tree.ts";
import { anyOf, shorten, spacedWords, uniqueBy } from "../words.ts";
import { type Absences, absencesIn } from "./absences.ts";
import { isScriptName } from "../code/invocation.ts";
import { locate, type Location, namesakesOf, similarlyNamed } from "../locate.ts";

/** Something that the docs or the workflow refer to, and that is not there. */
export interface BrokenReference extends Place {
  written: string;
  /** Reads on from the place: "runs fit.py, which is in src/". */
  note: string;
  /** Nothing but a defect explains it. */
  certain: boolean;
  /** It stops a run, where a dead link only annoys. */
  stopsRun: boolean;
  /** What to write instead. */
  correction?: string;
}

const DECLARED_ELSEWHERE = anyOf(
  /\b(?:download\w*|clon(?:e|ed|ing)|generat\w+|creat\w+|produc\w+|writ(?:e|es|ten)|sav(?:e|es|ed)|outputs?|stored?|rename|copy|your|e\.g|example|such as)\b/,
  /\b(?:not (?:included|provided|available|shipped|part)|omitted|external|third.party|removed|deprecated|original (?:repo|code)|adapted|borrowed|based on|taken from)\b|https?:/,
);
const PLACEHOLDER =
  /[*$]|\.\.\.|path\/to|\b(?:your|my|foo|xxx?|name|file(?:name)?|script|example)[_-]?\w{0,8}\.\w+$|(?:^|[_/-])(?:[XN]{1,3}|[A-Z]+_[A-Z]+)(?:[_./-])/;
/** Libraries whose names end like files. */
const PRODUCT_NAME =
  /^(?:[A-Z]\w+\.jl|\w+\.js|(?:llama|whisper|gemma|stable-diffusion)\.cpp|.*\.(?:v|m|h|c|f|for|pl|pm|nb|ml|go|cs|ts|rs)(?<!\w{3}\.(?:m|rs|ml|c)))$/i;

/** Whether code makes a file takes a search of all the code, so only so many of a kind are looked into. */
const MOST_SUSPECTS = 1000;

export function brokenReferences(facts: Facts): BrokenReference[] {
  const absences = absencesIn(facts);
  const found = [inCommands, inCode, inLinks, inTree, inProse, foldersInProse, misspeltInProse]
    .flatMap((finder) => [...finder(facts, absences)]);
  return uniqueBy(found, ({ written }) => baseName(written)).sort((a, b) =>
    Number(b.stopsRun) - Number(a.stopsRun) || Number(b.certain) - Number(a.certain)
  );
}

export function editFor({ entry, line, written, correction }: BrokenReference, { tree }: Facts): Edit | undefined {
  const before = line === undefined ? undefined : tree.lines(entry)[line - 1]?.trim();
  if (!correction || !before?.includes(written) || before.length > 200) return undefined;
  return { before, after: before.replace(written, () => correction) };
}

function explain(
  facts: Facts,
  verb: string,
  written: string,
  { match, files }: Location,
  folder: string,
): Pick<BrokenReference, "written" | "note" | "correction"> {
  const meant = files[0] ?? similarlyNamed(facts.tree, written);
  const problem = match === "case"
    ? `is spelt ${files[0]!.name === baseName(written) ? files[0]!.path : files[0]!.name}; letter case matters on Linux`
    : match === "elsewhere"
    ? `is in ${files[0]!.folder ? `${files[0]!.folder}/` : "the root folder"}`
    : `does not exist${meant ? ` (${meant.name} does)` : ""}`;
  const sameFolder = meant && meant.folder.endsWith(joinPath(folderOf(written))) && match !== "elsewhere";
  const correction = meant &&
    (sameFolder ? written.slice(0, -baseName(written).length) + meant.name : relativePath(folder, meant.path));
  return { written, note: `${verb} ${shorten(written)}, which ${problem}`, correction };
}

function* inCommands(facts: Facts, absences: Absences): Generator<BrokenReference> {
  const { commands, tree } = facts;
  const fetches = commands.filter(({ words }) => /^(?:wget|curl)$/.test(words[0]!) || words.includes("clone"));
  const suspects = commands.filter(({ kind, location }) => location ? location.match !== "exact" : kind === "install");
  const folders = new Set(facts.mentions.map(({ entry, folder }) => `${entry.path}\n${folder}`));
  for (const command of suspects.slice(0, MOST_SUSPECTS)) {
    const { entry, line, script, words, folder } = command;
    const manifest = command.kind === "install"
      ? words.find((word, index) => /^(?:-r|-f|--file)$/.test(words[index - 1] ?? "") && /\.(?:txt|ya?ml)$/.test(word))
      : undefined;
    const written = script ?? manifest;
    if (
      !written || isAbsolute(written) || isAddress(written) || PLACEHOLDER.test(written) ||
      (!manifest && !isScriptName(written))
    ) continue;
    const location = command.location ?? locate(tree, written, folder);
    if (location.match === "exact" || absences.isProduced(written) && !manifest || absences.isInsideExternal(written)) {
      continue;
    }
    // After a clone or a download, commands may belong to that other software.
    const afterFetch = fetches.some((other) =>
      other.entry === entry && other.line! <= line! && other.passage.section === command.passage.section
    );
    if (afterFetch && location.match === "missing") continue;
    // A heading that names the script's folder sends the reader there, and a longer path starts where they unpacked.
    const heading = spacedWords(command.passage.section);
    const isImplied = ({ path, folder }: Entry): boolean =>
      written.endsWith(`/${path}`) ||
      folder.split("/").some((step) => step.length > 3 && heading.includes(spacedWords(step)));
    if (location.match === "elsewhere" && location.files.some(isImplied)) continue;
    yield {
      entry,
      line,
      ...explain(facts, manifest ? "installs from" : "runs", written, location, folder),
      // The docs may have sent the reader to that folder in words that the rules miss.
      certain: location.match !== "elsewhere" ||
        location.files.every((file) => depthOf(file) === 1 && !folders.has(`${entry.path}\n${file.folder}`)),
      stopsRun: true,
    };
  }
}

function* inCode(facts: Facts, absences: Absences): Generator<BrokenReference> {
  const { workflow, graph } = facts;
  const suspects = [...new Set([...workflow.sources.map(({ entry }) => entry), ...workflow.starts])]
    .flatMap((entry) => graph.from(entry).filter(({ match }) => match === "missing" || match === "case"));
  for (const reference of suspects.slice(0, MOST_SUSPECTS)) {
    const { entry, written, kind, match, line } = reference;
    if (absences.isInsideExternal(written) || (match === "missing" && absences.isSaidToBeAbsent(written))) continue;
    if (kind === "imports") {
      const note = `imports ${written}, a module of this package that does not exist`;
      yield { entry, line, written, note, certain: false, stopsRun: true };
    } else if (
      !isAbsolute(written) && !baseName(written).includes("*") && !absences.isProduced(written) &&
      !(match === "missing" && absences.followsFetch(entry, line!))
    ) {
      const details = explain(facts, "runs", written.replace(/^.*\*\//, ""), reference, entry.folder);
      yield { entry, line, ...details, certain: true, stopsRun: true };
    }
  }
}

function* inLinks(facts: Facts, absences: Absences): Generator<BrokenReference> {
  const { links, tree, docs } = facts;
  const guides = new Set(docs.guides.map(({ entry }) => entry));
  let room = MOST_SUSPECTS;
  for (const { entry, line, target } of links) {
    if (
      !guides.has(entry) || entry.file.form === "document" || isAddress(target) ||
      /^[#?]|[{}<>$@,\\]|^\w+:|^[\w-]+\.(?:com|org|net|io|edu)\b/.test(target)
    ) continue;
    const written = decoded(target.replace(/[#?].*/, ""));
    const path = joinPath(written.startsWith("/") ? "" : entry.folder, written);
    // Links above the root lead to the code host's own pages, such as its issues.
    if (
      tree.has(path) || path.startsWith("..") || !/[\w/]$/.test(written) ||
      (!/[./]/.test(written) && entry.role === "code") || absences.isInsideExternal(path)
    ) continue;
    if (/\.html$/.test(path) && namesakesOf(tree, `${stemOf(path)}.*`).length > 0) continue;
    if (room-- === 0) return;
    const location = locate(tree, path, "");
    if (
      location.match === "missing" && (isDatasetOrWeights(path) || absences.isProduced(path) && entry.role === "code")
    ) continue;
    const details = explain(
      facts,
      "links to",
      written,
      location.match === "exact" ? { ...location, match: "elsewhere" } : location,
      entry.folder,
    );
    if (/^\.\w/.test(written) && tree.has(joinPath(entry.folder, written.slice(1)))) {
      details.correction = `./${written.slice(1)}`;
    }
    yield {
      entry,
      line,
      ...details,
      certain: location.match !== "missing" || /^(?:md|py|r|sh|txt|ipynb|)$/.test(endingOf(path)),
      stopsRun: false,
    };
  }
}

function* inTree({ tree, docs }: Facts): Generator<BrokenReference> {
  for (
    const entry of tree.withRole("aside").filter(({ file }) => file.form === "symlink" && file.setAside !== "vendored")
  ) {
    const written = entry.file.linkTarget ?? "";
    if (!isAbsolute(written) && tree.has(joinPath(entry.folder, written))) continue;
    yield {
      entry,
      written,
      note: `is a symlink to ${shorten(written)}, which is not in the package`,
      certain: true,
      stopsRun: false,
    };
  }
  const submodules = emptySubmodules(tree);
  if (submodules.length === 0) return;
  const explained = docs.find(/submodule|--recurs/i, { code: true, most: 1 }).length > 0;
  for (const { entry, line, folder: written } of submodules) {
    yield {
      entry,
      line,
      written,
      note: `names the submodule ${written}, which is empty here`,
      certain: !explained,
      stopsRun: !explained,
    };
  }
}

/** Names in documents that mean nothing in the package, and are meant to. */
function unresolved({ mentions }: Facts): Mention[] {
  return mentions.filter(({ entry, written, files, folder }) =>
    folder === undefined && files.length === 0 && entry.role !== "code" && !isAbsolute(written) &&
    !PLACEHOLDER.test(written)
  );
}

function* inProse(facts: Facts, absences: Absences): Generator<BrokenReference> {
  const suspects = unresolved(facts).filter(({ written }) => {
    const name = baseName(written);
    const isDocument = /\.(?:md|ya?ml|toml)$|^requirements\.txt$/i.test(name);
    return (isScriptName(name) || isDocument) && /^[\w.]/.test(name) && stemOf(name).length > 1 &&
      !isProductName(written);
  });
  for (const mention of suspects.slice(0, MOST_SUSPECTS)) {
    const { entry, line, written } = mention;
    if (absences.isInsideExternal(written) || absences.isLinked(written) || absences.isProduced(written)) continue;
    const isCommand = mention.passage.text === written && mention.passage.kind === "code";
    const context = isCommand ? "" : mention.passage.kind === "code" ? surroundings(mention) : mention.sentence;
    const similar = similarlyNamed(facts.tree, written);
    if (DECLARED_ELSEWHERE.test(context) && (!similar || !isScriptName(written))) continue;
    yield {
      entry,
      line,
      ...explain(facts, "names", written, { match: "missing", files: [] }, entry.folder),
      certain: false,
      stopsRun: false,
    };
  }
}

/** Folders for data and outputs are often left for the reader to fill, so only other folders count. */
function* foldersInProse(facts: Facts, absences: Absences): Generator<BrokenReference> {
  const suspects = unresolved(facts).filter(({ written, passage, sentence }) =>
    passage.kind !== "code" && !hasFileEnding(written) && /\b(?:sub-?)?(?:folder|director)/i.test(sentence) &&
    /\b(?:code|scripts?|source|notebooks?)\b/i.test(sentence)
  );
  for (const { entry, line, written, sentence } of suspects.slice(0, MOST_SUSPECTS)) {
    const { data, results } = traitsOf(written.replace(/figures?\d/gi, ""));
    if (
      data || results || DECLARED_ELSEWHERE.test(sentence) || absences.isInsideExternal(`${written}/.`) ||
      absences.isProduced(joinPath(written))
    ) continue;
    yield {
      entry,
      line,
      written,
      note: `names the folder ${shorten(written)}, which does not exist`,
      certain: false,
      stopsRun: false,
    };
  }
}

/** Any file may be absent for a reason, but a name that is a letter or two from a shipped one is a slip. */
function* misspeltInProse(facts: Facts, absences: Absences): Generator<BrokenReference> {
  const { mentions, tree } = facts;
  const mentioned = new Set(
    mentions.flatMap(({ files, written }) => files.filter(({ name }) => name === baseName(written))),
  );
  for (const { entry, line, written, files, folder } of mentions) {
    const name = baseName(written);
    if (folder !== undefined || entry.role === "code" || isAbsolute(written) || !/^\w[^*]{3,}\.\w+$/.test(name)) {
      continue;
    }
    if (files.some((file) => file.name === name) || /^(?:read_?me|licen)/i.test(name)) continue;
    const meant = files[0] ?? similarlyNamed(tree, name);
    const digitsOf = (text: string): string => text.replace(/\D/g, "");
    if (
      !meant || meant.role === "aside" || mentioned.has(meant) || digitsOf(meant.name) !== digitsOf(name) ||
      distance(meant.name.toLowerCase(), name.toLowerCase()) > (name.length > 16 ? 2 : 1) ||
      absences.isWritten(name)
    ) continue;
    const location: Location = { match: files[0] ? "case" : "missing", files };
    yield { entry, line, ...explain(facts, "names", written, location, entry.folder), certain: false, stopsRun: false };
  }
}

function isProductName(written: string): boolean {
  return !written.includes("/") && PRODUCT_NAME.test(written) &&
    (!/\.j[ls]$/.test(written) || /^(?:[A-Z]|(?:node|vue|d3|react|next|three|chart|plotly)\.)/.test(written));
}

function isDatasetOrWeights(path: string): boolean {
  return /\.(?:csv|tsv|xlsx?|json|dta|rds|rdata|mat|npy|npz|pkl|h5|pt|pth|ckpt|zip|gz)$/i.test(path);
}

function decoded(target: string): string {
  try {
    return decodeURIComponent(target);
  } catch {
    return target;
  }
}
