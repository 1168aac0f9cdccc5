/** Finds the first error in a log, in the form that each language gives it. */

export interface Frame {
  /** As the log spells it. */
  file: string;
  line: number | null;
  cell?: number;
}

export interface LoggedError {
  /** What went wrong, in the language's own words. */
  message: string;
  /** The log's lines from the error's start to its end. */
  lines: string[];
  /** Innermost first. */
  frames: Frame[];
}

/** Undefined unless an error starts at `at`. */
type Reader = (lines: readonly string[], at: number) => LoggedError | undefined;

const MAX_LINE = 2000;
const MAX_ERROR_LINES = 400;
const EXCEPTION = /^(?:[\w.]{0,100}(?:Error|Exception|Exit|Interrupt|Warning)\w{0,20}|[\w.]{1,100}\.\w{1,60})(?::|$)/;
const CHAINED = /^(?:During handling of the above|The above exception was the direct)/;

function framesIn(lines: readonly string[], pattern: RegExp): Frame[] {
  return lines.flatMap((text) => {
    const { file, line } = pattern.exec(text)?.groups ?? {};
    return file ? [{ file, line: line ? Number(line) : null }] : [];
  });
}

/** The lines from `at` up to the first after it that `isLast` accepts. */
function upTo(
  lines: readonly string[],
  at: number,
  isLast: (line: string) => boolean,
  most = MAX_ERROR_LINES,
): string[] | undefined {
  const next = lines.slice(at, at + most);
  const end = next.findIndex((line, index) => index > 0 && isLast(line));
  return end < 0 ? undefined : next.slice(0, end + 1);
}

const python: Reader = (lines, at) => {
  // A script that does not parse has no traceback above its place.
  const isSyntax = /^ {2}File "[^"]+", line \d+$/.test(lines[at]!) &&
    lines.slice(at + 1, at + 5).some((line) => /^(?:Syntax|Indentation|Tab)Error/.test(line));
  if (!isSyntax && !lines[at]!.endsWith("Traceback (most recent call last):")) return undefined;
  // Python prints these as it cleans up, and goes on.
  if (/^Exception ignored/.test(lines[at - 1] ?? "")) return undefined;
  const own = upTo(lines, at, (line) => /^\S/.test(line)) ?? lines.slice(at, at + MAX_ERROR_LINES);
  const end = at + own.length;
  if (/CellExecutionError/.test(own.at(-1)!)) return kernelError(lines.slice(end, end + MAX_ERROR_LINES));
  const link = lines.slice(end, end + 6).findIndex((line) => CHAINED.test(line));
  const later = link < 0 || lines.slice(0, at).filter((line) => CHAINED.test(line)).length > 20
    ? undefined
    : python(lines, end + link + 2);
  if (later) return { ...later, lines: [...lines.slice(at, end + link + 2), ...later.lines] };
  const message = own.at(-1)!.trimEnd().endsWith(":") ? `${own.at(-1)} ${lines[end] ?? ""}` : own.at(-1)!;
  return { message, lines: own, frames: framesIn(own, /^ {2}File "(?<file>[^"]+)", line (?<line>\d+)/).reverse() };
};

