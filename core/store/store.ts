import type { DatabaseSync, StatementSync } from "node:sqlite";
import type { Criterion, Guideline } from "../model/criterion.ts";
import { InputError } from "../system/errors.ts";
import { BenchTables } from "./bench.ts";
import {
  Bundle,
  type BundleDraft,
  parseManifest,
  REVIEW,
  runIdOf,
  type RunListing,
  sealBundle,
  type SealedBundle,
} from "./bundle.ts";
import { openDatabase, openDatabaseForReading, transaction } from "./database.ts";
import { JobTable } from "./jobs.ts";
import { StoredJuryMemory } from "./jury-memory.ts";
import { KnowledgeBase } from "./knowledge.ts";
import { VectorCache } from "./vectors.ts";
import { type Alteration, gapsBefore, linkOf, verifyBundle } from "./verify.ts";

export type { Bundle, BundleDraft, RunListing } from "./bundle.ts";

const LISTED_COLUMNS = ["kind", "label", "summary", "created_at"] as const;
const LISTING = `digest, ${LISTED_COLUMNS.join(", ")}`;
const NEWEST_FIRST = "ORDER BY created_at DESC, id DESC";

export interface RunFilter {
  kind?: string;
  label?: string;
  /** Only runs made before this one, named by its digest. */
  before?: string;
  limit?: number;
}

export class NoSuchRun extends InputError {}

/** Opens the store at `path`, and creates it if need be. Throws `InputError` for a file that cannot be one. */
export function openStore(path: string): Store {
  return new Store(openDatabase(path));
}

/** As `openStore`, for a file that exists. One that cannot be written is opened all the same, and refuses writes. */
export function openExistingStore(path: string): Store {
  return new Store(openDatabaseForReading(path));
}

/**
 * Runs of any kind, each an immutable bundle of named entries.
 *
 * ```ts
 * using store = openStore(":memory:");
 * const { id } = store.save({ kind: "task-run", label: "demo", summary: "passed", entries: { "result.json": {} } });
 * store.load(id).json("result.json");
 * ```
 */
export class Store implements Disposable {
  #database: DatabaseSync;
  #statements = new Map<string, StatementSync>();

  readonly juryMemory: StoredJuryMemory;

  constructor(database: DatabaseSync) {
    this.#database = database;
    this.juryMemory = new StoredJuryMemory(database);
  }

