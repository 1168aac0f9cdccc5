import { Redis } from "ioredis";
import { InputError, messageOf } from "../../../core/errors.ts";

export const QUEUE = "reprojury";
/** Whatever a killed chair leaves in the queue's keys goes by itself after this long. */
export const EXPIRY_SECONDS = 7 * 86_400;

const SCHEMES: Record<string, "plain" | "tls"> = {
  "redis:": "plain",
  "valkey:": "plain",
  "rediss:": "tls",
  "valkeys:": "tls",
};

export interface Connection extends Disposable {
  redis: Redis;
  /** Without its password. */
  place: string;
  /** Where text would cross a network in the clear. */
  warning?: string;
}

/** Throws `InputError` if the server does not answer at once. Later losses of the connection are waited out. */
export async function connectToQueue(address: string): Promise<Connection> {
  const url = URL.parse(address.includes("://") ? address : `redis://${address}`);
  const transport = url && Object.hasOwn(SCHEMES, url.protocol) ? SCHEMES[url.protocol] : undefined;
  if (!url?.hostname || !transport || !/^\/?\d*$/.test(url.pathname)) {
    throw new InputError("The queue's address is not of the form redis://HOST:PORT, or rediss://HOST:PORT with TLS.");
  }
  const place = `${url.hostname}:${url.port || 6379}`;
  const redis = new Redis({
    host: url.hostname.replace(/^\[|\]$/g, ""),
    port: Number(url.port || 6379),
    db: Number(url.pathname.slice(1)),
    username: decodeURIComponent(url.username) || undefined,
    password: decodeURIComponent(url.password) || Deno.env.get("REPROJURY_QUEUE_PASSWORD"),
    tls: transport === "tls" ? {} : undefined,
    lazyConnect: true,
    maxRetriesPerRequest: null,
  });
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
  const isExposed = transport === "plain" && !/^(?:localhost|127\.[\d.]+|\[::1\])$/.test(url.hostname);
  const warning = isExposed
    ? `Packages and reports travel to ${place} unencrypted. Use rediss://, or a tunnel.`
    : undefined;
  return { redis, place, warning, [Symbol.dispose]: () => redis.disconnect() };
}

/** A job's files and its result lie beside it, since BullMQ would copy a job's own result into its log of events. */
export function keysOf(jobId: string): { parcel: string; result: string } {
  return { parcel: `${QUEUE}:parcel:${jobId}`, result: `${QUEUE}:result:${jobId}` };
}
