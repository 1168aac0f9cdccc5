import type { CheckRun } from "../core/report.ts";
import { Trace } from "../core/trace.ts";
import { startReading } from "./check/reading.ts";
import type { CheckRequest } from "./check/request.ts";

export type { CheckRequest } from "./check/request.ts";

/** Checks a package and stores the evidence. Throws `InputError` for a source or an option that cannot be used. */
export async function runCheck(request: CheckRequest): Promise<CheckRun> {
  const trace = Trace.start("check");
  // The reader takes longest, so it gets going before the rest of the supervisor is even loaded.
  await using reading = startReading(request, trace);
  const { supervise } = await import("./check/supervise.ts");
  return await supervise(request, reading, trace);
}
