/** The process that opens a service's archive. It can read that file, and write in one folder. */
import { createHash } from "node:crypto";
import { join } from "node:path";
import { messageOf } from "../../../core/system/errors.ts";
import { decompressed } from "../../../core/package/archives/compression.ts";
import { tarMembers } from "../../../core/package/archives/tar.ts";
import { zipMembers } from "../../../core/package/archives/zip.ts";
import { asChunks, bytesOnDisk } from "../../../core/package/bytes.ts";
import { serveSupervisor } from "../../../core/sandbox/agent-process.ts";
import type { Export } from "../../../core/sources/services/listing.ts";

const MAX_MEMBERS = 100_000;

/** A file is written under its index in the list, so no name from the archive reaches the disk here. */
export interface Unpacked {
  name: string;
  kind: "file" | "folder" | "symlink";
  /** A file's SHA-256, or a symlink's target. */
  content?: string;
}

interface UnpackOptions {
  file: string;
  size: number;
  format: Export["format"];
  into: string;
  maxBytes: number;
}

async function unpack(options: UnpackOptions): Promise<{ members: Unpacked[]; overLimit?: boolean; broken?: string }> {
  const members: Unpacked[] = [];
  let room = options.maxBytes;
  try {
    using bytes = bytesOnDisk(options.file, options.size);
    for await (const member of options.format === "zip" ? zipMembers(bytes) : tarMembers(decompressed(bytes, "gzip"))) {
      const { name } = member;
      if (members.length === MAX_MEMBERS) return { members: [], broken: `it has over ${MAX_MEMBERS} files` };
      if (member.kind === "folder") members.push({ name, kind: "folder" });
      else if (member.kind === "symlink") members.push({ name, kind: "symlink", content: member.target });
      else if (member.kind === "file") {
        using file = Deno.openSync(join(options.into, `${members.length}`), { createNew: true, write: true });
        const hash = createHash("sha256");
        for await (const chunk of asChunks(member.content())) {
          if ((room -= chunk.length) < 0) return { members: [], overLimit: true };
          hash.update(chunk);
          for (let written = 0; written < chunk.length;) written += file.writeSync(chunk.subarray(written));
        }
        members.push({ name, kind: "file", content: hash.digest("hex") });
      }
    }
    return { members };
  } catch (error) {
    return { members: [], broken: messageOf(error) };
  }
}

export type UnpackerCalls = { unpack: typeof unpack };

serveSupervisor({ unpack } satisfies UnpackerCalls);
