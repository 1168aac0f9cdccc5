import type { JuryProgress } from "../core/jury.ts";
import type { CheckRun } from "../core/report.ts";
import { firstScreen } from "../reports/first-screen.ts";
import { Page, styled } from "../reports/layout.ts";
import { progressLine } from "../reports/wording.ts";
import { CLEAR_LINE, printError, screenOf } from "./output.ts";

const LOG_INTERVAL_MS = 30_000;

/** Keeps the user company while the jury sits: one live line on a terminal, and a line now and then in a log. */
export class JuryDisplay {
  #live = Deno.stderr.isTerminal() && Deno.env.get("TERM") !== "dumb";
  #rules: CheckRun | undefined;
  #lineShown = false;
  #logged = { stage: "", at: -Infinity };

  /** The rules' results are shown only once a jury starts work. Without one, they are the report. */
  constructor(rules: CheckRun) {
    this.#rules = rules;
  }

  show(progress: JuryProgress): void {
    if (!this.#live) return this.#log(progress);
    const screen = screenOf(Deno.stderr);
    if (this.#rules) {
      const page = firstScreen(this.#rules.report, screen, { provisional: true }).gap();
      printError(`${page.add(styled("bold", "The jury is now sitting. Ctrl-C stops it and keeps finished ballots."))}`);
      this.#rules = undefined;
    }
    const line = new Page({ ...screen, width: screen.width - 1 }).add(progressLine(progress), { maxLines: 1 });
    printError(CLEAR_LINE + String(line).trimEnd());
    this.#lineShown = true;
  }

  finish(): void {
    if (this.#lineShown) printError(`${CLEAR_LINE}\n`);
    this.#lineShown = false;
  }

  #log(progress: JuryProgress): void {
    const now = performance.now();
    if (progress.stage === this.#logged.stage && now - this.#logged.at < LOG_INTERVAL_MS) return;
    this.#logged = { stage: progress.stage, at: now };
    printError(String(new Page({ width: 0, colour: false }).addWhole(progressLine(progress))));
  }
}
