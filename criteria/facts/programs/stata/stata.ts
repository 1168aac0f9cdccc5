import { STATA_PACKAGES } from "../../dependencies/knowledge.ts";
import type { Invocation } from "../../dry-run/machine.ts";
import { extensionOf } from "../../../../core/package/names.ts";
import { isAddress, UNKNOWN as ANY } from "../../paths.ts";
import type { Entry } from "../../tree.ts";
import { Call, functionTable, type LibraryFunction } from "../call.ts";
import type { Evaluator } from "../evaluator.ts";
import type { Program } from "../form.ts";
import type { Semantics } from "../language.ts";
import { Scope } from "../scope.ts";
import { Scripts } from "../scripts.ts";
import { Items, List, PLATFORM, textOf, truthOf, UNKNOWN, type Value } from "../values.ts";
import { type FileCommand, fileCommandOf, fullName, isOfficial } from "./commands.ts";
import { numbersOf } from "./expressions.ts";
import { Macros, TEMPORARY, withoutMarks } from "./macros.ts";
import type { StataPackage } from "./package.ts";
import { unquoted, withoutPrefixes, wordsOf } from "./statements.ts";

const MAX_TURNS = 40;

const TESTS_MACHINE = /c\((?:username|hostname|os|machine_type)\)|S_OS|\b_rc\b/;

/** One command, with its macros filled in. */
class Command {
  readonly name: string;
  /** What follows the name, up to the comma. */
  readonly operands: string[];
  readonly options: string[];

  constructor(readonly run: Evaluator, readonly line: number, readonly text: string) {
    const [first = "", ...words] = wordsOf(text.replace(/^(\w+)(?=")/, "$1 ").replace(/\busing"/, 'using "'));
    const comma = words.includes(",") ? words.indexOf(",") : words.length;
    [this.name, this.operands, this.options] = [fullName(first), words.slice(0, comma), words.slice(comma + 1)];
    // The last option of a prefix, such as `simulate` or `statsby`, stands against its colon.
    this.options = this.options.map((word) => word.replace(/\):\w*$/, ")"));
  }

  /** All that follows the name. */
  get rest(): string {
    return this.text.replace(/^\w+ */, "");
  }

  get using(): string[] | undefined {
    const at = this.operands.indexOf("using");
    return at < 0 ? undefined : this.operands.slice(at + 1);
  }

  /** What stands in the brackets of the first option whose name fits. */
  option(fits: (name: string) => boolean): string | undefined {
    const found = this.options.find((word) => word.endsWith(")") && fits(word.slice(0, word.indexOf("("))));
    return found?.slice(found.indexOf("(") + 1, -1);
  }
}

/** One session of Stata. */
export class Stata implements Semantics {
  readonly effects = new Map();
  readonly functions: ReadonlyMap<string, LibraryFunction> = functionTable({
    "<command>": (call) => (this.#command(call), null),
    "<test>": (call) => this.#test(call),
    "<items>": (call) => this.#items(call),
    "<start>": (
      { run },
    ) => (this.#setArguments(run, run.frame.scope, textOf(run.frame.scope.slots.values.get("`0"))), null),
  });
  readonly text = textOf;
  #scripts: Scripts;
  #macros: Macros;
  /** A file may have been deleted, so that one which is shipped is no longer in the way. */
  #hasErased = false;

  constructor(
    private readonly context: StataPackage,
    private readonly invocation: Invocation,
    followsImports: boolean,
  ) {
    this.#scripts = new Scripts(context.code, "Stata", followsImports);
    this.#macros = new Macros(
      context,
      this.#scripts,
      invocation.interpreter !== undefined && invocation.args !== undefined,
    );
  }

  start(run: Evaluator, program: Program): void {
    this.#setArguments(run, run.frame.scope, this.invocation.args?.join(" ") || ANY);
    this.#scripts.start(run, program);
  }

  unbound = (): Value => UNKNOWN;
  member = (): Value => UNKNOWN;
  index = (): Value => UNKNOWN;
  operate = (): Value => UNKNOWN;
  catches = (): "all" => "all";

  #setArguments(run: Evaluator, { slots }: Scope, text: string): void {
    run.state.write(slots, "`0", text);
    for (const [index, word] of wordsOf(text).slice(0, MAX_TURNS).entries()) {
      // Unknown text may be several words.
      if (withoutMarks(word) === ANY) break;
      run.state.write(slots, `\`${index + 1}`, unquoted(word));
    }
  }

