import type { BatchRow } from "../../core/batch.ts";
import { Page } from "../../reports/layout.ts";
import { duration } from "../../reports/wording.ts";
import { CLEAR_LINE, printError, screenOf } from "../output.ts";

const LOG_EVERY_MS = 10_000;

/** One live line on a terminal, and a line now and then in a log. */
export class BatchProgress implements Disposable {
  #isLive = Deno.stderr.isTerminal() && Deno.env.get("TERM") !== "dumb";
  #counts = { done: 0, worked: 0, failed: 0 };
  #workStartedAt = performance.now();
  #loggedAt = -Infinity;

  constructor(readonly total: number) {
    if (this.#isLive) printError(`0 of ${total}`);
  }

  add({ id, status, reused }: BatchRow): void {
    const counts = this.#counts;
    const now = performance.now();
    counts.done++;
    counts.failed += Number(status === "failed");
    counts.worked += Number(!reused && status === "checked");
    // What is skipped at the start of a resumed batch says nothing of the pace.
    if (counts.worked === 0) this.#workStartedAt = now;
    if (!this.#isLive && now - this.#loggedAt < LOG_EVERY_MS) return;
    this.#loggedAt = now;
    const seconds = (now - this.#workStartedAt) / 1000 / counts.worked * (this.total - counts.done);
    const parts = [
      `${counts.done} of ${this.total}`,
      counts.failed > 0 && `${counts.failed} could not be checked`,
      seconds > 0 && `about ${duration(seconds)} left`,
    ];
    const screen = screenOf(Deno.stderr);
    const line = String(
      new Page({ ...screen, width: screen.width - 1 }).add(`${parts.filter(Boolean).join(", ")}. Last: ${id}`, {
        maxLines: 1,
      }),
    );
    printError(this.#isLive ? CLEAR_LINE + line.trimEnd() : line);
  }

  [Symbol.dispose](): void {
    if (this.#isLive) printError(CLEAR_LINE);
  }
}
