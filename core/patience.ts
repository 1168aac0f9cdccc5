import { InputError } from "./errors.ts";

/** Timers overflow past this. */
const LONGEST_MS = 2 ** 31 - 1;

/** Throws `InputError` with `refusal` if the work takes longer. The caller must then end it. */
export async function withinSeconds<T>(seconds: number, refusal: string, work: Promise<T>): Promise<T> {
  const { promise: overdue, reject } = Promise.withResolvers<never>();
  const timer = setTimeout(() => reject(new InputError(refusal)), Math.min(1000 * seconds, LONGEST_MS));
  return await Promise.race([work, overdue]).finally(() => clearTimeout(timer));
}
