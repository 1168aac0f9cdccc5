import type { Entry } from "../tree.ts";
import type { Defect, FileUse, ReadKind, Site } from "./machine.ts";
import type { Context } from "./process.ts";
import type { Step } from "./steps.ts";

/** `name` is a path handed to a program that is not followed, which may read or write it. */
export type Action = "read" | "write" | "make-folder" | "download" | "enter" | "name";

/** One thing that a run does to the file system. */
export interface FileEvent extends FileUse {
  action: Action;
  /** From the package's root if it lies under it. Otherwise absolute, an address, or with an unknown start. */
  path: string;
  /** As the program gave it. */
  spelled: string;
  /** `path`, and what it would be from the other folders that the program may have been started in. */
  paths: readonly string[];
  /** The working folder. */
  folder: string;
  /** Nothing says which folder the program starts in, so any that fits is right. */
  isFolderAssumed: boolean;
  /** It is spelled as a place on someone's own machine. `path` is then where it seems to lie in the package. */
  isMachinePath: boolean;
  kind: ReadKind;
  /** The package has the file or folder. */
  isShipped: boolean;
  file?: Entry;
  /** The script that the program started with. */
  script?: Entry;
  makesFolders?: boolean;
  needsParent?: boolean;
  address?: string;
  run: Run;
  /** Its place among all events. */
  order: number;
}

/** One file's use of another's code. */
export interface Load extends Site {
  loaded: Entry;
}

/** Something that ran and was not followed, such as a compiled program. It may have written anything. */
export interface Gap extends Site {
  program: string;
  order: number;
}

/** A command of a package manager or of Docker. What it installs is judged under `facts/environment`. */
export interface Setup extends Site {
  program: string;
  args: readonly string[];
  context: Readonly<Context>;
  order: number;
  /** The shipped file that a path leads to from where the command runs. */
  find(path: string): Entry | undefined;
}

/** All that follows from one documented step, or from one script that no step reaches. */
export interface Run {
  readonly step?: Step;
  /** The script, if no step starts it. */
  readonly start?: Entry;
  readonly events: FileEvent[];
  readonly defects: Defect[];
  readonly loads: Load[];
  readonly gaps: Gap[];
  readonly setups: Setup[];
}

export function newRun(cause: Pick<Run, "step" | "start">): Run {
  return { ...cause, events: [], defects: [], loads: [], gaps: [], setups: [] };
}
