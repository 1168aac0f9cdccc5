import { Session } from "../../benchmarks/running/session.ts";
import type { BenchRun, SuiteResult } from "../../core/bench/result.ts";
import { Page } from "../../reports/layout.ts";
import { CLEAR_LINE, printError, screenOf } from "../output.ts";
import { storePath } from "../store-option.ts";
import { Delivery } from "./deliver.ts";
import type { RunOptions } from "./options.ts";

/** A log gets a line of progress now and then, where a terminal gets each. */
const LOG_EVERY_MS = 15_000;

export interface Measured {
  /** What it ran on, such as the corpus's name. */
  subject: string;
  results: SuiteResult[];
  /** More entries for the run's bundle, by name. */
  entries?: Record<string, unknown>;
}

/** Runs a suite, stores the run, and prints and writes it as the options say. */
export async function runSuite(
  suite: string,
  options: RunOptions,
  measure: (session: Session) => Promise<Measured>,
): Promise<BenchRun> {
  const isTerminal = Deno.stderr.isTerminal();
  let loggedAt = performance.now();
  const onProgress = (message: string): void => {
    if (!isTerminal && performance.now() - loggedAt < LOG_EVERY_MS) return;
    loggedAt = performance.now();
    const line = String(new Page(screenOf(Deno.stderr)).add(message, { maxLines: 1 }));
    printError(isTerminal ? CLEAR_LINE + line.trimEnd() : line);
  };
  using session = new Session({ suite, storePath: storePath(options), fresh: options.fresh, onProgress });
  const delivery = new Delivery(options, session.store);
  const { subject, results, entries } = await measure(session).finally(() => isTerminal && printError(CLEAR_LINE));
  const run = session.finish(subject, results, entries);
  delivery.deliver(run);
  return run;
}
