import { Session } from "../../benchmarks/running/session.ts";
import type { SuiteResult } from "../../core/model/bench/result.ts";
import { StatusLine } from "../terminal/status-line.ts";
import { storePath } from "../options/store.ts";
import { Delivery } from "./deliver.ts";
import type { RunOptions } from "./options.ts";

interface Measured {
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
): Promise<void> {
  const status = new StatusLine();
  const onProgress = (message: string): void => status.show(message);
  using session = new Session({ suite, storePath: storePath(options), fresh: options.fresh, onProgress });
  const delivery = new Delivery(options, session.store);
  const { subject, results, entries } = await measure(session).finally(() => status[Symbol.dispose]());
  delivery.deliver(session.finish(subject, results, entries));
}
