import { UNKNOWN as ANY } from "../paths.ts";
import { isExactText, joinText, type Value } from "./values.ts";

const MAX_WIDTH = 20;
const MAX_PATTERN = 100;
const MAX_SUBJECT = 200;

/** Fills a template in the way of C's `sprintf`. */
export function printf(template: string, values: readonly Value[], text: (value: Value) => string): string {
  let next = 0;
  const filled = template.replace(
    /%(?:(\d)\$)?([-+ #0]{0,3})(\d{0,3})(?:\.(\d{1,2}))?([a-zA-Z%])/g,
    (_, position: string, flags: string, width: string, digits: string | undefined, type: string) => {
      if (type === "%") return "%";
      const value = values[position ? Number(position) - 1 : next++];
      if (value === undefined || /[-+ #]/.test(flags) || Number(width) > MAX_WIDTH) return ANY;
      const shown = type === "f" && typeof value === "number"
        ? value.toFixed(Number(digits ?? 6))
        : digits === undefined && (type === "s" || (/[diug]/.test(type) && Number.isInteger(value)))
        ? text(value)
        : ANY;
      return shown.includes(ANY) ? shown : shown.padStart(Number(width), flags ? "0" : " ");
    },
  );
  return joinText([filled]);
}

/** A program's own regular expression, if it is plain enough to mean the same here and to take no time on `subject`. */
export function plainPattern(pattern: Value | undefined, subject: string, flags = ""): RegExp | undefined {
  if (typeof pattern !== "string" || pattern.length > MAX_PATTERN || subject.length > MAX_SUBJECT) return undefined;
  // A star is a quantifier only after a dot or a class. Elsewhere it may be unknown text.
  const isKnown = isExactText(pattern.replace(/[.\]]\*/g, ""));
  const repeats = pattern.match(/[*+?|]/g)?.length ?? 0;
  if (!isKnown || repeats > 2 || /\)[*+]|\(\?|\[:|\{|\\[^\\./dws_()[\]$-]/.test(pattern)) return undefined;
  try {
    return new RegExp(pattern, flags);
  } catch {
    return undefined;
  }
}
