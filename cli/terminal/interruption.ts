export const EXIT_INTERRUPTED = 130;

/** npx and `deno task` pass on the signal that the terminal also sent, so one Ctrl-C may arrive twice. */
const ECHO_MS = 500;

/** Once it listens, the first Ctrl-C aborts its signal, and a second ends the process. */
export class Interruption implements Disposable {
  #controller = new AbortController();
  #firstAt = Infinity;
  #names: Deno.Signal[] = [];
  #onSignal = (): void => {
    if (performance.now() - this.#firstAt > ECHO_MS) Deno.exit(EXIT_INTERRUPTED);
    this.#firstAt = Math.min(this.#firstAt, performance.now());
    this.#controller.abort();
  };

  readonly signal: AbortSignal = this.#controller.signal;

  /** `alsoTermination` is for a process that a service manager may stop. */
  listen({ alsoTermination = false } = {}): this {
    this.#names = alsoTermination && Deno.build.os !== "windows" ? ["SIGINT", "SIGTERM"] : ["SIGINT"];
    for (const name of this.#names) Deno.addSignalListener(name, this.#onSignal);
    return this;
  }

  happened(): Promise<void> {
    return new Promise((resolve) =>
      this.signal.aborted ? resolve() : this.signal.addEventListener("abort", () => resolve())
    );
  }

  [Symbol.dispose](): void {
    for (const name of this.#names) Deno.removeSignalListener(name, this.#onSignal);
  }
}
