import { UNKNOWN as ANY } from "../../paths.ts";
import type { Entry } from "../../tree.ts";
import { listOf } from "../../words.ts";
import { Call } from "../call.ts";
import type { Evaluator } from "../evaluator.ts";
import { Library } from "../functions.ts";
import { equal, isExact, isExactText, Items, itemsOf, List, Thing, UNKNOWN, type Value } from "../values.ts";
import { nearest } from "./imports.ts";
import type { Python } from "./python.ts";
import { str } from "./text.ts";

/** An option or a positional argument that a program declares. */
export interface Option {
  /** None for a positional argument. */
  flags: readonly string[];
  name: string;
  /** How many words it takes. */
  least: number;
  most: number;
  isList: boolean;
  /** Its value where it takes no word. */
  constant: Value;
  fallback: Value;
  isRequired: boolean;
  choices?: Value;
  convert?: Value;
  /** What it stores is up to code that is not followed, or is gathered over several uses. */
  isOpaque?: boolean;
  appends?: boolean;
  /** It names a file that gives more options. */
  isSettingsFile?: boolean;
  place: { entry: Entry; line: number };
}

/** A value in docs that the reader is meant to replace, or to choose from. */
const PLACEHOLDER = /^[<[{(]|[>\]})]$|\.\.\.|…|\|/;

/** A command line, read as argparse reads it. Other libraries differ little. */
export class CommandLine {
  readonly values = new Map<string, Value>();
  /** Words that no option takes. */
  readonly extras: string[] = [];
  /** A subcommand and what follows it. */
  remainder: string[] | undefined;
  /** Unknown words may give any option. */
  isLoose = false;
  wantsHelp = false;

  constructor(
    private readonly call: Call,
    private readonly options: readonly Option[],
    private readonly traits: {
      abbreviates: boolean;
      hasSubcommands: boolean;
      /** The words are those of a documented command, and the options are all known. */
      isChecked: boolean;
    },
  ) {}

  read(words: readonly string[]): void {
    const positionals: string[] = [];
    const declared = this.options.filter(({ flags }) => flags.length === 0);
    const wanted = declared.reduce((sum, { least }) => sum + least, 0);
    this.call.run.spend(words.length * (this.options.length >> 2));
    for (let index = 0; index < words.length; index++) {
      const word = words[index]!;
      if (word === "\\") continue;
      if (word === "--") {
        positionals.push(...words.slice(index + 1));
        break;
      }
      if (!isFlag(word)) {
        if (this.traits.hasSubcommands && positionals.length >= wanted) {
          this.remainder = words.slice(index);
          break;
        }
        if (declared.some(({ isOpaque, most }) => isOpaque && most === Infinity) && positionals.length >= wanted) {
          positionals.push(...words.slice(index));
          break;
        }
        positionals.push(word);
        continue;
      }
      const [option, attached] = this.#match(word);
      if (!option) continue;
      const given = attached === undefined ? [] : [attached];
      while (
        attached === undefined && given.length < option.most && index + 1 < words.length && !isFlag(words[index + 1]!)
      ) {
        given.push(words[++index]!);
      }
      if (given.length < option.least && !given.some(isVague)) {
        this.refuse("missing-argument", `gives ${word} no value`, `Give ${word} its value in the command.`);
      }
      this.#store(option, given, word);
    }
    this.#place(declared, positionals);
  }

  refuse(kind: string, message: string, fix: string, isSure = true): void {
    const { run, line } = this.call;
    const certain = isSure && !(run.semantics as Python).imports.hasUnknown;
    if (this.traits.isChecked && !this.wantsHelp) {
      run.report(line, "arguments", { kind, message, fix, certain, inCommand: true });
    }
  }

  /** Refuses words that nothing takes. */
  refuseExtras(): void {
    const flag = this.extras.find((word) => isFlag(word))?.split("=", 1)[0];
    const script = this.#script;
    if (flag) {
      const flags = this.options.flatMap((option) => option.flags);
      const bare = (each: string): string => each.replace(/[-_]/g, "").toLowerCase();
      const near = flags.find((each) => bare(each) === bare(flag)) ?? nearest(flag, flags);
      const fix = near
        ? `Write ${near} in the command.`
        : `Remove ${flag} from the command, or add the option to ${script}.`;
      this.refuse(
        "unknown-option",
        `passes ${flag}, which ${script} does not define`,
        fix,
        !this.isLoose || !this.traits.hasSubcommands,
      );
    } else if (this.extras.length > 0 && !this.isLoose) {
      const message = `passes ${listOf(this.extras)}, which ${script} does not take`;
      this.refuse("unknown-option", message, `Remove ${listOf(this.extras)} from the command.`, false);
    }
  }

  refuseMissing(): void {
    // PyTorch's launcher passes local_rank.
    const missing = this.options.filter(({ isRequired, name }) =>
      isRequired && !this.values.has(name) && name !== "local_rank"
    );
    if (missing.length === 0 || this.isLoose || this.extras.some(isFlag)) return;
    // Docs often show a bare command, and list its arguments beside it.
    const { versions } = (this.call.run.semantics as Python).context;
    const isExplained = missing.every(({ flags, name }) =>
      [...flags, name].some((each) => versions.mentions(each.toLowerCase()))
    );
    const names = listOf(missing.map(({ flags, name }) => flags.at(-1) ?? name));
    this.refuse(
      "missing-argument",
      `leaves out ${names}, which ${this.#script} requires`,
      `Add ${names} to the command.`,
      !isExplained,
    );
  }

