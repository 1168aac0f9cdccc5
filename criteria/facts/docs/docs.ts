import { isInside } from "../paths.ts";
import { DOC_NAME } from "../roles.ts";
import { byDepth, depthOf, type Entry, type Place, type Tree } from "../tree.ts";
import { spacedWords } from "../../../core/package/names.ts";
import { countWords, uniqueBy } from "../words.ts";
import { namesakesOf } from "../locate.ts";
import { isTooLong, LIST_ITEM, MAX_LINES, type Passage, passagesOf, placeIn } from "./passages.ts";
import { sentenceAt } from "./sentences.ts";

export interface Doc {
  readonly entry: Entry;
  readonly passages: readonly Passage[];
}

/** A match in the docs. */
export interface Hit extends Place {
  passage: Passage;
  match: RegExpExecArray;
  sentence: string;
}

export interface Search {
  /** Default: all but code blocks. */
  code?: boolean;
  /** Default: the guides. */
  within?: readonly Doc[];
  /** Drops matches early, for patterns that fit most words. */
  keep?(match: string): boolean;
  /** Stops at so many hits. The README is searched first. */
  most?: number;
}

const MAX_DOCS = 120;
const MAX_TEXT = 700_000;
/** Only docs that repeat a word endlessly have more, and each hit is read with its sentence. */
const MAX_HITS = 20_000;
/** Sphinx, pkgdown and Doxygen leave these beside the pages that they build, whose links are not the authors'. */
const SITE_MARKERS = ["searchindex.js", ".buildinfo", "objects.inv", "pkgdown.yml", "doxygen.css"];
/** Text about taking part in a study or a project is no guide to running it. */
const NOT_A_GUIDE =
  /survey|protocol|questionnaire|interview|consent|transcript|invitation|prompt|conduct|contributing|template|review|rebuttal|appendix(?<!artifact.appendix)|supplement/i;

/** The package's documentation, whatever its format: READMEs, other documents and the text of notebooks. */
export class Docs {
  /** The entry documents first. */
  readonly all: readonly Doc[];
  /** Those that tell a reader about the package, as opposed to instruments, appendices and help pages. */
  readonly guides: readonly Doc[];
  /** The READMEs at the root, or else the document that stands in for one. */
  readonly readmes: readonly Doc[];
  /** Documents that may hold any answer, but could not be read. */
  readonly unreadable: readonly Entry[];
  #tree: Tree;

  constructor(tree: Tree) {
    const literate = tree.withRole("code").filter((entry) => /^(?:ipynb|rmd|qmd)$/.test(entry.ending));
    const { namedReadme } = tree;
    const found = [...tree.withRole("doc").toSorted(byRank), ...literate.sort(byDepth)]
      .filter((entry) => entry !== namedReadme && !repeatsReadme(entry, tree));
    const candidates = namedReadme ? [namedReadme, ...found] : found;
    const docs: Doc[] = [];
    let room = MAX_TEXT;
    for (const entry of candidates) {
      if (room <= 0 || docs.length >= MAX_DOCS) {
        tree.passOver(entry, "none", "is past the limit on how much documentation is read");
        continue;
      }
      const text = tree.text(entry);
      if (!text || (entry.file.form === "document" && entry !== namedReadme && isPaper(entry, text.lines))) continue;
      const passages = passagesOf(entry, text);
      if (isTooLong(entry, text)) tree.passOver(entry, "part", `has more than ${MAX_LINES} lines`);
      room -= passages.reduce((sum, passage) => sum + passage.text.length, 0);
      docs.push({ entry, passages });
    }
    this.all = docs;
    this.#tree = tree;
    const sites = SITE_MARKERS.flatMap((name) => tree.referable.named(name)).map(({ folder }) => folder);
    const isBuilt = (entry: Entry): boolean =>
      /^html?$/.test(entry.ending) && sites.some((site) => site !== "" && isInside(entry.path, site));
    this.guides = docs.filter(({ entry }) => entry === namedReadme || (isGuide(entry) && !isBuilt(entry)));
    const atRoot = this.guides.filter(({ entry }) =>
      entry.folder === "" && entry.role === "doc" && entry.ending !== "cff"
    );
    const named = namedReadme ? docs.slice(0, 1) : atRoot.filter(({ entry }) => isReadme(entry));
    this.readmes = named.length > 0
      ? named
      : atRoot.filter(({ entry }) => !/^(?:change|news|authors)/i.test(entry.name)).slice(0, 1);
    this.unreadable = candidates.filter((entry) =>
      entry.folder === "" && isReadme(entry) && entry.file.size > 0 && !tree.text(entry)
    );
  }

  get readme(): Entry | undefined {
    return this.readmes[0]?.entry;
  }

  /** Where advice should send the author. */
  get readmeName(): string {
    return this.readme?.path ?? "a new README.md";
  }

