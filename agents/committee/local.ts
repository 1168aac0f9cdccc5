import { InputError } from "../../core/system/errors.ts";
import { delayOf } from "../../core/system/timeouts.ts";
import { runCheck } from "../check/run.ts";
import { Turns } from "../check/jury/turns.ts";
import { type Checker, FOR_COMMITTEES, type Order, type Permissions } from "./order.ts";

/** Checks on this machine. The rules run side by side, and juries in turn. */
export class LocalChecker implements Checker {
  #turns = new Turns();

  constructor(readonly permissions: Permissions) {}

  async check(order: Order, signal: AbortSignal): Promise<string | null> {
    const { parts: [main, ...artifacts], paper, terms, packageSeconds, downloads, unlessContentIs, ...identity } =
      order;
    const overdue = new AbortController();
    const timer = setTimeout(() => overdue.abort(), delayOf(packageSeconds));
    using ticket = this.#turns.ticket();
    try {
      const run = await runCheck({
        ...identity,
        ...terms,
        ...FOR_COMMITTEES,
        ...this.permissions,
        cache: downloads,
        // Paths are absolute, and no folder here can be mistaken for an address.
        from: downloads,
        ...main === undefined ? { source: paper! } : { source: main, artifacts, paper },
        signal: AbortSignal.any([signal, overdue.signal]),
        beforeJury: () => {
          clearTimeout(timer);
          return ticket.wait(signal);
        },
      }, unlessContentIs);
      if (!run) return null;
      const { report } = run;
      const unstored = report.warnings.find(({ code }) => code === "not-stored");
      if (unstored) throw new InputError(unstored.message);
      return report.bundle.digest;
    } catch (error) {
      if (!overdue.signal.aborted) throw error;
      throw new InputError(
        `It was not read within ${packageSeconds} s. Raise --package-timeout, or check it by itself.`,
      );
    } finally {
      clearTimeout(timer);
    }
  }
}
