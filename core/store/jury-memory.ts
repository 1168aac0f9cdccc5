import type { DatabaseSync } from "node:sqlite";
import type { JuryMemory } from "../model/jury.ts";
import type { Alteration } from "./verify.ts";

const DIGEST = "sha256(kind || char(10) || key || char(10) || value)";

/** Ballots and qualification results for reuse. One that does not match its digest is as good as never cast. */
export class StoredJuryMemory implements JuryMemory {
  #database: DatabaseSync;

  constructor(database: DatabaseSync) {
    this.#database = database;
  }

  recall(kind: string, key: string): unknown {
    const row = this.#database.prepare(
      `SELECT value FROM jury_memory WHERE kind = ? AND key = ? AND sha256 = ${DIGEST}`,
    )
      .get(kind, key);
    return row && JSON.parse(row.value as string);
  }

  remember(kind: string, key: string, value: unknown): void {
    this.#database.prepare(`
      INSERT OR REPLACE INTO jury_memory
      SELECT kind, key, value, ${DIGEST} FROM (SELECT ? AS kind, ? AS key, ? AS value)
    `).run(kind, key, JSON.stringify(value));
  }

  /** Among those that the run with this digest used, or else among those that no run used. */
  verify(digest?: string): Alteration[] {
    const [among, ...values] = digest === undefined
      ? ["NOT IN (SELECT key FROM bundle_ballots)"]
      : ["IN (SELECT key FROM bundle_ballots JOIN bundles ON id = bundle WHERE digest = ?)", digest];
    return this.#database.prepare(`SELECT kind, key FROM jury_memory WHERE key ${among} AND sha256 != ${DIGEST}`)
      .all(...values).map(({ kind, key }) => ({
        part: "ballot",
        name: String(key),
        message: `a remembered ${kind} was altered: it is not reused, and the model will be asked again`,
      }));
  }
}
