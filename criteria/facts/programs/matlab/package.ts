import type { Code } from "../../code/code.ts";
import { cached } from "../../lookups.ts";
import { baseName } from "../../../../core/package/names.ts";
import { foldersUpFrom, joinPath, stemOf } from "../../paths.ts";
import type { Entry, Tree } from "../../tree.ts";
import { guideText, wordsOfDocs } from "../scripts.ts";
import type { MatlabProgram } from "./parser.ts";

/** Files that MATLAB can call, or that are compiled into one. */
const CALLABLE = /^(?:mex\w*|p|c|cc|cpp|cu|f|f90|dll|mlapp|slx|mdl|mod|oct|java|class)$/;
const TELLS_OF_PATH =
  /\b(?:addpath|genpath|pathtool|(?:set|search|matlab(?:'s)?) path|(?:to|on|in) (?:the|your) (?:\w+ )?path|(?:with|including|and its) sub-?(?:folders|directories))\b/i;

/** What all runs of a package's MATLAB share. */
export class MatlabPackage {
  /** The docs tell the reader to set the search path, or a project or a start-up file does. */
  readonly hasPathSet: boolean;
  /** The docs speak of software to fetch, which may bring any function. */
  readonly needsOthersCode: boolean;
  /** The docs or the code speak of Octave. */
  readonly mayUseOctave: boolean;
  /** The files that add folders to the search path. */
  readonly pathSetters: Entry[] = [];
  /** The release that the docs name, such as `2019b`. */
  readonly release: string | undefined;
  readonly words: ReadonlySet<string>;
  #files: Map<string, Entry[]>;
  /** Classes, methods, packages and compiled functions. */
  #others = new Set<string>();
  #guideWords: ReadonlySet<string>;
  #libraries = new Set<string>();
  #scriptVariables = new Set<string>();
  #localFunctions = new Map<string, Entry>();

  constructor(readonly tree: Tree, readonly code: Code) {
    this.#files = Map.groupBy(
      [...tree.referable.withEnding("m"), ...tree.referable.withEnding("mlx")],
      ({ name }) => stemOf(name),
    );
    this.words = wordsOfDocs(tree);
    const docs = guideText(tree);
    this.#guideWords = new Set(docs.replaceAll("\\_", "_").match(/\w+/g));
    this.hasPathSet = TELLS_OF_PATH.test(docs) || this.#files.has("startup") || this.#files.has("pathdef") ||
      tree.withEnding("prj").length > 0;
    this.needsOthersCode = /toolbox|dependenc|third.party|download|librar/i.test(docs) ||
      tree.named(".gitmodules").length > 0 ||
      tree.entries.some(({ file, traits }) => file.form === "archive" && file.unreadable && !traits.data);
    this.mayUseOctave = /octave/i.test(docs) ||
      code.sources.some(({ language, lines }) =>
        /^(?:MATLAB|shell)$/.test(language) &&
        lines.some((line) => /octave|^\s*(?:endfunction|endif|endfor|pkg load)\b/i.test(line))
      );
    this.release = /\b(?:R|matlab )(20\d\d[ab])\b/i.exec(docs)?.[1]?.toLowerCase();
    for (const { name, ending } of tree.entries) if (CALLABLE.test(ending)) this.#others.add(stemOf(name));
    for (const folder of tree.folders) if (/^[@+]/.test(baseName(folder))) this.#others.add(baseName(folder).slice(1));
    for (const { entry, language, program, definitions, calls } of code.sources) {
      if (language !== "MATLAB") continue;
      const { kind, globals } = (program ?? {}) as Partial<MatlabProgram>;
      if (calls.some(({ name }) => name === "addpath")) this.pathSetters.push(entry);
      for (const { name, text } of calls) {
        if (name === "genpath" && /^'\w[^']*'$/.test(text)) {
          this.#libraries.add(joinPath(entry.folder, text.slice(1, -1)));
        }
      }
      if (kind === "script") { for (const name of globals!.keys()) this.#scriptVariables.add(name); }
      for (const { name } of definitions) {
        if (kind === "class" || kind === undefined) this.#others.add(name);
        else this.#localFunctions.set(name, entry);
      }
    }
  }

  /** The files of that name by their folders. Methods of classes are left out. */
  filesOf: (name: string) => ReadonlyMap<string, Entry> = cached((name: string) =>
    new Map(
      this.#files.get(name)?.filter(({ folder }) => !baseName(folder).startsWith("@")).map((
        entry,
      ) => [entry.folder, entry]),
    )
  );

  /** Whether something other than a plain function's file may answer to the name. */
  hasOther(name: string): boolean {
    return this.#others.has(name) || (this.#files.has(name) && this.filesOf(name).size === 0);
  }

  /** Whether it lies deep in a folder that another script puts on the path whole, as a library's own demos do. */
  isInLibrary(entry: Entry): boolean {
    return foldersUpFrom(entry.folder).slice(2).some((above) => this.#libraries.has(above)) && !this.isNamed(entry);
  }

  isNamed({ name }: Entry): boolean {
    return this.#guideWords.has(stemOf(name));
  }

  isScriptVariable(name: string): boolean {
    return this.#scriptVariables.has(name);
  }

  /** A file that has a function of this name, which only that file can call. */
  holderOf(name: string): Entry | undefined {
    return this.#localFunctions.get(name);
  }
}
