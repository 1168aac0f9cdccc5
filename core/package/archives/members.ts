import { messageOf } from "../../system/errors.ts";
import { type Bytes, type Chunks, chunksOf, UnreadableContent } from "../bytes.ts";
import { isCompression, signatureOf } from "../form.ts";
import { loaded, LoadError } from "../loading.ts";
import { baseName, extensionOf, isNamedAsSplitArchive } from "../names.ts";
import { decompressed, inflated } from "./compression.ts";
import type { Member } from "./member.ts";

const TAR_HEADER_BYTES = 512;
const TAR_NAME = /\.(?:tar(?:\.\w+)?|tgz|tbz2?|txz|tzst)$/i;

/** For an archive that is too large to hold. Undefined if its name is of a format that needs random access. */
export function streamedMembersOf(path: string, chunks: Chunks): AsyncGenerator<Member> | undefined {
  const extension = extensionOf(path);
  if (extension === "tar") {
    return unpackedMembers(
      path,
      (async function* () {
        yield* chunks;
      })(),
    );
  }
  return extension === "gz" || extension === "tgz" ? unpackedMembers(path, inflated(chunks, "gzip")) : undefined;
}

/** The members of the archive at `path`. Its content says how to read it, since names are often wrong. */
export async function* membersOf(path: string, bytes: Bytes): AsyncGenerator<Member> {
  const start = bytes.slice(0, TAR_HEADER_BYTES);
  const signature = signatureOf(start);
  if (bytes.size === 0) throw new UnreadableContent("corrupt", "it is empty (0 bytes)");
  if (isCompression(signature)) yield* unpackedMembers(path, decompressed(bytes, signature));
  else if (signature === "7z" || signature === "rar") {
    yield* (await loaded(import("./libarchive.ts"))).libarchiveMembers(bytes, signature);
    // The last volume of a RAR archive opens as if it were all of it.
    if (isNamedAsSplitArchive(path)) throw splitArchive();
  } else if (signature === "tar" || (signature !== "zip" && extensionOf(path) === "tar")) {
    yield* (await loaded(import("./tar.ts"))).tarMembers(chunksOf(bytes));
  } else if (/^\s*<(?:!doctype|html)/i.test(new TextDecoder().decode(start))) {
    throw new UnreadableContent("corrupt", "it is a web page, as a failed download leaves behind");
  } else if (signature === "zip" || extensionOf(path) === "zip") {
    yield* (await loaded(import("./zip.ts"))).zipMembers(bytes);
  } else throw new UnreadableContent("corrupt", "its content is not that of an archive");
}

/** What a compressed file holds: a tar, or one file. */
async function* unpackedMembers(path: string, rest: AsyncGenerator<Uint8Array>): AsyncGenerator<Member> {
  try {
    let start = new Uint8Array();
    while (start.length < TAR_HEADER_BYTES) {
      const next = await rest.next();
      if (next.done) break;
      const longer = new Uint8Array(start.length + next.value.length);
      longer.set(start);
      longer.set(next.value, start.length);
      start = longer;
    }
    const content = async function* (): AsyncGenerator<Uint8Array> {
      yield start;
      yield* rest;
    };
    const signature = signatureOf(start);
    if (signature === "tar" || (signature === undefined && TAR_NAME.test(path))) {
      yield* (await loaded(import("./tar.ts"))).tarMembers(content());
    } else {
      const name = baseName(path).replace(/\.t(?:gz|bz2?|xz|zst)$/i, ".tar.gz").replace(/\.(?:gz|bz2|xz|zst)$/i, "");
      yield { kind: "file", name: name || "content", content };
    }
  } finally {
    await rest.return(undefined);
  }
}

/** What a library's failure says about the archive at `path`. A fault of the installation is thrown on. */
export function asUnreadable(error: unknown, path = ""): UnreadableContent {
  if (error instanceof LoadError) throw error;
  const cause = error instanceof UnreadableContent ? error : new UnreadableContent("corrupt", plainCause(error));
  const isSplit = isNamedAsSplitArchive(path) || /split zip/i.test(cause.message);
  return isSplit && cause.reason !== "encrypted" ? splitArchive() : cause;
}

function splitArchive(): UnreadableContent {
  return new UnreadableContent("unsupported", "it is one part of a split archive, whose parts are not joined");
}

function plainCause(error: unknown): string {
  const message = messageOf(error).replace(/\.$/, "");
  if (/central directory|format is not recognized/i.test(message)) {
    return "the index at its end is missing or damaged, as after an interrupted download";
  }
  // The xz library gives only a number, and 8 means that the input ran out.
  if (/truncated|unexpected end|error code 8/i.test(message)) return "it ends early, as after an interrupted download";
  return /error code \d|bzip|zstd|frame|checksum/i.test(message) ? "its compressed data is damaged" : message;
}
