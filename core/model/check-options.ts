/** The options of the public `check`. Its types reach no library, so another project can check them without ours. */
import type { JuryProgress } from "./jury.ts";
import type { ReadingLimits } from "../package/limits.ts";

/** Each has the meaning of the `check` flag of the same name. */
export interface PlanOptions {
  /** The venue's profile, by name or as a file, which says what is required. Default: the plan's, or `default`. */
  profile?: string;
  /** The ids of the criteria to judge. Default: all that the package, and the paper if there is one, can answer. */
  only?: string[];
  /** A plan's file, a stored plan's id, or `last` for the latest stored plan of this source. */
  plan?: string;
  /** Packs to judge, whatever the study seems to be: `qualitative`, `llm-study`. */
  packs?: string[];
  /** For double-blind review. */
  anonymous?: boolean;
  /** Reasons, by the id of the criterion that each waives. */
  waive?: Record<string, string>;
  /** Reasons, by the criterion, subtopic or topic that is not to be judged. It has no flag: a plan says this. */
  skip?: Record<string, string>;
}

/** What to read, and how far to go for it. Each has the meaning of the `check` flag of the same name. */
export interface SourceOptions {
  /** The paper, as a file or an address, where the source is the package. */
  paper?: string;
  /** Further parts of the package, as paths or addresses. With a paper as the source, they replace its links. */
  artifacts?: string[];
  /** False judges a paper alone, and follows none of its links. */
  follow?: boolean;
  /** The path of the entry document in the package, where it is not named README. */
  readme?: string;
  /** Let a link in a paper lead to a private address. */
  allowPrivate?: boolean;
  /** Use what was downloaded before, and connect to nothing. */
  offline?: boolean;
  /** The folder for downloads. Default: one in the user's cache folder. */
  cache?: string;
  /** The most that is downloaded from one address. */
  maxDownloadBytes?: number;
  /** Other limits on reading than the usual. */
  limits?: ReadingLimits;
  /** Gets a line on each download, and each link from a paper before it is followed. */
  onNotice?(line: string): void;
}

export interface ModelOptions {
  /** Never ask a model. Default: ask the jury if Ollama has one. */
  rulesOnly?: boolean;
  /** The jurors. Default: the default jury. */
  models?: string[];
  /** The Ollama server, as `OLLAMA_HOST` spells it. Default: that variable, or this machine. */
  host?: string;
  allowRemote?: boolean;
  allowCloud?: boolean;
  /** The longest wait for one answer of a model. */
  timeoutSeconds?: number;
}

/** How to check a package. Each has the meaning of the `check` flag of the same name. */
export interface CheckOptions extends SourceOptions, PlanOptions, ModelOptions {
  /** Ballots per criterion. */
  votes?: number;
  /** What goes to the vote: what the rules left `open` (the default), or `all`. */
  jury?: "open" | "all";
  /** Count the ballots of models that did not qualify. */
  trustJury?: boolean;
  /** A model of embeddings, with which jurors search by meaning too. False for none. Default: that of `models setup`. */
  embeddings?: string | false;
  /** The evidence database, or `:memory:` to keep nothing. Default: `REPROJURY_STORE`, or one in the data folder. */
  store?: string;
  /** Ends the voting early, and the report then has the finished ballots and a warning. Before the voting, it throws. */
  signal?: AbortSignal;
  onProgress?(progress: JuryProgress): void;
}
