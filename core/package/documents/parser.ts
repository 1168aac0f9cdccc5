/** The PDF and Word libraries can be kept busy for hours, so they run in a thread that can be ended. */
import process from "node:process";
import { Worker } from "node:worker_threads";
import project from "../../../package.json" with { type: "json" };
import { UnreadableContent } from "../bytes.ts";
import { DEFAULT_LIMITS, MIB } from "../limits.ts";
import { loaded } from "../loading.ts";
import type { ParserCalls, ParserReply } from "./parser-thread.ts";
import threadSource from "./parser-thread.ts" with { type: "text" };

type Library = "unpdf" | "mammoth";

const MAX_HALVINGS = 2;
/** Besides a few copies of the file itself. */
const MEMORY_PER_FILE = 512 * MIB;
const WATCH_MILLISECONDS = 50;

let thread: Worker | undefined;
let lastCall: Promise<unknown> = Promise.resolve();
/** Each file that was stopped halves the time of the later ones, so that many cannot add up to hours. */
let stopped = 0;

/** One file's use of the thread. */
export class Parser {
  #seconds: number;
  #maxMemory: number;

  private constructor(size: number, seconds: number) {
    this.#seconds = seconds / 2 ** Math.min(stopped, MAX_HALVINGS);
    this.#maxMemory = process.memoryUsage.rss() + MEMORY_PER_FILE + 3 * size;
  }

  /** `seconds` are of processor time, so that a busy machine reads the same things. */
  static async for(library: Library, size: number, seconds = DEFAULT_LIMITS.documentSeconds): Promise<Parser> {
    await loaded(new Parser(0, Infinity).call("load", library));
    return new Parser(size, seconds);
  }

  allow(seconds: number): void {
    this.#seconds += seconds;
  }

  /** Throws `UnreadableContent` once the file has used up its time or its memory. */
  call<Method extends keyof ParserCalls>(
    method: Method,
    argument: Parameters<ParserCalls[Method]>[0],
  ): ReturnType<ParserCalls[Method]> {
    const result = lastCall.then(() => this.#send({ method, argument }));
    lastCall = result.catch(() => {});
    return result as ReturnType<ParserCalls[Method]>;
  }

  async #send(request: unknown): Promise<unknown> {
    if (this.#seconds <= 0) throw new UnreadableContent("too-large", "it takes too long to read");
    const worker = thread ??= startThread();
    const { promise, resolve, reject } = Promise.withResolvers<ParserReply>();
    let used = processorSeconds();
    const charge = (): void => {
      const before = used;
      // What passes beyond a tick was the main thread's own work.
      this.#seconds -= Math.min((used = processorSeconds()) - before, 2 * WATCH_MILLISECONDS / 1000);
    };
    const watch = setInterval(() => {
      charge();
      if (this.#seconds <= 0) reject(new UnreadableContent("too-large", "it takes too long to read"));
      else if (process.memoryUsage.rss() > this.#maxMemory) {
        reject(new UnreadableContent("too-large", "it takes too much memory to read"));
      }
    }, WATCH_MILLISECONDS);
    worker.on("message", resolve).on("error", reject).postMessage(request);
    const reply = await promise.catch((error: unknown) => {
      [thread, this.#seconds] = [undefined, 0];
      stopped++;
      worker.terminate();
      throw error;
    }).finally(() => {
      clearInterval(watch);
      worker.off("message", resolve).off("error", reject).unref();
    });
    charge();
    if ("error" in reply) throw Object.assign(new Error(), reply.error);
    return reply.result;
  }
}

function startThread(): Worker {
  const specifier = (library: Library): string => `npm:${library}@${project.dependencies[library]}`;
  return new Worker(new URL(`data:application/typescript,${encodeURIComponent(threadSource)}`), {
    workerData: { unpdf: specifier("unpdf"), mammoth: specifier("mammoth") },
  }).on("error", () => {});
}

function processorSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}
