import { type ArtifactCriterion, type Conclusion, fail, notApplicable, pass } from "../detector.ts";
import { BY_WORDING, MAY_APPLY, OTHER_WORDING } from "../doubts.ts";
import type { Table } from "../facts/data/tables.ts";
import type { Facts } from "../facts/facts.ts";
import { statementsOn } from "../facts/study/accounts.ts";
import { allTables, columnsLike, headerOf } from "../facts/study/codes.ts";
import { filesNamed } from "../facts/study/named.ts";
import { codingSigns } from "../facts/study/packs.ts";
import type { Place } from "../facts/tree.ts";
import { anyOf } from "../facts/words.ts";
import { mayBeSaid } from "../unsaid.ts";

export const coderAgreement: ArtifactCriterion = {
  id: "coder-agreement",
  pack: "qualitative",
  topic: "Qualitative Research",
  subtopic: "Qualitative Research",
  scope: "artifact",
  question: "Is it recorded how coders' judgements were compared and reconciled?",
  additional_information:
    "Both parts are needed: a trace of the separate judgements, and how differences were settled.",
  input_needed: "Labels of each coder, agreement statistics, logs of disagreements, and the docs.",
  detection_strategy: "Look for a record of the comparison, and then for the procedure in the docs.",
  success_failure_conditions: {
    applies:
      "Not applicable when there is no human coding, or docs declare a single coder or an interpretivist or reflexive approach.",
    pass:
      "Per-coder labels, an agreement statistic or a disagreement log is present, and docs state how differences were settled.",
    fail:
      'Merged labels only; "the authors discussed the codes" with no record; a statistic with no resolution procedure.',
  },
  sources: ["sigsoft-es"],
  rests_on: ["docs", "data"],
  detect,
  advise: ({ docs }) =>
    `Add each coder's labels or an agreement statistic, and say in ${docs.readmeName} how differences were settled.`,
};

const NO_COMPARISON = anyOf(
  /\b(?:single|sole|only one) (?:coder|annotator|rater)\b|\breflexive thematic\b|\b(?:interpretivist|constructivist)\b/,
  /\b(?:coded|analy[sz]ed|labell?ed) (?:solely |only )?by (?:one|a single) (?:researcher|author|coder)\b(?!.{0,80}\b(?:second|another|other))/,
);
/** Those who code in one room have no labels of their own to compare. */
const JOINTLY = anyOf(
  /\b(?:coded|labell?ed|analy[sz]ed|went through)\b.{0,60}\b(?:together|jointly|collaboratively)\b/,
  /\b(?:jointly|collaboratively) (?:coded|labell?ed|analy[sz]ed)\b/,
);
const STATISTIC =
  /(?:\bkappa|κ|\bkrippendorff|\bgwet|\b(?:percent(?:age)?|inter-?(?:rater|coder|annotator)) (?:agreement|reliability)).{0,80}?(?:\.\d\d|\d%)/i;
const PER_CODER = /\b(?:coder|rater|annotator|reviewer|author|researcher|evaluator|labell?er) ?(?:\d|[a-d])\b/;
const COMPARISON_FIELD = /^(?:(?:dis)?agreement|conflicts?|resol(?:ved|ution)|consensus|coder|rater|annotator)\b/;
const COMPARISON_FILE =
  /\b(?:(?:dis)?agreements?|kappa|irr|inter ?(?:rater|coder)|conflicts|(?:coder|rater|annotator|reviewer) ?(?:\d|[a-d]))\b/;
const DIFFERENCES = /disagree|conflict|discrepan|consensus|differences|reconcil|divergen|mismatch|\bties?\b/i;
const SETTLED = anyOf(
  /\b(?:resolv|solv|settl|reconcil|decid|adjudicat)(?:ed|ing)\b.{0,80}\b(?:by|through|via|in|with|until)\b|\bdiscuss(?:ed|ions?|ing)\b/,
  /\b(?:third|senior|another) (?:author|researcher|coder|rater|annotator|reviewer)\b|\bmajority\b|\bnegotiat|\b(?:met|meetings?)\b/,
);