  /** No other process writes between what `work` reads and what it writes. */
  transaction<T>(work: () => T): T {
    return transaction(this.#database, work);
  }

  /** Seals and stores a run, whole or not at all. Content that the store already holds is not written again. */
  save(draft: BundleDraft): RunListing {
    return this.add(sealBundle(draft));
  }

  /** Stores a sealed bundle, once. The remembered ballots under `ballotKeys` then last as long as it does. */
  add(sealed: SealedBundle, ballotKeys: Iterable<string> = []): RunListing {
    const { listing, entries } = new Bundle(sealed);
    const { digest, kind, label, summary, created_at } = listing;
    transaction(this.#database, () => {
      // Each write also repairs what was altered: a new run must not inherit a damaged blob, and an import restores one.
      const { id } = this.#sql(`
        INSERT INTO bundles (${LISTING}, manifest) VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT (digest) DO UPDATE SET (kind, label, summary, created_at, manifest) = (?2, ?3, ?4, ?5, ?6)
        RETURNING id
      `).get(digest, kind, label, summary, created_at, sealed.manifest) as { id: number };
      for (const sha256 of new Set(entries.map((entry) => entry.sha256))) {
        // An empty array may be bound as NULL.
        this.#sql(`
          INSERT INTO blobs (sha256, content) VALUES (?, coalesce(?, x''))
          ON CONFLICT (sha256) DO UPDATE SET content = excluded.content WHERE content != excluded.content
        `).run(sha256, sealed.blob(sha256)!);
        this.#sql("INSERT OR IGNORE INTO bundle_blobs VALUES (?, ?)").run(id, sha256);
      }
      for (const key of ballotKeys) this.#sql("INSERT OR IGNORE INTO bundle_ballots VALUES (?, ?)").run(id, key);
      if (kind === REVIEW) this.#sql("INSERT OR IGNORE INTO reviews VALUES (?, ?)").run(label, digest);
    });
    return listing;
  }

  /** Newest first. */
  list({ kind, label, before, limit = -1 }: RunFilter = {}): RunListing[] {
    const conditions = [
      ["kind = ?", kind],
      ["label = ?", label],
      ["(created_at, id) < (SELECT created_at, id FROM bundles WHERE digest = ?)", before],
    ].filter((condition): condition is [string, string] => condition[1] !== undefined);
    const where = ["true", ...conditions.map(([test]) => test)].join(" AND ");
    return this.#sql(`SELECT ${LISTING} FROM bundles WHERE ${where} ${NEWEST_FIRST} LIMIT ?`)
      .all(...conditions.map(([, value]) => value), limit).map(toListing);
  }

  /** The run that `name` stands for: `last` (of `kind`, if given), or a unique prefix of its id or digest. */
  find(name: string, kind?: string): RunListing {
    const prefix = name.toLowerCase().replace(/^sha256:/, "");
    let matches: RunListing[] = [];
    if (name === "last") {
      matches = this.#sql(
        `SELECT ${LISTING} FROM bundles WHERE kind = ?1 OR (?1 IS NULL AND kind != '${REVIEW}') ${NEWEST_FIRST} LIMIT 1`,
      )
        .all(kind ?? null).map(toListing);
    } else if (/^[0-9a-f]+$/.test(prefix)) {
      matches = this.#sql(`SELECT ${LISTING} FROM bundles WHERE digest >= ?1 AND digest < ?1 || 'g' LIMIT 5`)
        .all(`sha256:${prefix}`).map(toListing);
    }
    if (matches.length > 1) {
      const ids = matches.map(({ id }) => id).join(", ");
      throw new InputError(`"${name}" fits several runs, such as ${ids}. Give more of the id.`);
    }
    if (matches[0]) return matches[0];
    const cause = name === "last" && kind ? `No ${kind} run is stored` : `No stored run is named "${name}"`;
    throw new NoSuchRun(`${cause}. See \`reprojury evidence list\`.`);
  }

  /** Reads the run that `name` stands for. What is read is checked, and throws `AlteredEvidence` if it was altered. */
  load(name: string): Bundle {
    return new Bundle(this.sealed(this.find(name).digest));
  }

  /** A bundle as it is stored, unchecked. */
  sealed(digest: string): SealedBundle {
    const row = this.#sql("SELECT CAST(manifest AS TEXT) AS manifest FROM bundles WHERE digest = ?").get(digest);
    return {
      digest,
      manifest: row?.manifest as string ?? "",
      blob: (sha256) =>
        this.#sql("SELECT CAST(content AS BLOB) AS content FROM blobs WHERE sha256 = ?").get(sha256)
          ?.content as Uint8Array | undefined,
    };
  }

  /** The digests of the reviews that a check was given, oldest first. Some may be missing or altered. */
  reviewsOf(digest: string): string[] {
    return this.#sql(`
      SELECT digest FROM (
        SELECT review AS digest FROM reviews WHERE run = ?1
        UNION SELECT digest FROM bundles WHERE kind = '${REVIEW}' AND label = ?1
      ) LEFT JOIN bundles USING (digest) ORDER BY created_at, id
    `).all(digest).map((row) => row.digest as string);
  }

  /** The digests of the checks that have reviews. */
  reviewed(): string[] {
    return this.#sql("SELECT digest FROM bundles WHERE digest IN (SELECT run FROM reviews)").all()
      .map((row) => row.digest as string);
  }

  has(digest: string): boolean {
    return this.#sql("SELECT 1 FROM bundles WHERE digest = ?").get(digest) !== undefined;
  }

  /** Checks a bundle against its digest, the rows that list it against the bundle, and what hangs on it. */
  verify(digest: string): Alteration[] {
    const sealed = this.sealed(digest);
    const alterations = verifyBundle(sealed);
    const manifest = parseManifest(sealed.manifest);
    if (!manifest || alterations.some(({ part }) => part === "manifest")) return alterations;
    const row = this.#sql(`SELECT id, ${LISTING} FROM bundles WHERE digest = ?`).get(digest)!;
    for (const name of LISTED_COLUMNS.filter((column) => row[column] !== manifest[column])) {
      alterations.push({
        part: "listing",
        name,
        message: `the listed ${name} was altered: it differs from the manifest`,
      });
    }
    const held = this.#sql("SELECT sha256 FROM bundle_blobs WHERE bundle = ?").all(row.id!);
    const heldHashes = new Set(held.map(({ sha256 }) => sha256));
    if (heldHashes.symmetricDifference(new Set(manifest.entries.map(({ sha256 }) => sha256))).size > 0) {
      alterations.push({ part: "listing", name: "bundle_blobs", message: "the list of its blobs was altered" });
    }
    const isCopied = (original: string): boolean =>
      this.reviewsOf(manifest.label).some((review) => linkOf(this.sealed(review))?.copy_of === original);
    return [
      ...alterations,
      ...gapsBefore(sealed, (earlier) => this.has(earlier) || isCopied(earlier)),
      ...this.reviewsOf(digest).filter((review) => !this.has(review))
        .map((review): Alteration => ({ part: "history", message: `its review ${runIdOf(review)} is missing` })),
      ...this.juryMemory.verify(digest),
    ];
  }

  /**
   * Removes runs, with their reviews and every blob and remembered ballot that no other run needs. `replace` can store
   * what takes their place, in the same transaction. Returns false if another process kept the text from being wiped
   * off the disk; it then goes when that process closes the store.
   */
  delete(digests: readonly string[], replace?: () => void): boolean {
    transaction(this.#database, () => {
      this.remove(digests);
      replace?.();
      // Going by the manifests too, so that a damaged bundle_blobs cannot cost another run its evidence.
      this.#database.exec(`
        DELETE FROM blobs WHERE sha256 NOT IN (SELECT sha256 FROM bundle_blobs) AND sha256 NOT IN (
          SELECT entry.value ->> 'sha256' FROM bundles, json_each(manifest, '$.entries') AS entry
          WHERE json_valid(manifest) AND entry.type = 'object' AND entry.value ->> 'sha256' IS NOT NULL
        );
        DELETE FROM jury_memory WHERE kind = 'ballot' AND key NOT IN (SELECT key FROM bundle_ballots);
        -- Text can be guessed back from its vectors, and nothing says which run they served.
        DELETE FROM vectors;
        DELETE FROM bench_steps WHERE NOT EXISTS (SELECT 1 FROM bundles);
      `);
    });
    try {
      // secure_delete zeroes what was freed, but not the stale copies that rebalancing leaves inside live pages.
      this.#database.exec("VACUUM");
    } catch {
      // No room or no permission for its temporary copy. The checkpoint below still writes the zeroes.
    }
    return this.#sql("PRAGMA wal_checkpoint(TRUNCATE)").get()!.busy === 0;
  }

  /** Unlists runs and their reviews. Only `delete` also wipes what they held. */
  remove(digests: readonly string[]): void {
    for (const digest of digests.flatMap((digest) => [digest, ...this.reviewsOf(digest)])) {
      this.#sql("DELETE FROM bundles WHERE digest = ?").run(digest);
      this.#sql("DELETE FROM reviews WHERE ?1 IN (run, review)").run(digest);
    }
  }

  /** What SQLite finds wrong with the file itself, such as an index that hides a run. */
  damage(): string[] {
    const messages = this.#sql("PRAGMA integrity_check(10)").all().map((row) => row.integrity_check as string);
    return messages.filter((message) => message !== "ok");
  }

  knowledge(criteria: readonly Criterion[], guidelines: Record<string, Guideline>): KnowledgeBase {
    return new KnowledgeBase(this.#database, criteria, guidelines);
  }

  vectors(): VectorCache {
    return new VectorCache(this.#database);
  }

  jobs(): JobTable {
    return new JobTable(this.#database);
  }

  benchTables(): BenchTables {
    return new BenchTables(this.#database);
  }

  [Symbol.dispose](): void {
    this.#database.close();
  }

  #sql(text: string): StatementSync {
    let statement = this.#statements.get(text);
    if (!statement) this.#statements.set(text, statement = this.#database.prepare(text));
    return statement;
  }
}

function toListing(row: Record<string, unknown>): RunListing {
  const text = (column: string): string => String(row[column]);
  const digest = text("digest");
  return {
    id: runIdOf(digest),
    digest,
    kind: text("kind"),
    label: text("label"),
    summary: text("summary"),
    created_at: text("created_at"),
  };
}
