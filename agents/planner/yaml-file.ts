import { CORE_SCHEMA, load } from "js-yaml";
import { causeOf, InputError, messageOf } from "../../core/errors.ts";
import { sha256Hex } from "../../core/hash.ts";
import { decodeText } from "../../core/package/decode.ts";
import { MIB } from "../../core/package/limits.ts";
import { REASON_LENGTH } from "../../core/plan.ts";
import { listField, objectField, textField, wrongField } from "../harness/fields.ts";
import type { Json, JsonObject } from "../harness/json.ts";

const MOST_ITEMS = 500;

/** Reads YAML or JSON that a person wrote, and hands it to `parse` with the file's digest. Errors name the file. */
export function readYamlFile<T>(path: string, parse: (fields: JsonObject, sha256: string) => T): T {
  try {
    const { isFile, size } = Deno.statSync(path);
    if (!isFile || size > MIB) throw new InputError("it is not a YAML or JSON file of at most 1 MB");
    const bytes = Deno.readFileSync(path);
    const fields = objectField(parseYaml(decodeText(bytes)), "the top level");
    // A key with nothing after it, as an editor leaves when the last item goes.
    return parse(Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null)), sha256Hex(bytes));
  } catch (error) {
    throw new InputError(`${path}: ${causeOf(error).replace(/\.$/, "")}.`, { cause: error });
  }
}

function parseYaml(pasted: string): Json {
  // The fence that a page or a chat puts around it. Its lines stay, so that an error gives the right one.
  const text = pasted.replace(/^```\w*(?=\r?$)/gm, "");
  if (text.trim() === "") throw new InputError("it is empty. See docs/plans.md for its fields");
  if (/(?:^|[\s[{,])\*\w/.test(text) && /(?:^|\s)&\w/.test(text)) {
    throw new InputError("it uses YAML's anchors, which are not read. Write each value out");
  }
  try {
    return load(text.replaceAll("\u00A0", " ").replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length)), {
      schema: CORE_SCHEMA,
    }) as Json;
  } catch (error) {
    throw new InputError(`it is not valid YAML or JSON (${messageOf(error).split("\n")[0]})`);
  }
}

export function switchField(value: Json | undefined, name: string, otherwise: boolean): boolean {
  if (value === undefined || typeof value === "boolean") return value ?? otherwise;
  if (typeof value === "string" && /^(?:yes|no|on|off)$/i.test(value)) return /^(?:yes|on)$/i.test(value);
  throw wrongField(name, "true or false", value);
}

/** A list of texts, or a single one. */
export function textsField(value: Json | undefined, name: string): string[] {
  const items = value === undefined ? [] : typeof value === "string" ? [value] : value;
  return listField(items, name, MOST_ITEMS, (item, name) => textField(item, name, 2000));
}

/** `name: reason` on each line. A plain list gives `otherwise` as the reason, if there is such a thing. */
export function reasonsField(
  value: Json | undefined,
  name: string,
  otherwise?: string,
): [name: string, reason: string][] {
  if (value === undefined || (Array.isArray(value) && value.length === 0)) return [];
  if (otherwise && (Array.isArray(value) || typeof value === "string")) {
    return textsField(value, name).map((key) => [key, otherwise]);
  }
  if (Array.isArray(value) || typeof value !== "object") throw wrongField(name, 'lines of "criterion: reason"', value);
  return Object.entries(value!).map((
    [key, reason],
  ) => [key, textField(reason ?? otherwise, `${name}.${key}, the reason,`, REASON_LENGTH)]);
}
