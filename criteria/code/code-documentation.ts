import { type ArtifactCriterion, type Conclusion, type Defect, fail, NO_CODE, pass } from "../detector.ts";
import type { Source } from "../facts/code/source.ts";
import type { Facts } from "../facts/facts.ts";
import { isTest, type Place } from "../facts/tree.ts";
import { counted, countWords, listOf } from "../facts/words.ts";

export const codeDocumentation: ArtifactCriterion = {
  id: "code-documentation",
  topic: "Code and Environment",
  subtopic: "Integration & Documentation",
  scope: "artifact",
  question: "Is the code explained well enough to be changed by someone else?",
  additional_information: "Reuse starts with knowing what each file is for.",
  input_needed: "Comments, docstrings and notebook text of each code file, and descriptions of files in the docs.",
  detection_strategy:
    "For each file of more than 30 lines, look for explanatory prose, leaving out licence headers and " +
    "commented-out code.",
  success_failure_conditions: {
    applies: "Not applicable when there is no code.",
    pass:
      "At least half of the code files longer than 30 lines (all files, if none is) have their purpose explained by " +
      "a header comment, docstrings, section comments, notebook text, an API reference or a per-file description.",
    fail:
      "Only licence headers, generated comments or commented-out code; descriptions of folders only; run commands " +
      "only.",
  },
  sources: ["eurosys", "joss", "aaai", "ssde"],
  rests_on: ["docs", "code"],
  exhaustive: true,
  detect,
  advise: () => "Start each script with a comment that says what it does, what it reads and what it writes.",
};

const LONG_FILE = 30;
const NEAR_HALF = "the share is near enough to half for a miscount to matter";
const FEW_FILES = "with so few files, one comment or sentence decides";
const BOILERPLATE =
  /copyright|licen[cs]e|warrant|all rights reserved|\bauthors?\b|created (?:on|by)|auto-?generated|coding[:=]|^#!|\bTODO\b|pylint|noqa|redistribut|permission|liab(?:le|ility)|^\W*In\[/i;
const LOOKS_LIKE_CODE =
  /[;{}]\s*$|\w\([^(]*\)|^\s*[\w.$[\]"']+\s*(?:[-+]?=|<-)|^\s*(?:import|from|return|print|library|if|for|else|gen|replace|reg|drop|keep)\b.*[(:=]|%>%/;

function detect(facts: Facts): Conclusion {
  const { code, docs, study } = facts;
  if (!study.hasCode) return NO_CODE;
  const own = code.sources.filter(({ entry }) => !isTest(entry));
  const candidates = own.length > 0 ? own : code.sources;
  const long = candidates.filter(({ lines }) => lines.filter(Boolean).length > LONG_FILE);
  const judged = long.length > 0 ? long : candidates;
  const described = new Set(
    facts.mentions.filter(({ passage, match, files }) =>
      files.length <= 3 && countWords(
          passage.kind === "code"
            ? passage.text.slice(match.index + match[0].length).replace(/^[^#]*--.*/, "")
            : passage.text,
        ) >= 4
    ).flatMap(({ files }) => files),
  );
  const bare = judged.filter((source) => !described.has(source.entry) && !explainsItself(source, facts)).sort((a, b) =>
    b.lines.length - a.lines.length
  );
  const share = 1 - bare.length / judged.length;
  const tally = `${judged.length - bare.length} of ${
    counted(judged.length, long.length > 0 ? "longer code file" : "code file")
  }`;
  const opening = ({ entry, lines }: Source, note: string): Place => {
    const line = lines.findIndex((text) => text.trim() !== "") + 1 || 1;
    return { entry, line, endLine: line + 12, note };
  };
  const details = {
    suggestion: bare.length > 0
      ? `Start ${
        listOf(bare.map(({ entry }) => entry.path), 3)
      } with a comment that says what each does, reads and writes.`
      : undefined,
    reason:
      `${tally} have their purpose explained by a header, docstrings, section comments, notebook text or the docs; half should.`,
  };
  const undocumented = bare.slice(0, 3).map((source) => opening(source, "nothing explains this file"));
  const problems = bare.map(({ entry }): Defect => ({
    kind: "unexplained-code",
    subject: "",
    place: { entry },
    message: "has nothing that explains what it is for",
    fix: "Start the file with a comment that says what it does, reads and writes.",
    certain: share < 0.2,
    minor: share >= 0.5,
  }));
  if (share < 0.5) {
    return fail({
      ...details,
      problems,
      byAbsence: true,
      doubts: [share >= 0.2 && NEAR_HALF, judged.length <= 3 && docs.guides.length > 0 && FEW_FILES],
      headline: `has nothing that explains it; only ${tally} do`,
      places: undocumented,
    });
  }
  const documented = judged.filter((source) => !bare.includes(source)).slice(0, 2).map((source) =>
    opening(source, "is explained")
  );
  return pass({
    ...details,
    doubts: [share < 0.85 && NEAR_HALF, judged.length <= 3 && FEW_FILES],
    ...share < 0.75 ? { problems } : { suggestion: undefined },
    restsOn: ["code"],
    headline: `is explained, as ${bare[0] ? `are ${tally}` : "is each longer code file"}`,
    places: [...documented, ...undocumented.slice(0, 2)],
  });
}

function explainsItself({ entry, comments, lines }: Source, { docs }: Facts): boolean {
  const text = docs.all.find((doc) => doc.entry === entry)?.passages ?? [];
  if (text.reduce((sum, passage) => sum + countWords(passage.text), 0) >= 15) return true;
  const licenceEnds =
    comments.findLast((comment) => comment.line < 30 && /warrant|licen[cs]e/i.test(comment.text))?.line ?? 0;
  const prose = comments.flatMap(({ text, line }) => {
    if (line <= licenceEnds && !text.includes("\n")) return [];
    const isLicence = /copyright/i.test(text) && /licen[cs]e/i.test(text) && countWords(text) < 250;
    const words = (isLicence ? [] : text.split("\n")).map((each) =>
      each.replace(/^[\s#%/*"'!;-]+|(?<!["'*/#=-])["'*/#=-]+\s*$/g, "")
    )
      .filter((each) => !BOILERPLATE.test(each) && !LOOKS_LIKE_CODE.test(each)).reduce(
        (sum, each) => sum + countWords(each),
        0,
      );
    const standsAlone = lines[line - 1]?.trim().startsWith(text.slice(0, 2)) ?? false;
    return words > 0 && standsAlone
      ? [{ line, words, isDocstring: /^\w?(?:"""|''')|^\/\*\*|^\/\/[/!]|^#'/.test(text) }]
      : [];
  });
  const firstLine = lines.findIndex(Boolean);
  const header = prose.filter(({ line }) => line <= Math.max(firstLine, licenceEnds) + 12).reduce(
    (sum, { words }) => sum + words,
    0,
  );
  const sections = prose.filter(({ words }) => words >= 2).length;
  return header >= 6 || prose.some(({ words, isDocstring }) => isDocstring && words >= 5) ||
    sections >= Math.min(12, Math.max(4, lines.length / 30));
}
