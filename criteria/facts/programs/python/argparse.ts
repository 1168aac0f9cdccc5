import { UNKNOWN as ANY } from "../../paths.ts";
import { listOf } from "../../words.ts";
import type { Call, LibraryFunction } from "../call.ts";
import type { Evaluator } from "../evaluator.ts";
import { Library } from "../functions.ts";
import { isExact, isExactText, itemsOf, List, Slots, Table, textOf, Thing, UNKNOWN, type Value } from "../values.ts";
import { CommandLine, defaultOf, type Option } from "./arguments.ts";
import { nearest } from "./imports.ts";
import type { Python } from "./python.ts";

const MAX_OPTIONS = 1000;
const SUPPRESS = "argparse.SUPPRESS";

/** An `argparse.ArgumentParser`, or one of `optparse`. */
export class Parser extends Thing {
  readonly options: Option[] = [];
  readonly defaults = new Map<string, Value>();
  readonly subcommands = new Map<string, Parser>();
  subcommand: { name?: string } | undefined;
  /** An option is surely required only if it is added as surely as its parser was made. */
  doubt = 0;
  isOptparse = false;
  /** It may have options that are not known. */
  isOpen = false;
  abbreviates = true;

  override member(_run: Evaluator, name: string): Value {
    // A group adds its options to the parser.
    if (name === "_action_groups") return List.of(this);
    if (name === "_optionals" || name === "_positionals") return this;
    this.isOpen ||= name.startsWith("_");
    return new Library(`#parser.${name}`, this);
  }

  override escape(): void {
    this.isOpen = true;
  }

  override truth(): boolean {
    return true;
  }

  /** The names of its options and of its subcommands' too. */
  names(): string[] {
    return [
      ...this.options.map(({ name }) => name),
      ...[...this.subcommands.values()].flatMap((each) => [...each.defaults.keys(), ...each.names()]),
    ];
  }
}

/** What `parse_args` gives. */
class Namespace extends Table {
  /** The code asks whether these are there before it reads them. */
  #tested = new Set<Value>();

  constructor(slots: Slots, private readonly parser: Parser) {
    super(slots, true);
  }

  /** Code that cannot be followed may be the package's own, and set options by name. */
  override escape({ run, name }: Call): void {
    this.slots.open ||= /^$|^\./.test(name) && (run.semantics as Python).context.setsMembersByName;
  }

  override has(key: Value): boolean | undefined {
    this.#tested.add(key);
    return super.has(key);
  }

  override member(run: Evaluator, name: string, line: number): Value {
    if (name === "__dict__") return new Table(this.slots);
    const value = super.member(run, name, line);
    if (value !== undefined) return value;
    const { context } = run.semantics as Python;
    if (this.slots.open || this.#tested.has(name) || name.startsWith("_") || context.assignsMember(name)) {
      return UNKNOWN;
    }
    // Code off this run's route may be meant for another script, which has the option.
    const isSure = run.site(line, "member").reach === "always";
    if (!isSure && (context.declaresOption(name) || this.parser.names().includes(name))) return UNKNOWN;
    const script = (this.parser.options[0]?.place ?? run.frame).entry.path;
    const near = nearest(name, this.parser.names());
    run.report(line, "member", {
      kind: "undefined-option",
      message: `reads the option ${name}, which the parser in ${script} does not define`,
      fix: near
        ? `Write ${near} if that is meant, or else add --${name} to the parser in ${script}.`
        : `Add --${name} to the parser in ${script}, or remove this use.`,
      certain: !this.parser.names().includes(name),
    });
    return UNKNOWN;
  }
}

function made(call: Call): Parser {
  const parser = new Parser();
  parser.doubt = call.run.doubt;
  parser.abbreviates = call.named.get("allow_abbrev") !== false;
  parser.isOpen = call.open ||
    ["prefix_chars", "fromfile_prefix_chars", "argument_default", "option_list"].some((name) => call.named.has(name));
  const parents = itemsOf(call.named.get("parents") ?? new List());
  for (const parent of [...parents.known, ...parents.isWhole ? [] : [UNKNOWN]]) {
    parser.isOpen ||= !(parent instanceof Parser) || parent.isOpen;
    if (!(parent instanceof Parser)) continue;
    parser.options.push(...parent.options.slice(0, MAX_OPTIONS - parser.options.length));
    for (const [name, value] of parent.defaults) parser.defaults.set(name, value);
  }
  return parser;
}

