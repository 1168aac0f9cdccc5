import type { ReproduceOptions } from "../../core/model/reproduce-options.ts";
import type { Preview } from "../../core/model/reproduction.ts";

export interface ReproduceRequest extends ReproduceOptions {
  /** A folder, an archive, a paper, an address or a DOI. */
  source: string;
  /** The folder that relative paths start from. Default: the working folder. */
  from?: string;
  /** What the store lists the run under. Default: its source. */
  label?: string;
  /** Holds the addresses to the rules for a paper's links, as a stranger wrote them. */
  fromAuthors?: boolean;
  /** The variables that say where programs and caches are. Default: this process's. */
  caller?: Record<string, string>;
  /** Comes before anything is built or run. It declines by throwing. */
  confirm?(preview: Preview): void;
  /** What is going on. `stage` changes with each build and step, and `detail` with what they print. */
  onProgress?(stage: string, detail?: string): void;
}
