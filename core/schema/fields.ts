/** The kinds of field that our file formats share, as zod schemas whose errors say what is wanted. */
import * as z from "zod";
import { InputError } from "../system/errors.ts";
import { type Json, previewJson } from "./json.ts";

/** What Python's `strip` removes. Fingerprints are taken after it. */
// deno-lint-ignore no-control-regex
const SPACE = /[\p{White_Space}\x1c-\x1f]/u;

/**
 * Throws an `InputError` that names the first faulty field. A schema's message continues the field's name, and one that
 * starts with "must be" is followed by the value found.
 */
export function parseWith<T>(schema: z.ZodType<T>, given: unknown): T {
  const { data, error } = schema.safeParse(given);
  if (!error) return data;
  const first = error.issues[0]!;
  // A misspelt field explains a missing one beside it. A later version of the format explains both.
  const misspelt = error.issues.findLast(({ code, path }) =>
    code === "unrecognized_keys" && path.every((step, at) => step === first.path[at])
  );
  const issue = /_version$/.test(String(first.path[0])) ? first : misspelt ?? first;
  const unknown = issue.code === "unrecognized_keys" ? [issue.keys[0]!.slice(0, 80)] : [];
  const name = [...issue.path, ...unknown]
    .map((step, at) => typeof step === "number" ? `[${step}]` : `${at > 0 ? "." : ""}${String(step)}`)
    .join("") || (unknown.length > 0 ? '""' : "the top level");
  if (!issue.message.startsWith("must be ")) throw new InputError(`${name} ${issue.message}`);
  // A single text may stand for a list of one.
  const value = issue.path.reduce((at, step) => typeof at === "string" ? at : Object(at)[step], given);
  if (value === undefined) throw new InputError(`${name} is missing; it ${issue.message}`);
  throw new InputError(`${name} ${issue.message}, not ${previewJson(value as Json).replace(/(?<=^.{80}).+/su, "…")}`);
}

/** An object with no other fields: a misspelt one would be dropped, and with it a check or a limit. */
export function fields<Shape extends z.ZodRawShape>(shape: Shape) {
  const unknown = `is not a known field; the fields are ${Object.keys(shape).join(", ")}`;
  return z.strictObject(shape, { error: ({ code }) => code === "unrecognized_keys" ? unknown : "must be an object" });
}

export function openFields<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.object(shape, "must be an object");
}

/** Text without the space around it. Its length is in characters. */
export function text(maxLength: number, minLength = 1, kind = "a string") {
  const wanted = `must be ${kind} of ${minLength} to ${maxLength} characters`;
  return z.string(wanted).overwrite(stripped)
    .refine((value) => value.length >= minLength && [...value].length <= maxLength, wanted)
    .refine((value) => !value.includes("\0") && value.isWellFormed(), "must be valid Unicode without NUL")
    .meta({ maxLength, not: { pattern: "\\u0000" }, ...minLength > 0 && { pattern: "\\S" } });
}

export function number(min = -Infinity, max = Infinity) {
  const range = max < Infinity ? ` from ${min} to ${max}` : min > -Infinity ? ` of at least ${min}` : "";
  const finite = z.number(`must be a finite number${range}`);
  return z.preprocess(asNumber, max < Infinity ? finite.min(min).max(max) : range ? finite.min(min) : finite);
}

export function wholeNumber(max = Number.MAX_SAFE_INTEGER) {
  const wanted = "must be a whole number below 2^53";
  const atLeastZero = "must be a finite number of at least 0";
  return z.preprocess(asNumber, z.number(atLeastZero).min(0).int(wanted).max(max, wanted));
}

export function version() {
  return z.preprocess(asNumber, z.literal(1, "must be 1"));
}

export function list<Item extends z.ZodType>(item: Item, maxItems: number) {
  return z.array(item, `must be a list of at most ${maxItems}`).max(maxItems);
}

export function oneOf<const Values extends readonly string[]>(values: Values) {
  return z.enum(values, `must be one of ${values.join(", ")}`);
}

export const SHA256 = z.string("must be 64 lower-case hex digits").trim().regex(/^[0-9a-f]{64}$/);

/** `parseJson` reads an integer as a bigint. */
function asNumber(value: unknown): unknown {
  return typeof value === "bigint" ? Number(value) : value;
}

function stripped(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && SPACE.test(text[start]!)) start++;
  while (end > start && SPACE.test(text[end - 1]!)) end--;
  return text.slice(start, end);
}
