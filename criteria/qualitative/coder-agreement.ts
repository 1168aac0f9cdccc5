import { type ArtifactCriterion, type Conclusion, fail, notApplicable, pass } from "../detector.ts";
import type { Facts } from "../facts/facts.ts";
import { openingOf } from "../facts/data/data.ts";
import { allTables, columnsLike } from "../facts/study/codes.ts";
import { filesNamed } from "../facts/study/named.ts";
import { codingSigns } from "../facts/study/packs.ts";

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
  detect,
  advise: ({ docs }) =>
    `Add each coder's labels or an agreement statistic, and say in ${docs.readmeName} how differences were settled.`,
};

function detect(facts: Facts): Conclusion {
  const { tree, docs } = facts;
  const signs = codingSigns(facts);
  if (signs.length === 0) return notApplicable("The package shows no qualitative coding.", { settled: false });
  const alone = docs.find(/\b(?:single (?:coder|researcher)|reflexive thematic|interpretivist)\b/i);
  if (alone[0]) {
    return notApplicable("The docs declare one coder or a reflexive approach.", { settled: false, places: alone });
  }
  const records = [
    ...docs.find(/\b(?:kappa|krippendorff|inter-?(?:rater|coder))\b/i, { within: docs.all }),
    ...allTables(facts).filter((table) => columnsLike(table, /\b(?:coder|rater|annotator|reviewer) ?\w\b/).length > 1)
      .map(openingOf),
    ...filesNamed(tree, /agreement|kappa|conflict|coder|rater/i).map((entry) => ({ entry })),
  ];
  const settling = docs.find(/\b(?:disagree|conflict|discrepanc|consensus)/i, { within: docs.all })
    .filter(({ sentence }) => /resol|discuss|reconcil|third/i.test(sentence));
  if (records[0] && settling[0]) {
    const reason = "The comparison is recorded, and the docs say how differences were settled.";
    return pass({
      settled: false,
      headline: "says how differences were settled",
      reason,
      places: [...settling, ...records],
    });
  }
  return fail({
    settled: false,
    byAbsence: true,
    headline: "shows coding, but not how the coders were compared and reconciled",
    reason: "Searched for each coder's labels or a statistic, and for how differences were settled.",
    places: [...records.slice(0, 2), ...signs],
  });
}
