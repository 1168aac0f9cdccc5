/** The options of commands that check many packages, for what this machine allows them. */
import type { Command } from "commander";
import type { Permissions } from "../../agents/committee/order.ts";
import type { ReadingLimits } from "../../core/package/limits.ts";
import { parseSize } from "./arguments.ts";
import { addServerOptions, type ServerFlags } from "./jury.ts";
import { limitOption } from "./limits.ts";
import { addStoreOption, storeFile, type StoreOption } from "./store.ts";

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
  const { allowPrivate, allowRemote, allowCloud, offline, limit: limits } = options;
  const { maxDownload: maxDownloadBytes, timeout: timeoutSeconds } = options;
  const store = storeFile(options);
  return { allowPrivate, allowRemote, allowCloud, offline, maxDownloadBytes, timeoutSeconds, store, limits };
}
