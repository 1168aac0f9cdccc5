/** Whether one file would give a task's checks away. */
import { Buffer } from "node:buffer";
import { inflateSync } from "node:zlib";
import { membersOf } from "../../../core/package/archives/members.ts";
import { asChunks, type Bytes, bytesOf, type Chunks, chunksOf } from "../../../core/package/bytes.ts";
import { isArchiveSignature, signatureOf } from "../../../core/package/form.ts";
import { MIB } from "../../../core/package/limits.ts";
import { APPLICATION_ID } from "../../../core/store/schema.ts";
import { CHECK_TYPES, MAX_TASK_BYTES } from "../task.ts";
import { HISTORY_FOLDERS } from "../task-files.ts";

export type HiddenBecause = "checks" | "unsearchable";

const MAX_MS_A_FILE = 30_000;
const MAX_NESTING = 6;
const MAX_NESTED_BYTES = 256 * MIB;
const WINDOW_BYTES = 16 * MIB;
const START_BYTES = 512;

/** Git's bundles and packs, Mercurial's bundles, LZ4, lzip, LZMA, compress, lzop, Snappy, SquashFS, cab, deb and rpm. */
const UNOPENED_START =
  // deno-lint-ignore no-control-regex
  /^(?:# v\d git bundle|PACK\0|HG[12]0|\x04"M\x18|LZIP|\]\0\0|\x1f\x9d|\x89LZO|\xff\x06\0\0sNaPpY|hsqs|MSCF\0|!<arch>\ndebian|\xed\xab\xee\xdb)/;
/** These have no signature at their start. */
const UNOPENED_NAME = /\.(?:br|dmg)$/i;
// deno-lint-ignore no-control-regex
const ZLIB_START = /^x[\x01^\x9c\xda]/;
/** Pictures, sound, video and arrays of numbers, of which only the start is read. */
const MEDIA_START = /^(?:\x89PNG|\xff\xd8\xff|RIFF|fLaC|OggS|[^]{4}ftyp|\x93NUMPY|\x89HDF|GGUF|[^]{4}\0{4}\{")/;
const SCORER = CHECK_TYPES.join("|");
const ANY_SCORER = new RegExp(SCORER);
const ANY_SCORER_IN_UTF16 = new RegExp(CHECK_TYPES.map((type) => [...type].join("\0")).join("|"));
/** Between the two words may stand quotes, their escapes in HTML, highlighting, or the bytes of a binary format. */
const A_CHECK = new RegExp(`type(?:[^a-zA-Z]|&quot;|&#x2\\d;|</?span[^<>]{0,40}>){1,16}(?:${SCORER})(?![a-z_])`);

/** Undefined for a file that may be shown. Archives are opened, at any depth. */
export async function searchFile(name: string, bytes: Bytes): Promise<HiddenBecause | undefined> {
  try {
    return await holdsChecks(name, bytes, 0, performance.now() + MAX_MS_A_FILE) ? "checks" : undefined;
  } catch {
    return "unsearchable";
  }
}

/** Throws if some of it could not be read. */
async function holdsChecks(name: string, bytes: Bytes, depth: number, deadline: number): Promise<boolean> {
  const start = bytes.slice(0, START_BYTES);
  const text = latin1(start);
  if (depth > MAX_NESTING || UNOPENED_START.test(text) || UNOPENED_NAME.test(name)) throw new Error("not opened");
  if (isStore(start) || /^\{\s*"format":\s*"reprojury-evidence"/.test(text)) return true;
  if (MEDIA_START.test(text)) return mentionsChecks(bytes.slice(0, MIB));
  const inflated = ZLIB_START.test(text) && inflate(bytes);
  if (inflated) return await holdsChecks("", bytesOf(inflated), depth + 1, deadline);
  const isArchive = isArchiveSignature(signatureOf(start));
  // A zip may follow other content, as in a Python zipapp.
  if (!isArchive && latin1(bytes.slice(Math.max(0, bytes.size - 22), 4)) !== "PK\x05\x06") {
    return await streamMentionsChecks(chunksOf(bytes, WINDOW_BYTES), deadline);
  }
  for await (const member of membersOf(isArchive ? name : `${name}.zip`, bytes)) {
    if (member.name.split("/").some((part) => HISTORY_FOLDERS.includes(part))) throw new Error("version history");
    if (member.kind !== "file") continue;
    if (await memberHoldsChecks(member.name, asChunks(await member.content()), depth + 1, deadline)) return true;
  }
  return false;
}

/** A member is held in memory, to be opened in its turn. One that is too large for that can only be read through. */
async function memberHoldsChecks(name: string, content: Chunks, depth: number, deadline: number): Promise<boolean> {
  const held: Uint8Array[] = [];
  let size = 0;
  async function* chunks(): AsyncGenerator<Uint8Array> {
    for await (const chunk of content) {
      if ((size += chunk.length) <= MAX_NESTED_BYTES) held.push(chunk);
      yield chunk;
    }
  }
  if (await streamMentionsChecks(chunks(), deadline)) return true;
  const whole = Buffer.concat(held);
  if (size > MAX_NESTED_BYTES && isArchiveSignature(signatureOf(whole))) throw new Error("too large to open");
  return await holdsChecks(name, bytesOf(whole), depth, deadline);
}

/** In windows that overlap by the size of a task. */
async function streamMentionsChecks(chunks: Chunks, deadline: number): Promise<boolean> {
  let window: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    if (performance.now() > deadline) throw new Error("too slow");
    window.push(chunk);
    if ((size += chunk.length) < WINDOW_BYTES) continue;
    const whole = Buffer.concat(window);
    if (mentionsChecks(whole)) return true;
    window = [whole.subarray(-MAX_TASK_BYTES)];
    size = MAX_TASK_BYTES;
  }
  return mentionsChecks(window.length === 1 ? window[0]! : Buffer.concat(window));
}

/** By the words and not by parsing, so that a broken copy, a YAML source or a script that writes tasks is found too. */
function mentionsChecks(bytes: Uint8Array): boolean {
  const raw = latin1(bytes);
  if (raw.includes("expected_artifacts") && /"type": ?"script"/.test(raw)) return true;
  if (!ANY_SCORER.test(raw) && !ANY_SCORER_IN_UTF16.test(raw)) return false;
  const text = raw.replaceAll("\0", "");
  return A_CHECK.test(text) || (text.includes("task_id") && /checks\\?["']?\s*[:=]/.test(text));
}

/** A store that is new and still open has its header only in the first frame of its log. */
function isStore(start: Uint8Array): boolean {
  return [0, 56].some((offset) =>
    start.length >= offset + 72 && latin1(start.subarray(offset, offset + 15)) === "SQLite format 3" &&
    Buffer.from(start).readUInt32BE(offset + 68) === APPLICATION_ID
  );
}

/** As git keeps a loose object. Undefined for text that only starts like one. */
function inflate(bytes: Bytes): Uint8Array | undefined {
  try {
    return inflateSync(bytes.slice(0, MAX_NESTED_BYTES), { maxOutputLength: MAX_NESTED_BYTES });
  } catch (error) {
    if (error instanceof RangeError || bytes.size > MAX_NESTED_BYTES) throw error;
  }
}

function latin1(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1");
}
