import { unlessAborted } from "../../../core/system/timeouts.ts";

export interface Ticket extends Disposable {
  /** Joins the line. It resolves when all who joined before are done, or on the signal. */
  wait(signal: AbortSignal): Promise<void>;
}

/** Lets the juries of several checks sit one after another, as Ollama would otherwise swap their models in and out. */
export class Turns {
  #free: Promise<void> = Promise.resolve();

  ticket(): Ticket {
    const done = Promise.withResolvers<void>();
    return {
      wait: (signal) => {
        const turn = this.#free;
        this.#free = turn.then(() => done.promise);
        return unlessAborted(signal, () => turn).catch(() => {});
      },
      [Symbol.dispose]: () => done.resolve(),
    };
  }
}
