/** Reads the values of options. */
import { InvalidArgumentError } from "commander";

const DAY_SECONDS = 86_400;
const SIZE_UNITS: Record<string, number> = { "": 1e6, "k": 1e3, "m": 1e6, "g": 1e9, "t": 1e12 };

export function wholeNumber(min: number, max?: number): (text: string) => number {
  return (text) => {
    const number = /^\d+$/.test(text) ? Number(text) : NaN;
    if (number >= min && number <= (max ?? Number.MAX_SAFE_INTEGER)) return number;
    throw new InvalidArgumentError(`Give a whole number from ${min}${max === undefined ? "" : ` to ${max}`}.`);
  };
}

export function seconds(max = DAY_SECONDS): (text: string) => number {
  return (text) => {
    if (Number(text) > 0 && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a number of seconds above 0, and at most ${max}.`);
  };
}

export function parseSize(text: string): number {
  const [, number, unit = ""] = /^(\d{1,15}(?:\.\d+)?) ?(?:([kmgt])i?b?)?$/i.exec(text.trim()) ?? [];
  const bytes = Math.round(Number(number) * SIZE_UNITS[unit.toLowerCase()]!);
  if (bytes > 0) return bytes;
  throw new InvalidArgumentError("Give a size, such as 500MB or 5GB.");
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function collectIds(list: string, earlier: string[] = []): string[] {
  return [...new Set([...earlier, ...list.split(/[\s,]+/).filter(Boolean)])];
}

/** Values may be separated by commas, and the option repeated. */
export function several<T>(parse: (text: string) => T): (list: string, earlier?: T[]) => T[] {
  return (list, earlier = []) => [...new Set([...earlier, ...list.split(",").map((text) => parse(text.trim()))])];
}

export function oneOf(choices: readonly string[]): (text: string) => string {
  return (text) => {
    if (choices.includes(text)) return text;
    throw new InvalidArgumentError(`Give one of ${choices.join(", ")}.`);
  };
}
