import { type ArtifactCriterion, type Conclusion, fail, notApplicable, pass } from "../detector.ts";
import { MAY_APPLY } from "../doubts.ts";
import type { Facts } from "../facts/facts.ts";
import { unreadAnswers, withinLimit } from "../facts/gaps.ts";
import { filesNamed } from "../facts/study/named.ts";
import { interviewSigns } from "../facts/study/packs.ts";
import type { Entry, Place, Tree } from "../facts/tree.ts";
import { spacedWords } from "../../core/package/names.ts";
import { counted } from "../facts/words.ts";

export const interviewGuide: ArtifactCriterion = {
  id: "interview-guide",
  pack: "qualitative",
  topic: "Qualitative Research",
  subtopic: "Qualitative Research",
  scope: "artifact",
  question: "Are the questions put to interviewees included?",
  additional_information: "What people said can only be weighed beside what they were asked.",
  input_needed: "Signs of interviews or focus groups; guides, protocols and scripts.",
  detection_strategy: "Decide whether interviews took place, then look for a document that lists the questions.",
  success_failure_conditions: {
    applies: "Not applicable when the package shows no interviews or focus groups.",
    pass:
      "A guide or protocol gives the main questions as asked; for unstructured interviews, the opening prompt and topic list.",
    fail:
      "Research questions in place of interview questions; a few samples; questions recoverable only from transcripts.",
  },
  sources: ["sigsoft-es", "ssde"],
  rests_on: ["docs", "data"],
  detect,
  advise: ({ docs }) =>
    `Add the interview guide with the main questions as they were asked, and name the file in ${docs.readmeName}.`,
};

const MAY_BE_GUIDE =
  /\b(?:guides?|guidelines?|protocols?|scripts?|questions|questionnaire|interviews?|focus groups?|appendix|supplement\w*|instruments?|materials?)\b/;
const NAMED_GUIDE =
  /\b(?:interviews?|focus groups?|topic|discussion) (?:\w+ )?(?:guides?|guidelines?|protocols?|scripts?|questions)\b/;
const OPENS_GUIDE =
  /\b(?:interview|focus[ -]group)s? (?:\w+ )?(?:guides?|guidelines?|protocols?|scripts?|questions|structure)\b|\b(?:this|the) interview\b/i;
const QUESTION = /\?(?!\w)|^[\W\d]{0,8}(?:please )?(?:tell (?:me|us)|describe|walk (?:me|us)|explain)\b/i;
const SPEAKER = /^\W{0,4}(?:interviewee|participant|respondent|speaker|[PR]\d{1,3})\b[^:]{0,12}:/i;
const FEWEST_QUESTIONS = 4;

function detect(facts: Facts): Conclusion {
  const { tree, docs, mentions } = facts;
  const signs = interviewSigns(facts);
  if (signs.length === 0) {
    return notApplicable("The package shows no interviews or focus groups.", { doubts: [MAY_APPLY] });
  }
  const hint = /guide|protocol|script|question|interview|focus|append|suppl|instrument|material/i;
  const { opened: named, unopened } = withinLimit(
    filesNamed(tree, hint, MAY_BE_GUIDE).filter(({ role, path, name }) =>
      role !== "code" && !/transcript/i.test(path) && !/consent|response|answer|quot|cod(?:es|ing|ed)/i.test(name)
    ),
  );
  const isNamedGuide = ({ path }: Entry): boolean => NAMED_GUIDE.test(spacedWords(path));
  const lists = [...new Set([...named, ...docs.all.map(({ entry }) => entry)])]
    .map((entry) => ({
      entry,
      questions: questionsIn(tree, entry, named.includes(entry) && /interview|focus/i.test(entry.path)),
    }))
    .sort((a, b) => Number(isNamedGuide(b.entry)) - Number(isNamedGuide(a.entry)));
  const guide = lists.find(({ questions }) => questions.length >= FEWEST_QUESTIONS);
  if (guide) {
    const { entry, questions } = guide;
    return pass({
      doubts: [
        !isNamedGuide(entry) && "the questions may not be those of the interviews",
        questions.length < 2 * FEWEST_QUESTIONS && "so few questions may be only a sample",
      ],
      headline: "lists the interview's questions",
      reason: `${entry.path} lists ${counted(questions.length, "question")}.`,
      places: [{ ...questions[0]!, endLine: questions[FEWEST_QUESTIONS - 1]!.line }, ...signs.slice(0, 2)],
    });
  }
  const described = mentions.filter(({ files: [entry], passage }) =>
    entry?.file.form === "document" && !/transcript/i.test(entry.path) &&
    /\binterviews?\b/i.test(passage.text) && /\b(?:guides?|protocol|questions|slides)\b/i.test(passage.text)
  ).map(({ files }) => files[0]!);
  const few = lists.flatMap(({ questions }) => questions.slice(0, 1));
  return fail({
    doubts: [
      named.length + few.length > 0 && "a file may hold the questions in another form",
      signs.length < 2 && "the study may have had no interviews",
    ],
    byAbsence: true,
    unread: [...unreadAnswers(tree, [...named.filter(isNamedGuide), ...described]), ...unopened],
    headline: "shows interviews, but their questions are not shipped",
    reason: `Searched ${docs.scope}, and the files named as a guide, protocol or appendix, for a list of ` +
      "interview questions. Transcripts and research questions do not count.",
    places: [...signs.slice(0, 3), ...few.slice(0, 2), ...named.slice(0, 1).map((entry) => ({ entry }))],
  });
}

/** In a document about more than the interviews, only what follows their mention. A transcript has none. */
function questionsIn(tree: Tree, entry: Entry, isAllOnInterviews: boolean): Place[] {
  const lines = tree.lines(entry).map((line) => line.slice(0, 1000));
  const start = isAllOnInterviews ? 0 : lines.findIndex((line) => OPENS_GUIDE.test(line));
  const isTranscript = /transcript|\b(?:p|interview) ?\d+\b/.test(spacedWords(entry.path)) ||
    lines.filter((line) => SPEAKER.test(line)).length >= 3;
  if (start < 0 || isTranscript) return [];
  return lines.flatMap((line, index) =>
    index >= start && QUESTION.test(line) && !/\bRQ|research question|\. \. \. \./i.test(line)
      ? [{ entry, line: index + 1 }]
      : []
  );
}
