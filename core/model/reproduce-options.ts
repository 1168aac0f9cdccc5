import type { SourceOptions } from "./check-options.ts";

export interface ReproduceOptions extends Omit<SourceOptions, "artifacts" | "follow"> {
  /** A steps file, in place of the docs' steps. */
  steps?: string;
  /** Build the environment, and run no step. */
  buildOnly?: boolean;
  /** False runs the package as documented, and no more. */
  repair?: boolean;
  /** For each step. Default: an hour. */
  timeoutSeconds?: number;
  /** Default: three quarters of this machine's. */
  maxMemoryBytes?: number;
  maxDiskBytes?: number;
  maxProcesses?: number;
  /** The hosts that steps may reach, as `host`, `host:port` or `*.domain`. Default: none. */
  allowNet?: string[];
  /** Packages that the user vouches for, to be installed besides those that are declared. */
  with?: string[];
  /** The user's own Stata. */
  stata?: string;
  /** The user's own MATLAB. */
  matlab?: string;
  /** Octave stands in for MATLAB. */
  octave?: boolean;
  /** An Ollama model on this machine, to propose where the paper's numbers are. Default: none. */
  model?: string;
  /** A new or empty folder, which gets a copy of the files that the steps wrote. */
  keepOutputs?: string;
  /** The evidence database, or `:memory:`. */
  store?: string;
  /** Ends the run. The same call later goes on from the step that was running. */
  signal?: AbortSignal;
}
