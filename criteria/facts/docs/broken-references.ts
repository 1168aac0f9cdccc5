import { isPlaceholderName, standsForNumbered } from "../dry-run/placeholders.ts";
import { distance } from "fastest-levenshtein";
import type { Defect } from "../../detector.ts";
import { isMeant } from "../../fixes/meant.ts";
import { interpret, isScriptName } from "../code/invocation.ts";
import { shellWords } from "../code/shell-words.ts";
import { editAt } from "../dry-run/findings.ts";
import { purposeIn } from "../dry-run/purposes.ts";
import type { Facts } from "../facts.ts";
import { locate, type Location, namesakesOf, similarlyNamed } from "../locate.ts";
import { baseName, extensionOf } from "../../../core/package/names.ts";
import { folderOf, isAbsolute, isAddress, joinPath, relativePath, stemOf } from "../paths.ts";
import { traitsOf } from "../roles.ts";
import { emptySubmodules } from "../submodules.ts";
import type { Place } from "../tree.ts";
import { anyOf, asFile, shorten } from "../words.ts";
import { type Absences, absencesIn } from "./absences.ts";
import { quotedOutput } from "./commands.ts";
import { isReadme, surroundings } from "./docs.ts";
import { LIST_ITEM } from "./passages.ts";
import { hasFileEnding, type Mention } from "./mentions.ts";

interface BrokenReference extends Place {
  kind: string;
  written: string;
  /** Reads on from the place: "links to fit.py, which is in src/". */
  note: string;
  /** Nothing but a defect explains it. */
  certain: boolean;
  /** What to write instead. */
  correction?: string;
}

const DECLARED_ELSEWHERE = anyOf(
  /\b(?:download\w*|clon(?:e|ed|ing)|generat\w+|creat\w+|produc\w+|writ(?:e|es|ten)|sav(?:e|es|ed)|outputs?|stored?|rename|copy|your|e\.g|example|such as)\b/,
  /\b(?:not (?:included|provided|available|shipped|part)|omitted|external|third.party|removed|deprecated|original (?:repo|code)|adapted|borrowed|based on|taken from)\b|https?:/,
);
/** Libraries whose names end like files. */
const PRODUCT_NAME =
  /^(?:[A-Z]\w+\.jl|\w+\.js|(?:llama|whisper|gemma|stable-diffusion)\.cpp|.*\.(?:v|m|h|c|f|for|pl|pm|nb|ml|go|cs|ts|rs)(?<!\w{3}\.(?:m|rs|ml|c)))$/i;

/** Whether code makes a file takes a search of all the code, so only so many of a kind are looked into. */
const MAX_SUSPECTS = 1000;
const SUSPECTS = "how many references are looked into";

/** What links, prose and the tree itself refer to in vain. The dry run finds what commands and code do. */
export function brokenReferences(facts: Facts): (Defect & { place: Place })[] {
  const absences = absencesIn(facts);
  const found = [inLinks, inTree, inImports, inProse, foldersInProse, misspeltInProse, listedInProse].flatMap((
    finder,
  ) => [...finder(facts, absences)]);
  return found.map(({ kind, entry, line, written, note, certain, correction }) => ({
    kind,
    subject: written,
    place: { entry, line },
    message: note,
    fix: correction
      ? isMeant(written, entry.folder, joinPath(entry.folder, correction), facts.tree)
        ? `In ${entry.path}, change ${written} to ${correction}.`
        : `Add ${asFile(written)} to the package, or change it to ${correction} in ${entry.path} if that is meant.`
      : kind === "empty-submodule"
      ? "Put the submodule's files in the package, or say in the README to clone with `--recurse-submodules`."
      : `Add ${asFile(written)} to the package, or take the reference out of ${entry.path}.`,
    certain,
    absent: kind === "broken-link" ? joinPath(entry.folder, written) : undefined,
    edit: correction === undefined ? undefined : editAt({ entry, line }, written, correction, facts.tree),
  }));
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

/** JavaScript and Rust are not evaluated, but name their own files in their imports. */
function* inImports({ workflow, modules }: Facts, absences: Absences): Generator<BrokenReference> {
  for (const source of workflow.sources.filter(({ language }) => language !== "Python")) {
    for (const imported of source.imports) {
      const { module: written, line, optional } = imported;
      if (optional || modules.originOf(source, imported).kind !== "missing") continue;
      if (written.includes("node_modules/") || absences.isInsideExternal(written)) continue;
      const note = `imports ${written}, a module of this package that does not exist`;
      yield { kind: "missing-import", entry: source.entry, line, written, note, certain: false };
    }
  }
}

function* inLinks(facts: Facts, absences: Absences): Generator<BrokenReference> {
  const { links, tree, docs } = facts;
  const guides = new Set(docs.guides.map(({ entry }) => entry));
  let room = MAX_SUSPECTS;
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
    if (room-- <= 0) {
      tree.passOver(entry, "part", `is past the limit on ${SUSPECTS}`);
      continue;
    }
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
      kind: "broken-link",
      ...details,
      certain: location.match !== "missing" || /^(?:md|py|r|sh|txt|ipynb|)$/.test(extensionOf(path)),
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
      kind: "dangling-symlink",
      note: `is a symlink to ${shorten(written)}, which is not in the package`,
      certain: true,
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
      kind: "empty-submodule",
      note: `names the submodule ${written}, which is empty here`,
      certain: !explained,
    };
  }
}

