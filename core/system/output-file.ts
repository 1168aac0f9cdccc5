/** The one way to write a file that a user named. It never replaces what the command reads, and never leaves half. */
import { accessSync, type BigIntStats, constants, readdirSync, rmSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { causeOf, InputError } from "./errors.ts";
import { infoOf, isWithin, orUndefined, textStartOf, traceLinks } from "../sandbox/paths.ts";
import { isOwnOutput, type OutputKind, SIGNATURE_BYTES } from "./own-output.ts";

/** A file or folder that a command reads. */
export interface Input {
  path: string;
  /** For the refusal: "the paper". */
  role: string;
  /** Not even the command's own earlier output may be replaced here, and nothing may be added. */
  isClosed?: boolean;
  /** Few of its files are read, so an empty one, as `mktemp` makes, may be filled. */
  isPartlyRead?: boolean;
  /** For a folder that may be vast, and whose links are never followed: only a hard link makes it worth a search. */
  ignoresLinks?: boolean;
}

export interface OutputRules {
  reads: readonly Input[];
  /** What the command writes. A file of this kind is its own earlier output, and may be replaced wherever it lies. */
  kind?: OutputKind;
  /** Tells its own earlier output where that has no fixed form. */
  isOwn?(path: string): boolean;
  /** The flag that named the place. Default: `--output`. */
  flag?: string;
}

/** Names of open streams. They may lead to a regular file, which must stay the one that is open. */
const STREAM = /^\/(?:dev\/(?:std(?:out|err)$|fd\/)|proc\/)/;

/** Call it before the work. Throws `InputError` if `path` cannot be written, or must not be. It changes nothing. */
export function guardOutput(path: string, { reads, kind, isOwn, flag = "--output" }: OutputRules): void {
  const target = statOf(path);
  if (target?.isDirectory()) throw new InputError(`Cannot write ${path}: it is a folder. Give a file's name.`);
  // Opening a named pipe would wait for its reader, and closing it would end that reader's input.
  if (target && (!target.isFile() || STREAM.test(path))) return;
  const { real } = traceLinks(path);
  const isAtRisk = target !== undefined && !(kind && isOwnFile(kind, real)) && !isOwn?.(real);
  for (const input of reads.filter(({ isClosed }) => isClosed || isAtRisk)) {
    if (input.isPartlyRead && target?.size === 0n) continue;
    const root = traceLinks(input.path).real;
    const isInput = real === root || isSameFile(target, statOf(root));
    if (isInput || isWithin(real, root) || isWithin(resolve(path), input.path) || holds(input, real, target)) {
      throw new InputError(
        `${path} is ${isInput ? "" : "a file of "}${input.role}, and would be lost. Choose another ${flag}.`,
      );
    }
  }
  if (!infoOf(dirname(real))?.isDirectory) {
    throw new InputError(`Cannot write ${path}: the folder ${dirname(real)} does not exist. Create it first.`);
  }
  try {
    Deno.openSync(real, { write: true, createNew: !target }).close();
    if (!target) Deno.removeSync(real);
  } catch (error) {
    throw cannotWrite(path, error, flag);
  }
}

/** A failure leaves the old file as it was. `mode` is for a file that is new: an old one keeps its own. */
export function writeOutput(path: string, content: string | Uint8Array, { mode }: { mode?: number } = {}): void {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  const existing = infoOf(path);
  try {
    if (existing && (!existing.isFile || STREAM.test(path))) return Deno.writeFileSync(path, bytes, { append: true });
    const { real } = traceLinks(path);
    if (existing) accessSync(real, constants.W_OK);
    try {
      replace(real, bytes, existing?.mode ? existing.mode & 0o777 : mode);
    } catch (error) {
      // A file in a read-only folder, or one that is mounted into a container, can only be written where it is.
      const isFixed = /^(?:EACCES|EBUSY|EROFS)$/.test((error as { code?: string }).code ?? "");
      if (!existing || !isFixed) throw error;
      Deno.writeFileSync(real, bytes);
    }
  } catch (error) {
    throw cannotWrite(path, error, "--output");
  }
}

/** Whether the file at `path` is one that reprojury wrote. */
export function isOwnFile(kind: OutputKind, path: string): boolean {
  return isOwnOutput(kind, textStartOf(path, SIGNATURE_BYTES));
}

function replace(path: string, bytes: Uint8Array, mode: number | undefined): void {
  const staged = join(dirname(path), `.reprojury-${crypto.randomUUID()}.part`);
  try {
    Deno.writeFileSync(staged, bytes, { createNew: true, mode });
    Deno.renameSync(staged, path);
  } catch (error) {
    if (infoOf(staged)) rmSync(staged);
    throw error;
  }
}

/** Whether a folder reaches the file under another name: by a hard link, or by a symlink to it or to its folder. */
function holds({ path: root, ignoresLinks }: Input, real: string, target: BigIntStats | undefined): boolean {
  if (!target || (ignoresLinks && target.nlink === 1n)) return false;
  const search = (folder: string): boolean =>
    orUndefined(() => readdirSync(folder, { withFileTypes: true }))?.some((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return search(path);
      if (!entry.isSymbolicLink()) return target.nlink > 1n && isSameFile(target, statOf(path));
      return !ignoresLinks && isWithin(real, traceLinks(path).real);
    }) ?? false;
  return search(root);
}

/** This also finds a name in another letter case, on a disk that ignores case. */
function isSameFile(a: BigIntStats | undefined, b: BigIntStats | undefined): boolean {
  return a !== undefined && a.ino !== 0n && a.ino === b?.ino && a.dev === b.dev;
}

function statOf(path: string): BigIntStats | undefined {
  return orUndefined(() => statSync(path, { bigint: true }));
}

function cannotWrite(path: string, error: unknown, flag: string): InputError {
  return new InputError(`Cannot write ${path}: ${causeOf(error)}. Choose another place with ${flag}.`, {
    cause: error,
  });
}
