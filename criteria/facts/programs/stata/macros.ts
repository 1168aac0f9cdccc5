import { isPlaceholderPath } from "../../dry-run/machine-paths.ts";
import { UNKNOWN as ANY } from "../../paths.ts";
import type { Entry } from "../../tree.ts";
import { listOf } from "../../words.ts";
import type { Evaluator } from "../evaluator.ts";
import type { Scripts } from "../scripts.ts";
import { joinText, mergeAll, PLATFORM, type Slots, textOf, UNKNOWN, type Value } from "../values.ts";
import { type Surroundings, valueOf } from "./expressions.ts";
import type { Setting, StataPackage } from "./package.ts";
import { unquoted, wordsOf } from "./statements.ts";

const MAX_REFERENCES = 200;
const MAX_TEXT = 8000;
const MAX_SETTINGS = 8;
/** The innermost reference to a local or a global. */
const REFERENCE = /`(?!")([^`'$]{0,200})'|(?<!\\)\$\{([\w*]{1,40})\}|(?<!\\)\$([A-Za-z_]\w{0,31})/g;
/** A global that is not set leaves its name between these marks, so that a path made from it can be traced. */
const UNSET = /\uE000(\w*)\uE001/g;
/** `$` and the like in a macro's value, which must not be expanded again. */
const KEPT_DOLLAR = "\uE002";
const TO_FILL_IN =
  /^(?:\.{3}|\?+|[A-Z_ ]*(?:PATH|INSERT|HERE|FOLDER|DIRECTORY)[A-Z_ ]*)$|\b(?:insert|enter|fill|change|set|add|put|your) /;

/** What `tempfile` gives. Its uses are no part of the package. */
export const TEMPORARY = "/tmp/St*";

/** The macros of one session. A local is kept as `` `name `` in its scope, and a global as `$name`. */
export class Macros {
  /** A do-file or a command has run that could not be followed, and may have set any global. */
  hasUnseen = false;
  #firstUse = new Map<string, { entry: Entry; line: number }>();
  #callers: { entry: Entry; slots: Slots }[] = [];
  #borrowing = new Set<string>();

  constructor(
    private readonly context: StataPackage,
    private readonly scripts: Scripts,
    private readonly isFresh: boolean,
  ) {}

  set(run: Evaluator, key: string, value: string): void {
    const { slots } = key.startsWith("$") ? run.frame.scope.global : run.frame.scope;
    // A name that is only known in part is kept as a pattern. One that is not known at all is taken to be new.
    if (key.includes(ANY) && /\w/.test(key) && value !== TEMPORARY) run.state.forget(slots, key);
    run.state.write(slots, key, asSetting(key, value));
  }

