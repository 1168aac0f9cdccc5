import type { BatchRow } from "../../core/model/batch.ts";
import { duration } from "../../reports/wording.ts";
import { printNote } from "../output/print.ts";
import { StatusLine } from "../terminal/status-line.ts";

export class BatchProgress extends StatusLine {
  #counts = { done: 0, worked: 0, failed: 0 };
  #workStartedAt = performance.now();

  constructor(readonly total: number) {
    super();
    this.show(`0 of ${total}`);
  }

  note(line: string): void {
    if (this.isLive) this.show("");
    printNote(line);
  }

  add({ id, status, reused }: BatchRow): void {
    const counts = this.#counts;
    const now = performance.now();
    counts.done++;
    counts.failed += Number(status === "failed");
    counts.worked += Number(!reused && status === "checked");
    // What is skipped at the start of a resumed batch says nothing of the pace.
    if (counts.worked === 0) this.#workStartedAt = now;
    const seconds = (now - this.#workStartedAt) / 1000 / counts.worked * (this.total - counts.done);
    const parts = [
      `${counts.done} of ${this.total}`,
      counts.failed > 0 && `${counts.failed} could not be checked`,
      seconds > 0 && `about ${duration(seconds)} left`,
    ];
    this.show(`${parts.filter(Boolean).join(", ")}. Last: ${id}`, "checking");
  }
}
