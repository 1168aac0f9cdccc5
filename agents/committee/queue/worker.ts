/** A worker's end of the queue. It keeps nothing of a package once its job has ended. */
import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { type Job, WaitingError, Worker } from "bullmq";
import { cacheFolder } from "../../../core/system/cache-folder.ts";
import { InputError, messageOf } from "../../../core/system/errors.ts";
import { isRunning } from "../../../core/system/process.ts";
import { isSourceAddress } from "../../../core/sources/address.ts";
import { openStore } from "../../../core/store/store.ts";
import { exportBundles } from "../../../core/store/transfer.ts";
import { LocalChecker } from "../local.ts";
import { type Order, type Permissions, termsAmong } from "../order.ts";
import { LocalRunner, type RunGrants, type RunOrder } from "../reproducing.ts";
import { RULES_VERSION } from "../terms.ts";
import { type Connection, EXPIRY_SECONDS, keysOf, QUEUE, RUN_QUEUE } from "./connection.ts";
import { type JobData, type JobResult, profileOf, withSources } from "./job.ts";
import { receiveParcel } from "./parcel.ts";

/** A killed worker's job goes to another within their sum. A package that ends three workers fails by itself. */
const LEASE = { lockDuration: 10_000, stalledInterval: 3000, maxStalledCount: 2 };
/** A run may load its machine heavily, and costs far more to repeat. */
const RUN_LEASE = { ...LEASE, lockDuration: 60_000 };

export interface WorkerOptions {
  jobs: number;
  /** Its store keeps only how its models qualified. */
  permissions: Permissions & { store: string };
  /** Without them, it runs no package's code. */
  runGrants?: RunGrants;
  onJob(line: string): void;
  /** Hands the jobs in hand back to the queue. */
  signal: AbortSignal;
}

export function startWorker(
  connection: Connection,
  { jobs, permissions, runGrants, onJob, signal }: WorkerOptions,
): { close(): Promise<void> } {
  const workFolder = makeWorkFolder();
  const serve = <Sent extends Order | RunOrder>(
    queue: string,
    options: typeof LEASE & { concurrency: number },
    work: (order: Sent) => Promise<JobResult>,
  ): Worker =>
    new Worker<JobData<Sent>>(queue, async (job, token) => {
      onJob(`Started ${job.id}`);
      const folder = Deno.makeTempDirSync({ dir: workFolder });
      const result = await receive(job, folder, connection).then(work)
        .catch((error): JobResult => ({
          error: `${messageOf(error).replaceAll(folder, "")} (On worker ${hostname()}.)`,
          code: error?.code,
        }))
        .finally(() => rmSync(folder, { recursive: true, force: true }));
      if (signal.aborted) {
        await job.moveToWait(token);
        throw new WaitingError();
      }
      // Only the first result counts, if a worker that seemed dead finishes after all.
      await connection.redis.set(keysOf(job.id!).result, JSON.stringify(result), "EX", EXPIRY_SECONDS, "NX");
      onJob(`${"error" in result ? "Could not check" : "Finished"} ${job.id}`);
    }, { connection: connection.redis, ...options }).on("error", (error) => onJob(`The queue: ${messageOf(error)}`));

  const checker = new LocalChecker(permissions);
  const workers = [serve<Order>(QUEUE, { ...LEASE, concurrency: jobs }, (order) => check(order, checker, signal))];
  if (runGrants) {
    const runner = new LocalRunner(permissions, runGrants);
    workers.push(serve<RunOrder>(RUN_QUEUE, { ...RUN_LEASE, concurrency: 1 }, async (order) => (
      { exported: exportBundles([await runner.reproduce(order, signal)]) }
    )));
  }
  return {
    async close(): Promise<void> {
      await Promise.all(workers.map((worker) => worker.close()))
        .finally(() => rmSync(workFolder, { recursive: true, force: true }));
    },
  };
}

/** Lays out the job's files, and gives its order with their paths here. */
async function receive<Sent extends Order | RunOrder>(
  { id, data: { rules_version, order, items } }: Job<JobData<Sent>>,
  folder: string,
  connection: Connection,
): Promise<Sent> {
  if (rules_version !== RULES_VERSION) {
    throw new InputError(
      `The chair has reprojury ${rules_version}, and the worker ${RULES_VERSION}. Install the same on both.`,
    );
  }
  await receiveParcel(connection.redis, keysOf(id!).parcel, items, folder);
  const placed = withSources(order, (source) => {
    if (items.some(({ path, link }) => source === `./${path}` && link === undefined)) return join(folder, source);
    if (isSourceAddress(source) && source !== profileOf(order)) return source;
    throw new InputError(`The queue named ${source}, which it did not send.`);
  });
  // Whoever can write to the queue is a stranger to this machine and its network.
  return { ...placed, fromAuthors: true, downloads: join(folder, "downloads") };
}

async function check(order: Order, checker: LocalChecker, signal: AbortSignal): Promise<JobResult> {
  const { label, stamp, parts, paper, terms, packageSeconds, unlessContentIs, fromAuthors, downloads } = order;
  const own = { label, stamp, parts, paper, packageSeconds, unlessContentIs, fromAuthors, downloads };
  const digest = await checker.check({ ...own, terms: termsAmong(terms) }, signal);
  if (digest === null) return { unchanged: true };
  using store = openStore(checker.permissions.store!);
  try {
    return { exported: exportBundles([store.sealed(digest)]) };
  } finally {
    store.delete([digest]);
  }
}

/** A folder for this process's jobs. Those of workers that were killed go now. */
function makeWorkFolder(): string {
  const parent = join(cacheFolder("workers"), hostname());
  mkdirSync(parent, { recursive: true, mode: 0o700 });
  for (const pid of readdirSync(parent)) {
    if (Number(pid) === Deno.pid || !isRunning(Number(pid))) {
      rmSync(join(parent, pid), { recursive: true, force: true });
    }
  }
  mkdirSync(join(parent, String(Deno.pid)), { recursive: true });
  return join(parent, String(Deno.pid));
}
