import { getResolvedPDFJS } from "unpdf";

/** A short level line, such as TeX draws for an underscore. */
export interface Rule {
  x: number;
  y: number;
  width: number;
}

type Matrix = readonly [number, number, number, number, number, number];

/** In points. */
const [THICKEST, LONGEST] = [1, 10];
const RULES_PER_PAGE = 2000;

/** Follows a page's drawing operators through their changes of coordinates. */
export async function rulesIn({ fnArray, argsArray }: { fnArray: number[]; argsArray: unknown[][] }): Promise<Rule[]> {
  const { OPS } = await getResolvedPDFJS();
  const rules: Rule[] = [];
  const saved: Matrix[] = [];
  let matrix: Matrix = [1, 0, 0, 1, 0, 0];
  for (const [index, operator] of fnArray.entries()) {
    const args = argsArray[index]!;
    if (operator === OPS.save || operator === OPS.paintFormXObjectBegin) saved.push(matrix);
    if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) matrix = saved.pop() ?? matrix;
    else if (operator === OPS.transform) matrix = product(args as unknown as Matrix, matrix);
    else if (operator === OPS.paintFormXObjectBegin && args[0]) matrix = product(args[0] as Matrix, matrix);
    else if (operator === OPS.constructPath && args[2] && rules.length < RULES_PER_PAGE) {
      const [left, bottom, right, top] = args[2] as [number, number, number, number];
      const [[x, y], [endX, endY]] = [moved(left, bottom, matrix), moved(right, top, matrix)];
      if (Math.abs(endY - y) <= THICKEST && endX > x && endX - x <= LONGEST) rules.push({ x, y, width: endX - x });
    }
  }
  return rules;
}

function moved(x: number, y: number, [a, b, c, d, e, f]: Matrix): [number, number] {
  return [a * x + c * y + e, b * x + d * y + f];
}

function product([a, b, c, d, e, f]: Matrix, outer: Matrix): Matrix {
  const turn: Matrix = [outer[0], outer[1], outer[2], outer[3], 0, 0];
  return [...moved(a, b, turn), ...moved(c, d, turn), ...moved(e, f, outer)];
}
