import { getResolvedPDFJS } from "unpdf";
import { type Matrix, movedBox, product } from "./pdf-geometry.ts";

/** A short level line, such as TeX draws for an underscore. */
export interface Rule {
  x: number;
  y: number;
  width: number;
}

/** In points. */
const [THICKEST, LONGEST] = [1, 10];
const RULES_PER_PAGE = 2000;

/** Follows a page's drawing operators through their changes of coordinates. */
export async function rulesIn(
  { fnArray, argsArray }: { fnArray: number[]; argsArray: unknown[][] },
  page: Matrix,
): Promise<Rule[]> {
  const { OPS } = await getResolvedPDFJS();
  const rules: Rule[] = [];
  const saved: Matrix[] = [];
  let matrix = page;
  for (const [index, operator] of fnArray.entries()) {
    const args = argsArray[index]!;
    if (operator === OPS.save || operator === OPS.paintFormXObjectBegin) saved.push(matrix);
    if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) matrix = saved.pop() ?? matrix;
    else if (operator === OPS.transform) matrix = product(args as unknown as Matrix, matrix);
    else if (operator === OPS.paintFormXObjectBegin && args[0]) matrix = product(args[0] as Matrix, matrix);
    else if (operator === OPS.constructPath && args[2] && rules.length < RULES_PER_PAGE) {
      const [x, y, right, top] = movedBox(args[2] as number[], matrix);
      if (top - y <= THICKEST && right > x && right - x <= LONGEST) rules.push({ x, y, width: right - x });
    }
  }
  return rules;
}
