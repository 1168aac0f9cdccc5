import { Buffer } from "node:buffer";
import { join } from "node:path";
import { startOf } from "../../core/sandbox/paths.ts";
import { InputError, messageOf } from "../../core/system/errors.ts";
import { type Telemetry, WRITTEN_TELEMETRY } from "../../core/model/harness/result.ts";
import { parseWith } from "../../core/schema/fields.ts";
import { jsonIn } from "../../core/schema/json-file.ts";
import { formatJson, type Json } from "../../core/schema/json.ts";
import { MAX_CONTENT_BYTES, readArtifact } from "./artifacts.ts";
import { TELEMETRY_FILE, TRANSCRIPT_FILE } from "./run-folder.ts";

/** Besides the transcript, which stays out of the result. */
const MAX_TELEMETRY_BYTES = 64 * 1024;

export interface Reported {
  telemetry: Telemetry | null;
  problem: string | null;
  /** The telemetry as it was written. */
  content?: Uint8Array;
  transcript?: Uint8Array;
}

/** An agent need not write telemetry, but what it writes must be valid. A transcript may be any text. */
export function readTelemetry(folder: string): Reported {
  const file = readArtifact(folder, TELEMETRY_FILE, MAX_CONTENT_BYTES);
  const reported: Reported = { telemetry: null, problem: null, transcript: transcriptIn(folder) };
  if (file.state === "missing") return reported;
  try {
    if (file.state !== "present") throw new InputError(file.state === "unsafe" ? "it is a symlink" : file.problem);
    reported.content = file.content;
    const { transcript, extra, ...counts } = parseWith(WRITTEN_TELEMETRY, jsonIn(file.content!));
    const telemetry = { ...counts, ...extra && { extra: JSON.parse(formatJson(extra as Json)) } };
    const size = transcript === undefined ? file.size : Buffer.byteLength(JSON.stringify(telemetry));
    if (size > MAX_TELEMETRY_BYTES) {
      throw new InputError(`it has ${size} bytes besides a transcript; the limit is ${MAX_TELEMETRY_BYTES}`);
    }
    if (transcript !== undefined) {
      const lines = typeof transcript === "string" ? [transcript] : transcript.map((step) => formatJson(step as Json));
      reported.transcript ??= new TextEncoder().encode(`${lines.join("\n")}\n`);
    }
    return { ...reported, telemetry };
  } catch (error) {
    return { ...reported, problem: `invalid telemetry: ${messageOf(error)}` };
  }
}

function transcriptIn(folder: string): Uint8Array | undefined {
  const file = readArtifact(folder, TRANSCRIPT_FILE, MAX_CONTENT_BYTES);
  if (file.state === "present") return file.content;
  if (file.state !== "unrecordable") return undefined;
  const note = Buffer.from(`\nThe rest was not kept: ${file.problem}.\n`);
  return Buffer.concat([startOf(join(folder, TRANSCRIPT_FILE), MAX_CONTENT_BYTES - note.length), note]);
}
