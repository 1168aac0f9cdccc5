import { cached } from "../../lookups.ts";
import TABLE from "./exports.txt" with { type: "text" };

/**
 * `exports.txt` has a line for each package, commonest first: its name, the packages that it attaches, a colon, and
 * every function and data set that attaching it brings. They were listed from the packages' own files, in their releases
 * of 2022 and 2026 together. `?` marks a package of which only the older release was at hand.
 */
const LINES = new Map(
  TABLE.trim().split("\n").map((line) => {
    const colon = line.indexOf(":");
    const [name, ...attached] = line.slice(0, colon).split(" ");
    return [name!.replace("?", ""), { attached, isDated: name!.endsWith("?"), names: `${line.slice(colon + 1)} ` }];
  }),
);

/** What every R session starts with. */
export const DEFAULT_PACKAGES = ["base", "stats", "utils", "graphics", "grDevices", "methods", "datasets"];

const exportsOf = cached((name: string) => new Set(LINES.get(name)?.names.split(" ")));
let providers: Map<string, string[]> | undefined;

export function isFamiliar(name: string): boolean {
  return LINES.has(name);
}

/** Whether today's release may have names that are not listed. */
export function isDated(name: string): boolean {
  return LINES.get(name)?.isDated ?? false;
}

export function exports(from: string, name: string): boolean {
  return isFamiliar(from) && exportsOf(from).has(name);
}

/** The package, and those that come with it. */
export function attachedWith(name: string, found: Set<string> = new Set()): Set<string> {
  if (!found.has(name)) {
    found.add(name);
    for (const other of LINES.get(name)?.attached ?? []) attachedWith(other, found);
  }
  return found;
}

/** Commonest first. */
export function providersOf(name: string): readonly string[] {
  if (!providers) {
    providers = new Map();
    for (const from of LINES.keys()) for (const each of exportsOf(from)) providers.getOrInsert(each, []).push(from);
  }
  return providers.get(name) ?? [];
}
