/** Giving up on work that takes too long, or is no longer wanted. The caller must then end it. */
import { InputError } from "./errors.ts";

/** For `setTimeout`, which would take a longer delay than it can hold for none at all. */
export function delayOf(seconds: number): number {
  return Math.min(1000 * seconds, 2 ** 31 - 1);
}

/** Throws `InputError` with `refusal` if the work takes longer. */
export async function withinSeconds<T>(seconds: number, refusal: string, work: Promise<T>): Promise<T> {
  const { promise: overdue, reject } = Promise.withResolvers<never>();
  const timer = setTimeout(() => reject(new InputError(refusal)), delayOf(seconds));
  return await Promise.race([work, overdue]).finally(() => clearTimeout(timer));
}

/** Throws the signal's reason without waiting for `work`, which does not start if the signal came first. */
export async function unlessAborted<T>(signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
  signal?.throwIfAborted();
  const { promise: aborted, reject } = Promise.withResolvers<never>();
  const abort = (): void => reject(signal!.reason);
  signal?.addEventListener("abort", abort);
  try {
    return await Promise.race([aborted, work()]);
  } finally {
    signal?.removeEventListener("abort", abort);
  }
}
