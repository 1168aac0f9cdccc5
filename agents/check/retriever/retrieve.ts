import { lookup } from "node:dns/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../../core/system/errors.ts";
import type { Warning } from "../../../core/package/types.ts";
import { delayOf } from "../../../core/system/timeouts.ts";
import { grantOnly } from "../../../core/sandbox/grants.ts";
import { bytesIn, defaultCache, DownloadCache, keyOf, remove, type Resolution } from "../../../core/sources/cache.ts";
import { isFault, RetrievalFault, TRY_LATER } from "../../../core/sources/fault.ts";
import { sizeText } from "../../../core/system/words.ts";
import { Gate, privateRefusal } from "../../../core/sources/gate.ts";
import { parseAddress } from "../../../core/sources/parse/parse.ts";
import { printable, withoutSecrets } from "../../../core/sources/redact.ts";
import type { Target } from "../../../core/sources/target.ts";
import { Tokens } from "../../../core/sources/tokens.ts";
import type { Environment, Retrieval, RetrievalOptions } from "../../../core/sources/types.ts";
import { type Job, unwritable } from "./job.ts";
import { resolveTarget } from "./resolve.ts";
import { refuseLocalGit } from "./remote.ts";

const DEFAULT_MAX_BYTES = 2_000_000_000;
const DEFAULT_TIMEOUT_SECONDS = 3600;
/** A retrieval that grows by less within that time is ended, so that a trickle cannot hold a batch for ever. */
const MIN_PROGRESS_BYTES = 10_000_000;
/** Ctrl-C reaches our processes too, which may end before the caller's handler has run. */
const INTERRUPT_GRACE_SECONDS = 0.1;

const THIS_MACHINE: Omit<Environment, "env"> = {
  resolve: async (hostname) => (await lookup(hostname, { all: true })).map(({ address }) => address),
  standIns: {},
  wait: (seconds, signal) => sleep(seconds * 1000, undefined, { signal }),
  stallSeconds: 60,
};

type Shared = Pick<Job, "environment" | "tokens" | "cache" | "granted">;

/** Brings what `address` names into the download cache. A failure is returned, and never thrown. */
export async function retrieve(
  address: string,
  options: RetrievalOptions,
  given: Partial<Environment> = {},
): Promise<Retrieval> {
  const environment = { ...THIS_MACHINE, ...given, env: given.env ?? Deno.env.toObject() };
  const grants = grantOnly({});
  let secrets: string[] = [];
  const safe = (text: string): string => printable(text, secrets);
  try {
    const { target, login } = parseAddress(address);
    const tokens = new Tokens(environment.env, login);
    secrets = tokens.secrets;
    const cache = new DownloadCache(options.cache ?? defaultCache(environment.env));
    const granted: Job["granted"] = (more) => {
      grants.write = [cache.partial];
      for (const kind of ["read", "run", "net"] as const) {
        grants[kind] = [...new Set([...grants[kind], ...more[kind] ?? []])];
      }
    };
    const { resolution, cached } = await obtain(target, options, { environment, tokens, cache, granted });
    const { path, name, holds, pin } = resolution.entry;
    const warnings = [...resolution.warnings, ...resolution.entry.warnings].map((one) => ({
      ...one,
      message: safe(one.message),
    }));
    return {
      status: "retrieved",
      address: safe(withoutSecrets(address)),
      grants,
      path,
      name,
      holds,
      pin,
      cached,
      warnings,
    };
  } catch (error) {
    const { kind, message, next } = await faultOf(error, options.signal);
    const shown = safe(withoutSecrets(address));
    return { status: "failed", address: shown, grants, cause: kind, message: safe(message), next: safe(next) };
  }
}

