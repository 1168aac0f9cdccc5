/** Settings that Python programs read from files and from the environment. */

import { UNKNOWN as ANY } from "../../paths.ts";
import type { Entry } from "../../tree.ts";
import type { Call, LibraryFunction } from "../call.ts";
import type { Evaluator } from "../evaluator.ts";
import { Handle } from "../files.ts";
import { Library } from "../functions.ts";
import { readSettings, type SettingsFormat } from "../settings.ts";
import { isExactText, itemsOf, joinText, List, Slots, Table, textOf, UNKNOWN, type Value } from "../values.ts";
import { copyOf } from "./builtins.ts";
import type { Python } from "./python.ts";
import { float, str } from "./text.ts";

const MAX_DEPTH = 6;
/** By the system, by launchers and by schedulers. */
const SET_BY_SYSTEM =
  /^(?:PATH|USER|PWD|SHELL|TERM|LANG|TMPDIR)$|RANK|WORLD_SIZE|^(?:SLURM|PBS|SGE|OMPI|CUDA|CONDA|MASTER|PYTHON|LD)/;

/** A word of a command line, as the libraries that guess its type read it. */
export function literal(word: string): Value {
  if (/^(?:true|false)$/i.test(word)) return word.toLowerCase() === "true";
  if (/^(?:None|null)$/.test(word)) return null;
  if (/^-?\d+$/.test(word)) return Number(word);
  return /^-?\.?\d/.test(word) && Number.isFinite(Number(word))
    ? float(Number(word))
    : /^[[({<]|^\*$/.test(word)
    ? UNKNOWN
    : word;
}

function settings({ run }: Call, entry: Entry | undefined, format: SettingsFormat, dotted = false): Value {
  // A sample of results may have other keys than a run will write.
  const isStrict = !dotted && format !== "ini" && !entry?.traits.results;
  return readSettings(run, (run.semantics as Python).context.tree, entry, format, dotted, isStrict);
}

function fromHandle(format: SettingsFormat): LibraryFunction {
  return (call) => {
    const from = call.value(0, "stream", "fp");
    const isPath = format === "toml" && call.name.endsWith("load") && !(from instanceof Handle) && textOf(from) !== ANY;
    return settings(
      call,
      from instanceof Handle ? from.entry : isPath ? call.run.files.read(from, call.line) : undefined,
      format,
    );
  };
}

/** Nested tables are merged, and not replaced. */
function mergeInto(run: Evaluator, into: Table, from: Value, depth = 0): void {
  if (!(from instanceof Table) || from.slots.open) {
    for (const each of into.slots.values.values()) {
      if (each instanceof Table && depth < MAX_DEPTH) mergeInto(run, each, UNKNOWN, depth + 1);
    }
    run.state.forget(into.slots);
  }
  for (const [key, value] of from instanceof Table ? from.slots.values : []) {
    const old = into.slots.values.get(key);
    run.spend(1);
    if (old instanceof Table && value instanceof Table && depth < MAX_DEPTH) mergeInto(run, old, value, depth + 1);
    else run.state.write(into.slots, key, value);
  }
}

/** `a.b=1` as a table. */
function nested(path: string, value: Value): Value {
  return path.split(".").reduceRight((inner: Value, key) => key === "" ? inner : Table.of([[key, inner]], true), value);
}

/** Fills in `${a.b}`, as OmegaConf does when a value is read. */
function interpolated(run: Evaluator, root: Value): Value {
  const at = (path: string): Value =>
    path.split(".").reduce((of: Value, key) => of instanceof Table ? of.index(run, key) : UNKNOWN, root);
  const fill = (text: string, depth: number): string =>
    joinText([text.replace(/\$\{([^${}]{1,200})\}/g, (_, path) => {
      run.spend(5);
      return depth < 3 && !run.isSpent ? fill(str(at(path)), depth + 1) : ANY;
    })]);
  const walk = (table: Value, depth: number): void => {
    for (const [key, value] of table instanceof Table && depth < MAX_DEPTH ? table.slots.values : []) {
      if (value === "???") (table as Table).slots.values.set(key, UNKNOWN);
      else if (typeof value !== "string") walk(value, depth + 1);
      else if (value.includes("${")) {
        (table as Table).slots.values.set(
          key,
          /^\$\{[^}]*\}$/.test(value) && typeof at(value.slice(2, -1)) !== "string"
            ? UNKNOWN
            : fill(value, 0).replace(/\$\{.*/, ANY),
        );
      }
    }
  };
  walk(root, 0);
  return root;
}

/** Hydra's configuration: the named file, the groups of its `defaults`, and the command's overrides. */
export function composeConfig(call: Call, folder: string, name: string, words: readonly string[]): Value {
  const { run } = call;
  const load = (path: string): Value =>
    settings(call, run.machine.find(`${folder}/${path.replace(/\.ya?ml$/, "")}.yaml`), "yaml", true);
  const main = load(name);
  if (!(main instanceof Table) || words.some((word) => !/^[+~]{0,2}[\w./]+=/.test(word))) return UNKNOWN;
  const overrides = new Map(
    words.map((word) => [word.slice(0, word.indexOf("=")).replace(/^[+~]+/, ""), word.slice(word.indexOf("=") + 1)]),
  );
  const config = new Table(new Slots(), true);
  const defaults = itemsOf(main.slots.values.get("defaults") ?? new List()).known;
  for (const item of defaults) {
    if (item === "_self_") mergeInto(run, config, main);
    else if (typeof item === "string") mergeInto(run, config, load(item));
    for (const [group, choice] of item instanceof Table ? item.slots.values : []) {
      const path = String(group);
      const chosen = overrides.get(path) ?? choice;
      overrides.delete(path);
      if (chosen === null || path.includes("hydra/")) continue;
      const part = load(`${path}/${textOf(chosen)}`);
      // A group's file may place itself anywhere, and bring further groups.
      const isPlain = part instanceof Table && !part.slots.values.has("defaults") && !path.includes("@") &&
        path !== "experiment";
      if (!isPlain) return UNKNOWN;
      mergeInto(run, config, nested(path.replaceAll("/", "."), part));
    }
  }
  if (!defaults.includes("_self_")) mergeInto(run, config, main);
  for (const [path, word] of overrides) {
    if (run.machine.exists(`${folder}/${path}`)) return UNKNOWN;
    mergeInto(run, config, nested(path, literal(word)));
  }
  return interpolated(run, config);
}

/** A `configparser.ConfigParser`, whose sections are its entries. */
class IniFile extends Table {
  override member(_run: Evaluator, name: string): Value {
    return new Library(`#ini.${name}`, this);
  }
}

/** `os.environ`. A variable that no step sets is taken to be unset where the code has a default for it. */
export class Environment extends Table {
  /** The variables that the code has asked about. `*` stands for those of a file that was not shipped. */
  readonly tested = new Set<Value>();

  override member(_run: Evaluator, name: string): Value | undefined {
    return name === "get" ? new Library("os.getenv") : undefined;
  }

  override has(key: Value): boolean | undefined {
    this.tested.add(key);
    return super.has(key);
  }

  override index(run: Evaluator, key: Value, line: number): Value {
    const { args, context } = run.semantics as Python;
    const isUnset = args && isExactText(key) && !this.slots.values.has(key) && !this.tested.has(key) &&
      !this.tested.has(ANY);
    if (
      isUnset && !SET_BY_SYSTEM.test(key) && !context.versions.mentions(key.toLowerCase()) &&
      run.site(line, "lookup").reach === "always"
    ) {
      run.report(line, "lookup", {
        kind: "unset-variable",
        message: `needs the environment variable ${key}, which no step sets and the docs do not name`,
        fix: `Say in the README what to set ${key} to, or give it a default.`,
        certain: false,
      });
    }
    return super.index(run, key, line);
  }
}

function variable(call: Call): Value {
  const { run, line } = call;
  const [name, fallback] = [call.value(0, "key"), call.get(1, "default")];
  const { slots, tested } = (run.semantics as Python).environment;
  tested.add(name);
  if (!isExactText(name)) return UNKNOWN;
  if (slots.values.has(name)) return slots.values.get(name)!;
  if (fallback === undefined || fallback === null || fallback === "") return UNKNOWN;
  run.files.noteOrigin(fallback, { entry: run.frame.entry, line }, name);
  return SET_BY_SYSTEM.test(name) ? UNKNOWN : fallback;
}

export const CONFIG_FUNCTIONS: Record<string, LibraryFunction> = {
  "json.load json.loads ujson.load simplejson.load commentjson.load": fromHandle("json"),
  "yaml.load yaml.safe_load yaml.full_load yaml.unsafe_load ruamel.yaml.safe_load ruamel.yaml.load": fromHandle("yaml"),
  "toml.load toml.loads tomllib.load tomllib.loads tomli.load": fromHandle("toml"),
  "omegaconf.OmegaConf.load": (call) =>
    interpolated(call.run, settings(call, call.run.files.read(call.value(0), call.line), "yaml", true)),
  "omegaconf.OmegaConf.merge": (call) => {
    const merged = new Table(new Slots(), true);
    for (const value of call.values) mergeInto(call.run, merged, copyOf(call, value, MAX_DEPTH, true));
    return merged;
  },
  "#dict.merge_from_file": (call) => {
    mergeInto(
      call.run,
      call.self as Table,
      settings(call, call.run.files.read(call.value(0), call.line), "yaml", true),
    );
    return null;
  },
  "#dict.merge_from_list": (call) => {
    const { known, isWhole } = itemsOf(call.get(0) ?? new List());
    if (!isWhole) mergeInto(call.run, call.self as Table, UNKNOWN);
    for (let index = 0; index + 1 < known.length; index += 2) {
      mergeInto(call.run, call.self as Table, nested(textOf(known[index]), literal(str(known[index + 1]))));
    }
    return null;
  },
  "configparser.ConfigParser configparser.RawConfigParser configparser.SafeConfigParser ConfigParser.ConfigParser":
    () => new IniFile(),
  "#ini.read #ini.read_file": (call) => {
    const { run, line } = call;
    const read = settings(call, run.files.read(call.value(0), line), "ini");
    for (const section of read instanceof Table ? read.slots.values.values() : []) {
      // Its keys are in any letter case.
      if (section instanceof Table) section.slots.open = true;
    }
    mergeInto(run, call.self as Table, read);
    return UNKNOWN;
  },
  "#ini.get": (call) =>
    call.run.index((call.self as Table).index(call.run, call.value(0)), call.text(1).toLowerCase(), call.line),
  "os.getenv": variable,
  "dotenv.load_dotenv": (call) => {
    const { run } = call;
    const read = settings(call, run.machine.find(textOf(call.get(0, "dotenv_path") ?? ".env")), "ini");
    (run.semantics as Python).environment.tested.add(ANY);
    const variables = read instanceof Table ? read.index(run, "") : UNKNOWN;
    for (const [name, value] of variables instanceof Table ? variables.slots.values : []) {
      (run.semantics as Python).environment.setIndex(run, name, textOf(value).replace(/^["']|["']$/g, ""));
    }
    return UNKNOWN;
  },
};
