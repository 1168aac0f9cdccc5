/** What makes the packs' criteria apply: the package's own signs first, and then the paper's. */
import type { PaperPlace } from "../../../core/paper/excerpt.ts";
import type { Facts } from "../facts.ts";
import type { Place } from "../tree.ts";
import { CODING_METHOD } from "./coding.ts";
import { OWN_INTERVIEWS } from "./interviews.ts";

export type Sign = Place | PaperPlace;

export function modelSigns({ study, paper }: Facts): Sign[] {
  return [...study.promptsModel, ...paper?.study.promptsModel.slice(0, 2) ?? []];
}

/** False where the only models in sight score text and write none. */
export function generatesText({ study: { callsModel }, docs }: Facts): boolean {
  return callsModel.length === 0 || callsModel.some(({ generates }) => generates) ||
    docs.find(/\b(?:generations?|completions?|responses)\b/i).length > 0;
}

export function interviewSigns({ study, paper }: Facts): Sign[] {
  const told = paper?.study.qualitative.filter(({ text }) => /interview|focus.group/i.test(text)) ?? [];
  return [...study.interviews, ...told.slice(0, 2)];
}

export function codingSigns({ study, paper }: Facts): Sign[] {
  const told = paper?.study.qualitative.filter(({ text }) => CODING_METHOD.test(text) || !OWN_INTERVIEWS.test(text));
  return [...study.coding, ...told?.slice(0, 2) ?? []];
}
