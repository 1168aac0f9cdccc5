/** The numbers in an output, each with words by which it can be found in the output of another run. */
import { numbersIn, type PrintedNumber } from "./claims/printed-numbers.ts";
import { valuesIn } from "./claims/values.ts";
import type { Content, Section } from "./content.ts";

/** A longer table is taken for data, in which some cell is close to any number. */
const MAX_RESULT_ROWS = 100;

export interface PlacedNumber extends Pick<PrintedNumber, "value" | "unit" | "digits"> {
  /** Such as `row forest, column auc` or `the line "Slope: #"`. Several numbers may share one. */
  place: string;
}

export function placedNumbers(sections: readonly Section[]): PlacedNumber[] {
  return sections.flatMap((section) => {
    const lines = new Map(section.rows.map(({ line, cells }) => [line, cells[0] ?? ""]));
    return valuesIn("", section).map(({ number: { value, unit, digits, start }, where, place, line }) => {
      if (section.header) {
        return { value, unit, digits, place: place > 0 ? `${where}, number ${place + 1}` : where };
      }
      // A line is named by its words, as its number changes with every print that a repair adds.
      const text = lines.get(line)!;
      const numbers = numbersIn(text);
      const words = numbers.reduceRight((rest, { start, end }) => `${rest.slice(0, start)}#${rest.slice(end)}`, text);
      const which = numbers.length > 1 && `number ${numbers.filter((other) => other.start <= start).length}`;
      const parts = [section.name, `the line "${words.trim().replace(/\s+/g, " ")}"`, which];
      return { value, unit, digits, place: parts.filter(Boolean).join(", ") };
    });
  });
}

/** Each value that a reader could take from it, labelled or not. A percentage counts as a fraction too. */
export function shownValues({ sections, figures }: Content): number[] {
  const cells = sections.filter(({ header, rows }) => !header || rows.length <= MAX_RESULT_ROWS)
    .flatMap(({ header = [], rows }) => [...header, ...rows.flatMap(({ cells }) => cells)]);
  const numbers = [...cells, ...figures.flatMap(({ labels }) => labels)].flatMap(numbersIn);
  return [...new Set(numbers.flatMap(({ value, isPercent }) => isPercent ? [value, value / 100] : value))];
}
