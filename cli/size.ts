import { InvalidArgumentError } from "commander";

const UNITS: Record<string, number> = { "": 1e6, "k": 1e3, "m": 1e6, "g": 1e9, "t": 1e12 };

export function parseSize(text: string): number {
  const [, number, unit = ""] = /^(\d+(?:\.\d+)?) ?(?:([kmgt])i?b?)?$/i.exec(text.trim()) ?? [];
  const bytes = Math.round(Number(number) * UNITS[unit.toLowerCase()]!);
  if (bytes > 0) return bytes;
  throw new InvalidArgumentError("Give a size, such as 500MB or 5GB.");
}
