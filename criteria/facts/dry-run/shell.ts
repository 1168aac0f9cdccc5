import {
  type AndOr,
  type Assignment,
  type Case,
  type Command,
  type CompoundList,
  type For,
  type Function as Definition,
  type If,
  parse,
  type ParsedScript,
  type PipelineNode,
  type Redirection,
  type Statement,
} from "unbash";
import { lineFinder } from "../code/source.ts";
import { cached } from "../lookups.ts";
import { baseName } from "../../../core/package/names.ts";
import { fitsPattern, folderOf, isAbsolute, UNKNOWN } from "../paths.ts";
import type { Entry } from "../tree.ts";
import { shorten } from "../words.ts";
import { isScriptName } from "../code/invocation.ts";
import { launch } from "./launch.ts";
import { type Reach, ROOT, type Site } from "./machine.ts";
import { type Process, weakest } from "./process.ts";
import { expandText, expandWord, type Scope } from "./shell-expansion.ts";
import { decide, decideWords, not, type Truth } from "./shell-tests.ts";
import { isInPackage, resolvePath } from "./shipped.ts";

/** Parsed shell, and where it stands. */
interface Text {
  entry: Entry;
  code: string;
  script: ParsedScript;
  lineAt(offset: number): number;
}

type Node = Statement | CompoundList | PipelineNode | AndOr | ParsedScript;

/** A loop over more values than this runs once, with an unknown value, unless the values are scripts. */
const MAX_TURNS = 4;
const MAX_DEPTH = 60;

const parsedScripts = new WeakMap<Entry, Text>();

/** Follows shell code as Bash would run it, and hands each command to `launch`. */
export class Shell implements Scope {
  #process: Process;
  #variables = new Map<string, readonly string[]>();
  #functions = new Map<string, { body: Definition["body"]; text: Text }>();
  /** Absent where the script was started in a way that is not known. */
  #args?: readonly string[];
  #name = UNKNOWN;
  #text!: Text;
  #reach: Reach = "always";
  #leaving?: "exit" | "return" | "break";
  #printed = UNKNOWN;
  #depth = 0;
  #loops = 0;

  constructor(process: Process) {
    this.#process = process;
  }

  runScript(entry: Entry, args: readonly string[] | undefined): void {
    this.#name = `${ROOT}/${entry.path}`;
    this.#args = args;
    this.#include(entry);
  }

  /** Runs a command that stands at `site`, in a process of its own or in that of the commands before it. */
  runText(code: string, site: Site, process: Process = this.#process): void {
    this.#process = process;
    this.#leaving = undefined;
    this.#reach = site.reach;
    const script = parse(code);
    if (script.errors?.length) return process.skip(code.split(" ", 1)[0]!, [], site);
    this.#within({ entry: site.entry, code, script, lineAt: () => site.line }, script);
  }

