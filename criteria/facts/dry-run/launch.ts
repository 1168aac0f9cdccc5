import { isGenerated } from "./entry-points.ts";
import { baseName, extensionOf, wordSet } from "../../../core/package/names.ts";
import { isAbsolute, UNKNOWN } from "../paths.ts";
import type { Entry } from "../tree.ts";
import { isScriptName } from "../code/invocation.ts";
import { renamedFrom } from "../locate.ts";
import { consoleScriptsIn } from "./console-scripts.ts";
import { runContainer } from "./containers.ts";
import { checkLineEnds } from "./line-ends.ts";
import { type Invocation, ROOT, type Site } from "./machine.ts";
import { runMake } from "./make.ts";
import { replayOutline } from "./outline.ts";
import { type Process, weakest } from "./process.ts";
import { Shell } from "./shell.ts";
import { knownTail } from "./shipped.ts";
import { runSnakemake } from "./snakemake.ts";
import { runUtility } from "./utilities.ts";

/** Programs that start the command among their arguments. */
const WRAPPERS = wordSet(`
  sudo nohup time exec env nice command stdbuf timeout taskset numactl xvfb-run caffeinate watch xargs parallel screen
  srun sbatch qsub bsub mpirun mpiexec horovodrun torchrun deepspeed accelerate valgrind perf gdb
  jupyter jupyter-nbconvert jupyter-notebook jupyter-lab papermill quarto streamlit`);
const ENVIRONMENT_TOOLS = wordSet("conda mamba micromamba poetry pipenv uv pdm pixi hatch");
const SHELL = /^(?:ba|z|k|da)?sh$/;
const INTERPRETER =
  /^(?:i?python[\d.]*|py|pypy3?|Rscript|R|julia|matlab|octave(?:-cli)?|x?stata[\w-]*|node|perl|ruby)$/i;
/** The options that give code in place of a file. */
const INLINE_OPTION = /^(?:-c|-e|-r|-batch|--eval)$/;
/** `python -m` of these runs the script among the arguments. */
const RUNS_A_SCRIPT =
  /^(?:torch\.distributed\.\w+|cProfile|i?pdb|debugpy|accelerate\.\S+|streamlit|jupyter|nbconvert|papermill)$/;
/** Their tools start them in their own folder, wherever the command is typed. */
const NOTEBOOK = /^(?:ipynb|rmd|qmd)$/;
const MAX_NESTING = 12;

/** Runs one command: a script of the package, a tool whose effect is known, or a program that is not followed. */
export function launch(words: readonly string[], process: Process, site: Site): void {
  const [first, ...args] = words;
  if (!first) return;
  const program = baseName(first).replace(/\.exe$/i, "");
  const isOwn = first.includes("/") && (!isAbsolute(first) || first.startsWith(ROOT)) && !first.startsWith(UNKNOWN);
  if (isScriptName(first) || (isOwn && process.find(first))) return runFile(first, { args }, process, site);
  if (convertsNotebooks(words, process, site)) return;
  if (program === "tmux") {
    // It takes a whole command as one word.
    const command = args.find((word) => word.includes(" ") && word.split(" ").some(startsCommand));
    if (command && /^new(?:-session|-window)?$/.test(args[0]!)) {
      return process.spawn(command, { ...site, reach: weakest(site.reach, "perhaps") });
    }
  }
  if (WRAPPERS.has(program) || program === UNKNOWN || (ENVIRONMENT_TOOLS.has(program) && args[0] === "run")) {
    const isPlain = /^(?:sudo|env|exec|nohup|time)$/.test(program);
    const inner = args.findIndex((word) => isPlain ? !/^-|=/.test(word) : startsCommand(word));
    // Streamlit keeps the options after the script for itself, up to `--`.
    const own = args.includes("--") ? args.slice(args.indexOf("--") + 1) : [];
    if (inner >= 0 && words.includes("streamlit")) return launch([args[inner]!, ...own], process, site);
    // These add arguments of their own, from their input.
    const added = /^(?:xargs|parallel)$/.test(program) ? [UNKNOWN] : [];
    if (inner >= 0) return launch([...args.slice(inner), ...added], process, site);
  }
  if (SHELL.test(program) || INTERPRETER.test(program)) return interpret(program, args, process, site);
  if (/^g?make$/.test(program)) return runMake(args, process, site);
  if (program === "snakemake") return runSnakemake(args, process, site);
  if (/^(?:docker|podman|docker-compose|singularity|apptainer)$/.test(program)) {
    return runContainer(words, process, site);
  }
  if (runUtility(program, args, process, site)) return;
  const code = consoleScriptsIn(process.world.shipped.tree).get(first);
  if (code) {
    const inline = { code, line: site.line };
    return startProgram({ file: site.entry, inline, interpreter: "python", args }, process, site);
  }
  if (isOwn) process.read({ ...site, path: first }, "code");
  process.skip(program, args, site);
}

/** Turning a notebook into a script writes that beside it, and runs none of its cells. */
function convertsNotebooks(words: readonly string[], process: Process, site: Site): boolean {
  const command = words.join(" ");
  if (!/^(?:\S+ ){0,3}(?:jupyter-)?(?:nbconvert|jupytext) /.test(command)) return false;
  if (!/ --to[ =](?:script|py)/.test(command) || / --(?:execute|output)/.test(command)) return false;
  for (const path of words.filter((word) => extensionOf(word) === "ipynb")) {
    process.read({ ...site, path }, "code");
    process.write({ ...site, path: path.replace(/\.ipynb$/i, ".py") });
  }
  return true;
}

