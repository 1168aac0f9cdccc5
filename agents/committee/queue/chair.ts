/** The chair's end of the queue: it sends orders out, and verifies the bundles that come back. */
import { basename, isAbsolute } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Queue } from "bullmq";
import { InputError } from "../../../core/system/errors.ts";
import { canonicalJson, sha256Hex } from "../../../core/system/hash.ts";
import { locateSource } from "../../../core/package/source.ts";
import { Bundle } from "../../../core/store/bundle.ts";
import type { Store } from "../../../core/store/store.ts";
import { bundlesIn } from "../../../core/store/transfer.ts";
import { verifyBundle } from "../../../core/store/verify.ts";
import { checkEntry } from "../../check/record.ts";
import { replayCheck } from "../../check/replay.ts";
import { keyOf } from "../identity.ts";
import type { Checker, Order } from "../order.ts";
import { RULES_VERSION } from "../terms.ts";
import { type Connection, connectToQueue, keysOf, QUEUE } from "./connection.ts";
import { type JobData, type JobResult, withSources } from "./job.ts";
import { listParcel, sendParcel } from "./parcel.ts";

const POLL_MS = 200;
/** The server keeps parcels in memory. A larger one is sent alone. */
const BYTES_IN_FLIGHT = 1e9;

/** Throws `InputError` if the server does not answer. */
export async function openQueue(
  address: string,
  { store, output, onNotice, needsWorkers }: {
    store: Store;
    output: string;
    onNotice(line: string): void;
    needsWorkers?: boolean;
  },
): Promise<QueueChecker> {
  const connection = await connectToQueue(address);
  if (connection.warning) onNotice(`Warning: ${connection.warning}`);
  const checker = new QueueChecker(connection, store, output);
  if (needsWorkers && await checker.workers() === 0) {
    onNotice(`No worker is at ${connection.place} yet. Start \`reprojury worker --queue ADDRESS\`.`);
  }
  return checker;
}

class QueueChecker implements Checker {
  #queue: Queue<JobData>;
  #bytesInFlight = 0;

  constructor(readonly connection: Connection, readonly store: Store, readonly output: string) {
    this.#queue = new Queue(QUEUE, { connection: connection.redis });
    // A lost connection is waited out.
    this.#queue.on("error", () => {});
  }

  workers(): Promise<number> {
    return this.#queue.getWorkersCount();
  }

  async check(order: Order, signal: AbortSignal): Promise<string | null> {
    const roots: string[] = [];
    const sent = withSources(order, (source) => {
      if (!isAbsolute(source)) return source;
      locateSource(source);
      return `./${roots.push(source) - 1}/${basename(source)}`;
    });
    const items = listParcel(roots);
    const bytes = items.reduce((sum, { size = 0 }) => sum + size, 0);
    while (this.#bytesInFlight > 0 && this.#bytesInFlight + bytes > BYTES_IN_FLIGHT) {
      await sleep(POLL_MS, null, { signal });
    }
    this.#bytesInFlight += bytes;
    try {
      // The same order has the same id, so a chair that starts again finds its jobs and sends none twice.
      const jobId = `${keyOf(this.output)}-${sha256Hex(canonicalJson([order, items])).slice(0, 32)}`;
      if (!await this.#queue.getJob(jobId)) {
        await sendParcel(this.connection.redis, keysOf(jobId).parcel, items);
        const data = {
          rules_version: RULES_VERSION,
          order: { ...sent, downloads: "" },
          items: items.map(({ from: _from, ...item }) => item),
        };
        await this.#queue.add("check", data, { jobId });
      }
      const result = await this.#resultOf(jobId, signal);
      try {
        if ("error" in result) throw new InputError(result.error, { code: result.code });
        return "exported" in result ? this.#accept(result.exported, order) : null;
      } finally {
        await this.#remove(jobId);
      }
    } finally {
      this.#bytesInFlight -= bytes;
    }
  }

  /** Removes what an interrupted batch left in the queue, and gives the number of jobs. */
  async purge(): Promise<number> {
    const prefix = `${keyOf(this.output)}-`;
    const keys = (await this.connection.redis.keys(`*${QUEUE}:*${prefix}*`)).filter((key) => !key.endsWith(":lock"));
    const jobIds = new Set(keys.map((key) => key.slice(key.lastIndexOf(prefix))));
    for (const jobId of jobIds) await this.#remove(jobId);
    return jobIds.size;
  }

  async #resultOf(jobId: string, signal: AbortSignal): Promise<JobResult> {
    let state: string;
    while (!/^(?:completed|failed|unknown)$/.test(state = await this.#queue.getJobState(jobId))) {
      await sleep(POLL_MS, null, { signal });
    }
    const text = await this.connection.redis.get(keysOf(jobId).result);
    if (text !== null) return JSON.parse(text);
    const cause = state === "failed"
      ? `Its workers failed on it: ${(await this.#queue.getJob(jobId))?.failedReason}`
      : "The queue lost it";
    return { error: `${cause}. Run the batch again, or check it by itself.` };
  }

  #accept(exported: string, { label, stamp }: Order): string {
    const refusal = (cause: string) =>
      new InputError(`A worker's result was refused, as ${cause}. Run the batch again.`);
    const sealed = bundlesIn(exported, "A worker's result")[0]!;
    const [alteration] = verifyBundle(sealed);
    if (alteration) throw refusal(alteration.message);
    const bundle = new Bundle(sealed);
    const isOurs = bundle.listing.label === label &&
      canonicalJson(checkEntry(bundle, "options.json").stamp) === canonicalJson(stamp);
    if (!isOurs) throw refusal("it answers another order");
    if (!replayCheck(bundle).equal) throw refusal("its verdicts do not follow from its findings and ballots");
    return this.store.add(sealed).digest;
  }

  async #remove(jobId: string): Promise<void> {
    await this.#queue.remove(jobId);
    await this.connection.redis.del(...Object.values(keysOf(jobId)));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#queue.close();
    this.connection[Symbol.dispose]();
  }
}