/** From the cache where that is enough, or is all that there is. */
async function obtain(
  target: Target,
  options: RetrievalOptions,
  shared: Shared,
): Promise<{ resolution: Resolution; cached: boolean }> {
  const { origin, allowPrivate, offline, signal } = options;
  signal?.throwIfAborted();
  if (target.kind === "git") refuseLocalGit(target.url, origin);
  const key = keyOf(target);
  const remembered = shared.cache.recall(key);
  // What the user let in once is not thereby open to a paper.
  const closed = remembered?.private && origin === "paper" && !allowPrivate;
  const previous = closed ? undefined : remembered;
  if (previous?.fixed) return { resolution: previous, cached: true };
  if (offline) {
    if (previous) return { resolution: stale(previous, "--offline is set."), cached: true };
    if (closed) throw privateRefusal("its host");
    throw new RetrievalFault("unreachable", "it is not in the cache.", "Run the command once without --offline.");
  }
  try {
    return await download(target, options, { ...shared, previous }, key);
  } catch (error) {
    if (!previous || signal?.aborted || !isFault(error, "unreachable", "rate-limited")) throw error;
    return { resolution: stale(previous, error.message), cached: true };
  }
}

async function download(
  target: Target,
  options: RetrievalOptions,
  shared: Shared & Pick<Job, "previous">,
  addressKey: string,
): Promise<{ resolution: Resolution; cached: boolean }> {
  const { origin, maxBytes = DEFAULT_MAX_BYTES, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = options;
  const { cache, tokens, environment } = shared;
  const gate = new Gate(options, environment);
  const warnings: Warning[] = [];
  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, ...options.signal ? [options.signal] : []]);
  let workspace: string | undefined;
  let size = 0;
  const timer = setInterval(() => {
    const before = size;
    size = bytesIn(workspace!);
    if (Math.abs(size - before) >= MIN_PROGRESS_BYTES) return;
    const message = `it took more than ${timeoutSeconds} s to bring ${sizeText(MIN_PROGRESS_BYTES)}.`;
    stop.abort(new RetrievalFault("unreachable", message, TRY_LATER));
  }, delayOf(timeoutSeconds));
  try {
    workspace = cache.workspace();
    const { cached, ...outcome } = await resolveTarget(target, {
      ...{ ...shared, origin, maxBytes, signal, gate, workspace },
      say: (line) => options.onProgress?.(printable(line, tokens.secrets)),
      warn: (code, message) => warnings.push({ code, message }),
    });
    const resolution = { ...outcome, private: gate.usedPrivate, warnings };
    cache.remember(addressKey, resolution);
    const refused = tokens.dropped.map(([host, { source }]) => ({
      code: "token-refused",
      message: `${host} refused ${source}, so it was asked without.`,
    }));
    return { resolution: { ...resolution, warnings: [...warnings, ...refused] }, cached };
  } catch (error) {
    signal.throwIfAborted();
    // Only the system's errors carry a code such as ENOSPC.
    throw /^E[A-Z]+$/.test((error as { code?: string }).code ?? "") ? unwritable(cache, messageOf(error)) : error;
  } finally {
    clearInterval(timer);
    if (workspace) remove(workspace);
  }
}

function stale(resolution: Resolution, why: string): Resolution {
  const day = resolution.entry.pin.retrieved_at.slice(0, 10);
  const message = `The copy downloaded on ${day} was used, and may be out of date: ${why}`;
  return { ...resolution, warnings: [{ code: "stale-copy", message }, ...resolution.warnings] };
}

async function faultOf(error: unknown, signal?: AbortSignal): Promise<RetrievalFault> {
  const foreseen = error instanceof RetrievalFault && error.kind !== "unreachable";
  if (signal && !signal.aborted && !foreseen) await sleep(INTERRUPT_GRACE_SECONDS * 1000);
  if (signal?.aborted) return new RetrievalFault("interrupted", "it was interrupted.", "Run the command again.");
  if (error instanceof RetrievalFault) return error;
  return new RetrievalFault("unreachable", `${messageOf(error).slice(0, 300).replace(/\.$/, "")}.`, TRY_LATER);
}
