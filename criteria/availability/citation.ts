import { type ArtifactCriterion, type Conclusion, fail, pass } from "../detector.ts";
import { parseSettings, tableAt } from "../facts/dependencies/manifests.ts";
import type { Doc } from "../facts/docs/docs.ts";
import type { Passage } from "../facts/docs/passages.ts";
import { OTHER_WORDING } from "../doubts.ts";
import type { Facts } from "../facts/facts.ts";
import type { Place, Tree } from "../facts/tree.ts";
import { countWords } from "../facts/words.ts";
import { rootDocuments } from "../readings.ts";
import { mayBeSaid } from "../unsaid.ts";

export const citation: ArtifactCriterion = {
  id: "citation",
  topic: "Data and Artifact Availability",
  subtopic: "Licensing & Citation",
  scope: "artifact",
  question: "Does the package give a usable reference for itself or its paper?",
  additional_information: "People who reuse the work need to know how to credit it.",
  input_needed: "CITATION.cff, CodeMeta, R CITATION files, BibTeX entries and references in prose.",
  detection_strategy:
    "Look for a title, named authors and a year, venue or identifier together, about this work and not another.",
  success_failure_conditions: {
    applies: "Always.",
    pass:
      "Title and authors appear together with a year, venue or identifier, in CITATION.cff, CodeMeta, an R CITATION " +
      "file, BibTeX or plain prose.",
    fail:
      '"Please cite our paper" without details; a title or link alone; anonymous authors; references only to other ' +
      "works.",
  },
  sources: ["eurosys", "fair4rs"],
  rests_on: ["docs", "settings"],
  names_authors: true,
  fixed_by: "CITATION.cff",
  detect,
  advise: ({ docs }) =>
    `Add a CITATION.cff at the root, or a "How to cite" section to ${docs.readmeName}, with the title, all authors, and the year or venue. If the review is anonymous, add it afterwards.`,
};

// These are tried on text in plain letters, since Unicode classes in so long a pattern take 100 ms to compile.
const NAME = "[A-Z][a-z'’]+(?:-[A-Za-z]+|[A-Z][a-z]+)?";
const PERSON =
  `(?:${NAME},? (?:[A-Z]\\.[ -]?){1,3}|(?:[A-Z]\\.[ -]?){1,3}${NAME}|${NAME} (?:[A-Z]\\.? |(?:van|von|de|der|da|di) ){0,2}${NAME}(?: ${NAME})?|${NAME} [A-Z]{1,2}\\b|${NAME}, ${NAME}(?: [A-Z]\\.)?)`;
