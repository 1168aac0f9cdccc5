import type { Snippet } from "../../code/source.ts";
import {
  assign,
  block,
  constant,
  libraryCall,
  type Node,
  NOTHING,
  OPAQUE,
  type Program,
  type SyntaxFault,
} from "../form.ts";
import { fullName, isFollowed, isOfficial } from "./commands.ts";
import { definedBy, withoutPrefixes, wordsOf } from "./statements.ts";

const MAX_NESTING = 60;
/** These take the lines up to `end` as text of their own. */
const EMBEDDED = /^(?:(?:mata|python|java) ?:?$|mata ?, |inp(?:u|ut)?\b)/;
/** Stata has no mark between a condition and its command, so the commands that matter are looked for. */
const AFTER_CONDITION =
  / (?=(?:qui\w* |cap\w* |noi\w* )?(?:do|run|include|cd|gl|global|loc|local|use|save|append|merge|mkdir|exit|error|continue|ssc|net|di|display|shell) |(?:exit|continue)$)/;

export interface StataProgram extends Program {
  /** Its definitions of globals. A name has `*` where a macro is part of it. */
  settings: readonly Definition[];
}

export interface Definition {
  name: string;
  text: string;
  line: number;
  /** It stands in a branch for one user name. */
  isForUser?: boolean;
}

/**
 * Stata fills macros in before it reads a command, so each command stays text, which `Stata` expands as it runs.
 * Commands that touch neither files nor macros are left out.
 */
export function lowerStata(statements: readonly Snippet[]): StataProgram {
  const lowering = new Lowering(statements);
  const body = lowering.body();
  const { globals, settings, fault } = lowering;
  return { body, globals, settings, fault, assignedMembers: new Set() };
}

class Lowering {
  /** The programs that it defines. */
  readonly globals = new Map<string, number>();
  readonly settings: Definition[] = [];
  fault: SyntaxFault | undefined;
  #next = 0;
  #depth = 0;
  /** Code after `exit` is never read, and authors keep notes there. */
  #hasExited = false;

  constructor(private readonly statements: readonly Snippet[]) {}

