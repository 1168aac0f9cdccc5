import type { Transfer } from "../../core/ollama/models.ts";
import { sizeText } from "../../core/system/words.ts";
import { Page } from "../../reports/layout.ts";
import { printError, printNote, screenOf } from "../output/print.ts";

const CLEAR_LINE = "\r\x1b[K";
const LOG_EVERY_MS = 15_000;
/** Settings and tokenizers come and go too fast to be worth a line. */
const SMALLEST_TRANSFER_BYTES = 2e7;

/** Progress on standard error: one line that a terminal rewrites, and a line now and then in a log. */
export class StatusLine implements Disposable {
  readonly isLive: boolean = Deno.stderr.isTerminal() && Deno.env.get("TERM") !== "dumb";
  #shown = "";
  #step: string | undefined;
  #loggedAt = performance.now();

  /** A log gets the first line of each new `step` at once. */
  show(text: string, step?: string): void {
    if (this.isLive) return this.#rewrite(text);
    if (step === this.#step && performance.now() - this.#loggedAt < LOG_EVERY_MS) return;
    [this.#step, this.#loggedAt] = [step, performance.now()];
    printNote(text);
  }

  showTransfer = ({ label, done = 0, total }: Transfer): void => {
    if (total === undefined) this.show(label, label);
    else if (total > SMALLEST_TRANSFER_BYTES) {
      this.show(`${label}: ${Math.floor(100 * done / total)}% of ${sizeText(total)}`, label);
    }
  };

  [Symbol.dispose](): void {
    this.#rewrite("");
  }

  #rewrite(text: string): void {
    if (text === this.#shown) return;
    this.#shown = text;
    // A line that filled the last column would wrap, and could not be erased.
    const page = new Page({ width: screenOf(Deno.stderr).width - 1, colour: false }).add(text, { maxLines: 1 });
    printError(CLEAR_LINE + String(page).trimEnd());
  }
}
