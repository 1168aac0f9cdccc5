/** What a sandbox holds now, read from Linux's /proc. Cgroups would tell it, but few users may make one. */
import { statfsSync } from "node:fs";
import { entriesOf, infoOf, orUndefined } from "./paths.ts";

export interface Usage {
  threads: number;
  memoryBytes: number;
  /** In files on disk that are deleted and still open, which no folder lists. */
  deletedBytes: number;
}

const TMPFS = 0x01021994;

const read = (path: string): string => orUndefined(() => Deno.readTextFileSync(path)) ?? "";
const sum = (numbers: Iterable<number>): number => [...numbers].reduce((total, number) => total + number, 0);
const field = (text: string, name: string): number =>
  Number(new RegExp(`^${name}:\\s+(\\d+)`, "m").exec(text)?.[1] ?? 0);

/** The sandbox's own /proc, which lists its processes and no others. Undefined until `init` has entered it. */
export function processFolderOf(init: number): string | undefined {
  const folder = `/proc/${init}/root/proc`;
  return infoOf(`${folder}/1`) && !infoOf(`${folder}/self`) ? folder : undefined;
}

/** Memory is overstated while it stays under `exactAbove`, as the exact figure takes far longer to read. */
export function usageOf(processFolder: string, exactAbove: number, maxThreads: number): Usage {
  const folders = entriesOf(processFolder).filter(({ name }) => /^\d+$/.test(name))
    .map(({ name }) => `${processFolder}/${name}`);
  if (folders.length > maxThreads) return { threads: folders.length, memoryBytes: 0, deletedBytes: 0 };
  const processes = folders.map(liveThreadOf);
  const threads = sum(processes.map(({ status }) => field(status, "Threads")));
  const deleted = deletedFiles(processes.map(({ folder }) => folder));
  const inFiles = sum(memoryFolders(processes.map(({ folder }) => folder))) + sum(deleted.inMemory.values());
  const resident = ({ status }: { status: string }): number =>
    1024 * sum(["RssAnon", "RssShmem", "VmSwap"].map((name) => field(status, name)));
  let memoryBytes = inFiles + sum(processes.map(resident));
  if (memoryBytes > exactAbove) {
    memoryBytes = inFiles + sum(processes.map((one) => shareOf(one.folder, deleted.inMemory) ?? resident(one)));
  }
  return { threads, memoryBytes, deletedBytes: sum(deleted.onDisk.values()) };
}

/** A process whose first thread has ended shows its memory and files only in the others. */
function liveThreadOf(folder: string): { folder: string; status: string } {
  const status = read(`${folder}/status`);
  if (status.includes("\nRssAnon:")) return { folder, status };
  return entriesOf(`${folder}/task`).map(({ name }) => `${folder}/task/${name}`)
    .map((folder) => ({ folder, status: read(`${folder}/status`) }))
    .find(({ status }) => status.includes("\nRssAnon:")) ?? { folder, status };
}

/** A page that forked workers share counts once among them. Mapped files in memory are counted as files. */
function shareOf(folder: string, counted: ReadonlyMap<number, number>): number | undefined {
  const totals = read(`${folder}/smaps_rollup`);
  if (!totals.includes("\nPss_Anon:")) return infoOf(folder) ? undefined : 0;
  const mappings = field(totals, "Pss_Shmem") > 0 ? read(`${folder}/smaps`).split(/^(?=[\da-f]+-)/m) : [];
  const shared = mappings.filter((mapping) => {
    const [, , , , inode, name = ""] = mapping.slice(0, mapping.indexOf("\n")).split(/ +/);
    return /^(?:\/dev\/zero|\/SYSV|\/memfd:|\[anon_shmem)/.test(name) && !counted.has(Number(inode));
  });
  return 1024 * (field(totals, "Pss_Anon") + field(totals, "SwapPss") + sum(shared.map((text) => field(text, "Pss"))));
}

/** The bytes in each tmpfs that is the sandbox's own, also one that its code has mounted. */
function memoryFolders(folders: readonly string[]): number[] {
  const seen = new Set(tmpfsMounts("/proc/self").map(({ device }) => device));
  const namespaces = new Map(
    folders.map((folder) => [orUndefined(() => Deno.readLinkSync(`${folder}/ns/mnt`)), folder]),
  );
  return [...namespaces.values()].flatMap((folder) =>
    tmpfsMounts(folder).flatMap(({ device, path }) => {
      // A later mount may cover it.
      if (seen.has(device) || deviceOf(`${folder}/root${path}`) !== device) return [];
      seen.add(device);
      const room = orUndefined(() => statfsSync(`${folder}/root${path}`));
      // An empty file takes about a kilobyte of the kernel's memory.
      return room ? (room.blocks - room.bfree) * room.bsize + (room.files - room.ffree) * 1024 : [];
    })
  );
}

function tmpfsMounts(folder: string): { device: string; path: string }[] {
  return read(`${folder}/mountinfo`).split("\n").filter((line) => line.includes(" - tmpfs ")).map((line) => {
    const [, , device, , path] = line.split(" ") as string[];
    return { device: device!, path: path!.replace(/\\(\d{3})/g, (_, code) => String.fromCharCode(parseInt(code, 8))) };
  });
}

/** As mountinfo writes it, for a file system with no disk. */
function deviceOf(path: string): string {
  const device = infoOf(path)?.dev ?? 0;
  return `${(device >> 8) & 0xfff}:${(device & 0xff) | ((device >>> 12) & 0xfff00)}`;
}

/** Sizes by inode. */
function deletedFiles(folders: readonly string[]): Record<"inMemory" | "onDisk", Map<number, number>> {
  const found = { inMemory: new Map<number, number>(), onDisk: new Map<number, number>() };
  for (const path of folders.flatMap((folder) => entriesOf(`${folder}/fd`).map(({ name }) => `${folder}/fd/${name}`))) {
    const target = orUndefined(() => Deno.readLinkSync(path));
    const info = target?.endsWith(" (deleted)") ? infoOf(path) : undefined;
    if (!info?.isFile || info.nlink) continue;
    if (target!.startsWith("/memfd:")) found.inMemory.set(info.ino!, info.blocks! * 512);
    else if (orUndefined(() => statfsSync(path).type) !== TMPFS) found.onDisk.set(info.ino!, info.blocks! * 512);
  }
  return found;
}
