import type { Command } from "commander";
import { InputError } from "../../core/system/errors.ts";
import { shellWord } from "../../core/system/shell-word.ts";
import { defaultStorePath, IN_MEMORY } from "../../core/store/location.ts";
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

/** As `storePath`, for a command that is of no use without a lasting store. */
export function storeFile(options: StoreOption): string {
  const path = storePath(options);
  if (path !== IN_MEMORY) return path;
  throw new InputError(`This command needs a store that lasts, and ${path} keeps nothing. Name a file with --store.`);
}

/** As `storePath`, but `undefined` in place of the default. */
export function namedStorePath({ store }: StoreOption): string | undefined {
  const named = store || Deno.env.get("REPROJURY_STORE") || undefined;
  return named === undefined || named === IN_MEMORY ? named : callerPath(named);
}

/** What a printed command needs to find this store again, such as ` --store x.db`. */
export function storeFlag({ store }: StoreOption): string {
  return store && store !== IN_MEMORY ? ` --store ${shellWord(store)}` : "";
}
