/** What makes the packs' criteria apply: the package's own signs first, and then the paper's. */
import type { PaperPlace } from "../../../core/paper/excerpt.ts";
import type { Facts } from "../facts.ts";
import type { Place } from "../tree.ts";
import { CODING_METHOD, OWN_INTERVIEWS } from "./qualitative.ts";

export type Sign = Place | PaperPlace;

export function modelSigns({ study, paper }: Facts): Sign[] {
  return [...study.promptsModel, ...paper?.study.promptsModel.slice(0, 2) ?? []];
}

export function interviewSigns({ study, paper }: Facts): Sign[] {
  const told = paper?.study.qualitative.length
    ? [...paper.study.qualitative.filter(({ text }) => /interview|focus.group/i.test(text))]
    : [];
  return [...study.interviews, ...told.slice(0, 2)];
}

export function codingSigns({ study, paper }: Facts): Sign[] {
  const told = paper?.study.qualitative ?? [];
  const ofCoding = told.filter(({ text }) => CODING_METHOD.test(text) || !OWN_INTERVIEWS.test(text));
  return [...study.coding, ...(ofCoding.length > 0 ? ofCoding : told).slice(0, 2)];
}
