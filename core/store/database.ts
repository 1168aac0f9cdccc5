import { existsSync, mkdtempSync, rmSync, statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { pathToFileURL } from "node:url";
import { causeOf, InputError } from "../system/errors.ts";
import { sha256Hex } from "../system/hash.ts";
import { isDiskFault, isReadOnly, resultCodeOf, SQLITE_BUSY, SQLITE_NOTADB } from "./fault.ts";
import { IN_MEMORY, StoreUnavailable } from "./location.ts";
import { APPLICATION_ID, MIGRATIONS } from "./schema.ts";

const BUSY_TIMEOUT_MS = 30_000;
const RETRY_PAUSE_MS = 5;
/** With less room than this, a failed write is put down to the disk being full. */
const MIN_FREE_BYTES = 1 << 20;
const ELSEWHERE = "Name another file with --store.";

/** Opens the store at `path`, creating or upgrading it. A file that is not ours, or is too new, is left untouched. */
export function openDatabase(path: string): DatabaseSync {
  let database: DatabaseSync | undefined;
  try {
    if (path !== IN_MEMORY) createOwnerOnly(path);
    database = connect(path);
    const version = versionOf(database, path);
    useWriteAheadLog(database);
    // With a write-ahead log, NORMAL saves a disk flush per run. A power cut may lose the last runs, never the store.
    database.exec("PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON");
    if (version < MIGRATIONS.length) migrate(database, path);
    return database;
  } catch (error) {
    database?.close();
    throw cannotOpen(path, error);
  }
}

/** As `openDatabase`, but a store that cannot be written, as on a read-only disk, is opened to be read. */
export function openDatabaseForReading(path: string): DatabaseSync {
  try {
    return openDatabase(path);
  } catch (error) {
    if (!isReadOnly((error as Error).cause)) throw error;
  }
  try {
    if (!existsSync(`${path}-wal`)) {
      // Otherwise SQLite wants to create the log and its index, even to read.
      const database = connect(`${pathToFileURL(path).href}?immutable=1`, { readOnly: true });
      if (versionOf(database, path) === MIGRATIONS.length) return database;
      database.close();
    }
    return openCopy(path);
  } catch (error) {
    throw cannotOpen(path, error);
  }
}

/** An older format must be upgraded, and a log replayed. That is done to a copy, which has no name once it is open. */
function openCopy(path: string): DatabaseSync {
  const folder = mkdtempSync(join(tmpdir(), "reprojury-store-"));
  const copy = join(folder, "store.db");
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  try {
    for (const ending of ["", "-wal"].filter((ending) => existsSync(path + ending))) {
      Deno.copyFileSync(path + ending, copy + ending);
      Deno.chmodSync(copy + ending, 0o600);
    }
    const database = connect(copy);
    migrate(database, path);
    database.exec("PRAGMA journal_mode = MEMORY; PRAGMA query_only = ON");
    return database;
  } finally {
    if (Deno.build.os === "windows") addEventListener("unload", remove);
    else remove();
  }
}

function connect(path: string, options: { readOnly?: boolean } = {}): DatabaseSync {
  const database = new DatabaseSync(path, options);
  database.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
  database.function("sha256", { deterministic: true }, (text) => sha256Hex(String(text)));
  return database;
}

function cannotOpen(path: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  if (resultCodeOf(error) === SQLITE_NOTADB) return foreign(path);
  return diskFull(path, error) ??
    new StoreUnavailable(`Cannot open the store ${path}: ${causeOf(error)}. ${ELSEWHERE}`, { cause: error });
}

/** SQLite calls it an I/O error when it is the log's index that finds no room. */
function diskFull(path: string | null, error: unknown): StoreUnavailable | undefined {
  if (!path || !isDiskFault(error)) return undefined;
  const { bavail, bsize, blocks } = statfsSync(dirname(path));
  if (blocks === 0 || bavail * bsize >= MIN_FREE_BYTES) return undefined;
  const next = "Free some space, or name another file with --store.";
  return new StoreUnavailable(`The disk that holds the store ${path} is full. ${next}`, { cause: error });
}

/** Takes the write lock at the start: a reader that asks for it later is refused at once, whatever the timeout. */
export function transaction<T>(database: DatabaseSync, work: () => T): T {
  if (database.isTransaction) return work();
  try {
    database.exec("BEGIN IMMEDIATE");
    const result = work();
    database.exec("COMMIT");
    return result;
  } catch (error) {
    // SQLite has already rolled back after some errors, such as a full disk.
    if (database.isTransaction) database.exec("ROLLBACK");
    throw diskFull(database.location(), error) ?? error;
  }
}

/** SQLite gives the log and its index the permissions of the main file. */
function createOwnerOnly(path: string): void {
  Deno.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    Deno.openSync(path, { createNew: true, write: true, mode: 0o600 }).close();
  } catch (error) {
    if (!(error instanceof Deno.errors.AlreadyExists)) throw error;
    const existing = Deno.statSync(path);
    if (!existing.isFile) throw new InputError(`The store ${path} is not a file. ${ELSEWHERE}`);
    // SQLite takes a file of one byte for an empty one, and would write over it.
    if (existing.size === 1) throw foreign(path);
    if (existing.size === 0 && Deno.build.os !== "windows") Deno.chmodSync(path, 0o600);
  }
}

function versionOf(database: DatabaseSync, path: string): number {
  // One statement, so that all three come from the same side of another process's migration.
  const { application, version, objects } = database.prepare(`
    SELECT application_id AS application, user_version AS version, (SELECT count(*) FROM sqlite_schema) AS objects
    FROM pragma_application_id, pragma_user_version
  `).get() as { application: number; version: number; objects: number };
  if (application === 0 && version === 0 && objects === 0) return 0;
  if (application !== APPLICATION_ID) throw foreign(path);
  if (version > MIGRATIONS.length) {
    throw new InputError(
      `The store ${path} is from a newer reprojury (format ${version}; this one reads up to ${MIGRATIONS.length}). ` +
        "It was left untouched. Upgrade reprojury, or name another file with --store.",
    );
  }
  return version;
}

function foreign(path: string): InputError {
  return new InputError(`${path} is not a reprojury store. It was left untouched. ${ELSEWHERE}`);
}

/** Changing the journal mode ignores the busy timeout, and several processes may be creating the store at once. */
function useWriteAheadLog(database: DatabaseSync): void {
  const deadline = Date.now() + BUSY_TIMEOUT_MS;
  for (;;) {
    try {
      return database.exec("PRAGMA journal_mode = WAL");
    } catch (error) {
      if (resultCodeOf(error) !== SQLITE_BUSY || Date.now() > deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_PAUSE_MS);
    }
  }
}

function migrate(database: DatabaseSync, path: string): void {
  transaction(database, () => {
    // Read again under the lock: another process may have got here first.
    for (const step of MIGRATIONS.slice(versionOf(database, path))) database.exec(step);
    database.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${MIGRATIONS.length}`);
  });
}
