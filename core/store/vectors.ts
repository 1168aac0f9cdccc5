import type { DatabaseSync } from "node:sqlite";
import { transaction } from "./database.ts";

/** Embeddings by a digest of the model and the text, so that an edit costs only the passages that it changed. */
export class VectorCache {
  #database: DatabaseSync;

  constructor(database: DatabaseSync) {
    this.#database = database;
  }

  recall(keys: readonly string[]): Map<string, Float32Array> {
    const rows = this.#database.prepare("SELECT key, vector FROM vectors WHERE key IN (SELECT value FROM json_each(?))")
      .all(JSON.stringify(keys));
    return new Map(
      rows.map(({ key, vector }) => [key as string, new Float32Array(new Uint8Array(vector as Uint8Array).buffer)]),
    );
  }

  remember(vectors: ReadonlyMap<string, Float32Array>): void {
    const add = this.#database.prepare("INSERT OR IGNORE INTO vectors VALUES (?, ?)");
    transaction(this.#database, () => {
      for (const [key, vector] of vectors) add.run(key, new Uint8Array(vector.buffer));
    });
  }
}
