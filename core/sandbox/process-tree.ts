import { entriesOf, orUndefined } from "./paths.ts";

/** The processes below `root`, parents first. A process whose parent has already ended cannot be told. */
export function descendantsOf(root: number): number[] {
  const children = Map.groupBy(processTable(), ([, parent]) => parent);
  const tree = new Set([root]);
  for (const pid of tree) for (const [child] of children.get(pid) ?? []) tree.add(child);
  return [...tree].slice(1);
}

/** Only some builds of Linux list a process's children, which is far quicker than reading every process. */
export function firstChildOf(pid: number): number | undefined {
  const listed = orUndefined(() => Deno.readTextFileSync(`/proc/${pid}/task/${pid}/children`));
  return listed === undefined ? descendantsOf(pid)[0] : parseInt(listed) || undefined;
}

/** A negative id stands for a process group. */
export function signalAll(pids: readonly number[], signal: "SIGTERM" | "SIGKILL"): void {
  for (const pid of pids) {
    try {
      if (Deno.build.os !== "windows") Deno.kill(pid, signal);
      else if (pid > 0) new Deno.Command("taskkill", { args: ["/pid", `${pid}`, "/t", "/f"] }).outputSync();
    } catch {
      // It has ended already.
    }
  }
}

function processTable(): [pid: number, parent: number][] {
  if (Deno.build.os === "windows") return [];
  if (Deno.build.os !== "linux") {
    const { stdout } = new Deno.Command("ps", { args: ["-A", "-o", "pid=", "-o", "ppid="] }).outputSync();
    return [...new TextDecoder().decode(stdout).matchAll(/\b(\d+) +(\d+)/g)].map((
      [, pid, parent],
    ) => [+pid!, +parent!]);
  }
  return entriesOf("/proc").filter(({ name }) => /^\d+$/.test(name)).flatMap(({ name }): [number, number][] => {
    try {
      // The program's name comes first, in brackets, and may hold anything.
      const status = Deno.readTextFileSync(`/proc/${name}/stat`);
      return [[Number(name), Number(status.slice(status.lastIndexOf(")")).split(" ")[2])]];
    } catch {
      return [];
    }
  });
}
