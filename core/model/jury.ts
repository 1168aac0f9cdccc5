import type { Criterion, Scope } from "./criterion.ts";
import type { Excerpt, Finding } from "./finding.ts";
import type { Warning } from "../package/types.ts";
import type { Grants } from "../sandbox/grants.ts";
import type { Trace } from "../system/trace.ts";
import type { Answer, Passage, Prose } from "./question.ts";
import type { PassagePoll, Readings } from "./reading.ts";
import type { Ballot } from "./verdict.ts";

/** What a jury is asked about. */
export interface Dossier {
  criterion: Criterion;
  finding: Finding;
  /** Only for a model that counts on the whole criterion. */
  background?: Background[];
}

/** One account of a package or a paper, such as its steps or its tables' columns. Its text is masked, and untrusted. */
export interface Background {
  title: string;
  /** Of the room in a prompt, against the other parts'. Default: 1. */
  share?: number;
  /** In reading order. */
  pieces: Piece[];
  /** How many more there were. */
  omitted?: number;
}

export interface Piece {
  /** The file or section that it is quoted from. */
  source?: string;
  text: string;
  /** Where room is short, the heaviest are shown. */
  weight: number;
}

/** What outlives a run: ballots by dossier, model and seed, and qualification results. The store implements it. */
export interface JuryMemory {
  recall(kind: "ballot" | "qualification", key: string): unknown;
  remember(kind: "ballot" | "qualification", key: string, value: unknown): void;
}

export interface JuryProgress {
  stage: "qualifying" | "voting";
  model: string;
  /** Or the question, where passages are read. */
  criterion: string;
  done: number;
  /** At most: an early stop lowers it. */
  total: number;
  secondsLeft: number | null;
}

/** On one dossier. */
export const MAX_VOTES = 99;

/** The default comes first. */
export const SETTING_CHOICES = {
  prompt: ["reason-first", "vote-first", "one-word"],
  excerptOrder: ["given", "reversed", "shuffled"],
  shown: ["reason", "excerpts", "lean"],
} as const;

/** How jurors are asked: the factors that a study can vary. A model qualifies for one set of them at a time. */
export interface JurorSettings {
  /** At 0, every seed gives the same ballot. */
  temperature: number;
  /** Whether a juror gives its reason before its vote, after it, or not at all. */
  prompt: (typeof SETTING_CHOICES.prompt)[number];
  /** `shuffled` follows the ballot's seed, so each ballot costs a full reading of the dossier. */
  excerptOrder: (typeof SETTING_CHOICES.excerptOrder)[number];
  /** What a juror sees of the rules' work: the excerpts alone, also the finding's reason, or also its lean. */
  shown: (typeof SETTING_CHOICES.shown)[number];
  /** The most searches for one ballot. */
  searches: number;
  /** Record how likely each vote was. */
  logprobs: boolean;
}

/** What a vote on passages needs of the package's reader. */
export interface PassageSource {
  passages(prose: Prose): Promise<Passage[]>;
  /** The findings on the criteria of these ids, in their order. */
  judge(criteria: string[], answers: Answer[]): Promise<Finding[]>;
}

export interface JuryRequest {
  dossiers: Dossier[];
  /** Without it, no passages are read. */
  source?: PassageSource;
  /** Without it, judges see the findings' excerpts alone. */
  background?(dossier: Dossier): Promise<Background[]>;
  /** False asks for ballots on whole criteria only where they count. */
  advisory?: boolean;
  /** False where the user asked for no model of embeddings. */
  embeddings?: string | false;
  /** Empty for the installed default jury. */
  models: string[];
  /** Ballots per dossier or passage. Default: the jury's own. */
  votes?: number;
  /** Count every ballot, qualified or not. */
  trust: boolean;
  /** Default: the jury's own. */
  settings?: Partial<JurorSettings>;
  /** The first seat's seed; the others count up from it. Default: 1. */
  seed?: number;
  /** As `OLLAMA_HOST` spells it. */
  host?: string;
  allowRemote: boolean;
  allowCloud: boolean;
  /** The longest wait for one answer. Default: the jury's own. */
  timeoutSeconds?: number;
  memory: JuryMemory;
  /** A bounded, read-only, masked search of the package or the paper. */
  search(query: string, scope: Scope, trace?: Trace): Promise<Excerpt[]>;
  /** Gets a span for each ballot, search and call of a model. */
  trace?: Trace;
  onProgress?(progress: JuryProgress): void;
  onBallot?(criterion: string, ballot: Ballot): void;
  /** Called after each ballot of a reader. */
  onReading?(poll: PassagePoll): void;
  /** Ends the voting. The ballots cast so far are returned, with a warning. */
  signal?: AbortSignal;
}

/** The ballots on one dossier. */
export interface Poll {
  criterion: string;
  /** How many counted ballots were planned. A majority is more than half of these, however early voting stopped. */
  seats: number;
  ballots: Ballot[];
}

export interface JuryResult {
  /** On whole criteria. If there are neither these nor readings, no jury sat, and `warnings` says why. */
  polls: Poll[];
  readings?: Readings;
  /** Of the criteria that were judged again, with the answers on passages. */
  findings?: Finding[];
  models: { name: string; digest: string; counted: boolean }[];
  grants: Grants;
  warnings: Warning[];
  /** For the bundle, by entry name: options, qualification results, and each call's prompt, reply and timing. */
  record: Record<string, unknown>;
}
