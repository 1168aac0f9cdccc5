import { messageOf } from "../../errors.ts";
import { type Bytes, chunksOf, UnreadableContent } from "../bytes.ts";
import { type Compression, isCompression, signatureOf } from "../form.ts";
import { loaded, LoadError } from "../loading.ts";
import { baseName, extensionOf } from "../names.ts";
import { decompressed } from "./compression.ts";
import type { Member } from "./member.ts";

const TAR_HEADER_BYTES = 512;
const TAR_NAME = /\.(?:tar(?:\.\w+)?|tgz|tbz2?|txz)$/i;

/** The members of the archive at `path`. Its content says how to read it, since names are often wrong. */
export async function* membersOf(path: string, bytes: Bytes): AsyncGenerator<Member> {
  const start = bytes.slice(0, TAR_HEADER_BYTES);
  const signature = signatureOf(start);
  if (signature === "other-archive") {
    throw new UnreadableContent("unsupported", "7z, RAR and Zstandard archives are not read");
  }
  if (bytes.size === 0) throw new UnreadableContent("corrupt", "it is empty (0 bytes)");
  if (isCompression(signature)) yield* compressedMembers(path, bytes, signature);
  else if (signature === "tar" || (signature !== "zip" && extensionOf(path) === "tar")) {
    yield* (await loaded(import("./tar.ts"))).tarMembers(chunksOf(bytes));
  } else if (/^\s*<(?:!doctype|html)/i.test(new TextDecoder().decode(start))) {
    throw new UnreadableContent("corrupt", "it is a web page, as a failed download leaves behind");
  } else if (signature === "zip" || extensionOf(path) === "zip") {
    yield* (await loaded(import("./zip.ts"))).zipMembers(bytes);
  } else throw new UnreadableContent("corrupt", "its content is not that of an archive");
}

async function* compressedMembers(path: string, bytes: Bytes, compression: Compression): AsyncGenerator<Member> {
  const rest = decompressed(bytes, compression);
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
      const name = baseName(path).replace(/\.t(?:gz|bz2?|xz)$/i, ".tar.gz").replace(/\.(?:gz|bz2|xz)$/i, "");
      yield { kind: "file", name: name || "content", content };
    }
  } finally {
    await rest.return(undefined);
  }
}

/** What a library's failure says about the archive. A fault of the installation is thrown on. */
export function asUnreadable(error: unknown): UnreadableContent {
  if (error instanceof LoadError) throw error;
  return error instanceof UnreadableContent ? error : new UnreadableContent("corrupt", plainCause(error));
}

function plainCause(error: unknown): string {
  const message = messageOf(error).replace(/\.$/, "");
  if (/central directory|format is not recognized/i.test(message)) {
    return "the index at its end is missing or damaged, as after an interrupted download";
  }
  // The xz library gives only a number, and 8 means that the input ran out.
  if (/truncated|unexpected end|error code 8/i.test(message)) return "it ends early, as after an interrupted download";
  return /error code \d|bzip/i.test(message) ? "its compressed data is damaged" : message;
}
