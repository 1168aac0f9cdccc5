import { type ArtifactCriterion, type Conclusion, fail, pass } from "../detector.ts";
import type { Hit } from "../facts/docs/docs.ts";
import type { Facts } from "../facts/facts.ts";
import type { Place } from "../facts/tree.ts";
import { anyOf, shorten } from "../facts/words.ts";
import { withoutAddresses } from "../readings.ts";
import { mayBeSaid } from "../unsaid.ts";

export const persistentIdentifier: ArtifactCriterion = {
  id: "persistent-identifier",
  topic: "Data and Artifact Availability",
  subtopic: "Archiving & Accessibility",
  scope: "artifact",
  question: "Does the package name a permanent archived copy of itself?",
  additional_information:
    "Code hosts let repositories change and vanish; preserving archives such as Zenodo do not. A DOI is usually " +
    "minted at the final deposit.",
  input_needed: "DOIs and archive addresses in the docs and citation metadata, with the words around them.",
  detection_strategy:
    "Collect identifiers of preserving archives, and tell from their context whether each names this package or " +
    "something that it uses.",
  success_failure_conditions: {
    applies: "Always.",
    pass: "Docs give, for this package, a DOI, Handle, ARK, Software Heritage identifier, or record address at a " +
      "preserving archive (Zenodo, Figshare, OSF, Dryad, Dataverse, openICPSR). A badge counts.",
    fail: "Only the paper's DOI or arXiv number; a third-party dataset's DOI; code-hosting, cloud-drive or personal " +
      "links; a placeholder DOI.",
  },
  sources: ["acm", "sigsoft-ae", "sigsoft-osp", "fair4rs", "eurosys"],
  rests_on: ["docs", "settings"],
  names_authors: true,
  at_deposit: true,
  detect,
  advise: ({ docs }) =>
    `Deposit the package at Zenodo, Figshare, OSF or Dataverse, and put its DOI at the top of ${docs.readmeName}. Zenodo lets you reserve a DOI before you publish.`,
};

const ARCHIVED = anyOf(
  /\b10\.(?:5281\/zenodo\.\d+|6084\/m9\.figshare\.\d+|17605\/osf\.io\/\w+|5061\/dryad\.\w+|(?:7910|18710|34894|11588)\/\w+\/\w+|3886\/(?:E|ICPSR)\d+\w*)/,
  /\b10\.(?:17632|24433|4121|25740|5258|15468|1594|4211|57760|18419|22002|25584|57931|17863|15131|26180|25573)\/[\w./-]+/,
  /\bzenodo\.org\/(?:records?|badge\/latestdoi|doi\/10\.5281\/zenodo)[/.]\d+|\bfigshare\.com\/(?:articles|s|collections)\/\S+|\bosf\.io\/(?!preprints)\w{5}\b/,
  /\bopenicpsr\.org\/openicpsr\/project\/\d+|\bdatadryad\.org\/\S+|\bdataverse\.\S{1,60}persistentId=\S+|\bswh:1:(?:dir|rev|rel|snp):[\da-f]{40}/,
  /\barchive\.softwareheritage\.org\/\S+|\bhdl\.handle\.net\/\d\S+|\bark:\/\d{5}\/\w+/,
);
const PLACEHOLDER = /[./](?:0+|1234\d*|x+)$/i;
const OF_THIS_PACKAGE = anyOf(
  /\b(?:this|our|the) (?:\w+ )?(?:repo(?:sitory)?|package|artifacts?|artefacts?|code(?:base)?|software|compendium|release|archive|materials?)\b/,
  /\b(?:archived?|snapshot|permanent\w*|citable|replication package|reproducibility repository|code and data|data and code)\b/,
);
const OF_SOMETHING_ELSE =
  /\b(?:data(?:sets?|base)?|poster|slides|pre-?regist\w+|pre-?print|models?|weights|checkpoints?|download\w*|inputs?|outputs?|et al)\b/i;
const TAKEN_FROM_ELSEWHERE =
  /pre-?regist|poster|\b(?:is|are|taken|obtained|downloaded) from\b|\b(?:generated|produced) (?:with|by)\b/i;

function detect({ docs, tree }: Facts): Conclusion {
  const found = docs.find(ARCHIVED, { code: true }).filter(({ match }) => !PLACEHOLDER.test(match[0]));
  const inMetadata: Place[] = tree.settings(/^(?:codemeta\.json|DESCRIPTION)$/).filter(({ folder }) => folder === "")
    .map((entry) => tree.placeOf(entry, ARCHIVED)).filter(({ line }) => line);
  const badges = found.filter(({ passage, match }) =>
    /badge|shields\.io/.test(passage.text.slice(Math.max(0, match.index - 80), match.index + 30)) &&
    !/dataset|data-/i.test(passage.text.slice(0, match.index).slice(-80))
  );
  const own = found.filter(namesThisPackage);
  const [first] = [...badges, ...own, ...inMetadata];
  if (first) {
    const identifier = shorten([...badges, ...own][0]?.match[0] ?? "a DOI");
    return pass({
      doubts: [
        !badges.some(({ entry }) => entry.folder === "") && !own.some(({ entry }) => entry.ending === "cff") &&
        "the identifier may be of something other than this package",
        new Set(found.map(({ match }) => /\d{5,20}/.exec(match[0].slice(8))?.[0])).size > 2 &&
        "the docs give several identifiers, and all may be of datasets",
      ],
      headline: `gives ${identifier} for the package`,
      reason: `${first.entry.path} gives ${identifier} as an archived copy of this package.`,
      places: [first, ...own.slice(0, 2)],
    });
  }
  const otherDois = docs.find(/\b10\.\d{4,9}\/\S+/, { code: true });
  return fail({
    doubts: [
      found.length > 0
        ? "an identifier that is given may be this package's"
        : mayBeSaid(docs, "deposited, archived, permanent*, persistent identifier"),
    ],
    byAbsence: true,
    headline: found[0]
      ? `names no archived copy of the package, as ${shorten(found[0].match[0], 80)} seems to be something else`
      : "names no archived copy of the package",
    reason: found.length > 0
      ? "The docs give records at preserving archives, but the words around them speak of data or other works, not of this package."
      : `Searched ${docs.scope} for a DOI, Handle, ARK, Software Heritage identifier or record at a preserving archive, and found none${
        otherDois.length > 0 ? " but those of publications" : ""
      }.`,
    places: found.length > 0 ? found.slice(0, 4) : docs.searched(),
  });
}

function namesThisPackage({ entry, passage, sentence }: Hit): boolean {
  if (entry.ending === "cff") return true;
  const lead = passage.kind === "code" || sentence.length < 120 ? passage.lead?.text.slice(-200) ?? "" : "";
  const words = withoutAddresses(`${lead} ${sentence}`);
  const { heading } = passage;
  const isBorrowed = TAKEN_FROM_ELSEWHERE.test(sentence) ||
    (passage.kind === "row" && /^\[(?!doi|zenodo)/i.test(sentence));
  if (isBorrowed || entry.folder !== "") return false;
  return (OF_THIS_PACKAGE.test(words) && !/\bdata\b/i.test(heading) && !/\bdownload\b.{0,40}\bdata/i.test(words)) ||
    (!OF_SOMETHING_ELSE.test(`${heading} ${words}`) && !/reference/i.test(heading));
}
