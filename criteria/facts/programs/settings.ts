import { parseSettings } from "../dependencies/manifests.ts";
import type { Entry, Tree } from "../tree.ts";
import { shorten } from "../words.ts";
import type { Call } from "./call.ts";
import type { Evaluator } from "./evaluator.ts";
import { isExactText, List, type Slots, Table, UNKNOWN, type Value } from "./values.ts";

/** A larger file is data. */
const MAX_SETTINGS_BYTES = 64_000;
const MAX_VALUES = 3000;
const MAX_NESTING = 12;

export type SettingsFormat = "json" | "yaml" | "toml" | "ini";

/** A table that holds just what its file gives, in a language where asking for another key is an error. */
class StrictTable extends Table {
  #mayHaveChanged = false;

  constructor(slots: Slots, readonly source: Entry) {
    super(slots);
  }

  override escape(call: Call): void {
    this.#mayHaveChanged = true;
    super.escape(call);
    for (const value of this.slots.values.values()) {
      if (value instanceof StrictTable && !value.#mayHaveChanged) value.escape(call);
    }
  }

  override index(run: Evaluator, key: Value, line?: number): Value {
    const { values, open, wasAsked } = this.slots;
    const isAbsent = isExactText(key) && !values.has(key) && !open && !wasAsked && !values.has("<<");
    if (line && isAbsent && !this.#mayHaveChanged && run.site(line, "lookup").reach === "always") {
      run.report(line, "lookup", {
        kind: "missing-key",
        message: `reads the setting ${shorten(key)}, which ${this.source.path} does not give`,
        fix: `Add ${shorten(key)} to ${this.source.path}, with the value that the paper used.`,
        // The reader, or an earlier step, may write the file anew.
        certain: false,
      });
    }
    return super.index(run, key, line);
  }
}

/** A shipped settings file as values, with each string traced to its line. Unknown if it is large or malformed. */
export function readSettings(
  run: Evaluator,
  tree: Tree,
  entry: Entry | undefined,
  format: SettingsFormat,
  dotted = false,
  isStrict = false,
): Value {
  if (!entry || entry.file.size > MAX_SETTINGS_BYTES) return UNKNOWN;
  run.spend(entry.file.size >> 4);
  const content = tree.content(entry);
  const data = format === "ini" ? parseIni(tree.lines(entry)) : parseSettings(`.${format}`, content);
  let room = MAX_VALUES;
  const convert = (value: unknown, depth: number): Value => {
    if (--room < 0 || depth > MAX_NESTING) return UNKNOWN;
    if (typeof value === "string") {
      if (/[/\\.]/.test(value) && room > MAX_VALUES - 300) run.files.noteOrigin(value, tree.placeOf(entry, value));
      return value;
    }
    if (typeof value === "number" || typeof value === "boolean" || value === null) return value;
    if (Array.isArray(value)) return new List(value.map((item) => convert(item, depth + 1)));
    if (typeof value !== "object" || value instanceof Date) return UNKNOWN;
    const table = Table.of(Object.entries(value).map(([key, item]) => [key, convert(item, depth + 1)]), dotted);
    // YAML's keys may be numbers, which an object spells as text.
    table.slots.open = format === "yaml" && Object.keys(value).some((key) => /^(?:\d+|true|false)$/.test(key));
    return isStrict ? new StrictTable(table.slots, entry) : table;
  };
  return Object.keys(data).length === 0 ? UNKNOWN : convert(data, 0);
}

/** Sections of keys in lower case. Keys before any section, as in `.env`, are in the section "". */
function parseIni(lines: readonly string[]): Record<string, Record<string, string>> {
  const sections = new Map<string, Map<string, string>>();
  let name = "";
  for (const line of lines) {
    name = /^\[([^\]]+)\]/.exec(line)?.[1] ?? name;
    const [, key, value] = /^(?:export )?(\w[\w. -]{0,80})[=:](.*)/.exec(line) ?? [];
    const section = sections.getOrInsertComputed(name, () => new Map(name === "" ? [] : sections.get("DEFAULT")));
    const text = value?.trim().replace(/%\((\w+)\)s/g, (_, other) => section.get(other) ?? "*").replace(
      /\$\{[^}$]*\}/g,
      "*",
    );
    if (key) section.set(name === "" ? key.trim() : key.trim().toLowerCase(), text!);
  }
  return Object.fromEntries([...sections].map(([section, keys]) => [section, Object.fromEntries(keys)]));
}
