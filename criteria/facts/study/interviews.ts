import type { Place } from "../tree.ts";
import { anyOf } from "../words.ts";
import { statementsOn } from "./accounts.ts";
import { filesNamed } from "./named.ts";
import type { StudyInputs } from "./study.ts";

export const OWN_INTERVIEWS = anyOf(
  /\b(?:(?:semi|un)[ -]?structured|in-depth|qualitative|expert|follow-up|our|exit|stakeholder|contextual|practitioner|developer) interviews?\b|\bfocus[ -]groups?\b/,
  /\binterview[ _-](?:guides?|guidelines?|protocols?|scripts?|transcripts?|study|questions|participants|quotes|notes|responses|answers)\b|\binterviewees\b/,
  /\bwe (?:\w+ )?interviewed\b|\b(?:conducted|held|transcribed|transcripts of|during) (?:[\w-]+ ){0,3}interviews\b|\binterviews (?:with|were)\b/,
);
/** Interviews that a statistics office held, that are the study's subject, or that were only offered. */
const OTHERS_INTERVIEWS = anyOf(
  /\b(?:census|household|panel|bureau|ministry|enumerators?|public.use|(?:job|coding|technical|health|media) interviews?|interview survey)\b/,
  /\b(?:willing|interested|would you|may we|leetcode)\b/,
);
const INTERVIEW_FILE =
  /\binterviews? ?(?:\d|p\d|guides?|guidelines?|protocols?|scripts?|transcripts?|questions|notes|study|quotes|cod(?:es|ing))|\bfocus groups?\b|^interviews? |\binterviewees?\b/;

/** Signs that the authors interviewed people or held focus groups. */
export function signsOfInterviews({ tree, docs }: StudyInputs): Place[] {
  const said = statementsOn(docs, /interview|focus.group/i)
    .filter(({ sentence }) => OWN_INTERVIEWS.test(sentence) && !OTHERS_INTERVIEWS.test(sentence));
  const named = filesNamed(tree, /interview|focus.?group/i, INTERVIEW_FILE).filter(({ role, ending }) =>
    role !== "code" && ending !== "dta"
  );
  return [...said.slice(0, 3), ...named.slice(0, 2).map((entry) => ({ entry }))];
}
