/** The options of commands that run packages' code. */
import { type Command, Option } from "commander";
import type { ReproduceOptions } from "../../core/model/reproduce-options.ts";
import { collect, parseSize, seconds, wholeNumber } from "./arguments.ts";

export interface RunFlags extends Pick<ReproduceOptions, "maxProcesses" | "allowNet" | "stata" | "matlab" | "octave"> {
  stepTimeout?: number;
  maxMemory?: number;
  maxDisk?: number;
}

const MAX_TIMEOUT_SECONDS = 30 * 86_400;

export function addRunOptions(command: Command, timeoutFlag = "--step-timeout"): Command {
  return command
    .option(`${timeoutFlag} <seconds>`, "for each step (default: 3600)", seconds(MAX_TIMEOUT_SECONDS))
    .option("--max-memory <size>", "such as 8GB (default: three quarters of this machine's)", parseSize)
    .option("--max-disk <size>", "what each step may write (default: 50GB, or what the disk can spare)", parseSize)
    .option("--max-processes <count>", "with threads, at one time (default: at least 2048)", wholeNumber(1))
    .option("--allow-net <host>", "a host that steps may reach; repeat it for several", collect)
    .option("--stata <path>", "your own Stata program")
    .option("--matlab <path>", "your own MATLAB program")
    .addOption(new Option("--octave", "let Octave stand in for MATLAB").conflicts("matlab"));
}