/** Names in documents that mean nothing in the package, and are meant to. */
function unresolved({ mentions, commands, docs }: Facts): Mention[] {
  const typedElsewhere = new Set(
    commands.filter(({ folderIs, passage }) => folderIs === "foreign" && passage.kind === "code").map(({ passage }) =>
      passage
    ),
  );
  return mentions.filter(({ entry, written, files, folder, passage }) =>
    !typedElsewhere.has(passage) && !quotedOutput(docs).has(passage) &&
    folder === undefined && files.length === 0 && entry.role !== "code" && !isAbsolute(written) &&
    !isPlaceholderName(written) && !written.includes("node_modules/")
  );
}

function* inProse(facts: Facts, absences: Absences): Generator<BrokenReference> {
  const suspects = unresolved(facts).filter(({ written }) => {
    const name = baseName(written);
    const isDocument = /\.(?:md|ya?ml|toml)$|^requirements\.txt$/i.test(name);
    return (isScriptName(name) || isDocument) && /^[\w.]/.test(name) && stemOf(name).length > 1 &&
      !isProductName(written) && !standsForNumbered(name, facts.tree);
  });
  for (const mention of facts.tree.upTo(MAX_SUSPECTS, suspects, SUSPECTS)) {
    const { entry, line, written } = mention;
    if (absences.isInsideExternal(written) || absences.isLinked(written) || absences.isProduced(written)) continue;
    if (isCommentedOut(mention) || isEndOfName(mention, facts) || isAtAddress(mention)) continue;
    const isCommand = mention.passage.text === written && mention.passage.kind === "code";
    const context = isCommand ? "" : mention.passage.kind === "code" ? surroundings(mention) : mention.sentence;
    const similar = similarlyNamed(facts.tree, written);
    // A quoted log names the place of an error in some other program's source.
    if (
      mention.passage.kind === "code" &&
      /^:\d/.test(mention.passage.text.slice(mention.match.index + mention.match[0].length))
    ) continue;
    if (purposeIn(mention.passage, mention.passage.text.slice(0, mention.match.index).slice(-200)) === "deprecated") {
      continue;
    }
    if (DECLARED_ELSEWHERE.test(context) && (!similar || !isScriptName(written))) continue;
    yield {
      entry,
      line,
      kind: "absent-name",
      ...explain(facts, "names", written, { match: "missing", files: [] }, entry.folder),
      certain: false,
    };
  }
}

/** A sign such as `&` parts a shipped file's name, and leaves its end looking like another's. */
function isEndOfName({ passage, written }: Mention, { tree }: Facts): boolean {
  const words = passage.text.slice(0, 2000).replaceAll("\\", "").split(/[\s"'`]+/);
  return words.some((word) => word !== written && word.endsWith(written) && tree.named(word).length > 0);
}

/** "`main.py` in [their examples](https://…)" */
function isAtAddress({ passage, match }: Mention): boolean {
  const rest = passage.text.slice(match.index + match[0].length, match.index + match[0].length + 200);
  return /^[`*"']{0,3} (?:in|of|from|at) \[[^()]{0,100}\]\(https?:/.test(rest);
}

/** The authors have switched the command off, so its script is not owed. */
function isCommentedOut({ passage: { kind, text } }: Mention): boolean {
  const words = kind === "code" && text.startsWith("#") ? shellWords(text.replace(/^#+/, "")) : [];
  return words.length > 0 && interpret(words).kind === "run";
}

/** Folders for data and outputs are often left for the reader to fill, so only other folders count. */
function* foldersInProse(facts: Facts, absences: Absences): Generator<BrokenReference> {
  const suspects = unresolved(facts).filter(({ written, passage, sentence }) =>
    passage.kind !== "code" && !hasFileEnding(written) && /\b(?:sub-?)?(?:folder|director)/i.test(sentence) &&
    /\b(?:code|scripts?|source|notebooks?)\b/i.test(sentence)
  );
  for (const { entry, line, written, sentence } of facts.tree.upTo(MAX_SUSPECTS, suspects, SUSPECTS)) {
    const { data, results } = traitsOf(written.replace(/figures?\d/gi, ""));
    if (
      data || results || DECLARED_ELSEWHERE.test(sentence) || absences.isInsideExternal(`${written}/.`) ||
      absences.isProduced(joinPath(written))
    ) continue;
    yield {
      entry,
      line,
      written,
      kind: "absent-name",
      note: `names the folder ${shorten(written)}, which does not exist`,
      certain: false,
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
    yield {
      entry,
      line,
      kind: "absent-name",
      ...explain(facts, "names", written, location, entry.folder),
      certain: false,
    };
  }
}

/** A list of the package's contents is a claim that each is there. Only people make workbooks and documents. */
function* listedInProse(facts: Facts, absences: Absences): Generator<BrokenReference> {
  const present = new Set(facts.mentions.filter(({ files }) => files.length > 0).map(({ passage }) => passage.lead));
  const suspects = unresolved(facts).filter(({ written, passage, match, entry }) =>
    isReadme(entry) && /^[\w-]{4,80}\.(?:xlsx?|docx|pdf|csv)$/.test(written) && passage.kind === "prose" &&
    LIST_ITEM.test(passage.text) && match.index < 8 && present.has(passage.lead)
  );
  for (const mention of facts.tree.upTo(MAX_SUSPECTS, suspects, SUSPECTS)) {
    const { entry, line, written, passage } = mention;
    const said = `${passage.section} ${passage.lead?.text ?? ""} ${passage.text}`;
    if (DECLARED_ELSEWHERE.test(said) || absences.isProduced(written) || absences.isLinked(written)) continue;
    const details = explain(facts, "lists", written, { match: "missing", files: [] }, entry.folder);
    yield { entry, line, kind: "absent-name", ...details, certain: false };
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
