/** Reading a table that a user gives, as an editor or a spreadsheet saves it. */

import { parse as parseCsv } from "csv-parse/sync";
import { causeOf, InputError, messageOf } from "./errors.ts";

export const DELIMITERS = ["\t", ",", ";"];

export function readBytes(path: string): Uint8Array {
  try {
    return Deno.readFileSync(path);
  } catch (error) {
    throw new InputError(`Cannot read ${path}: ${causeOf(error)}.`, { cause: error });
  }
}

export interface ParsedRecord {
  record: string[];
  info: { lines: number };
}

/** `path` is for the message of the `InputError`. */
export function parseRecords(path: string, text: string, delimiter: string): ParsedRecord[] {
  const parse = (options: { quote?: false; relax_quotes?: true }): ParsedRecord[] =>
    parseCsv(text, { ...options, delimiter, relax_column_count: true, info: true }) as unknown as ParsedRecord[];
  try {
    return parse({});
  } catch {
    // It was not saved by a spreadsheet. Between tabs, a quotation mark is then just a character.
  }
  try {
    return parse(delimiter === "\t" ? { quote: false } : { relax_quotes: true });
  } catch (error) {
    throw new InputError(`${path} cannot be read as a table. ${messageOf(error)}. Check its quotation marks.`);
  }
}
