import { InputError, messageOf } from "../../core/errors.ts";
import type { Telemetry } from "../../core/harness/result.ts";
import type { Artifact } from "./artifacts.ts";
import { listField, numberField, parseJsonObject, refuseUnknown, textField, wrongField } from "./fields.ts";
import type { Json, JsonObject } from "./json.ts";

export const MAX_TELEMETRY_BYTES = 64 * 1024;
const LABELS = ["agent_name", "agent_version", "model", "provider"] as const;

/** An agent need not write telemetry, but what it writes must be valid. */
export function readTelemetry(file: Artifact): { telemetry: Telemetry | null; problem: string | null } {
  if (file.state === "missing") return { telemetry: null, problem: null };
  try {
    if (file.state !== "present") throw new InputError(file.state === "unsafe" ? "it is a symlink" : file.problem);
    return { telemetry: parseTelemetry(parseJsonObject(file.content!)), problem: null };
  } catch (error) {
    return { telemetry: null, problem: `invalid telemetry: ${messageOf(error)}` };
  }
}

export function parseTelemetry(fields: JsonObject): Telemetry {
  refuseUnknown(fields, [...LABELS, "token_usage", "model_cost_usd", "interventions"]);
  const telemetry: Telemetry = {
    interventions: "interventions" in fields ? listField(fields.interventions, "interventions", 64, label) : [],
  };
  for (const name of LABELS) if (name in fields) telemetry[name] = label(fields[name], name);
  if ("token_usage" in fields) {
    const tokens = numberField(fields.token_usage, "token_usage", 0);
    if (!Number.isSafeInteger(tokens)) throw wrongField("token_usage", "a whole number below 2^53", fields.token_usage);
    telemetry.token_usage = tokens;
  }
  if ("model_cost_usd" in fields) telemetry.model_cost_usd = numberField(fields.model_cost_usd, "model_cost_usd", 0);
  return telemetry;
}

function label(value: Json | undefined, name: string): string {
  const text = textField(value, name, 256);
  // deno-lint-ignore no-control-regex
  if (/[\0-\x1f\x7f]/.test(text)) throw wrongField(name, "free of control characters", value);
  return text;
}
