/** The chair's end of the queue: it sends orders out, and verifies the bundles that come back. */
import { basename, isAbsolute } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Queue } from "bullmq";
import { InputError } from "../../../core/system/errors.ts";
import { canonicalJson, sha256Hex } from "../../../core/system/hash.ts";
import { locateSource } from "../../../core/package/source.ts";
import { REPRODUCTION } from "../../../core/model/reproduction.ts";
import { Bundle, type SealedBundle } from "../../../core/store/bundle.ts";
import type { Store } from "../../../core/store/store.ts";
import { bundlesIn } from "../../../core/store/transfer.ts";
import { verifyBundle } from "../../../core/store/verify.ts";
import { checkEntry } from "../../check/record.ts";
import { replayCheck } from "../../check/replay.ts";
import { keyOf } from "../identity.ts";
import type { Checker, Order } from "../order.ts";
import { type Runner, type RunOrder, STAMP_ENTRY } from "../reproducing.ts";
import { RULES_VERSION } from "../terms.ts";
import { type Connection, connectToQueue, keysOf, QUEUE, RUN_QUEUE } from "./connection.ts";
import { type JobData, type JobResult, withSources } from "./job.ts";
import { listParcel, sendParcel } from "./parcel.ts";

const STRAY = "it answers another order";
const POLL_MS = 200;
/** The server keeps parcels in memory. A larger one is sent alone. */
const BYTES_IN_FLIGHT = 1e9;

/** Throws `InputError` if the server does not answer. */
export async function openQueue(address: string, batch: Context): Promise<QueueChecker> {
  const connection = await connectToQueue(address);
  if (connection.warning) batch.onNotice(`Warning: ${connection.warning}`);
  return new QueueChecker(connection, batch);
}

interface Context {
  store: Store;
  output: string;
  onNotice(line: string): void;
}

class QueueChecker implements Checker, Runner {
  #checks: Queue;
  #runs: Queue;
  #bytesInFlight = 0;

  constructor(readonly connection: Connection, readonly batch: Context) {
    // A lost connection is waited out.
    const open = (name: string): Queue => new Queue(name, { connection: connection.redis }).on("error", () => {});
    [this.#checks, this.#runs] = [open(QUEUE), open(RUN_QUEUE)];
  }

  async noticeAbsence({ toRun }: { toRun: boolean }): Promise<void> {
    if (await (toRun ? this.#runs : this.#checks).getWorkersCount() > 0) return;
    const [which, flag] = toRun ? [" that may run code", " --reproduce"] : ["", ""];
    this.batch.onNotice(
      `No worker${which} is at ${this.connection.place} yet. Start \`reprojury worker --queue ADDRESS${flag}\`.`,
    );
  }

  check(order: Order, signal: AbortSignal): Promise<string | null> {
    return this.#send(this.#checks, order, signal, (sealed) => {
      const bundle = new Bundle(sealed);
      if (canonicalJson(checkEntry(bundle, "options.json").stamp) !== canonicalJson(order.stamp)) throw refusal(STRAY);
      if (!replayCheck(bundle).equal) throw refusal("its verdicts do not follow from its findings and ballots");
      return this.batch.store.add(sealed).digest;
    });
  }

  async reproduce(order: RunOrder, signal: AbortSignal): Promise<SealedBundle> {
    const sealed = await this.#send(this.#runs, order, signal, (sealed) => sealed);
    const bundle = sealed && new Bundle(sealed);
    if (bundle?.listing.kind !== REPRODUCTION || bundle.json(STAMP_ENTRY) !== order.stamp) throw refusal(STRAY);
    return sealed!;
  }

  /** Null if the worker found the content unchanged. */
  async #send<T>(
    queue: Queue,
    order: Order | RunOrder,
    signal: AbortSignal,
    accept: (intact: SealedBundle) => T,
  ): Promise<T | null> {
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
      const jobId = `${keyOf(this.batch.output)}-${sha256Hex(canonicalJson([order, items])).slice(0, 32)}`;
      if (!await queue.getJob(jobId)) {
        await sendParcel(this.connection.redis, keysOf(jobId).parcel, items);
        const data: JobData<Order | RunOrder> = {
          rules_version: RULES_VERSION,
          order: { ...sent, downloads: "" },
          items: items.map(({ from: _from, ...item }) => item),
        };
        await queue.add(queue.name, data, { jobId });
      }
      const result = await this.#resultOf(queue, jobId, signal);
      try {
        if ("error" in result) throw new InputError(result.error, { code: result.code });
        return "exported" in result ? accept(intactBundle(result.exported, order.label)) : null;
      } finally {
        await this.#remove(jobId);
      }
    } finally {
      this.#bytesInFlight -= bytes;
    }
  }

  /** Removes what an interrupted batch left in the queue, and gives the number of jobs. */
  async purge(): Promise<number> {
    const prefix = `${keyOf(this.batch.output)}-`;
    const keys = (await this.connection.redis.keys(`*${QUEUE}*${prefix}*`)).filter((key) => !key.endsWith(":lock"));
    const jobIds = new Set(keys.map((key) => key.slice(key.lastIndexOf(prefix))));
    for (const jobId of jobIds) await this.#remove(jobId);
    return jobIds.size;
  }

  async #resultOf(queue: Queue, jobId: string, signal: AbortSignal): Promise<JobResult> {
    let state: string;
    while (!/^(?:completed|failed|unknown)$/.test(state = await queue.getJobState(jobId))) {
      await sleep(POLL_MS, null, { signal });
    }
    const text = await this.connection.redis.get(keysOf(jobId).result);
    if (text !== null) return JSON.parse(text);
    const cause = state === "failed"
      ? `Its workers failed on it: ${(await queue.getJob(jobId))?.failedReason}`
      : "The queue lost it";
    return { error: `${cause}. Run the batch again, or check it by itself.` };
  }

  async #remove(jobId: string): Promise<void> {
    for (const queue of [this.#checks, this.#runs]) await queue.remove(jobId);
    await this.connection.redis.del(...Object.values(keysOf(jobId)));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    for (const queue of [this.#checks, this.#runs]) await queue.close();
    this.connection[Symbol.dispose]();
  }
}

function intactBundle(exported: string, label: string): SealedBundle {
  const sealed = bundlesIn(exported, "A worker's result")[0]!;
  const [alteration] = verifyBundle(sealed);
  if (alteration) throw refusal(alteration.message);
  if (new Bundle(sealed).listing.label !== label) throw refusal(STRAY);
  return sealed;
}

function refusal(cause: string): InputError {
  return new InputError(`A worker's result was refused, as ${cause}. Run the batch again.`);
}