export function startsCommand(word: string): boolean {
  const program = baseName(word);
  return !/^-|=/.test(word) &&
    (SHELL.test(program) || INTERPRETER.test(program) || isScriptName(word) ||
      word.startsWith("./") && extensionOf(word) === "" && !word.endsWith("/"));
}

function interpret(interpreter: string, args: readonly string[], process: Process, site: Site): void {
  const isStata = /stata/i.test(interpreter);
  for (const [index, word] of args.entries()) {
    const [next = "", rest] = [args[index + 1], args.slice(index + 2)];
    if (SHELL.test(interpreter) && /^-\w*c$/.test(word)) return process.spawn(next, site);
    if (word === "-m" && /^i?py/.test(interpreter)) return runModule(next, { interpreter, args: rest }, process, site);
    if (INLINE_OPTION.test(word) && !SHELL.test(interpreter) && !isStata) {
      return startProgram(
        { file: site.entry, inline: { code: next, line: site.line }, interpreter, args: rest },
        process,
        site,
      );
    }
    const isValue = /^-(?:[WXopt]|-threads|-procs)$/.test(args[index - 1] ?? "");
    if (/^(?:[-+]|\/\w$|(?:CMD|BATCH|do|run)$)/.test(word) && !word.startsWith("--file=") || isValue) continue;
    if (/^R$/i.test(interpreter) && !isScriptName(word)) break;
    const script = isStata && extensionOf(word) === "" ? `${word}.do` : word.replace(/^--file=/, "");
    return runFile(script, { interpreter, args: args.slice(index + 1) }, process, site);
  }
  if (!args.some((word) => /^(?:--version|-V)$/.test(word))) process.skip(interpreter, args, site);
}

type Details = Pick<Invocation, "interpreter" | "args" | "module">;

function runModule(module: string, details: Details, process: Process, site: Site): void {
  const args = details.args ?? [];
  if (RUNS_A_SCRIPT.test(module)) {
    return launch([UNKNOWN, ...args], process, site);
  }
  const { shipped } = process.world;
  const forms = [".py", "/__main__.py"].map((ending) => module.replaceAll(".", "/") + ending);
  const here = forms.map((path) => process.find(path)).find(Boolean);
  // An installed package is found from anywhere.
  const file = here ?? (module.includes(".") ? forms : forms.slice(1)).flatMap((path) => shipped.endingWith(path))[0];
  if (file) {
    process.load(file, site);
    return startScript(file, { ...details, module }, process, site);
  }
  if (runUtility(module, args, process, site)) return;
  if (module.includes(".") && process.exists(module.split(".", 1)[0]!) && !isScriptName(module)) {
    process.read({ ...site, path: forms[0]! }, "code");
  }
  process.skip(module, args, site);
}

/** Starts the script at a path. If it is not there, the file that is plainly meant runs, to show what else is wrong. */
export function runFile(path: string, details: Details, process: Process, site: Site): void {
  const found = process.read({ ...site, path }, "code");
  if (found) return startScript(found, details, process, site);
  const { tree } = process.world.shipped;
  const namesakes = path.includes(UNKNOWN) ? [] : tree.named(baseName(path));
  const [meant] = namesakes.length === 1
    ? namesakes
    : namesakes.length > 1 || path.includes(UNKNOWN)
    ? []
    : renamedFrom(tree, path);
  if (meant?.role !== "code") return process.skip(baseName(path), details.args ?? [], site);
  // A file of another name or folder may well be another program, with other options.
  const isSame = `/${meant.path}`.endsWith(`/${knownTail(path.replace(/^\.\//, ""))}`) ||
    path.endsWith(`/${meant.path}`);
  const at: Site = isSame ? site : { ...site, reach: "perhaps" };
  process.load(meant, at);
  startScript(
    meant,
    { ...details, args: isSame ? details.args : undefined },
    process.child(at, { isFolderAssumed: true }),
    site,
  );
}

export function startScript(file: Entry, details: Details, parent: Process, site: Site): void {
  const { world, context: { scripts } } = parent;
  const source = world.code.of(file);
  const start = JSON.stringify([
    file.path,
    parent.context.folder,
    details.args,
    weakest(parent.context.reach, site.reach),
  ]);
  if (scripts.includes(file) || (source?.language !== "shell" && !world.isNew(parent.run, start))) return;
  if (
    !source || (source.language === "shell" && isGenerated(source)) || scripts.length >= MAX_NESTING ||
    !world.mayStart(file, parent.run)
  ) {
    return parent.skip(file.name, details.args ?? [], site);
  }
  const own = NOTEBOOK.test(file.ending) ? { folder: file.folder, isFolderAssumed: true } : {};
  const process = parent.child(site, { scripts: [...scripts, file], command: site, ...own });
  // A script that is only named has no arguments, and may be started in any way.
  if (details.args) checkLineEnds(file, details.interpreter, process);
  if (source.language === "shell") return new Shell(process).runScript(file, details.args);
  // A program may write where an argument says by a call that no table lists.
  process.name(details.args ?? [], site);
  if (world.runProgram({ ...details, file, environment: process.context.environment }, process)) return;
  replayOutline(source, process);
  process.skip(file.name, [], site);
}

function startProgram(invocation: Omit<Invocation, "environment">, parent: Process, site: Site): void {
  const process = parent.child(site, { command: site });
  if (process.world.runProgram({ ...invocation, environment: process.context.environment }, process)) return;
  process.skip(invocation.interpreter ?? "", [], site);
}
