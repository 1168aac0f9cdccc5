import { lastIndexWhile } from "../system/sorted.ts";
import type { Mark } from "./types.ts";

/** The index of the mark that says where the text at `offset` comes from. The first stands for all before it too. */
export function markIndex(marks: readonly Mark[], offset: number): number {
  return Math.max(0, lastIndexWhile(marks, (mark) => mark.offset <= offset));
}

export function markAt(marks: readonly Mark[], offset: number): Mark | undefined {
  return marks[markIndex(marks, offset)];
}
