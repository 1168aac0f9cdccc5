/** The libraries that call a program's functions from its command line: click, typer, fire, absl and hydra. */

import { ROOT } from "../../dry-run/machine.ts";
import { joinPath, UNKNOWN as ANY } from "../../paths.ts";
import { Call, type LibraryFunction } from "../call.ts";
import { Class } from "../classes.ts";
import type { Evaluator } from "../evaluator.ts";
import { Bound, Closure, Library } from "../functions.ts";
import { isExactText, itemsOf, List, Table, textOf, Thing, UNKNOWN, type Value } from "../values.ts";
import { CommandLine, defaultOf, type Option } from "./arguments.ts";
import { composeConfig, literal } from "./configs.ts";
import type { Python } from "./python.ts";

/** A library's function that is made as the program runs, as most decorators are. */
class Native extends Thing {
  constructor(private readonly body: LibraryFunction) {
    super();
  }

  override call(call: Call): Value {
    return this.body(call);
  }
}

const pythonOf = (call: Call): Python => call.run.semantics as Python;
const clickOptions = new WeakMap<Thing, Option[]>();

/** A command of click or typer, or a group of them. */
class Command extends Thing {
  readonly subcommands = new Map<string, Command>();

  constructor(
    private readonly target: Value | undefined,
    private readonly kind: "click" | "group" | "typer",
    private readonly isStrict = false,
  ) {
    super();
  }

  override member(_run: Evaluator, name: string): Value {
    if (name === "add_command" || name === "add_typer") {
      return new Native((call) => {
        const command = call.value(0);
        if (command instanceof Command) {
          this.subcommands.set(textOf(call.get(1, "name") ?? commandName(command.target)), command);
        }
        return null;
      });
    }
    if (name !== "command" && name !== "group") return UNKNOWN;
    return new Native((call) =>
      declare(
        call,
        this.kind === "typer" ? "typer" : name === "group" ? "group" : "click",
        (command, title) => this.subcommands.set(title, command),
      )
    );
  }

  override call(call: Call): Value {
    this.start(call, call.all.length > 0 ? undefined : pythonOf(call).words(call.run, null));
    return UNKNOWN;
  }

  start(call: Call, words: readonly string[] | undefined): void {
    const { run } = call;
    const [only] = this.subcommands.values();
    if (this.kind === "typer" && this.subcommands.size === 1) return only!.start(call, words);
    let rest = words;
    if (this.kind === "typer" && this.target) return void callWithWords(call, this.target, words);
    if (this.target instanceof Thing) {
      const options = clickOptions.get(this.target) ?? [];
      const decorators = this.target instanceof Closure ? this.target.decorators : [ANY];
      const isChecked = this.isStrict && decorators.every((name) => name.startsWith("click.pass_")) &&
        words !== undefined && pythonOf(call).isCommand(words);
      const line = new CommandLine(call, options, {
        abbreviates: false,
        hasSubcommands: this.kind === "group",
        isChecked,
      });
      line.read(words ?? []);
      if (line.wantsHelp) return;
      line.refuseExtras();
      line.refuseMissing();
      const named = new Map(
        options.map((
          option,
        ) => [option.name, line.values.has(option.name) ? line.values.get(option.name)! : defaultOf(run, option)]),
      );
      run.apply(this.target, new Call(run, call.line, { named, open: decorators.length > 0 }));
      rest = line.remainder;
    }
    const [word = "", ...others] = rest ?? [];
    (this.subcommands.get(word) ?? this.subcommands.get(word.replaceAll("_", "-")))?.start(call, others);
  }
}

function commandName(target: Value | undefined): string {
  return target instanceof Closure ? target.node.name.toLowerCase().replaceAll("_", "-") : ANY;
}

