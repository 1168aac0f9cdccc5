import type { Code } from "../../code/code.ts";
import { STATA_PACKAGES } from "../../dependencies/knowledge.ts";
import { cached } from "../../lookups.ts";
import { fitsPattern, stemOf } from "../../paths.ts";
import type { Entry, Tree } from "../../tree.ts";
import { guideText, wordsOfDocs } from "../scripts.ts";
import type { Definition, StataProgram } from "./lower.ts";
import { withoutPrefixes } from "./statements.ts";

const MAX_PATTERNS = 200;

export interface Setting extends Definition {
  entry: Entry;
}

/** What all runs of a package's Stata share. */
export class StataPackage {
  /** It installs a package whose commands are not listed. */
  readonly installsUnfamiliar: boolean;

  /** Some do-file was not parsed, or the reader is to write a `profile.do`. */
  readonly hasUnreadCode: boolean;
  /** The code or the docs speak of the ado-path, or bring an ado-file in some other way. */
  readonly maySetPath: boolean;
  #settings: Map<string, Setting[]>;
  #patterns: string[];
  #programs = new Set<string>();
  /** The words of the docs, of comments that tell of globals, and of tests and installs. */
  #told: Set<string>;
  #toldGlobals: Set<string>;

  constructor(readonly tree: Tree, readonly code: Code) {
    const sources = code.sources.filter(({ language }) => language === "Stata");
    const settings = sources.flatMap(({ entry, program }) =>
      (program as StataProgram).settings.map((each) => ({ ...each, entry }))
    );
    this.#settings = Map.groupBy(settings, ({ name }) => name);
    this.#patterns = this.#settings.keys().filter((name) => name.includes("*")).take(MAX_PATTERNS).toArray();
    this.#told = wordsOfDocs(tree);
    const paragraphs = guideText(tree).replaceAll("\\_", "_").split("\n\n");
    // A list of globals may follow the sentence that speaks of them.
    const onGlobals = paragraphs.filter((text, index) => /global|macro|\$/i.test(`${paragraphs[index - 1]} ${text}`));
    this.#toldGlobals = new Set(onGlobals.flatMap((text) => text.match(/\w+/g) ?? []));
    this.hasUnreadCode = this.#told.has("profile") || tree.referable.withEnding("do").some((entry) => !code.of(entry));
    const commands = sources.flatMap((source) => source.commands);
    this.maySetPath = this.hasUnreadCode || ["ado", "adopath", "sysdir"].some((word) => this.#told.has(word)) ||
      commands.some(({ text }) => /\b(?:adopath|sysdir|S_ADO|net (?:install|set))\b|\.ado\b/.test(text));
    const installed = commands.filter(({ words }) => words[1] === "install");
    this.installsUnfamiliar = installed.some(({ words }) => !STATA_PACKAGES.has(words[2] ?? ""));

    for (const { definitions, comments } of sources) {
      for (const { name } of definitions) this.#programs.add(name);
      for (const { text } of comments) {
        for (const [, name] of text.matchAll(/(?:\bgl(?:obal)? |install )(\w+)/g)) this.#note(name!);
      }
    }
    for (const { words: [first], text } of commands) {
      if (!/^(?:if|assert|which|macro)\b/.test(first!)) continue;
      for (const [, name] of text.matchAll(/(?:"\$\{?|which )(\w+)\}?(?![\w/\\}])/g)) this.#note(name!);
    }
  }

  #note(name: string): void {
    this.#told.add(name);
    this.#toldGlobals.add(name);
  }

  /** Any README has words such as "data" and "figures", so a plain word counts only where globals are spoken of. */
  isToldToSet(name: string): boolean {
    return /^[a-z]+$/.test(name) ? this.#toldGlobals.has(name) : this.isTold(name);
  }

  /** A file cannot have set a local whose name it spells only in references. */
  cannotSet(name: string, entry: Entry): boolean {
    const words = this.#bareWords(entry);
    return ![name, "include", "syntax", "c_local", "st_local"].some((word) => words.has(word));
  }

  #bareWords = cached((entry: Entry) =>
    new Set(
      this.code.of(entry)?.lines.flatMap((line) =>
        line.replace(/`\w+'[/\\][^\s"]*/g, "").replace(/`\w+'/g, "").match(/\w+/g) ?? []
      ),
    )
  );

  settingsOf(name: string): readonly Setting[] {
    return this.#settings.get(name) ?? [];
  }

  /** Whether a global of this name may be set by a line that does not spell it. */
  mayBeSet: (name: string) => boolean = cached((name: string) =>
    this.#patterns.some((pattern) => fitsPattern(name, pattern))
  );

  /** Whether the docs or a comment name it, or the code tests for it. */
  isTold(name: string): boolean {
    return this.#told.has(name);
  }

  isForListedUsers: (name: string) => boolean = cached((name: string) =>
    this.#settings.has(name) && this.settingsOf(name).every(({ isForUser }) => isForUser) && !this.isTold(name) &&
    !this.isTold("username")
  );

  isCommentedOn(name: string, entry: Entry): boolean {
    return this.#commented(entry).has(name);
  }

  #commented = cached((entry: Entry) =>
    new Set(this.code.of(entry)?.comments.flatMap(({ text }) => text.match(/(?<=\$\{?)\w+/g) ?? []))
  );

  defines(program: string): boolean {
    return this.#programs.has(program);
  }

  adoFilesOf(command: string): readonly Entry[] {
    return this.tree.referable.named(`${command}.ado`).filter(({ name }) => stemOf(name) === command);
  }

  /** Whether all that an add-on does with the file after `using` is to load it. Add-ons are not followed. */
  onlyReadsUsing: (ado: Entry) => boolean = cached((ado: Entry) => {
    const uses = this.tree.lines(ado).filter((line) => line.includes("`using'"))
      .map((line) => withoutPrefixes(line.trim()).text).filter((text) => !/^if .*\{$/.test(text));
    return uses.length > 0 && uses.every((text) => /^(?:use|merge|append) /.test(text));
  });
}