const OPENS_WITH_PERSON = new RegExp(`^\\W*${PERSON}`);
const AUTHORS = new RegExp(
  [
    `^${PERSON} ?!?\\. `,
    `${PERSON}[\\d*†‡§¶#^ ]{0,5}(?:[,;] ?(?:and |& )?| and | & | et )${PERSON}`,
    `${NAME},? et\\.? al`,
    `${NAME}, ${NAME},? (?:and|&) ${NAME},? \\(?\\d{4}`,
    `\\(\\d{4}\\)[,.]? ${NAME}, ${NAME},? (?:and|&) ${NAME}`,
    `${NAME}(?: (?:and|&) ${NAME})? \\(\\d{4}\\)[,.:]? ["“]`,
    `(?:\\b[Bb]y|[Aa]uthors?\\W{0,4}) ${PERSON}`,
    `${NAME},? (?:[A-Z]\\. ?)+,? ?\\(\\d{4}`,
  ].join("|"),
  "g",
);
const DATED =
  /\b(?:19|20)\d\d\b|\b10\.\d{4,}\/|arxiv|\b(?:journal|conference|proceedings|forthcoming|transactions|symposium|review|letters|ssrn)\b|\b[A-Z]{3,7} ?['’]?\d\d\b/i;
/** Three or more words that are quoted, emphasised or linked, or that follow a reference's year. */
const TITLE = /(?:(?<!\w)["“‘'*_[]|\d{4}\)?[.,:]? )\p{Ll}{0,4}\p{Lu}[^\s"”*_\]]{0,40}(?: [^\s"”*_\]]{1,40}){2}/u;
/** "Authors. A title of some words. Venue 2022." */
const PLAIN_REFERENCE = /[a-z]{2}\. [A-Z][^\s.]{0,40}(?: [^\s.]{1,40}){2,30}[.?] .{0,120}\b(?:19|20)\d\d\b/;
const OF_THIS_WORK =
  /\b(?:cit(?:e|ing|ation)|our (?:\w+ )?(?:paper|article|work)|(?:the|this|following|accompanying) (?:\w+ )?(?:paper|article|manuscript|publication|study)|replicat\w+|bibtex|reference\b)/i;
/** Capitalised words that pair up in titles and affiliations as names do. */
const NOT_A_NAME =
  /\b(?:Universit\w+|Institute|Department|Conference|Journal|Software|Data|Code|Learning|Models?|Analysis|Systems?|Networks?|Package|Replication|Engineering|Science|Research|Language|Evidence|Study|The|For|With|Of|In|On)\b|(?:tion|ment|ness|ity|ics|ces|ses|ues|ive|ical)s?\b/;
const BIBTEX_ENTRY =
  /@(?:article|inproceedings|misc|software|book|\w*thesis|techreport|dataset|unpublished|incollection|conference|online)\s*\{/i;

function detect({ docs, tree }: Facts): Conclusion {
  const rootDocs = rootDocuments(docs);
  const [structured] = [...metadata(tree), ...rootDocs.flatMap(bibtexEntries)];
  if (structured) {
    return pass({
      doubts: [structured.entry.ending === "json" && "the metadata may name only the software, and no citable work"],
      headline: "gives a full reference",
      reason: `${structured.entry.path} gives a title and authors with a year, venue or identifier.`,
      places: [structured],
    });
  }
  const prose = rootDocs.filter(({ entry }) => entry.ending !== "cff").flatMap(proseReferences);
  if (prose[0]) {
    return pass({
      doubts: ["the reference is in prose, and may be incomplete or to another work"],
      headline: "seems to give title, authors and year or venue",
      reason: `${prose[0].entry.path} names the work and its authors with a year, venue or identifier.`,
      places: prose.slice(0, 2),
    });
  }
  const asks = docs.find(/\bcit(?:e|ation|ing)\b/i, { within: rootDocs });
  const namesPeople = rootDocs.some(({ passages }) => passages.some((passage) => hasAuthors(plain(passage))));
  return fail({
    doubts: [
      namesPeople && "the docs name people, which may be part of a reference",
      !namesPeople &&
      (docs.readmes.some(({ passages }) => passages.slice(0, 8).some(({ text }) => DATED.test(text)))
        ? OTHER_WORDING
        : mayBeSaid(docs, "cite, refer to us, in press, to appear, accepted at, published in")),
    ],
    byAbsence: true,
    headline: "gives no reference with title, authors and year or venue",
    reason:
      `Searched citation metadata and ${docs.scope} for a title and named authors together with a year, venue or identifier, and found none.`,
    places: [...asks.slice(0, 1), ...(docs.readme ? [{ entry: docs.readme, line: 1, endLine: 12 }] : [])],
  });
}

function metadata(tree: Tree): Place[] {
  const files = [...tree.named("CITATION*"), ...tree.named("codemeta.json"), ...tree.named(".zenodo.json")].filter((
    { folder },
  ) => /^(?:inst)?$/.test(folder));
  return files.filter((entry) => {
    const content = tree.content(entry);
    if (/anonymous|\bTODO\b/i.test(content)) return false;
    if (!/\.(?:cff|json)$/i.test(entry.name)) {
      return /\btitle\s*=/i.test(content) && /\bauthor\s*=/i.test(content) && DATED.test(content);
    }
    const record = parseSettings(entry.name, content);
    const namesAuthors = ["authors", "author", "creators"].some((key) => Object.keys(tableAt(record, key)).length > 0);
    return Boolean(record.title ?? record.name) && namesAuthors && DATED.test(content);
  }).map((entry) => tree.placeOf(entry, /title|"name"/i));
}

function bibtexEntries({ entry, passages }: Doc): Place[] {
  return passages.flatMap((passage, index) => {
    if (!BIBTEX_ENTRY.test(passage.text)) return [];
    const following = passages.slice(index, index + 16);
    const text = following.map((each) => each.text).join(" ");
    const author = /\bauthor\s*=\s*[{"]+([^}"]{3,})/i.exec(text)?.[1];
    const isOthers = /acknowledg|third.party|credits|related work/i.test(passage.section);
    if (
      !author || /anonym|\bTBD\b|^authors?\b/i.test(author) || !/\btitle\s*=/i.test(text) || !DATED.test(text) ||
      isOthers
    ) return [];
    return [{ entry, line: passage.line, endLine: following.findLast(({ line }) => line < passage.line + 8)!.endLine }];
  });
}

/** A reference may spread over a title, a byline and a venue line, so the opening and each mention of the paper are read whole. */
function proseReferences({ entry, passages }: Doc): Place[] {
  return passages.flatMap((passage, index) => {
    const isOpening = index < 8 && !/abstract|requir|data/i.test(passage.section);
    const isByline = /\b(?:authors|investigators|by)\W*$/i.test(passage.lead?.text ?? "") &&
      OPENS_WITH_PERSON.test(plain(passage));
    if (
      !(isByline || hasAuthors(plain(passage))) ||
      /acknowledg|credits|contact|data (?:source|avail)|references/i.test(passage.heading)
    ) return [];
    const around = passages.slice(Math.max(0, index - (isByline ? 100 : 3)), index + 4);
    const text = around.map(({ text }) => text).join("\n");
    const isOwn = isOpening || isByline ||
      OF_THIS_WORK.test(
        `${passage.heading} ${passage.text} ${passage.lead?.text.endsWith(":") ? passage.lead.text : ""}`,
      );
    const hasTitle = TITLE.test(text) ||
      (PLAIN_REFERENCE.test(passage.text) && OPENS_WITH_PERSON.test(plain(passage))) ||
      ((isOpening || isByline) &&
        countWords(passages[0]!.text.replace(/replication|package|code|materials?/gi, "")) >= 3);
    // A name with a year in brackets, in another passage, is a work that they cite.
    const dates = around.map((each) =>
      each === passage ? each.text : each.text.replace(/(?:et al\.?,?|[A-Z]\w{1,40}) \(\d{4}\)/g, "")
    );
    return isOwn && hasTitle && DATED.test(dates.join("\n").replace(/\bversion\b.{0,20}/gi, ""))
      ? [{ entry, line: passage.line, endLine: passage.endLine }]
      : [];
  });
}

function plain({ text }: Passage): string {
  return text.replace(/\]\([^)\]]*\)|<[^>]{1,200}>|[[*_\\]|\([^)\d]{1,80}\)/g, "").replace(/(?<! ) +,/g, ",")
    .replace(/[\u00c0-\u052f\u1e00-\u1eff]/g, (letter) => letter === letter.toLowerCase() ? "a" : "A");
}

function hasAuthors(text: string): boolean {
  return [...text.matchAll(AUTHORS)].some(([names]) => !NOT_A_NAME.test(names));
}