/** The decorator that makes a command, with brackets or without. */
function declare(call: Call, kind: "click" | "group" | "typer", add?: (command: Command, name: string) => void): Value {
  const decorate = ({ values: [target] }: Call): Value => {
    const isStrict = !call.named.has("cls") && !call.named.has("context_settings") && !call.open;
    const command = new Command(target, kind, isStrict);
    const name = call.get(0, "name");
    add?.(command, typeof name === "string" ? name : commandName(target));
    return kind === "typer" ? target ?? UNKNOWN : command;
  };
  return call.get(0) instanceof Closure ? decorate(call) : new Native(decorate);
}

function clickOption(call: Call): Value {
  const { named, run, line } = call;
  const words = call.values.map(textOf).flatMap((word) => word.split("/").map((each) => each.trim()));
  const flags = words.filter((word) => word.startsWith("-"));
  const isToggle = call.values.some((word) => textOf(word).includes("/"));
  const isBare = isToggle || named.get("is_flag") === true || named.has("flag_value") || named.has("count");
  const count = named.get("nargs") ?? 1;
  const type = named.get("type");
  const spelled = words.find((word) => !word.startsWith("-")) ?? flags.find((flag) => flag.startsWith("--")) ??
    flags[0] ?? ANY;
  const fallback = named.has("default") ? named.get("default")! : isBare ? false : null;
  const option: Option = {
    flags,
    name: spelled.replace(/^-+/, "").replaceAll("-", "_").toLowerCase(),
    least: isBare || count === -1 ? 0 : 1,
    most: isBare ? 0 : typeof count === "number" && count > 0 && !(type instanceof List) ? count : Infinity,
    isList: count !== 1,
    constant: named.get("flag_value") ?? true,
    fallback: named.has("multiple") || named.has("callback") || named.has("prompt") || fallback instanceof Closure
      ? UNKNOWN
      : fallback,
    isRequired: !named.has("default") && !named.has("envvar") && !named.has("prompt") &&
      (named.get("required") ?? (flags.length === 0 && count !== -1)) === true,
    choices: type instanceof Table ? type.slots.values.get("choices") : undefined,
    convert: type instanceof Table
      ? undefined
      : type ?? (typeof fallback === "number" ? new Library(Number.isInteger(fallback) ? "int" : "float") : undefined),
    isOpaque: named.has("multiple") || named.has("callback") || named.has("count") ||
      (isToggle && !flags.some((flag) => flag.startsWith("--no-"))),
    place: { entry: run.frame.entry, line },
  };
  return new Native(({ values: [target = UNKNOWN] }) => {
    if (target instanceof Closure && (call.open || words.some((word) => word.includes(ANY)))) {
      target.decorators.push(ANY);
    }
    if (target instanceof Thing) clickOptions.getOrInsert(target, []).unshift(option);
    return target;
  });
}

/** A command line as fire and typer read it: `--name value` by name, and other words in order. */
function asCall({ run, line }: Call, words: readonly string[] | undefined): Call {
  const [values, named] = [[] as Value[], new Map<string, Value>()];
  for (let index = 0; words && index < words.length; index++) {
    const [, name, attached] = /^--?([a-z][\w-]*)(?:=(.*))?$/is.exec(words[index]!) ?? [];
    const takesNext = name && attached === undefined && !(words[index + 1] ?? "--").startsWith("--");
    if (name) named.set(name.replaceAll("-", "_"), takesNext ? literal(words[++index]!) : literal(attached ?? "True"));
    else values.push(literal(words[index]!));
  }
  return new Call(run, line, { values, named });
}

/** The parser of transformers fills each data class with the options that it has fields for. */
function dataClassParser(call: Call): Value {
  const types = call.value(0) instanceof List ? itemsOf(call.get(0)).known : [call.value(0)];
  const parse = (later: Call): Value => {
    const given = asCall(later, pythonOf(later).words(later.run, null)).with({ values: [] });
    const filled = types.map((type) => type instanceof Class ? type.call(given) : Table.of(given.named, true));
    for (const each of filled) if (each instanceof Table) each.slots.open = true;
    return new List(filled);
  };
  return Table.of([["parse_args_into_dataclasses", new Native(parse)]], true);
}

