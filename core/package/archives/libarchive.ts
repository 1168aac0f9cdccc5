import { libarchiveWasm } from "libarchive-wasm";
import wasmBinary from "libarchive-wasm/dist/libarchive.wasm" with { type: "bytes" };
import { Buffer } from "node:buffer";
import { constants } from "node:fs";
import { createContext, Script } from "node:vm";
import { type Bytes, chunksOf, UnreadableContent } from "../bytes.ts";
import { latin1 } from "../decode.ts";
import { GIB, MIB } from "../limits.ts";
import type { Member } from "./member.ts";

/** The library reads only from its own memory, which holds 2 GiB. */
const MAX_ARCHIVE_BYTES = GIB;
const EMPTY_7Z_BYTES = 32;
const CHUNK_BYTES = MIB;
/** A sound archive takes a few milliseconds for one header or chunk. */
const SECONDS_PER_STEP = 30;
const STEP = new Script("step()");
const context = createContext({ step: undefined as unknown });

/** The members of a 7z or RAR archive. */
export async function* libarchiveMembers(bytes: Bytes, format: "7z" | "rar"): AsyncGenerator<Member> {
  if (bytes.size > MAX_ARCHIVE_BYTES) {
    throw new UnreadableContent("too-large", "it is a 7z or RAR archive of more than 1 GiB");
  }
  // An instance of its own gives its memory back, and keeps a crafted archive from harming the next.
  const library = await libarchiveWasm({ wasmBinary, print() {}, printErr() {} });
  const { module } = library;
  useUtf8Names(module.HEAPU8);
  const [content, buffer] = [module._malloc(bytes.size), module._malloc(CHUNK_BYTES)];
  let offset = content;
  for (const chunk of chunksOf(bytes)) {
    module.HEAPU8.set(chunk, offset);
    offset += chunk.length;
  }
  const archive = library.read_new_memory(content, bytes.size, undefined);
  const failure = (message: string): UnreadableContent =>
    causeOf(message, format, library.read_has_encrypted_entries(archive) > 0);

  function* chunks(): Generator<Uint8Array> {
    while (true) {
      const count = withinTime(() => module._archive_read_data(archive, buffer, CHUNK_BYTES));
      if (count < 0) throw failure(library.error_string(archive));
      if (count === 0) return;
      yield module.HEAPU8.slice(buffer, buffer + count);
    }
  }

  let isEmpty = true;
  for (let entry; (entry = withinTime(() => library.read_next_entry(archive))) !== 0;) {
    isEmpty = false;
    const name = library.entry_pathname(entry);
    const type = library.entry_filetype(entry);
    const original = library.entry_hardlink(entry);
    if (original) yield { kind: "hard-link", name, target: original };
    else if (type === constants.S_IFDIR) yield { kind: "folder", name };
    else if (type === constants.S_IFLNK) yield { kind: "symlink", name, target: library.entry_symlink(entry) };
    else if (type !== constants.S_IFREG) yield { kind: "special", name };
    else if (library.entry_is_encrypted(entry)) throw causeOf("", format, true);
    else yield { kind: "file", name, size: Number(library.entry_size(entry)), content: chunks };
  }
  // The end and a failure differ only by the message.
  const message = library.error_string(archive);
  if (message) throw failure(message);
  if (isEmpty ? bytes.size !== EMPTY_7Z_BYTES : lacksItsEnd(bytes)) throw failure("truncated");
}

/**
 * The library gives names in its locale's character set, with `*` for the other letters. This build offers no way to
 * choose a locale, so the name of that set is changed in its memory.
 */
function useUtf8Names(memory: Uint8Array): void {
  const data = Buffer.from(memory.buffer);
  data.write("UTF-8", data.indexOf("ASCII\0"));
}

/** The library takes a RAR 5 archive that stops between two members for a whole one. */
function lacksItsEnd(bytes: Bytes): boolean {
  const isRar5 = latin1(bytes.slice(0, 7)) === "Rar!\x1a\x07\x01";
  return isRar5 && !Buffer.from(bytes.slice(Math.max(0, bytes.size - 512), 512)).includes("1d77565103050400", "hex");
}

function causeOf(message: string, format: "7z" | "rar", isEncrypted: boolean): UnreadableContent {
  if (isEncrypted || /encrypt/i.test(message)) {
    return new UnreadableContent("encrypted", "it is protected by a password");
  }
  if (/unsupported|not supported|support unavailable|unknown codec/i.test(message)) {
    return new UnreadableContent("unsupported", "it is compressed in a way that is not read");
  }
  if (format === "rar" && !/truncated|crc|checksum/i.test(message)) {
    return new UnreadableContent("unsupported", "it is damaged, or uses a part of the RAR format that is not read");
  }
  return new UnreadableContent("corrupt", "it is damaged or ends early, as after an interrupted download");
}

/** Only a script's time limit can stop code that never yields. */
function withinTime<Result>(step: () => Result): Result {
  context.step = step;
  try {
    return STEP.runInContext(context, { timeout: 1000 * SECONDS_PER_STEP });
  } catch (error) {
    if ((error as { code?: string }).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new UnreadableContent("too-large", "it takes too long to unpack");
  } finally {
    context.step = undefined;
  }
}
