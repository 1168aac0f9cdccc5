import { type Entry, type FileEntry, Reader, ZipReader } from "@zip.js/zip.js";
import { analyse } from "chardet";
import { Buffer, isUtf8 } from "node:buffer";
import { crc32, inflateRawSync } from "node:zlib";
import { asChunks, type Bytes, type Chunks, UnreadableContent } from "../bytes.ts";
import { MIB } from "../limits.ts";
import type { Member } from "./member.ts";

const STORED = 0;
const DEFLATE = 8;
const DEFLATE64 = 9;
const LOCAL_HEADER_BYTES = 30;
const LOCAL_HEADER_SIGNATURE = 0x04034b50;
const FILE_TYPE_MASK = 0o170000;
const SYMLINK_TYPE = 0o120000;
const MAX_LINK_LENGTH = 4096;
/** Up to this size a member is inflated in one call, which is many times quicker than setting up streams. */
const INFLATED_AT_ONCE = 4 * MIB;
const SAMPLED_NAMES = 200;

class BytesReader extends Reader<Bytes> {
  #bytes: Bytes;

  constructor(bytes: Bytes) {
    super(bytes);
    this.#bytes = bytes;
    this.size = bytes.size;
  }

  override readUint8Array(offset: number, length: number): Promise<Uint8Array<ArrayBuffer>> {
    return Promise.resolve(new Uint8Array(this.#bytes.slice(offset, length)));
  }
}

export async function* zipMembers(bytes: Bytes): AsyncGenerator<Member> {
  let legacy: ((entry: Entry) => string) | undefined;
  let packedBytes = 0;
  for await (const entry of entriesOf(bytes)) {
    // Members that share their bytes would have them read over and over.
    if ((packedBytes += entry.compressedSize) > bytes.size) {
      throw new UnreadableContent("corrupt", "its members overlap, or are larger than it is");
    }
    const name = (utf8Name(entry) ?? (legacy ??= await legacyNames(bytes))(entry)).replaceAll("\\", "/");
    if (entry.directory || name.endsWith("/")) yield { kind: "folder", name };
    else if (
      ((entry.externalFileAttributes >>> 16) & FILE_TYPE_MASK) === SYMLINK_TYPE &&
      entry.uncompressedSize < MAX_LINK_LENGTH
    ) {
      const target = await new Response(ReadableStream.from(asChunks(contentOf(bytes, entry)))).text();
      yield { kind: "symlink", name, target };
    } else yield { kind: "file", name, size: entry.uncompressedSize, content: () => contentOf(bytes, entry) };
  }
}

function entriesOf(bytes: Bytes): AsyncGenerator<Entry, unknown> {
  // Names are judged by the caller, and never used to write anything.
  return new ZipReader(new BytesReader(bytes), { useWebWorkers: false, filenameValidation: "tolerant" })
    .getEntriesGenerator();
}

/** macOS writes UTF-8 without saying so. */
function utf8Name({ filenameUTF8, filename, rawFilename }: Entry): string | undefined {
  return filenameUTF8 ? filename : isUtf8(rawFilename) ? new TextDecoder().decode(rawFilename) : undefined;
}

/** Windows writes its own code page. In the West that is the format's CP437, which chardet does not know. */
async function legacyNames(bytes: Bytes): Promise<(entry: Entry) => string> {
  const names: Uint8Array[] = [];
  for await (const entry of entriesOf(bytes)) {
    if (utf8Name(entry) === undefined && names.push(entry.rawFilename) >= SAMPLED_NAMES) break;
  }
  const [best] = analyse(Buffer.concat(names));
  if (!best || best.confidence <= 50 || !/^(?:Shift_JIS|GB18030|Big5|EUC-)/.test(best.name)) {
    return ({ filename }) => filename;
  }
  const decoder = new TextDecoder(best.name);
  return ({ rawFilename }) => decoder.decode(rawFilename);
}

function contentOf(bytes: Bytes, entry: FileEntry): Uint8Array | Chunks {
  if (entry.encrypted) throw new UnreadableContent("encrypted", "it is protected by a password");
  const { compressionMethod: method, compressedSize, uncompressedSize } = entry;
  if (method !== STORED && method !== DEFLATE && method !== DEFLATE64) {
    throw new UnreadableContent("unsupported", `it uses zip compression method ${method}, where Deflate is usual`);
  }
  if (method === DEFLATE64 || Math.max(compressedSize, uncompressedSize) > INFLATED_AT_ONCE) return streamed(entry);

  const header = bytes.slice(entry.offset, LOCAL_HEADER_BYTES);
  const fields = new DataView(header.buffer, header.byteOffset, header.length);
  if (header.length < LOCAL_HEADER_BYTES || fields.getUint32(0, true) !== LOCAL_HEADER_SIGNATURE) {
    throw new UnreadableContent("corrupt", "a member is not where its index says");
  }
  const dataOffset = entry.offset + LOCAL_HEADER_BYTES + fields.getUint16(26, true) + fields.getUint16(28, true);
  const packed = bytes.slice(dataOffset, compressedSize);
  const room = uncompressedSize + 64;
  const content = method === STORED || uncompressedSize === 0
    ? packed.subarray(0, uncompressedSize)
    : inflateRawSync(packed, { maxOutputLength: room, chunkSize: room });
  if (content.length !== uncompressedSize || (content.length > 0 && crc32(content) !== (entry.signature ?? 0) >>> 0)) {
    throw new UnreadableContent("corrupt", "a member does not match its checksum");
  }
  return content;
}

async function* streamed(entry: FileEntry): AsyncGenerator<Uint8Array> {
  let fail: (error: unknown) => void;
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
    start: (controller) => void (fail = (error) => controller.error(error)),
  });
  const written = entry.getData(writable, { checkSignature: true });
  written.catch((error) => fail(error));
  yield* readable;
  await written;
}