function detect(facts: Facts): Conclusion {
  const { docs, study, paper } = facts;
  const signs = codingSigns(facts);
  if (signs.length === 0) return notApplicable("The package shows no coding by people.", { doubts: [MAY_APPLY] });
  const alone = [
    ...statementsOn(docs, NO_COMPARISON),
    ...paper?.study.qualitative.filter(({ text }) => NO_COMPARISON.test(text)) ?? [],
  ];
  if (alone[0]) {
    return notApplicable("The authors declare one coder or a reflexive approach.", {
      doubts: [BY_WORDING],
      places: alone,
    });
  }
  const records = recordsOfComparison(facts);
  const together = statementsOn(docs, JOINTLY).filter(({ passage }) => !/independent|separately/i.test(passage.text));
  if (together[0] && !records[0]) {
    return notApplicable("The authors say that they coded together.", { doubts: [BY_WORDING], places: together });
  }
  const onDifferences = statementsOn(docs, DIFFERENCES);
  const settling = onDifferences.filter(({ sentence, passage }) =>
    SETTLED.test(sentence) &&
    /coder|rater|annotator|author|researcher|reviewer|\bcod(?:es|ing)|label|\bwe\b|disagree/i.test(passage.text)
  );
  if (records[0] && settling[0]) {
    return pass({
      doubts: ["the record and the procedure may not be of the same coding"],
      headline: "says how differences were settled",
      reason: `${records[0].entry.path} records the comparison, and ${settling[0].entry.path} says how it ended.`,
      places: [...settling.slice(0, 2), ...records],
    });
  }
  if (records[0]) {
    return fail({
      doubts: [OTHER_WORDING],
      byAbsence: true,
      headline: "compares the coders, but the docs do not say how differences were settled",
      reason: `${
        records[0].entry.path
      } records a comparison. Searched ${docs.scope} for how differences were settled, and found nothing.`,
      suggestion: `Say in ${docs.readmeName} how differences were settled: by discussion, a third coder or a majority.`,
      places: [...records.slice(0, 3), ...onDifferences.slice(0, 2), ...signs],
    });
  }
  const onCoders = statementsOn(
    docs,
    /\b(?:coders?|raters?|annotators?|agreement|(?:first|one|lead) (?:author|researcher))\b/i,
  );
  return fail({
    doubts: [
      !study.coding.some(({ certain }) => certain) && "the study may have no qualitative coding",
      onCoders.length + settling.length > 0 && "the docs speak of the coders",
      mayBeSaid(docs, "coded, coding, codes, label*, agree*, independent*, compar*, alone, discuss*"),
    ],
    byAbsence: true,
    headline: "shows coding, but no comparison of coders is recorded",
    reason: "Searched the tables, file names and docs for each coder's labels, an agreement statistic or a log of " +
      "disagreements, and found none.",
    suggestion: settling[0]
      ? "Add each coder's labels, an agreement statistic or a log of the disagreements."
      : `Add each coder's labels or an agreement statistic, and say in ${docs.readmeName} how differences were settled. If one person coded, say that.`,
    places: [...signs.slice(0, 3), ...settling.slice(0, 1), ...onCoders.slice(0, 2)],
  });
}

function recordsOfComparison(facts: Facts): Place[] {
  // A script that would compare coders is no record that it did.
  const named = filesNamed(facts.tree, /agreement|kappa|irr|rater|coder|conflict|annotator|reviewer/i, COMPARISON_FILE)
    .filter(({ role, path }) => /^(?:data|doc)$/.test(role) && !/licen[cs]e|consent|data.?(?:use|sharing)/i.test(path));
  return [
    ...statementsOn(facts.docs, STATISTIC),
    ...allTables(facts).filter(comparesCoders).map(headerOf),
    ...named.map((entry) => ({ entry })),
  ];
}

function comparesCoders(table: Table): boolean {
  const isMarked = (cell: string): boolean => cell.length < 200 && PER_CODER.test(cell.toLowerCase());
  return columnsLike(table, PER_CODER).length > 1 || columnsLike(table, COMPARISON_FIELD).length > 0 ||
    table.rows.slice(0, 20).filter(({ cells }) => cells.filter(isMarked).length > 2).length > 2;
}
