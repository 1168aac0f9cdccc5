import { FORM_BYTES } from "./form.ts";
import type { HashReply, HashRequest } from "./hashing-thread.ts";
import threadSource from "./hashing-thread.ts" with { type: "text" };
import { WHOLE_TEXT_BYTES } from "./limits.ts";

const BATCH_FILES = 1000;
/** So that a thread has work left while the main one is busy with a batch of its own. */
const BATCHES_AHEAD = 3;
const MAX_THREADS = 3;

export interface HashingJob<File> {
  pathOf(file: File): string;
  /** Takes a file that a thread has hashed. */
  hashed(file: File, size: number, sha256: string, start: Uint8Array): void;
  /** Does one file on the main thread. */
  hashHere(file: File): void;
}

/**
 * Shares many small files between the main thread and a few others. Deno's permission check resolves every folder
 * of a path at each open, which costs more than reading and hashing such a file.
 */
export async function hashInParallel<File>(files: readonly File[], job: HashingJob<File>): Promise<void> {
  let taken = 0;
  const nextBatch = (): File[] => files.slice(taken, taken += BATCH_FILES);
  const threads = Array.from(
    { length: Math.min(navigator.hardwareConcurrency - 1, MAX_THREADS) },
    () => runThread(nextBatch, job),
  );
  for (let batch = nextBatch(); batch.length > 0; batch = nextBatch()) {
    for (const file of batch) job.hashHere(file);
    await new Promise((resolve) => setTimeout(resolve));
  }
  await Promise.all(threads);
}

function runThread<File>(nextBatch: () => File[], job: HashingJob<File>): Promise<void> {
  const worker = new Worker(`data:application/typescript,${encodeURIComponent(threadSource)}`, { type: "module" });
  const sent: File[][] = [];
  const send = (): void => {
    const batch = nextBatch();
    if (batch.length === 0) return;
    sent.push(batch);
    const request: HashRequest = { paths: batch.map(job.pathOf), maxBytes: WHOLE_TEXT_BYTES, startBytes: FORM_BYTES };
    worker.postMessage(request);
  };
  return new Promise<void>((resolve) => {
    worker.onmessage = ({ data: { hashes, sizes, starts } }: MessageEvent<HashReply>) => {
      send();
      let offset = 0;
      for (const [index, file] of sent.shift()!.entries()) {
        const [sha256, size] = [hashes[index], sizes[index]!];
        if (sha256) job.hashed(file, size, sha256, starts.subarray(offset, offset += Math.min(size, FORM_BYTES)));
        else job.hashHere(file);
      }
      if (sent.length === 0) resolve();
    };
    // Without the thread the work is only slower.
    worker.onerror = (event) => {
      event.preventDefault();
      worker.onmessage = null;
      for (const file of sent.splice(0).flat()) job.hashHere(file);
      resolve();
    };
    for (let count = 0; count < BATCHES_AHEAD; count++) send();
    if (sent.length === 0) resolve();
  }).finally(() => worker.terminate());
}