  /** Every match of `pattern` in the guides, but for promises and unfilled templates. */
  find(pattern: RegExp, { code = false, within = this.guides, keep, most = MAX_HITS }: Search = {}): Hit[] {
    // `matchAll` would copy the pattern for each passage.
    const everywhere = new RegExp(pattern.source, `${pattern.flags}g`);
    const hits: Hit[] = [];
    for (const [at, { passages }] of within.entries()) {
      for (const passage of passages) {
        if (passage.kind === "code" && !code) continue;
        for (let match; (match = everywhere.exec(passage.text));) {
          if (match[0] === "") everywhere.lastIndex++;
          if (keep && !keep(match[0])) continue;
          const { text: sentence, isPromise } = sentenceAt(passage, match.index);
          if (isPromise) continue;
          if (hits.push({ ...placeIn(passage, match.index), passage, match, sentence }) < most) continue;
          if (most === MAX_HITS) this.#passOver(within.slice(at));
          return hits;
        }
      }
    }
    return hits;
  }

  #passOver(docs: readonly Doc[]): void {
    for (const { entry } of docs) {
      this.#tree.passOver(entry, "part", "is past the limit on how many matches of one search are read");
    }
  }

  /** The passages under headings that fit, as places to show a juror what the docs do say. */
  sections(heading: RegExp, most = 2, within = this.guides): Place[] {
    const places: Place[] = [];
    for (const { entry, passages } of within) {
      for (const [index, passage] of passages.entries()) {
        const next = passages[index + 1];
        if (passage.kind !== "heading" || !next || next.kind === "heading" || !heading.test(passage.text)) continue;
        places.push({ entry, line: passage.line, endLine: Math.min(next.endLine + 6, passages.at(-1)!.endLine) });
      }
    }
    return places.slice(0, most);
  }

  /** What the guides say on a subject, or else how the README opens: what a juror needs where the rules find nothing. */
  about(subject: RegExp): Place[] {
    const passages = uniqueBy(this.find(subject).map(({ passage }) => passage), (passage) => passage)
      .filter(({ kind, text }) => kind !== "heading" && countWords(text) >= 5).slice(0, 2);
    if (passages.length > 0) return passages.map(({ entry, line, endLine }) => ({ entry, line, endLine }));
    return this.readme ? [{ entry: this.readme, line: 1, endLine: 12 }] : [];
  }

  /** What a failure by absence cites: the README's sections where the answer would stand, or else all of it. */
  searched(heading?: RegExp): Place[] {
    const sections = heading ? this.sections(heading, 2, this.readmes) : [];
    return sections.length > 0 || !this.readme ? sections : [{ entry: this.readme }];
  }

  /** "README.md and 3 other documents", for saying what was searched. */
  get scope(): string {
    const [first, ...others] = this.guides;
    if (!first) return "the package, which has no documentation";
    if (others.length <= 1) return this.guides.map(({ entry }) => entry.path).join(" and ");
    return `${first.entry.path} and ${others.length} other documents`;
  }
}

/** The sentence with the headings and the lead-in that give it its sense. */
export function surroundings({ passage, sentence }: Hit): string {
  const leansOnLead = passage.kind !== "prose" || LIST_ITEM.test(passage.text) || passage.text.length < 80;
  return `${passage.section} / ${leansOnLead ? passage.lead?.text.slice(-300) ?? "" : ""} / ${sentence}`;
}

export function isReadme(entry: Entry): boolean {
  return /read[ _-]?me/i.test(entry.name);
}

function isGuide(entry: Entry): boolean {
  if (isReadme(entry) || entry.role === "code") return true;
  const isAmongData = (entry.traits.data || entry.traits.results) && !DOC_NAME.test(spacedWords(entry.name));
  return entry.ending !== "rd" && !NOT_A_GUIDE.test(entry.path) && !isAmongData;
}

function byRank(a: Entry, b: Entry): number {
  const rank = (entry: Entry): number =>
    depthOf(entry) * 4 + (isReadme(entry) ? 0 : 6) +
    (/^readme\.md$/i.test(entry.name) ? 0 : entry.file.form === "text" ? 1 : 2);
  return rank(a) - rank(b);
}

function repeatsReadme({ name, folder }: Entry, tree: Tree): boolean {
  const originals = /^readme\.[rq]md$/i.test(name) ? ["md"] : /^readme\.html?$/i.test(name) ? ["md", "org", "rst"] : [];
  return originals.some((ending) => namesakesOf(tree, `readme.${ending}`).some((other) => other.folder === folder));
}

/** A bundled copy of the paper is not evidence, whatever it is called. */
export function isPaper(entry: Entry, lines: readonly string[]): boolean {
  if (isReadme(entry) || /artifact|artefact|appendix|supplement|guide/i.test(entry.name)) return false;
  const opening = lines.slice(0, 150).join("\n");
  return /^[\s#*]{0,80}a ?b ?s ?t ?r ?a ?c ?t\b/im.test(opening) &&
    /introduction|keywords|index terms/i.test(opening) &&
    !/artifact appendix/i.test(opening);
}
