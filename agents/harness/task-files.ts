/** The files beside a task of version 2: the inputs that an agent gets, and what its script checks read. */
import { constants, copyFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { RUN_ID } from "../../core/model/harness/result.ts";
import { ownSources } from "../../core/sandbox/own-sources.ts";
import { infoOf, isWithin, textStartOf, traceLinks } from "../../core/sandbox/paths.ts";
import { InputError } from "../../core/system/errors.ts";
import { sha256Hex } from "../../core/system/hash.ts";
import { walk } from "../../core/system/walk.ts";
import { readArtifact } from "./artifacts.ts";

export const HISTORY_FOLDERS: readonly string[] = [".git", ".hg", ".svn", ".jj", ".bzr"];
export const CODE = /\.(?:py|[cm]?[jt]sx?|(?:ba|z|k)?sh|r|jl|rb|p[lm]|lua|php|java|jar|go|rs|c|cc|cpp|m|do|awk|sql)$/i;

/** Its path is from the task's folder, with `/`. */
export type Entry =
  | { path: string; kind: "folder" }
  | { path: string; kind: "link"; target: string }
  | { path: string; kind: "file"; sha256: string; executable: boolean; modified: Date };

export interface TaskFiles {
  /** The task's folder, as a real path. */
  folder: string;
  /** Each folder before its contents. */
  inputs: Entry[];
  /** The real paths of the checks' scripts, and of the modules that they import. */
  scripts: string[];
  /** The files that the checks' commands and scripts name, besides the inputs. The scripts are among them. */
  checkFiles: Entry[];
}

/** Throws an `InputError` for an input that is missing, leads out of the folder or would give the checks away. */
export function readTaskFiles(taskPath: string, inputs: readonly string[], commands: readonly string[][]): TaskFiles {
  const task = traceLinks(taskPath).real;
  const folder = dirname(task);
  const isInput = (path: string): boolean => inputs.some((input) => isWithin(path, join(folder, input)));
  const named = (words: readonly string[], beside: string): string[] =>
    [...new Set(words)].flatMap((word) => [resolve(folder, word), resolve(beside, word)])
      .flatMap((path) => infoOf(path) ? [path, traceLinks(path).real] : [])
      .filter((path) => path !== folder && path !== task && isWithin(path, folder));
  const operands = commands.map((command) =>
    named([
      ...command.map((word, at) => command[at - 1] === "-m" ? `${word}.py` : word),
      ...command,
      ...wordsOf(command.join(" ")),
    ], folder)
  );
  commands.forEach(([, script = ""], index) => {
    if (!/^[\w.][\w./-]*$/.test(script) || !CODE.test(script) || operands[index]!.includes(join(folder, script))) {
      return;
    }
    throw new InputError(`the script ${script} is not in the task's folder, which is all that a check can read`);
  });
  const mains = operands.flatMap((paths) => paths.find(isScript) ?? []);
  const shown = [task, ...mains].find(isInput);
  if (shown) {
    throw new InputError(`inputs holds ${relative(folder, shown)}, which the agent must not read. Move it out`);
  }
  const scripts = [...new Set(mains.flatMap(ownSources))].filter((path) => isWithin(path, folder) && !isInput(path));
  const mentioned = scripts.filter((path) => infoOf(path)?.isFile)
    .flatMap((script) => named(wordsOf(textStartOf(script)), dirname(script)));
  const checkFiles = entriesUnder(folder, [...scripts, ...operands.flat(), ...mentioned], (path) =>
    // A script may well use the word that names the folder of runs.
    path === task || isInput(path) || RUN_ID.test(basename(path)) || path.includes("__pycache__"));
  return {
    folder,
    inputs: inputEntries(folder, inputs, isInput),
    scripts: scripts.map((path) => traceLinks(path).real),
    checkFiles: checkFiles.filter(({ kind }) => kind !== "folder"),
  };
}

function isScript(path: string): boolean {
  const info = infoOf(path);
  return info?.isFile === true && (CODE.test(path) || textStartOf(path, 2) === "#!");
}

/** What may name a file: quoted text, and words with a point or a slash. */
function wordsOf(text: string): string[] {
  const quoted = [...text.matchAll(/(?=["']([^"'\n\0]{1,200})["'])/g)].map(([, inner]) => inner!);
  return [...quoted, ...text.split(/[^\p{L}\p{N}_./-]+/u).filter((word) => /[./]/.test(word))]
    .map((word) => word.replace(/^\//, ""));
}

function inputEntries(folder: string, inputs: readonly string[], isInput: (path: string) => boolean): Entry[] {
  const roots = inputs.map((input) => {
    const path = join(folder, input);
    if (!infoOf(path)) throw new InputError(`the input ${input} does not exist in ${folder}`);
    if (traceLinks(dirname(path)).links.length === 0) return path;
    throw new InputError(`the input ${input} lies behind a link. Copy it into the task's folder`);
  });
  return entriesUnder(folder, roots, () => false).map((entry) => {
    if (entry.kind !== "link") return entry;
    const path = join(folder, entry.path);
    const { real } = traceLinks(path);
    if (isInput(real)) return { ...entry, target: relative(dirname(path), real) || "." };
    throw new InputError(`the input ${entry.path} is a link that leads out of the inputs. Put a copy in its place`);
  });
}

/** In the order of their paths, and without version history. */
function entriesUnder(folder: string, roots: readonly string[], isLeftOut: (path: string) => boolean): Entry[] {
  const entries = new Map<string, Entry>();
  for (const root of new Set(roots)) {
    const found = Deno.lstatSync(root).isSymlink ? [{ path: "", info: undefined }] : walk(root);
    let skipped: string | undefined;
    for (const { path: inner, info } of found) {
      const whole = join(root, inner);
      if (skipped && isWithin(whole, skipped)) continue;
      const path = relative(folder, whole).replaceAll("\\", "/");
      if (HISTORY_FOLDERS.includes(basename(whole)) || isLeftOut(whole)) skipped = whole;
      else if (info?.isDirectory()) entries.set(path, { path, kind: "folder" });
      else if (info?.isFile()) {
        const file = readArtifact(traceLinks(dirname(whole)).real, basename(whole), Infinity);
        if (file.state !== "present") throw new InputError(`${path}: ${file.problem}`);
        const executable = (info.mode & 0o100) !== 0;
        entries.set(path, { path, kind: "file", sha256: file.sha256, executable, modified: info.mtime });
      } else if (Deno.lstatSync(whole).isSymlink) {
        entries.set(path, { path, kind: "link", target: Deno.readLinkSync(whole) });
      } else throw new InputError(`${path} is a special file. Remove it`);
    }
  }
  return [...entries.keys()].sort().map((path) => entries.get(path)!);
}

/** Over names, contents and whether a file can be run. Empty folders do not count, as git drops them. */
export function digestOf(entries: readonly Entry[]): string {
  return sha256Hex(JSON.stringify(entries.flatMap((entry) => {
    if (entry.kind === "folder") return [];
    return [entry.kind === "link" ? [entry.path, entry.target] : [entry.path, entry.sha256, entry.executable]];
  })));
}

/** Times are kept, as Make goes by them. */
export function copyInputs({ folder, inputs }: TaskFiles, destination: string): void {
  for (const entry of inputs) {
    const copy = join(destination, entry.path);
    Deno.mkdirSync(entry.kind === "folder" ? copy : dirname(copy), { recursive: true });
    if (entry.kind === "link") Deno.symlinkSync(entry.target, copy);
    if (entry.kind !== "file") continue;
    const source = join(folder, entry.path);
    const info = Deno.lstatSync(source);
    if (!info.isFile || Math.abs(Number(info.mtime) - Number(entry.modified)) > 1) {
      throw new Error(`the input ${entry.path} has changed since the task was read`);
    }
    copyFileSync(source, copy, constants.COPYFILE_FICLONE);
    if (info.mode !== null) Deno.chmodSync(copy, entry.executable ? 0o755 : 0o644);
    Deno.utimeSync(copy, entry.modified, entry.modified);
  }
}
