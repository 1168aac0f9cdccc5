import type { JuryProgress } from "../../core/model/jury.ts";
import type { CheckRun } from "../../core/model/report.ts";
import { firstScreen } from "../../reports/first-screen.ts";
import { styled } from "../../reports/layout.ts";
import { progressLine } from "../../reports/wording.ts";
import { printError, screenOf } from "../output/print.ts";
import { StatusLine } from "./status-line.ts";

/** Keeps the user company while the jury sits. */
export class JuryDisplay {
  #status = new StatusLine();
  #rules: CheckRun;
  #rulesShown = false;

  /** The rules' results are shown only once a jury starts work. Without one, they are the report. */
  constructor(rules: CheckRun) {
    this.#rules = rules;
  }

  show(progress: JuryProgress): void {
    if (this.#status.isLive && !this.#rulesShown) {
      const page = firstScreen(this.#rules.report, screenOf(Deno.stderr), { provisional: true }).gap();
      printError(`${page.add(styled("bold", "The jury is now sitting. Ctrl-C stops it and keeps finished ballots."))}`);
      this.#rulesShown = true;
    }
    this.#status.show(progressLine(progress), progress.stage);
  }

  finish(): void {
    this.#status[Symbol.dispose]();
    if (this.#rulesShown) printError("\n");
  }
}
