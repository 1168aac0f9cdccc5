/** What a package makes and what it starts from. These are fields of `check --format json`. */
import type { OutputStatus } from "./outputs.ts";
import type { InputStatus } from "./step.ts";

export interface Line {
  path: string;
  line: number | null;
}

/** A numbered table, figure or claim, or else one figure or table that the code writes under no number. */
export interface ReportedResult {
  /** "Table 1", or the file's name. */
  label: string;
  numbered: boolean;
  /** The first step that makes it, from 1. */
  step: number | null;
  /** Null where no code was found for it. */
  script: string | null;
  /** The first of `files`. */
  file: string | null;
  /** `*` stands for the part of a path that only a real run would tell. */
  files: string[];
  /** The package holds the authors' own copy, to compare a rerun with. */
  shipped: boolean;
  /** Only where the paper has it. */
  caption?: string;
  page?: number;
  /** Null until the package has been run, and where the run did not get to it. */
  reproduced: OutputStatus | null;
}

export interface ReportedDataset {
  /** A path, or for data that only the docs name, their words. */
  name: string;
  status: InputStatus;
  /** Where it can be had: an address that the code fetches, or that the docs give beside its name. */
  source: string | null;
  /** Where the docs name it, or its folder. */
  described_at: Line | null;
  /** The first read. Null where no code is seen to read it. */
  read_at: Line | null;
  /** The step of that read, from 1. */
  step: number | null;
  /** Only where the row stands for a whole folder, as a package has too many files to list. */
  files?: number;
}

export interface Inventory {
  results: ReportedResult[];
  datasets: ReportedDataset[];
  /** A paper among the package's files, if the check was given none. */
  held_paper: string | null;
  /** The folders, with their final slash, that wrap the package's root, as paths spell them. People are not shown them. */
  wrappers: string[];
  /** Names of the topmost files that were set aside as other people's, to tell a move there from a fix. */
  vendored?: string[];
}

export function noInventory(): Inventory {
  return { results: [], datasets: [], held_paper: null, wrappers: [] };
}
