import { Redis, type RedisOptions } from "ioredis";
import { InputError, messageOf } from "../../../core/system/errors.ts";
import { isLoopback } from "../../../core/sources/address.ts";
import { decoded } from "../../../core/sources/target.ts";

export const QUEUE = "reprojury";
/** Only workers that may run packages' code take from this one. */
export const RUN_QUEUE = `${QUEUE}-runs`;
/** Whatever a killed chair leaves in the queue's keys goes by itself after this long. */
export const EXPIRY_SECONDS = 7 * 86_400;

export interface Connection extends Disposable {
  redis: Redis;
  /** Without its password. */
  place: string;
  /** Where text would cross a network in the clear. */
  warning?: string;
}

/** Reads `HOST:PORT`, or an address with a scheme, a login or a database's number. It connects to nothing. */
export function parseQueueAddress(address: string): Pick<Connection, "place" | "warning"> & { server: RedisOptions } {
  const url = URL.parse(address.includes("://") ? address : `redis://${address}`);
  if (!url?.hostname || !/^(?:redis|valkey)s?:$/.test(url.protocol) || !/^\/?\d*$/.test(url.pathname)) {
    throw new InputError("The queue's address is not of the form redis://HOST:PORT, or rediss://HOST:PORT with TLS.");
  }
  const port = Number(url.port || 6379);
  const place = `${url.hostname}:${port}`;
  const hasTls = /^(?:rediss|valkeys):$/.test(url.protocol);
  const server = {
    host: url.hostname.replace(/^\[|\]$/g, ""),
    port,
    db: Number(url.pathname.slice(1)),
    username: decoded(url.username) || undefined,
    password: decoded(url.password) || Deno.env.get("REPROJURY_QUEUE_PASSWORD"),
    tls: hasTls ? {} : undefined,
  };
  if (hasTls || isLoopback(url.hostname)) return { server, place };
  return { server, place, warning: `Packages and reports travel to ${place} unencrypted. Use rediss://, or a tunnel.` };
}

/** Throws `InputError` if the server does not answer at once. Later losses of the connection are waited out. */
export async function connectToQueue(address: string): Promise<Connection> {
  const { server, place, warning } = parseQueueAddress(address);
  const redis = new Redis({ ...server, lazyConnect: true, maxRetriesPerRequest: null });
  let cause: unknown;
  redis.on("error", (error) => cause ??= error);
  try {
    await redis.connect();
  } catch (error) {
    redis.disconnect();
    const text = messageOf(cause ?? error);
    const next = /NOAUTH|WRONGPASS/.test(text)
      ? "Set REPROJURY_QUEUE_PASSWORD."
      : "Start Valkey or Redis there, or check --queue.";
    throw new InputError(`Cannot use the queue at ${place}: ${text.replace(/\.$/, "")}. ${next}`);
  }
  return { redis, place, warning, [Symbol.dispose]: () => redis.disconnect() };
}

/** A job's files and its result lie beside it, since BullMQ would copy a job's own result into its log of events. */
export function keysOf(jobId: string): { parcel: string; result: string } {
  return { parcel: `${QUEUE}:parcel:${jobId}`, result: `${QUEUE}:result:${jobId}` };
}
