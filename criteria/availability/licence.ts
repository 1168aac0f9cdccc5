import { type ArtifactCriterion, type Conclusion, pass } from "../detector.ts";
import type { Docs, Hit } from "../facts/docs/docs.ts";
import { type DocSentence, phraseOf, readingOf } from "../facts/docs/sentences.ts";
import type { Reading } from "../facts/text/sentences.ts";
import { denies, objectionTo, plainWith } from "../facts/text/stance.ts";
import { phrases } from "../facts/text/word-lists.ts";
import { unsaid } from "../unsaid.ts";
import type { Facts } from "../facts/facts.ts";
import { unreadAnswers } from "../facts/gaps.ts";
import { LICENCE_NAME } from "../facts/roles.ts";
import { type Entry, type Place, type Tree } from "../facts/tree.ts";
import { anyOf, countWords, shorten } from "../facts/words.ts";
import { rootGuides } from "../readings.ts";

export const licence: ArtifactCriterion = {
  id: "licence",
  topic: "Data and Artifact Availability",
  subtopic: "Licensing & Citation",
  scope: "artifact",
  question: "Does the package state terms that allow others to use it?",
  additional_information:
    "Without a licence, others may read the material but not reuse it. The American spelling is license.",
  input_needed: "Licence files, licence fields of manifests, and licence statements in the docs.",
  detection_strategy:
    "Identify licence texts and names, and check that they cover the authors' material and not only vendored " +
    "code.",
  success_failure_conditions: {
    applies: "Always.",
    pass: "A root licence file, the docs or a manifest names a standard licence, or gives custom terms permitting " +
      "research use, for the authors' material. Non-commercial terms count; one package-wide licence covers code " +
      "and data.",
    fail: 'A copyright notice only; "open source" with no licence named; "see LICENSE" with neither file nor name; ' +
      "licences only for vendored code.",
  },
  sources: ["sigsoft-ae", "sigsoft-osp", "dcas", "joss", "eurosys"],
  rests_on: ["docs", "settings"],
  fixed_by: "Terms of use",
  detect,
  advise: ({ docs, data, study }) =>
    `Add a LICENSE file at the root, such as ${
      [
        study.hasCode && "MIT or Apache-2.0 for the code",
        (data.files.length > 0 || !study.hasCode) && "CC-BY-4.0 for the data",
      ].filter(Boolean).join(" and ")
    }, and name it in ${docs.readmeName}.`,
};

const NAMED = new RegExp(
  [
    /\bMIT\b(?! (?:Press|CSAIL|Media))|\b[AL]?GPL(?:[- ]?v?\d(?:\.\d)?)?\b|\bBSD\b(?:[- ]\d[- ][Cc]lause)?|\bMPL\b|\bEPL\b|\bEUPL\b|\bISC\b|\bCC0\b|\bODbL\b|\bCeCILL\b/,
    /\bCC[- ]BY(?:[- ](?:NC|SA|ND))*(?:[- ]\d\.\d)?|\bApache(?:[- ,]+(?:License|Software|Version|v?2(?:\.0)?))+|[Cc]reative ?[Cc]ommons|CREATIVE COMMONS/,
    /GNU (?:\w+ )?(?:General Public|GENERAL PUBLIC)|(?:Mozilla|Eclipse) Public|\b[Uu]nlicense\b|\b[Pp]ublic [Dd]omain\b|Open (?:Data Commons|Government Licence)|Artistic[- ](?:License|2)/,
  ].map(({ source }) => source).join("|"),
);
const LICENCE_FIELD = new RegExp(`[Ll]icen[cs]e.{0,60}(?:${NAMED.source}|cc-by|mit\\b|apache)|<name>.{0,40}Licen[cs]e`);
/** The operative words of licences that do not carry their own name, and of custom terms. */
const GRANTS = anyOf(
  phrases(`
    permission is granted, permission is hereby granted, redistribution and use in source, permission to use,
    you are free to, hereby grant*, free to use, free to reuse, free to copy, welcome to use, welcome to reuse,
    anyone may, do whatever you, may be redistributed, may be reused, may be freely, you may use, you may reuse,
    you may copy, you can reuse, is allowed for`),
  /\b(?:may|can|free to|freely) (?:be )?(?:(?:re)?used?|available|copied|redistribut\w+)\b.{0,80}\b(?:research|academic|non-?commercial|any purpose)/,
  /\bfor (?:non-?commercial|academic|research)(?: \w+){0,3} (?:use|purposes?)\b/,
);
const OF_TERMS = phrases(`
  licen*, lizenz, released under, distributed under, available under, shared under, published under, dedicated to, terms,
  copyright, fair use, reus*`);
/** Outside a passage on terms, "you may use" is mostly advice. */
const CONDITIONS = phrases(`
  cite, credit, attribution, acknowledg*, research only, academic, non commercial, any purpose, adapt, redistribut*,
  as you like, as you wish, you want, for research`);
const BORROWED = phrases(`
  third party, borrowed from, adapted from, taken from, derived from, obtained from, downloaded from, data availability,
  data source*, i have, we have, column, field`);

const isPlain = plainWith(`
  licence license licensed licenced released distributed available project repository software work data see file
  details terms international attribution version`);

const MAX_NESTED = 40;

