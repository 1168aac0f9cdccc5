import { lastIndexWhile } from "../../../core/system/sorted.ts";
import type { Program } from "../programs/form.ts";
import type { Language } from "../roles.ts";
import type { Entry } from "../tree.ts";

/** Text that starts at a line. */
export interface Snippet {
  text: string;
  line: number;
}

export interface Import {
  /** As the language spells it: `os.path`, `ggplot2`, `java.util.List`, `vector`, `./util.js`. */
  module: string;
  line: number;
  /** What is taken from it, which may be submodules. */
  names?: string[];
  /** Guarded by a `try`, so the code runs without it. */
  optional?: boolean;
  /** Written as a file of the package: `#include "x.h"`, `mod x;`. */
  local?: boolean;
}

export interface Call {
  /** With import aliases undone: `numpy.random.seed`, however NumPy was imported. */
  name: string;
  /** The last part of the name. */
  method: string;
  /** The text between the brackets. */
  text: string;
  line: number;
  /** The function that it stands in. */
  scope?: string;
}

export interface Assignment {
  name: string;
  text: string;
  line: number;
}

/** A shell or Stata command, split into words without their quotes. */
export interface Command {
  words: string[];
  text: string;
  line: number;
}

/** What any language's parser gives. Nothing in it comes from a comment but `comments`. */
export interface Syntax {
  imports: Import[];
  calls: Call[];
  assignments: Assignment[];
  /** String literals, without their quotes. */
  strings: Snippet[];
  /** Comments and docstrings, with their markers. */
  comments: Snippet[];
  /** Function and class definitions: the name, and the parameter list. */
  definitions: Assignment[];
  commands: Command[];
  /** Its grammar gave up, so imports and commands may be missing. */
  outlined?: boolean;
}

/** One parsed code file. For a notebook, its code cells. */
export interface Source extends Syntax {
  entry: Entry;
  language: Language;
  /** The code, with everything else in a notebook blanked so that line numbers hold. */
  lines: readonly string[];
  /** In the tree form, for the languages that the dry run evaluates. */
  program?: Program;
}

export function emptySyntax(): Syntax {
  return { imports: [], calls: [], assignments: [], strings: [], comments: [], definitions: [], commands: [] };
}

/** Arguments past this length are data, and are cut. */
export const LONGEST_TEXT = 1500;

export function callOf(name: string, text: string, line: number, scope?: string): Call {
  const tail = name.slice(-200);
  return {
    name: tail,
    method: /(?<![\w!])[\w!]*$/.exec(tail.slice(-60))![0],
    text: text.slice(0, LONGEST_TEXT),
    line,
    scope,
  };
}

export function unquote(literal: string): string {
  return literal.slice(0, LONGEST_TEXT).replace(/^[a-z]{0,3}("""|'''|["'`])/i, "").replace(/(?:"""|'''|["'`])$/, "")
    .replaceAll("\\\\", "\\");
}

/** Gives the line of an offset into `text`. */
export function lineFinder(text: string): (offset: number) => number {
  const starts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return (offset) => lastIndexWhile(starts, (start) => start <= offset) + 1;
}
