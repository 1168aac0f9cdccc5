/** The options of commands that check many packages, for what this machine allows them. */
import type { Command } from "commander";
import type { Permissions } from "../agents/batch/order.ts";
import { InputError } from "../core/errors.ts";
import type { ReadingLimits } from "../core/package/limits.ts";
import { IN_MEMORY } from "../core/store/location.ts";
import { addServerOptions, type ServerFlags } from "./jury-options.ts";
import { limitOption } from "./limit-option.ts";
import { parseSize } from "./size.ts";
import { addStoreOption, type StoreOption, storePath } from "./store-option.ts";

export interface MachineOptions extends StoreOption, ServerFlags {
  allowPrivate?: boolean;
  offline?: boolean;
  maxDownload?: number;
  limit?: ReadingLimits;
}

export function addMachineOptions(command: Command): Command {
  command.optionsGroup("This machine:")
    .option("--allow-private", "let authors' links lead to this machine or its network")
    .option("--offline", "use what was downloaded before, and download nothing")
    .option("--max-download <size>", "the most from one address, such as 500MB (default: 2GB)", parseSize)
    .addOption(limitOption());
  return addStoreOption(addServerOptions(command));
}

export function permissionsOf(options: MachineOptions): Permissions & { store: string } {
  const { allowPrivate, allowRemote, allowCloud, offline, maxDownload: maxDownloadBytes, timeout: timeoutSeconds } =
    options;
  const store = storePath(options);
  if (store === IN_MEMORY) throw new InputError("This command keeps its work in the store. Name a file with --store.");
  return {
    allowPrivate,
    allowRemote,
    allowCloud,
    offline,
    maxDownloadBytes,
    timeoutSeconds,
    store,
    limits: options.limit,
  };
}
