import { type ArtifactCriterion, type Conclusion, fail, notApplicable, pass } from "../detector.ts";
import type { Facts } from "../facts/facts.ts";
import { filesNamed } from "../facts/study/named.ts";
import { interviewSigns } from "../facts/study/packs.ts";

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
  detect,
  advise: ({ docs }) =>
    `Add the interview guide with the main questions as they were asked, and name the file in ${docs.readmeName}.`,
};

const GUIDE =
  /\b(?:guides?|guidelines?|protocols?|scripts?|questions|interviews?|appendix|supplement\w*|instruments?)\b/;

function detect(facts: Facts): Conclusion {
  const { tree, docs } = facts;
  const signs = interviewSigns(facts);
  if (signs.length === 0) return notApplicable("The package shows no interviews or focus groups.", { settled: false });
  const named = filesNamed(tree, /guide|protocol|script|question|interview|append|suppl|instrument/i, GUIDE)
    .filter(({ role, path }) => role !== "code" && !/transcript|survey|consent/i.test(path)).slice(0, 60);
  const guide = [...named, ...docs.readmes.map(({ entry }) => entry)].find((entry) =>
    (/interview|focus.group/i.test(entry.path + tree.content(entry)) &&
      tree.lines(entry).filter((line) => /\?/.test(line) && !/\bRQ|http/.test(line)).length >= 4) ||
    (!tree.text(entry) && /interview.?(?:guide|protocol|questions)/i.test(entry.name))
  );
  if (guide) {
    const reason = `${guide.path} lists questions.`;
    return pass({ settled: false, headline: "lists the questions", reason, places: [tree.placeOf(guide, "?")] });
  }
  return fail({
    settled: false,
    byAbsence: true,
    headline: "shows interviews, but their questions are not shipped",
    reason: "Searched for a guide or protocol that lists the questions, and found none.",
    places: signs,
  });
}
