import { join } from "node:path";
import { bytesOnDisk } from "../../core/package/bytes.ts";
import { traceLinks } from "../../core/sandbox/paths.ts";
import type { Registry } from "./registry.ts";
import type { TaskFile } from "./task.ts";
import { SearchCache } from "./visible/cache.ts";
import { searchFile } from "./visible/content.ts";

/** Says why each of `tasks` cannot be run whose inputs hold a task, a check's script or a copy of checks. */
export async function inputLeaks(tasks: readonly TaskFile[], registry: Registry): Promise<Map<TaskFile, string>> {
  const leaks = new Map<TaskFile, string>();
  if (!tasks.some(({ files }) => files)) return leaks;
  const secret = new Set([
    ...registry.paths.map((path) => traceLinks(path).real),
    ...registry.tasks.flatMap(({ files }) => files?.scripts ?? []),
  ]);
  for (const file of tasks) {
    if (!file.files) continue;
    using cache = new SearchCache<boolean>(file.path);
    for (const entry of file.files.inputs.filter((entry) => entry.kind === "file")) {
      const path = join(file.files.folder, entry.path);
      const holdsChecks = async (): Promise<boolean> => {
        using bytes = bytesOnDisk(path, Deno.statSync(path).size);
        return await searchFile(entry.path, bytes) === "checks";
      };
      if (!secret.has(path) && !await cache.get(entry.sha256, holdsChecks)) continue;
      leaks.set(file, `${file.path}: the input ${entry.path} holds a task or its checks. Move it out of the inputs.`);
    }
  }
  return leaks;
}
