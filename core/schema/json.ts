import { Buffer } from "node:buffer";
import { compareText, sha256Hex } from "../system/hash.ts";

/**
 * JSON as Python reads it, which task fingerprints are defined by: `1` is an integer of any size (a bigint here) and
 * `1.0` a float (a number), and the two are written back differently.
 */
export type Json = null | boolean | bigint | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

const MAX_PREVIEW_CHARACTERS = 1000;
/** The only characters that the order of code units misplaces. */
const SURROGATE = /[\ud800-\udfff]/;

export function parseJson(text: string): Json {
  return JSON.parse(
    text,
    (_key, value: unknown, context?: { source?: string }) =>
      typeof value === "number" && /^-?\d+$/.test(context!.source!) ? BigInt(context!.source!) : value,
  );
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** An object without the keys whose value is null. Anything else is left as it is. */
export function withoutNulls(value: unknown): unknown {
  return isObject(value) ? Object.fromEntries(Object.entries(value).filter(([, item]) => item !== null)) : value;
}

/** The value as a finite number, if it is one. */
export function finiteNumber(value: Json | undefined): number | undefined {
  const isNumber = typeof value === "number" || typeof value === "bigint";
  return isNumber && Number.isFinite(Number(value)) ? Number(value) : undefined;
}

/** Keys in code point order, and no spaces unless `indent` is given. */
export function formatJson(value: Json, indent = ""): string {
  return format(value, indent, indent && "\n", floatText);
}

export function jsonFingerprint(value: Json): string {
  return sha256Hex(formatJson(value));
}

/** Equal for equal values: key order does not count, and 1 equals 1.0. */
export function comparableJson(value: Json): string {
  return format(value, "", "", (float) => Number.isInteger(float) ? `${BigInt(float)}` : `${float}`);
}

export function previewJson(value: Json): string {
  const text = formatJson(value);
  return text.length > MAX_PREVIEW_CHARACTERS ? `${text.slice(0, MAX_PREVIEW_CHARACTERS).toWellFormed()}…` : text;
}

export function byCodePoint(a: string, b: string): number {
  return SURROGATE.test(a) || SURROGATE.test(b) ? Buffer.compare(Buffer.from(a), Buffer.from(b)) : compareText(a, b);
}

function format(value: Json, indent: string, margin: string, float: (value: number) => string): string {
  if (typeof value === "bigint") return `${value}`;
  if (typeof value === "number") return float(value);
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const inner = margin + indent;
  const items = Array.isArray(value)
    ? value.map((item) => format(item, indent, inner, float))
    : Object.keys(value).sort(byCodePoint)
      .map((key) => `${JSON.stringify(key)}:${indent && " "}${format(value[key]!, indent, inner, float)}`);
  const body = items.length === 0 ? "" : inner + items.join(`,${inner}`) + margin;
  return Array.isArray(value) ? `[${body}]` : `{${body}}`;
}

/** Python's `repr`: the same shortest digits as JavaScript's, but a point always, and exponents from other sizes. */
function floatText(value: number): string {
  if (!Number.isFinite(value)) return `${value}`;
  if (Object.is(value, -0)) return "-0.0";
  const [digits, exponent] = value.toExponential().split("e") as [string, string];
  if (Number(exponent) < -4 || Number(exponent) >= 16) {
    return `${digits}e${exponent[0]}${exponent.slice(1).padStart(2, "0")}`;
  }
  return Number.isInteger(value) ? `${value}.0` : `${value}`;
}
