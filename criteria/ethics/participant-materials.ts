import { type ArtifactCriterion, type Conclusion, fail, notApplicable, pass } from "../detector.ts";
import { hintsAt } from "../doubts.ts";
import type { Facts } from "../facts/facts.ts";
import { unreadAnswers, withinLimit } from "../facts/gaps.ts";
import type { Entry, Place } from "../facts/tree.ts";
import { spacedWords } from "../../core/package/names.ts";
import { counted, countWords } from "../facts/words.ts";
import { headerRow } from "../readings.ts";

export const participantMaterials: ArtifactCriterion = {
  id: "participant-materials",
  topic: "Ethical and Governance",
  subtopic: "Human-Subject Research",
  scope: "artifact",
  question: "Are the questionnaires and task instructions given to participants included?",
  additional_information: "Answers can only be interpreted beside the exact questions and instructions.",
  input_needed:
    "Signs of a survey or experiment with people; questionnaires, instructions, survey exports and interface " +
    "source.",
  detection_strategy: "Decide whether people took part, then look for a file that holds the questions in full.",
  success_failure_conditions: {
    applies:
      "Not applicable when the package shows no survey, human experiment or recruited annotators. Interviews belong " +
      "to interview-guide.",
    pass: "Full wording, with answer options, is shipped for each such activity, as a document, survey export, " +
      "screenshots or interface source. A cited standard instrument counts.",
    fail: "Responses with abbreviated headers only; a topic summary; only a link to a live form.",
  },
  sources: ["dcas", "ssde", "neurips", "acl"],
  rests_on: ["docs", "data"],
  detect,
  advise: ({ docs }) =>
    `Add the questionnaire and instructions exactly as participants saw them, with the answer options (most survey tools export a PDF), and name the file in ${docs.readmeName}.`,
};

const INSTRUMENT =
  /\b(?:questionnaires?|surveys?|instruments?|instructions?|questions|forms?|protocol|appendix|screenshots?|tasks?|vignettes?|materials?|guidelines?|quiz)\b/;
const ANSWER_OPTIONS =
  /strongly (?:dis)?agree|please (?:select|specify|indicate|rate|choose|describe)|select all|check all|mark only one|[○◯☐□❏]/i;

function detect({ study, tree, data, docs, paper }: Facts): Conclusion {
  const participants = [...study.participants, ...paper?.people.givenMaterials.slice(0, 3) ?? []];
  if (participants.length === 0) {
    const hints = docs.find(
      /\b(?:surveys?|annotators?|raters?|interviews?|subjects|participants?|students|scorers|volunteers)\b/i,
    );
    return notApplicable("The package shows no survey, experiment with people or recruited annotators of its own.", {
      doubts: [hintsAt("participants", hints)],
      places: hints.slice(0, 3),
    });
  }
  const candidates = tree.entries.filter((entry) =>
    entry.role !== "aside" && entry.role !== "paper" && !/^read_?me/i.test(entry.name) &&
    INSTRUMENT.test(spacedWords(entry.path))
  );
  const exports = [
    ...tree.withEnding("qsf", "lss", "ztt", "psyexp", "osexp"),
    ...candidates.filter(({ role, path }) => role === "figure" && /screenshot/i.test(path)),
  ].map((entry) => ({ entry }));
  const tables = new Set(data.tables.map(({ entry }) => entry));
  const { opened, unopened } = withinLimit(
    candidates.filter((entry) => !tables.has(entry) || /question/i.test(entry.name)),
  );
  const worded = opened.flatMap((entry) => questionsIn(entry, tree.lines(entry)) ?? []);
  const inHeaders = data.tables.filter(({ fields }) => fields.filter((field) => countWords(field) >= 6).length >= 4)
    .map(headerRow);

  const [first]: Place[] = [...worded, ...exports, ...inHeaders];
  if (first) {
    return pass({
      doubts: [
        !worded.some(({ entry }) => /questionnaire|survey/i.test(entry.name) && entry.role === "doc") &&
        "the file may not give the full wording",
        (docs.find(/\b(?:experiment|tasks?)\b/i, { within: docs.readmes }).length > 0 ||
          /task/i.test(first.entry.path)) &&
        "the instructions for its tasks may be missing",
      ],
      headline: "seems to hold the questions as participants saw them",
      reason: `People took part, and ${first.entry.path} holds the questions or instructions.`,
      places: [first, ...worded.slice(0, 2), participants[0]!],
    });
  }
  const named = candidates.filter(({ file, name }) =>
    file.form === "document" && /questionnaire|survey|instruction/i.test(name)
  );
  return fail({
    doubts: ["the study may use a standard instrument, or ship it under another name"],
    byAbsence: true,
    unread: [...unreadAnswers(tree, named), ...unopened],
    headline: "shows that people took part, but their questions and instructions are not shipped",
    reason:
      "People took part. Searched for a questionnaire, instructions, a survey export or screenshots with the full wording, and found none.",
    places: participants,
  });
}

function questionsIn(entry: Entry, lines: readonly string[]): Place | undefined {
  if (entry.role === "code") return undefined;
  const asks = (line: string): boolean => /[a-z)]\?(?:\s|"|$)/.test(line) || ANSWER_OPTIONS.test(line);
  const count = lines.filter(asks).length;
  const instructs = /instruction/i.test(entry.name) &&
    lines.filter((line) => /\byou (?:will|are|have|can)\b/i.test(line)).length >= 3 &&
    !lines.some((line) => /\b(?:install|\w+\.(?:py|sh|R))\b/.test(line));
  return count >= (/questionnaire/i.test(entry.name) ? 2 : 4) || instructs ||
      (/guidelines/i.test(entry.name) && lines.length > 20)
    ? { entry, line: lines.findIndex(asks) + 1 || 1, note: `has ${counted(count, "question or option line")}` }
    : undefined;
}
