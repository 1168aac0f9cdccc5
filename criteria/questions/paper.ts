/** The questions that criteria ask of a paper. */
import type { Question } from "../../core/model/question.ts";

export const PAPER_QUESTIONS = [{
  id: "participants",
  wordings: [
    "Does the passage say that people took part in the authors' own study, such as in a survey, an interview or an experiment?",
    "Did the authors recruit, question or test human beings, according to the passage?",
  ],
  examples: [
    "We recruited 48 participants through a mailing list.",
    "Twelve developers were interviewed for about an hour each.",
    "The questionnaire was completed by 300 students.",
  ],
  cues: "participant*, respondent*, interview*, volunteer*, recruit*, questionnaire*, surveyed, annotators, subjects",
}, {
  id: "ethics-review",
  wordings: [
    "Does the passage say that an ethics board approved or exempted the study, or why no review was needed?",
    "Would a reader learn from the passage that the study had ethical oversight, or was excused from it?",
  ],
  examples: [
    "The study was approved by our university's institutional review board.",
    "Our institution requires no ethical review for anonymous surveys.",
  ],
  cues: "irb*, ethic*, review board, approv*, exempt*",
}, {
  id: "consent",
  wordings: [
    "Does the passage say that the participants gave their consent, or that consent was formally waived?",
    "Did the people in the study agree to take part, according to the passage?",
  ],
  examples: [
    "All participants gave written informed consent.",
    "Before starting, each respondent agreed to the use of their answers for research.",
  ],
  cues: "consent*, assent*, agreed to, opt in, opted in, permission",
}] as const satisfies readonly Question[];
