import type { Entry, Place } from "../tree.ts";

/**
 * How sure it is that a run gets to a place. `perhaps` is behind a condition that the dry run cannot decide, or in a
 * function that nothing is seen to call. `guarded` is where a failure is caught, or tested for beforehand.
 */
export type Reach = "always" | "perhaps" | "guarded";

/** A place in code, as a run meets it. */
export interface Site {
  entry: Entry;
  line: number;
  reach: Reach;
  /** It is in a function or a branch that no run is seen to enter, and that is walked only for its defects. */
  unreached?: boolean;
}

/**
 * A path that a program hands to the system. It is spelled as the program spells it, so it is absolute or starts at the
 * working folder, and `*` (`UNKNOWN`) stands for any text that only a real run would tell. A lone `*` is wholly unknown.
 */
export interface FileUse extends Site {
  path: string;
  /** Where the start of the path is written out, if that is elsewhere: a setting, a constant, an option's default. */
  origin?: Place;
  /** It comes from the default of this option, which a user could override. */
  option?: string;
}

/** `code` is a file that is sourced, included or compiled. `listing` is a glob or a folder, and may match nothing. */
export type ReadKind = "data" | "code" | "listing";

/** Something that is wrong with the code itself. What is wrong with a path, the machine works out. */
export interface Defect extends Site {
  /** Kebab-case, such as `syntax-error`, `undefined-name`, `unknown-option` or `missing-module`. */
  kind: string;
  /** The name that it is about, if many places may share it. Default: the start of the message. */
  subject?: string;
  /** Reads on from the place: "imports tide_utils, which is not in the package". */
  message: string;
  fix: string;
  /** If the place is reached, the run fails there. */
  certain: boolean;
  /** The command that started the program is at fault, so the problem is placed there. */
  inCommand?: boolean;
}

/** Where the package's root lies on the machine. `__file__`, `getwd()` and `$PWD` start with it. */
export const ROOT = "/<package>";

/** The machine that a dry run imagines. A program acts on it in the order in which a real run would. */
export interface Machine {
  /** The working folder: absolute, and with `*` in it where it is unknown. */
  readonly folder: string;
  /** It lasts until the program ends. */
  changeFolder(use: FileUse): void;
  /** `endings` are tried as well, as Stata tries `.dta`. Gives the file, if it is one that the package ships. */
  read(use: FileUse, kind?: ReadKind, endings?: readonly string[]): Entry | undefined;
  /** `makesFolders` is for calls that make the folders above the file. Copying is a read and a write. */
  write(use: FileUse, options?: { makesFolders?: boolean }): void;
  /** `needsParent` is for calls that fail if the folder above is absent. */
  makeFolder(use: FileUse, options?: { needsParent?: boolean }): void;
  /** Something from outside, or from an archive, arrives at the path, which may be a folder with anything in it. */
  download(use: FileUse, address?: string): void;
  /** Records nothing. `undefined` if it cannot be told. */
  exists(path: string): boolean | undefined;
  /** The shipped file at exactly this path. Records nothing, so it serves to search for a module. */
  find(path: string): Entry | undefined;
  /** The shipped and written files and folders that fit a pattern, as absolute paths. Records nothing. */
  list(pattern: string): string[];
  /** Tells that a file's code is part of this run, as an imported module's is. `read` of `code` does so too. */
  load(entry: Entry, site: Site): void;
  /** Runs a line of shell, or a program with its arguments. `*` stands for unknown text. */
  spawn(command: string | readonly string[], site: Site, options?: { folder?: string }): void;
  report(defect: Defect): void;
}

/** One start of a program. */
export interface Invocation {
  /** The script or notebook. For inline code, the file that holds the command. */
  file: Entry;
  /** The code of `python -c`, `Rscript -e` or `matlab -r`, and the line of `file` that it stands on. */
  inline?: { code: string; line: number };
  /** The name after `python -m`. */
  module?: string;
  /** As the command names it, without its folder: `python3`, `Rscript`, `stata-mp`. */
  interpreter?: string;
  /** With `*` for unknown text. Absent where no command is known, so that any option may be given. */
  args?: readonly string[];
  /** The variables that earlier commands set. */
  environment: ReadonlyMap<string, string>;
}

/** Walks a program, and returns at once. False if its language is not one that is evaluated. */
export type RunProgram = (invocation: Invocation, machine: Machine) => boolean;
