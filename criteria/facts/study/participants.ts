import type { Place } from "../tree.ts";
import { spacedWords } from "../../../core/package/names.ts";
import { anyOf } from "../words.ts";
import type { StudyInputs } from "./study.ts";

const OWN_HUMAN_STUDY = anyOf(
  /\b(?:our|the|each|all|\d+|study|survey) (?:participants|respondents)\b|\bparticipants?(?:'|’| (?:were|was|data|ids?|responses?|answers))/,
  /\bquestionnaires?\b|\b(?:online|our|developer|user|practitioner) surveys?\b|\bsurvey (?:responses|questions|instruments?|results|answers|experiment|form)/,
  /\b(?:user|human|subject)[ _-](?:study|studies|evaluation|experiments?|ratings)\b|\b(?:qualtrics|mturk|mechanical turk|prolific|otree|z-?tree|limesurvey)\b/,
  /\b(?:rated|annotated|judged) by (?:\w+ ){0,2}(?:students|teachers|experts|volunteers|workers|people|humans)\b|\bwe (?:surveyed|recruited)\b|\b(?:responses|answers) (?:provided )?(?:by|from|of) (?:the )?(?:subjects|students|developers)\b/,
);
const INSTRUMENT_NAME =
  /\b(?:questionnaires?|user stud(?:y|ies)|surveys? (?:responses|questions|results|answers|form)|participants?|respondents?|consent|annotation guidelines)\b/;
const SURVEY_FIELD =
  /^(?:response ?id|(?:respondent|participant|worker)(?: ?id)?|prolific(?: p?id)?|recorded date|subject ?id)$/;
/** Surveys that a statistics office ran are data that the study reuses. */
const REUSED =
  /\b(?:census|national|household|panel|bureau|institute|office|ministry|labou?r force|public.use|et al|data (?:availability|sources?))\b/i;

/** Signs that people took part in the authors' own survey, experiment or annotation. */
export function signsOfParticipants({ tree, docs, data }: StudyInputs): Place[] {
  const said = docs.find(OWN_HUMAN_STUDY).filter(({ sentence, passage, entry }) =>
    entry.role === "doc" && !REUSED.test(`${passage.section} ${sentence}`)
  );
  const fields = data.tables.filter((table) => table.fields.some((field) => SURVEY_FIELD.test(spacedWords(field))));
  const named = [...tree.withRole("doc"), ...data.files].values().filter(({ path }) =>
    INSTRUMENT_NAME.test(spacedWords(path))
  );
  return [
    ...said.slice(0, 3),
    ...fields.slice(0, 2).map(({ entry, headerLine }) => ({ entry, line: headerLine })),
    ...named.take(2).map((entry) => ({ entry })),
  ];
}
