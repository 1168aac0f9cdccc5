import { InputError, messageOf } from "../system/errors.ts";

/** The calls that one side of a channel answers. Each takes and returns one JSON value. */
export type Handlers = Record<string, (argument: never) => unknown>;

type Message =
  | { id: number; method: string; argument: unknown }
  | { id: number; result: unknown }
  | { id: number; error: string; input: boolean; code?: string };

interface PendingCall {
  resolve(result: unknown): void;
  reject(error: Error): void;
}

/** The other side went away before it answered. */
export class ChannelClosed extends Error {
  override name = "ChannelClosed";
}

/** Calls in both directions, as lines of JSON over a pair of byte streams. `Remote` is what the other side answers. */
export class Channel<Remote extends Handlers> {
  /** Settles when the other side stops writing. */
  readonly closed: Promise<void>;
  #writer: WritableStreamDefaultWriter<Uint8Array>;
  #handlers: Handlers;
  #pending = new Map<number, PendingCall>();
  #nextId = 1;
  #open = true;

  constructor(input: ReadableStream<Uint8Array>, output: WritableStream<Uint8Array>, handlers: Handlers) {
    this.#writer = output.getWriter();
    this.#handlers = handlers;
    this.closed = this.#listen(input);
  }

  call<Method extends keyof Remote & string>(
    method: Method,
    argument: Parameters<Remote[Method]>[0],
  ): Promise<Awaited<ReturnType<Remote[Method]>>> {
    if (!this.#open) return Promise.reject(new ChannelClosed(`Cannot call ${method}: the other process has ended`));
    const id = this.#nextId++;
    return new Promise((resolve, reject) => {
      this.#pending.set(id, { resolve, reject });
      this.#send({ id, method, argument });
    });
  }

  /** Tells the other side that no more calls will come. */
  async end(): Promise<void> {
    await this.#writer.close().catch(() => {});
  }

  #send(message: Message): void {
    // A failed write means that the other side has ended, which #listen reports to every caller.
    this.#writer.write(new TextEncoder().encode(JSON.stringify(message) + "\n")).catch(() => {});
  }

  async #listen(input: ReadableStream<Uint8Array>): Promise<void> {
    const decoder = new TextDecoder();
    let partial = "";
    try {
      for await (const chunk of input) {
        const lines = decoder.decode(chunk, { stream: true }).split("\n");
        lines[0] = partial + lines[0];
        partial = lines.pop()!;
        for (const line of lines) this.#receive(JSON.parse(line) as Message);
      }
    } catch {
      // Garbled output ends the channel as a closed pipe does.
    }
    this.#open = false;
    for (const call of this.#pending.values()) call.reject(new ChannelClosed("The other process ended early"));
    this.#pending.clear();
  }

  #receive(message: Message): void {
    if ("method" in message) return void this.#answer(message.id, message.method, message.argument);
    const call = this.#pending.get(message.id);
    this.#pending.delete(message.id);
    if (!("error" in message)) return call?.resolve(message.result);
    call?.reject(message.input ? new InputError(message.error, { code: message.code }) : new Error(message.error));
  }

  async #answer(id: number, method: string, argument: unknown): Promise<void> {
    try {
      if (!Object.hasOwn(this.#handlers, method)) throw new Error(`No such call: ${method}`);
      this.#send({ id, result: await this.#handlers[method]!(argument as never) });
    } catch (error) {
      const input = error instanceof InputError;
      this.#send({ id, error: messageOf(error), input, code: input ? error.code : undefined });
    }
  }
}
