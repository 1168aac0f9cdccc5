/** What the reader tells of a package that is to be run. It is plain JSON and not masked. Paths start at the root. */
import type { Diagnosis, RunStep } from "../../../core/model/reproduction.ts";
import type { InputStatus } from "../../../core/model/step.ts";
import type { Software } from "../build/software.ts";

/** A step as a steps file gives it. */
export interface GivenStep {
  command: string;
  folder: string;
  /** Why it is not to be run. */
  skip?: string;
}

export type Obstacle = Pick<Diagnosis, "kind" | "fault" | "message" | "fix"> & Partial<Diagnosis>;

export interface PlannedStep extends Pick<RunStep, "command" | "folder" | "source" | "path" | "line"> {
  /** The earlier lines of the docs that set variables. */
  settings: string[];
  /** The files of code that it is seen to use. The one that it starts comes first. */
  scripts: string[];
  /** A notebook that is all that the step runs, and the folder that its kernel starts in. */
  notebook?: { path: string; folder: string };
  /**
   * `*` stands for what only a run would tell. `isSure`: the step cannot do without this very file. `isCache`: it reads
   * it only if it is there.
   */
  reads: { path: string; status: InputStatus; isSure: boolean; isCache?: boolean; maker?: string }[];
  writes: { path: string; isSure: boolean }[];
  /** It starts a program that the dry run cannot follow. */
  isOpaque: boolean;
  /** The shipped files that it may write anew, which are hidden while it runs. */
  results: string[];
  /** The command may hold a stand-in for a value of the reader's. */
  mayBeUnfilled: boolean;
  /** The docs have it run in their container or virtual machine, which may hold more than the package. */
  isInImage?: boolean;
  /** Why it is not attempted. */
  obstacle?: Obstacle;
}

export interface RunSurvey {
  digest: string;
  /** As a check lists them: from the source. */
  files: { path: string; size: number; sha256: string }[];
  /** Where the package's root is in the source, once `archives` are unpacked. */
  root: string;
  /** The archives inside the source that a reader would unpack by hand, outermost first. Paths start at the source. */
  archives: { path: string; into: string }[];
  /** The folders of the sources that are not the main one. */
  otherParts: string[];
  steps: PlannedStep[];
  /** All code and settings, in which a repair may look for a path. */
  editable: string[];
  /** The files that `codecheck.yml` lists as results. */
  manifest: string[];
  /** Results and rendered reports, which the authors may have moved from where the code writes them. */
  movable: string[];
  /** Shipped files that look like results, and that no step reads. `isWritten`: some code is seen to write it. */
  shippedResults: { path: string; isWritten: boolean }[];
  software: Software;
  /** The day that CITATION.cff gives. */
  released?: string;
  /** The package's credentials, to be masked in logs. */
  secrets: string[];
  notes: string[];
}
