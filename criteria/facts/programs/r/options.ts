import { UNKNOWN as ANY } from "../../paths.ts";
import { listOf } from "../../words.ts";
import type { Call, LibraryFunction } from "../call.ts";
import type { Evaluator } from "../evaluator.ts";
import { Library } from "../functions.ts";
import { Table, Thing, UNKNOWN, type Value } from "../values.ts";
import { asText, elementsOf, someOf } from "./vectors.ts";

class Option extends Thing {
  readonly flags: string[];
  readonly name: string;
  /** What giving it sets, if it takes no value. */
  readonly flag: boolean | undefined;
  readonly fallback: Value;

  constructor(call: Call, keepsDashes: boolean) {
    super();
    const words = [call.named.get("opt_str"), ...call.values].flatMap((value) => elementsOf(value).known).map(asText);
    this.flags = words.filter((word) => word.startsWith("-"));
    const long = (this.flags.find((flag) => flag.startsWith("--")) ?? words[0] ?? ANY).replace(/^-+/, "");
    this.name = call.named.has("dest") ? call.text(-1, "dest") : keepsDashes ? long : long.replaceAll("-", "_");
    this.flag = { store_true: true, store_false: false }[call.text(-1, "action")];
    this.fallback = call.get(-1, "default") ?? (this.flag === undefined || keepsDashes ? null : !this.flag);
    call.run.files.noteOrigin(this.fallback, { entry: call.run.frame.entry, line: call.line }, this.flags.at(-1));
  }
}

/** A parser of optparse or argparse. */
class Parser extends Thing {
  constructor(readonly options: Value[]) {
    super();
  }

  override member(_run: Evaluator, name: string): Value {
    return new Library(`argparse::${name}`, this);
  }
}

/** `args` are the command's, if they are known. */
export function optionFunctions(args: readonly string[] | undefined): Record<string, LibraryFunction> {
  const add = (parser: Value | undefined, option: Option): Value => {
    if (parser instanceof Parser) parser.options.push(option);
    return parser ?? UNKNOWN;
  };
  return {
    "make_option": (call) => new Option(call, true),
    "OptionParser ArgumentParser": (call) => {
      const { known, rest } = elementsOf(call.get(1, "option_list"));
      return new Parser([...known, ...rest === undefined ? [] : [rest]]);
    },
    "add_option": (call) => add(call.value(0), new Option(call.with({ values: call.values.slice(1) }), true)),
    "argparse::add_argument": (call) => add(call.self, new Option(call, false)),
    "argparse::add_argument_group argparse::add_mutually_exclusive_group": (call) => call.self!,
    "parse_args argparse::parse_args": (call) => {
      const parser = call.self ?? call.value(0, "object");
      const table = parser instanceof Parser ? parse(call, parser, call.named.has("args") ? undefined : args) : UNKNOWN;
      return call.get(-1, "positional_arguments")
        ? Table.of([["options", table], ["args", someOf(UNKNOWN)]], true)
        : table;
    },
  };
}

function parse({ run, line }: Call, parser: Parser, args: readonly string[] | undefined): Value {
  const options = parser.options.filter((option) => option instanceof Option);
  const isWhole = options.length === parser.options.length && !options.some(({ name }) => name.includes(ANY));
  const isKnown = args !== undefined && !args.includes(ANY);
  const values = new Map(
    options.map(({ name, fallback }) => [name, isKnown || typeof fallback === "string" ? fallback : UNKNOWN]),
  );
  const [words, positional] = [[...args ?? []], options.filter(({ flags }) => flags.length === 0)];
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const [given = "", attached] = word.split(/=(.*)/);
    if (!/^--?[a-z]/i.test(given)) {
      if (positional.length > 0) values.set(positional.shift()!.name, word);
      continue;
    }
    const option = options.find(({ flags }) => flags.includes(given)) ??
      options.find(({ flags }) =>
        flags.some((flag) => flag.startsWith(given) || (flag.length === 2 && given.startsWith(flag)))
      );
    if (option) values.set(option.name, option.flag ?? attached ?? words.shift() ?? UNKNOWN);
    else if (isWhole && !given.includes(ANY) && !/^(?:-h|--help|--args)$/.test(given)) {
      run.report(line, "arguments", {
        kind: "unknown-option",
        message: `gives ${given}, which ${run.frame.entry.name} does not take`,
        fix: `Use one of its options: ${listOf(options.flatMap(({ flags }) => flags.slice(-1)), 8)}.`,
        certain: true,
        inCommand: true,
      });
    }
  }
  const table = Table.of(
    [...values].map(([name, value]) => [name, /^[\d.]+$/.test(String(value)) ? Number(value) : value]),
    true,
  );
  table.slots.open = true;
  return table;
}
