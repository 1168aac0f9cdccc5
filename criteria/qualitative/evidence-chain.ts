import { type ArtifactCriterion, type Conclusion, fail, notApplicable, pass } from "../detector.ts";
import type { Facts } from "../facts/facts.ts";
import { openingOf } from "../facts/data/data.ts";
import { allTables, CODE_FIELD, codingFiles, columnsLike } from "../facts/study/codes.ts";
import { codingSigns } from "../facts/study/packs.ts";

export const evidenceChain: ArtifactCriterion = {
  id: "evidence-chain",
  pack: "qualitative",
  topic: "Qualitative Research",
  subtopic: "Qualitative Research",
  scope: "artifact",
  question: "Can each theme be traced to the material it came from?",
  additional_information: "A reader should be able to go from a theme back to what was said or observed.",
  input_needed: "Coded excerpts, and tables that join codes to participants or documents.",
  detection_strategy: "Look for records that hold both a code and the identifier of its source.",
  success_failure_conditions: {
    applies:
      "Not applicable when the package shows no qualitative coding, or docs explain why even excerpts are withheld.",
    pass:
      "Every top-level theme is linked to at least one excerpt or coded item carrying a source identifier. Full transcripts are not required.",
    fail: "Uncoded transcripts; counts per theme only; quotations with no source identifier.",
  },
  sources: ["sigsoft-es"],
  detect,
  advise: ({ docs }) =>
    `Add a table with each theme, an excerpt and the identifier of its source, or say in ${docs.readmeName} why even excerpts are withheld.`,
};

const SOURCE_FIELD = /\b(?:id|participants?|respondents?|interview(?:ee)?|source|document|paper|study|url|link|pid)\b/;

function detect(facts: Facts): Conclusion {
  const { tree } = facts;
  const signs = codingSigns(facts);
  if (signs.length === 0) return notApplicable("The package shows no qualitative coding.", { settled: false });
  const files = codingFiles(facts);
  const tables = allTables(facts).filter((table) =>
    (columnsLike(table, CODE_FIELD).length > 0 || files.includes(table.entry)) &&
    columnsLike(table, SOURCE_FIELD).length > 0 && table.rowCount >= 5
  );
  const quoted = files.filter((entry) => tree.lines(entry).filter((line) => /\b[PIR]\d{1,3}\b/.test(line)).length >= 5);
  const places = [...tables.map(openingOf), ...[...quoted, ...tree.withEnding("qdpx")].map((entry) => ({ entry }))];
  if (places[0]) {
    const reason = `${places[0].entry.path} holds codes beside the identifiers of their sources.`;
    return pass({ settled: false, headline: "ties codes to their sources", reason, places });
  }
  return fail({
    settled: false,
    byAbsence: true,
    headline: "shows qualitative coding, but no theme is tied to its sources",
    reason: "Searched the tables and documents for a code beside the identifier of a source, and found none.",
    places: signs,
  });
}
