import { causeOf, InputError, messageOf } from "../system/errors.ts";
import { decodeText } from "../package/decode.ts";
import { type Json, parseJson } from "./json.ts";

/** Reads JSON that a person or an agent wrote, and hands it to `parse`. Errors name the file. */
export function readJsonFile<T>(path: string, maxBytes: number, parse: (value: Json) => T): T {
  try {
    const info = Deno.lstatSync(path);
    if (info.isSymlink) throw new InputError("it is a symbolic link. Name the file itself");
    if (!info.isFile) {
      throw new InputError(`it is ${info.isDirectory ? "a folder" : "a special file"}. Name a JSON file`);
    }
    if (info.size > maxBytes) throw new InputError(`it is larger than the limit of ${maxBytes} bytes`);
    return parse(jsonIn(Deno.readFileSync(path)));
  } catch (error) {
    throw new InputError(`${path}: ${causeOf(error)}.`, { cause: error });
  }
}

export function jsonIn(bytes: Uint8Array): Json {
  try {
    return parseJson(decodeText(bytes));
  } catch (error) {
    const cause = error instanceof RangeError ? "nested too deeply" : messageOf(error).replace(/\s+/g, " ");
    throw new InputError(`it is not valid JSON (${cause}). Write plain JSON, with no comment, fence or trailing comma`);
  }
}
