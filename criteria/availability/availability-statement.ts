import { type Conclusion, notApplicable, type PaperCriterion, pass } from "../detector.ts";
import { MAY_APPLY, UNWEIGHED_REASON } from "../doubts.ts";
import type { PaperFacts } from "../facts/paper/paper.ts";
import { anyOf, counted, listOf } from "../facts/words.ts";
import { nearestOf, unsaid } from "../unsaid.ts";

export const availabilityStatement: PaperCriterion = {
  id: "availability-statement",
  topic: "Data and Artifact Availability",
  subtopic: "Archiving & Accessibility",
  scope: "paper",
  question: "Does the paper tell readers where its materials are, or why they are withheld?",
  additional_information: "Readers find the package through the paper.",
  input_needed: "The data availability section, footnotes and links.",
  detection_strategy:
    "Look for a link or identifier of the authors' own materials, or a specific reason for withholding them.",
  success_failure_conditions: {
    applies: "Not applicable when the work involves neither code nor data.",
    pass:
      "A section, sentence or footnote gives a link or identifier for the study's materials, or a specific reason " +
      "they cannot be shared.",
    fail: '"Will be released"; "on request" with no reason; links only to other people\'s software or data.',
  },
  sources: ["sigsoft-osp", "sigsoft-es", "dcas"],
  detect,
  advise: () =>
    "Add a data availability statement that links the code and data, best by an archive's DOI, or gives the specific reason why they cannot be shared.",
};

const MATERIALS =
  /\b(?:code|data(?: ?sets?| ?base)?|software|scripts?|materials|implementation|artifacts?|artefacts?|package|transcripts|recordings|sequences|reads)\b/i;
const OFFERED =
  /\b(?:available|released?|shared?|deposited|archived|accessible|provided|found|open.source[d]?|published)\b/i;
const IDENTIFIER = anyOf(
  /\baccession (?:numbers?|codes?|no\.?|IDs?)?:? ?[A-Z]{1,6}[-_]?\d{3}|\b(?:PRJ[A-Z]{2}|GSE|SRP|PXD)\d{4}|\bdoi:? ?10\.\d{4}/,
  /\b(?:R|python|julia|stata) (?:package|library|module|command) \S{2,40} .{0,40}\b(?:CRAN|PyPI|Bioconductor|SSC)\b/,
);
const OURS =
  /\b(?:our|all) (?:\w+ ){0,3}(?:code|data|scripts|materials)|\b(?:replication|reproduction) package|\bto (?:reproduce|replicate) (?:our|the|all)\b/i;
/** An address, a footnote or a citation. */
const POINTS = /https?:|\bwww\.|\bgithub\.com|\b(?:at|in|on|from|online|available)\W{0,2}\[\^?\d/i;
/** "Code: owner/name", as written after a hosting site's icon. */
const SHORT_NAME = /\b(?:[Cc]ode|GitHub|[Rr]epository)(?:[^.]{0,30}(?::| at| on)) \W{0,3}[\w-]{3,39}\/[\w.-]{3,60}/;
const WITHHELD = anyOf(
  /\b(?:cannot|can ?not|can[’']t|unable to|not (?:able|allowed|permitted) to) (?:be )?(?:\w+ly )?(?:shared?|released?|publish(?:ed)?|disclosed?|(?:re)?distributed?|ma[dk]e)\b/,
  /\bnot (?:\w+ly )?(?:available|shared|released)\b|\bwithh[eo]ld|\b(?:up)?on (?:reasonable )?request\b/,
);
const REASON =
  /\b(?:privacy|confidential\w*|non-?disclosure|NDA|proprietary|consent|ethical (?:restrictions|reasons)|legal|licen[sc]\w+|sensitive|data protection|GDPR|re-?identif\w+|(?:use|sharing) agreement)\b/i;
const PROMISED =
  /\bwill (?:\w+ ){0,3}(?:available|released?|publish(?:ed)?|shared?|open.sourced?)\b|\b(?:up)?on (?:reasonable )?(?:request|acceptance|publication)\b/i;
const COMPUTES = /\b(?:implement|simulat|software|source code|numerical|experiment|scripts?\b|comput(?:ed|ations)\b)/i;
/** The weight at which a link's own words say that it is the authors'. */
const PLAINLY_OWN = 7;

function detect({ text, links, data }: PaperFacts): Conclusion {
  const own = links.filter(({ role }) => role === "artifact");
  if (own.length > 0) {
    return pass({
      doubts: [own[0]!.weight < PLAINLY_OWN && "the link may lead to other people's work"],
      headline: "links what seem to be the study's own materials",
      reason: `The paper links its materials: ${listOf(own.map(({ url }) => url), 3)}.`,
      places: own.slice(0, 6).flatMap(({ mention: { block, start, end, callers: [caller] } }) => [
        { block, start, end },
        ...caller ? [{ block: caller.block, start: Math.max(0, caller.block.text.indexOf(caller.lead)) }] : [],
      ]),
    });
  }
  const statements = text.ranked(text.own(MATERIALS, OFFERED), /\b(?:our|all)\b/i, /available (?:at|in|on|from)/i);
  const identified = [
    ...statements.filter(({ text }) =>
      IDENTIFIER.test(text) || (OURS.test(text) && POINTS.test(text) && !PROMISED.test(text))
    ),
    ...text.find(SHORT_NAME),
  ];
  const withheld = text.own(MATERIALS, WITHHELD).filter((sentence) => text.near(sentence, REASON));
  if (identified.length + withheld.length > 0) {
    return pass({
      doubts: [identified.length > 0 ? "no link is plainly to the authors' own materials" : UNWEIGHED_REASON],
      headline: identified.length > 0 ? "seems to identify the materials" : "says why materials are withheld",
      reason: identified.length > 0
        ? "The paper seems to point to its materials, though no link is plainly the authors' own."
        : "The paper gives a reason why its materials cannot be shared.",
      places: [...identified, ...withheld],
    });
  }
  const promised = text.find(MATERIALS, PROMISED);
  const computes = text.own(COMPUTES);
  if (promised.length + data.used.length + computes.length === 0) {
    return notApplicable("The work seems to involve neither code nor data.", { doubts: [MAY_APPLY] });
  }
  const hosted = links.filter(({ url }) => /git|zenodo|osf\.io|figshare|dataverse|dryad/i.test(url));
  return unsaid(nearestOf([...promised, ...statements]), {
    doubts: [
      hosted.length > 0 && "a link to a repository or an archive may be the authors' own",
      data.used.length + computes.length < 5 && "the work may have no code or data to share",
    ],
    headline: promised.length > 0
      ? "promises the materials, but gives no link"
      : "does not say where the study's materials are",
    searched: `${text.name}, which has ${
      links.length > 0 ? counted(links.length, "link") : "no link at all"
    }, for a link or identifier of the authors' own code or data, and for a reason to withhold them`,
    lacks: "gives neither",
    places: [
      ...promised,
      ...statements.slice(0, 3),
      ...hosted.slice(0, 2).map(({ mention: { block, start, end } }) => ({ block, start, end })),
      ...text.searched(/availab|conclu/i),
    ],
  });
}
