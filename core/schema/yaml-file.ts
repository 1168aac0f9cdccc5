/** YAML that people write by hand, and the looser kinds of field that they expect of it. */
import { CORE_SCHEMA, load } from "js-yaml";
import * as z from "zod";
import { causeOf, InputError, messageOf } from "../system/errors.ts";
import { sha256Hex } from "../system/hash.ts";
import { decodeText } from "../package/decode.ts";
import { MIB } from "../package/limits.ts";
import { REASON_LENGTH } from "../model/plan.ts";
import { list, text } from "./fields.ts";
import { withoutNulls } from "./json.ts";

/** Reads YAML or JSON, and hands it to `parse` with the file's digest. Errors name the file. */
export function readYamlFile<T>(path: string, parse: (value: unknown, sha256: string) => T): T {
  try {
    const { isFile, size } = Deno.statSync(path);
    if (!isFile || size > MIB) throw new InputError("it is not a YAML or JSON file of at most 1 MB");
    const bytes = Deno.readFileSync(path);
    // A key with nothing after it is what an editor leaves when the last item goes.
    return parse(withoutNulls(parseYaml(decodeText(bytes))), sha256Hex(bytes));
  } catch (error) {
    throw new InputError(`${path}: ${causeOf(error).replace(/\.$/, "")}.`, { cause: error });
  }
}

function parseYaml(pasted: string): unknown {
  // What a page, a chat or an editor adds, and no option of the parser allows: a fence, hard spaces and tabs.
  const yaml = pasted.replace(/^```\w*(?=\r?$)/gm, "").replaceAll("\u00A0", " ")
    .replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length));
  if (yaml.trim() === "") throw new InputError("it is empty. See docs/plans.md for its fields");
  try {
    return load(yaml, { schema: CORE_SCHEMA, maxAliases: 0 });
  } catch (error) {
    const cause = messageOf(error).split("\n")[0]!;
    if (/maxAliases/.test(cause)) {
      throw new InputError("it uses YAML's anchors, which are not read. Write each value out");
    }
    throw new InputError(`it is not valid YAML or JSON (${cause})`);
  }
}

export const VERSION = z.literal([1, "1", "1.0"], "must be 1, in this version of reprojury").optional();

export const SWITCH = z.union(
  [z.boolean(), z.stringbool({ truthy: ["yes", "on"], falsy: ["no", "off"] })],
  "must be true or false",
);

const LIST_OF_TEXTS = list(text(2000), 500);

/** A list of texts, or a single one. */
export const TEXTS = z.preprocess((value) => typeof value === "string" ? [value] : value, LIST_OF_TEXTS).default([]);

/** `name: reason` on each line. With `otherwise` for a reason, a plain list of names will do. */
export function reasons(otherwise?: string) {
  const reason = z.preprocess((value) => value ?? otherwise, text(REASON_LENGTH, 1, "a reason"));
  return z.preprocess((value) => {
    const names = LIST_OF_TEXTS.safeParse([value].flat()).data;
    return names && (otherwise || names.length === 0) ? Object.fromEntries(names.map((name) => [name, null])) : value;
  }, z.record(z.string(), reason, 'must be lines of "criterion: reason"')).default({});
}
