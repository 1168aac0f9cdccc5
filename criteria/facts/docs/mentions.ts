import { baseName, extensionOf, wordSet } from "../../../core/package/names.ts";
import { isAbsolute, isInside, joinPath, stemOf, withUnknowns } from "../paths.ts";
import { DATA_ENDINGS, IMAGE_ENDINGS, LANGUAGE_BY_ENDING, WEIGHT_ENDINGS } from "../roles.ts";
import type { Entry, Tree } from "../tree.ts";
import { MAX_NAMESAKES, namesakesOf } from "../locate.ts";
import type { Docs, Hit } from "./docs.ts";

/** A file or folder that the docs name. */
export interface Mention extends Hit {
  /** As written, with forward slashes. */
  written: string;
  /** The files that it can mean, wherever they lie: best first. */
  files: readonly Entry[];
  /** The folder that it means, if it is one. */
  folder?: string;
}

const OTHER_ENDINGS = wordSet(
  "md rst txt pdf docx html tex yml yaml toml json xml cfg ini ipynb zip gz jar log lock rproj",
);
const ADDRESS = /\b(?:https?|ftp|s3|gs):\/\/[^\s<>"'`)\]]+|\bwww\.\S+|\S{1,80}@\S+/g;
const TOKEN =
  /(?:\{[\w.-]{0,40}[,|][\w.,| -]{1,120}\}|[\p{L}\d_.~$*+%@{}/\\-]|<[\w -]{1,30}>(?=[\w./])|(?<=[\w/])<[\w -]{1,30}>(?<!<br>)){2,200}/u;
const QUOTED_WITH_SPACES =
  /(?<=[`"“*'[(>])[\p{L}\d_./][\p{L}\d_./&,()-]{0,80}(?: [\p{L}\d_./&,()-]{1,80}){1,8}(?=[`"”*'\])<:])/u;

export function hasFileEnding(name: string): boolean {
  const ending = extensionOf(name);
  return [LANGUAGE_BY_ENDING, DATA_ENDINGS, IMAGE_ENDINGS, WEIGHT_ENDINGS, OTHER_ENDINGS].some((known) =>
    known.has(ending)
  );
}

export function mentionsIn(docs: Docs, tree: Tree): Mention[] {
  const folders = Map.groupBy(tree.folders, (folder) => baseName(folder).toLowerCase());
  const stems = Map.groupBy(tree.withRole("code"), (entry) => stemOf(entry.name));
  const withSpaces = tree.entries.filter(({ name }) => /[ ()&,]/.test(name)).slice(0, 2000);
  const resolve = (hit: Hit): Mention | undefined => {
    const written = tidy(hit.match[0]);
    const name = baseName(written.replace(/(?<!\/)\/+$/, ""));
    if (name === "") return undefined;
    const marked = written.includes("/") || isSetOff(hit);
    const fromDoc = joinPath(hit.entry.folder, written);
    const folder = !marked
      ? undefined
      : tree.folders.has(fromDoc) && baseName(fromDoc) === name
      ? fromDoc
      : nearest(folders.get(name.toLowerCase()) ?? [], written, hit.entry, (path) => path)[0];
    const exact = tree.at(fromDoc);
    if (exact?.name === name && name.length > 2) return { ...hit, written, folder, files: [exact] };
    let files = name.replaceAll("*", "").length > 2 ? namesakesOf(tree, name) : [];
    if (files.length > 0 && !name.includes(".") && !marked && name !== files[0]!.name) files = [];
    // In "run Main analysis.R", the word that ends like a file is only part of the name.
    if (files.length === 0 && hasFileEnding(name)) {
      files = withSpaces.filter((entry) => entry.name.endsWith(name) && hit.passage.text.includes(entry.name));
    }
    if (files.length === 0 && folder === undefined && (marked || /_/.test(name))) files = stems.get(name) ?? [];
    const isInsideKnownFolder = written.includes("/") && tree.folders.has(joinPath(fromDoc, ".."));
    if (
      files.length === 0 && folder === undefined && !hasFileEnding(name) && !/\w\/$/.test(written) &&
      !isInsideKnownFolder
    ) return undefined;
    return { ...hit, written, folder, files: nearest(files, written, hit.entry, (entry) => entry.path) };
  };
  // Blanking keeps the offsets, and stops an address's last part from passing for a local file.
  const within = docs.guides.map(({ entry, passages }) => ({
    entry,
    passages: passages.map((passage) => ({
      ...passage,
      text: passage.text.replace(ADDRESS, (text) => " ".repeat(text.length)),
    })),
  }));
  const originals = new Map(
    within.flatMap((doc, d) => doc.passages.map((passage, p) => [passage, docs.guides[d]!.passages[p]!])),
  );
  const spaced = docs.find(QUOTED_WITH_SPACES, { code: true, within }).map(resolve)
    .filter((mention) =>
      mention && (mention.files.length > 0 || mention.folder) &&
      !/ \S*\//.test(mention.written.replace(mention.files[0]?.path ?? mention.folder!, ""))
    );
  const spacedIn = Map.groupBy(spaced, (mention) => mention!.passage);
  const plain = docs.find(TOKEN, { code: true, within, keep: (token) => mayBePath(token, folders, stems) })
    .filter((hit) => !spacedIn.get(hit.passage)?.some((mention) => mention!.match[0].includes(hit.match[0])))
    .map(resolve);
  return [...spaced, ...plain].flatMap((mention) =>
    mention ? [{ ...mention, passage: originals.get(mention.passage)! }] : []
  );
}

/** A cheap test, since it is put to every word of the docs. */
function mayBePath(token: string, folders: ReadonlyMap<string, unknown>, stems: ReadonlyMap<string, unknown>): boolean {
  const word = token.replace(/^\*+/, "").replace(/(?<![*.])[*.]+$/, "");
  return /[./\\]|file$|^LICEN|^DESCRIPTION/.test(word) || folders.has(word.toLowerCase()) || stems.has(word);
}

function tidy(token: string): string {
  let text = token.replace(/^\*\*+|(?<!\*)\*\*+$|^-+|(?<=\w)\*$/g, "").replace(/(?<![.-])[.-]+$/, "").replace(
    /\*\*$/,
    "",
  );
  if (/^([*_]{1,2})[^.].*\.[a-z]+\1$/i.test(text)) text = text.replace(/^[*_]{1,2}|[*_]{1,2}$/g, "");
  else if (/^\*[a-z]/i.test(text) && token.endsWith("*")) text = text.slice(1);
  return withUnknowns(text.replaceAll("%20", " "));
}

/** Whether a bare word is marked as a name: by quotes, by the word "folder", or by opening a list item or tree line. */
function isSetOff({ passage, match }: Hit): boolean {
  const before = passage.text.slice(Math.max(0, match.index - 24), match.index);
  const after = passage.text.slice(match.index + match[0].length, match.index + match[0].length + 24);
  // In "(run time in seconds)", the bracket opens a remark.
  const isInBrackets = before.endsWith("(") && !/^ [a-z]/.test(after);
  return match[0].startsWith("*") || isInBrackets ||
    /[`"“'‘[>]$|(?:folders?|director(?:y|ies)|\bcd):? $/i.test(before) ||
    /^ (?:sub-?)?(?:folder|director)/i.test(after) ||
    (!/\p{L}/u.test(passage.text.slice(0, match.index).replace(/<\w+>/g, "")) &&
      /^(?:\s*(?:[:|#–—-]|\/\/|$)|\s\s)/.test(after));
}

/** Those that the written path fits best come first. */
function nearest<Item>(
  items: readonly Item[],
  written: string,
  doc: Entry,
  pathOf: (item: Item) => string,
): readonly Item[] {
  if (items.length < 2) return items;
  const tail = joinPath(written).replace(/^(?:\.\.\/)+/, "");
  const [fromDoc, fromRoot, ending] = [
    joinPath(doc.folder, written),
    isAbsolute(written) ? undefined : tail,
    `/${tail}`,
  ];
  const distance = (path: string): number =>
    path === fromDoc
      ? 0
      : path === fromRoot
      ? 1
      : (path.endsWith(ending) ? 2 : 4) + (path === doc.folder || isInside(path, doc.folder) ? 0 : 1);
  const byDistance = Map.groupBy(items.slice(0, MAX_NAMESAKES), (item) => distance(pathOf(item)));
  return byDistance.get(Math.min(...byDistance.keys()))!.slice(0, 200);
}