  get #script(): string {
    return (this.options[0]?.place ?? this.call.run.frame).entry.path;
  }

  #match(word: string): [Option?, string?] {
    const equals = word.indexOf("=");
    const [flag, attached] = equals < 0 ? [word] : [word.slice(0, equals), word.slice(equals + 1)];
    const having = (fits: (each: string) => boolean): Option[] => this.options.filter(({ flags }) => flags.some(fits));
    const exact = having((each) => each === flag).at(-1);
    if (exact) return [exact, attached];
    if (flag === "-h" || flag === "--help") return this.wantsHelp = true, [];
    if (isVague(flag)) return this.isLoose = true, [];
    const isLong = flag.startsWith("--");
    const longer = this.traits.abbreviates ? having((each) => each.startsWith(flag)) : [];
    const [short] = isLong ? [] : having((each) => each === word.slice(0, 2));
    if (longer.length === 1) return [longer[0], attached];
    if (short) return [short, short.most === 0 ? undefined : word.slice(2)];
    if (longer.length > 1) {
      const flags = listOf(longer.flatMap(({ flags }) => flags.filter((each) => each.startsWith(flag))));
      this.refuse(
        "unknown-option",
        `passes ${flag}, which could be ${flags}`,
        "Write the option's full name in the command.",
      );
      this.isLoose = true;
    } else this.extras.push(word);
    return [];
  }

  #place(declared: readonly Option[], words: string[]): void {
    this.isLoose ||= words.some(isVague) &&
      (words.length !== declared.length || words.some((word) => /^\[|\.\.\./.test(word)));
    declared.forEach((option, index) => {
      const spare = words.length - declared.slice(index + 1).reduce((sum, { least }) => sum + least, 0);
      const taken = words.splice(0, Math.min(option.most, Math.max(spare, option.least)));
      if (taken.length > 0) this.#store(option, taken, option.name);
    });
    this.extras.push(...words);
  }

  #store(option: Option, words: readonly string[], flag: string): void {
    const { run } = this.call;
    const items = words.map((word) => {
      run.files.noteOrigin(word, undefined);
      if (
        option.convert instanceof Library && /^(?:builtins\.)?int$/.test(option.convert.name) && FRACTION.test(word)
      ) {
        this.refuse(
          "bad-choice",
          `gives ${flag} the value ${word}, but ${this.#script} takes only a whole number in digits`,
          `Write ${flag}'s value as a whole number in digits, or give the option the type float.`,
        );
      }
      const value = converted(run, option, PLACEHOLDER.test(word) ? ANY : word);
      const choices = itemsOf(option.choices);
      const isChoice = !choices.isWhole || !isExact(value) ||
        choices.known.some((choice) => equal(choice, value) !== false);
      if (isChoice) return value;
      // Docs write `--model MODEL` and `--split train/test` for a choice that is the reader's.
      if (!/^[A-Z][A-Z_]+$|[/,]|name$|^xx/.test(word)) {
        const allowed = listOf(choices.known.map(str), 6);
        this.refuse(
          "bad-choice",
          `gives ${flag} the value ${word}, but ${this.#script} takes only ${allowed}`,
          `Give ${flag} one of the values that it takes.`,
        );
      }
      return UNKNOWN;
    });
    const single = items.length > 0
      ? items[0]!
      : flag.startsWith("--no-") && option.constant === true && option.flags.length > 1
      ? false
      : option.constant;
    const value = option.isList ? new List(items) : single;
    const earlier = this.values.get(option.name);
    this.values.set(
      option.name,
      option.isOpaque
        ? UNKNOWN
        : option.appends
        ? new List((earlier ? itemsOf(earlier) : new Items([])).concat(new Items([value])))
        : value,
    );
  }
}

/** The option's value where the command does not give it. */
export function defaultOf(run: Evaluator, option: Option): Value {
  const { fallback, flags, name, place } = option;
  if (option.isRequired) return UNKNOWN;
  const isPath = typeof fallback === "string" || (fallback instanceof Thing && !fallback.isUnknown);
  if (isPath) run.files.noteOrigin(fallback, place, flags.find((flag) => flag.startsWith("--")) ?? flags[0] ?? name);
  return typeof fallback === "string" ? converted(run, option, fallback) : fallback;
}

/** Numbers that `int` refuses. */
const FRACTION = /^-?(?:\d*\.\d+|\d+(?:\.\d+)?e-?\d+)$/;

function converted(run: Evaluator, { convert, place }: Option, word: string): Value {
  if (convert === undefined || convert === null) return word === ANY ? UNKNOWN : word;
  return run.guarded(() => {
    const value = run.apply(convert, new Call(run, place.line, { values: [word] }));
    run.flow = undefined;
    return value;
  });
}

function isVague(word: string): boolean {
  return !isExactText(word) || PLACEHOLDER.test(word);
}

function isFlag(word: string): boolean {
  return word.length > 1 && word.startsWith("-") && !/^-\.?\d/.test(word) && !word.split("=", 1)[0]!.includes(" ");
}