function callWithWords(call: Call, target: Value, words: readonly string[] | undefined): Value {
  const given = asCall(call, words);
  const { run, line, values, named } = given;
  if (target instanceof Closure || target instanceof Bound) {
    const known = target instanceof Closure ? target.node.parameters.map(({ name }) => name) : [...named.keys()];
    return target.call(given.with({ open: [...named.keys()].some((name) => !known.includes(name)) }));
  }
  const [first, ...rest] = values;
  const owner = target instanceof Class ? target.call(given.with({ values: [] })) : target;
  if (!isExactText(first)) return UNKNOWN;
  const chosen = run.quietly(() =>
    owner instanceof Table ? owner.index(run, first) : run.member(owner, first.replaceAll("-", "_"), line)
  );
  return run.apply(chosen, given.with({ values: rest }));
}

function defineFlag(call: Call): Value {
  const { run, line } = call;
  const [name, python] = [call.text(0, "name"), pythonOf(call)];
  const words = python.words(run, null) ?? [];
  const isSwitch = call.name.includes("bool");
  const at = words.findLastIndex((word) => word.replace(/^--?/, "").split("=", 1)[0] === name && word.startsWith("-"));
  const word = at < 0
    ? undefined
    : words[at]!.includes("=")
    ? words[at]!.slice(words[at]!.indexOf("=") + 1)
    : isSwitch
    ? "True"
    : words[at + 1];
  const fallback = call.value(1, "default", "default_value");
  if (word === undefined) run.files.noteOrigin(fallback, { entry: run.frame.entry, line }, `--${name}`);
  const isText = /string|enum$/.test(call.name);
  const value = /list|multi/.test(call.name)
    ? UNKNOWN
    : word !== undefined
    ? isText ? word : literal(word)
    : words.includes(`--no${name}`)
    ? false
    : fallback ?? UNKNOWN;
  python.flags.setIndex(run, name, value);
  return Table.of([["value", value]], true);
}

function hydraMain(call: Call): Value {
  const { run } = call;
  const [folder, name] = [call.get(0, "config_path") ?? ".", call.get(1, "config_name")];
  const base = `${ROOT}/${joinPath(run.frame.entry.folder, textOf(folder))}`;
  return new Native(({ values: [target = UNKNOWN] }) =>
    new Native((later) => {
      const config = later.get(0) ?? composeConfig(later, base, textOf(name), pythonOf(later).words(run, null) ?? []);
      return run.apply(target, new Call(run, later.line, { values: [config] }));
    })
  );
}

const FLAG_KINDS = "string integer float bool boolean enum list multi_string".split(" ");

export const COMMAND_FUNCTIONS: Record<string, LibraryFunction> = {
  "click.command": (call) => declare(call, "click"),
  "click.group": (call) => declare(call, "group"),
  "click.option click.argument": clickOption,
  "click.Choice": (call) =>
    Table.of([["choices", call.named.has("case_sensitive") ? UNKNOWN : new List(itemsOf(call.get(0)))]]),
  "click.Path": (call) => call.named.get("path_type") ?? new Library("str"),
  "typer.Typer": () => new Command(undefined, "typer"),
  "typer.Option typer.Argument": (call) =>
    call.get(0, "default") instanceof Thing && call.text(0) === ANY ? UNKNOWN : call.value(0, "default"),
  "typer.run fire.Fire": (call) =>
    callWithWords(
      call,
      call.get(0) ?? new Table(call.run.frame.scope.global.slots),
      pythonOf(call).words(call.run, null),
    ),
  [FLAG_KINDS.map((kind) => `.DEFINE_${kind}`).join(" ")]: defineFlag,
  "absl.app.run tensorflow.app.run tensorflow.compat.v1.app.run": (call) => {
    const main = call.get(0, "main") ?? call.run.frame.scope.global.slots.values.get("main") ?? UNKNOWN;
    return call.run.apply(main, new Call(call.run, call.line, { values: [UNKNOWN] }));
  },
  "transformers.HfArgumentParser": dataClassParser,
  "hydra.main": hydraMain,
};
