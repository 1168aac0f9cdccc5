import { messageOf } from "../system/errors.ts";

export const SQLITE_BUSY = 5;
const SQLITE_READONLY = 8;
const SQLITE_IOERR = 10;
const SQLITE_CORRUPT = 11;
const SQLITE_FULL = 13;
const SQLITE_CANTOPEN = 14;
export const SQLITE_NOTADB = 26;

/** What to do about each of SQLite's primary result codes that the machine causes, and not a mistake of ours. */
const NEXT_STEPS: Record<number, string> = {
  [SQLITE_BUSY]: "Another process holds it: try again when that has finished.",
  [SQLITE_READONLY]: "It can only be read. Copy it to where you may write, and name the copy with --store.",
  [SQLITE_IOERR]: "Check the disk, or name another file with --store.",
  [SQLITE_CORRUPT]: "Restore it from a backup, or name another file with --store.",
  [SQLITE_FULL]: "Free some space, or name another file with --store.",
};

/** Deno gives the errors of `exec` no result code, only SQLite's words for it. */
const CODES_BY_MESSAGE: Record<string, number> = {
  "database is locked": SQLITE_BUSY,
  "attempt to write a readonly database": SQLITE_READONLY,
  "disk I/O error": SQLITE_IOERR,
  "database disk image is malformed": SQLITE_CORRUPT,
  "database or disk is full": SQLITE_FULL,
  "unable to open database file": SQLITE_CANTOPEN,
};

/** 0 for an error that is not SQLite's. */
export function resultCodeOf(error: unknown): number {
  const { code, errcode } = (error ?? {}) as { code?: string; errcode?: number };
  return code === "ERR_SQLITE_ERROR" ? (errcode ?? CODES_BY_MESSAGE[messageOf(error)] ?? 0) & 0xff : 0;
}

export function isDamage(error: unknown): boolean {
  return resultCodeOf(error) === SQLITE_CORRUPT;
}

/** On a read-only disk it is the log that cannot be opened. */
export function isReadOnly(error: unknown): boolean {
  return [SQLITE_READONLY, SQLITE_CANTOPEN].includes(resultCodeOf(error));
}

export function isDiskFault(error: unknown): boolean {
  return [SQLITE_IOERR, SQLITE_FULL].includes(resultCodeOf(error));
}

/** The cause and the next step when the store is locked, read-only, damaged or full. Otherwise `undefined`. */
export function describeStoreFault(error: unknown): string | undefined {
  const next = NEXT_STEPS[resultCodeOf(error)];
  return next && `Cannot use the store: ${messageOf(error)}. ${next}`;
}
