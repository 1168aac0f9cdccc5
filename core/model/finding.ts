import type { Warning } from "../package/types.ts";
import type { Unread } from "../package/unread.ts";
import type { FoundProblem } from "./problem.ts";
import type { OpenQuestion } from "./question.ts";

export type Outcome = "pass" | "fail" | "not-applicable" | "undecided";

/** How many places a finding cites, unless its detector needs more. */
export const MAX_EXCERPTS = 6;

/** A place in the package. Evidence for a whole file has no lines or quote. */
export interface Evidence {
  /** Relative to the source; archive members look like `code.zip!/main.R`. */
  path: string;
  start_line?: number;
  end_line?: number;
  /** Literal text from one of those lines, cut short of anything that is masked. */
  quote?: string;
  /** The page, where the lines are those of a PDF's extracted text. */
  page?: number;
  /** The cited file's SHA-256, in hex. */
  sha256: string;
  /** What this place shows, in a few words: "imports seaborn, which requirements.txt lacks". */
  note?: string;
}

/** Evidence with the masked, readable text around it: what a juror reads and a bundle keeps. */
export interface Excerpt extends Evidence {
  context?: string;
}

/** A change to the line of a finding's first excerpt that would mend it. */
export interface Edit {
  before: string;
  after: string;
}

/** What a detector concludes about one criterion. All its text is masked, and none of it may be trusted. */
export interface Finding {
  criterion: string;
  /** `undecided` only where the answer hinges on something that could not be read. */
  lean: Outcome;
  /** True when the facts leave no room for judgement, and all that it rests on was read. */
  settled: boolean;
  /** What the rules could not tell, and a jury may. Absent in older bundles. */
  doubts?: string[];
  /** What a jury's answers could change it by. Absent where it is settled, or rests on no prose. */
  questions?: OpenQuestion[];
  /** The first few files that it rests on, and that were not read whole. */
  unread?: string[];
  /** Absent where a failure is one problem, which the headline states. */
  problems?: FoundProblem[];
  /** One line for the first screen, which reads on from the first excerpt's place: "gives no duration". */
  headline: string;
  reason: string;
  /** What to do, naming this package's file. An open `pass` carries one too, in case a jury fails it. */
  suggestion: string | null;
  /** Most telling first. Jurors cite them by number, from 1. */
  excerpts: Excerpt[];
  /** A failure here would stop a reviewer, or does harm. */
  blocks: boolean;
  edit?: Edit;
}

/** What kind of study a package holds. It decides which criteria apply. */
export interface StudyProfile {
  /** The authors' own languages, most used first, as people write them: "Python", "C/C++". */
  languages: string[];
  has_code: boolean;
  ships_data: boolean;
  trains_model: boolean;
  has_participants: boolean;
  /** Also where only a model's outputs are shipped. */
  prompts_language_model: boolean;
  /** It has interviews, or codes its material into themes. */
  is_qualitative: boolean;
}

/** All that the rules have to say about a package. */
export interface Assessment {
  study: StudyProfile;
  findings: Finding[];
  unread: Unread[];
  warnings: Warning[];
}

/** The doubt about what was not found, where there are many ways to say it. */
export const OTHER_WORDING = "it may be said in words that the rules do not know";