  #test(call: Call): Value {
    const value = this.#macros.evaluate(call.run, this.#macros.expand(call.run, call.text(0), call.line), call.line);
    return truthOf(value) === undefined && TESTS_MACHINE.test(call.text(0)) ? PLATFORM : value;
  }

  #items(call: Call): Value {
    const { run, line } = call;
    const spelled = call.text(0).replace(/^of loc\w* (.*)/, "in `$1'").replace(/^of gl\w* (.*)/, "in $${$1}");
    const [, kind, list = ""] = /^(in\b|=|of num\w*|of var\w*|of new\w*)?(.*)/.exec(
      withoutMarks(this.#macros.expand(run, spelled, line)),
    )!;
    const isPlain = kind === "in" || (/^of [vn][ae]/.test(kind ?? "") && !/[-~?]|_all/.test(list));
    const items = isPlain
      ? wordsOf(list).filter((word) => word !== ",").map(unquoted)
      : kind && numbersOf(list, MAX_TURNS);
    return items && items.length > 0 && items.length <= MAX_TURNS
      ? new List(items)
      : new List(new Items([], ANY, true));
  }

  #command(call: Call): void {
    const { run, line } = call;
    const spelled = call.text(0);
    const expanded = this.#macros.expand(run, spelled, line).trim();
    // A macro may hold a prefix, or the star that turns its line into a comment.
    if (/^[`$]/.test(spelled) && /^[*\uE000]/.test(expanded)) return;
    const command = new Command(run, line, withoutPrefixes(expanded).text);
    if (expanded.startsWith("!")) return this.#shell(command, expanded.slice(1));
    const own = run.frame.scope.global.slots.values.get(command.name);
    if (own !== undefined) return void run.apply(own, new Call(run, line, { values: [command.rest] }));
    const set = command.option((name) => /^l(?:oc|oca|ocal)?$/.test(name));
    if (set) this.#macros.set(run, `\`${set}`, ANY);
    if (this.#setsMacros(command) || this.#followsFiles(command)) return;
    const listed = fileCommandOf(command.name, command.operands[0] ?? "");
    if (listed) this.#useFiles(command, ...listed);
    else if (!isOfficial(command.name) && /^[a-z]\w*$/i.test(command.name)) this.#runAdo(command);
    const saved = command.option((name) => /^(?:saving|save|savetex|savecsv|savedata|savegraph)$/.test(name));
    // Each command has its own ending, which is left open.
    const [path] = saved ? this.#paths(run, wordsOf(saved).slice(0, 1)) : [];
    if (path) run.files.write(hasEnding(path) ? path : `${path}.${ANY}`, line);
  }

  #setsMacros(command: Command): boolean {
    const { run, line, name, operands, rest } = command;
    const setAll = (names: readonly string[], value: (index: number) => string): true => {
      names.forEach((each, index) => this.#macros.set(run, `\`${each}`, value(index)));
      return true;
    };
    switch (name) {
      case "global":
      case "local": {
        const [, steps, given = "", after = ""] = /^(\+\+|--)?([\w*]*) *(.*)/.exec(
          rest.replace(/^\uE000\w*\uE001/, ANY),
        )!;
        const value = steps ? ANY : this.#macros.valueAfter(run, after, line);

        run.files.noteLiteral(value, line);
        this.#macros.set(run, (name === "global" ? "$" : "`") + given, value);
        return true;
      }
      case "tempfile":
        return setAll(operands, () => TEMPORARY);
      case "args":
        return setAll(operands, (index) => textOf(run.frame.scope.slots.values.get(`\`${index + 1}`)));
      case "gettoken":
      case "unab":
        return setAll(rest.split(":", 1)[0]!.split(" ").filter(Boolean), () => ANY);
      case "tokenize":
      case "macro":
        if (name === "macro" && !/^sh/.test(operands[0] ?? "")) return true;
        setAll(Array.from({ length: 9 }, (_, index) => String(index + 1)), () => ANY);
        if (name === "tokenize" && command.options.length === 0) {
          this.#setArguments(run, run.frame.scope, rest.replace(/^`?"|"'?$/g, ""));
        }
        return true;
      case "syntax": {
        const given = new Command(run, line, `_ ${textOf(run.frame.scope.slots.values.get("`0"))}`);
        const names = [...rest.matchAll(/\b([A-Za-z]\w{0,31})\(/g)].map(([, each]) => each!.toLowerCase());
        setAll(names, (index) => unquoted(given.option((typed) => typed === names[index]) ?? ANY));
        return setAll(
          ["using"],
          () => given.using?.[0] ? rest.includes("using/") ? unquoted(given.using[0]) : `using ${given.using[0]}` : ANY,
        );
      }
      default:
        return false;
    }
  }

  #followsFiles(command: Command): boolean {
    const { run, line, name, operands, options } = command;
    const path = (index: number): string | undefined => this.#paths(run, operands.slice(index, index + 1))[0];
    switch (name) {
      case "do":
      case "run":
      case "include":
        this.#do(command);
        break;
      case "cd":
      case "chdir":
        if (operands.length > 0) run.files.changeFolder(this.#macros.path(run, operands.join(" "), true) || ANY, line);
        break;
      case "mkdir":
        run.files.makeFolder(path(0), line);
        break;
      case "copy": {
        const [from = ANY, to] = [path(0), path(1)];
        if (isAddress(from)) run.files.download(to, line, from);
        else {
          if (operands[0] !== undefined && from !== ANY) run.files.read(from, line);
          run.files.write(to, line);
        }
        break;
      }
      case "unzipfile":
        run.files.read(path(0), line, "data", [".zip"]);
        run.files.download(".", line);
        break;
      case "webuse":
      case "freduse":
      case "wbopendata":
        run.files.download(undefined, line, operands[0] ?? name);
        break;
      case "erase":
      case "rm":
        this.#hasErased = true;
        break;
      case "shell":
      case "winexec":
        this.#shell(command, command.rest);
        break;
      case "python":
        if (operands[0] === "script") run.files.spawn(["python", path(1) ?? ANY], line);
        break;
      case "rscript":
        if (command.using) run.files.spawn(["Rscript", ...this.#paths(run, command.using.slice(0, 1)), ANY], line);
        break;
      case "confirm":
        if (operands[0] !== "file") break;
        if (run.guardOf("file")) run.files.exists(path(1), line);
        else run.files.read(path(1), line);
        break;
      case "file":
        if (operands[0] === "read") this.#macros.set(run, `\`${operands[2]}`, ANY);
        for (const each of operands[0] === "open" ? this.#paths(run, command.using?.slice(0, 1) ?? []) : []) {
          if (options.some((option) => /^w/.test(option))) run.files.write(each, line);
          else if (options.some((option) => /^r(?:e|ea|ead)?$/.test(option))) run.files.read(each, line);
        }
        break;
      case "graph":
        if (operands[0] !== "save") return false;
        for (const each of this.#paths(run, operands.slice(1).slice(-1))) {
          run.files.write(hasEnding(each) ? each : `${each}.gph`, line);
        }
        break;
      case "exit":
      case "error":
        // A code that is not known may be 0.
        if (/^[1-9]\d*$/.test(operands[0] ?? "")) run.fail(line);
        break;
      default:
        return false;
    }
    return true;
  }

  #paths(run: Evaluator, words: readonly string[]): string[] {
    return words.map((word) => this.#macros.path(run, word)).filter((path) =>
      path !== "" && !path.startsWith(TEMPORARY)
    );
  }

  #useFiles(command: Command, { action, place, endings, keeps }: FileCommand, length: number): void {
    const { run, line, name, operands, options, using } = command;
    const given = using ?? (place === "first" ? operands.slice(length - 1) : []);
    // `use` may start with variables, which unknown text may hide.
    const words = name === "append" ? given.filter((word) => !/^(?:if|in)$/.test(word)) : given.slice(0, 1);
    for (const path of this.#paths(run, words)) {
      const whole = hasEnding(path) || endings.length === 0
        ? path
        : path + (name === "log" && options.includes("text") ? ".log" : endings[0]);
      if (action === "read") run.files.read(path, line, "data", hasEnding(path) ? [] : endings);
      else {
        if (keeps) this.#checkReplace(command, whole);
        run.files.write(whole, line);
      }
    }
    for (const made of name === "shp2dta" ? ["data", "coor"] : []) {
      for (const path of this.#paths(run, [command.option((each) => each.startsWith(made)) ?? ""])) {
        run.files.write(hasEnding(path) ? path : `${path}.dta`, line);
      }
    }
  }

  #checkReplace({ run, line, text }: Command, path: string): void {
    const entry = this.#hasErased || /[*\uE000]|\b(?:rep\w*|app\w*)\b/.test(text) ? undefined : run.machine.find(path);
    if (!entry) return;
    run.report(line, "file", {
      kind: "output-exists",
      message: `writes ${entry.path} without the option replace, and Stata refuses, as that file is shipped`,
      fix: "Add the option `replace` to the command.",
      certain: true,
    });
  }

  #shell({ run, line }: Command, text: string): void {
    this.#hasErased = true;
    run.files.spawn(withoutMarks(text), line);
  }

  #do({ run, line, name, operands: [file = "", ...words] }: Command): void {
    const [path] = this.#paths(run, [file]);
    const entry = path === undefined ? undefined : run.files.read(path, line, "code", hasEnding(path) ? [] : [".do"]);
    const scope = name === "include" ? run.frame.scope : new Scope(run.frame.scope.global);
    if (name !== "include") this.#setArguments(run, scope, words.join(" "));
    this.#macros.calling(run, () => {
      if (this.#scripts.include(run, entry, scope) === undefined) this.#macros.hasUnseen = true;
    });
  }

  /** A command that is not Stata's own, and that no `program` has defined so far. */
  #runAdo(command: Command): void {
    const { run, line, name } = command;
    const files = this.context.adoFilesOf(name);
    const entry = run.machine.find(`${name}.ado`) ?? files[0];
    if (entry) run.machine.load(entry, run.site(line));
    if (entry && !this.#scripts.started.has(entry)) {
      this.#scripts.include(run, entry, new Scope(run.frame.scope.global));
    }
    const own = run.frame.scope.global.slots.values.get(name);
    if (own !== undefined) run.apply(own, new Call(run, line, { values: [command.rest] }));
    else {
      // It may read or write what it is given.
      for (const path of this.#paths(run, command.using?.slice(0, 1) ?? [])) {
        if (entry && this.context.onlyReadsUsing(entry)) {
          run.fork([() => (run.files.read(path, line, "data", hasEnding(path) ? [] : [".dta"]), null), () => null]);
        } else run.guarded(() => (run.files.write(path, line), null));
      }
      if (!STATA_PACKAGES.has(name)) this.#macros.hasUnseen = true;
    }
    this.#checkInstalled(command, entry);
    if (entry) this.#checkOnPath(command, entry);
  }

  /** Stata finds a shipped command only in the working folder, or in one that is added to its search path. */
  #checkOnPath({ run, line, name }: Command, entry: Entry): void {
    if (this.context.maySetPath || run.machine.find(entry.name) || entry.folder === run.frame.entry.folder) return;
    if (STATA_PACKAGES.has(name) || run.isUnreached) return;
    run.report(line, "name", {
      kind: "function-not-on-path",
      message: `runs ${name}, which is in ${entry.path}, but nothing puts that folder on Stata's ado-path`,
      fix: `Add \`adopath + "${entry.folder || "."}"\` to the main do-file, with the path from the working folder.`,
      // The reader may have a copy installed.
      certain: false,
    });
  }

  /** Well-known commands are left to the list of dependencies, which names their packages. */
  #checkInstalled({ run, line, name }: Command, shipped: Entry | undefined): void {
    const { context } = this;
    if (
      shipped || STATA_PACKAGES.has(name) || context.defines(name) || context.isTold(name) || context.installsUnfamiliar
    ) return;
    if (context.code.of(run.frame.entry)?.program?.fault) return;
    run.report(line, "name", {
      kind: "unknown-command",
      message: `runs ${name}, which does not come with Stata, and which nothing defines or installs`,
      fix: `Add \`ssc install ${name}\` to the set-up if it is published, or else add ${name}.ado to the package.`,
      // The list of Stata's own commands may lack a new one.
      certain: false,
    });
  }
}

/** Stata adds no ending to a name with a dot in it. */
function hasEnding(path: string): boolean {
  return extensionOf(path.replaceAll("\\", "/")) !== "" || path.endsWith(ANY);
}
