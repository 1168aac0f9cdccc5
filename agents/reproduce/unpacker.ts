/** The process that unpacks a package's archive. It can read that file, and write in one folder. */
import { dirname, join } from "node:path";
import { Budget } from "../../core/package/archives/budget.ts";
import { asUnreadable, membersOf } from "../../core/package/archives/members.ts";
import { segmentsOf } from "../../core/package/archives/tree.ts";
import { asChunks, bytesOnDisk } from "../../core/package/bytes.ts";
import { DEFAULT_LIMITS } from "../../core/package/limits.ts";
import { isLitter } from "../../core/package/names.ts";
import { serveSupervisor } from "../../core/sandbox/agent-process.ts";
import { infoOf } from "../../core/sandbox/paths.ts";
import { InputError } from "../../core/system/errors.ts";

/** `into` is an empty folder. Links are only listed, so that no member is written through one. */
async function unpack(
  { file, name, into }: { file: string; name: string; into: string },
): Promise<[path: string, target: string][]> {
  const { size } = Deno.statSync(file);
  const budget = new Budget(
    Math.max(DEFAULT_LIMITS.sourceBytes, DEFAULT_LIMITS.sourceRatio * size),
    DEFAULT_LIMITS.files,
  );
  const links: [string, string][] = [];
  // As the survey names them, or its root could be a link here.
  const placeOf = (member: string): string | undefined => {
    const path = segmentsOf(member).segments;
    return path.length === 0 || path.some(isLitter) ? undefined : path.join("/");
  };
  try {
    using bytes = bytesOnDisk(file, size);
    for await (const member of membersOf(name, bytes)) {
      budget.countMember();
      const path = placeOf(member.name);
      if (!path) continue;
      const place = join(into, path);
      Deno.mkdirSync(member.kind === "folder" ? place : dirname(place), { recursive: true });
      if (member.kind === "symlink") links.push([path, member.target]);
      const twin = member.kind === "hard-link" && placeOf(member.target);
      if (twin && infoOf(join(into, twin))?.isFile) Deno.linkSync(join(into, twin), place);
      if (member.kind !== "file") continue;
      // Which members could be started is not known, and it harms no other.
      using output = Deno.openSync(place, { create: true, truncate: true, write: true, mode: 0o755 });
      for await (const chunk of asChunks(member.content())) {
        budget.spend(chunk.length);
        for (let written = 0; written < chunk.length;) written += output.writeSync(chunk.subarray(written));
      }
    }
  } catch (error) {
    throw new InputError(
      `${name} cannot be unpacked: ${asUnreadable(error, name).message}. Unpack it yourself, and give the folder.`,
    );
  }
  return links;
}

export type UnpackerCalls = { unpack: typeof unpack };

serveSupervisor({ unpack } satisfies UnpackerCalls);