  valueOf(name: string): readonly string[] | undefined {
    if (name === "0") return [this.#name];
    if (name === "BASH_SOURCE") return [`${ROOT}/${this.#text.entry.path}`];
    if (/^(?:PWD|SLURM_SUBMIT_DIR|PBS_O_WORKDIR)$/.test(name)) return [this.#process.folder];
    if (/^(?:\d+|[@*#])$/.test(name)) {
      const args = this.#args;
      if (!args) return [UNKNOWN];
      // An unknown word may be several, or none.
      if (name === "#") return [args.includes(UNKNOWN) ? UNKNOWN : String(args.length)];
      const given = /\d/.test(name) ? args[Number(name) - 1] ?? (args.includes(UNKNOWN) ? UNKNOWN : undefined) : args;
      return typeof given === "string" ? [given] : given;
    }
    const inherited = this.#process.context.environment.get(name);
    return this.#variables.get(name) ?? (inherited === undefined ? undefined : [inherited]);
  }

  assign(name: string, value: readonly string[]): void {
    const { environment } = this.#process.context;
    this.#variables.set(name, value);
    if (environment.has(name)) environment.set(name, value[0] ?? "");
  }

  outputOf(script: ParsedScript): string {
    this.#printed = UNKNOWN;
    this.#inSubshell(() => this.#run(script));
    return this.#printed;
  }

  #include(entry: Entry): void {
    const text = cached((): Text => {
      const code = this.#process.world.shipped.tree.content(entry);
      return { entry, code, script: parse(code), lineAt: lineFinder(code) };
    }, parsedScripts)(entry);
    const [error] = text.script.errors ?? [];
    const isWhole = this.#process.world.shipped.tree.text(entry)?.complete;
    if (
      error && !error.message.includes("nesting depth") && isWhole &&
      !/^#!.{0,40}(?:zsh|csh|ksh|fish|expect|python|perl)/.test(text.code) &&
      !/^[zk]sh$/.test(entry.ending)
    ) {
      const line = text.lineAt(Math.min(error.pos, text.code.trimEnd().length));
      const blank = /<[\w -]{2,40}>/.exec(text.code.split("\n")[line - 1] ?? "")?.[0];
      this.#process.report({
        kind: "syntax-error",
        entry,
        line,
        reach: this.#reach,
        certain: true,
        message: blank
          ? `does not parse, as ${blank} was never filled in`
          : `does not parse: ${shorten(error.message)}`,
        fix: blank
          ? `In ${entry.path}, put the value that the paper used for ${blank}, or take it from an argument.`
          : `Correct line ${line} of ${entry.path}, until \`bash -n ${entry.path}\` accepts it.`,
      });
    }
    this.#within(text, text.script);
    if (this.#leaving === "return") this.#leaving = undefined;
  }

  #within(text: Text, node: Node): Truth {
    const outer = this.#text;
    this.#text = text;
    const truth = this.#run(node);
    this.#text = outer;
    return truth;
  }

  #siteOf({ pos }: { pos: number }): Site {
    return { entry: this.#text.entry, line: this.#text.lineAt(pos), reach: this.#reach };
  }

  #run(node: Node): Truth {
    if (this.#leaving) return undefined;
    if (this.#depth >= MAX_DEPTH || !this.#process.world.mayGoOn(this.#process.run)) {
      this.#process.skip("sh", [], this.#siteOf(node));
      this.#leaving = "exit";
      return undefined;
    }
    this.#depth++;
    const truth = this.#step(node);
    this.#depth--;
    return truth;
  }

  #step(node: Node): Truth {
    switch (node.type) {
      case "Script":
      case "CompoundList":
        return node.commands.map((statement) => this.#run(statement.command)).at(-1);
      case "Command":
        return this.#command(node);
      case "Pipeline": {
        const truth = node.commands.map((command) => this.#run(command)).at(-1);
        if (node.commands.length > 1) this.#printed = UNKNOWN;
        return node.prefixes.some(({ type }) => type === "Negation") ? not(truth) : truth;
      }
      case "AndOr":
        return this.#chain(node);
      case "If":
        return this.#branch(node);
      case "Case":
        return this.#choose(node);
      case "For":
        return this.#loop(node);
      case "While":
        if (this.#guarded(node.clause) === (node.kind === "until")) return undefined;
        return this.#perhaps(() => this.#run(node.body));
      case "ArithmeticFor":
      case "Select":
        return this.#perhaps(() => this.#run(node.body));
      case "BraceGroup":
        return this.#run(node.body);
      case "Subshell":
        return this.#inSubshell(() => this.#run(node.body));
      case "Redirected":
        this.#redirect(node.redirects);
        return this.#run(node.command);
      case "Function":
        this.#functions.set(node.name.value, { body: node.body, text: this.#text });
        return true;
      case "TestCommand":
        return decide(node.expression, this, this.#process);
      default:
        return undefined;
    }
  }

  #withReach(reach: Reach, run: () => Truth): Truth {
    const outer = this.#reach;
    this.#reach = weakest(outer, reach);
    const truth = run();
    this.#reach = outer;
    return truth;
  }

  /** A condition may fail without harm. */
  #guarded(condition: Node): Truth {
    return this.#withReach("guarded", () => this.#run(condition));
  }

  /** Runs code that a real run may skip. What it changes is unknown afterwards, unless it leaves the script. */
  #perhaps(run: () => Truth, condition?: Node): undefined {
    const [before, args] = [new Map(this.#variables), this.#args];
    const testsFile = condition &&
      /-[defrsx] |\b(?:command|which|type) /.test(this.#text.code.slice(condition.pos, condition.end));
    this.#withReach(testsFile ? "guarded" : "perhaps", run);
    if (this.#leaving === "exit") this.#variables = before;
    for (const [name, value] of this.#variables) {
      if (before.get(name)?.join() !== value.join()) this.assign(name, [UNKNOWN]);
    }
    if (this.#args !== args) this.#args = undefined;
    return this.#leaving = undefined;
  }

  #inSubshell(run: () => Truth): Truth {
    const [process, variables] = [this.#process, this.#variables];
    this.#process = process.child({ ...this.#siteOf({ pos: 0 }), reach: "always" });
    this.#variables = new Map(variables);
    const truth = run();
    [this.#process, this.#variables, this.#leaving] = [process, variables, undefined];
    return truth;
  }

  #chain({ commands, operators }: AndOr): Truth {
    let truth: Truth = true;
    commands.forEach((command, index) => {
      const [previous, next] = [commands[index - 1], commands[index + 1]];
      const needs = operators[index - 1] !== "||";
      const isTest = previous &&
        /^(?:\[|test |\(\(|command |which |grep )/.test(this.#text.code.slice(previous.pos, previous.pos + 9));
      // `|| exit` stops the run where a failure would not have, and any other `||` carries on without the command.
      const isCaught = operators[index] === "||" &&
        !/\b(?:exit|die|return)\b/.test(this.#text.code.slice(next!.pos, next!.end));
      const run = (): Truth => isCaught ? this.#guarded(command) : this.#run(command);
      if (truth === needs || (truth === undefined && needs && !isTest)) truth = run();
      else if (truth === undefined) this.#perhaps(run, previous);
    });
    return truth;
  }

  #branch(node: If): undefined {
    let open: Node | undefined;
    for (const { clause, then } of [node, ...node.elif, { clause: undefined, then: node.else }]) {
      const truth = clause ? this.#guarded(clause) : true;
      if (truth === false || !then) continue;
      if (truth === undefined) open = clause;
      if (open) this.#perhaps(() => this.#run(then), open);
      else {
        this.#run(then);
        if (clause) this.#checkUsage(clause, then);
      }
      if (truth) return;
    }
  }

  /** The script has tested the arguments that it was given, and surely gives up. */
  #checkUsage(clause: Node, then: Node): void {
    const [test, body] = [clause, then].map(({ pos, end }) => this.#text.code.slice(pos, end));
    if (this.#leaving !== "exit" || this.#reach !== "always" || !/\$#|-z "?\$\{?[1-9]/.test(test!)) return;
    if (!/\bexit [1-9]|usage/i.test(body!)) return;
    this.#process.report({
      ...this.#siteOf(clause),
      kind: "missing-argument",
      inCommand: true,
      message: `runs ${this.#text.entry.path}, which exits at line ${
        this.#text.lineAt(clause.pos)
      } for its number of arguments`,
      fix: `Give the arguments that ${this.#text.entry.name} asks for in the command.`,
      // Docs may start a script bare in order to show its usage.
      certain: false,
    });
  }

  #choose({ word, items }: Case): undefined {
    const value = expandText(word, this);
    for (const { pattern, body } of items) {
      const patterns = pattern.map((each) => expandText(each, this));
      if (value.includes(UNKNOWN)) this.#perhaps(() => this.#run(body));
      else if (patterns.some((each) => fitsPattern(value, each))) return void this.#run(body);
    }
  }

  #loop({ name, wordlist, body }: For): undefined {
    const words = wordlist?.flatMap((word) => expandWord(word, this)) ?? this.valueOf("@") ?? [];
    const values = words.flatMap((word) => {
      const found = word.includes(UNKNOWN) && isScriptName(word) ? this.#process.list(word) : [];
      const here = `${this.#process.folder}/`;
      return found.length > 0 ? found.map((path) => isAbsolute(word) ? path : path.replace(here, "")) : [word];
    });
    const isShort = values.length <= (this.#loops < 2 ? MAX_TURNS : 1) || values.every(isScriptName);
    this.#loops++;
    for (const value of isShort ? values : [UNKNOWN]) {
      this.assign(name.value, [value]);
      this.#run(body);
      if (this.#leaving === "break") this.#leaving = undefined;
    }
    this.#loops--;
  }

  #redirect(redirects: readonly Redirection[]): void {
    for (const redirect of redirects) {
      if (redirect.type !== "Redirect" || redirect.operator.endsWith("&")) continue;
      const use = { ...this.#siteOf(redirect), path: expandText(redirect.target, this) };
      if (use.path.startsWith("/dev/")) continue;
      if (redirect.operator === "<") this.#process.read(use);
      else this.#process.write(use);
    }
  }

  #valueOfAssignment({ name, value, append, index }: Assignment): string[] {
    if (index) return [UNKNOWN];
    const before = append ? this.valueOf(name) ?? [] : [];
    if (value.type === "Word") return [(before[0] ?? "") + expandText(value, this)];
    return [...before, ...value.elements.flatMap((word) => expandWord(word, this))].slice(0, 200);
  }

  #command(node: Command): Truth {
    const assignments = node.prefix.filter((each) => each.type === "Assignment");
    this.#redirect(node.redirects);
    if (!node.name) {
      for (const assignment of assignments) this.assign(assignment.name, this.#valueOfAssignment(assignment));
      return true;
    }
    const words = [node.name, ...node.args].flatMap((word) => {
      if (word.type === "Word") return expandWord(word, this);
      this.assign(word.name, this.#valueOfAssignment(word));
      return [word.name];
    });
    const site = this.#siteOf(node);
    const [name = "", ...args] = words;
    this.#printed = UNKNOWN;
    const definition = this.#functions.get(name);
    if (definition) return this.#call(args, () => this.#within(definition.text, definition.body));
    if (name === "[" || name === "test") return decideWords(args.filter((word) => word !== "]"), this.#process);
    if (name === "true" || name === "false") return name === "true";
    if (this.#builtin(name, args, site)) return undefined;
    const process = assignments.length > 0 ? this.#process.child(site) : this.#process;
    for (const each of assignments) process.context.environment.set(each.name, this.#valueOfAssignment(each)[0] ?? "");
    launch(words, process, site);
    return undefined;
  }

  #call(args: readonly string[], run: () => Truth): undefined {
    const outer = this.#args;
    this.#args = args;
    run();
    this.#args = outer;
    if (this.#leaving === "return") this.#leaving = undefined;
  }

  /** Runs a command that acts on the shell itself, or only prints. False for any other. */
  #builtin(name: string, args: readonly string[], site: Site): boolean {
    const process = this.#process;
    const operands = args.filter((word) => !/^-./.test(word));
    const [first = UNKNOWN] = operands;
    switch (name) {
      case "cd":
      case "pushd":
      case "popd": {
        const stack = this.#variables.get("DIRSTACK") ?? [];
        const back = name === "popd" ? stack[0] : first === "-" ? this.#variables.get("OLDPWD")?.[0] : first;
        if (name !== "cd") this.assign("DIRSTACK", name === "popd" ? stack.slice(1) : [process.folder, ...stack]);
        this.assign("OLDPWD", [process.folder]);
        process.changeFolder({ ...site, path: back ?? UNKNOWN });
        return true;
      }
      case "source":
      case ".": {
        const entry = first.includes("/") || first.includes(".")
          ? process.read({ ...site, path: first }, "code")
          : undefined;
        if (entry && operands.length > 1) this.#call(args.slice(1), () => void this.#include(entry));
        else if (entry) this.#include(entry);
        return true;
      }
      case "export":
        for (const each of operands) process.context.environment.set(each, this.valueOf(each)?.[0] ?? UNKNOWN);
        return true;
      case "read":
      case "getopts":
      case "mapfile":
      case "readarray":
      case "let":
      case "unset":
        for (const each of operands) this.assign(each.replace(/\W.*/s, ""), [UNKNOWN]);
        return true;
      case "shift":
        this.#args = this.#args?.includes(UNKNOWN) ? undefined : this.#args?.slice(Number(operands[0] ?? 1));
        return true;
      case "set":
        if (args[0] === "--") this.#args = undefined;
        return true;
      case "exit":
      case "return":
      case "break":
      case "continue":
        this.#leaving = name === "continue" ? "break" : name;
        return true;
      case "eval": {
        const [code, script] = [args.join(" "), parse(args.join(" "))];
        this.#within({ entry: site.entry, code, script, lineAt: () => site.line }, script);
        return true;
      }
      case "echo":
        this.#printed = operands.join(" ");
        return true;
      case "pwd":
        this.#printed = process.folder;
        return true;
      case "dirname":
        this.#printed = first.includes("/") ? folderOf(first) || "/" : first.includes(UNKNOWN) ? UNKNOWN : ".";
        return true;
      case "basename":
        this.#printed = baseName(first.endsWith(operands[1] ?? "\0") ? first.slice(0, -operands[1]!.length) : first);
        return true;
      case "realpath":
      case "readlink": {
        const path = resolvePath(process.context.folder, first);
        this.#printed = isInPackage(path) || path.startsWith("..") ? `${ROOT}/${path}`.replace(/\/$/, "") : path;
        return true;
      }
      case "git":
        if (args.includes("--show-toplevel")) this.#printed = ROOT;
        return args.includes("--show-toplevel");
      default:
        return /^(?:local|declare|readonly|typeset|trap|shopt|alias|wait|printf|:)$/.test(name);
    }
  }
}
