import { join } from "node:path";
import { InputError } from "../../core/system/errors.ts";
import { type Peer, peerCommand, ranToEnd } from "../peers/peer.ts";
import { REPROJURY } from "../running/programs.ts";
import { scratchFolder } from "../running/scratch.ts";
import { summarize, timeCommand, type Timing } from "./timing.ts";

export interface RaceOptions {
  peers: Peer[];
  rounds: number;
  limitSeconds: number;
}

/** A rival that is missing, crashed or ran past the limit has no timing. */
export interface Race {
  check: Timing;
  sha256sum: Timing | null;
  peers: (Timing | null)[];
}

const HASH_ALL: Peer = {
  name: "sha256sum",
  command: ["sh", "-c", 'find "$0" -type f -print0 | xargs -0 sha256sum', "{}"],
  exit_codes: [0],
};

/** Times the whole of `reprojury check --rules-only` beside its rivals. They take turns, so that drift hits all alike. */
export async function race(path: string, { peers, rounds, limitSeconds }: RaceOptions): Promise<Race> {
  using scratch = scratchFolder("speed");
  const timeRival = async (peer: Peer): Promise<Timing | null> => {
    if (peer === HASH_ALL && Deno.build.os === "windows") return null;
    const timed = await timeCommand(peerCommand(peer, path), limitSeconds);
    return timed.code !== null && ranToEnd(peer, timed.code) ? timed : null;
  };
  // Unmeasured, so that all find the files in the page cache.
  await timeRival(HASH_ALL);
  const checks: Timing[] = [];
  const rivals = [HASH_ALL, ...peers].map((peer) => ({ peer, timings: [] as (Timing | null)[] }));
  for (let round = 0; round < rounds; round++) {
    checks.push(await timeCheck(path, join(scratch.path, `${round}.db`), limitSeconds));
    for (const { peer, timings } of rivals) if (!timings.includes(null)) timings.push(await timeRival(peer));
  }
  const [sha256sum, ...others] = rivals.map(({ timings }) =>
    timings.every((timing) => timing !== null) ? summarize(timings) : null
  );
  return { check: summarize(checks), sha256sum: sha256sum!, peers: others };
}

async function timeCheck(path: string, store: string, limitSeconds: number): Promise<Timing> {
  const timed = await timeCommand([...REPROJURY, "check", path, "--rules-only", "--store", store], limitSeconds);
  if (timed.code === 0) return timed;
  if (timed.code === null) throw new InputError(`Checking ${path} took over ${limitSeconds} s. Raise --timeout.`);
  throw new InputError(`Checking ${path} failed, so it cannot be timed. ${timed.errorOutput}`);
}
