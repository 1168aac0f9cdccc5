import { significantDigits, unitOf, valueOf } from "../numbers.ts";

/** As `NUMBER`, with commas between thousands, powers of ten, and a percent sign. Not a part of a name, date or version. */
const PRINTED =
  /(?<![\p{L}\d_.^/]|\p{L}-|\d[:,](?=\d{3}\b))(?:(?<![\d)%])[-−–])?(?:\d{1,3}(?:,\d{3}){1,5}(?!\d)(?:\.\d{1,20})?|\d{1,20}(?:\.\d{1,30})?|\.\d{1,20})(?:[eE][-−+]?\d{1,3}| ?[×x·] ?10\^?[-−]?\d{1,3}(?![\d.]))?(?!\.?\d|[\p{L}_]{2})( ?%| percent\b| per cent\b)?/gu;

export interface PrintedNumber {
  /** As it stands, with any percent sign. */
  text: string;
  value: number;
  /** What its last digit counts. */
  unit: number;
  /** How unlikely it is to be met by chance. The zeros that end a whole number do not count. */
  digits: number;
  isPercent: boolean;
  start: number;
  end: number;
}

export function numbersIn(text: string): PrintedNumber[] {
  return Array.from(text.matchAll(PRINTED), ({ 0: whole, 1: percent = "", index }) => {
    const number = whole.slice(0, whole.length - percent.length).replace("–", "-").replace(/ ?[×x·] ?10\^?/, "e");
    return {
      text: whole,
      value: valueOf(number),
      unit: unitOf(number),
      digits: Math.max(1, significantDigits(number.includes(".") ? number : number.replace(/0{1,20}$/, ""))),
      isPercent: percent !== "",
      start: index,
      end: index + whole.length,
    };
  });
}

/** Whether `found`, times `scale`, rounds to what the paper prints. An output with fewer digits must be equal to it. */
export function roundsTo(reported: PrintedNumber, found: PrintedNumber, scale: number): boolean {
  return Math.abs(found.value * scale - reported.value) <= reported.unit * 0.5000001;
}

/** Whether no number that is printed as `found` would be printed as the paper has it. */
export function contradicts(reported: PrintedNumber, found: PrintedNumber, scale: number): boolean {
  const isCoarser = found.unit < 1 && found.unit * scale > reported.unit * 1.01;
  return !roundsTo(reported, found, scale) &&
    !(isCoarser && Math.abs(found.value * scale - reported.value) <= found.unit * scale / 2);
}