  /** The value that the rest of a `local` or `global` command gives. */
  valueAfter(run: Evaluator, rest: string, line: number): string {
    if (rest.startsWith("=")) return textOf(this.evaluate(run, rest.slice(1), line));
    if (rest.startsWith(":")) return this.#extended(run, rest.slice(1).trim(), line);
    if (/^`".*"'$/.test(rest)) return joinText([rest.slice(2, -2)]);
    return joinText([/^".*"$/.test(rest) ? rest.slice(1, -1) : rest]);
  }

  expand(run: Evaluator, statement: string, line: number): string {
    let [text, count] = [statement, 0];
    // A reference within another is filled first, so a few passes do.
    for (let before = ""; text !== before && count < MAX_REFERENCES && /[`$]/.test(text);) {
      before = text;
      text = text.replace(REFERENCE, (whole, local?: string, braced?: string, bare?: string, at = 0) => {
        if (++count > MAX_REFERENCES) return ANY;
        // The name of `$a`b'` is not yet whole.
        if (bare && before[at + whole.length] === "`" && before[at + whole.length + 1] !== '"') return whole;
        const value = local === undefined
          ? this.#global(run, (braced ?? bare)!, line, before[at + whole.length] === ANY)
          : this.#local(
            run,
            local,
            line,
            /^[" ][/\\]$/.test(`${before[at - 1]}${before[at + whole.length]}`) && /^\w+$/.test(local),
          );
        return value.replaceAll("$", KEPT_DOLLAR);
      }).slice(0, MAX_TEXT);
    }
    run.spend(1 + (count >> 1) + (text.length >> 7));
    return text.replace(/\*{2,}/g, ANY);
  }

  evaluate(run: Evaluator, expanded: string, line: number): Value {
    const around: Surroundings = {
      setting: (name) => this.#setting(run, name),
      exists: (path) => run.files.exists(path, line),
    };
    return valueOf(withoutMarks(expanded), around);
  }

  /** A word as a path. A global in it that nothing sets is reported. */
  path(run: Evaluator, word: string, isEmptyAllowed = false): string {
    const text = unquoted(word).trim();
    for (const { 0: mark, 1: name, index } of text.matchAll(UNSET)) {
      const isRoot = index === 0 && (mark === text ? !isEmptyAllowed : /[/\\]/.test(text[mark.length]!));
      this.#reportUnset(run, name!, isRoot);
    }
    return withoutMarks(text);
  }

  #local(run: Evaluator, name: string, line: number, startsPath: boolean): string {
    if (name.startsWith("=")) return textOf(this.evaluate(run, name.slice(1), line));
    if (name.startsWith(":")) return this.#extended(run, name.slice(1).trim(), line);
    if (name.startsWith("c(")) return textOf(this.#setting(run, name.slice(2, -1)));
    if (/^(?:\+\+|--)|(?:\+\+|--)$/.test(name)) this.set(run, `\`${name.replace(/[+-]/g, "")}`, ANY);
    const value = run.frame.scope.slots.values.get(`\`${name.trim()}`);
    if (value === undefined && startsPath) this.#checkCallers(run, name, line);
    // Many commands set locals, so one that is not known to be set is unknown, and not empty.
    return textOf(value);
  }

  #checkCallers(run: Evaluator, name: string, line: number): void {
    const { entry, closure, scope } = run.frame;
    const caller = this.#callers.findLast(({ slots }) => slots !== scope.slots && slots.values.has(`\`${name}`));
    if (!caller || closure || scope.slots.values.has(`\`${ANY}`) || !this.context.cannotSet(name, entry)) return;
    run.report(line, "file", {
      kind: "unset-local",
      subject: name,
      message:
        `starts a path with the local ${name}, which ${caller.entry.path} sets, but a do-file does not see its caller's locals`,
      fix: `Make ${name} a global, or run this file with \`include\`.`,
      // The text may be only shown, or kept for a command that is never run.
      certain: !/^\W*(?:di|dis|display|loc|local|gl|global|capture)\b/.test(
        this.context.code.of(entry)?.lines[line - 1] ?? "",
      ),
    });
  }

  /** Runs a do-file, whose locals are its own. */
  calling(run: Evaluator, body: () => void): void {
    this.#callers.push({ entry: run.frame.entry, slots: run.frame.scope.slots });
    body();
    this.#callers.pop();
  }

  #global(run: Evaluator, name: string, line: number, isCutShort: boolean): string {
    const { slots } = run.frame.scope.global;
    const value = slots.values.get(`$${name}`);
    const { context } = this;
    if (context.isForListedUsers(name)) this.#reportUsers(run, name);
    if (value !== undefined) return textOf(value);
    if (isCutShort || name.includes(ANY) || /^(?:S_|ML_|F\d)/.test(name)) return ANY;
    const settings = context.settingsOf(name);
    const isLeftOut = this.isFresh &&
      !settings.some(({ entry }) =>
        entry.name === "profile.do" || entry.ending === "ado" || this.scripts.started.has(entry)
      );
    if (settings.length > 0 && !isLeftOut) return this.#borrow(run, name);
    if (context.isToldToSet(name) || context.mayBeSet(name)) return ANY;
    this.#firstUse.set(name, { entry: run.frame.entry, line });
    return `\uE000${name}\uE001`;
  }

  /** A global that another file sets, which the reader must have run earlier in the session. */
  #borrow(run: Evaluator, name: string): string {
    const settings = this.context.settingsOf(name);
    const texts = [...new Set(settings.slice(0, 100).map(({ text }) => text))];
    if (
      texts.length > MAX_SETTINGS || this.#borrowing.has(name) || this.#borrowing.size > MAX_SETTINGS || run.isSpent
    ) return ANY;
    this.#borrowing.add(name);
    // The locals and the working folder of that file are not this one's.
    const values = texts.map((text) =>
      /`(?!")|pwd/.test(text)
        ? ANY
        : asSetting(`$${name}`, withoutMarks(this.valueAfter(run, this.expand(run, text, 0), 0)))
    );
    this.#borrowing.delete(name);
    const value = textOf(mergeAll(values));
    run.files.noteOrigin(value, settings[0]);
    return value;
  }

  #setting(run: Evaluator, name: string): Value {
    if (name === "pwd") return run.machine.folder;
    return name === "dirsep"
      ? "/"
      : /^(?:username|os|hostname|machine_type|stata_version)$/.test(name)
      ? PLATFORM
      : UNKNOWN;
  }

  #extended(run: Evaluator, text: string, line: number): string {
    const words = wordsOf(text);
    const [first, second = "", third = "", fourth] = words.map(unquoted);
    if (first === "pwd") return run.machine.folder;
    if (first === "dir" && third === "files") {
      const folder = this.path(run, second) || ".";
      if (folder !== ".") run.files.read(folder, line, "listing");
      return (fourth ?? ANY).replaceAll("?", ANY);
    }
    if (first !== "word" || text.includes(ANY) || withoutMarks(text) !== text) return ANY;
    return second === "count" ? String(words.length - 2) : unquoted(words[Number(second) + 2] ?? ANY);
  }

  #reportUsers(run: Evaluator, name: string): void {
    const [{ entry, line }] = this.context.settingsOf(name) as [Setting];
    run.report(line, "name", {
      kind: "set-for-authors-only",
      message: `sets $${name} only for the user names that it lists, so a reader has to add their own`,
      fix: `Add an \`else\` that sets ${name} to c(pwd), or say in the README which lines to edit.`,
      // The reader who opens the file sees what to do.
      certain: false,
    }, entry);
  }

  #reportUnset(run: Evaluator, name: string, stops: boolean): void {
    const place = this.#firstUse.get(name);
    if (!place) return;
    const setters = this.context.settingsOf(name).map(({ entry }) => entry.path);
    run.report(place.line, "file", {
      kind: "unset-global",
      subject: name,
      message: `uses $${name} in a path, but ${
        setters.length > 0
          ? `only ${listOf(setters)} sets that global, and this command does not run it`
          : "no do-file sets that global"
      }`,
      fix: setters.length > 0
        ? `Run ${setters[0]} first in the same Stata session, by a \`do\` at the top.`
        : `Add \`global ${name} "…"\` to the main do-file, or say in the README to set it.`,
      certain: stops && !this.context.isCommentedOn(name, place.entry) && !this.hasUnseen &&
        !this.context.hasUnreadCode,
    }, place.entry);
  }
}

export function withoutMarks(text: string): string {
  return text.replace(/\uE000\w*\uE001?|\uE001/g, ANY).replaceAll(KEPT_DOLLAR, "$");
}

/** A line that the reader is to fill in gives an unknown folder. */
function asSetting(key: string, value: string): string {
  if (value === "" && /^\$.*(?:dir|path|root|folder|home|proj|main|base|user|box|git|wd|repl)/i.test(key)) return ANY;
  const head = value.slice(0, 200);
  return TO_FILL_IN.test(head) || (/^[<[{]|path.?to|xxx|your/i.test(head) && isPlaceholderPath(head)) ? ANY : value;
}
