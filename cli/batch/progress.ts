import type { BatchRow } from "../../core/model/batch.ts";
import { mask } from "../../core/sensitive/masking.ts";
import { outcomeWords } from "../../reports/committee/cells.ts";
import { duration } from "../../reports/wording.ts";
import { printNote } from "../output/print.ts";
import { StatusLine } from "../terminal/status-line.ts";

export class BatchProgress extends StatusLine {
  #counts = { done: 0, worked: 0, failed: 0 };
  #runs = { done: 0, total: 0 };
  #workStartedAt = performance.now();

  constructor(readonly total: number) {
    super();
    this.show(`0 of ${total}`);
  }

  note(line: string): void {
    if (this.isLive) this.show("");
    printNote(line);
  }

  startRuns(total: number): void {
    this.#runs.total = total;
    this.show(`Run 0 of ${total}`, "running");
  }

  showStage(id: string, stage: string): void {
    this.show(mask(`Running ${id} (${this.#runs.done + 1} of ${this.#runs.total}): ${stage}`), "running");
  }

  addRun({ id, check, run_error }: BatchRow, isNew: boolean): void {
    const place = `${++this.#runs.done} of ${this.#runs.total}`;
    if (isNew) this.note(`${id} (${place}): ${run_error ? "could not be run" : outcomeWords(check!.reproduction!)}`);
    this.show(`Run ${place}`, "running");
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
