import { type Bytes, type Chunks, chunksOf, UnreadableContent } from "../bytes.ts";
import type { Compression } from "../form.ts";
import { KIB } from "../limits.ts";
import { loaded } from "../loading.ts";
import { zstdFrames } from "./zstd-frames.ts";

const CHUNK_BYTES = 256 * KIB;

/** Every stream in the file, end to end, as the command-line tools give them. */
export function decompressed(bytes: Bytes, compression: Compression): AsyncGenerator<Uint8Array> {
  if (compression === "gzip") return inflated(chunksOf(bytes), "gzip");
  return { bzip2: bunzip2, xz: unxz, zstd: unzstd }[compression](bytes);
}

export async function* inflated(chunks: Chunks, compression: "gzip" | "zstd"): AsyncGenerator<Uint8Array> {
  const [zlib, { pipeline, Readable }] = await Promise.all([import("node:zlib"), import("node:stream")]);
  const create = compression === "gzip" ? zlib.createGunzip : zlib.createZstdDecompress;
  // A failure of the pipeline is thrown where its output is read.
  yield* pipeline(Readable.from(chunks), create({ chunkSize: CHUNK_BYTES }), () => {});
}

/** The library stops after one frame, and takes a file that is cut short for a whole one. */
async function* unzstd(bytes: Bytes): AsyncGenerator<Uint8Array> {
  for (const { start, end } of zstdFrames(bytes)) yield* inflated(chunksOf(partOf(bytes, start, end)), "zstd");
}

function partOf(bytes: Bytes, start: number, end: number): Bytes {
  return { size: end - start, slice: (at, length) => bytes.slice(start + at, Math.min(length, end - start - at)) };
}

const XZ_STREAM_START = "\xfd7zXZ\0";

async function* unxz(bytes: Bytes): AsyncGenerator<Uint8Array> {
  const { XzReadableStream } = (await loaded(import("xz-decompress"))).default;
  // The library stops after one stream, so each is given to it separately.
  for (let start = 0; start < bytes.size;) {
    const stream = partOf(bytes, start, nextXzStream(bytes, start));
    // It hands out views of its own memory, which the next chunk overwrites.
    for await (const chunk of new XzReadableStream(ReadableStream.from(chunksOf(stream)))) yield chunk.slice();
    start += stream.size;
  }
}

/** Where a stream's footer (`YZ`) or padding is followed by a new header, or else the end. */
function nextXzStream(bytes: Bytes, after: number): number {
  for (let offset = after + XZ_STREAM_START.length; offset < bytes.size; offset += CHUNK_BYTES) {
    const chunk = bytes.slice(offset - 2, CHUNK_BYTES + 2 + XZ_STREAM_START.length);
    for (let at = chunk.indexOf(0xfd, 2); at >= 0; at = chunk.indexOf(0xfd, at + 1)) {
      if (chunk[at + 1] !== 0x37) continue;
      const around = String.fromCharCode(...chunk.subarray(at - 2, at + XZ_STREAM_START.length));
      if (around === "YZ" + XZ_STREAM_START || around === "\0\0" + XZ_STREAM_START) return offset - 2 + at;
    }
  }
  return bytes.size;
}

/** seek-bzip's decoder, driven a block at a time. Its public `decode` holds all the output in memory. */
interface BlockDecoder {
  _init_block(): boolean;
  _read_bunzip(): void;
  reader: { read(bits: number): number };
  streamCRC: number;
}

async function* bunzip2(bytes: Bytes): AsyncGenerator<Uint8Array> {
  const Bunzip = (await loaded(import("seek-bzip"))).default as new (input: unknown, output: unknown) => BlockDecoder;
  const input = byteInput(bytes);
  const full: Uint8Array[] = [];
  let chunk = new Uint8Array(CHUNK_BYTES);
  let length = 0;
  const output = {
    writeByte(byte: number): void {
      chunk[length++] = byte;
      if (length < CHUNK_BYTES) return;
      full.push(chunk);
      chunk = new Uint8Array(CHUNK_BYTES);
      length = 0;
    },
  };
  do {
    const decoder = new Bunzip(input, output);
    while (decoder._init_block()) {
      decoder._read_bunzip();
      yield* full.splice(0);
    }
    if (decoder.reader.read(32) >>> 0 !== decoder.streamCRC) {
      throw new UnreadableContent("corrupt", "it does not match its checksum");
    }
  } while (input.hasAnotherStream());
  yield chunk.subarray(0, length);
}

function byteInput(bytes: Bytes) {
  let chunk: Uint8Array = new Uint8Array();
  let chunkOffset = 0;
  let index = 0;
  const readByte = (): number => {
    if (index === chunk.length) {
      chunkOffset += index;
      chunk = bytes.slice(chunkOffset, CHUNK_BYTES);
      index = 0;
      if (chunk.length === 0) throw new Error("Unexpected end of file");
    }
    return chunk[index++]!;
  };
  return {
    readByte,
    read(buffer: Uint8Array, offset: number, length: number): number {
      for (let count = 0; count < length; count++) buffer[offset + count] = readByte();
      return length;
    },
    hasAnotherStream: (): boolean => String.fromCharCode(...bytes.slice(chunkOffset + index, 3)) === "BZh",
  };
}
