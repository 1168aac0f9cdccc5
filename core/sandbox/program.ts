import { basename, dirname, join, resolve } from "node:path";
import { type DenoRun, parseDenoRun } from "./deno-command.ts";
import { type Installations, shebangOf, type Surroundings } from "./installation.ts";
import { ownSources, projectFilesOf } from "./own-sources.ts";
import { findProgram, infoOf, textStartOf, traceLinks } from "./paths.ts";

/** An agent's command, with its program found. */
export interface Program {
  executable: string;
  arguments: string[];
  /** Set where Deno's permissions can be applied. */
  denoRun: DenoRun | undefined;
  /** The agent's own code: its script, and the modules beside it that the script imports. */
  sources: string[];
}

const INTERPRETERS = "python[\\d.]*|pypy[\\d.]*|node|deno|bun|Rscript|julia|ruby|perl|java";
const SHELLS = "sh|bash|dash|zsh|ksh";
const TAKES_A_SCRIPT = new RegExp(`^(?:${INTERPRETERS}|${SHELLS})(?:\\.exe)?$`);
const MENTIONED_INTERPRETER = new RegExp(`(?<![\\w.-])(?:[\\w./-]{0,200}/)?(?:${INTERPRETERS})(?![\\w./-])`, "g");
/** Programs that only start another. */
const WRAPPER = new RegExp(`^(?:env|nice|timeout|time|stdbuf|npx|${SHELLS})$`);

/** Undefined if there is no such program. */
export function resolveProgram(command: readonly string[], place: Surroundings): Program | undefined {
  const [name, ...words] = withoutLauncher(command, place) as [string, ...string[]];
  const found = findProgram(name, place.folder, place.searchPath);
  const isDeno = /^deno(?:\.exe)?$/.test(basename(name));
  const executable = isDeno ? denoBinary(name, found) : found;
  if (!executable) return undefined;
  const denoRun = isDeno ? parseDenoRun(words) : undefined;
  const script = denoRun ? resolve(place.folder, denoRun.script) : scriptOf([executable, ...words], place.folder);
  const sources = script && infoOf(script)?.isFile ? ownSources(script) : [];
  return { executable, arguments: words, denoRun, sources };
}

/** A Deno agent that names no permissions of its own counts on ours, and without them could not read its request. */
export function unconfined(program: Program): Program {
  const run = program.denoRun;
  if (!run || run.dropped.length > 0) return { ...program, denoRun: undefined };
  const words = ["run", "--allow-all", ...run.options, run.script, ...run.scriptArguments];
  return { ...program, arguments: words, denoRun: undefined };
}

/** Adds all that `program` needs in order to start. */
export function addProgram(installations: Installations, { executable, arguments: words, sources }: Program): void {
  installations.add(executable);
  const [script] = sources;
  for (const path of script ? projectFilesOf(script) : []) installations.paths.add(path);
  // A shell script that calls `python3` means the one on the PATH, and would silently get the system's instead.
  const starters = [executable, ...shebangOf(executable).filter((word) => basename(word) !== "env")];
  if (!starters.some((word) => WRAPPER.test(basename(word)))) return;
  const text = [...words, script ? textStartOf(script) : ""].join("\n");
  for (const name of new Set(text.match(MENTIONED_INTERPRETER))) installations.addNamed(name);
}

/** `npx deno …` and a script that starts with `#!… deno run` are both Deno, and get its permissions. */
function withoutLauncher(command: readonly string[], { folder, searchPath }: Surroundings): readonly string[] {
  if (basename(command[0]!) === "npx") {
    const words = command.slice(1).filter((word, index) => index > 0 || !/^(?:-y|--yes|--no-install|--no)$/.test(word));
    if (words[0] === "deno") return [findProgram("node_modules/.bin/deno", folder) ?? "deno", ...words.slice(1)];
  }
  const script = findProgram(command[0]!, folder, searchPath);
  const shebang = script ? shebangOf(script) : [];
  const deno = shebang.findIndex((word) => basename(word) === "deno");
  return deno < 0 ? command : [...shebang.slice(deno), script!, ...command.slice(1)];
}

/** npm's `deno` may be a Node script beside the real one; and whoever runs us through npx has none on the PATH. */
function denoBinary(name: string, found: string | undefined): string | undefined {
  if (!found) return name === "deno" ? Deno.execPath() : undefined;
  const { real } = traceLinks(found);
  if (basename(real) !== "bin.cjs") return found;
  return findProgram(join(dirname(real), "deno"), dirname(real)) ?? Deno.execPath();
}

/** Only the interpreter's operand counts. Any other file that the command names is data, and needs a grant. */
function scriptOf(command: readonly string[], folder: string): string | undefined {
  const [executable] = command as [string];
  const isWrapped = WRAPPER.test(basename(executable));
  const interpreter = command.findIndex((word, at) => (at === 0 || isWrapped) && TAKES_A_SCRIPT.test(basename(word)));
  if (interpreter < 0) return shebangOf(executable).length > 0 ? executable : undefined;
  const isShell = WRAPPER.test(basename(command[interpreter]!));
  const startsCode = isShell ? /^-[a-z]*c/ : /^-(?:[A-Za-z]?[cme]|p|-eval|-print)$/;
  for (const word of command.slice(interpreter + 1)) {
    if (startsCode.test(word)) return undefined;
    if (!word.startsWith("-") && infoOf(resolve(folder, word))?.isFile) return resolve(folder, word);
    // The value of an option such as `-W ignore` has no point or slash; a missing script has.
    if (!word.startsWith("-") && /[./]/.test(word)) return undefined;
  }
}
