import { hash } from "node:crypto";

export function sha256Hex(content: string | Uint8Array): string {
  return hash("sha256", content, "hex");
}

/** JSON with sorted keys, so that equal values hash alike whatever order they were built in. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_key, item: unknown) => {
    if (item === null || typeof item !== "object" || Array.isArray(item)) return item;
    return Object.fromEntries(Object.entries(item).sort(([a], [b]) => compareText(a, b)));
  });
}

/** Orders by code unit. Locale-aware order differs between machines, and so would digests. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
