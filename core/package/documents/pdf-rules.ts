import { type Matrix, movedBox, product } from "./pdf-geometry.ts";

/** A short level line, such as TeX draws for an underscore. */
export interface Rule {
  x: number;
  y: number;
  width: number;
}

/** In points. */
const [MAX_THICKNESS, MAX_WIDTH] = [1, 10];
const RULES_PER_PAGE = 2000;

/** Follows a page's drawing operators through their changes of coordinates. */
export function rulesIn(drawing: [operator: string, numbers: number[] | undefined][], page: Matrix): Rule[] {
  const rules: Rule[] = [];
  const saved: Matrix[] = [];
  let matrix = page;
  for (const [operator, numbers] of drawing) {
    if (operator === "save") saved.push(matrix);
    if (operator === "restore") matrix = saved.pop() ?? matrix;
    else if (numbers && operator !== "path") matrix = product(numbers as unknown as Matrix, matrix);
    else if (numbers && rules.length < RULES_PER_PAGE) {
      const [x, y, right, top] = movedBox(numbers, matrix);
      if (top - y <= MAX_THICKNESS && right > x && right - x <= MAX_WIDTH) rules.push({ x, y, width: right - x });
    }
  }
  return rules;
}
