import type { Code } from "../code/code.ts";
import { type Docs, surroundings } from "../docs/docs.ts";
import type { Link } from "../docs/links.ts";
import type { Passage } from "../docs/passages.ts";
import { cached } from "../lookups.ts";
import { baseName } from "../../../core/package/names.ts";
import { folderOf, foldersUpFrom, stemOf, UNKNOWN } from "../paths.ts";
import type { Entry, Place, Tree } from "../tree.ts";
import type { FileEvent } from "./trace.ts";

export const RESTRICTED =
  /\b(?:confidential|restricted|proprietary|not (?:publicly )?(?:available|included|shared)|cannot (?:be )?(?:shar|distribut|releas|publish|provid)\w+|withheld|(?:up)?on (?:reasonable )?request)\b/i;
const ROUTE =
  /\b(?:apply|application|request(?:ed|ing)? access|obtain\w*|contact\w*|purchas\w+|regist\w+|subscription|agreement)\b.{0,160}(?:https?:|@|\b(?:from|through|at|to) [a-z])/i;
const DATA_HOST =
  /zenodo|figshare|osf\.io|dataverse|dryad|icpsr|kaggle|huggingface\.co\/datasets|drive\.google|dropbox|ncbi\.nlm|pangaea|\.(?:zip|tar|gz|tgz|csv|h5|nc)\b/i;
const FROM_OUTSIDE = /https?:|\b(?:download\w*|obtain\w*|unzip|extract|put|place[ds]?|copy|move|symlink|clone)\b/i;
const NAME = /[\p{L}\d_][\p{L}\d_.+-]{0,120}/gu;
const MAX_PLACES = 8;
const MAX_PAGES = 10;

/** What the docs and the code's own text say of files that the package does not ship. */
export class Explanations {
  /** Links, downloads and ways to apply, which may cover any dataset. */
  readonly routes: readonly Place[];
  /** Statements that data are withheld. */
  readonly restrictions: readonly Place[];
  #docs: Docs;
  #code: Code;
  #tree: Tree;
  #pages?: string[];
  #inDocs?: (name: string) => Passage[];
  #inCode?: (name: string) => Place[];

  constructor(
    { tree, docs, links, code }: { tree: Tree; docs: Docs; links: readonly Link[]; code: Code },
    downloads: readonly FileEvent[],
  ) {
    [this.#tree, this.#docs, this.#code] = [tree, docs, code];
    const linked = links.filter((link) =>
      /^\w+:/.test(link.target) && !/shields\.io|badge|arxiv\.org/.test(link.target) &&
      (/\bdata(?:sets?|bases?)?\b|corpus/i.test(surroundings(link).replace(/https?:\S+/g, "")) &&
          (DATA_HOST.test(link.target) ||
            /download|availab|obtain|access|found|from|source|here/i.test(surroundings(link))) ||
        link.entry.traits.data)
    );
    this.restrictions = docs.find(RESTRICTED).filter((hit) => /data|responses|transcripts/i.test(surroundings(hit)));
    this.routes = [...linked, ...downloads, ...(this.restrictions.length > 0 ? docs.find(ROUTE) : [])];
  }

  /** The passages that have this name of a file or folder, in any letter case. */
  passagesNaming(name: string): readonly Passage[] {
    this.#inDocs ??= indexed(
      this.#docs.guides.flatMap(({ passages }) => passages).map((passage) => [passage.text, passage]),
    );
    return this.#inDocs(name.toLowerCase());
  }

  /** What the docs say where they name the file, or a folder above it that is not shipped either. */
  statusOf(path: string): "linked" | "restricted" | "named" | undefined {
    // A reader puts another part's files wherever the code wants them.
    if (this.#tree.named(baseName(path)).some((entry) => this.#tree.isInOtherPart(entry.path))) return "linked";
    const absent = foldersUpFrom(folderOf(path)).filter((folder) =>
      !this.#tree.has(folder) || this.#tree.emptyFolders.has(folder)
    );
    const isMarked = (name: string) => ({ text }: Passage): boolean =>
      [`${name}/`, `/${name}`, `\`${name}`, `"${name}`, `${name} folder`, `${name} dir`].some((form) =>
        text.includes(form)
      );
    const passages = [
      ...this.passagesNaming(baseName(path)),
      ...stemOf(path).length > 5 && /[\d_-]/.test(stemOf(path)) ? this.passagesNaming(stemOf(path)) : [],
      ...absent.map(baseName).flatMap((name) => this.passagesNaming(name).filter(isMarked(name))),
    ];
    const texts = passages.map(({ section, lead, text }) => `${section} ${lead?.text ?? ""} ${text}`);
    if (texts.some((text) => RESTRICTED.test(text))) return "restricted";
    return texts.some((text) => FROM_OUTSIDE.test(text)) ? "linked" : texts.length > 0 ? "named" : undefined;
  }

  /** The lines of code and settings that have the file's name, with or without its ending. */
  linesNaming(path: string): readonly Place[] {
    this.#inCode ??= indexed(this.#lines());
    const name = baseName(path).toLowerCase();
    if (name.includes(UNKNOWN)) return [];
    return [
      ...this.#inCode(name),
      ...stemOf(name).length > 5 && /[\d_-]/.test(stemOf(name)) ? this.#inCode(stemOf(name)) : [],
    ];
  }

  /** A web page of the package has the file's name. Such pages are not read as docs, and may be. */
  isOnWebPage(path: string): boolean {
    this.#pages ??= this.#tree.withEnding("html").filter(({ role }) => role === "other").slice(0, MAX_PAGES).map((
      entry,
    ) => this.#tree.content(entry));
    return this.#pages.some((page) => page.includes(baseName(path)));
  }

  /** A comment in the script says where its data come from. */
  commentsOnData(entry: Entry): Place[] {
    return (this.#code.of(entry)?.comments ?? []).filter(({ text }) =>
      /https?:|\bdoi\b/.test(text) && /data|download/i.test(text)
    )
      .map(({ line }) => ({ entry, line }));
  }

  *#lines(): Generator<[string, Place]> {
    for (const { entry, strings, commands } of this.#code.sources) {
      for (const { text, line } of [...strings, ...commands]) if (text.length < 400) yield [text, { entry, line }];
    }
  }
}

function indexed<Item>(items: Iterable<[text: string, item: Item]>): (name: string) => Item[] {
  const index = cached((_name: string): Item[] => []);
  for (const [text, item] of items) {
    for (const name of text.toLowerCase().match(NAME) ?? []) {
      const found = index(name.endsWith(".") ? name.slice(0, -1) : name);
      if (found.length < MAX_PLACES && found.at(-1) !== item) found.push(item);
    }
  }
  return index;
}