function detect({ docs, tree, sentences }: Facts): Conclusion {
  const files = tree.entries.filter((entry) =>
    entry.role !== "aside" && entry.role !== "code" &&
    (LICENCE_NAME.test(entry.name) || /^licen[cs]es?$/i.test(entry.folder))
  );
  const isRoot = ({ folder }: Entry): boolean => /^(?:|licen[cs]es?|docs?|\.github)$/i.test(folder);
  // One licence outside the root is enough to cite.
  const texts = [...files.filter(isRoot), ...files.filter((entry) => !isRoot(entry)).slice(0, MAX_NESTED)].flatMap((
    entry,
  ) => termsIn(tree, entry) ?? []);
  const manifests = [
    ...tree.settings(
      /^(?:DESCRIPTION|pyproject\.toml|setup\.cfg|package\.json|Cargo\.toml|pom\.xml|codemeta\.json|\.zenodo\.json)$/,
    ),
    ...tree.named("setup.py"),
    ...tree.named("CITATION.cff"),
  ]
    .filter(({ role }) => role !== "aside")
    .map((entry) => tree.placeOf(entry, LICENCE_FIELD))
    // npm writes ISC into every new manifest.
    .filter(({ entry, line }) => line && !tree.lines(entry)[line - 1]!.includes('"ISC"'));
  const rootDocs = rootGuides(docs);
  const terms = sentences.ask("licence-terms", readTerms(docs));
  const stated = terms.places.filter(({ entry }) => rootDocs.some((doc) => doc.entry === entry));
  const ofRoot: Place[] = [
    ...texts.filter(({ entry }) => isRoot(entry)),
    ...manifests.filter(({ entry }) => entry.folder === ""),
  ];
  const ownCode = tree.withRole("code");
  const [component] = [...Map.groupBy(ownCode, ({ folder }) => folder.split("/")[0]!)]
    .find(([, inFolder]) => inFolder.length * 2 > ownCode.length) ?? [];
  const ofComponent = manifests.filter(({ entry }) => entry.folder === component);
  const [first] = [...ofRoot, ...stated, ...ofComponent];
  if (first) {
    const name = NAMED.exec(tree.lines(first.entry)[first.line! - 1] ?? "")?.[0]
      .replace(/^GNU (?:(\w)\w* )?general public$/i, (_, kind = "") => `GNU ${kind}GPL`);
    return pass({
      doubts: [
        ofRoot.length === 0 && !terms.isSure &&
        "the terms may cover only a part, or other people's work",
      ],
      headline: `gives ${name ? shorten(name) : "terms of use"}`,
      reason: `${first.entry.path} ${name ? `names the licence (${shorten(name)})` : "gives terms that permit use"}.`,
      places: [first, ...stated.slice(0, 1)],
    });
  }
  const [unclear] = files.filter(isRoot);
  const [elsewhere] = [...texts, ...manifests];
  return unsaid(terms, {
    doubts: [
      elsewhere && "a subfolder's licence may be meant for the whole",
      unclear && countWords(tree.content(unclear)) >= 25 && "the licence file may give terms of its own",
    ],
    unread: unreadAnswers(tree, files.filter(isRoot)),
    headline: unclear
      ? "names no licence and grants no use"
      : elsewhere
      ? "covers only its own folder; the package as a whole has no licence"
      : "states no licence, and there is no licence file",
    searched:
      `the root's licence files, the manifests and ${docs.scope} for a named licence or for terms that permit ` +
      `use${elsewhere ? ` of the whole, beyond ${elsewhere.entry.path}` : ""}`,
    lacks: "names no licence and grants no use",
    places: unclear
      ? [{ entry: unclear, line: 1, endLine: 12 }]
      : elsewhere
      ? [elsewhere]
      : docs.searched(/licen[cs]/i),
  });
}

function readTerms(docs: Docs): Reading<DocSentence>[] {
  const within = rootGuides(docs);
  const around = ({ passage, sentence }: Hit): string => `${passage.section} ${sentence}`;
  const named = docs.find(NAMED, { within }).filter((hit) => OF_TERMS.test(around(hit)));
  const granted = docs.find(GRANTS, { within }).filter((hit) =>
    OF_TERMS.test(around(hit)) || CONDITIONS.test(hit.sentence)
  );
  return [...named, ...granted].map((hit) => {
    const lacks = BORROWED.test(around(hit)) ? "is about other people's work" : objectionTo(phraseOf(hit));
    const isHeaded = /licen[cs]/i.test(hit.passage.heading);
    return {
      ...readingOf(hit, lacks),
      sure: !lacks && isHeaded && named.includes(hit) && isPlain(hit.sentence.replace(hit.match[0], "")),
    };
  });
}

function termsIn(tree: Tree, entry: Entry): Place | undefined {
  const named = tree.placeOf(entry, NAMED);
  if (named.line) return named;
  const isCreativeCommons = /^Attribution(?:-\w+)* \d\.\d/m.test(tree.content(entry));
  return isCreativeCommons || grantsUse(tree.content(entry).replace(/\s+/g, " "))
    ? tree.placeOf(entry, /\S/)
    : undefined;
}

function grantsUse(text: string): boolean {
  return text.matchAll(new RegExp(GRANTS, "gi")).some(({ index, 0: words }) =>
    !denies({
      before: text.slice(Math.max(0, index - 80), index).split(/\. |\bexcept\b|\bunless\b/).at(-1)!,
      text: words,
      after: "",
    })
  );
}
