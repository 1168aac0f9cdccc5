/** Finds a regenerated figure among a PDF paper's, by the numbers that it prints and their order. */
import type { Claim } from "../../../../core/model/outputs.ts";
import type { Figure } from "../content.ts";
import { labelOf, shareIn } from "./labels.ts";
import { numbersIn, type PrintedNumber } from "./printed-numbers.ts";
import type { PaperFigure } from "./reported.ts";

/** So many different numbers that are not round, as ticks are, must stand in the same places. */
const MIN_SHARED = 4;
const MIN_SHARE = 0.7;
const MAX_NUMBERS = 500;

export interface Drawn extends Pick<Figure, "name" | "labels"> {
  path: string;
}

/**
 * A number that is another is said to differ only if the figure's words are the paper's too. Else it is `not-found`, with
 * what was found, for a person to judge.
 */
export function figureClaims(inPaper: PaperFigure[], drawn: Drawn[]): Claim[] {
  const alignments = drawn.flatMap((figure) => {
    const own = withoutTicks(numbersIn(figure.labels.join("\n")).slice(0, MAX_NUMBERS));
    return own.length < MIN_SHARED ? [] : inPaper.flatMap((printed) => {
      const theirs = withoutTicks(printed.numbers.slice(0, MAX_NUMBERS));
      const least = Math.ceil(MIN_SHARE * own.length);
      const endsPanel = (at: number): boolean =>
        !theirs[at + 1] || printed.numbers[printed.numbers.indexOf(theirs[at]!) + 1] !== theirs[at + 1];
      const ends = theirs.keys().filter(endsPanel).map((at) => at + 1).toArray();
      return theirs.slice(0, Math.max(0, theirs.length - least + 1)).flatMap((_, from) => {
        // The regenerated figure may have a few more bars than the paper's, which ends at its axis.
        const pairs = own.slice(0, ends.find((end) => end >= from + least)! - from)
          .map((found, at) => [theirs[from + at]!, found] as const);
        const same = pairs.filter(([reported, found]) => reported.value === found.value);
        const isAlike = new Set(same.flatMap(([{ value, text, digits }]) =>
              digits > 1 && !/[05]%?$/.test(text) ? [value] : []
            )).size >= MIN_SHARED &&
          same.length >= MIN_SHARE * pairs.length;
        return isAlike ? [{ figure, printed, pairs, share: same.length / pairs.length }] : [];
      });
    });
  });
  const claimed = new Set<PrintedNumber>();
  return alignments.sort((a, b) => b.share - a.share).flatMap(({ figure, printed, pairs }) => {
    if (pairs.some(([reported]) => claimed.has(reported))) return [];
    const words = labelOf(figure.labels.join(" ").replace(/[\d.]+/g, ""));
    const isSure = words.length >= 3 && shareIn(words, printed.words) >= 0.8;
    return pairs.map(([reported, found], at): Claim => {
      claimed.add(reported);
      return {
        text: `${printed.name}, number ${at + 1} of ${pairs.map(([{ text }]) => text).slice(0, 20).join(", ")}`,
        page: printed.page,
        reported: reported.text,
        found: found.text,
        status: reported.value === found.value ? "matches" : isSure ? "differs" : "not-found",
        path: figure.path,
        where: figure.name,
      };
    });
  });
}

/** Ticks rise in equal steps. */
function withoutTicks(numbers: PrintedNumber[]): PrintedNumber[] {
  const isMiddle = (at: number): boolean => {
    const [a, b, c] = [-1, 0, 1].map((offset) => numbers[at + offset]?.value ?? NaN) as [number, number, number];
    return b > a && Math.abs(c - 2 * b + a) < 1e-9 * (b - a);
  };
  return numbers.filter((_, at) => !isMiddle(at - 1) && !isMiddle(at) && !isMiddle(at + 1));
}
