import type { DatabaseSync } from "node:sqlite";
import type { SuiteResult } from "../model/bench/result.ts";
import { transaction } from "./database.ts";

/** What the store keeps for benchmarks beside their bundles: the steps of unfinished runs, and headline figures. */
export class BenchTables {
  #database: DatabaseSync;

  constructor(database: DatabaseSync) {
    this.#database = database;
  }

  /** `undefined` if no step has that key. */
  recallStep(key: string): unknown {
    const row = this.#database.prepare("SELECT value FROM bench_steps WHERE key = ?").get(key);
    return row && JSON.parse(row.value as string);
  }

  rememberStep(key: string, value: unknown): void {
    this.#database.prepare("INSERT OR REPLACE INTO bench_steps VALUES (?, ?)").run(key, JSON.stringify(value ?? null));
  }

  forgetSteps(keys: Iterable<string>): void {
    const forget = this.#database.prepare("DELETE FROM bench_steps WHERE key = ?");
    transaction(this.#database, () => {
      for (const key of keys) forget.run(key);
    });
  }

  /** Indexes the figures of the stored bundle with that digest. */
  addMetrics(digest: string, results: readonly SuiteResult[]): void {
    const insert = this.#database.prepare(
      "INSERT OR REPLACE INTO metrics SELECT id, ?, ?, ?, ?, ?, ? FROM bundles WHERE digest = ?",
    );
    transaction(this.#database, () => {
      for (const result of results) {
        for (const { key, unit, value, interval } of result.figures) {
          insert.run(result.key, key, unit, value, interval?.low ?? null, interval?.high ?? null, digest);
        }
      }
    });
  }
}