/** A driver catches the error of a script, prints it without its traceback, and goes on. */
const caught: Reader = (lines, at) => {
  const [, before, message] = /^(.{0,300}\bfailed\b.{0,100}?)(\[Errno 2\] .*)/i.exec(lines[at]!) ?? [];
  if (!message || /warn|cache|fall(?:ing|s)? back|retry/i.test(lines[at]!)) return undefined;
  const file = before!.split(/[\s'":]/).find((word) => word.endsWith(".py"));
  return { message, lines: [lines[at]!], frames: file ? [{ file, line: null }] : [] };
};

const notebook: Reader = (lines, at) => {
  const [, cell, file] = /^reprojury: error in cell (\d+) of (.+)/.exec(lines[at]!) ?? [];
  return file ? kernelError(lines.slice(at + 1, at + MAX_ERROR_LINES), { file, cell: Number(cell) }) : undefined;
};

/** IPython's own traceback. With no `place`, the cell is told by its count, and the notebook is the step's. */
function kernelError(lines: readonly string[], place?: { file: string; cell: number }): LoggedError {
  const [, count, line] =
    lines.map((text) => /^ {0,2}(?:Cell |Input )In ?\[(\d+)\], (?:line|in <cell line:) (\d+)/.exec(text)).find(
      Boolean,
    ) ?? [];
  const last = lines.findLastIndex((text) => EXCEPTION.test(text) || /^ERROR: /.test(text));
  const arrow = lines.map((text) => /^-+> (\d+)/.exec(text)?.[1]).find(Boolean);
  const own = { file: ".ipynb", cell: Number(count) || undefined, ...place, line: Number(line ?? arrow) || null };
  const frames = [...framesIn(lines, /^File (?<file>\S[^:]*):(?<line>\d+)/).reverse(), own];
  return {
    message: lines[last] ?? lines.findLast(Boolean) ?? "",
    lines: lines.slice(0, last + 1 || undefined),
    frames,
  };
}

/** An error that `try` caught is printed too, but no halt follows it. */
const r: Reader = (lines, at) => {
  const [, absent] = /^Fatal error: cannot open file '(.+)': No such/.exec(lines[at]!) ?? [];
  if (absent) return { message: lines[at]!, lines: [lines[at]!], frames: [] };
  if (!/^Error(?: in |:)/.test(lines[at]!)) return undefined;
  const own = upTo(lines, at, (line) => /^(?:Execution halted|Error(?: in |:))/.test(line), 120);
  if (!own?.at(-1)?.startsWith("Execution halted")) return undefined;
  const around = lines.slice(Math.max(0, at - 4), at + own.length);
  const end = own.findIndex((line) =>
    /^(?:Calls:|In addition:|Backtrace:|Execution halted|reprojury:|Quitting from|$)/.test(line)
  );
  const said = own.slice(0, end).map((line) => line.trim().replace(/^[!ℹ✖] /, "")).join(" ");
  const frames = [
    ...framesIn(own, /(?:^| )(?<file>[^\s:]+\.[Rr]):(?<line>\d+):\d+: unexpected/),
    ...framesIn(around, /^Quitting from lines (?<line>\d+)-\d+ (?:\[[^\]]*\] )?\((?<file>[^)]+)\)/),
    ...framesIn(around, /^Quitting from (?<file>[^:]+):(?<line>\d+)-/),
    ...framesIn(own, /^reprojury: error at (?<file>.+):(?<line>\d+)$/),
  ];
  return {
    message: said.replace(/^Error(?: in .{1,300}?(?: :|`:)|:) /, ""),
    lines: own.filter((line) => !line.startsWith("reprojury:")),
    frames,
  };
};

const octave: Reader = (lines, at) => {
  if (!/^(?:parse )?error: /.test(lines[at]!) && !/^parse error(?::$| near)/.test(lines[at]!)) return undefined;
  const own = lines.slice(at, at + 12);
  const isParse = /parse error/.test(own[0]!);
  if (
    !isParse && !own.some((line) => line === "error: called from") &&
    !/^error: (?:'.+' undefined|source:|could not open)/.test(own[0]!)
  ) return undefined;
  const frames = [
    ...framesIn(own, /near line (?<line>\d+) (?:of|in) file (?<file>.+)/),
    ...framesIn(own, /^ {4}(?<file>[^\s>]+)(?:>\S+)? at line (?<line>\d+)/).map((frame) => ({
      ...frame,
      file: frame.file.replace(/(?:\.m)?$/, ".m"),
    })),
  ];
  return { message: own[0]!.replace(/^error: /, ""), lines: own.filter(Boolean), frames };
};

/** MATLAB says what is wrong first, and where below it. */
const matlab: Reader = (lines, at) => {
  const place = /^Error(?: in (?<file>[\w/]+)(?:>\S+)? \(line |: File: (?<named>\S+)\.m Line: )(?<line>\d+)/;
  const { named, line } = place.exec(lines[at]!)?.groups ?? {};
  if (!line) return undefined;
  const own = lines.slice(named ? at : Math.max(0, at - 4), at + 8).filter(Boolean);
  const message = named
    ? `parse error: ${lines[at + 1]}`
    : lines.slice(Math.max(0, at - 4), at).findLast(Boolean) ?? "";
  const frames = named ? [{ file: named, line: Number(line) }] : framesIn(own, place);
  return { message, lines: own, frames: frames.map((frame) => ({ ...frame, file: `${frame.file}.m` })) };
};

const julia: Reader = (lines, at) => {
  if (!/^ERROR: (?:LoadError: |SystemError|\w+Error)/.test(lines[at]!)) return undefined;
  const own = upTo(lines, at, (line) => line.startsWith("in expression starting at")) ?? lines.slice(at, at + 3);
  const frames = framesIn(own, /(?:@ (?:\w+ )?|starting at )(?<file>\S+\.jl):(?<line>\d+)/);
  return { message: own[0]!.replace(/^ERROR: (?:LoadError: )*/, ""), lines: own.slice(0, 6), frames };
};

/** Stata exits with 0 whatever happens. Its log echoes each command, and ends one that fails with a return code. */
const stata: Reader = (lines, at) => {
  if (!/^r\(\d{1,5}\);$/.test(lines[at]!)) return undefined;
  const before = lines.slice(Math.max(0, at - 12), at);
  const own = before.slice(Math.max(0, before.findLastIndex((line) => line.startsWith(". "))));
  const [, file] =
    lines.slice(0, at).map((line) => /^\. (?:do|run|include) "?([^"]+?)"? ?$/.exec(line)).findLast(Boolean) ?? [];
  const said = own.filter((line) => line && !/^(?:\. |> |\(error occurred)/.test(line)).join(" ");
  return {
    message: `${said} ${lines[at]!.slice(0, -1)}`,
    lines: [...own, lines[at]!],
    frames: file ? [{ file: file.replace(/(?:\.do)?$/, ".do"), line: null }] : [],
  };
};

const SHELL_PLACE = /^(?<file>[^\s:]+): (?:line )?(?<line>\d+): (?<message>.+)/;
const FATAL_IN_SHELL =
  /(?:command not found|: not found|No such file or directory|Permission denied|Read-only file system|unbound variable|cannot execute.*|bad interpreter.*)$|^syntax error|can't cd|cannot (?:create|open)/;

/** What a shell, Make or an interpreter says when a program does not even start. */
const shell: Reader = (lines, at) => {
  const text = lines[at]!;
  const { file, line, message = "" } = SHELL_PLACE.exec(text)?.groups ?? {};
  if (FATAL_IN_SHELL.test(message)) return { message, lines: [text], frames: [{ file: file!, line: Number(line) }] };
  const [, stop] =
    /^(?:(?:ba)?sh: (?=.+: (?:command not found|No such file or directory)$)|\S*python[\d.]*: (?=can't open file|No module named)|make(?:\[\d+\])?: (?:\*\*\* (?=No )|(?=\S+: No such file)))(.+)/
      .exec(text) ?? [];
  if (stop) {
    return {
      message: stop.replace(
        /^(\S+): No such file or directory$/,
        text.startsWith("make") ? "$1: command not found" : "$&",
      ),
      lines: [text],
      frames: [],
    };
  }
  return /^[^\s:]+:\d+: \*\*\* /.test(text)
    ? { message: text.split("*** ")[1]!, lines: [text], frames: framesIn([text], /^(?<file>[^:]+):(?<line>\d+)/) }
    : undefined;
};

/** A program failed, and said nothing that the others know. Its own last words are above. */
const failedChild: Reader = (lines, at) => {
  const pattern = /^reprojury: exit (?<code>\d+)(?: at (?<file>[^:]+):(?<line>\d+))?: (?<command>.+)/;
  const inMake = /^make(?:\[\d+\])?: \*\*\* \[(?<file>[^:\]]+):(?<line>\d+): (?<command>[^\]]+)\] Error (?<code>\d+)/;
  const { code, command } = (pattern.exec(lines[at]!) ?? inMake.exec(lines[at]!))?.groups ?? {};
  if (!code) return undefined;
  const own = lines.slice(0, at).filter(Boolean).slice(-6);
  return {
    message: `\`${command}\` failed with exit code ${code}`,
    lines: own,
    frames: [pattern, inMake].flatMap((each) => framesIn(lines.slice(at, at + 3), each)),
  };
};

const READERS = [notebook, python, caught, r, octave, matlab, julia, stata, shell, failedChild];

export function linesOf(log: string): string[] {
  return log.split("\n").map((line) => line.slice(0, MAX_LINE).trimEnd());
}

/** The R packages that the code asked for and went on without, as they cannot be had here. */
export function librariesLeftOut(log: string): string[] {
  return [...new Set([...log.matchAll(/^reprojury: going on without ([\w.]+)$/gm)].map(([, name]) => name!))];
}

/** The first, as later ones mostly follow from it. */
export function firstError(log: string): LoggedError | undefined {
  const lines = linesOf(log);
  for (let at = 0; at < lines.length; at++) {
    for (const read of READERS) {
      const error = read(lines, at);
      if (error) return error;
    }
  }
}
