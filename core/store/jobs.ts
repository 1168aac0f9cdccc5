import type { DatabaseSync } from "node:sqlite";
import type { Job, JobEvent } from "../model/job.ts";
import { transaction } from "./database.ts";

/** The web app's jobs and what each has shown so far, so that neither a reload nor a restart loses any. */
export class JobTable {
  #database: DatabaseSync;

  constructor(database: DatabaseSync) {
    this.#database = database;
  }

  save(job: Job): void {
    this.#database.prepare("INSERT INTO jobs VALUES (?1, ?2, ?3) ON CONFLICT (id) DO UPDATE SET (run, job) = (?2, ?3)")
      .run(job.id, job.run, JSON.stringify(job));
  }

  get(id: string): Job | undefined {
    const row = this.#database.prepare("SELECT job FROM jobs WHERE id = ?").get(id);
    return row && JSON.parse(row.job as string);
  }

  /** Newest first. */
  list(): Job[] {
    return this.#database.prepare("SELECT job FROM jobs ORDER BY rowid DESC").all().map(({ job }) =>
      JSON.parse(job as string)
    );
  }

  remove(id: string): void {
    this.#database.prepare("DELETE FROM jobs WHERE id = ?").run(id);
  }

  addEvents(id: string, events: JobEvent[]): void {
    const add = this.#database.prepare("INSERT INTO job_events (job, event) SELECT id, ? FROM jobs WHERE id = ?");
    transaction(this.#database, () => events.forEach((event) => add.run(JSON.stringify(event), id)));
  }

  events(id: string): JobEvent[] {
    return this.#database.prepare("SELECT event FROM job_events WHERE job = ? ORDER BY id").all(id)
      .map(({ event }) => JSON.parse(event as string));
  }

  clearEvents(id: string): void {
    this.#database.prepare("DELETE FROM job_events WHERE job = ?").run(id);
  }
}