function addArgument(call: Call): Value {
  const { run, named, values, line } = call;
  const parser = call.self as Parser;
  const words = values.filter(isExactText);
  if (call.open || words.length === 0 || words.length < values.length || parser.options.length >= MAX_OPTIONS) {
    return parser.isOpen = true, UNKNOWN;
  }
  const flags = words.filter((word) => word.startsWith("-"));
  const given = named.get("action") ?? "store";
  const action = given instanceof Library ? given.name : textOf(given);
  const isToggle = action === "argparse.BooleanOptionalAction";
  const isBare = isToggle || /^(?:store_(?:true|false|const)|count|append_const|version|help)$/.test(action);
  const count = named.get("nargs") ?? null;
  const isOpaque = !(isBare || /^(?:store|append)$/.test(action)) || /count|append_const/.test(action) ||
    count instanceof Thing || count === "...";
  const [least, most] = isBare
    ? [0, 0]
    : typeof count === "number"
    ? [count, count]
    : count === "?"
    ? [0, 1]
    : count === "+"
    ? [1, Infinity]
    : count !== null
    ? [0, Infinity]
    : [isOpaque ? 0 : 1, 1];
  const spelled = flags.find((flag) => flag.startsWith("--")) ?? words[0]!;
  const name = textOf(
    named.get("dest") ?? (flags.length > 0 ? spelled.replace(/^-+/, "").replaceAll("-", "_") : spelled),
  );
  const type = named.get("type");
  const implied = action === "store_true"
    ? false
    : action === "store_false"
    ? true
    : flags.length === 0 && count === ANY
    ? new List()
    : null;
  parser.isOpen ||= name.includes(ANY);
  parser.options.push({
    flags: isToggle ? [...flags, ...flags.map((flag) => flag.replace("--", "--no-"))] : flags,
    name,
    least,
    most,
    isList: !isBare && count !== null && count !== "?",
    constant: action === "store_true" || isToggle
      ? true
      : action === "store_false"
      ? false
      : named.get("const") ?? null,
    fallback: named.has("default")
      ? named.get("default")!
      : parser.defaults.has(name)
      ? parser.defaults.get(name)!
      : implied,
    isRequired: run.doubt === parser.doubt &&
      (flags.length === 0 ? least > 0 : named.get("required") === true),
    choices: named.get("choices"),
    // optparse names its types.
    convert: typeof type === "string" ? new Library(type === "string" || type === "choice" ? "str" : type) : type,
    isOpaque,
    appends: action === "append",
    isSettingsFile: named.get("is_config_file") === true || named.has("is_config_file_arg"),
    place: { entry: run.frame.entry, line },
  });
  return UNKNOWN;
}

function parse(call: Call, parser: Parser, words: readonly string[] | undefined, into: Slots, isStrict: boolean): void {
  const { run } = call;
  const python = run.semantics as Python;
  const isOwnCommand = words !== undefined && python.isCommand(words) &&
    !parser.options.some(({ isSettingsFile }) => isSettingsFile);
  const line = new CommandLine(call, parser.options, {
    abbreviates: parser.abbreviates,
    hasSubcommands: parser.subcommand !== undefined,
    isChecked: isOwnCommand,
  });
  line.read(words ?? []);
  for (const option of parser.options.filter(({ isSettingsFile }) => isSettingsFile)) {
    const given = new Map(line.values);
    line.read(wordsInFile(call, given.get(option.name) ?? option.fallback));
    for (const [name, value] of given) line.values.set(name, value);
  }
  if (line.wantsHelp) return void (run.flow ??= { how: "exit", value: null });
  if (isStrict && !parser.isOpen) line.refuseExtras();
  if (!parser.isOpen) line.refuseMissing();
  const set = (name: string, value: Value): void => run.state.write(into, name, value);
  for (const [name, value] of parser.defaults) if (!into.values.has(name)) set(name, value);
  for (const option of parser.options) {
    const isSuppressed = option.fallback instanceof Library && option.fallback.name === SUPPRESS;
    if (line.values.has(option.name)) set(option.name, line.values.get(option.name)!);
    else if (!into.values.has(option.name) && !isSuppressed) set(option.name, defaultOf(run, option));
    into.open ||= isSuppressed || (option.isOpaque === true && line.values.has(option.name));
  }
  into.open ||= parser.isOpen;
  if (!parser.subcommand) return;
  const [word, ...rest] = line.remainder ?? [];
  const chosen = parser.subcommands.get(word ?? "");
  if (parser.subcommand.name) set(parser.subcommand.name, chosen ? word! : UNKNOWN);
  if (chosen) {
    for (const [name, value] of chosen.defaults) set(name, value);
    return parse(call, chosen, rest, into, isStrict);
  }
  into.open = true;
  if (!parser.isOpen && !line.isLoose && line.extras.length === 0 && /^[a-z][\w-]*$/.test(word ?? "")) {
    const known = listOf(parser.subcommands.keys(), 6);
    line.refuse(
      "bad-choice",
      `gives the subcommand ${word}, but ${run.frame.entry.path} has only ${known}`,
      "Give one of the subcommands that it has.",
    );
  }
}

