import { causeOf, InputError, messageOf } from "../../core/errors.ts";
import { decodeText } from "../../core/package/decode.ts";
import { finiteNumber, isObject, type Json, type JsonObject, parseJson, previewJson } from "./json.ts";

/** What Python's `strip` removes. Fingerprints are taken after it. */
// deno-lint-ignore no-control-regex
const SPACE = /[\p{White_Space}\x1c-\x1f]/u;
const MAX_DEPTH = 200;

/** Reads a JSON object that a person or an agent wrote, and hands it to `parse`. Errors name the file. */
export function readJsonFile<T>(path: string, maxBytes: number, parse: (fields: JsonObject) => T): T {
  try {
    const info = Deno.lstatSync(path);
    if (info.isSymlink) throw new InputError("it is a symbolic link. Name the file itself");
    if (!info.isFile) {
      throw new InputError(`it is ${info.isDirectory ? "a folder" : "a special file"}. Name a JSON file`);
    }
    if (info.size > maxBytes) throw new InputError(`it is larger than the limit of ${maxBytes} bytes`);
    return parse(parseJsonObject(Deno.readFileSync(path)));
  } catch (error) {
    throw new InputError(`${path}: ${causeOf(error)}.`, { cause: error });
  }
}

export function parseJsonObject(bytes: Uint8Array): JsonObject {
  let value: Json;
  try {
    value = parseJson(decodeText(bytes));
  } catch (error) {
    const cause = error instanceof RangeError ? "nested too deeply" : messageOf(error).replace(/\s+/g, " ");
    throw new InputError(`it is not valid JSON (${cause}). Write plain JSON, with no comment, fence or trailing comma`);
  }
  return objectField(value, "the top level");
}

export function wrongField(name: string, wanted: string, value: Json | undefined): InputError {
  if (value === undefined) return new InputError(`${name} is missing; it must be ${wanted}`);
  return new InputError(`${name} must be ${wanted}, not ${previewJson(value).replace(/(?<=^.{80}).+/su, "…")}`);
}

export function objectField(value: Json | undefined, name: string): JsonObject {
  if (!isObject(value)) throw wrongField(name, "an object", value);
  return value;
}

/** A misspelt field would otherwise be dropped, and with it a check or a limit. */
export function refuseUnknown(fields: JsonObject, known: readonly string[], prefix = ""): void {
  const unknown = Object.keys(fields).find((key) => !known.includes(key));
  if (unknown === undefined) return;
  throw new InputError(`${prefix}${unknown.slice(0, 80)} is not a known field; the fields are ${known.join(", ")}`);
}

/** Text without the space around it. */
export function textField(value: Json | undefined, name: string, maxLength: number, minLength = 1): string {
  const text = typeof value === "string" ? stripped(value) : undefined;
  const length = [...text ?? ""].length;
  if (text === undefined || length < minLength || length > maxLength) {
    throw wrongField(name, `a string of ${minLength} to ${maxLength} characters`, value);
  }
  if (text.includes("\0") || !text.isWellFormed()) throw wrongField(name, "valid Unicode without NUL", value);
  return text;
}

export function numberField(value: Json | undefined, name: string, min = -Infinity, max = Infinity): number {
  const number = finiteNumber(value);
  if (number !== undefined && number >= min && number <= max) return number;
  const range = max < Infinity ? ` from ${min} to ${max}` : min > -Infinity ? ` of at least ${min}` : "";
  throw wrongField(name, `a finite number${range}`, value);
}

export function listField<T>(
  value: Json | undefined,
  name: string,
  maxItems: number,
  parse: (item: Json, name: string) => T,
): T[] {
  if (!Array.isArray(value) || value.length > maxItems) throw wrongField(name, `a list of at most ${maxItems}`, value);
  return value.map((item, index) => parse(item, `${name}[${index}]`));
}

/** Refuses what parses but cannot be written back: 1e999, half a surrogate pair, endless nesting. */
export function assertPortable(value: Json, name: string, depth = 0): void {
  if (depth > MAX_DEPTH) throw new InputError(`${name} is nested more than ${MAX_DEPTH} deep`);
  if (typeof value === "number" && !Number.isFinite(value)) throw new InputError(`${name} holds an infinite number`);
  if (typeof value === "string" && !value.isWellFormed()) throw new InputError(`${name} holds invalid Unicode`);
  if (value === null || typeof value !== "object") return;
  for (const part of Object.entries(value).flat()) assertPortable(part, name, depth + 1);
}

function stripped(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && SPACE.test(text[start]!)) start++;
  while (end > start && SPACE.test(text[end - 1]!)) end--;
  return text.slice(start, end);
}
