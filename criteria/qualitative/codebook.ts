import { type ArtifactCriterion, type Conclusion, fail, notApplicable, pass } from "../detector.ts";
import type { Facts } from "../facts/facts.ts";
import { openingOf } from "../facts/data/data.ts";
import { allTables, CODE_FIELD, codingFiles, columnsLike } from "../facts/study/codes.ts";
import { codingSigns } from "../facts/study/packs.ts";
import { countWords } from "../facts/words.ts";

export const codebook: ArtifactCriterion = {
  id: "codebook",
  pack: "qualitative",
  topic: "Qualitative Research",
  subtopic: "Qualitative Research",
  scope: "artifact",
  question: "Are the qualitative codes or themes defined?",
  additional_information: "A code's name does not say where it applies, so another reader could not code the same way.",
  input_needed: "Codebooks, coding schemes, and tables or exports of codes and themes.",
  detection_strategy: "Find the list of codes, and see whether they have definitions beside them.",
  success_failure_conditions: {
    applies: "Not applicable when the package shows no qualitative coding.",
    pass:
      "At least 80% of the final codes or themes have a definition or a rule for applying them, in any readable document or export.",
    fail:
      "Labels or frequencies only; a diagram without definitions; quotations alone. Column descriptions belong to data-dictionary.",
  },
  sources: ["sigsoft-es", "sigsoft-osp"],
  detect,
  advise: ({ docs }) =>
    `Add a codebook that gives each code or theme a definition, and name the file in ${docs.readmeName}.`,
};

function detect(facts: Facts): Conclusion {
  const { tree } = facts;
  const signs = codingSigns(facts);
  if (signs.length === 0) return notApplicable("The package shows no qualitative coding.", { settled: false });
  const files = codingFiles(facts);
  const tables = allTables(facts).filter((table) =>
    (columnsLike(table, CODE_FIELD).length > 0 || files.includes(table.entry)) &&
    columnsLike(table, /\b(?:definitions?|descriptions?|meaning|explanation|memo|criteria)\b/).some((column) =>
      table.rows.filter(({ cells }) => countWords(cells[column] ?? "") >= 3).length >= table.rows.length * 0.7
    )
  );
  const books = files.filter((entry) =>
    entry.role === "doc" && /code.?book|coding.?(?:scheme|guide)|codes|themes/i.test(entry.name) &&
    (!tree.text(entry) || tree.lines(entry).filter((line) => countWords(line) >= 8).length >= 5)
  );
  const places = [...tables.map(openingOf), ...books.map((entry) => ({ entry }))];
  if (places[0]) {
    const reason = `${places[0].entry.path} has definitions beside its codes.`;
    return pass({ settled: false, headline: "defines the codes", reason, places });
  }
  return fail({
    settled: false,
    byAbsence: true,
    headline: "shows qualitative coding, but the codes are not defined",
    reason: "Searched the tables and documents for codes with definitions, and found none.",
    places: signs,
  });
}
