import { readdirSync } from "node:fs";
import { availableParallelism, cpus, loadavg, totalmem } from "node:os";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { Machine } from "../../core/model/bench/result.ts";
import { canonicalJson, sha256Hex } from "../../core/system/hash.ts";

export const PROJECT: string = fileURLToPath(new URL("../../", import.meta.url));

const DECIDING_FOLDERS = ["agents", "core", "criteria"];

/** Changes with any source file or library that can change a verdict. The version number alone misses edits. */
export function codeDigest(): string {
  return sourceDigest(DECIDING_FOLDERS);
}

/** Of the project's sources in these folders, and the versions of its libraries. */
export function sourceDigest(folders: string[]): string {
  const sources = folders.flatMap((folder) =>
    readdirSync(join(PROJECT, folder), { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".ts"))
      .map((name) => [folder, ...name.split(sep)].join("/"))
  );
  const hashes = [...sources, "deno.lock"].map((path) => [path, sha256Hex(Deno.readFileSync(join(PROJECT, path)))]);
  return digestOfValue(Object.fromEntries(hashes));
}

export function digestOfValue(value: unknown): string {
  return `sha256:${sha256Hex(canonicalJson(value))}`;
}

/** Digests by name, or one for all where the names may not be shown. */
export function shownDigests(
  digests: Record<string, string>,
  { totalsOnly }: { totalsOnly: boolean },
  kind = "packages",
): Record<string, string> {
  return totalsOnly ? { [kind]: digestOfValue(digests) } : digests;
}

/** Names neither the host nor the user, as results get published. */
export function describeMachine(): Machine {
  return {
    os: `${Deno.build.os} ${Deno.build.arch}`,
    processor: cpus()[0]?.model.trim() || "unknown",
    cores: availableParallelism(),
    memory_megabytes: Math.round(totalmem() / 1e6),
    load: Math.round(loadavg()[0]! * 100) / 100,
    deno: Deno.version.deno,
  };
}