  /** The statements up to the end of the file, or up to what closes the block that `opening` opens. */
  body(opening?: Snippet, closer?: "}" | "end"): Node {
    const nodes: Node[] = [];
    this.#depth++;
    let isClosed = false;
    while (!isClosed && this.#next < this.statements.length) {
      const statement = this.statements[this.#next++]!;
      const { text, line } = statement;
      isClosed = closer === "}" ? text.startsWith("}") : closer === "end" && /^end;?$/.test(text);
      if (isClosed) break;
      if (text.startsWith("}")) this.#refuse(line, "this } closes nothing");
      else nodes.push(this.#statement(statement));
      this.#hasExited ||= !opening && /^exit\b/.test(text);
    }
    this.#depth--;
    if (opening && !isClosed) {
      this.#refuse(opening.line, `this ${closer === "}" ? "{ is never closed" : "program has no end"}`);
    }
    const kept = nodes.filter((node) => node !== NOTHING);
    return kept.length === 0 ? NOTHING : block(kept);
  }

  #refuse(line: number, message: string): void {
    if (!this.#hasExited) this.fault ??= { line, message, certain: true };
  }

  #statement(statement: Snippet): Node {
    const { text, isCaptured } = withoutPrefixes(statement.text);
    const node = this.#depth > MAX_NESTING ? OPAQUE : this.#command({ text, line: statement.line });
    return isCaptured && node !== NOTHING
      ? { kind: "try", body: node, handlers: [{ errors: [], body: NOTHING }] }
      : node;
  }

  #command(statement: Snippet): Node {
    const { text, line } = statement;
    const opens = /\{;?$/.test(text) && !text.endsWith("${");
    const head = opens ? text.slice(0, text.lastIndexOf("{")).trim() : text;
    const name = /^[^\s,(:"=]*/.exec(head)![0];
    const program = definedBy(text);
    if (program) {
      this.globals.set(program, line);
      const body = block([libraryCall("<start>", line), this.body(statement, "end")]);
      const defined: Node = { kind: "function", name: program, parameters: [{ name: "`0" }], body, line };
      return assign({ kind: "name", name: program, line, reach: "global" }, defined);
    }
    if (EMBEDDED.test(text)) return this.#embedded();
    if (/^if\b/.test(head)) return this.#if(statement, head.slice(2).trim(), opens);
    if (!opens) return this.#simple(name, text, line);
    const body = this.body(statement, "}");
    if (name === "mata") return NOTHING;
    if (body === NOTHING || !/^(?:while|foreach|forv\w*)$/.test(name)) return body;
    if (name === "while") return { kind: "while", test: OPAQUE, body };
    const [, variable = "", items = ""] = /^\w+ (\w+) ?(.*)/.exec(head) ?? [];
    return {
      kind: "for",
      target: { kind: "name", name: `\`${variable}`, line },
      items: libraryCall("<items>", line, constant(items)),
      body,
    };
  }

  #embedded(): Node {
    const start = this.#next;
    while (this.#next < this.statements.length && !/^end;?$/.test(this.statements[this.#next++]!.text));
    for (const { text, line } of this.statements.slice(start, this.#next)) this.#noteEmbedded(text, line);
    return NOTHING;
  }

  #noteEmbedded(text: string, line: number): void {
    const set = /(?:st_global|setGlobal)\( ?["'](\w*)/.exec(text);
    if (set) this.settings.push({ name: set[1] || "*", text: "*", line });
  }

  #if(statement: Snippet, rest: string, opens: boolean): Node {
    const { line } = statement;
    const before = this.settings.length;
    const inline = opens ? undefined : /\{ (.*) \}$/.exec(rest.slice(-400));
    const split = opens
      ? -1
      : inline
      ? rest.lastIndexOf(inline[0])
      : rest.replace(/"[^"]*"/g, (text) => "_".repeat(text.length)).search(AFTER_CONDITION);
    const then = opens
      ? this.body(statement, "}")
      : split < 0
      ? NOTHING
      : this.#nested(inline?.[1] ?? rest.slice(split + 1), line);
    if (/c\((?:username|hostname)\)/.test(rest) && !/[!~]=|^!/.test(rest)) {
      for (const setting of this.settings.slice(before)) setting.isForUser = true;
    }
    const following = this.statements[this.#next];
    const joined = /^\} ?else\b/.test(this.statements[this.#next - 1]?.text ?? "") && opens
      ? this.statements[this.#next - 1]
      : undefined;
    const other = joined ?? (following && /^else\b/.test(following.text) ? (this.#next++, following) : undefined);
    const otherwise = other && this.#nested(other.text.replace(/^\}? ?else ?/, ""), other.line);
    if (then === NOTHING && (otherwise ?? NOTHING) === NOTHING) return NOTHING;
    return {
      kind: "if",
      test: libraryCall("<test>", line, constant(split < 0 ? rest : rest.slice(0, split))),
      then,
      otherwise,
    };
  }

  #nested(text: string, line: number): Node {
    this.#depth++;
    const node = this.#statement({ text, line });
    this.#depth--;
    return node;
  }

  #simple(spelled: string, text: string, line: number): Node {
    const name = fullName(spelled);
    if (name === "continue") return { kind: "jump", how: text.includes("break") ? "break" : "continue", line };
    if (name === "exit" && !/^exit [^,0]/.test(text)) return { kind: "jump", how: "return", line };
    if (name === "mata" || name === "python") this.#noteEmbedded(text, line);
    if (name === "global" || /^macro def/.test(text)) {
      const [, given = "", value = ""] = /^(?:macro )?\w+ ((?:`[^']{0,80}'|[^\s="`:])+)(.*)/.exec(text) ?? [];
      this.settings.push({ name: given.replace(/`.{0,80}'|\$.*/, "*"), text: value.trim(), line });
    }
    const set = /\b(?:global|gl)\((\w+)\)/.exec(text)?.[1];
    if (set) this.settings.push({ name: set, text: "*", line });
    const isIdle = isOfficial(name) && !isFollowed(name) && !/\b(?:saving|using|loc|local|l)\b/.test(text);
    return isIdle || wordsOf(text).length === 0 ? NOTHING : libraryCall("<command>", line, constant(text));
  }
}
