import type { Command } from "commander";
import { defaultStorePath, IN_MEMORY } from "../core/store/location.ts";
import { callerPath } from "./paths.ts";

export interface StoreOption {
  store?: string;
}

/** Adds `--store FILE`, and returns the command. */
export function addStoreOption(command: Command): Command {
  return command.option(
    "--store <file>",
    "the evidence database (default: REPROJURY_STORE, or one in your data folder)",
  );
}

/** The absolute path of the store: `--store`, else `REPROJURY_STORE`, else the default. Pass it to `openStore`. */
export function storePath(options: StoreOption): string {
  return namedStorePath(options) ?? defaultStorePath();
}

/** As `storePath`, but `undefined` in place of the default. */
export function namedStorePath({ store }: StoreOption): string | undefined {
  const named = store || Deno.env.get("REPROJURY_STORE") || undefined;
  return named === undefined || named === IN_MEMORY ? named : callerPath(named);
}
