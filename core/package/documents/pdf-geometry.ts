/** An affine map, as PDF writes it. */
export type Matrix = readonly [number, number, number, number, number, number];

/** `inner`, and then `outer`. */
export function product([a, b, c, d, e, f]: Matrix, outer: Matrix): Matrix {
  const turn: Matrix = [outer[0], outer[1], outer[2], outer[3], 0, 0];
  return [...moved(a, b, turn), ...moved(c, d, turn), ...moved(e, f, outer)];
}

/** Left, bottom, right and top of the box between two corners. */
export function movedBox([x1, y1, x2, y2]: Iterable<number>, matrix: Matrix): [number, number, number, number] {
  const [[a, b], [c, d]] = [moved(x1!, y1!, matrix), moved(x2!, y2!, matrix)];
  return [Math.min(a, c), Math.min(b, d), Math.max(a, c), Math.max(b, d)];
}

/** Turns a page so that most of its text runs from left to right, and puts the corner of its `box` at the origin. */
export function uprightFor(texts: readonly { str: string; transform: number[] }[], box: number[]): Matrix {
  const letters = [0, 0, 0, 0];
  for (const { str, transform: [along = 1, across = 0] } of texts) {
    letters[Math.round(Math.atan2(across, along) / (Math.PI / 2)) & 3]! += str.length;
  }
  const quarters = letters.indexOf(Math.max(...letters));
  const [cos, sin] = [[1, 0, -1, 0][quarters]!, [0, 1, 0, -1][quarters]!];
  const [left, bottom] = movedBox(box, [cos, -sin, sin, cos, 0, 0]);
  return [cos, -sin, sin, cos, -left, -bottom];
}

function moved(x: number, y: number, [a, b, c, d, e, f]: Matrix): [number, number] {
  return [a * x + c * y + e, b * x + d * y + f];
}
