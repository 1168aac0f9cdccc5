import { Buffer } from "node:buffer";
import { type Bytes, UnreadableContent } from "../bytes.ts";

const FRAME_MAGIC = 0xfd2fb528;
/** Its last four bits are free. */
const SKIPPABLE_MAGIC = 0x184d2a50;
const RUN_LENGTH_BLOCK = 1;

/** Where each frame of a Zstandard file lies, by its headers alone (RFC 8878, section 3.1). */
export function* zstdFrames(bytes: Bytes): Generator<{ start: number; end: number }> {
  // A file of nothing but headers would take minutes, and unpack to nothing.
  let headersLeft = 100_000 + bytes.size / 64;
  const numberAt = (offset: number, length: number): number => {
    if (--headersLeft < 0) throw new UnreadableContent("too-large", "it is cut into too many pieces");
    if (offset + length > bytes.size) throw new Error("Unexpected end of file");
    return Buffer.from(bytes.slice(offset, length)).readUIntLE(0, length);
  };
  for (let at = 0; at < bytes.size;) {
    const [start, magic] = [at, numberAt(at, 4)];
    if (magic >>> 4 === SKIPPABLE_MAGIC >>> 4) {
      at += 8 + numberAt(at + 4, 4);
      continue;
    }
    if (magic !== FRAME_MAGIC) throw new UnreadableContent("corrupt", "its compressed data is damaged");
    const flags = numberAt(at + 4, 1);
    const isOneSegment = (flags >> 5) & 1;
    at += 6 - isOneSegment + [0, 1, 2, 4][flags & 3]! + [isOneSegment, 2, 4, 8][flags >> 6]!;
    for (let isLast = false; !isLast;) {
      const header = numberAt(at, 3);
      isLast = (header & 1) === 1;
      at += 3 + (((header >> 1) & 3) === RUN_LENGTH_BLOCK ? 1 : header >> 3);
    }
    const hasChecksum = (flags & 4) !== 0;
    if (hasChecksum) at += 4;
    if (at > bytes.size) throw new Error("Unexpected end of file");
    yield { start, end: at };
  }
}
