import { messageOf } from "../errors.ts";

export const SQLITE_BUSY = 5;
const SQLITE_CORRUPT = 11;
export const SQLITE_NOTADB = 26;

/** What to do about each of SQLite's primary result codes that the machine causes, and not a mistake of ours. */
const NEXT_STEPS: Record<number, string> = {
  [SQLITE_BUSY]: "Another process holds it: try again when that has finished.",
  8: "Check its permissions, or name another file with --store.",
  10: "Check the disk, or name another file with --store.",
  [SQLITE_CORRUPT]: "Restore it from a backup, or name another file with --store.",
  13: "Free some space, or name another file with --store.",
};

/** 0 for an error that is not SQLite's. */
export function resultCodeOf(error: unknown): number {
  const { code, errcode = 0 } = (error ?? {}) as { code?: string; errcode?: number };
  return code === "ERR_SQLITE_ERROR" ? errcode & 0xff : 0;
}

export function isDamage(error: unknown): boolean {
  return resultCodeOf(error) === SQLITE_CORRUPT;
}

/** The cause and the next step when the store is locked, read-only, damaged or full. Otherwise `undefined`. */
export function describeStoreFault(error: unknown): string | undefined {
  const next = NEXT_STEPS[resultCodeOf(error)];
  return next && `Cannot use the store: ${messageOf(error)}. ${next}`;
}
