/** Files that were dropped on the web app lie beside the store, in a folder for each job. */
import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Store } from "./store.ts";

/** An upload waits under this prefix until its form is sent. */
export const PENDING = "pending-";
const PENDING_MS = 86_400_000;

export function uploadsOf(storePath: string): string {
  return `${storePath}-uploads`;
}

/** The name that a file was uploaded under, if `path` is that of a job's upload. */
export function uploadNameOf(path: string): string | undefined {
  return /-uploads[/\\][\da-f]{12}[/\\][\da-f]{24}[/\\]([^/\\]+)$/.exec(path)?.[1];
}

/** Removes the uploads of jobs that are gone, and those whose form was never sent. */
export function pruneUploads(storePath: string, store: Store): void {
  const folder = uploadsOf(storePath);
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const path = join(folder, name);
    const isNeeded = name.startsWith(PENDING)
      ? Date.now() - statSync(path).mtimeMs < PENDING_MS
      : store.jobs().get(name);
    if (!isNeeded) rmSync(path, { recursive: true, force: true });
  }
}
