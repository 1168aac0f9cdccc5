import { InputError, messageOf } from "../../core/system/errors.ts";
import { TELEMETRY, type Telemetry } from "../../core/model/harness/result.ts";
import { parseWith } from "../../core/schema/fields.ts";
import { jsonIn } from "../../core/schema/json-file.ts";
import type { Artifact } from "./artifacts.ts";

export const MAX_TELEMETRY_BYTES = 64 * 1024;

/** An agent need not write telemetry, but what it writes must be valid. */
export function readTelemetry(file: Artifact): { telemetry: Telemetry | null; problem: string | null } {
  if (file.state === "missing") return { telemetry: null, problem: null };
  try {
    if (file.state !== "present") throw new InputError(file.state === "unsafe" ? "it is a symlink" : file.problem);
    return { telemetry: parseWith(TELEMETRY, jsonIn(file.content!)), problem: null };
  } catch (error) {
    return { telemetry: null, problem: `invalid telemetry: ${messageOf(error)}` };
  }
}
