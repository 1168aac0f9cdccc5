/** The jury's votes on narrow questions about single passages. These are stored formats: add to them, and change none. */
import type { Finding } from "./finding.ts";
import type { Answer, Passage, Prose } from "./question.ts";

export interface PassageBallot {
  /** The rules go by words, the classifier by an embedding, and a reader is a language model. */
  juror: "rules" | "classifier" | "reader";
  /** The classifier's model of embeddings, or the reader. */
  model?: string;
  /** Which of the question's wordings a reader was given, from 1. */
  wording?: number;
  vote: "yes" | "no" | "unreadable";
  /** Of yes. The vote is yes from the threshold on. */
  probability?: number;
  threshold?: number;
  /** False for an advisory ballot, from a reader that did not qualify on this question. */
  counted: boolean;
}

export interface PassagePoll {
  question: string;
  prose: Prose;
  passage: Passage;
  /** A majority is more than half of these, however few of them were filled. */
  seats: number;
  ballots: PassageBallot[];
}

/** A poll as a verdict reports it. Where `answer` is null there was no majority, and the rules' reading stands. */
export interface Reading extends PassagePoll {
  answer: "yes" | "no" | null;
}

/** What leads from the rules' first findings to those that the verdicts rest on. */
export interface Readings {
  polls: PassagePoll[];
  /** What the detectors were told. */
  answers: Answer[];
  /** The findings by words alone, of the criteria that were judged again. */
  first_findings: Finding[];
}

export function majorityOn({ seats, ballots }: PassagePoll): Reading["answer"] {
  const counted = ballots.filter((ballot) => ballot.counted);
  const wins = (answer: string): boolean =>
    2 * counted.filter(({ vote }) => vote === answer).length > Math.max(seats, counted.length);
  return wins("yes") ? "yes" : wins("no") ? "no" : null;
}

export function answersOf(polls: readonly PassagePoll[]): Answer[] {
  return polls.flatMap((poll) => {
    const answer = majorityOn(poll);
    return answer ? [{ question: poll.question, passage: poll.passage.id, yes: answer === "yes", sure: true }] : [];
  });
}

export function byWords({ ballots }: PassagePoll): boolean {
  return ballots.some(({ juror, vote }) => juror === "rules" && vote === "yes");
}

export function overrules(reading: Reading): boolean {
  return reading.answer !== null && (reading.answer === "yes") !== byWords(reading);
}

/** Whether one of the findings rests on the poll's question. */
export function bearsOn({ question, prose }: Pick<PassagePoll, "question" | "prose">, ...findings: Finding[]): boolean {
  return findings.some(({ questions }) =>
    questions?.some((open) => open.question === question && open.prose === prose)
  );
}
