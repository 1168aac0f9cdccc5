import { type Entry, type FileEntry, Reader, ZipReader } from "@zip.js/zip.js";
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
const LONGEST_LINK = 4096;
/** Up to this size a member is inflated in one call, which is many times quicker than setting up streams. */
const INFLATED_AT_ONCE = 4 * MIB;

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
  // Names are judged by the caller, and never used to write anything.
  const reader = new ZipReader(new BytesReader(bytes), { useWebWorkers: false, filenameValidation: "tolerant" });
  let packedBytes = 0;
  for await (const entry of reader.getEntriesGenerator()) {
    // Members that share their bytes would have them read over and over.
    if ((packedBytes += entry.compressedSize) > bytes.size) {
      throw new UnreadableContent("corrupt", "its members overlap, or are larger than it is");
    }
    const name = nameOf(entry);
    if (entry.directory || name.endsWith("/")) yield { kind: "folder", name };
    else if (
      ((entry.externalFileAttributes >>> 16) & FILE_TYPE_MASK) === SYMLINK_TYPE && entry.uncompressedSize < LONGEST_LINK
    ) {
      const target = await new Response(ReadableStream.from(asChunks(contentOf(bytes, entry)))).text();
      yield { kind: "symlink", name, target };
    } else yield { kind: "file", name, size: entry.uncompressedSize, content: () => contentOf(bytes, entry) };
  }
}

/** macOS writes UTF-8 without saying so; Windows writes CP437, and some of its tools write backslashes. */
function nameOf(entry: Entry): string {
  const asUtf8 = entry.filenameUTF8 ? entry.filename : new TextDecoder().decode(entry.rawFilename);
  return (asUtf8.includes("\ufffd") ? entry.filename : asUtf8).replaceAll("\\", "/");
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
