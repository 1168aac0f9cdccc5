/** Numbers as programs and papers print them. */

/** Digits that end a name, as in `resnet50`, are part of the name. A hyphen after a word or a digit is no sign. */
export const NUMBER =
  /(?:(?<![\p{L}\d)\]-])[-−+])?(?<![\p{L}\d]|\p{L}[\d.]{1,20})(?:\d{1,400}(?:\.\d{1,400})?|(?<!\.)\.\d{1,400})(?:[eE][-−+]?\d{1,3}(?!\d))?/gu;

/** A double holds 15 to 17 digits, so a program that prints this many has not rounded. */
const UNROUNDED_DIGITS = 14;
const FLOAT_NOISE = 1e-9;
/** What is left of a sum that should be zero. */
const RESIDUE = { min: 1e-18, max: 1e-13 };

export function valueOf(number: string): number {
  return Number(number.replaceAll("−", "-").replaceAll(",", ""));
}

export function significantDigits(number: string): number {
  return number.replace(/[eE].*/, "").replace(/\D/g, "").replace(/^0+/, "").length;
}

/** What the last printed digit counts: 0.01 for `0.83`. */
export function unitOf(number: string): number {
  const [, decimals = "", exponent = "0"] = /^[^.eE]*(?:\.(\d*))?(?:[eE](.+))?$/.exec(number) ?? [];
  return 10 ** (valueOf(exponent) - decimals.length);
}

export function isUnrounded(number: string): boolean {
  return number.includes(".") && significantDigits(number) >= UNROUNDED_DIGITS;
}

/** Whether two numbers are equal, or differ only as floating-point sums do between machines. */
export function isSameNumber(a: string, b: string): boolean {
  const [x, y] = [valueOf(a), valueOf(b)];
  if (!isUnrounded(a) && !isUnrounded(b)) {
    // Long whole numbers, such as ids, can differ and still be one double.
    return x === y && (Math.abs(x) <= Number.MAX_SAFE_INTEGER || a === b || /[eE]/.test(a + b) && Number.isFinite(x));
  }
  const size = Math.max(Math.abs(x), Math.abs(y));
  // Numbers of one sign that are tinier still may be p-values.
  const isResidue = size < RESIDUE.max && (x * y <= 0 || Math.min(Math.abs(x), Math.abs(y)) > RESIDUE.min);
  return Math.abs(x - y) <= FLOAT_NOISE * size && Math.abs(x - y) < 1e-3 || isResidue ||
    Math.abs(x - y) <= 4 * Number.EPSILON * size;
}
