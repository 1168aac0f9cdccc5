/** Plain data, so that any process may load it. */
import type { Question } from "../../core/model/question.ts";
import { DOCS_QUESTIONS } from "./docs.ts";
import { PAPER_QUESTIONS } from "./paper.ts";

export type QuestionId = (typeof DOCS_QUESTIONS | typeof PAPER_QUESTIONS)[number]["id"];

export const QUESTIONS: ReadonlyMap<string, Question> = new Map(
  [...DOCS_QUESTIONS, ...PAPER_QUESTIONS].map((question) => [question.id, question]),
);
