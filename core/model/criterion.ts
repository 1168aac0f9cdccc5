/** What a criterion is judged on: the package's files, or the paper's text. */
export type Scope = "artifact" | "paper";

/** What a verdict can rest on. `files` is which files there are, and `text` all text of any kind. */
export type Material = "docs" | "code" | "settings" | "data" | "files" | "text" | "paper";

/** A published guideline that asks for a criterion. */
export interface Guideline {
  key: string;
  title: string;
  url: string;
}

/** One entry of the knowledge base. Field names are those of `criteria show --format json`. */
export interface Criterion {
  id: string;
  /** The set of further criteria that it belongs to. Absent for a core criterion. */
  pack?: string;
  topic: string;
  subtopic: string;
  scope: Scope;
  question: string;
  /** Context and definitions. */
  additional_information: string;
  /** The kinds of evidence to look for. */
  input_needed: string;
  /** How the evidence is weighed. */
  detection_strategy: string;
  success_failure_conditions: { applies: string; pass: string; fail: string };
  /** Keys of the guidelines that ask for it. */
  sources: string[];
  /** True for what an author can only add when depositing the final package, such as a DOI. */
  at_deposit?: boolean;
  /** What must have been read to settle it. Default: the paper, or a package's docs and files. */
  rests_on?: Material[];
  /** It passes only if everything is in order, where others pass on finding one thing. */
  exhaustive?: boolean;
  /** Its problems can stop a run, so they are listed before those of documentation. */
  stops_runs?: boolean;
  /** Meeting it would name the authors, so it is not owed in double-blind review. */
  names_authors?: boolean;
  /** What it finds does harm wherever it lies, so waived paths are searched too. */
  searches_waived_paths?: boolean;
  /** To fail it does harm, so a reviewer's failure is a blocker, whatever the profile requires. */
  harmful?: boolean;
  /** The kinds of the dry run's problems that are its own. `*` stands for those that no other criterion has. */
  run_problems?: string[];
  /** What `--fixes` writes when it fails: `paths`, `manifest`, or the name of a draft in `criteria/fixes/drafts.ts`. */
  fixed_by?: string;
  /** Only in a venue's own criterion: what to do about a failure, and the rule that judges it. */
  advice?: string;
  rule?: VenueRule;
}

/** Names of files, with `*` for any text, and phrases in the docs or the paper. Any one of a list is enough. */
export interface VenueRule {
  files?: string[];
  mentions?: string[];
  no_files?: string[];
  no_mentions?: string[];
  /** The criterion applies only where one of these is mentioned. */
  if_mentions?: string[];
  /** False leaves the last word to the jury. */
  settles?: boolean;
}

/** The criteria that a venue requires. */
export interface Profile {
  name: string;
  description: string;
  required: readonly string[];
  badges?: readonly Badge[];
}

export interface Badge {
  name: string;
  /** The criteria that it takes. */
  required: readonly string[];
  /** It also takes a run that gives the paper's results. */
  needs_run?: boolean;
}