/** The lines `name = value` of configargparse's file, as options. */
function wordsInFile({ run, line }: Call, path: Value): string[] {
  const entry = run.files.read(path, line);
  const lines = entry ? (run.semantics as Python).context.tree.lines(entry).slice(0, MAX_OPTIONS) : [];
  return lines.flatMap((text) => {
    const [, name, value = ""] = /^([\w-]+) *[=:]([^#]*)/.exec(text) ?? [];
    return !name || /^ ?false/i.test(value) ? [] : [`--${name}=${value.trim()}`];
  });
}

function parseArguments(call: Call): Value {
  const { run, name } = call;
  const parser = call.self as Parser;
  const [given, existing] = [call.get(0, "args") ?? null, call.get(1, "namespace")];
  const words = (run.semantics as Python).words(run, given);
  const namespace = existing instanceof Table ? existing : new Namespace(new Slots(), parser);
  const isPair = name.includes("known") || parser.isOptparse;
  parse(call, parser, words, namespace.slots, !isPair);
  if (existing instanceof Thing && !(existing instanceof Table)) {
    for (const [key, value] of namespace.slots.values) run.setMember(existing, String(key), value);
    return existing;
  }
  // The words come from somewhere that is not known, such as a file of settings.
  if (words === undefined && given !== null && !run.isUnreached) run.state.forget(namespace.slots);
  return isPair ? new List([namespace, new List(itemsOf(UNKNOWN))]) : namespace;
}

export const ARGPARSE_FUNCTIONS: Record<string, LibraryFunction> = {
  "argparse.ArgumentParser": made,
  "configargparse.ArgumentParser configargparse.ArgParser": (call) => Object.assign(made(call), { isOpen: true }),
  "optparse.OptionParser": (call) => Object.assign(made(call), { isOptparse: true }),
  "#parser.add_argument #parser.add #parser.add_option": addArgument,
  "#parser.add_argument_group #parser.add_mutually_exclusive_group": (call) => call.self!,
  "#parser.add_subparsers": (call) => {
    const name = call.named.get("dest");
    (call.self as Parser).subcommand = {
      name: isExactText(name) ? name : undefined,
    };
    return call.self!;
  },
  "#parser.add_parser": (call) => {
    const [parent, child] = [call.self as Parser, made(call)];
    const names = [call.value(0, "name"), ...itemsOf(call.named.get("aliases") ?? new List()).known];
    for (const name of names) {
      if (isExact(name)) parent.subcommands.set(String(name), child);
      else parent.isOpen = true;
    }
    return child;
  },
  "#parser.set_defaults": (call) => {
    const parser = call.self as Parser;
    parser.isOpen ||= call.open;
    for (const [name, value] of call.named) parser.defaults.set(name, value);
    for (const option of parser.options) {
      if (call.open || call.named.has(option.name)) option.fallback = call.value(-1, option.name);
    }
    return null;
  },
  "#parser.parse_args #parser.parse_known_args #parser.parse_intermixed_args": parseArguments,
  "#parser.error #parser.exit": ({ run, line }) => (run.fail(line), null),
  "argparse.FileType": () => new Library("str"),
};
