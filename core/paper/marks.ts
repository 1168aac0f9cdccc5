import type { Mark } from "./types.ts";

/** The index of the mark that says where the text at `offset` comes from. The first stands for all before it too. */
export function markIndex(marks: readonly Mark[], offset: number): number {
  let [low, high] = [0, marks.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (marks[middle]!.offset <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function markAt(marks: readonly Mark[], offset: number): Mark | undefined {
  return marks[markIndex(marks, offset)];
}
